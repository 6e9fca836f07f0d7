package config

import (
	"fmt"
	"maps"
	"strings"

	"github.com/spf13/pflag"

	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
)

// Input is the text that a user gave for each setting, by name, before it is parsed.
type Input map[string][]string

// SettingNames lists the names that an Input may hold.
func SettingNames() []string {
	return suggest.Names(settings, func(s setting) string { return s.name })
}

// Bind declares a flag for each setting, and stores their text in the input.
func (in Input) Bind(flags *pflag.FlagSet) {
	for _, setting := range settings {
		declare := flags.Func
		if setting.isSwitch {
			declare = flags.BoolFunc
		}
		declare(setting.name, setting.usage, func(text string) error {
			if setting.repeatable {
				in[setting.name] = append(in[setting.name], text)
			} else {
				in.Set(setting.name, text)
			}
			return nil
		})
	}
}

// Set gives a setting one value, in place of any earlier one. Empty text leaves the setting out.
func (in Input) Set(name, text string) {
	if text == "" {
		delete(in, name)
		return
	}
	in[name] = []string{text}
}

// Parse reads the settings of one run. A wrong value gives a *usage.FlagError.
func (in Input) Parse() (Spec, error) {
	var spec Spec
	for _, name := range []string{"sampler", StepSizeName} {
		if text := strings.Join(in[name], ""); strings.Contains(text, ",") {
			const problem = "give one value, not %q; mixwell compare races several"
			return spec, usage.InFlag(name, fmt.Errorf(problem, text))
		}
	}
	for _, setting := range settings {
		for _, text := range in[setting.name] {
			if err := setting.parse(&spec, text); err != nil {
				return spec, usage.InFlag(setting.name, err)
			}
		}
	}
	if err := spec.countStarts(); err != nil {
		return spec, err
	}
	err := spec.prepareProgram()
	return spec, err
}

// ParseRace is Parse where the sampler and the step size may each be a list with commas.
func (in Input) ParseRace() (Spec, error) {
	rest := maps.Clone(in)
	samplers, err := takeList(rest, "sampler", ParseSampler)
	if err != nil {
		return Spec{}, err
	}
	steps, err := takeList(rest, "step-size", parseStep)
	if err != nil {
		return Spec{}, err
	}
	spec, err := rest.Parse()
	spec.Race = Race{Samplers: samplers, StepSizes: steps}
	return spec, err
}

// takeList parses a setting and removes it from the input, if it lists several values.
func takeList[T any](in Input, name string, parse func(string) (T, error)) ([]T, error) {
	text := strings.Join(in[name], "")
	if !strings.Contains(text, ",") {
		return nil, nil
	}
	delete(in, name)
	var values []T
	for item := range strings.SplitSeq(text, ",") {
		value, err := parse(strings.TrimSpace(item))
		if err != nil {
			return nil, usage.InFlag(name, err)
		}
		values = append(values, value)
	}
	return values, nil
}

// Input is the inverse of ParseRace.
func (s Spec) Input() Input {
	in := Input{}
	for _, setting := range settings {
		in[setting.name] = setting.format(s)
	}
	return in
}

// Arguments writes the spec as flags for a shell.
func (s Spec) Arguments() string {
	in := s.Input()
	var parts []string
	for _, setting := range settings {
		for _, text := range in[setting.name] {
			parts = append(parts, "--"+setting.name)
			if setting.name == string(Exec) {
				parts = append(parts, quoteCommand(text))
			} else if !setting.isSwitch {
				parts = append(parts, words.Quoted(text))
			}
		}
	}
	return strings.Join(parts, " ")
}
