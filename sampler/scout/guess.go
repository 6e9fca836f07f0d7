package scout

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"mixwell/internal/numeric"
	"mixwell/sampler"
)

// A guess picks a value for a variable at random. It also returns a unit, which is a change in
// that value that would make a difference. The value may be outside the bounds.
type guess func(random *rand.Rand, bounds sampler.Interval) (value, unit float64)

// column sums up a vector of data, or a single number.
type column struct {
	values []float64 // some of them, in order
	spread float64   // of most of the values; for a single number, its size
}

// columnsOf sums up the first few different constants. It leaves out those that suggest nothing
// that an ordinary start would not try: single numbers of ordinary size, and indicators.
func columnsOf(constants [][]float64) []column {
	const maxColumns = 12
	var vectors, numbers []column
	for _, values := range constants {
		c := newColumn(values)
		isSame := func(other column) bool { return slices.Equal(c.values, other.values) }
		switch {
		case c.spread == 0 || c.spread == 1:
		case slices.ContainsFunc(vectors, isSame) || slices.ContainsFunc(numbers, isSame):
		case len(c.values) > 1 && len(vectors) < maxColumns:
			vectors = append(vectors, c)
		case len(c.values) == 1 && len(numbers) < maxColumns && c.isExtreme():
			numbers = append(numbers, c)
		}
	}
	return append(vectors, numbers...)
}

func newColumn(values []float64) column {
	const maxValues = 500
	var c column
	for i := 0; i < len(values); i += 1 + len(values)/maxValues {
		if numeric.IsFinite(values[i]) {
			c.values = append(c.values, values[i])
		}
	}
	slices.Sort(c.values)
	c.values = slices.Compact(c.values)
	switch n := len(c.values); {
	case n == 1:
		c.spread = math.Abs(c.values[0])
	case n > 1:
		outliers := n / 10 // on each side
		c.spread = c.values[n-1-outliers] - c.values[outliers]
	}
	return c
}

// isExtreme reports whether the values or their spread are far from 1 in size.
func (c column) isExtreme() bool {
	const ordinary = 1000
	median := c.values[len(c.values)/2]
	return c.spread < 1.0/ordinary || max(c.spread, math.Abs(median)) > ordinary
}

// guesses returns the parts that a variable may play beside the column.
func (c column) guesses() []guess {
	guesses := []guess{c.location, c.rate, c.scale}
	if c.isExtreme() {
		guesses = append(guesses, c.logarithm)
	}
	return guesses
}

// location guesses a value among the column's own, as for a change point or the place of a peak.
func (c column) location(random *rand.Rand, _ sampler.Interval) (value, unit float64) {
	const stepsAcross = 10
	return c.quantile(random.Float64()), c.spread / stepsAcross
}

// quantile returns the point that is a given share of the way through the values.
func (c column) quantile(share float64) float64 {
	return stat.Quantile(share, stat.LinInterp, c.values, nil)
}

// scale guesses a share of the column's spread, as for a width or a half-life.
func (c column) scale(random *rand.Rand, bounds sampler.Interval) (value, unit float64) {
	return withSign(random, bounds, c.spread*logUniform(random, 0.03, 1))
}

// rate guesses the reciprocal of a scale.
func (c column) rate(random *rand.Rand, bounds sampler.Interval) (value, unit float64) {
	return withSign(random, bounds, logUniform(random, 1, 30)/c.spread)
}

// narrowScale guesses the width of a bump that covers a small part of the column.
func (c column) narrowScale(random *rand.Rand, _ sampler.Interval) (value, unit float64) {
	width := c.spread * logUniform(random, 0.015, 0.08)
	return width, width
}

// steepRate guesses the reciprocal of a narrow scale.
func (c column) steepRate(random *rand.Rand, bounds sampler.Interval) (value, unit float64) {
	width, _ := c.narrowScale(random, bounds)
	return 1 / width, 1 / width
}

// logarithm guesses the natural or common logarithm of a scale or of a rate.
func (c column) logarithm(random *rand.Rand, bounds sampler.Interval) (value, unit float64) {
	scale, _ := c.scale(random, bounds)
	factors := []float64{1, -1, math.Log10E, -math.Log10E}
	return math.Log(math.Abs(scale)) * factors[random.IntN(len(factors))], 1
}

// frequency guesses a rate of up to about one cycle for each value. Its unit is a small part of a
// cycle across the whole column.
func (c column) frequency(random *rand.Rand, _ sampler.Interval) (value, unit float64) {
	cycles := logUniform(random, 1, 3*float64(len(c.values)))
	return cycles / c.spread, 0.1 / c.spread
}

// period guesses the reciprocal of a frequency.
func (c column) period(random *rand.Rand, bounds sampler.Interval) (value, unit float64) {
	frequency, step := c.frequency(random, bounds)
	return 1 / frequency, step / (frequency * frequency)
}

// anywhere guesses evenly between two bounds half of the time, and otherwise a value of any size.
func anywhere(random *rand.Rand, bounds sampler.Interval) (value, unit float64) {
	const stepsAcross = 100
	if numeric.IsFinite(bounds.Width()) && random.IntN(2) == 0 {
		return bounds.Lo + bounds.Width()*random.Float64(), bounds.Width() / stepsAcross
	}
	return withSign(random, bounds, logUniform(random, 1e-15, 1e15))
}

// withSign makes a guess of a size. It is negative if it must be, and now and then if it may be.
func withSign(random *rand.Rand, bounds sampler.Interval, size float64) (value, unit float64) {
	if bounds.Surrounds(-size) && (!bounds.Surrounds(size) || random.IntN(3) == 0) {
		return -size, size
	}
	return size, size
}

func logUniform(random *rand.Rand, lo, hi float64) float64 {
	return lo * math.Pow(hi/lo, random.Float64())
}
