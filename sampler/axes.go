package sampler

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// This file has the linear algebra of fit.go.

// startingBasis returns count directions, one to a row, from which to search for axes.
// Each is the sum of the residuals over a stretch of the history.
func (c *cloud) startingBasis(count int) *mat.Dense {
	points, dim := c.draws.Dims()
	basis := mat.NewDense(count, dim, nil)
	// The residuals of all points sum to zero. Leaving one out keeps the rows independent.
	for i := range points - 1 {
		row := basis.RawRowView(i * count / (points - 1))
		floats.Add(row, c.draws.RawRowView(i))
		floats.Add(row, c.gradients.RawRowView(i))
	}
	orthonormalise(basis)
	return basis
}

// searchForAxes turns a basis towards the directions in which the residuals are largest, by one
// round of subspace iteration. It returns the worthwhile axes in that space, and the new basis.
func (c *cloud) searchForAxes(start *mat.Dense) ([]axis, *mat.Dense) {
	var residuals, scores, basis mat.Dense
	residuals.Add(c.draws, c.gradients)
	scores.Mul(&residuals, start.T())
	basis.Mul(scores.T(), &residuals)
	orthonormalise(&basis)

	var draws, gradients mat.Dense
	draws.Mul(c.draws, basis.T())
	gradients.Mul(c.gradients, basis.T())
	scores.Add(&draws, &gradients)
	chance := c.chanceResidual(&residuals, &scores)

	var axes []axis
	for _, a := range solveForAxes(&draws, &gradients) {
		inBasis := mat.NewVecDense(len(a.direction), a.direction)
		var along, direction mat.VecDense
		along.MulVec(&scores, inBasis)
		if mat.Dot(&along, &along) > chance {
			direction.MulVec(basis.T(), inBasis)
			axes = append(axes, axis{direction: direction.RawVector().Data, stretch: a.stretch})
		}
	}
	return worthwhileAxes(axes), &basis
}

// chanceResidual returns the greatest sum of squared residuals that noise would give any direction.
// The scores are the residuals' coordinates in a basis, and all that lies outside it is noise.
func (c *cloud) chanceResidual(residuals, scores *mat.Dense) float64 {
	const margin = 1.5 // for noise that is not normal, and for draws that are not independent
	_, dim := residuals.Dims()
	_, count := scores.Dims()
	if count == dim {
		return 0
	}
	outside := sumOfSquares(residuals) - sumOfSquares(scores)
	unexplainedShare := 1 - float64(count)/float64(c.distinct)
	perDirection := outside / float64(dim-count) / unexplainedShare
	// The best of many directions beats the average by this factor (Marchenko and Pastur 1967).
	luck := math.Pow(1+math.Sqrt(float64(dim)/float64(c.distinct)), 2)
	return margin * luck * perDirection
}

func sumOfSquares(m *mat.Dense) float64 {
	values := m.RawMatrix().Data
	return floats.Dot(values, values)
}

// orthonormalise gives the rows a length of 1 and sets them at right angles, by Gram-Schmidt.
func orthonormalise(m *mat.Dense) {
	rows, _ := m.Dims()
	for i := range rows {
		row := m.RawRowView(i)
		for range 2 { // the second pass removes the rounding error of the first
			for j := range i {
				earlier := m.RawRowView(j)
				floats.AddScaled(row, -floats.Dot(row, earlier), earlier)
			}
		}
		floats.Scale(1/math.Sqrt(floats.Dot(row, row)), row)
	}
}

// solveForAxes returns all the axes of the Σ for which Σ·G·Σ = D, where D is the covariance of
// the draws and G that of the gradients. It returns nil if either is singular. With G = Uᵀ·U,
//
//	Σ = U⁻¹ · (U·D·Uᵀ)^(1/2) · U⁻ᵀ
func solveForAxes(draws, gradients *mat.Dense) []axis {
	var cholesky mat.Cholesky
	if !isPositiveAndFinite(sumOfSquares(gradients)) || !cholesky.Factorize(scatter(gradients)) {
		return nil
	}
	var upper, inverse mat.TriDense
	cholesky.UTo(&upper)
	if err := inverse.InverseTri(&upper); err != nil {
		return nil
	}
	_, dim := draws.Dims()
	var middle mat.Dense
	middle.Product(&upper, scatter(draws), upper.T())
	middleAxes := principalAxes(mat.NewSymDense(dim, middle.RawMatrix().Data))
	if middleAxes == nil {
		return nil
	}

	// The square root of the middle is halfᵀ·half.
	half := mat.NewDense(dim, dim, nil)
	for i, a := range middleAxes {
		floats.ScaleTo(half.RawRowView(i), math.Sqrt(a.stretch), a.direction)
	}
	var factor mat.Dense
	factor.Mul(&inverse, half.T())
	var covariance mat.SymDense
	covariance.SymOuterK(1, &factor)
	return principalAxes(&covariance)
}

// scatter returns mᵀ·m, which is in proportion to the covariance of rows whose mean is zero.
func scatter(m *mat.Dense) *mat.SymDense {
	var product mat.SymDense
	product.SymOuterK(1, m.T())
	for i := range product.SymmetricDim() {
		product.SetSym(i, i, product.At(i, i)*(1+ridge))
	}
	return &product
}

// principalAxes returns a covariance's eigenvectors, each with the standard deviation along it.
// It returns nil unless the covariance is finite and positive definite.
func principalAxes(covariance *mat.SymDense) []axis {
	var eigen mat.EigenSym
	if !isPositiveAndFinite(mat.Norm(covariance, 1)) || !eigen.Factorize(covariance, true) {
		return nil
	}
	variances := eigen.Values(nil)
	if !isPositiveAndFinite(slices.Min(variances)) {
		return nil
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	axes := make([]axis, len(variances))
	for i, variance := range variances {
		axes[i] = axis{direction: mat.Col(nil, i, &vectors), stretch: math.Sqrt(variance)}
	}
	return axes
}

// triangular returns a low-rank metric in the triangular form.
// If rounding makes that impossible, it returns only the scales.
func (m *Metric) triangular() *Metric {
	dim := len(m.scale)
	covariance := mat.NewSymDense(dim, nil)
	for i := range dim {
		covariance.SetSym(i, i, 1)
	}
	for _, a := range m.axes {
		direction := mat.NewVecDense(dim, a.direction)
		covariance.SymRankOne(covariance, a.stretch*a.stretch-1, direction)
	}
	if dense := newDenseMetric(covariance, m.scale); dense != nil {
		return dense
	}
	return &Metric{scale: m.scale}
}
