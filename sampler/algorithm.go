package sampler

import (
	"fmt"
	"slices"

	"mixwell/sampler/diag"
)

// Algorithm is all that the rest of the program knows about one sampler.
// No code outside a sampler's own file tests its name.
type Algorithm struct {
	Name    string // as typed
	Title   string // as shown
	Summary string
	// New returns the kernel of one chain.
	New func(Target, Config) (Kernel, error)

	// Knob is what the step size is called for this sampler. It is empty if users cannot set one.
	Knob string
	// WhyNoKnob says why there is no step size to set.
	WhyNoKnob string
	// StepIsDistance is set if the step size is a distance in the variables' own units.
	StepIsDistance bool
	// StepFloor is the step size at which the sampler would not move. Any step must be above it.
	StepFloor float64
	// Accept is the acceptance rate that tuning aims for, on a target of dim variables.
	Accept func(dim int) float64

	Rejects     bool // it may refuse a move, so it has an acceptance rate
	OneProposal bool // each transition accepts or rejects a single point
	Gradient    bool // it follows the gradient, and reports energy and divergences
	Searches    bool // it can start where the density is zero
	Diffuses    bool // it moves by small random steps, so more variables need more warm-up
	Independent bool // no draw depends on the last, so it needs neither tuning nor warm-up
	AlongAxes   bool // it moves one variable at a time, whatever the metric
	Hops        bool // it moves among the whole numbers of a [Ring], with nothing to tune
	Ensemble    bool // its chains are walkers, which move by one another, untuned: see [Couple]

	Options  []Option  // its own settings
	Mistakes []Mistake // those that it can be told to make

	// WorkedStep puts one transition into words.
	WorkedStep func(*Working)

	// The rest may be nil.

	// OnRing is the form that it takes on a [Ring].
	OnRing *Algorithm
	// Advise fills in or replaces the remedies that are particular to this sampler.
	Advise func(*diag.Remedies, Controls)
	// AnyAcceptanceSuits reports whether, under these settings, the acceptance rate
	// says nothing about the step size.
	AnyAcceptanceSuits func(Config) bool
	// FindReturning looks for a variable in which paths of a fixed step size end where they
	// began, and returns it or -1. It may make draws from the chain, which has the given settings.
	FindReturning func(*Chain, Config) int
}

// HasStepSize reports whether users can set a step size.
func (a Algorithm) HasStepSize() bool { return a.Knob != "" }

// IsTuned reports whether warm-up can tune anything in it.
func (a Algorithm) IsTuned() bool { return !a.Independent && !a.Ensemble && !a.Hops }

// CheckStepSize returns an error if a step size is too small for the sampler to move.
func (a Algorithm) CheckStepSize(step float64) error {
	if step <= a.StepFloor {
		const text = "the %s of %s must be above %g, not %g"
		return fmt.Errorf(text, a.Knob, a.Name, a.StepFloor, step)
	}
	return nil
}

// ChainNoun is the word for one of the sampler's chains.
func (a Algorithm) ChainNoun() string { return diag.ChainNoun(a.Ensemble) }

// HasOption reports whether the sampler has an option of that name.
func (a Algorithm) HasOption(name string) bool {
	return slices.ContainsFunc(a.Options, func(o Option) bool { return o.Name == name })
}

// TitleWith names the sampler, with any setting that makes it a different method.
func (a Algorithm) TitleWith(config Config) string {
	switch config.Mistake {
	case NoHastings:
		return "MH with no Hastings term"
	case DropRejections:
		return a.Title + ", rejections dropped"
	}
	title := a.Title
	for _, option := range a.Options {
		if option.Choices != nil && option.IsSet(config) {
			title += " (" + option.Format(config) + ")"
		}
	}
	return title
}

// randomWalkAccept runs from the best rate in one dimension, 0.44, to the limit
// in many, 0.234 (Gelman, Roberts and Gilks 1996).
func randomWalkAccept(dim int) float64 { return 0.234 + 0.206/float64(dim) }

// fixedAccept is an acceptance rate that does not depend on the number of variables.
func fixedAccept(rate float64) func(dim int) float64 {
	return func(int) float64 { return rate }
}
