package config_test

import (
	"reflect"
	"strings"
	"testing"

	"mixwell/internal/config"
	"mixwell/internal/config/configtest"
	"mixwell/sampler"
	"mixwell/sampler/syntax"
)

func TestTheRepeatCommandSpellsEachSettingOneWay(t *testing.T) {
	for typed, want := range map[string]string{
		"--draws 1e6 --warmup 1,000 --tune 0": "--warmup 1000 --tune 0 --draws 1000000 --seed 1",
		"--sampler MH --proposal LogNormal":   "--sampler mh --proposal lognormal --seed 1",
		"--step-size 2.50 --start 'x = 1, 2'": "--step-size 2.5 --start x=1,2 --seed 1",
		"--step-size AUTO --start Spread":     "--step-size auto --start spread --seed 1",
		"--step-size '1, auto'":               "--step-size 1,auto --seed 1",
		"--changes '1e2: x = 2.50'":           "--seed 1 --changes 100:x=2.5",
		"--changes=-5:theta[3]=-1":            "--seed 1 --changes '-5:theta[3]=-1'",
		"--data a --data '' --data b":         "--data a --data b --seed 1",
		"--chains 2 --chains ''":              "--seed 1",
		"--density x --bounds 0:2*pi":         "--density x --bounds '0:2*pi' --seed 1",
	} {
		if got := configtest.Spec(t, typed).Arguments(); got != want {
			t.Errorf("%s became %s, want %s", typed, got, want)
		}
	}
}

// FuzzSetting checks that whatever a setting accepts is written so that it reads back the same.
func FuzzSetting(f *testing.F) {
	samples := strings.Fields("2 0.1 1e3 auto a#b x=1,y=-2e-7 -5:step-size=.3 0:pi mh,hmc " +
		"0:x=12.5 -3:x=-1e-9,-3:theta[3]=2,7:step-size=4 0:=1 0:x=nan a[x=1,y]=2,b[(0,5]]=3")
	names := config.SettingNames()
	for i := range names {
		for _, text := range samples {
			f.Add(uint8(i), text)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		input := config.Input{}
		input.Set(names[int(which)%len(names)], text)
		spec, err := input.ParseRace()
		if err != nil {
			return
		}
		again, err := spec.Input().ParseRace()
		if err != nil {
			t.Fatalf("%v was written as %v, which is refused: %v", input, spec.Input(), err)
		}
		if spec.Density.Kind == config.Model { // a command has it without comments or line breaks
			spec.Density.Text = syntax.OneLine(spec.Density.Text)
		}
		if !reflect.DeepEqual(withNamesOnly(again), withNamesOnly(spec)) {
			t.Fatalf("%v reads back as %+v, and not as %+v", input, again, spec)
		}
	})
}

// withNamesOnly replaces samplers, which hold functions, by their names.
func withNamesOnly(spec config.Spec) config.Spec {
	if spec.Sampler != nil {
		spec.Sampler = &sampler.Algorithm{Name: spec.Sampler.Name}
	}
	for i, algorithm := range spec.Race.Samplers {
		spec.Race.Samplers[i] = &sampler.Algorithm{Name: algorithm.Name}
	}
	return spec
}

func TestMalformedChanges(t *testing.T) {
	for text, want := range map[string]string{
		"x=1":           "DRAW:VARIABLE=X",
		"0:=1":          "DRAW:VARIABLE=X",
		"0:x=1,y=2":     `"y=2" is not`,
		"soon:x=1":      "not a whole number",
		"0:x=inf":       "must be a finite number",
		"0:step-size=0": "must be a positive number",
	} {
		_, err := config.Input{"changes": {text}}.Parse()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
