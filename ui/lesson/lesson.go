// Package lesson reads lesson files, holds the built-in ones, and leads a learner through them.
//
// A lesson is YAML. It can only describe scenes: it names no files and runs no commands.
package lesson

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"mixwell/internal/rows"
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
	Figures      []string // those that the status line may show; nil is all
}

// key names the lesson in a learner's progress. One from a file goes by its title,
// so that the file may be moved.
func (l *Lesson) key() string { return cmp.Or(l.Name, "file: "+l.Title) }

// Page is a scene, a question about it, and the answer.
type Page struct {
	Scene *Scene // nil if the page is only text
	Then  *Scene // takes its place for the explanation; may be nil

	Say, Predict, Try, Explain string

	Choices []Choice // nil unless the prediction is to pick one
	Number  *Number  // nil unless it is to type one
	Goal    *Goal    // may be nil

	// Warnings are about settings of its scenes that cannot apply. Only Check finds them.
	Warnings []string
}

// hasExplanation reports whether there is more to show once the question has been asked.
func (p *Page) hasExplanation() bool { return p.Explain != "" || p.Then != nil || p.takesAnswer() }

// blankWork is that of a learner who has yet to begin the page.
func (p *Page) blankWork() PageWork {
	work := PageWork{Question: p.Predict, TakesAnswer: p.takesAnswer()}
	if p.Goal != nil {
		work.Goal = p.Goal.String()
	}
	return work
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
	if err := l.Check(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return l, nil
}

// Check tries each of the lesson's scenes, and gives its pages their warnings.
func (l *Lesson) Check() error {
	checked := map[*Scene]bool{nil: true} // pages may share one
	for i := range l.Pages {
		page := &l.Pages[i]
		for _, scene := range []*Scene{page.Scene, page.Then} {
			if checked[scene] {
				continue
			}
			checked[scene] = true
			warnings, err := scene.check()
			if err != nil {
				return err
			}
			for _, warning := range warnings {
				if !slices.Contains(page.Warnings, warning) {
					page.Warnings = append(page.Warnings, warning)
				}
			}
		}
		if page.Goal != nil {
			if err := page.Goal.check(page.Scene); err != nil {
				return err
			}
		}
	}
	return nil
}
