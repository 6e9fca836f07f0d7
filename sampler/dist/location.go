package dist

import (
	"math"

	"mixwell/internal/numeric"
)

// standard is a log density or a log CDF for a location of 0 and a scale of 1, with its slope.
type standard func(z float64) (value, slope float64)

// density is the formula for a log density whose arguments are x, the location and the scale.
func (f standard) density(t *term) float64 {
	scale := t.positive(2)
	if !numeric.IsFinite(scale.log) {
		return -inf
	}
	z := (t.args[0] - t.args[1]) * scale.inverse
	value, slope := f(z)
	t.slopes[0] = slope * scale.inverse
	t.slopes[1] = -t.slopes[0]
	t.slopes[2] = -slope*z - 1
	return value - scale.log
}

// tail is the formula for either tail, where f is the log CDF of a symmetric distribution.
func (f standard) tail(t *term, s side) float64 {
	value, slopes := f.tailAt(t.args[0]-t.args[1], t.positive(2), s)
	t.slopes = [...]float64{slopes.dX, -slopes.dX, slopes.dLogScale, 0}
	return value
}

// scaleSlopes holds the slopes of a tail of a family that has a location and a scale.
type scaleSlopes struct{ dX, dLogScale float64 }

// tailAt returns the log of a tail, where difference = x - location.
func (f standard) tailAt(difference float64, scale *positive, s side) (float64, scaleSlopes) {
	if !numeric.IsFinite(scale.log) {
		return -inf, scaleSlopes{}
	}
	if math.IsInf(difference, 0) {
		return s.atEnd(difference), scaleSlopes{}
	}
	z := float64(s) * difference * scale.inverse
	value, slope := f(z)
	dX := float64(s) * slope * scale.inverse
	return value, scaleSlopes{dX: dX, dLogScale: -numeric.Times(slope, z)}
}

// scaledDraw moves a standard draw to a location and a scale.
func scaledDraw(z, location, logScale float64) float64 {
	if !numeric.IsFinite(logScale) {
		return math.NaN()
	}
	return location + z*math.Exp(logScale)
}

// scaleCeiling is the ceiling of a symmetric density, given the ranges of x, the location and the
// scale. It is highest where x is nearest the location, and |z| is nearest to bestZ.
func scaleCeiling(args []Range, bestZ float64, at func(x, logScale float64) float64) float64 {
	x, location := nearestPair(args[0], args[1])
	distance := math.Abs(x - location)
	logScale := args[2].Nearest(exactLog(distance / bestZ))
	if logScale == -inf || math.IsNaN(logScale) {
		return inf
	}
	return at(distance, logScale)
}

// centered returns a density of x, the location and the scale, with its location at 0.
func centered(density formula) func(x, logScale float64) float64 {
	return func(x, logScale float64) float64 { return density.at(x, 0, logScale) }
}
