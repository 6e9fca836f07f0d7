package sampler

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"mixwell/internal/numeric"
)

// moments accumulates the mean and the covariance of a series of points, by Welford's method.
type moments struct {
	count    int
	distinct int // the points that differed from the one before
	mean     []float64
	squares  []float64 // for each variable, the sum of squared deviations from the mean
	// products has the sum of the products of deviations for each pair of variables. It is a lower
	// triangle, stored row by row. It is nil if there are too many variables for a dense metric.
	products  []float64
	previous  []float64 // the last point added
	deviation []float64 // scratch
}

func newMoments(dim int) moments {
	m := moments{
		mean:      make([]float64, dim),
		squares:   make([]float64, dim),
		previous:  make([]float64, dim),
		deviation: make([]float64, dim),
	}
	if dim <= maxDenseDim {
		m.products = make([]float64, dim*(dim+1)/2)
	}
	return m
}

// add takes in one point. It ignores a point that is not finite.
func (m *moments) add(x []float64) {
	if !numeric.IsFinite(floats.Sum(x)) {
		return
	}
	if !slices.Equal(x, m.previous) {
		m.distinct++
		copy(m.previous, x)
	}
	m.count++
	share := 1 / float64(m.count)
	floats.SubTo(m.deviation, x, m.mean)
	floats.AddScaled(m.mean, share, m.deviation)
	for i, fromOldMean := range m.deviation {
		fromNewMean := (1 - share) * fromOldMean
		m.squares[i] += fromNewMean * fromOldMean
		if m.products != nil {
			floats.AddScaled(m.productRow(i), fromNewMean, m.deviation[:i+1])
		}
	}
}

// productRow returns the sums of the products of variable i with variables 0 to i.
func (m *moments) productRow(i int) []float64 {
	start := i * (i + 1) / 2
	return m.products[start : start+i+1]
}

func (m *moments) variance(i int) float64 { return m.squares[i] / float64(m.count-1) }

// enoughForCovariance reports whether the covariance is kept, and rests on enough points to use.
func (m *moments) enoughForCovariance() bool {
	return m.products != nil && m.distinct >= 2*len(m.mean)+5
}

// ridge is the share by which the diagonal of a covariance is raised,
// so that rounding cannot make it singular.
const ridge = 1e-12

// scaledCovariance returns the covariance in units of each variable's scale.
func (m *moments) scaledCovariance(scale []float64) *mat.SymDense {
	scaled := mat.NewSymDense(len(scale), nil)
	for i := range scale {
		for j, product := range m.productRow(i) {
			covariance := product / float64(m.count-1)
			scaled.SetSym(i, j, covariance/(scale[i]*scale[j]))
		}
		scaled.SetSym(i, i, scaled.At(i, i)*(1+ridge))
	}
	return scaled
}

func (m *moments) clone() moments {
	copied := *m
	copied.mean = slices.Clone(m.mean)
	copied.squares = slices.Clone(m.squares)
	copied.products = slices.Clone(m.products)
	copied.previous = slices.Clone(m.previous)
	return copied
}

// walk sums up a series of values, by Welford's method.
type walk struct {
	last, mean   float64
	squares      float64 // of the deviations from the mean
	squaredJumps float64 // from each value to the next
}

// add takes in the nth value.
func (w *walk) add(value float64, n int) {
	if n > 1 {
		jump := value - w.last
		w.squaredJumps += jump * jump
	}
	w.last = value
	deviation := value - w.mean
	w.mean += deviation / float64(n)
	w.squares += deviation * (value - w.mean)
}

// memory is 1 / (1 - ρ), where ρ is the correlation of each value with the next.
// It is NaN if the value has never changed.
func (w *walk) memory() float64 { return 2 * w.squares / w.squaredJumps }
