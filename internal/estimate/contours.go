package estimate

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
)

const (
	gridSize  = 160          // the number of points along each side of the grid of a Contours
	gridSteps = gridSize - 1 // the number of gaps between them
)

// Contours gives the contour level at each point of a density of two variables.
// The level of a point is the share of the mass that lies where the density is no higher.
type Contours struct {
	x, y   sampler.Interval // the ranges that the grid covers
	levels []float64        // at each point of the grid, row by row
}

// ContoursOf computes the contours of a target over the given ranges, and a margin around them.
func ContoursOf(t sampler.Target, x, y sampler.Interval) *Contours {
	c := &Contours{x: withMargin(x), y: withMargin(y)}
	c.levels = contourLevels(logDensityOnGrid(t, c.x, c.y))
	return c
}

// withMargin adds a third of an interval's width to each end.
func withMargin(in sampler.Interval) sampler.Interval {
	margin := in.Width() / 3
	return sampler.Interval{Lo: in.Lo - margin, Hi: in.Hi + margin}
}

// logDensityOnGrid evaluates a target row by row. It gives -Inf
// outside the support, and wherever the density is NaN or infinite.
func logDensityOnGrid(t sampler.Target, x, y sampler.Interval) []float64 {
	logDensities := make([]float64, gridSize*gridSize)
	support := t.Support()
	point := make([]float64, 2)
	for i := range logDensities {
		row, column := i/gridSize, i%gridSize
		point[0] = x.Lo + x.Width()*float64(column)/gridSteps
		point[1] = y.Lo + y.Width()*float64(row)/gridSteps
		logDensities[i] = math.Inf(-1)
		if !support[0].Contains(point[0]) || !support[1].Contains(point[1]) {
			continue
		}
		if logDensity := t.LogDensity(point); logDensity < math.MaxFloat64 {
			logDensities[i] = logDensity
		}
	}
	return logDensities
}

// contourLevels returns the level of each point of a grid. It sorts its argument.
func contourLevels(logDensities []float64) []float64 {
	order := make([]int, len(logDensities))
	floats.Argsort(logDensities, order)
	sorted := logDensities
	peak := sorted[len(sorted)-1]

	levels := make([]float64, len(sorted))
	mass := 0.0
	for rank, i := range order {
		mass += math.Exp(sorted[rank] - peak)
		levels[i] = mass
	}
	// Points of equal density all get the highest of their levels.
	for rank := len(order) - 1; rank > 0; rank-- {
		if sorted[rank-1] == sorted[rank] {
			levels[order[rank-1]] = levels[order[rank]]
		}
	}
	floats.Scale(1/mass, levels)
	return levels
}

// At returns the level at a point, from 0 far out to 1 at the peak.
// It interpolates between the four nearest points of the grid.
func (c *Contours) At(x, y float64) float64 {
	column := (x - c.x.Lo) / c.x.Width() * gridSteps
	row := (y - c.y.Lo) / c.y.Width() * gridSteps
	isOnGrid := column >= 0 && column < gridSteps && row >= 0 && row < gridSteps // false for NaN
	if !isOnGrid {
		return 0
	}
	left, bottom := int(column), int(row)
	across := column - float64(left)
	up := row - float64(bottom)
	lower := c.levels[bottom*gridSize+left:]
	upper := lower[gridSize:]
	return interpolate(
		interpolate(lower[0], lower[1], across),
		interpolate(upper[0], upper[1], across),
		up,
	)
}

// interpolate returns the value that is the given share of the way from a to b.
func interpolate(a, b, share float64) float64 { return (1-share)*a + share*b }
