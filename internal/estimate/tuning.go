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

// Trial sums up the draws that the report speaks for. It fails if they are too few to place on a graph.
func (r *Report) Trial(step float64, tally draws.Tally) (Trial, bool) {
	const enough = 100
	ess, n := r.LeastBulkESS(), float64(r.Draws)
	if r.Draws < enough || tally.Moves == 0 {
		return Trial{}, false
	}
	if math.IsNaN(ess) {
		ess = 1 // the chain has not moved
	}
	rate := tally.Acceptance()
	return Trial{
		StepSize: step, Draws: r.Draws, Acceptance: rate, Efficiency: ess / n,
		// An autocorrelation time summed over M lags has a relative variance near 4M/n (Sokal 1997), and M is two or three such times.
		EfficiencyMargin: 2 * ess / n * math.Sqrt(10/min(ess, float64(r.Used))),
		AcceptanceMargin: 2 * math.Sqrt(max(rate*(1-rate), 1/n)*2/n),
	}, true
}

// LeastBulkESS returns that of the worst variable, or NaN if none has one.
func (r *Report) LeastBulkESS() float64 {
	least := math.NaN()
	for i := range r.Variables {
		if ess := r.Variables[i].ESSBulk; ess < least || math.IsNaN(least) {
			least = ess
		}
	}
	return least
}
