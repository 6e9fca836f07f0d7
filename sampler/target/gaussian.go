package target

import (
	"fmt"
	"math"
	"slices"

	"mixwell/sampler/dist"
)

var gaussianEntry = Entry{
	Name:    "gaussian",
	Title:   "Gaussian",
	Teaches: "correlation: a ridge that slows Gibbs and random walks",
	Params:  []Param{{Name: "rho", Default: 0.9, ZeroWith: "dim"}, positive("dim", 2)},
	build: func(args []float64) (*Problem, error) {
		const mean, sd = 0, 1
		rho, dim := args[0], args[1]
		if math.Abs(rho) >= 1 {
			return nil, fmt.Errorf("rho must lie strictly between -1 and 1, not %g", rho)
		}
		if dim != math.Trunc(dim) || dim > MaxVariables {
			return nil, fmt.Errorf("dim must be a whole number up to %d, not %g", MaxVariables, dim)
		}
		return gaussianProblem(mean, sd, rho, int(dim)), nil
	},
}

var manyDimensions = Preset{
	Text:    "gaussian(dim=50)",
	Teaches: "dimension: random walks crawl where gradients still fly",
}

// gaussian is a stationary AR(1) series. Every variable is normal(mean, sd), and has correlation
// rho with the one before:
//
//	x[0] ~ normal(mean, sd)
//	x[i] ~ normal(mean + rho (x[i-1] - mean), innovationSD)
type gaussian struct {
	builtin
	mean, sd, rho float64
	innovationSD  float64          // sd √(1 - rho²)
	first, rest   dist.FixedNormal // the densities of x[0], and of each later variable
}

func gaussianProblem(mean, sd, rho float64, dim int) *Problem {
	g := &gaussian{
		builtin:      unbounded(dim),
		mean:         mean,
		sd:           sd,
		rho:          rho,
		innovationSD: sd * math.Sqrt(1-rho*rho),
	}
	g.first = dist.NewFixedNormal(sd)
	g.rest = dist.NewFixedNormal(g.innovationSD)
	truth := slices.Repeat([]*Marginal{normalMarginal(mean, sd)}, dim)
	return newProblem(g, truth...)
}

func (g *gaussian) LogDensity(x []float64) float64 { return g.LogDensityGradient(x, nil) }

// LogDensityGradient skips the gradient if it is nil.
func (g *gaussian) LogDensityGradient(x, gradient []float64) float64 {
	// A variable appears in its own term and in the mean of the next. ownSlope is the derivative
	// of the latest term in its own variable.
	total, dMean := g.first.At(x[0], g.mean)
	ownSlope := -dMean
	for i := 1; i < len(x); i++ {
		expected := g.mean + g.rho*(x[i-1]-g.mean)
		term, dMean := g.rest.At(x[i], expected)
		if gradient != nil {
			gradient[i-1] = ownSlope + g.rho*dMean
		}
		total += term
		ownSlope = -dMean
	}
	if gradient != nil {
		gradient[len(x)-1] = ownSlope
	}
	return total
}

// Conditional returns the distribution of x[i] given the others. Only its neighbours matter.
func (g *gaussian) Conditional(i int, x []float64) (mean, sd float64, normal bool) {
	// Both sums are in units of 1/innovationSD².
	weightedOffsets := 0.0
	precision := 1 - g.rho*g.rho
	for _, neighbour := range [2]int{i - 1, i + 1} {
		if neighbour >= 0 && neighbour < len(x) {
			weightedOffsets += g.rho * (x[neighbour] - g.mean)
			precision += g.rho * g.rho
		}
	}
	return g.mean + weightedOffsets/precision, g.innovationSD / math.Sqrt(precision), true
}
