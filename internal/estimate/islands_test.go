package estimate_test

import (
	"fmt"
	"math"
	"testing"

	"mixwell/sampler"
	"mixwell/sampler/diag"
)

// Some samplers cross between a sketch's islands and some do not. Those must not be trusted.
func TestAChainStuckOnAnIslandFails(t *testing.T) {
	t.Parallel()
	const islands = "--target 'sketch(0,9,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,3,0)'"
	for _, algorithm := range sampler.Algorithms {
		smallStep := fmt.Sprint(" --step-size ", algorithm.StepFloor+0.2)
		for _, settings := range []string{"", smallStep, " --chains 4"} {
			flags := islands + " --sampler " + algorithm.Name + settings
			s := finished(t, flags, 1, 4000)
			all, _, _ := s.Record.Moments(0)
			truth := s.Plan.Problem.Truth[0]
			// The mean of either island alone is more than half an sd from the true mean.
			stuck := math.Abs(all.Mean-truth.Mean) > truth.SD/2
			verdict := judge(s)
			t.Logf("%s%s: stuck %v: %s", algorithm.Name, settings, stuck, verdict.Text)
			if stuck && verdict.Level != diag.Failing {
				t.Errorf("%s: %s", flags, verdict.Text)
			}
		}
	}
}
