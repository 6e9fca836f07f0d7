package sampler

import (
	"strconv"

	"mixwell/internal/suggest"
	"mixwell/internal/usage"
)

// Option is a setting that belongs to a sampler, and is stored in a field of Config.
type Option struct {
	Name string
	// About describes it. A word between backquotes stands for the value.
	About string
	// Choices lists its values. It is nil for a number.
	Choices []string
	// Parse stores a value that a user typed. Empty text removes the setting.
	Parse func(config *Config, text string) error
	// Format writes the value as a user would type it, or "" if it is not set.
	Format func(config Config) string
	// Default, if not nil, gives the value that suits a target with this support.
	Default func(support []Interval) string
}

// OptionError says that the value of an option does not suit the target.
type OptionError struct {
	Option string
	Err    error
}

func (e *OptionError) Error() string { return e.Err.Error() }
func (e *OptionError) Unwrap() error { return e.Err }

// countOption is an option whose value is a whole number from 1 to most.
func countOption(name, about string, most int, field func(*Config) *int) Option {
	parse := func(config *Config, text string) (err error) {
		*field(config) = 0
		if text != "" {
			*field(config), err = usage.ParseCount(text, 1, most)
		}
		return err
	}
	format := func(config Config) string {
		if *field(&config) == 0 {
			return ""
		}
		return strconv.Itoa(*field(&config))
	}
	return Option{Name: name, About: about, Parse: parse, Format: format}
}

// choiceOption is an option whose value is one of a few words.
func choiceOption(name, about string, choices []string, field func(*Config) *string) Option {
	parse := func(config *Config, text string) (err error) {
		*field(config) = ""
		if text != "" {
			nameOf := func(choice string) string { return choice }
			*field(config), err = suggest.Find(name, text, choices, nameOf)
		}
		return err
	}
	format := func(config Config) string { return *field(&config) }
	return Option{Name: name, About: about, Choices: choices, Parse: parse, Format: format}
}

// withDefault returns the option with a default that depends on the target.
func (o Option) withDefault(choose func(support []Interval) string) Option {
	o.Default = choose
	return o
}
