package target

import (
	"fmt"
	"math"
	"slices"

	"mixwell/sampler/dist"
)

var gaussianEntry = Entry{
	Name: "gaussian", Title: "Gaussian", Teaches: "correlation: a ridge that slows Gibbs and random walks",
	Params: []Param{{Name: "rho", Default: 0.9, ZeroWith: "dim"}, positive("dim", 2)},
	build: func(a []float64) (*Problem, error) {
		switch rho, dim := a[0], a[1]; {
		case math.Abs(rho) >= 1:
			return nil, fmt.Errorf("rho must lie strictly between -1 and 1, not %g", rho)
		case dim != math.Trunc(dim) || dim > MaxVariables:
			return nil, fmt.Errorf("dim must be a whole number up to %d, not %g", MaxVariables, dim)
		}
		return newGaussian(0, 1, a[0], int(a[1])), nil
	},
}

var manyDimensions = Preset{"gaussian(dim=50)", "dimension: random walks crawl where gradients still fly"}

// gaussian is normal in every variable, each with the correlation rho to the one before.
type gaussian struct {
	builtin
	mean, sd, rho float64
	innovation    float64 // the sd of a variable given the one before
	first, rest   dist.Normal
}

func newGaussian(mean, sd, rho float64, dim int) *Problem {
	g := &gaussian{builtin: unboundedIn(dim), mean: mean, sd: sd, rho: rho, innovation: sd * math.Sqrt(1-rho*rho)}
	g.LogDensity(make([]float64, 2)) // fills the densities' caches, after which chains only read them
	marginal := normalMixture([]component{{1, mean, sd}})
	return shared(g, slices.Repeat([]*Marginal{marginal}, dim)...)
}

func (g *gaussian) LogDensity(x []float64) float64 { return g.LogDensityGradient(x, nil) }

func (g *gaussian) LogDensityGradient(x, gradient []float64) float64 {
	total, slope, _, _, _ := g.first.Eval(x[0], g.mean, g.sd, 0)
	for i := 1; i < len(x); i++ {
		term, dx, dMean, _, _ := g.rest.Eval(x[i], g.mean+g.rho*(x[i-1]-g.mean), g.innovation, 0)
		if gradient != nil {
			gradient[i-1] = slope + g.rho*dMean
		}
		total, slope = total+term, dx
	}
	if gradient != nil {
		gradient[len(x)-1] = slope
	}
	return total
}

func (g *gaussian) Conditional(i int, x []float64) (mean, sd float64, normal bool) {
	pull, precision := 0.0, 1-g.rho*g.rho // both times the innovation's variance
	for _, neighbour := range [2]int{i - 1, i + 1} {
		if neighbour >= 0 && neighbour < len(x) {
			pull += g.rho * (x[neighbour] - g.mean)
			precision += g.rho * g.rho
		}
	}
	return g.mean + pull/precision, g.innovation / math.Sqrt(precision), true
}
