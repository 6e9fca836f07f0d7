package estimate

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
)

// The number of points along each side of a grid.
const (
	coarseSize = 160
	fineSize   = 640 // for a ridge that is only a few points of the coarse grid wide
)

// Contours gives the contour level at each point of a density of two variables.
// The level of a point is the share of the mass that lies where the density is no higher.
type Contours struct {
	grid
	levels []float64 // at each point of the grid, row by row
}

// ContoursOf computes the contours of a target over the given ranges, and a margin around them.
func ContoursOf(t sampler.Target, x, y sampler.Interval) *Contours {
	coarse := &Contours{grid: grid{x: withMargin(x), y: withMargin(y), size: coarseSize}}
	everywhere := func(int, int) bool { return true }
	coarse.levels = contourLevels(coarse.logDensityOnGrid(t, everywhere))
	if !coarse.isThin() {
		return coarse
	}
	// So little of the grid has any mass that a finer one costs only a few times as much.
	fine := &Contours{grid: grid{x: coarse.x, y: coarse.y, size: fineSize}}
	near := coarse.nearMass()
	isNearMass := func(row, column int) bool {
		const ratio = fineSize / coarseSize
		return near[row/ratio*coarseSize+column/ratio]
	}
	fine.levels = contourLevels(fine.logDensityOnGrid(t, isNearMass))
	return fine
}

// leastLevel is far below any contour that is drawn.
const leastLevel = 1e-4

// isThin reports whether nearly all the mass is at a small share of the grid's points.
func (c *Contours) isThin() bool {
	const smallShare = 0.08
	withMass := floats.Count(func(level float64) bool { return level > leastLevel }, c.levels)
	return float64(withMass) < smallShare*float64(len(c.levels))
}

// nearMass reports, for each point of the grid, whether there is mass within a few points of it.
func (c *Contours) nearMass() []bool {
	const reach = 3
	near := make([]bool, len(c.levels))
	for i, level := range c.levels {
		if !(level > leastLevel) {
			continue
		}
		row, column := i/c.size, i%c.size
		for r := max(row-reach, 0); r <= min(row+reach, c.size-1); r++ {
			for k := max(column-reach, 0); k <= min(column+reach, c.size-1); k++ {
				near[r*c.size+k] = true
			}
		}
	}
	return near
}

// withMargin adds a third of an interval's width to each end.
func withMargin(in sampler.Interval) sampler.Interval {
	margin := in.Width() / 3
	return sampler.Interval{Lo: in.Lo - margin, Hi: in.Hi + margin}
}

// logDensityOnGrid evaluates a target row by row. It gives -Inf
// at points that are not wanted, outside the support, and wherever the density is NaN or infinite.
func (c *Contours) logDensityOnGrid(t sampler.Target, wanted func(row, column int) bool) []float64 {
	logDensities := make([]float64, c.size*c.size)
	support := t.Support()
	point := make([]float64, 2)
	for i := range logDensities {
		row, column := i/c.size, i%c.size
		point[0], point[1] = c.point(i)
		logDensities[i] = math.Inf(-1)
		inSupport := support[0].Contains(point[0]) && support[1].Contains(point[1])
		if !inSupport || !wanted(row, column) {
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
func (c *Contours) At(x, y float64) float64 { return c.interpolate(c.levels, x, y) }
