package estimate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mixwell/sampler"
)

// RegionMasses are the shares of the draws that the contours of a pair of variables enclose.
var RegionMasses = []float64{0.95, 0.68}

// Regions are where the draws of two variables are densest, by a kernel density estimate.
//
// The grid is sheared to follow the regression of y on x, so that a thin ridge stays thin.
// Each contour is put where it encloses its share of the draws themselves. Smoothing therefore
// changes the shape of a region, but not its mass.
type Regions struct {
	grid     // of x, and of y less its trend
	across   Scale
	up       Scale
	slope    float64 // of the trend
	density  []float64
	contours []float64 // the density at the edge of each of RegionMasses
}

// regionsOf estimates the regions of two columns of the same draws.
// It returns nil if they have no joint density, as when one is a linear function of the other,
// or if their tails are too heavy.
func regionsOf(across, up *Column) *Regions {
	const gridSize = 96
	if !across.IsSmooth() || !up.IsSmooth() {
		return nil
	}
	r := &Regions{across: across.Scale, up: up.Scale}
	xs, ys := drawsInWindows(across, up)
	if len(xs) < leastForContours {
		return nil
	}
	_, r.slope = stat.LinearRegression(xs, ys, nil, false)
	floats.AddScaled(ys, -r.slope, xs)
	residuals := sampler.Interval{Lo: slices.Min(ys), Hi: slices.Max(ys)}
	isLine := !(residuals.Width() > 1e-4*up.window.Width()) // true for NaN
	if isLine {
		return nil
	}
	rangeOfX, holdsX := rangeWithTails(across.window, len(across.values), func(i int) float64 {
		return across.values[i]
	})
	rangeOfY, holdsY := rangeWithTails(residuals, len(up.values), func(i int) float64 {
		return up.values[i] - r.slope*across.values[i]
	})
	if !holdsX || !holdsY {
		return nil
	}
	r.grid = grid{x: rangeOfX, y: rangeOfY, size: gridSize}
	r.estimate(across.values, up.values)
	return r
}

// rangeWithTails widens the body of n draws until it holds so many that the outer region can lie
// within the grid. It reports false if the grid would then be too coarse for the body.
func rangeWithTails(
	body sampler.Interval, n int, draw func(i int) float64,
) (widened sampler.Interval, holds bool) {
	const mostWidenings, mostOutside, sampleSize = 4, 0.02, 4096
	widened = body
	for range mostWidenings {
		widened = withMargin(widened)
		sampled, outside := 0.0, 0.0
		for i := 0; i < n; i += n/sampleSize + 1 {
			sampled++
			if !widened.Contains(draw(i)) {
				outside++
			}
		}
		if outside <= mostOutside*sampled {
			return widened, true
		}
	}
	return widened, false
}

// leastForContours is the fewest draws whose contours mean anything.
const leastForContours = 200

// drawsInWindows returns a sample of the draws that are in the body of both columns.
func drawsInWindows(across, up *Column) (xs, ys []float64) {
	const enough = 4096 // for a slope and a range
	for i := 0; i < len(across.values); i += len(across.values)/enough + 1 {
		x, y := across.values[i], up.values[i]
		if across.window.Contains(x) && up.window.Contains(y) {
			xs = append(xs, x)
			ys = append(ys, y)
		}
	}
	return xs, ys
}

// estimate sets the density and its contours, from draws on the columns' own scales.
func (r *Regions) estimate(xs, ys []float64) {
	// The draws go by turns into two halves, in stretches that are long enough to be independent.
	const stretches = 16
	var halves [2][]float64
	for half := range halves {
		halves[half] = make([]float64, r.size*r.size)
	}
	for i, x := range xs {
		half := i * stretches / len(xs) % 2
		r.count(halves[half], x, ys[i]-r.slope*x)
	}
	bandwidth := r.bestBandwidth(halves[0], halves[1])
	counts := floats.AddTo(make([]float64, len(halves[0])), halves[0], halves[1])
	r.density = r.smoothByDensity(counts, bandwidth)

	const mostRanked = 6000 // these put a contour within about half a percent of its mass
	heights := make([]float64, 0, mostRanked)
	for i := 0; i < len(xs); i += len(xs)/mostRanked + 1 {
		heights = append(heights, r.interpolate(r.density, xs[i], ys[i]-r.slope*xs[i]))
	}
	slices.Sort(heights)
	for _, mass := range RegionMasses {
		r.contours = append(r.contours, heights[int((1-mass)*float64(len(heights)))])
	}
}

// bestBandwidth returns the sd of the kernel, in steps of the grid, with which one half of the
// draws best predicts the other.
func (r *Regions) bestBandwidth(first, second []float64) float64 {
	const narrowest, usual, widest = 0.7, 2.8, 8
	score := func(sd float64) float64 { return logLikelihood(r.smooth(first, sd), second) }
	best, bestScore := usual, score(usual)
	for _, step := range []float64{math.Sqrt2, 1 / math.Sqrt2} {
		for sd := best * step; sd >= narrowest && sd <= widest; sd *= step {
			next := score(sd)
			if next < bestScore {
				break
			}
			best, bestScore = sd, next
		}
		if best != usual {
			break
		}
	}
	return best
}

// logLikelihood is that of some counts under a density, up to a constant. A little of the mass is
// spread evenly, so that a stray draw does not decide it.
func logLikelihood(density, counts []float64) float64 {
	const evenShare = 0.02
	floor := evenShare * floats.Sum(density) / float64(len(density))
	sum := 0.0
	for i, count := range counts {
		if count > 0 {
			sum += count * math.Log(density[i]+floor)
		}
	}
	return sum
}

// smoothByDensity smooths the counts with a wider kernel where they are sparse,
// so that the outer contour is no more ragged than the inner one.
func (r *Regions) smoothByDensity(counts []float64, bandwidth float64) []float64 {
	const sparseShare, sparseWidening = 0.5, 1.8
	pilot := r.smooth(counts, bandwidth)
	typical := floats.Dot(pilot, counts) / floats.Sum(counts) // the mean density at a draw
	dense := make([]float64, len(counts))
	sparse := make([]float64, len(counts))
	for i, count := range counts {
		dense[i] = count * min(pilot[i]/(sparseShare*typical), 1)
		sparse[i] = count - dense[i]
	}
	density := r.smoothWithinBounds(dense, bandwidth)
	floats.Add(density, r.smoothWithinBounds(sparse, sparseWidening*bandwidth))
	return density
}

// smoothWithinBounds makes up for the part of each kernel that lies beyond a variable's bound.
func (r *Regions) smoothWithinBounds(counts []float64, bandwidth float64) []float64 {
	const leastShare = 0.2 // less is only found well outside the bounds
	density := r.smooth(counts, bandwidth)
	if r.across.bounds == sampler.RealLine() && r.up.bounds == sampler.RealLine() {
		return density
	}
	isInside := make([]float64, len(density))
	for i := range isInside {
		x, residual := r.point(i)
		if r.withinBounds(x, residual+r.slope*x) {
			isInside[i] = 1
		}
	}
	for i, share := range r.smooth(isInside, bandwidth) {
		density[i] /= max(share, leastShare)
	}
	return density
}

func (r *Regions) withinBounds(x, y float64) bool {
	return r.across.bounds.Contains(x) && r.up.bounds.Contains(y)
}

// At returns a level that rises with the density, from 0 far out towards 1.
// On the contour that encloses one of RegionMasses, it is one less that mass.
func (r *Regions) At(x, y float64) float64 {
	x, y = r.across.scaled(x), r.up.scaled(y)
	if !r.withinBounds(x, y) {
		return 0
	}
	density := r.interpolate(r.density, x, y-r.slope*x)
	if density == 0 {
		return 0
	}
	var lastContour, lastLevel float64
	for i, contour := range r.contours {
		level := 1 - RegionMasses[i]
		if density < contour {
			return between(lastLevel, level, (density-lastContour)/(contour-lastContour))
		}
		lastContour, lastLevel = contour, level
	}
	return between(1, lastLevel, lastContour/density)
}
