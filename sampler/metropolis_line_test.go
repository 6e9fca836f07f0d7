package sampler_test

import (
	"fmt"
	"math"
	"testing"

	"mixwell/sampler"
)

// patchy is a normal density, with a stretch where its logarithm is some other value.
type patchy struct{ odd float64 }

func (patchy) Support() []sampler.Interval { return []sampler.Interval{{Lo: -1, Hi: 3}} }

func (p patchy) LogDensity(x []float64) float64 {
	if x[0] > 1 && x[0] < 1.5 {
		return p.odd
	}
	return -x[0] * x[0] / 2
}

// Metropolis has a loop of its own for many draws of one variable.
func TestRunMakesTheDrawsOfStep(t *testing.T) {
	const draws, width = 5000, 3
	for _, density := range []sampler.Target{
		problem(t, "gamma").New(),
		problem(t, "beta").New(),
		patchy{odd: math.Inf(-1)},
		patchy{odd: math.Inf(1)},
		patchy{odd: math.NaN()},
	} {
		config := sampler.Config{Start: []float64{0.5}, StepSize: 1.5, Seed: 3}
		inBulk, oneByOne := newChain(t, density, config), newChain(t, density, config)
		values := make([]float64, width*draws)
		moves := make([]sampler.Transition, draws)
		err := inBulk.Run(values, width, moves)

		for n, got := range moves {
			var want sampler.Transition
			oneByOne.Step(&want)
			x, logDensity := values[n*width], values[n*width+width-1]
			if got != want || x != oneByOne.X()[0] || logDensity != oneByOne.LogDensity() {
				t.Fatalf("%v, draw %d: %+v at %v, not %+v at %v",
					density, n, got, x, want, oneByOne.X())
			}
		}
		got := fmt.Sprint(err, inBulk.Proposal()) + fmt.Sprint(inBulk.Watch().To)
		want := fmt.Sprint(oneByOne.Err(), oneByOne.Proposal()) + fmt.Sprint(oneByOne.Watch().To)
		if got != want {
			t.Errorf("%v ends with %s, not %s", density, got, want)
		}
	}
}
