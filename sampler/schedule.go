package sampler

import "slices"

// planWindows returns the draws at which the metric is fitted. Each window is longer than the one
// before. The early, short ones quickly put right a start whose scale is far out.
func planWindows(warmup int, followsGradient bool) []int {
	end := warmup * 3 / 4
	shortest := 10
	growth := 1.5
	if followsGradient {
		// Such a sampler finds its step size sooner, and makes its early fits when they are due.
		end = warmup - max(warmup*15/100, min(warmup/3, 50))
		shortest = min(20, max(end, shortest))
		growth = 2
	}
	var ends []int
	for end >= shortest {
		ends = append(ends, end)
		end = min(int(float64(end)/growth), end-shortest)
	}
	slices.Reverse(ends)
	return ends
}

// fitIsOverdue reports whether a sampler that follows the gradient should end its window early.
func (t *tuner) fitIsOverdue() bool {
	if !t.followsGradient || len(t.history) < minDistinctDraws {
		return false
	}
	// Long paths are a sign of a poor metric. They also make a fit cheap by comparison.
	const evaluationsPerPoint = 30
	if t.windowEvaluations > evaluationsPerPoint*len(t.history) {
		return true
	}
	// A chain that is still on its way soon leaves the place that its metric suits.
	const fewestDraws = 5
	return !t.settled && t.draws-t.windowStart >= max(fewestDraws, (t.draws-t.history[0].draw)/3)
}

// forgetOldDraws leaves in the history only the draws that the next fit should use.
func (t *tuner) forgetOldDraws() {
	// A fit may rest on the last few draws at first, but the last must have a broad base.
	const fewestDraws = 8
	leastSpan := max(fewestDraws, t.draws*t.draws/(3*t.warmup))
	if !t.followsGradient {
		leastSpan = t.draws - t.windowStart
	}
	fewest := len(t.history.since(t.draws - leastSpan + 1))
	t.history, t.settled = t.history.since(t.draws / 3).withoutApproach(fewest)
}
