package run_test

import (
	"strings"
	"testing"

	"mixwell/internal/config"
	"mixwell/internal/config/configtest"
	"mixwell/internal/draws"
	"mixwell/internal/run"
)

func TestWALNUTSIsOfferedForTheDivergencesOfOtherSamplers(t *testing.T) {
	for _, name := range []string{"nuts", "hmc", "mala", "walnuts"} {
		for _, settings := range []string{"", " --step-size 1", " --target-accept 0.99"} {
			flags := "--target funnel --sampler " + name + settings
			plan := planOf(t, configtest.Spec(t, flags), config.ToWatch)
			for _, controls := range []run.Controls{run.Flags, run.Keys} {
				remedy := plan.Remedies(draws.Tally{}, controls).Divergent
				if strings.Contains(remedy, "walnuts") == (name == "walnuts") {
					t.Errorf("%s: the remedy is %q", flags, remedy)
				}
			}
		}
	}
}
