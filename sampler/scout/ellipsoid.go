package scout

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// maxCorrelatedVariables is the most variables whose correlations are worked out.
// With more, the variables are taken as uncorrelated.
const maxCorrelatedVariables = 100

// fitEllipsoid finds a peak's widths and correlations, from the gradients on each side of it.
// The results are those fields of a Mode.
//
// It fails if the density is plainly higher on one side, since the scout then stopped on a slope.
func (s *surface) fitEllipsoid(p peak) (widths []float64, cholesky *mat.TriDense, ok bool) {
	const (
		maxProbes  = 256
		firstWidth = 1e-3 // relative to the size of the variable
		maxRise    = 0.3  // in log density
	)
	dim := len(p.q)
	widths = make([]float64, dim)
	for v, q := range p.q {
		widths[v] = firstWidth * (1 + math.Abs(q))
	}
	copy(widths, p.units)
	correlated := dim <= maxCorrelatedVariables
	var gradientFalls [][]float64
	// Each probe moves one variable. With very many variables, it moves several at once.
	probes := min(dim, maxProbes)
	for probe := range probes {
		var moved []int
		for v := probe; v < dim; v += probes {
			moved = append(moved, v)
		}
		gradientFall, higherSide := s.fitWidths(p.q, widths, moved)
		if higherSide > p.logDensity+maxRise {
			return nil, nil, false
		}
		if correlated {
			gradientFalls = append(gradientFalls, gradientFall)
		}
	}
	if correlated {
		cholesky = factorPrecision(gradientFalls, widths)
	}
	return widths, cholesky, true
}

// fitWidths adjusts the widths of the moved variables. It seeks the distance from the center at
// which the slope times that distance is 1. For a normal density that is its sd, and unlike a
// second derivative it also suits a corner or a plateau.
//
// It returns how much each element of the gradient falls over one width, and the higher of the
// log densities one width to each side.
func (s *surface) fitWidths(
	center, widths []float64, moved []int,
) (gradientFall []float64, higherSide float64) {
	const (
		maxRounds = 12
		// A width is left alone if it would change by a factor between these two.
		closeBelow, closeAbove = 0.8, 1.25
	)
	q := slices.Clone(center)
	evaluateSide := func(direction float64, gradient []float64) float64 {
		for _, v := range moved {
			q[v] = center[v] + direction*widths[v]
		}
		logDensity := s.logDensity(q, gradient)
		if math.IsInf(logDensity, -1) {
			clear(gradient)
		}
		return logDensity
	}
	gradientBelow := make([]float64, len(center))
	gradientAbove := make([]float64, len(center))
	gradientFall = make([]float64, len(center))
	for round := range maxRounds {
		below := evaluateSide(-1, gradientBelow)
		above := evaluateSide(1, gradientAbove)
		higherSide = max(below, above)
		floats.SubTo(gradientFall, gradientBelow, gradientAbove)
		floats.Scale(0.5, gradientFall) // the two sides are two widths apart
		if round == maxRounds-1 {
			break // the widths must stay those at which the results were measured
		}

		// Later rounds allow smaller changes, so that the search cannot swing for ever.
		maxFactor := math.Pow(1000, 1/float64(1+round/2))
		settled := true
		for _, v := range moved {
			// For a normal density, the fall times the width is (width/sd)².
			factor := 1 / math.Sqrt(max(gradientFall[v]*widths[v], 0))
			factor = min(max(factor, 1/maxFactor), maxFactor)
			if math.IsInf(higherSide, -1) { // the density is zero on both sides
				factor = 1 / maxFactor
			}
			if factor < closeBelow || factor > closeAbove {
				widths[v] *= factor
				settled = false
			}
		}
		if settled {
			break
		}
	}
	return gradientFall, higherSide
}

// factorPrecision returns the upper Cholesky factor of the precision matrix, in units of the
// widths. Row i of gradientFalls is how much the gradient falls over one width of variable i.
// The result is nil if the matrix is not positive definite, or is nearly singular.
func factorPrecision(gradientFalls [][]float64, widths []float64) *mat.TriDense {
	const maxCondition = 1e14
	dim := len(widths)
	precision := mat.NewSymDense(dim, nil)
	for i := range dim {
		for j := i; j < dim; j++ {
			// Each entry has been measured twice: by moving i, and by moving j.
			byI := gradientFalls[i][j] * widths[j]
			byJ := gradientFalls[j][i] * widths[i]
			precision.SetSym(i, j, (byI+byJ)/2)
		}
	}
	var cholesky mat.Cholesky
	usable := cholesky.Factorize(precision) && cholesky.Cond() < maxCondition
	if !usable {
		return nil
	}
	upper := new(mat.TriDense)
	cholesky.UTo(upper)
	return upper
}
