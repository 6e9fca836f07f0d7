package sampler

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// maxDense is the most variables for which a dense metric is considered.
const maxDense = 120

// window estimates a metric from a stretch of warm-up.
//
// With gradients it solves Σ·Cov(gradient)·Σ = Cov(draws). For a normal target
// that is the true covariance from any handful of distinct points, however badly
// the chain has mixed, which the draws' own covariance is not.
type window struct{ draws, gradients scatter }

func newWindow(dim int) window { return window{newScatter(dim), newScatter(dim)} }

func (w window) clone() window { return window{w.draws.clone(), w.gradients.clone()} }

// metric returns a new metric, or nil if the window saw too little.
func (w window) metric(old *Metric) *Metric {
	if w.draws.distinct < 4 {
		return nil
	}
	dim := len(w.draws.mean)
	scale, informed := make([]float64, dim), true
	for i := range scale {
		drawSD := math.Sqrt(w.draws.variance(i))
		scale[i] = math.Sqrt(drawSD / math.Sqrt(w.gradients.variance(i)))
		if !usable(scale[i]) { // no gradient, or a constant one
			scale[i], informed = drawSD, false
		}
		if !usable(scale[i]) {
			scale[i] = old.sd(i)
		}
	}
	diagonal := &Metric{scale: scale}
	if dim > maxDense || w.draws.distinct < 2*dim+5 {
		return diagonal
	}
	shape := w.draws.covariance(scale, -1)
	// Without gradients a correlation has to stand clear of a random walk's noise.
	noise := 1 + 6*float64(dim)/math.Sqrt(float64(w.draws.distinct))
	if informed {
		shape = geometricMean(shape, w.gradients.covariance(scale, 1))
		noise = 1 + 2*math.Sqrt(float64(dim)/float64(w.draws.distinct))
	}
	// A path must be as long as the widest direction, in steps that fit the narrowest.
	const worthwhile = 1.7
	if shape == nil || !(math.Sqrt(mat.Cond(shape, 2)) > worthwhile*noise) {
		return diagonal
	}
	if dense := denseMetric(shape, scale); dense != nil {
		return dense
	}
	return diagonal
}

// fit centres an independent proposal on the window's draws, a little wider than they are.
func (w window) fit(s *State) {
	const margin = 1.1
	if w.draws.distinct < 4 {
		return
	}
	s.Center = slices.Clone(w.draws.mean)
	if len(s.X) == 1 {
		s.StepSize = margin * math.Sqrt(w.draws.variance(0))
		return
	}
	s.StepSize = margin
	s.Metric = window{draws: w.draws, gradients: newScatter(len(s.X))}.metric(s.Metric)
}

func usable(scale float64) bool { return scale > 0 && scale < math.MaxFloat64 }

// geometricMean returns the Σ for which Σ·g·Σ = x, or nil if g is singular.
func geometricMean(x, g *mat.SymDense) *mat.SymDense {
	var root, inverseRoot, middle mat.SymDense
	if root.PowPSD(g, 0.5) != nil || inverseRoot.PowPSD(g, -0.5) != nil || middle.PowPSD(sandwich(&root, x), 0.5) != nil {
		return nil
	}
	if mean := sandwich(&inverseRoot, &middle); usable(mat.Norm(mean, 1)) {
		return mean
	}
	return nil
}

func sandwich(outer, inner *mat.SymDense) *mat.SymDense {
	var product mat.Dense
	product.Product(outer, inner, outer)
	return mat.NewSymDense(outer.SymmetricDim(), product.RawMatrix().Data)
}

// denseMetric factors a covariance that is given in units of scale.
func denseMetric(shape *mat.SymDense, scale []float64) *Metric {
	var cholesky mat.Cholesky
	if !cholesky.Factorize(shape) {
		return nil
	}
	var lower mat.TriDense
	cholesky.LTo(&lower)
	m := &Metric{}
	for i := range scale {
		row := mat.Row(nil, i, &lower)[:i+1]
		floats.Scale(scale[i], row)
		m.rows, m.scale = append(m.rows, row), append(m.scale, floats.Norm(row, 2))
	}
	return m
}

// scatter accumulates a mean and a covariance by Welford's method.
type scatter struct {
	count, distinct int
	mean, squares   []float64
	products        []float64 // the lower triangle, row by row; nil past maxDense
	previous, delta []float64
}

func newScatter(dim int) scatter {
	vector := func() []float64 { return make([]float64, dim) }
	s := scatter{mean: vector(), squares: vector(), previous: vector(), delta: vector()}
	if dim <= maxDense {
		s.products = make([]float64, dim*(dim+1)/2)
	}
	return s
}

func (s *scatter) add(x []float64) {
	if math.IsNaN(0 * floats.Sum(x)) {
		return
	}
	if !slices.Equal(x, s.previous) {
		s.distinct++
		copy(s.previous, x)
	}
	s.count++
	share := 1 / float64(s.count)
	floats.SubTo(s.delta, x, s.mean)
	floats.AddScaled(s.mean, share, s.delta)
	for i, d := range s.delta {
		s.squares[i] += (1 - share) * d * d
		if s.products != nil {
			floats.AddScaled(s.products[i*(i+1)/2:][:i+1], (1-share)*d, s.delta[:i+1])
		}
	}
}

func (s scatter) variance(i int) float64 { return s.squares[i] / float64(s.count-1) }

// covariance returns the covariance of the variables, each times its scale to the given power.
func (s scatter) covariance(scale []float64, power float64) *mat.SymDense {
	const ridge = 1e-12
	c := mat.NewSymDense(len(scale), nil)
	for i := range scale {
		for j, product := range s.products[i*(i+1)/2:][:i+1] {
			c.SetSym(i, j, product/float64(s.count-1)*math.Pow(scale[i]*scale[j], power))
		}
		c.SetSym(i, i, c.At(i, i)*(1+ridge))
	}
	return c
}

func (s scatter) clone() scatter {
	s.mean, s.squares = slices.Clone(s.mean), slices.Clone(s.squares)
	s.products, s.previous = slices.Clone(s.products), slices.Clone(s.previous)
	return s
}
