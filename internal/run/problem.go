package run

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mixwell/internal/rows"
	"mixwell/internal/usage"
	"mixwell/sampler"
	"mixwell/sampler/model"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// Source names the flag that gives the density.
func (s *Settings) Source() string {
	switch {
	case s.Density != "":
		return "density"
	case s.LogDensity != "":
		return "log-density"
	case s.Model != "" || s.ModelText != "":
		return "model"
	}
	return "target"
}

// problem builds the density, and spells out a built-in's arguments.
func (s *Settings) problem() (*target.Problem, error) {
	given := 0
	for _, text := range []string{s.Target, s.Density, s.LogDensity, s.Model + s.ModelText} {
		given += min(len(text), 1)
	}
	source := s.Source()
	switch {
	case given > 1:
		return nil, usage.InFlag(source, errors.New("give only one of --target, --density, --log-density and --model"))
	case source == "target" && s.Data != "":
		return nil, usage.InFlag("data", errors.New("it needs a --model to use it"))
	case source == "target" && len(s.Bounds) > 0:
		return nil, usage.InFlag("bounds", errors.New("a built-in target has its own; bounds go with --density, --log-density or --model"))
	case source == "target":
		problem, spelled, err := target.Parse(cmp.Or(s.Target, target.Default))
		if mistake, ok := errors.AsType[*syntax.Error](err); ok {
			err = errors.New(mistake.Message) // a name and a few numbers need no caret
		}
		if errors.Is(err, target.ErrNotAName) {
			err = fmt.Errorf("%w; a formula goes in --density", err)
		}
		s.Target = spelled
		return problem, usage.InFlag(source, err)
	}

	options, err := s.modelOptions()
	if err != nil {
		return nil, err
	}
	var problem *target.Problem
	switch source {
	case "density":
		problem, err = model.Density(s.Density, options)
	case "log-density":
		problem, err = model.LogDensity(s.LogDensity, options)
	default:
		statements := slices.DeleteFunc(strings.Split(strings.TrimSpace(s.ModelText), "\n"), func(line string) bool { return strings.HasPrefix(line, "param ") })
		text, title := s.ModelText, strings.Join(statements, "; ")
		if s.Model != "" {
			if text, err = rows.ReadText(s.Model, syntax.MaxLength); err != nil {
				return nil, err
			}
			title = filepath.Base(s.Model)
		}
		if problem, err = model.Compile(&syntax.Source{Name: s.Model, Text: text}, options); err == nil {
			problem.Title = title
		}
	}
	if _, inText := errors.AsType[*syntax.Error](err); inText {
		return nil, usage.InFlag(source, err)
	}
	if errors.Is(err, model.ErrUnknownBound) {
		return nil, usage.InFlag("bounds", err)
	}
	return problem, err
}

func (s *Settings) modelOptions() (options model.Options, err error) {
	options.Hints = model.Hints{
		Bounds:     "--bounds",
		LogDensity: "--log-density",
		Data:       "--data",
		Target:     "--target",
	}
	for _, text := range s.Bounds {
		name, ends, named := strings.Cut(text, "=")
		if !named {
			name, ends = "", text
		}
		lo, hi, err := ParseRange(ends)
		if err != nil {
			return options, usage.InFlag("bounds", err)
		}
		options.Bounds = append(options.Bounds, model.Bound{Name: strings.TrimSpace(name), Interval: sampler.Interval{Lo: lo, Hi: hi}})
	}
	if s.Data != "" {
		options.Data, err = rows.ReadTable(s.Data)
	}
	return options, err
}
