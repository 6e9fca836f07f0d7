package estimate

import (
	"math"

	"mixwell/internal/draws"
)

// Trial is how well a chain did at one step size. Each margin is about two standard errors.
type Trial struct {
	StepSize                     float64
	Draws                        int
	Efficiency, EfficiencyMargin float64 // bulk ESS per draw, of the worst variable
	Acceptance, AcceptanceMargin float64
}

// Trial sums up the report's draws, which were made with the given step size.
// It fails if they are too few to give a useful point on a graph.
func (r *Report) Trial(step float64, tally draws.Tally) (Trial, bool) {
	const minDraws = 100
	if r.Draws < minDraws || tally.Moves == 0 {
		return Trial{}, false
	}
	n := float64(r.Draws)
	ess := r.LeastBulkESS()
	if math.IsNaN(ess) {
		ess = 1 // the chain has not moved
	}
	// An autocorrelation time summed over M lags has a relative variance near 4M/n (Sokal 1997).
	// M is two or three autocorrelation times, so that is about 10/ESS.
	essRelativeError := math.Sqrt(10 / min(ess, float64(r.Used)))

	// The acceptance rate has a binomial variance, doubled because moves are not independent.
	rate := tally.Acceptance()
	rateVariance := max(rate*(1-rate), 1/n) * 2 / n

	return Trial{
		StepSize:         step,
		Draws:            r.Draws,
		Efficiency:       ess / n,
		EfficiencyMargin: 2 * ess / n * essRelativeError,
		Acceptance:       rate,
		AcceptanceMargin: 2 * math.Sqrt(rateVariance),
	}, true
}
