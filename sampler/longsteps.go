package sampler

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/numeric"
)

// acceptanceChooser picks the acceptance rate that NUTS aims for, if the user has not.
//
// Near a normal target, a rate of 70% gives two or three times the ESS per gradient that 95% does.
// Elsewhere such long steps diverge now and then, and one divergence fails a run. So steps may be
// long only as far as the fit of the metric shows the target to be normal.
type acceptanceChooser struct {
	cautious float64 // the sampler's own rate, and the highest that is chosen
	misfit   float64 // of the latest metric
	evidence int     // the draws over which that was measured; zero if the chain had not settled
	// divergentStep is the shortest that has diverged in the second half of warm-up, or else +Inf.
	divergentStep float64
	nearWall      bool // the density ends not far from the draws, at a place that is not a bound
}

// exploringAcceptance is the goal while the metric is being fitted. Divergences then do no harm,
// and they warn that the kept draws will need shorter steps.
const exploringAcceptance = 0.8

// safeStep returns the longest step that is unlikely to diverge in thousands of draws.
// It is in the units of the metric, so a step of 2 would diverge even on a normal target.
func (a *acceptanceChooser) safeStep() float64 {
	if a.evidence == 0 || a.nearWall {
		return 0
	}
	const (
		// On small multilevel models, 0.11 lets one in six runs of 40,000 draws diverge.
		margin = 0.07
		// The misfit is mostly in the tails, so it seems too low until there are this many draws.
		ampleEvidence = 500
		// A step that diverged once in a few hundred draws must shrink this much to last thousands.
		retreat = 0.6
	)
	trust := min(1, float64(a.evidence)/ampleEvidence)
	safe := min(trust*margin/a.misfit, retreat*a.divergentStep)

	// A large misfit suggests a funnel, whose neck may be narrower than warm-up has seen.
	const (
		funnelMisfit = 0.3
		funnelStep   = 0.22 // any shorter, and a path would have 31 steps in place of 15
	)
	if a.misfit > funnelMisfit {
		return min(safe, funnelStep)
	}
	return safe
}

// findsWall reports whether the density ends within a few sds of the current draw, as it does where
// a rate that should be positive has no bound. Long steps swing wider than the target itself, so
// they would meet such a wall even though it cuts off next to no mass.
func (t *tuner) findsWall(s *State) bool {
	const (
		sds     = 7
		mostDim = 200 // with more variables, steps are short anyway
	)
	dim := len(s.Q)
	// Another program may well crash beyond such a wall.
	if _, isProgram := s.target.(Fallible); isProgram || dim > mostDim {
		return false
	}
	// However a flat wall is turned, it crosses one of the metric's axes within this reach.
	reach := sds * math.Sqrt(float64(dim))
	for axis := range dim {
		for _, side := range []float64{-1, 1} {
			clear(t.position)
			t.position[axis] = side * reach
			s.Metric.shape(t.position)
			floats.Add(t.position, s.Q)
			logDensity, _ := t.unbounded.Evaluate(t.position, t.x, t.gradient)
			if !numeric.IsFinite(logDensity) {
				return true
			}
		}
	}
	return false
}

// firstGuess returns where the last search for a step size should start,
// given the step that met the exploring rate.
func (a *acceptanceChooser) firstGuess(exploringStep float64) float64 {
	const cautiousShare = 0.55 // about this share of that step meets the cautious rate
	return max(cautiousShare*exploringStep, min(a.safeStep(), exploringStep))
}

// goal returns the rate to aim for at a step size. A search that follows it ends at the safe step,
// unless that would accept more than the cautious rate, or less than a bold one.
func (a *acceptanceChooser) goal(stepSize float64) float64 {
	if stepSize < a.safeStep() {
		const boldest = 0.68 // rises to the exploring rate as the misfit grows
		return min(boldest+0.4*a.misfit, exploringAcceptance)
	}
	return a.cautious
}

// efficientSteps are the ranges of step size that waste least of a path on a standard normal.
//
// A path turns back after a time of π, but can have only 3, 7, 15 or 31 steps. Each range starts
// where so many steps pass the turn. Above it, the path goes nearly full circle.
var efficientSteps = []Interval{
	{Lo: 1.03, Hi: 1.2},
	{Lo: 0.46, Hi: 0.7},
	{Lo: 0.22, Hi: 0.35},
	{Lo: 0.105, Hi: 0.175},
}

// avoidWaste moves a step size into an efficient range, if the target is near enough to normal.
func (a *acceptanceChooser) avoidWaste(stepSize float64, dim int) float64 {
	const (
		// Steps in the first range are not far from those that diverge even on a normal target.
		mostGrowthToFirst = 1.12
		// The others have room to spare, and growing into one halves the length of a path.
		mostGrowth = 1.3
		// With fewer variables, the turn is too irregular for any range but the first to count.
		fewestVariables = 6
	)
	safe := a.safeStep()
	first := efficientSteps[0]
	if stepSize <= safe && first.Lo <= min(mostGrowthToFirst*stepSize, safe) {
		return max(first.Lo, min(stepSize, first.Hi))
	}
	if dim < fewestVariables || stepSize > mostGrowth*safe {
		return stepSize
	}
	for _, steps := range efficientSteps[1:] {
		if steps.Lo <= mostGrowth*min(stepSize, safe) {
			return max(steps.Lo, min(stepSize, steps.Hi))
		}
	}
	return stepSize
}
