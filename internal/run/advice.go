package run

import (
	"slices"
	"strings"

	"mixwell/internal/config"
	"mixwell/internal/draws"
	"mixwell/sampler"
	"mixwell/sampler/diag"
)

// Controls is the words for what a user can change. It implements sampler.Controls.
type Controls struct {
	largerStep, smallerStep string
	tempering, chains       string
	stepKeys, samplerKey    string // empty where there are no keys
}

// The two ways of steering a run.
var (
	Flags = Controls{
		largerStep:  "try a larger --step-size",
		smallerStep: "try a smaller --step-size",
		tempering:   "--sampler tempering",
		chains:      "--chains",
	}
	Keys = Controls{
		largerStep:  "try a larger step (↑)",
		smallerStep: "try a smaller step (↓)",
		tempering:   "tempering (s)",
		chains:      "chains (c)",
		stepKeys:    "the step size (↑ ↓)",
		samplerKey:  " (s)",
	}
)

// Settings names the one of the settings that has keys, or else the flags of them all.
func (c Controls) Settings(names ...string) string {
	if c.stepKeys != "" && slices.Contains(names, "step-size") {
		return c.stepKeys
	}
	return "--" + strings.Join(names, " or --")
}

// Sampler names a sampler, with the key that picks it if there is one.
func (c Controls) Sampler(name string) string { return name + c.samplerKey }

// RateStep judges the step size by how the run's moves have fared.
func (p *Plan) RateStep(tally draws.Tally) sampler.StepRating {
	return p.Algorithm.RateStep(p.Config, p.Dim(), tally.Moves, tally.Acceptance())
}

// Remedies words what the user could do about each fault that a verdict may find.
func (p *Plan) Remedies(tally draws.Tally, controls Controls) diag.Remedies {
	modes := "if there are several modes, try " + controls.tempering
	remedies := diag.Remedies{
		Step:      p.stepRemedy(tally, controls),
		Divergent: p.divergenceRemedy(controls),
		Modes:     modes,
		Drift:     "run or warm up for longer; " + modes,
		Missed:    "try " + controls.tempering + ", or bounds for each mode",
		Wrong:     p.wrongAnswerRemedy(controls),
	}
	// Scouts would have reported other modes. With none sent, that advice stays.
	if p.Problem.Truth == nil && p.Problem.Modes != nil {
		remedies.Drift = "warm up for longer; " +
			"if it never settles, the density may be improper or badly scaled"
	}
	if p.startsTogether() && p.Problem.Truth == nil && p.Problem.Modes == nil {
		remedies.Unseen = "All " + p.Algorithm.ChainNoun() + "s had one start, " +
			"and no search for other modes was made."
	}
	if p.Config.Mistake != "" {
		remedies.Broken = remedies.Wrong
	}
	if p.Algorithm.Advise != nil {
		p.Algorithm.Advise(&remedies, controls)
	}
	return remedies
}

// startsTogether reports whether several chains were all given one start.
func (p *Plan) startsTogether() bool { return len(p.Starts) > 1 && p.Spec.Start.Value.AreShared() }

func (p *Plan) stepRemedy(tally draws.Tally, controls Controls) string {
	const manyVariables = 10
	isRandomWalk := p.Algorithm.Diffuses && !p.Algorithm.Gradient
	switch rating := p.RateStep(tally); {
	case rating == sampler.StepTooSmall:
		return controls.largerStep
	case rating == sampler.StepTooLarge:
		return controls.smallerStep
	case isRandomWalk && p.Dim() >= manyVariables:
		return "with so many variables, try nuts"
	}
	return ""
}

func (p *Plan) divergenceRemedy(controls Controls) string {
	walnuts := controls.Sampler("walnuts")
	switch {
	case p.Config.StepSize != config.AutoStep:
		return controls.smallerStep + " or " + walnuts + ", or reparameterise"
	case p.Config.TargetAccept >= 0.99:
		return "try " + walnuts + ", or reparameterise, for instance to a non-centred form"
	}
	return "try " + walnuts + " or --target-accept 0.99, or reparameterise"
}

// wrongAnswerRemedy is for draws that have settled, and yet differ from a known truth.
func (p *Plan) wrongAnswerRemedy(controls Controls) string {
	switch {
	case p.Config.Mistake != "":
		return "this sampler is broken on purpose"
	case p.startsTogether():
		return "start the chains apart, or try " + controls.tempering
	}
	return "try more " + controls.chains + " or " + controls.tempering
}
