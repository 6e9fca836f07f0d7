// Package target is the gallery of built-in densities, each with its known truth.
package target

import (
	"fmt"
	"math"

	"mixwell/sampler"
	"mixwell/sampler/scout"
)

// Problem is something to sample, with all that is known about it.
type Problem struct {
	Title   string
	Names   []string           // the variables, then any values derived from them
	Support []sampler.Interval // one for each variable
	// New returns a target for one chain's own use.
	New func() sampler.Target
	// Truth has the marginal of each variable, or is nil if they are unknown.
	Truth []*Marginal
	// Modes returns the modes that scouts from far and wide can find. The first call sends them.
	// It is nil for a problem whose truth is known by construction.
	Modes func() []scout.Mode
	// Note says why there is no sure truth, where one would be expected.
	Note string
	// Improper is set when the density is known to have infinite mass.
	Improper bool
}

// MaxVariables is the most variables, derived values included, that a problem may have.
const MaxVariables = 20_000

// Indexed names the elements of a vector: name[1], name[2] and so on.
func Indexed(name string, size int) []string {
	names := make([]string, size)
	for i := range names {
		names[i] = fmt.Sprintf("%s[%d]", name, i+1)
	}
	return names
}

// Deriver is a target whose draws have derived values after the variables.
type Deriver interface {
	// Derive fills in the derived values at x.
	Derive(x, derived []float64)
}

// Marginal is the true distribution of one variable.
type Marginal struct {
	Mean, SD     float64 // NaN where the distribution has none
	Density, CDF func(x float64) float64
	// Window is the range that shows the body of the distribution.
	Window sampler.Interval
	// MomentsUnfound is set if a Mean or SD that is NaN may exist, but lies too far out to be found.
	MomentsUnfound bool
	// Searched is set if a search found the distribution, and nothing bounds the mass that it
	// may have missed. Draws that differ from it are suspect, but draws that agree prove nothing.
	Searched bool
}

// Source is the word for the distribution and its figures: true, or search.
func (m *Marginal) Source() string {
	if m.Searched {
		return "search"
	}
	return "true"
}

// NewMarginal works out the window of a distribution.
func NewMarginal(mean, sd float64, density, cdf func(float64) float64, support sampler.Interval) *Marginal {
	m := &Marginal{Mean: mean, SD: sd, Density: density, CDF: cdf}
	m.Window = Window(m.Quantile, support)
	return m
}

// Quantile inverts the CDF.
func (m *Marginal) Quantile(p float64) float64 {
	lo, hi := -1.0, 1.0
	for m.CDF(lo) > p && lo > -math.MaxFloat64/4 {
		lo *= 4
	}
	for m.CDF(hi) < p && hi < math.MaxFloat64/4 {
		hi *= 4
	}
	for range 1100 {
		middle := lo/2 + hi/2
		if hi-lo <= 1e-13*math.Abs(middle) || middle == lo || middle == hi {
			break
		}
		if share := m.CDF(middle); math.Abs(share-p) < 1e-9 {
			return middle
		} else if share < p {
			lo = middle
		} else {
			hi = middle
		}
	}
	return lo/2 + hi/2
}

// Window returns the range that shows a distribution best: nearly all of it, but
// of a heavy tail no more than leaves the body room. A bound close by is included.
func Window(quantile func(p float64) float64, support sampler.Interval) sampler.Interval {
	const tail, shoulder = 0.003, 0.1
	low, high := quantile(shoulder), quantile(1-shoulder)
	reach := 1.2 * (high - low)
	w := sampler.Interval{Lo: quantile(tail), Hi: quantile(1 - tail)}
	if reach > 0 {
		w = w.Intersect(sampler.Interval{Lo: low - reach, Hi: high + reach})
	}
	near := w.Width() / 4
	if w.Lo-support.Lo < near {
		w.Lo = support.Lo
	}
	if support.Hi-w.Hi < near {
		w.Hi = support.Hi
	}
	return w
}
