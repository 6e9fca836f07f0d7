package sampler

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// studentT is a multivariate Student t distribution, for use as an independent proposal.
type studentT struct {
	degreesOfFreedom int
	center           []float64
	scale            float64
	shape            *Metric
}

// draw sets x to a random point, and returns the log density there, up to a constant.
func (d *studentT) draw(random *Random, x []float64) float64 {
	chiSquare := 0.0
	for range d.degreesOfFreedom {
		z := random.Normal()
		chiSquare += z * z
	}
	spread := math.Sqrt(float64(d.degreesOfFreedom) / chiSquare)
	for i := range x {
		x[i] = random.Normal() * spread
	}
	logDensity := d.logDensityAtDistance(floats.Dot(x, x))
	d.shape.shape(x)
	floats.AddScaledTo(x, d.center, d.scale, x)
	return logDensity
}

// logDensity returns the log density at x, up to the same constant. It overwrites scratch.
func (d *studentT) logDensity(x, scratch []float64) float64 {
	floats.SubTo(scratch, x, d.center)
	d.shape.unshape(scratch)
	return d.logDensityAtDistance(floats.Dot(scratch, scratch) / (d.scale * d.scale))
}

// logDensityAtDistance takes the squared distance from the centre, in units of scale and shape.
func (d *studentT) logDensityAtDistance(squared float64) float64 {
	nu := float64(d.degreesOfFreedom)
	return -(nu + float64(len(d.center))) / 2 * math.Log1p(squared/nu)
}

// describe tells a watcher that the proposal comes from this distribution.
func (d *studentT) describe(detail *Detail) {
	detail.ProposalDensity = d.marginal
	detail.Ellipse = ellipseOf(d.center, d.scale, d.shape)
}

// marginal returns the density of variable i alone.
func (d studentT) marginal(i int, value float64) float64 {
	return distuv.StudentsT{
		Mu:    d.center[i],
		Sigma: d.scale * d.shape.sd(i),
		Nu:    float64(d.degreesOfFreedom),
	}.Prob(value)
}
