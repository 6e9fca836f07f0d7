package sampler

import (
	"fmt"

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
	// Parse stores a value that a user typed, and Format writes it back.
	Parse  func(config *Config, text string) error
	Format func(config Config) string
	// IsSet reports whether it has a value, and Clear removes that.
	IsSet func(config Config) bool
	Clear func(config *Config)
	// SetDefault, if not nil, stores the value that suits a target with this support.
	SetDefault func(config *Config, support []Interval)
}

// OptionError says that the value of an option does not suit the target.
type OptionError struct {
	Option string
	Err    error
}

func (e *OptionError) Error() string { return e.Err.Error() }
func (e *OptionError) Unwrap() error { return e.Err }

// newOption is an option of any type. The zero value of its field means that it is not set.
func newOption[T comparable](
	name, about string, field func(*Config) *T, parse func(text string) (T, error),
) Option {
	var unset T
	return Option{
		Name:  name,
		About: about,
		Parse: func(config *Config, text string) (err error) {
			*field(config), err = parse(text)
			return err
		},
		Format: func(config Config) string { return fmt.Sprint(*field(&config)) },
		IsSet:  func(config Config) bool { return *field(&config) != unset },
		Clear:  func(config *Config) { *field(config) = unset },
	}
}

// countOption is an option whose value is a whole number from 1 to most.
func countOption(name, about string, most int, field func(*Config) *int) Option {
	parse := func(text string) (int, error) { return usage.ParseCount(text, 1, most) }
	return newOption(name, about, field, parse)
}

// choiceOption is an option whose value is one of a few words.
func choiceOption(name, about string, choices []string, field func(*Config) *string) Option {
	parse := func(text string) (string, error) {
		return suggest.Find(name, text, choices, func(choice string) string { return choice })
	}
	option := newOption(name, about, field, parse)
	option.Choices = choices
	return option
}

// withDefault returns the option with a default that depends on the target.
func (o Option) withDefault(set func(config *Config, support []Interval)) Option {
	o.SetDefault = set
	return o
}
