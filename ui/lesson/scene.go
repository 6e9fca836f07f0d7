package lesson

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"mixwell/internal/config"
	"mixwell/internal/estimate"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/syntax"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

// Scene is a run, and how it is shown.
type Scene struct {
	Spec      config.Spec
	Views     view.Options
	Speed     float64
	HideTruth bool
	At        int // the draws already made when the page opens

	algorithm *sampler.Algorithm // nil until it has been checked, and for a race
	line      int
	keyLines  map[string]int // the line of each key that is given
}

// defaultSeed is fixed, so that what a lesson says of its draws stays true.
const defaultSeed uint64 = 1

// readScene takes the keys of a scene: a few of its own, and the settings of a run.
// Those of a later node replace those of an earlier one.
func readScene(nodes ...*yaml.Node) (*Scene, error) {
	s := &Scene{line: nodes[len(nodes)-1].Line, keyLines: map[string]int{}}
	input := config.Input{}
	readers := s.ownReaders()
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
	// As flags, model and data name files, which a lesson may not. Its model is given as text.
	readers[string(config.Model)] = readers[config.ModelTextName]
	delete(readers, config.ModelTextName)
	delete(readers, "data")
	delete(readers, string(config.Exec)) // opening a lesson must never run a command

	for key, read := range readers {
		readers[key] = func(value *yaml.Node) error {
			s.keyLines[key] = value.Line
			return read(value)
		}
	}
	for _, node := range nodes {
		if err := readFields(node, "a scene", readers); err != nil {
			return nil, err
		}
	}
	spec, err := input.ParseRace()
	s.Spec = spec
	s.Spec.Seed = spec.Seed.Or(defaultSeed)
	return s, s.locate(err)
}

// ownReaders returns those of the keys that say how the run is shown.
func (s *Scene) ownReaders() map[string]reader {
	views := &s.Views
	return map[string]reader{
		"view": prose(&views.View),
		"var": scalar(func(text string) error {
			views.Variables = nil
			if names := strings.TrimSpace(words.Plain(text)); names != "" {
				views.Variables = []string{names}
			}
			return nil
		}),
		"speed":      parsed(&s.Speed, config.ParseSpeed),
		"worked":     parsed(&views.Worked, parseSwitch),
		"hide-truth": parsed(&s.HideTruth, parseSwitch),
		"at":         parsed(&s.At, source.ParseAt),
		"trace":      parsed(&views.Trace, view.ParseExtent),
		"interval":   parsed(&views.Interval.Mass, estimate.ParseMass),
		"threshold": scalar(func(text string) error {
			threshold, err := view.ParseThreshold(text)
			views.Threshold = &threshold
			return err
		}),
	}
}

func parseSwitch(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "yes", "on":
		return true, nil
	case "no", "off":
		return false, nil
	}
	isOn, err := strconv.ParseBool(text)
	if err != nil {
		return false, fmt.Errorf("must be true or false, not %q", text)
	}
	return isOn, nil
}

// hasEnd reports whether the scene stops after a given number of draws.
func (s *Scene) hasEnd() bool { return s.Spec.Draws > 0 }

// open starts the scene's run, paused.
func (s *Scene) open() (source.Source, error) {
	return source.Open(s.Spec, source.Options{
		Speed:     s.Speed,
		Paused:    true,
		Gentle:    view.IsForFollowing(s.Views.View, s.Spec.IsRace()),
		HideTruth: s.HideTruth,
		InLesson:  true,
		At:        s.At,
	})
}

// locate puts the line of the key that is at fault before an error, or else the scene's line.
func (s *Scene) locate(err error) error {
	flagErr, inKey := errors.AsType[*usage.FlagError](err)
	if !inKey {
		return onLine(s.line, err)
	}
	key := flagErr.Flag
	if key == config.ModelTextName {
		key = string(config.Model)
	}
	line, isGiven := s.keyLines[key]
	if !isGiven {
		line = s.line
	}
	density := s.Spec.Density
	hasLines := density.Kind == config.Model && strings.Contains(density.Text, "\n")
	if syntaxErr, ok := errors.AsType[*syntax.Error](err); ok && hasLines {
		lineInModel, _ := syntaxErr.LineColumn()
		return onLine(line+lineInModel, errors.New("model: "+syntaxErr.Message))
	}
	return onLine(line, fmt.Errorf("%s: %w", key, flagErr.Err))
}

// Command returns the command line that opens the scene by itself, just as its page does.
func (s *Scene) Command() string {
	command := "mixwell "
	if s.Spec.IsRace() {
		command += "compare "
	}
	command += s.Spec.Arguments() + s.viewFlags()
	if s.Speed > 0 {
		command += " --speed " + config.FormatSpeed(s.Speed)
	}
	if s.At > 0 {
		command += " --at " + strconv.Itoa(s.At)
	}
	return command + " --paused"
}

// viewFlags returns those that show a run as the scene does, each after a space.
func (s *Scene) viewFlags() (flags string) {
	add := func(isGiven bool, flag string, value ...string) {
		if isGiven {
			flags += " --" + flag
			for _, text := range value {
				flags += " " + words.Quoted(text)
			}
		}
	}
	views := s.Views
	add(views.View != "", "view", views.View)
	add(views.Variables != nil, "var", views.Variables...)
	add(views.Interval.Mass > 0, "interval", words.Exact(views.Interval.Mass))
	if views.Threshold != nil {
		add(true, "threshold", words.Exact(*views.Threshold))
	}
	add(s.HideTruth, "hide-truth")
	add(views.Worked, "worked")
	return flags
}
