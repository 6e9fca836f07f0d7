package run

import (
	"cmp"
	"math"

	"mixwell/internal/draws"
	"mixwell/sampler/diag"
)

// Fit says how well the step size suits the density.
type Fit int

// The fits.
const (
	Unknown Fit = iota
	TooSmall
	AboutRight
	TooLarge
)

// StepFit judges the step size by the acceptance rate, once that is clear of its own noise.
func (p *Plan) StepFit(t draws.Tally) Fit {
	const enough = 20
	if !p.Algorithm.Rejects || t.Moves < enough || p.Config.Proposal == "independent" || p.Config.Mistake != "" {
		return Unknown
	}
	goal := cmp.Or(p.Config.TargetAccept, p.Algorithm.Accept(len(p.Problem.Support)))
	// Within these limits a sampler keeps about three quarters of its best efficiency.
	low, high := goal*0.55, goal+0.2
	if goal > 0.75 {
		low, high = 0.6, max(0.985, (1+goal)/2)
	}
	switch rate := t.Acceptance(); {
	case rate > high:
		return TooSmall
	case rate < low:
		return TooLarge
	case math.Abs(rate-goal) < 0.15 || t.Moves >= 3*enough:
		return AboutRight
	}
	return Unknown
}

// Remedies words the changes open to the user: with keys if live, and else with flags.
func (p *Plan) Remedies(t draws.Tally, live bool) diag.Remedies {
	larger, smaller, tempering, chains := "try a larger --step-size", "try a smaller --step-size", "--sampler tempering", "--chains"
	if live {
		larger, smaller, tempering, chains = "try a larger step (↑)", "try a smaller step (↓)", "tempering (s)", "chains (c)"
	}
	r := diag.Remedies{
		Divergent: "try --target-accept 0.99, or reparameterise",
		Brief:     live,
		Depth:     "raise --max-depth",
		Path:      "change --step-size or --leapfrog, or try nuts",
		Modes:     "if there are several modes, try " + tempering,
		Missed:    "try " + tempering + ", or bounds for each mode",
		Wrong:     "try more " + chains + " or " + tempering,
	}
	if r.Drift = "run or warm up for longer; " + r.Modes; p.Problem.Truth == nil {
		r.Drift = "warm up for longer; if it never settles, the density may be improper or badly scaled"
	}
	if live {
		r.Path = "change the step size (↑ ↓), or try nuts (s)"
	}
	switch p.StepFit(t) {
	case TooSmall:
		r.Step = larger
	case TooLarge:
		r.Step = smaller
	case Unknown, AboutRight:
		if p.Algorithm.Searches && len(p.Problem.Support) >= 10 {
			r.Step = "with so many variables, try nuts"
		}
	}
	switch {
	case p.Config.StepSize > 0:
		r.Divergent = smaller + ", or reparameterise"
	case p.Config.TargetAccept >= 0.99:
		r.Divergent = "reparameterise, for instance to a non-centred form"
	}
	switch {
	case p.Config.Mistake != "":
		r.Wrong = "this sampler is broken on purpose"
	case len(p.Starts) > 1 && p.Settings.Start != "spread" && p.Algorithm.Name != "tempering":
		r.Wrong = "start the chains apart, or try " + tempering
	case p.Algorithm.Name == "tempering":
		r.Modes, r.Wrong, r.Drift = "run for longer", "run for longer", ""
		r.Missed = "bound the variables to each mode in turn"
	}
	return r
}
