package sampler

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// maxDenseDim is the most variables for which a triangular metric is considered.
	maxDenseDim = 120
	// minDistinctDraws is the fewest different points from which anything is estimated.
	minDistinctDraws = 4
)

// window estimates the target's covariance from the draws of a stretch of warm-up, and makes a
// metric of it. It serves where there are no gradients. With them, see fit.go.
type window struct{ draws moments }

func newWindow(dim int) *window { return &window{draws: newMoments(dim)} }

func (w *window) clone() *window {
	if w == nil {
		return nil
	}
	return &window{draws: w.draws.clone()}
}

// estimateMetric returns a new metric, or nil if the window has too few distinct draws.
func (w *window) estimateMetric(old *Metric) *Metric {
	if w.draws.distinct < minDistinctDraws {
		return nil
	}
	scale := make([]float64, len(w.draws.mean))
	for i := range scale {
		scale[i] = math.Sqrt(w.draws.variance(i))
		if !isPositiveAndFinite(scale[i]) { // the variable has not moved, or has overflowed
			scale[i] = old.sd(i)
		}
	}
	if dense := w.estimateDenseMetric(scale); dense != nil {
		return dense
	}
	return &Metric{scale: scale}
}

// estimateDenseMetric returns a metric that allows for correlation.
// It returns nil if one cannot be estimated, or would not be worth its cost.
func (w *window) estimateDenseMetric(scale []float64) *Metric {
	dim := len(scale)
	distinct := w.draws.distinct
	if !w.draws.enoughForCovariance() {
		return nil
	}
	covariance := w.draws.scaledCovariance(scale)

	// The elongation is the target's greatest width divided by its least. A chain must cross the
	// first in steps that fit the second, so this is the factor that a dense metric could save.
	const worthwhileSaving = 1.7
	elongation := math.Sqrt(mat.Cond(covariance, 2))
	// Chance alone makes an estimate look this elongated.
	chanceElongation := 1 + 6*float64(dim)/math.Sqrt(float64(distinct))
	if elongation > worthwhileSaving*chanceElongation {
		return newDenseMetric(covariance, scale)
	}
	return nil
}

// fitProposal centres an independent proposal on the window's draws, a little wider than they are.
func (w *window) fitProposal(s *State) {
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
	s.Metric = w.estimateMetric(s.Metric)
}

func isPositiveAndFinite(x float64) bool { return x > 0 && x < math.MaxFloat64 }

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
