package sampler

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// maxDenseDim is the most variables for which a dense metric is considered.
	maxDenseDim = 120
	// minDistinctDraws is the fewest different points from which anything is estimated.
	minDistinctDraws = 4
)

// window estimates the target's covariance Σ from a stretch of warm-up, and makes a metric of it.
//
// Without gradients, the estimate is the covariance of the draws. With them, it is the solution of
//
//	Σ · Cov(gradients) · Σ = Cov(draws)
//
// For a normal target, that gives the true covariance from just a few distinct points,
// however badly the chain has mixed.
type window struct{ draws, gradients moments }

func newWindow(dim int) window {
	return window{draws: newMoments(dim), gradients: newMoments(dim)}
}

func (w window) clone() window {
	return window{draws: w.draws.clone(), gradients: w.gradients.clone()}
}

// estimateMetric returns a new metric, or nil if the window has too few distinct draws.
func (w window) estimateMetric(old *Metric) *Metric {
	if w.draws.distinct < minDistinctDraws {
		return nil
	}
	scale, useGradients := w.estimateScales(old)
	if dense := w.estimateDenseMetric(scale, useGradients); dense != nil {
		return dense
	}
	return &Metric{scale: scale}
}

// estimateScales returns each variable's standard deviation,
// and reports whether the gradients were of use for every one.
func (w window) estimateScales(old *Metric) (scale []float64, usedGradients bool) {
	scale = make([]float64, len(w.draws.mean))
	usedGradients = true
	for i := range scale {
		drawSD := math.Sqrt(w.draws.variance(i))
		gradientSD := math.Sqrt(w.gradients.variance(i))
		scale[i] = math.Sqrt(drawSD / gradientSD)
		if !isPositiveAndFinite(scale[i]) { // there is no gradient, or it is constant
			scale[i] = drawSD
			usedGradients = false
		}
		if !isPositiveAndFinite(scale[i]) { // the variable has not moved, or has overflowed
			scale[i] = old.sd(i)
		}
	}
	return scale, usedGradients
}

// estimateDenseMetric returns a metric that allows for correlation.
// It returns nil if one cannot be estimated, or would not be worth its cost.
func (w window) estimateDenseMetric(scale []float64, useGradients bool) *Metric {
	dim := len(scale)
	distinct := w.draws.distinct
	enoughDraws := distinct >= 2*dim+5
	if dim > maxDenseDim || !enoughDraws {
		return nil
	}

	// The covariance is estimated in units of each variable's scale. That divides the draws
	// by the scale, and multiplies the gradients by it.
	covariance := w.draws.scaledCovariance(scale, -1)
	// Chance alone makes an estimate look this elongated. Gradients make it much less noisy.
	chanceElongation := 1 + 6*float64(dim)/math.Sqrt(float64(distinct))
	if useGradients {
		covariance = solveForCovariance(covariance, w.gradients.scaledCovariance(scale, 1))
		chanceElongation = 1 + 2*math.Sqrt(float64(dim)/float64(distinct))
	}
	if covariance == nil {
		return nil
	}

	// The elongation is the target's greatest width divided by its least. A chain must cross the
	// first in steps that fit the second, so this is the factor that a dense metric could save.
	const worthwhileSaving = 1.7
	elongation := math.Sqrt(mat.Cond(covariance, 2))
	if elongation > worthwhileSaving*chanceElongation {
		return newDenseMetric(covariance, scale)
	}
	return nil
}

// fitProposal centres an independent proposal on the window's draws, a little wider than they are.
func (w window) fitProposal(s *State) {
	const widening = 1.1
	if w.draws.distinct < minDistinctDraws {
		return
	}
	s.Center = slices.Clone(w.draws.mean)
	if len(s.X) == 1 {
		s.StepSize = widening * math.Sqrt(w.draws.variance(0))
		return
	}
	s.StepSize = widening
	drawsOnly := window{draws: w.draws, gradients: newMoments(len(s.X))}
	s.Metric = drawsOnly.estimateMetric(s.Metric)
}

func isPositiveAndFinite(x float64) bool { return x > 0 && x < math.MaxFloat64 }

// solveForCovariance returns the Σ for which Σ·G·Σ = D, where D is the covariance of the draws and
// G is that of the gradients. It returns nil if G is singular. The solution is
//
//	Σ = G^(-1/2) · (G^(1/2) · D · G^(1/2))^(1/2) · G^(-1/2)
func solveForCovariance(d, g *mat.SymDense) *mat.SymDense {
	var root, inverseRoot, middle mat.SymDense
	if err := root.PowPSD(g, 0.5); err != nil {
		return nil
	}
	if err := inverseRoot.PowPSD(g, -0.5); err != nil {
		return nil
	}
	if err := middle.PowPSD(sandwich(&root, d), 0.5); err != nil {
		return nil
	}
	covariance := sandwich(&inverseRoot, &middle)
	if !isPositiveAndFinite(mat.Norm(covariance, 1)) {
		return nil
	}
	return covariance
}

// sandwich returns outer·inner·outer.
func sandwich(outer, inner *mat.SymDense) *mat.SymDense {
	var product mat.Dense
	product.Product(outer, inner, outer)
	return mat.NewSymDense(outer.SymmetricDim(), product.RawMatrix().Data)
}

// newDenseMetric makes a metric of the Cholesky factor of a covariance that is given in units
// of scale. It returns nil if the covariance is not positive definite.
func newDenseMetric(covariance *mat.SymDense, scale []float64) *Metric {
	var cholesky mat.Cholesky
	if !cholesky.Factorize(covariance) {
		return nil
	}
	var lower mat.TriDense
	cholesky.LTo(&lower)
	metric := &Metric{}
	for i := range scale {
		row := mat.Row(nil, i, &lower)[:i+1]
		floats.Scale(scale[i], row)
		metric.rows = append(metric.rows, row)
		metric.scale = append(metric.scale, floats.Norm(row, 2))
	}
	return metric
}
