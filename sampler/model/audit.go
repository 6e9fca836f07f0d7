package model

import (
	"cmp"
	"math"
	"slices"

	"mixwell/sampler/target"
)

// These compare what a search has found with what the boxes hold.

// weightFor counts mass for more the further out it lies, as the mean and sd that are claimed do.
func weightFor(truth []*target.Marginal) func(sides []interval) float64 {
	return func(sides []interval) (logWeight float64) {
		for v, m := range truth {
			power := 2.0
			if math.IsNaN(m.SD) {
				power = 1
			}
			if math.IsNaN(m.Mean) {
				continue
			}
			// Within the window, a box counts for just its mass.
			distance := max(math.Abs(sides[v].Lo/2-m.Mean/2), math.Abs(sides[v].Hi/2-m.Mean/2))
			logWeight = max(logWeight, power*(math.Log(distance)-math.Log(m.Window.Width()/4)))
		}
		return logWeight
	}
}

// missedBy returns the centres of a few settled boxes that hold more than the marginals allow,
// far apart and heaviest first. It returns nil if all of those together hold next to nothing.
func (c *covering) missedBy(truth []*target.Marginal, logMass float64) (places [][]float64) {
	const mostPlaces = 8
	var missed []settledBox
	share := 0.0
	for _, b := range c.settled {
		if !allows(truth, b, logMass) {
			missed = append(missed, b)
			share += math.Exp(b.logMass + c.logWeight(b.sides[:len(c.support)]) - c.logMass)
		}
	}
	if share < unaccounted {
		return nil
	}
	slices.SortStableFunc(missed, func(a, b settledBox) int { return cmp.Compare(b.logMass, a.logMass) })
	for len(missed) > 0 && len(places) < mostPlaces {
		heaviest := missed[0]
		places = append(places, heaviest.center(len(c.support)))
		missed = slices.DeleteFunc(missed, func(b settledBox) bool { return b.isNear(&heaviest.box, len(c.support)) })
	}
	return places
}

// allows reports whether each marginal has room for a box's mass. That is only known to a factor of two.
func allows(truth []*target.Marginal, b settledBox, logMass float64) bool {
	for v, m := range truth {
		side := b.sides[v]
		// Far out in a tail, the difference of two CDFs is lost in rounding.
		share := max(m.CDF(side.Hi)-m.CDF(side.Lo), m.Density(side.Lo/2+side.Hi/2)*(side.Hi-side.Lo))
		if b.logMass-logMass > math.Log(2*share) {
			return false
		}
	}
	return truth != nil
}

// isNear reports whether a box is within a few widths of another.
func (b *box) isNear(other *box, dim int) bool {
	const widths = 20
	for v, side := range other.sides[:dim] {
		reach := widths * (side.Hi - side.Lo)
		if b.sides[v].Hi < side.Lo-reach || b.sides[v].Lo > side.Hi+reach {
			return false
		}
	}
	return true
}

// agreesWith reports whether the boxes add up to the mass that a search found, within their own rough accuracy.
func (c *covering) agreesWith(logMass float64) bool { return math.Abs(c.logMass-logMass) < 0.03 }
