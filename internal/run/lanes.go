package run

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"mixwell/internal/usage"
)

// MaxLanes is the most entries in a race.
const MaxLanes = 8

// Racing reports whether the settings list several samplers or step sizes.
func (s *Settings) Racing() bool { return strings.Contains(s.Sampler+s.StepSize, ",") }

// Lanes returns one lane for each pairing of the listed samplers and step sizes.
func (s Settings) Lanes() ([]*Lane, error) {
	samplers, steps := strings.Split(s.Sampler, ","), strings.Split(s.StepSize, ",")
	switch n := len(samplers) * len(steps); {
	case n < 2:
		return nil, usage.InFlag("sampler", errors.New("list what to compare, as in --sampler metropolis,hmc,nuts or --step-size 0.1,2,6,50"))
	case n > MaxLanes:
		return nil, usage.InFlag("step-size", fmt.Errorf("that makes %d lanes, and the limit is %d", n, MaxLanes))
	}
	s.Seed, s.Chains = cmp.Or(s.Seed, FreshSeed()), cmp.Or(s.Chains, "1")
	var lanes []*Lane
	for _, sampler := range samplers {
		for _, step := range steps {
			own, label := s.forSampler(strings.TrimSpace(sampler)), ""
			if own.StepSize = cmp.Or(strings.TrimSpace(step), "auto"); len(samplers) == 1 {
				own, label = s, "step"
				own.StepSize = strings.TrimSpace(step)
			}
			var p *Plan
			var err error
			if lanes == nil {
				p, err = own.Plan(ToWatch)
			} else {
				p, err = lanes[0].Plan.With(own)
			}
			if err != nil {
				return nil, err
			}
			if label = cmp.Or(label, p.Algorithm.Name); len(steps) > 1 {
				label += " " + own.StepSize
			}
			lane, err := NewLane(label, p)
			if err != nil {
				return nil, err
			}
			lanes = append(lanes, lane)
		}
	}
	return lanes, nil
}

// forSampler picks a sampler, and drops the settings that belong to others.
func (s Settings) forSampler(name string) Settings {
	s.Sampler = strings.ToLower(name)
	for _, own := range s.samplersOwn() {
		if own.sampler != s.Sampler {
			*own.value = ""
		}
	}
	return s
}

type ownFlag struct {
	name, sampler string
	value         *string
}

func (s *Settings) samplersOwn() []ownFlag {
	return []ownFlag{{"proposal", "mh", &s.Proposal}, {"leapfrog", "hmc", &s.Leapfrog}, {"max-depth", "nuts", &s.MaxDepth}}
}

// Afresh returns the settings of a new run, whose defaults are worked out again.
func (p *Plan) Afresh() Settings {
	s := p.Given
	s.StepSize, s.Start, s.Warmup, s.Tune, s.Changes, s.Seed = "", "", "", "", "", p.Settings.Seed
	return s
}

// WithSampler returns the settings of a new run with another sampler.
func (p *Plan) WithSampler(name string) Settings {
	s := p.Afresh().forSampler(name)
	s.Mistake, s.TargetAccept = "", ""
	return s
}

// WithoutDensity returns the settings of a new run, to which a density is yet to be given.
func (p *Plan) WithoutDensity() Settings {
	s := p.Afresh()
	s.Target, s.Density, s.LogDensity, s.Model, s.ModelText, s.Data, s.Bounds, s.Proposal = "", "", "", "", "", "", nil, ""
	return s
}
