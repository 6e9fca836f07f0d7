package fit

import (
	"slices"

	"mixwell/sampler/target"
)

// Coverage counts the things that lie inside their intervals. It is zero until there are intervals.
type Coverage struct {
	Inside, Total int
	Of            Counted
	// Expected is the share of the replicates that lie inside. Where values can tie, an interval
	// holds more than its mass. It is not worked out for a curve.
	Expected float64
}

// Counted is the kind of thing that a Coverage counts.
type Counted int

// The things that are counted.
const (
	RowsInBand Counted = iota
	RowsInIntervals
	// RowsInOwnIntervals is RowsInIntervals where the chart pools rows, and so shows wider ones.
	RowsInOwnIntervals
	BinsInIntervals
	SharesInIntervals
	CurveInBand
)

// Share returns the share that are inside.
func (c *Coverage) Share() float64 { return float64(c.Inside) / float64(c.Total) }

// add counts one thing, given the share of its replicates that are inside the interval.
func (c *Coverage) add(isInside bool, expected float64) {
	c.Total++
	c.Expected += (expected - c.Expected) / float64(c.Total)
	if isInside {
		c.Inside++
	}
}

// addCurve counts the points of a group's observed curve that are in its band. It leaves out those
// where both are near zero, or long empty tails would pass for a good fit.
func (c *Coverage) addCurve(group Group) {
	c.Of = CurveInBand
	band := group.Band
	tallest := target.SpanOf(slices.Concat(group.Observed.Y, band.Hi)).Hi
	negligible, invisible := 0.02*tallest, 0.002*tallest
	for i := range band.X {
		height := group.Observed.Y[i]
		if max(height, band.Hi[i]) < negligible {
			continue
		}
		c.add(height >= band.Lo[i]-invisible && height <= band.Hi[i]+invisible, 0)
	}
}
