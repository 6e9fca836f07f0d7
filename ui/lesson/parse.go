package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"mixwell/internal/suggest"
	"mixwell/internal/words"
)

// Parse reads a lesson. Its errors begin with the line of the mistake.
func Parse(text string) (*Lesson, error) {
	var document yaml.Node
	if err := yaml.NewDecoder(strings.NewReader(text)).Decode(&document); err != nil {
		return nil, explainYAMLError(err)
	}
	top := document.Content[0]
	l := new(Lesson)
	err := readFields(top, "a lesson", map[string]reader{
		"title":   prose(&l.Title),
		"about":   prose(&l.About),
		"figures": parsed(&l.Figures, parseFigures),
		"pages":   l.readPages,
	})
	if err != nil {
		return nil, err
	}
	if l.Title == "" || len(l.Pages) == 0 {
		return nil, onLine(top.Line, errors.New("a lesson needs a title and at least one page"))
	}
	return l, nil
}

func explainYAMLError(err error) error {
	if errors.Is(err, io.EOF) {
		return errors.New("line 1: the lesson is empty")
	}
	message := yamlPrefix.ReplaceAllString(err.Error(), "$1")
	if !strings.HasPrefix(message, "line ") {
		message = "line 1: " + message
	}
	hint := "text that holds a colon must be quoted, or follow >"
	if strings.Contains(message, "cannot start any token") || strings.Contains(message, "a tab") {
		hint = "indent with spaces, not tabs; no line or value may begin with `, @ or %"
	}
	return errors.New(message + " (" + hint + ")")
}

var yamlPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

func (l *Lesson) readPages(list *yaml.Node) error {
	if list.Kind != yaml.SequenceNode || len(list.Content) > MaxPages {
		err := fmt.Errorf("pages is a list of at most %d, each beginning with -", MaxPages)
		return onLine(list.Line, err)
	}
	l.Pages = make([]Page, len(list.Content))
	var lastScene *Scene
	for i, node := range list.Content {
		page := &l.Pages[i]
		if err := page.read(node); err != nil {
			return err
		}
		if page.Scene == nil && page.Try != "" { // it goes on with what there was to try
			page.Scene = lastScene
		}
		lastScene = cmp.Or(page.Then, page.Scene, lastScene)
	}
	return nil
}

func (p *Page) read(node *yaml.Node) error {
	var scene, then *yaml.Node
	kept := func(into **yaml.Node) reader {
		return func(value *yaml.Node) error {
			*into = value
			return nil
		}
	}
	err := readFields(node, "a page", map[string]reader{
		"scene":   kept(&scene),
		"then":    kept(&then),
		"say":     prose(&p.Say),
		"predict": prose(&p.Predict),
		"choices": p.readChoices,
		"number":  p.readNumber,
		"goal":    p.readGoal,
		"try":     prose(&p.Try),
		"explain": prose(&p.Explain),
	})
	if err == nil && scene != nil {
		p.Scene, err = readScene(scene)
	}
	if err == nil && scene != nil && then != nil {
		p.Then, err = readScene(scene, then)
	}
	switch {
	case err != nil:
		return err
	case then != nil && scene == nil:
		err = errors.New("then changes the page's scene, and it has none")
	case p.Choices != nil && p.Number != nil:
		err = errors.New("a prediction takes choices or a number, not both")
	case p.takesAnswer() && p.Predict == "":
		err = errors.New("an answer needs its question, as predict")
	case p.Goal != nil:
		err = p.Goal.setOn(p.Scene)
	}
	return onLine(node.Line, err)
}

// reader takes the value of one key.
type reader func(*yaml.Node) error

// onLine puts a line's number before an error. It returns nil if err is nil.
func onLine(line int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", line, err)
}

// readFields gives each value of a mapping to the reader of its key.
func readFields(node *yaml.Node, what string, readers map[string]reader) error {
	node = cmp.Or(node.Alias, node)
	if node.Kind != yaml.MappingNode {
		return onLine(node.Line, errors.New(what+" is made of lines such as key: value"))
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		name := strings.ToLower(key.Value)
		read, known := readers[name]
		if isBare := value.Tag == "!!null" && node.Style == yaml.FlowStyle; !known && isBare {
			const text = "%q is no key of %s: between { and }, a value with a comma needs quotes"
			return onLine(key.Line, fmt.Errorf(text, words.Plain(key.Value), what))
		}
		if !known {
			choices := slices.Sorted(maps.Keys(readers))
			err := suggest.Unknown("key in "+what, words.Plain(key.Value), choices)
			return onLine(key.Line, err)
		}
		if seen[name] {
			return onLine(key.Line, errors.New(name+" is given twice"))
		}
		seen[name] = true
		if err := read(value); err != nil {
			return err
		}
	}
	return nil
}

// scalar reads a single value as text.
func scalar(set func(text string) error) reader {
	return func(node *yaml.Node) error {
		node = cmp.Or(node.Alias, node)
		if node.Kind != yaml.ScalarNode {
			err := errors.New("expected one value here, not a list or more keys: put it in quotes")
			return onLine(node.Line, err)
		}
		return onLine(node.Line, set(node.Value))
	}
}

// parsed reads a single value with a parser.
func parsed[T any](into *T, parse func(text string) (T, error)) reader {
	return scalar(func(text string) (err error) {
		*into, err = parse(text)
		return err
	})
}

// prose reads text for the screen. It keeps line breaks, and nothing that a terminal might obey.
func prose(into *string) reader {
	return scalar(func(text string) error {
		lines := strings.Split(strings.TrimSpace(text), "\n")
		for i, line := range lines {
			lines[i] = words.Plain(line)
		}
		*into = strings.Join(lines, "\n")
		return nil
	})
}
