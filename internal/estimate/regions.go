package estimate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
)

// RegionMasses are the shares of the draws that the contours of a pair of variables enclose.
var RegionMasses = []float64{0.95, 0.68}

// Regions are where the draws of two variables are densest, by a kernel density estimate.
//
// The grid follows the spine of the draws, so that a ridge or a neck stays thin.
// Each contour is put where it encloses its share of the draws themselves. Smoothing therefore
// changes the shape of a region, but not its mass.
type Regions struct {
	grid     // of x, and of the residual of y from the spine
	across   Scale
	up       Scale
	spine    spine
	isTurned bool    // x and y are the other way round from those of the plot
	score    float64 // how well half of the draws predict the others, as a mean log density
	density  []float64
	contours []float64 // the density at the edge of each of RegionMasses
}

// regionsOf estimates the regions of two columns of the same draws.
// It returns nil if they have no joint density, as when one is a linear function of the other,
// or if their tails are too heavy.
func regionsOf(across, up *Column) *Regions {
	if !across.IsSmooth() || !up.IsSmooth() {
		return nil
	}
	xs, ys := drawsInWindows(across, up)
	if len(xs) < leastForContours {
		return nil
	}
	line := straightSpine(xs, ys)
	isLine := !(line.rangeOfResiduals(xs, ys).Width() > 1e-4*up.window.Width()) // true for NaN
	if isLine {
		return nil
	}
	straight := regionsAlong(line, across, up, xs, ys)
	if straight == nil {
		return nil
	}
	// A bent spine distorts a ring or several modes, so it must predict clearly better.
	const leastGain = 0.05
	bent := bentRegionsOf(across, up, xs, ys)
	if bent != nil && bent.score > straight.score+leastGain {
		return bent
	}
	return straight
}

// bentRegionsOf estimates the regions along a bent spine, in the direction that suits the draws.
// It returns nil if a quick trial on the sample xs, ys shows that bending gains little.
func bentRegionsOf(across, up *Column, xs, ys []float64) *Regions {
	const leastGain = 0.1
	alongX, alongY := gainOfBending(xs, ys), gainOfBending(ys, xs)
	if !(max(alongX, alongY) > leastGain) { // true for NaN
		return nil
	}
	if alongX >= alongY {
		return regionsAlong(bentSpine(xs, ys), across, up, xs, ys)
	}
	r := regionsAlong(bentSpine(ys, xs), up, across, ys, xs)
	if r != nil {
		r.isTurned = true
	}
	return r
}

// regionsAlong estimates the regions on a grid that follows a spine, given a sample of the body of
// the draws. It returns nil if their tails are too heavy.
func regionsAlong(s spine, across, up *Column, xs, ys []float64) *Regions {
	const gridSize = 96
	rangeOfX, holdsX := rangeWithTails(across.window, len(across.values), func(i int) float64 {
		return across.values[i]
	})
	residuals := s.rangeOfResiduals(xs, ys)
	rangeOfY, holdsY := rangeWithTails(residuals, len(up.values), func(i int) float64 {
		return s.residual(across.values[i], up.values[i])
	})
	if !holdsX || !holdsY {
		return nil
	}
	r := &Regions{across: across.Scale, up: up.Scale, spine: s}
	r.grid = grid{x: rangeOfX, y: rangeOfY, size: gridSize}
	r.estimate(across, up)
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

// halfOf puts n draws by turns into two halves, in stretches long enough to be independent.
func halfOf(draw, n int) int {
	const stretches = 16
	return draw * stretches / n % 2
}

// estimate sets the density, its contours and its score.
func (r *Regions) estimate(across, up *Column) {
	xs, ys := across.values, up.values
	var halves [2][]float64
	for half := range halves {
		halves[half] = make([]float64, r.size*r.size)
	}
	for i, x := range xs {
		r.count(halves[halfOf(i, len(xs))], x, r.spine.residual(x, ys[i]))
	}
	bandwidth := r.bestBandwidth(halves[0], halves[1])
	r.score = r.scoreOf(r.smooth(halves[0], bandwidth), across, up)
	counts := floats.AddTo(make([]float64, len(halves[0])), halves[0], halves[1])
	r.density = r.smoothByDensity(counts, bandwidth)

	const mostRanked = 6000 // these put a contour within about half a percent of its mass
	heights := make([]float64, 0, mostRanked)
	for i := 0; i < len(xs); i += len(xs)/mostRanked + 1 {
		heights = append(heights, r.heightAt(r.density, xs[i], ys[i]))
	}
	slices.Sort(heights)
	for _, mass := range RegionMasses {
		r.contours = append(r.contours, heights[int((1-mass)*float64(len(heights)))])
	}
}

// evenShare is the mass that is spread evenly in a likelihood, so that no stray draw decides it.
const evenShare = 0.02

// scoreOf is the mean log density of the second half of the draws, given the smoothed counts of
// the first. It can be compared between grids.
func (r *Regions) scoreOf(smoothed []float64, across, up *Column) float64 {
	const sampleSize = 2048
	steps := float64(r.size - 1)
	cellArea := r.x.Width() / steps * r.y.Width() / steps
	n := len(across.values)
	mass := float64(n) / 2 * cellArea
	floor := evenShare / (across.window.Width() * up.window.Width())
	sum, count := 0.0, 0.0
	for i := 0; i < n; i += n/sampleSize + 1 {
		if halfOf(i, n) == 1 {
			sum += math.Log(r.heightAt(smoothed, across.values[i], up.values[i])/mass + floor)
			count++
		}
	}
	return sum / count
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

// logLikelihood is that of some counts under a density, up to a constant.
func logLikelihood(density, counts []float64) float64 {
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
		centre, spread := r.spine.at(x)
		if r.withinBounds(x, centre+spread*residual) {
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

// heightAt reads a density on the grid as one of x and y, on their scales.
func (r *Regions) heightAt(density []float64, x, y float64) float64 {
	centre, spread := r.spine.at(x)
	return r.interpolate(density, x, (y-centre)/spread) / spread
}

// fromPlot returns the x and y of the estimate at a point of the plot.
func (r *Regions) fromPlot(across, up float64) (x, y float64) {
	if r.isTurned {
		across, up = up, across
	}
	return r.across.scaled(across), r.up.scaled(up)
}

// At returns a level that rises with the density, from 0 far out towards 1.
// On the contour that encloses one of RegionMasses, it is one less that mass.
func (r *Regions) At(x, y float64) float64 {
	x, y = r.fromPlot(x, y)
	if !r.withinBounds(x, y) {
		return 0
	}
	density := r.heightAt(r.density, x, y)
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
