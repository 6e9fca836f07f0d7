// Package configtest lets tests describe a run by its flags.
package configtest

import (
	"regexp"
	"strings"

	"github.com/spf13/pflag"

	"mixwell/internal/config"
)

// Failer is the part of testing.TB that property tests have too.
type Failer interface {
	Helper()
	Fatal(args ...any)
}

var word = regexp.MustCompile(`'[^']*'|\S+`)

// Spec parses flags, in which single quotes hold a value together. The seed is 1 unless given.
func Spec(t Failer, flags string) config.Spec {
	t.Helper()
	args := word.FindAllString("--seed 1 "+flags, -1)
	for i, arg := range args {
		args[i] = strings.Trim(arg, "'")
	}
	input := config.Input{}
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	input.Bind(set)
	if err := set.Parse(args); err != nil {
		t.Fatal(err)
	}
	spec, err := input.ParseRace()
	if err != nil {
		t.Fatal(err)
	}
	return spec
}
