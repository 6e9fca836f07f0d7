package sampler

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// normalHistory returns points with the gradients of a normal whose precision is given.
// Each point is made from standard normal numbers, by the given matrix.
func normalHistory(points int, precision, factor mat.Matrix) history {
	random := NewRandom(1, 0)
	dim, _ := precision.Dims()
	var h history
	for draw := range points {
		z := mat.NewVecDense(dim, nil)
		for i := range dim {
			z.SetVec(i, random.Normal())
		}
		var x, gradient mat.VecDense
		x.MulVec(factor, z)
		gradient.MulVec(precision, &x)
		gradient.ScaleVec(-1, &gradient)
		h.add(draw, 0, x.RawVector().Data, gradient.RawVector().Data)
	}
	return h
}

// matrixOf returns the L by which a metric multiplies.
func matrixOf(m *Metric) *mat.Dense {
	dim := len(m.scale)
	l := mat.NewDense(dim, dim, nil)
	for j := range dim {
		column := make([]float64, dim)
		column[j] = 1
		m.shape(column)
		l.SetCol(j, column)
	}
	return l
}

// elongationUnder returns a normal's greatest width divided by its least, in a metric's units.
func elongationUnder(m *Metric, precision mat.Matrix) float64 {
	l := matrixOf(m)
	var whitened mat.Dense
	whitened.Product(l.T(), precision, l)
	return math.Sqrt(mat.Cond(&whitened, 2))
}

func identity(dim int) *mat.DiagDense {
	return mat.NewDiagDense(dim, slices.Repeat([]float64{1}, dim))
}

func TestFitIsExactOnANormalHoweverItWasSampled(t *testing.T) {
	const dim = 24
	// This is the precision of a random walk, whose values are all but collinear.
	precision := mat.NewSymDense(dim, nil)
	for i := range dim {
		precision.SetSym(i, i, 2)
		if i > 0 {
			precision.SetSym(i, i-1, -1)
		}
	}
	precision.SetSym(dim-1, dim-1, 1)
	h := normalHistory(40, precision, identity(dim)) // the draws have none of its correlation

	for _, followsGradient := range []bool{true, false} {
		f, ok := fitMetric(h, fit{}, followsGradient)
		if !ok {
			t.Fatal("no fit")
		}
		if elongation := elongationUnder(f.metric, precision); elongation > 1.001 {
			t.Errorf("the elongation is %g, want 1", elongation)
		}
		if f.misfit > 1e-6 {
			t.Errorf("the misfit is %g, want 0", f.misfit)
		}
	}
}

func TestFitFindsAxesFromFewerDrawsThanVariables(t *testing.T) {
	const dim, points = 200, 60
	// The posterior of a mean m and effects z ~ normal(0, 1), with m + z[i] known to within 0.2.
	precision := mat.NewSymDense(dim, nil)
	precision.SetSym(0, 0, 25*(dim-1))
	for i := 1; i < dim; i++ {
		precision.SetSym(i, i, 26)
		precision.SetSym(0, i, 25)
	}
	var cholesky mat.Cholesky
	cholesky.Factorize(precision)
	var factor mat.Dense
	if err := factor.Inverse(cholesky.RawU()); err != nil {
		t.Fatal(err)
	}

	f, _ := fitMetric(normalHistory(points, precision, &factor), fit{}, true)
	diagonal := elongationUnder(&Metric{scale: f.metric.scale}, precision)
	lowRank := elongationUnder(f.metric, precision)
	if f.rank > 2 || diagonal < 5 || lowRank > 1.15 {
		t.Errorf("rank %d takes the elongation from %.2f to %.2f", f.rank, diagonal, lowRank)
	}
}

func TestNoiseAddsNoRank(t *testing.T) {
	const dim = 300
	random := NewRandom(1, 0)
	for _, points := range []int{20, 60, 300} {
		var h history
		x := make([]float64, dim)
		gradient := make([]float64, dim)
		for draw := range points {
			// Independent Laplace variables, whose gradients are far from linear.
			for i := range x {
				x[i] = math.Copysign(random.logUniform(), random.Normal())
				gradient[i] = -math.Copysign(1, x[i])
			}
			h.add(draw, 0, x, gradient)
		}
		if f, _ := fitMetric(h, fit{}, true); f.metric.Dense() {
			t.Errorf("%d points gave rank %d", points, f.rank)
		}
	}
}

func TestMetricFormsAgree(t *testing.T) {
	lowRank := &Metric{
		scale: []float64{2, 0.5, 10},
		axes: []axis{
			{direction: []float64{0.6, 0.8, 0}, stretch: 5},
			{direction: []float64{0.48, -0.36, 0.8}, stretch: 0.1},
		},
	}
	var covariances [2]mat.SymDense
	for i, m := range []*Metric{lowRank, lowRank.triangular()} {
		l := matrixOf(m)
		covariances[i].SymOuterK(1, l)

		gradient := []float64{1, -2, 3}
		var want mat.VecDense
		want.MulVec(l.T(), mat.NewVecDense(3, gradient))
		force := make([]float64, 3)
		m.shapeGradient(force, gradient)
		if !floats.EqualApprox(force, want.RawVector().Data, 1e-12) {
			t.Errorf("form %d: the force is %v, want %v", i, force, want.RawVector().Data)
		}
	}
	if !mat.EqualApprox(&covariances[0], &covariances[1], 1e-12) {
		t.Error("the two forms have different covariances")
	}
}

func TestHistoryDropsOnlyTheApproach(t *testing.T) {
	const draws = 200
	for _, approach := range []int{0, 120} {
		random := NewRandom(1, 0)
		var h history
		for draw := range draws {
			shortfall := 10 * float64(max(0, approach-draw))
			h.add(draw, random.Normal()-shortfall, []float64{0}, []float64{0})
		}
		rest, settled := h.withoutApproach(8)
		if first := rest[0].draw; first < approach-1 || first > approach+2 {
			t.Errorf("an approach of %d draws was cut at %d", approach, first)
		}
		if settled != (approach == 0) {
			t.Errorf("after an approach of %d draws, settled is %v", approach, settled)
		}
	}
}

// The first draws of a chain can be repeated, constant in some variables, or vast.
func TestFitSurvivesWildHistories(t *testing.T) {
	random := NewRandom(1, 0)
	sizes := []float64{0, 1e-200, 1e-20, 1, 1, 1, 1, 1e20, 1e200}
	wildVector := func(dim int) []float64 {
		v := make([]float64, dim)
		for i := range v {
			v[i] = sizes[int(random.Uniform()*float64(len(sizes)))]
		}
		return v
	}
	for trial := range 600 {
		dim := []int{2, 3, 5, 40}[trial%4]
		drawSizes := wildVector(dim)
		gradientSizes := wildVector(dim)
		x := make([]float64, dim)
		gradient := make([]float64, dim)
		var h history
		for draw := range 4 + trial%61 {
			if random.Uniform() < 0.8 {
				for i := range x {
					x[i] = drawSizes[i] * random.Normal()
					gradient[i] = gradientSizes[i] * random.Normal()
				}
			}
			h.add(draw, 0, x, gradient)
		}
		f, ok := fitMetric(h, fit{}, true)
		if !ok {
			continue
		}
		step := slices.Repeat([]float64{1}, dim)
		f.metric.shape(step)
		if floats.HasNaN(step) || slices.Contains(step, 0) || math.IsNaN(f.misfit) {
			t.Fatalf("trial %d gave the step %v and the misfit %g", trial, step, f.misfit)
		}
	}
}
