package target

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
)

// bivariate is a target of two variables, x and y.
type bivariate struct {
	builtin
	// logDensity returns the log density and its derivatives in x and y.
	logDensity func(x, y float64) (value, dx, dy float64)
	// draw returns an independent draw.
	draw func(random *rand.Rand) (x, y float64)
	// If one variable is normal given the other, conditional returns its distribution, and
	// normalVariable is its index. Otherwise conditional is nil.
	conditional    func(other float64) (mean, sd float64)
	normalVariable int
}

func (b *bivariate) LogDensity(x []float64) float64 {
	value, _, _ := b.logDensity(x[0], x[1])
	return value
}

func (b *bivariate) LogDensityGradient(x, gradient []float64) (value float64) {
	value, gradient[0], gradient[1] = b.logDensity(x[0], x[1])
	return value
}

func (b *bivariate) Conditional(i int, x []float64) (mean, sd float64, normal bool) {
	if b.conditional == nil || i != b.normalVariable {
		return 0, 0, false
	}
	mean, sd = b.conditional(x[1-i])
	return mean, sd, true
}

var bananaEntry = Entry{
	Name:    "banana",
	Title:   "Banana",
	Teaches: "a curved ridge: no one step shape fits everywhere",
	build:   buildBanana,
}

// buildBanana builds x ~ normal(0, 1), y ~ normal((x² - 1)/2, 0.7).
func buildBanana([]float64) (*Problem, error) {
	const ridgeSD = 0.7
	yGivenX := func(x float64) (mean, sd float64) { return (x*x - 1) / 2, ridgeSD }
	banana := &bivariate{
		builtin: unbounded(2),
		logDensity: func(x, y float64) (value, dx, dy float64) {
			z := (y - (x*x-1)/2) / ridgeSD
			value = -(x*x + z*z) / 2
			dx = x*z/ridgeSD - x
			dy = -z / ridgeSD
			return value, dx, dy
		},
		draw: func(random *rand.Rand) (x, y float64) {
			x = random.NormFloat64()
			mean, sd := yGivenX(x)
			return x, mean + sd*random.NormFloat64()
		},
		conditional:    yGivenX,
		normalVariable: 1,
	}
	return newProblem(banana, normalMarginal(0, 1), averagedNormal(yGivenX)), nil
}

var funnelEntry = Entry{
	Name:    "funnel",
	Title:   "Funnel",
	Teaches: "a neck too narrow for any one step size: divergences",
	build:   buildFunnel,
}

// buildFunnel builds y ~ normal(0, 3), x ~ normal(0, exp(y/2)) (Neal 2003).
func buildFunnel([]float64) (*Problem, error) {
	const ySD = 3
	xGivenY := func(y float64) (mean, sd float64) { return 0, math.Exp(y / 2) }
	funnel := &bivariate{
		builtin: unbounded(2),
		logDensity: func(x, y float64) (value, dx, dy float64) {
			xOverVariance := x * math.Exp(-y)
			value = -(y*y/(ySD*ySD) + y + x*xOverVariance) / 2
			dx = -xOverVariance
			dy = (x*xOverVariance-1)/2 - y/(ySD*ySD)
			return value, dx, dy
		},
		draw: func(random *rand.Rand) (x, y float64) {
			y = ySD * random.NormFloat64()
			mean, sd := xGivenY(y)
			return mean + sd*random.NormFloat64(), y
		},
		conditional:    xGivenY,
		normalVariable: 0,
	}
	xMarginal := averagedNormal(func(z float64) (mean, sd float64) { return xGivenY(ySD * z) })
	return newProblem(funnel, xMarginal, normalMarginal(0, ySD)), nil
}

var donutEntry = Entry{
	Name:    "donut",
	Title:   "Donut",
	Teaches: "the mean is where the chain never goes",
	build:   buildDonut,
}

const (
	donutRadius = 3
	donutSD     = 0.3
)

// buildDonut builds a density that falls off like a normal with the distance from a circle.
func buildDonut([]float64) (*Problem, error) {
	donut := &bivariate{builtin: unbounded(2), logDensity: donutLogDensity, draw: drawDonut}
	marginal := donutMarginal()
	return newProblem(donut, marginal, marginal), nil
}

func donutLogDensity(x, y float64) (value, dx, dy float64) {
	r := math.Sqrt(x*x + y*y)
	z := (r - donutRadius) / donutSD
	slopeOverR := -z / (donutSD * max(r, 1e-300)) // max avoids dividing by zero at the origin
	return -z * z / 2, slopeOverR * x, slopeOverR * y
}

// drawDonut draws an angle and a radius. A circle's length grows with its radius, so a normal
// radius is kept with a chance in proportion to its size.
func drawDonut(random *rand.Rand) (x, y float64) {
	const greatestRadius = donutRadius + 10*donutSD
	for {
		radius := donutRadius + donutSD*random.NormFloat64()
		if greatestRadius*random.Float64() < radius {
			sin, cos := math.Sincos(2 * math.Pi * random.Float64())
			return radius * cos, radius * sin
		}
	}
}

// donutMarginal returns the marginal of either variable, by summing the density over a grid.
func donutMarginal() *Marginal {
	const edge = donutRadius + 8*donutSD
	xs := floats.Span(make([]float64, 2001), -edge, edge)
	ys := floats.Span(make([]float64, 81), -edge, edge)
	heights := make([]float64, len(xs))
	for i, x := range xs {
		for _, y := range ys {
			value, _, _ := donutLogDensity(x, y)
			heights[i] += math.Exp(value)
		}
	}
	marginal := Tabulated(xs, heights, sampler.RealLine())
	marginal.Mean = 0 // exact by symmetry, where the sum has rounding error
	return marginal
}
