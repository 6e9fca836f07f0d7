package target

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
)

// plane is a target of x and y. One of them may be normal given the other.
type plane struct {
	builtin
	logDensity func(x, y float64) (value, dx, dy float64)
	normalIn   int // the variable with a normal conditional
	given      func(other float64) (mean, sd float64)
}

func (p *plane) LogDensity(x []float64) float64 {
	value, _, _ := p.logDensity(x[0], x[1])
	return value
}

func (p *plane) LogDensityGradient(x, gradient []float64) (value float64) {
	value, gradient[0], gradient[1] = p.logDensity(x[0], x[1])
	return value
}

func (p *plane) Conditional(i int, x []float64) (mean, sd float64, normal bool) {
	if p.given == nil || i != p.normalIn {
		return 0, 0, false
	}
	mean, sd = p.given(x[1-i])
	return mean, sd, true
}

// The banana is x ~ normal(0, 1), y ~ normal((x² - 1)/2, 0.7).
var bananaEntry = Entry{
	Name: "banana", Title: "Banana", Teaches: "a curved ridge: no one step shape fits everywhere",
	build: func([]float64) (*Problem, error) {
		const sd = 0.7
		p := &plane{builtin: unboundedIn(2), normalIn: 1}
		p.given = func(x float64) (float64, float64) { return (x*x - 1) / 2, sd }
		p.logDensity = func(x, y float64) (value, dx, dy float64) {
			z := (y - (x*x-1)/2) / sd
			return -(x*x + z*z) / 2, x*z/sd - x, -z / sd
		}
		return shared(p, normalMixture([]component{{1, 0, 1}}), averagedNormal(p.given)), nil
	},
}

// The funnel is y ~ normal(0, 3), x ~ normal(0, exp(y/2)) (Neal 2003).
var funnelEntry = Entry{
	Name: "funnel", Title: "Funnel", Teaches: "a neck too narrow for any one step size: divergences",
	build: func([]float64) (*Problem, error) {
		const sd = 3
		p := &plane{builtin: unboundedIn(2), normalIn: 0}
		p.given = func(y float64) (float64, float64) { return 0, math.Exp(y / 2) }
		p.logDensity = func(x, y float64) (value, dx, dy float64) {
			pull := x * math.Exp(-y)
			return -(y*y/(sd*sd) + y + x*pull) / 2, -pull, (x*pull-1)/2 - y/(sd*sd)
		}
		x := averagedNormal(func(z float64) (float64, float64) { return p.given(sd * z) })
		return shared(p, x, normalMixture([]component{{1, 0, sd}})), nil
	},
}

// The donut's density falls off normally with the distance from a circle.
var donutEntry = Entry{
	Name: "donut", Title: "Donut", Teaches: "the mean is where the chain never goes",
	build: func([]float64) (*Problem, error) {
		const radius, sd = 3, 0.3
		p := &plane{builtin: unboundedIn(2)}
		p.logDensity = func(x, y float64) (value, dx, dy float64) {
			r := math.Sqrt(x*x + y*y)
			z := (r - radius) / sd
			pull := -z / (sd * max(r, 1e-300))
			return -z * z / 2, pull * x, pull * y
		}
		const edge = radius + 8*sd
		xs, ys := floats.Span(make([]float64, 2001), -edge, edge), floats.Span(make([]float64, 81), -edge, edge)
		heights := make([]float64, len(xs))
		for i, x := range xs {
			for _, y := range ys {
				value, _, _ := p.logDensity(x, y)
				heights[i] += math.Exp(value)
			}
		}
		marginal := Tabulated(xs, heights, sampler.RealLine())
		marginal.Mean = 0 // by symmetry, without the rounding
		return shared(p, marginal, marginal), nil
	},
}
