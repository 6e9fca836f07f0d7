package target

import (
	"math"

	"mixwell/sampler"
)

// Marginal is the true distribution of one variable.
type Marginal struct {
	Mean, SD     float64 // NaN where the distribution has none
	Density, CDF func(x float64) float64
	// Window is the range in which to plot the distribution.
	Window sampler.Interval
	// MomentsUnfound is set if a Mean or SD that is NaN may exist, but could not be computed
	// because it depends on values too far out in the tails.
	MomentsUnfound bool
	// Searched is set if the distribution was found by a search that may have missed any amount
	// of mass. Draws that differ from it are suspect, but draws that agree prove nothing.
	Searched bool
	// IsWhole is set if the variable takes only whole numbers. Its Density is then a staircase,
	// whose height around each of them is its probability.
	IsWhole bool
}

// NewMarginal returns a marginal with its Window worked out.
func NewMarginal(
	mean, sd float64, density, cdf func(float64) float64, support sampler.Interval,
) *Marginal {
	m := &Marginal{Mean: mean, SD: sd, Density: density, CDF: cdf}
	m.Window = Window(m.Quantile, support)
	return m
}

// Source returns the word with which to label the distribution and its moments: "search" if it
// is Searched, and otherwise "true".
func (m *Marginal) Source() string {
	if m.Searched {
		return "search"
	}
	return "true"
}

// Quantile returns the value below which a share p of the distribution lies. It inverts the CDF
// by bisection.
func (m *Marginal) Quantile(p float64) float64 {
	if m.IsWhole {
		x := math.Ceil(m.Window.Lo)
		for x+1 <= m.Window.Hi && m.CDF(x) < p {
			x++
		}
		return x
	}
	const (
		maxBisections     = 1100 // enough to narrow [-1, 1] to the smallest float64
		relativeTolerance = 1e-13
		shareTolerance    = 1e-9
	)
	lo, hi := m.bracket(p)
	for range maxBisections {
		middle := lo/2 + hi/2 // lo+hi might overflow
		narrowEnough := hi-lo <= relativeTolerance*math.Abs(middle)
		if narrowEnough || middle == lo || middle == hi {
			return middle
		}
		share := m.CDF(middle)
		switch {
		case math.Abs(share-p) < shareTolerance:
			return middle
		case share < p:
			lo = middle
		default:
			hi = middle
		}
	}
	return lo/2 + hi/2
}

// SharesAt returns the shares for which x is a quantile. Unless x has a probability of its own,
// that is only one.
func (m *Marginal) SharesAt(x float64) sampler.Interval {
	upTo := min(m.CDF(x), 1)
	if m.IsWhole {
		return sampler.Interval{Lo: m.CDF(math.Ceil(x) - 1), Hi: upTo}
	}
	return sampler.Interval{Lo: upTo, Hi: upTo}
}

// bracket widens [-1, 1] until it holds the quantile p, or would overflow.
func (m *Marginal) bracket(p float64) (lo, hi float64) {
	const growth = 4
	lo, hi = -1, 1
	for m.CDF(lo) > p && lo > -math.MaxFloat64/growth {
		lo *= growth
	}
	for m.CDF(hi) < p && hi < math.MaxFloat64/growth {
		hi *= growth
	}
	return lo, hi
}
