package diag_test

import (
	"math"
	"strings"
	"testing"

	"mixwell/sampler/diag"
)

// settledWalkers returns 32 slow, independent walkers, each about 50 autocorrelation times long.
func settledWalkers(seed uint64) [][]float64 {
	var walkers [][]float64
	for walker := range uint64(32) {
		walkers = append(walkers, ar1(100*seed+walker, 1000, 0.9, 0))
	}
	return walkers
}

func judgeWalkers(walkers [][]float64) diag.Verdict {
	w := diag.Workspace{Walkers: true}
	evidence := diag.Evidence{
		Variables: []diag.Summary{w.Summarise("x", walkers)},
		Walkers:   true,
		Chains:    len(walkers),
		Length:    len(walkers[0]),
		EBFMI:     math.NaN(),
	}
	return diag.Judge(&evidence, diag.Remedies{})
}

func TestVerdictOnWalkers(t *testing.T) {
	faultByVerdict := map[string]func(walker, draw int, x float64) float64{
		"Converged: ": func(_, _ int, x float64) float64 { return x },
		"Walker 7 is stuck apart": func(walker, _ int, x float64) float64 {
			if walker == 6 {
				return x + 20
			}
			return x
		},
		"still spreading": func(_, draw int, x float64) float64 { // for the first tenth of the run
			return x * min(math.Exp(float64(draw-100)/15), 1)
		},
	}
	for want, fault := range faultByVerdict {
		for seed := range uint64(4) {
			walkers := settledWalkers(seed)
			for walker, draws := range walkers {
				for draw, x := range draws {
					draws[draw] = fault(walker, draw, x)
				}
			}
			if got := judgeWalkers(walkers).Text; !strings.Contains(got, want) {
				t.Errorf("seed %d: got %q, want %q", seed, got, want)
			}
		}
	}
}

// If every walker carries the same wave, more walkers do not average it away.
func TestESSOfWalkersThatMoveTogether(t *testing.T) {
	walkers := settledWalkers(1)
	wave := ar1(999, len(walkers[0]), 0.9, 0)
	for _, draws := range walkers {
		for i := range draws {
			draws[i] += wave[i]
		}
	}
	apart := new(diag.Workspace).Summarise("x", walkers)
	together := (&diag.Workspace{Walkers: true}).Summarise("x", walkers)
	// The true ESS is a sixteenth of that of independent walkers. Only a sure excess is counted.
	if together.ESSBulk > apart.ESSBulk/4 || together.MCSE < 2*apart.MCSE {
		t.Errorf("ESS %.0f and MCSE %.3f, against %.0f and %.3f for independent chains",
			together.ESSBulk, together.MCSE, apart.ESSBulk, apart.MCSE)
	}
}
