package estimate

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler/diag"
)

// Difference compares the means of one variable in two independent runs.
type Difference struct {
	OfMeans float64 // the first less the second
	// InMCSE is that as a multiple of its own Monte Carlo standard error. If the runs have
	// converged to one distribution, it is about standard normal. It is NaN if one has no MCSE.
	InMCSE float64
}

// DifferenceOf compares two summaries.
func DifferenceOf(first, second *diag.Summary) Difference {
	mcse := func(s *diag.Summary) float64 {
		if s.Constant {
			return 0
		}
		return s.MCSE
	}
	d := Difference{OfMeans: first.Mean - second.Mean}
	standardError := math.Hypot(mcse(first), mcse(second))
	if d.OfMeans != 0 || standardError != 0 { // equal constants would give 0/0
		d.InMCSE = d.OfMeans / standardError
	}
	return d
}

// DifferenceLimit returns the size of InMCSE that is too large for chance, given how many
// variables are compared (Bonferroni's bound).
func DifferenceLimit(variables int) float64 {
	const falseAlarmRate = 0.002 // for any of the variables, in either direction
	return -distuv.UnitNormal.Quantile(falseAlarmRate / 2 / float64(max(variables, 1)))
}
