// Package lesson reads lesson files, holds the built-in ones, and leads a learner through them.
//
// A lesson is YAML. It can only describe scenes: it names no files and runs no commands.
package lesson

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"mixwell/internal/rows"
	"mixwell/ui/plot"
)

// Limits on a lesson.
const (
	MaxLength = 1 << 20 // bytes
	MaxPages  = 100
)

// Lesson is a few pages that undo one misconception.
type Lesson struct {
	Name         string // of a built-in, as typed
	Title, About string
	Pages        []Page
}

// Page is a scene, a question about it, and the answer.
type Page struct {
	Scene                      Scene
	Say, Predict, Try, Explain string
}

//go:embed lessons/*.yaml
var files embed.FS

// Builtin returns the built-in lessons, in order. The lesson in 01-step.yaml is named step.
func Builtin() ([]*Lesson, error) {
	paths, err := fs.Glob(files, "lessons/*.yaml")
	if err != nil {
		return nil, err
	}
	var lessons []*Lesson
	for _, path := range paths {
		text, err := files.ReadFile(path)
		if err != nil {
			return nil, err
		}
		l, err := Parse(string(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		_, l.Name, _ = strings.Cut(strings.TrimSuffix(path, ".yaml"), "-")
		lessons = append(lessons, l)
	}
	return lessons, nil
}

// Load reads a lesson from a file, and tries each of its scenes.
func Load(path string) (*Lesson, error) {
	text, err := rows.ReadText(path, MaxLength)
	if err != nil {
		return nil, err
	}
	l, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for i := range l.Pages {
		if err := l.Pages[i].Scene.check(); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return l, nil
}

// question is the page's text before its explanation is asked for, wrapped to a width.
func (p *Page) question(width int) []plot.Line {
	return slices.Concat(
		paragraph(plot.Span{}, p.Say, width),
		paragraph(plot.Span{Text: "Predict  ", Ink: plot.Warn}, p.Predict, width),
		paragraph(plot.Span{Text: "Try      ", Ink: plot.Good}, p.Try, width),
	)
}

func (p *Page) explanation(width int) []plot.Line {
	return paragraph(plot.Span{}, p.Explain, width)
}

func paragraph(lead plot.Span, text string, width int) []plot.Line {
	const longestReadableLine = 100
	if text == "" {
		return nil
	}
	return plot.Wrap(lead, text, plot.Plain, min(width, longestReadableLine))
}
