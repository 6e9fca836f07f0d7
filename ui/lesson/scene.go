package lesson

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"mixwell/internal/config"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler/syntax"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

// Scene is a run, and how it is shown.
type Scene struct {
	Spec           config.Spec
	View, Variable string
	Speed          float64
	Worked         bool
	At             int // the draws already made when the page opens

	pageLine int
	keyLines map[string]int // the line of each key that is given
}

// defaultSeed is fixed, so that what a lesson says of its draws stays true.
const defaultSeed uint64 = 1

func defaultScene(pageLine int) Scene {
	return Scene{
		Spec:     config.Spec{Seed: config.Some(defaultSeed)},
		pageLine: pageLine,
		keyLines: map[string]int{},
	}
}

// read takes the keys of a scene: a few of its own, and the settings of a run.
func (s *Scene) read(node *yaml.Node) error {
	input := config.Input{}
	readers := map[string]reader{}
	for _, name := range config.SettingNames() {
		readers[name] = scalar(func(text string) error {
			input.Set(name, text)
			return nil
		})
	}
	readers["bounds"] = scalar(func(text string) error {
		input["bounds"] = strings.Fields(text)
		return nil
	})
	// As flags, these two name files, which a lesson may not. Its model is given as text.
	var modelText string
	readers["model"] = parsed(&modelText, func(text string) (string, error) { return text, nil })
	delete(readers, "data")
	delete(readers, string(config.Exec)) // opening a lesson must never run a command

	readers["view"] = prose(&s.View)
	readers["var"] = prose(&s.Variable)
	readers["speed"] = parsed(&s.Speed, config.ParseSpeed)
	readers["worked"] = parsed(&s.Worked, strconv.ParseBool)
	readers["at"] = parsed(&s.At, parseAt)

	for key, read := range readers {
		readers[key] = func(value *yaml.Node) error {
			s.keyLines[key] = value.Line
			return read(value)
		}
	}
	if err := readFields(node, "a scene", readers); err != nil {
		return err
	}
	return s.locate(s.parseSpec(input, modelText))
}

func parseAt(text string) (int, error) {
	const most = 1_000_000
	return usage.ParseCount(text, 0, most)
}

func (s *Scene) parseSpec(input config.Input, modelText string) error {
	spec, err := input.ParseRace()
	if err != nil {
		return err
	}
	s.Spec = spec
	s.Spec.Seed = spec.Seed.Or(defaultSeed)
	if modelText == "" {
		return nil
	}
	return usage.InFlag("model", s.Spec.Density.Set(config.Model, modelText))
}

// hasEnd reports whether the scene stops after a given number of draws.
func (s *Scene) hasEnd() bool { return s.Spec.Draws > 0 }

// open starts the scene's run, paused.
func (s *Scene) open() (source.Source, error) {
	options := source.Options{Speed: s.Speed, Paused: true, InLesson: true, At: s.At}
	return source.Open(s.Spec, options)
}

func (s *Scene) viewOptions() view.Options {
	options := view.Options{View: s.View, Worked: s.Worked}
	if s.Variable != "" {
		options.Variables = []string{s.Variable}
	}
	if s.Spec.IsRace() {
		options.View = "" // a race has only its own
	}
	return options
}

// check tries to open the scene, and gives the line of any fault.
func (s *Scene) check() error {
	opened, err := s.open()
	if err != nil {
		return s.locate(err)
	}
	if s.View != "" && !slices.Contains(view.Names(), s.View) {
		err = usage.InFlag("view", suggest.Unknown("view", s.View, view.Names()))
	} else {
		_, err = view.NewSet(opened.Snapshot(), s.viewOptions())
	}
	return errors.Join(s.locate(err), opened.Close())
}

// locate puts the line of the key that is at fault before an error, or else the page's line.
func (s *Scene) locate(err error) error {
	flagErr, inKey := errors.AsType[*usage.FlagError](err)
	if !inKey {
		return onLine(s.pageLine, err)
	}
	line := max(s.pageLine, s.keyLines[flagErr.Flag])
	density := s.Spec.Density
	hasLines := density.Kind == config.Model && strings.Contains(density.Text, "\n")
	if syntaxErr, ok := errors.AsType[*syntax.Error](err); ok && hasLines {
		lineInModel, _ := syntaxErr.LineColumn()
		return onLine(line+lineInModel, errors.New("model: "+syntaxErr.Message))
	}
	return onLine(line, fmt.Errorf("%s: %w", flagErr.Flag, flagErr.Err))
}

// Command returns the command line that shows the scene by itself. A scene with a model has none.
func (s *Scene) Command() string {
	switch {
	case s.Spec.IsRace():
		return "mixwell compare " + s.Spec.Arguments()
	case s.View != "":
		return "mixwell " + s.Spec.Arguments() + " --view " + words.Quoted(s.View)
	}
	return "mixwell " + s.Spec.Arguments()
}
