package model

import (
	"cmp"
	"math"
	"slices"

	"mixwell/sampler/target"
)

// This file checks the marginals that a search has found against the boxes of a covering.

// momentWeight makes a box count for more the further out it lies, as it does in the marginals'
// means and sds. The weight grows with the square of the distance if a marginal has an sd, and
// with the distance if it has only a mean.
func momentWeight(marginals []*target.Marginal) boxWeight {
	return func(sides []interval) (logWeight float64) {
		for v, m := range marginals {
			if math.IsNaN(m.Mean) {
				continue
			}
			power := 2.0
			if math.IsNaN(m.SD) {
				power = 1
			}
			// The distance from the mean is measured in half widths of the window. Both lengths
			// are halved, so that the subtraction cannot overflow.
			distance := max(math.Abs(sides[v].Lo/2-m.Mean/2), math.Abs(sides[v].Hi/2-m.Mean/2))
			unit := m.Window.Width() / 4
			// The log weight is never below zero, so a box in the window counts for just its mass.
			logWeight = max(logWeight, power*(math.Log(distance)-math.Log(unit)))
		}
		return logWeight
	}
}

// placesMissedBy returns places where the boxes hold more mass than a search's marginals allow.
// The search found logMass in all. The result is nil if those boxes hold next to nothing.
func (c *covering) placesMissedBy(marginals []*target.Marginal, logMass float64) [][]float64 {
	dim := len(c.support)
	var missed []settledBox
	missedShare := 0.0
	for _, b := range c.settled {
		if !accountsFor(marginals, logMass, b) {
			missed = append(missed, b)
			missedShare += math.Exp(b.logMass + c.logWeight(b.sides[:dim]) - c.logMass)
		}
	}
	if missedShare < negligibleShare {
		return nil
	}
	return distinctCenters(missed, dim)
}

// accountsFor reports whether every marginal has enough mass at a box to include the box's own.
// If the search found no marginals, they account for nothing.
func accountsFor(marginals []*target.Marginal, logMass float64, b settledBox) bool {
	const slack = 2 // a box's mass is known only to within this factor
	if marginals == nil {
		return false
	}
	for v, m := range marginals {
		side := b.sides[v]
		fromCDF := m.CDF(side.Hi) - m.CDF(side.Lo)
		// Far out in a tail, the difference of two CDFs is lost in rounding.
		fromDensity := m.Density(midpoint(side.Lo, side.Hi)) * (side.Hi - side.Lo)
		share := max(fromCDF, fromDensity)
		if b.logMass-logMass > math.Log(slack*share) {
			return false
		}
	}
	return true
}

// distinctCenters returns the centres of a few of the boxes that are far apart, heaviest first.
// It overwrites boxes.
func distinctCenters(boxes []settledBox, dim int) [][]float64 {
	const maxCenters = 8
	slices.SortStableFunc(boxes, func(a, b settledBox) int {
		return cmp.Compare(b.logMass, a.logMass)
	})
	var centers [][]float64
	for len(boxes) > 0 && len(centers) < maxCenters {
		heaviest := boxes[0].box
		centers = append(centers, heaviest.center(dim))
		boxes = slices.DeleteFunc(boxes, func(b settledBox) bool {
			return b.isNear(&heaviest, dim)
		})
	}
	return centers
}

// agreesWith reports whether the boxes add up to the mass that a search found,
// within their own rough accuracy.
func (c *covering) agreesWith(logMass float64) bool {
	const tolerance = 0.03
	return math.Abs(c.logMass-logMass) < tolerance
}
