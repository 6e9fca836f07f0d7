package sampler

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// cloud is a history laid out for fitting. Each row of its matrices is one point, less the mean
// of all. They are in units of the scale, which divides a draw and multiplies a gradient.
type cloud struct {
	draws, gradients *mat.Dense
	scale            []float64
	distinct         int // the rows that differ from the one before
}

func newCloud(h history) *cloud {
	dim := len(h[0].position)
	c := &cloud{
		draws:     mat.NewDense(len(h), dim, nil),
		gradients: mat.NewDense(len(h), dim, nil),
		scale:     slices.Repeat([]float64{1}, dim),
		distinct:  h.distinct(),
	}
	// Measuring from the first point makes a constant exactly zero, with no rounding error.
	for i, point := range h {
		floats.SubTo(c.draws.RawRowView(i), point.position, h[0].position)
		floats.SubTo(c.gradients.RawRowView(i), point.gradient, h[0].gradient)
	}
	subtractMeanRow(c.draws)
	subtractMeanRow(c.gradients)
	return c
}

func subtractMeanRow(m *mat.Dense) {
	rows, columns := m.Dims()
	mean := make([]float64, columns)
	for i := range rows {
		floats.AddScaled(mean, 1/float64(rows), m.RawRowView(i))
	}
	for i := range rows {
		floats.Sub(m.RawRowView(i), mean)
	}
}

// rescale multiplies each variable's scale by a factor.
func (c *cloud) rescale(factors []float64) {
	floats.Mul(c.scale, factors)
	points, _ := c.draws.Dims()
	for i := range points {
		floats.Div(c.draws.RawRowView(i), factors)
		floats.Mul(c.gradients.RawRowView(i), factors)
	}
}

// variances are those of one variable's draws, of its gradients, and of their sum, the residual.
type variances struct{ draws, gradients, residuals float64 }

// balancingScale returns the scale at which the draws and the gradients would vary equally.
func (v variances) balancingScale() float64 {
	return math.Sqrt(math.Sqrt(v.draws) / math.Sqrt(v.gradients))
}

// variancesAfter returns what the variances become once the given axes have been allowed for.
func (c *cloud) variancesAfter(axes []axis) []variances {
	points, dim := c.draws.Dims()
	share := 1 / float64(points)
	result := make([]variances, dim)
	draw := make([]float64, dim)
	gradient := make([]float64, dim)
	for i := range points {
		copy(draw, c.draws.RawRowView(i))
		copy(gradient, c.gradients.RawRowView(i))
		for _, a := range axes {
			a.stretchBy(1/a.stretch, draw)
			a.stretchBy(a.stretch, gradient)
		}
		for j, x := range draw {
			g := gradient[j]
			v := &result[j]
			v.draws += share * x * x
			v.gradients += share * g * g
			v.residuals += share * (x + g) * (x + g)
		}
	}
	return result
}
