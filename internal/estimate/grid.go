package estimate

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
)

// grid is a square of evenly spaced points. Values on it are kept row by row, from the bottom.
type grid struct {
	x, y sampler.Interval // the ranges that it covers
	size int              // the number of points along each side
}

// point returns the place of the i'th point.
func (g *grid) point(i int) (x, y float64) {
	steps := float64(g.size - 1)
	row, column := i/g.size, i%g.size
	return g.x.Lo + g.x.Width()*float64(column)/steps, g.y.Lo + g.y.Width()*float64(row)/steps
}

// locate returns the point that is next below and to the left of a place, and how far on from it
// the place is, in shares of a step.
func (g *grid) locate(x, y float64) (corner int, across, up float64, isOnGrid bool) {
	steps := float64(g.size - 1)
	column := (x - g.x.Lo) / g.x.Width() * steps
	row := (y - g.y.Lo) / g.y.Width() * steps
	isOnGrid = column >= 0 && column < steps && row >= 0 && row < steps // false for NaN
	if !isOnGrid {
		return 0, 0, 0, false
	}
	left, bottom := int(column), int(row)
	return bottom*g.size + left, column - float64(left), row - float64(bottom), true
}

// interpolate returns the value at a place from those at the four nearest points.
// Off the grid it is zero.
func (g *grid) interpolate(values []float64, x, y float64) float64 {
	corner, across, up, isOnGrid := g.locate(x, y)
	if !isOnGrid {
		return 0
	}
	lower := values[corner:]
	upper := lower[g.size:]
	return between(between(lower[0], lower[1], across), between(upper[0], upper[1], across), up)
}

// between returns the value that is the given share of the way from a to b.
func between(a, b, share float64) float64 { return (1-share)*a + share*b }

// count shares one draw among the four nearest points, unless it is off the grid.
func (g *grid) count(counts []float64, x, y float64) {
	corner, across, up, isOnGrid := g.locate(x, y)
	if !isOnGrid {
		return
	}
	lower := counts[corner:]
	upper := lower[g.size:]
	lower[0] += (1 - across) * (1 - up)
	lower[1] += across * (1 - up)
	upper[0] += (1 - across) * up
	upper[1] += across * up
}

// smooth returns counts blurred by a Gaussian kernel, whose sd is so many steps of the grid.
func (g *grid) smooth(values []float64, sd float64) []float64 {
	reach := int(math.Ceil(3 * sd))
	kernel := make([]float64, 2*reach+1)
	for i := range kernel {
		z := float64(i-reach) / sd
		kernel[i] = math.Exp(-z * z / 2)
	}
	floats.Scale(1/floats.Sum(kernel), kernel)

	blurred := make([]float64, len(values))
	alongRow := make([]float64, g.size)
	for row := range g.size {
		from := values[row*g.size:][:g.size]
		if floats.Max(from) == 0 {
			continue
		}
		clear(alongRow)
		for i, weight := range kernel {
			addShifted(alongRow, from, i-reach, weight)
		}
		for to := max(row-reach, 0); to <= min(row+reach, g.size-1); to++ {
			floats.AddScaled(blurred[to*g.size:][:g.size], kernel[to-row+reach], alongRow)
		}
	}
	return blurred
}

// addShifted adds weight times each value to the sum that is so many places further on.
func addShifted(sums, values []float64, places int, weight float64) {
	if places >= 0 {
		floats.AddScaled(sums[places:], weight, values[:len(values)-places])
	} else {
		floats.AddScaled(sums[:len(sums)+places], weight, values[-places:])
	}
}
