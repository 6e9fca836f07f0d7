package estimate

import (
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// OfTruth returns the interval of a true distribution.
func (c Credible) OfTruth(truth *target.Marginal) sampler.Interval {
	leaving := func(below float64) sampler.Interval {
		return sampler.Interval{Lo: truth.Quantile(below), Hi: truth.Quantile(below + c.Mass)}
	}
	outside := 1 - c.Mass
	if !c.Highest {
		return leaving(outside / 2)
	}

	// Search the mass that is left below on ever finer grids, since there may be several modes.
	// It stays just clear of the ends, where a quantile may be infinite.
	const grids, steps, margin = 4, 20, 1e-6
	allowed := sampler.Interval{Lo: margin * outside, Hi: (1 - margin) * outside}
	searched := allowed
	best, shortest := outside/2, leaving(outside/2)
	for range grids {
		step := searched.Width() / steps
		for i := range steps + 1 {
			below := searched.Lo + float64(i)*step
			if interval := leaving(below); interval.Width() < shortest.Width() {
				best, shortest = below, interval
			}
		}
		searched = sampler.Interval{Lo: best - step, Hi: best + step}.Intersect(allowed)
	}
	return shortest
}
