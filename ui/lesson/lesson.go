// Package lesson reads lesson files, and holds the built-in ones.
//
// A lesson is YAML. It can only describe scenes: it names no files and runs no commands.
package lesson

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"mixwell/internal/rows"
	"mixwell/internal/run"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler/syntax"
)

// Limits on a lesson.
const (
	MaxLength = 1 << 20 // bytes
	MaxPages  = 100
	maxAt     = 1_000_000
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

// Scene is a run, and how it is shown.
type Scene struct {
	Settings       run.Settings
	View, Variable string
	Speed          float64
	Worked         bool
	At             int // the draws already made when the page opens

	lines map[string]int // of each key; "" is the scene's own
}

//go:embed lessons/*.yaml
var files embed.FS

// Builtin returns the built-in lessons, in order.
func Builtin() ([]*Lesson, error) {
	paths, err := fs.Glob(files, "lessons/*.yaml")
	var lessons []*Lesson
	for _, path := range paths {
		text, _ := files.ReadFile(path)
		l, err := Parse(string(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		_, l.Name, _ = strings.Cut(strings.TrimSuffix(path, ".yaml"), "-")
		lessons = append(lessons, l)
	}
	return lessons, err
}

// Load reads a lesson from a file, and tries each of its scenes.
func Load(path string, views []string) (*Lesson, error) {
	text, err := rows.ReadText(path, MaxLength)
	if err != nil {
		return nil, err
	}
	l, err := Parse(text)
	for i := 0; err == nil && i < len(l.Pages); i++ {
		err = l.Pages[i].Scene.Check(views)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return l, nil
}

var yamlPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

// Parse reads a lesson. Its errors begin with the line of the mistake.
func Parse(text string) (*Lesson, error) {
	var root yaml.Node
	if err := yaml.NewDecoder(strings.NewReader(text)).Decode(&root); errors.Is(err, io.EOF) {
		return nil, errors.New("line 1: the lesson is empty")
	} else if err != nil {
		message := yamlPrefix.ReplaceAllString(err.Error(), "$1")
		if !strings.HasPrefix(message, "line ") {
			message = "line 1: " + message
		}
		return nil, errors.New(message + " (text that holds a colon must be quoted, or follow >)")
	}
	l, top := new(Lesson), root.Content[0]
	err := readFields(top, "a lesson", map[string]reader{
		"title": prose(&l.Title), "about": prose(&l.About),
		"pages": func(pages *yaml.Node) error {
			if pages.Kind != yaml.SequenceNode || len(pages.Content) > MaxPages {
				return at(pages, fmt.Errorf("pages is a list of at most %d, each beginning with -", MaxPages))
			}
			l.Pages = make([]Page, len(pages.Content))
			for i, page := range pages.Content {
				if err := l.Pages[i].read(page); err != nil {
					return err
				}
			}
			return nil
		},
	})
	if err == nil && (l.Title == "" || len(l.Pages) == 0) {
		err = at(top, errors.New("a lesson needs a title and at least one page"))
	}
	return l, err
}

type reader func(*yaml.Node) error

func at(n *yaml.Node, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", n.Line, err)
}

// readFields gives each value of a mapping to the reader of its key.
func readFields(n *yaml.Node, what string, readers map[string]reader) error {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if n.Kind != yaml.MappingNode {
		return at(n, errors.New(what+" is made of lines such as key: value"))
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		key := strings.ToLower(pair[0].Value)
		switch read := readers[key]; {
		case read == nil:
			return at(pair[0], suggest.Unknown("key in "+what, words.Plain(pair[0].Value), slices.Sorted(maps.Keys(readers))))
		case seen[key]:
			return at(pair[0], errors.New(key+" is given twice"))
		default:
			if err := read(pair[1]); err != nil {
				return err
			}
		}
		seen[key] = true
	}
	return nil
}

func scalar(set func(text string) error) reader {
	return func(n *yaml.Node) error {
		if n.Kind != yaml.ScalarNode {
			return at(n, errors.New("expected one value here, not a list or more keys: put it in quotes"))
		}
		return at(n, set(n.Value))
	}
}

// prose keeps line breaks, and nothing that a terminal might obey.
func prose(into *string) reader {
	return scalar(func(text string) error {
		*into = strings.Join(suggest.Names(strings.Split(strings.TrimSpace(text), "\n"), words.Plain), "\n")
		return nil
	})
}

func (p *Page) read(n *yaml.Node) error {
	p.Scene = Scene{Settings: run.Settings{Seed: "1"}, lines: map[string]int{"": n.Line}}
	return readFields(n, "a page", map[string]reader{
		"scene": p.Scene.read, "say": prose(&p.Say), "predict": prose(&p.Predict), "try": prose(&p.Try), "explain": prose(&p.Explain),
	})
}

func (s *Scene) read(n *yaml.Node) error {
	readers := map[string]reader{
		"view": prose(&s.View), "var": prose(&s.Variable),
		"model":  scalar(func(text string) error { s.Settings.ModelText = text; return nil }),
		"speed":  scalar(func(text string) (err error) { s.Speed, err = run.ParseSpeed(text); return err }),
		"at":     scalar(func(text string) (err error) { s.At, err = usage.ParseCount(text, 0, maxAt); return err }),
		"worked": scalar(func(text string) (err error) { s.Worked, err = strconv.ParseBool(text); return err }),
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	s.Settings.Bind(flags)
	flags.VisitAll(func(f *pflag.Flag) {
		switch f.Name {
		case "model", "data": // as flags, these name files
		case "bounds":
			readers[f.Name] = scalar(func(text string) error { s.Settings.Bounds = strings.Fields(text); return nil })
		default:
			readers[f.Name] = scalar(f.Value.Set)
		}
	})
	for key, read := range readers {
		readers[key] = func(value *yaml.Node) error { s.lines[key] = value.Line; return read(value) }
	}
	return readFields(n, "a scene", readers)
}

// Check plans the scene's run, and blames any fault on its line.
func (s *Scene) Check(views []string) (err error) {
	var plan *run.Plan
	if !s.Settings.Racing() {
		plan, err = s.Settings.Plan(run.ToWatch)
	} else if lanes, fault := s.Settings.Lanes(); fault == nil {
		plan = lanes[0].Plan
	} else {
		err = fault
	}
	switch {
	case err != nil:
	case s.View != "" && !slices.Contains(views, s.View):
		err = usage.InFlag("view", suggest.Unknown("view", s.View, views))
	case s.Variable != "" && !slices.Contains(plan.Problem.Names, s.Variable):
		err = usage.InFlag("var", suggest.Unknown("variable", s.Variable, plan.Problem.Names))
	default:
		return nil
	}
	line := s.lines[""]
	if flag, ok := errors.AsType[*usage.FlagError](err); ok {
		line, err = max(line, s.lines[flag.Flag]), fmt.Errorf("%s: %w", flag.Flag, flag.Err)
		if mistake, ok := errors.AsType[*syntax.Error](err); ok && strings.Contains(s.Settings.ModelText, "\n") {
			within, _ := mistake.LineColumn()
			line, err = line+within, errors.New("model: "+mistake.Message)
		}
	}
	return fmt.Errorf("line %d: %w", line, err)
}

// Command returns the command line that shows the scene by itself. A scene with a model has none.
func (s *Scene) Command() string {
	switch {
	case s.Settings.ModelText != "":
		return ""
	case s.Settings.Racing():
		return "mixwell compare " + s.Settings.Arguments()
	case s.View != "":
		return "mixwell " + s.Settings.Arguments() + " --view " + words.Quoted(s.View)
	}
	return "mixwell " + s.Settings.Arguments()
}
