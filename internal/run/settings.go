// Package run turns settings into chains, and chains into draws.
//
// A run is a pure function of its settings, its seed and its list of changes.
// Saving, rewinding and sharing a run are all replays of it.
package run

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler/model"
)

// Settings are the flags of a run as the user typed them. An empty one was left out.
type Settings struct {
	Target, Density, LogDensity, Model, Data string
	Bounds                                   []string
	// ModelText is a model given in place of a file.
	ModelText string

	Sampler, Proposal, Leapfrog, MaxDepth, TargetAccept, Mistake string
	StepSize, Start, Chains, Warmup, Tune, Draws, Seed, Changes  string
	Bandwidth                                                    string
}

// BandwidthUsage describes the --bandwidth flag.
const BandwidthUsage = "the density estimate's `RULE`: auto, scott, silverman or a number"

type flag struct {
	name  string
	value *string
	usage string
}

func (s *Settings) flags() []flag {
	return []flag{
		{"target", &s.Target, "a built-in density: `NAME` or 'NAME(a=1, b=2)' (default gamma(shape=2, scale=2))"},
		{"density", &s.Density, "a `FORMULA` for the density; its free names are the variables"},
		{"log-density", &s.LogDensity, "a `FORMULA` for the log density"},
		{"model", &s.Model, "a `FILE` with a Bayesian model"},
		{"data", &s.Data, "a CSV `FILE` whose columns the model may use"},
		{"sampler", &s.Sampler, "`NAME` from mixwell list (default metropolis; nuts for a model)"},
		{"proposal", &s.Proposal, "for mh, the `KIND`: lognormal or independent (default: to suit the bounds)"},
		{"leapfrog", &s.Leapfrog, "for hmc, `N` steps in a path (default 10)"},
		{"max-depth", &s.MaxDepth, "for nuts, at most 2^`N` steps in a path (default 10)"},
		{"target-accept", &s.TargetAccept, "the acceptance `RATE` that tuning aims for"},
		{"mistake", &s.Mistake, "for teaching, a `KIND` of error to make: no-hastings or drop-rejections"},
		{"step-size", &s.StepSize, "fix the step at `S`; auto tunes it in warm-up"},
		{"start", &s.Start, "every chain's start `X`, or x=1,y=0.5; spread sets them wide apart"},
		{"chains", &s.Chains, "`N` chains, up to 64"},
		{"warmup", &s.Warmup, "`N` draws in each chain that tune it and are not kept"},
		{"tune", &s.Tune, "tune only in the first `N` draws of warm-up"},
		{"draws", &s.Draws, "`N` draws in each chain, after warm-up"},
		{"seed", &s.Seed, "`N` fixes the random numbers (default: a fresh one, which is shown)"},
		{"changes", &s.Changes, "a `LIST` of changes after given draws: '1200:step-size=4,...'"},
		{"bandwidth", &s.Bandwidth, BandwidthUsage},
	}
}

// Bind declares the flags.
func (s *Settings) Bind(flags *pflag.FlagSet) {
	for _, f := range s.flags() {
		flags.StringVar(f.value, f.name, *f.value, f.usage)
		if f.name == "data" {
			flags.StringArrayVar(&s.Bounds, "bounds", s.Bounds, "the support, as `LO:HI` or NAME=LO:HI; repeatable")
		}
	}
}

// Arguments spells the settings as flags for a shell.
func (s Settings) Arguments() string {
	var parts []string
	for _, f := range s.flags() {
		if *f.value != "" {
			parts = append(parts, "--"+f.name, words.Quoted(*f.value))
		}
		for i := 0; f.name == "data" && i < len(s.Bounds); i++ {
			parts = append(parts, "--bounds", words.Quoted(s.Bounds[i]))
		}
	}
	return strings.Join(parts, " ")
}

// ParseSpeed reads draws a second, or max, which is +Inf.
func ParseSpeed(text string) (float64, error) {
	if strings.EqualFold(text, "max") {
		return math.Inf(1), nil
	}
	speed, err := usage.ParsePositive(text)
	if err != nil {
		err = fmt.Errorf("must be a positive number or max, not %q", text)
	}
	return min(speed, 1e9), err
}

// ParseRange reads LO:HI. An end may be a formula such as 2*pi, and is infinite if left out.
func ParseRange(text string) (lo, hi float64, err error) {
	ends := strings.Split(text, ":")
	values := [2]float64{math.Inf(-1), math.Inf(1)}
	for i := 0; i < 2 && len(ends) == 2 && err == nil; i++ {
		if end := strings.TrimSpace(ends[i]); end != "" {
			if values[i], err = strconv.ParseFloat(end, 64); err != nil {
				values[i], err = model.Constant(end)
			}
		}
	}
	switch {
	case len(ends) != 2 || err != nil:
		return 0, 0, fmt.Errorf("%q is not LO:HI, such as 0:1 or 0:inf", text)
	case !(values[0] < values[1]):
		return 0, 0, errors.New("in " + text + ", the lower end must be below the upper")
	}
	return values[0], values[1], nil
}
