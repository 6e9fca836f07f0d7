package estimate

import (
	"math"

	"mixwell/sampler"
	"mixwell/sampler/target"
)

// OfTruth returns the interval of a true distribution.
func (c Credible) OfTruth(truth *target.Marginal) sampler.Interval {
	switch {
	case !c.Highest:
		return c.leaving(truth, (1-c.Mass)/2)
	case truth.IsWhole:
		return c.shortestOfWholeNumbers(truth)
	}
	return c.shortest(truth, sampler.Interval{Lo: 0, Hi: 1 - c.Mass})
}

// NearestOfTruth chooses among true intervals that are as short as the best, as they are in the
// two modes of a symmetric density. It prefers one that lies where the draws' own interval does.
func (c Credible) NearestOfTruth(
	truth *target.Marginal, best, drawn sampler.Interval,
) sampler.Interval {
	const tolerance, reach = 1e-3, 0.03 // of the best's width; of the whole mass
	below := truth.CDF(drawn.Lo)
	isNearAlready := math.Abs(below-truth.CDF(best.Lo)) < reach/10
	if !c.Highest || truth.IsWhole || isNearAlready {
		return best
	}
	allowed := sampler.Interval{Lo: 0, Hi: 1 - c.Mass}
	below = allowed.Nearest(below)
	around := sampler.Interval{Lo: below - reach, Hi: below + reach}.Intersect(allowed)
	nearby := c.shortest(truth, around)
	if nearby.Width() <= (1+tolerance)*best.Width() {
		return nearby
	}
	return best
}

// leaving returns the interval that has a given share of the distribution below it.
func (c Credible) leaving(truth *target.Marginal, below float64) sampler.Interval {
	return sampler.Interval{Lo: truth.Quantile(below), Hi: truth.Quantile(below + c.Mass)}
}

// shortest searches a range of the share that is left below. It uses ever finer grids, since
// there may be several modes. If all are as short, it returns the middle one.
func (c Credible) shortest(truth *target.Marginal, shares sampler.Interval) sampler.Interval {
	const (
		grids, steps = 4, 20
		margin       = 1e-6 // keeps clear of the ends, where a quantile may be infinite
		rounding     = 1e-7 // of a width
	)
	outside := 1 - c.Mass
	inner := sampler.Interval{Lo: margin * outside, Hi: (1 - margin) * outside}
	allowed := shares.Intersect(inner)
	searched := allowed
	best := (allowed.Lo + allowed.Hi) / 2
	shortest := c.leaving(truth, best)
	for range grids {
		step := searched.Width() / steps
		for i := range steps + 1 {
			below := searched.Lo + float64(i)*step
			interval := c.leaving(truth, below)
			if interval.Width() < (1-rounding)*shortest.Width() {
				best, shortest = below, interval
			}
		}
		searched = sampler.Interval{Lo: best - step, Hi: best + step}.Intersect(allowed)
	}

	// A search that ends at the margin has found a peak on a wall.
	if best < 2*inner.Lo && truth.CDF(truth.Window.Lo) < inner.Lo {
		shortest.Lo = truth.Window.Lo
	}
	if outside-best < 2*inner.Lo && truth.CDF(truth.Window.Hi) > 1-inner.Lo {
		shortest.Hi = truth.Window.Hi
	}
	return shortest
}

// shortestOfWholeNumbers returns, of the shortest intervals, the one that holds the most.
func (c Credible) shortestOfWholeNumbers(truth *target.Marginal) sampler.Interval {
	best := sampler.RealLine()
	mostMass := 0.0
	for lo := math.Ceil(truth.Window.Lo); truth.CDF(lo-1)+c.Mass <= 1; lo++ {
		below := truth.CDF(lo - 1)
		interval := sampler.Interval{Lo: lo, Hi: truth.Quantile(below + c.Mass)}
		mass := truth.CDF(interval.Hi) - below
		if interval.Width() < best.Width() || interval.Width() == best.Width() && mass > mostMass {
			best, mostMass = interval, mass
		}
	}
	return best
}
