package target

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler"
	"mixwell/sampler/dist"
)

var (
	halfLine     = sampler.Interval{Lo: 0, Hi: math.Inf(1)}
	unitInterval = sampler.Interval{Lo: 0, Hi: 1}
)

var gammaEntry = Entry{
	Name:    "gamma",
	Title:   "Gamma",
	Teaches: "skewed, with a wall at zero: the classic first test",
	Params: []Param{
		positive("shape", 2),
		{Name: "rate", Default: 2, Positive: true, AsScale: true},
	},
	build: func(args []float64) (*Problem, error) {
		truth := distuv.Gamma{Alpha: args[0], Beta: args[1]}
		density := dist.NewFixedGamma(args[0], args[1])
		g := &gamma{univariate: newUnivariate(density.Curve, halfLine), density: density}
		return newProblem(g, g.marginal(truth.Mean(), truth.StdDev(), truth.CDF)), nil
	},
}

// gamma is the default target, so it has a faster LogDensity that computes no derivatives.
type gamma struct {
	*univariate
	density dist.FixedGamma
}

func (g *gamma) LogDensity(x []float64) float64 { return g.LogDensityOf(x[0]) }

// LogDensityOf implements [sampler.Scalar].
func (g *gamma) LogDensityOf(x float64) float64 { return g.density.At(x, dist.Log(x)) }

var normalEntry = Entry{
	Name:    "normal",
	Title:   "Normal",
	Teaches: "the easy case: the best step is 2.4 standard deviations",
	Params:  []Param{{Name: "mean"}, positive("sd", 1)},
	build: func(args []float64) (*Problem, error) {
		const rho, dim = 0, 1
		mean, sd := args[0], args[1]
		return gaussianProblem(mean, sd, rho, dim), nil
	},
}

var betaEntry = Entry{
	Name:    "beta",
	Title:   "Beta",
	Teaches: "two walls: proposals outside them are rejected",
	Params:  []Param{positive("a", 2), positive("b", 5)},
	build: func(args []float64) (*Problem, error) {
		truth := distuv.Beta{Alpha: args[0], Beta: args[1]}
		u := newUnivariate(dist.BetaCurve(args[0], args[1]), unitInterval)
		return u.problem(truth.Mean(), truth.StdDev(), truth.CDF), nil
	},
}

var exponentialEntry = Entry{
	Name:    "exponential",
	Title:   "Exponential",
	Teaches: "the peak is on the wall, where a plain KDE goes wrong",
	Params:  []Param{positive("rate", 1)},
	build: func(args []float64) (*Problem, error) {
		truth := distuv.Exponential{Rate: args[0]}
		u := newUnivariate(dist.ExponentialCurve(args[0]), halfLine)
		return u.problem(truth.Mean(), truth.StdDev(), truth.CDF), nil
	},
}

var logNormalEntry = Entry{
	Name:    "lognormal",
	Title:   "Lognormal",
	Teaches: "a long tail that suits steps which multiply (try mh)",
	Params:  []Param{{Name: "meanlog"}, positive("sdlog", 1)},
	build: func(args []float64) (*Problem, error) {
		truth := distuv.LogNormal{Mu: args[0], Sigma: args[1]}
		u := newUnivariate(dist.LogNormalCurve(args[0], args[1]), halfLine)
		return u.problem(truth.Mean(), truth.StdDev(), truth.CDF), nil
	},
}

var studentEntry = Entry{
	Name:    "student_t",
	Title:   "Student t",
	Teaches: "heavy tails: rare, long excursions",
	Params:  []Param{positive("df", 4), {Name: "location"}, positive("scale", 1)},
	build: func(args []float64) (*Problem, error) {
		truth := distuv.StudentsT{Nu: args[0], Mu: args[1], Sigma: args[2]}
		mean, sd := math.NaN(), math.NaN()
		if truth.Nu > 1 {
			mean = truth.Mu
		}
		if truth.Nu > 2 {
			sd = truth.StdDev()
		}
		u := newUnivariate(dist.StudentTCurve(args[0], args[1], args[2]), sampler.RealLine())
		return u.problem(mean, sd, truth.CDF), nil
	},
}

var cauchyEntry = Entry{
	Name:    "cauchy",
	Title:   "Cauchy",
	Teaches: "no mean at all: the running average never settles",
	Params:  []Param{{Name: "location"}, positive("scale", 1)},
	build: func(args []float64) (*Problem, error) {
		location, scale := args[0], args[1]
		cdf := func(x float64) float64 { return 0.5 + math.Atan((x-location)/scale)/math.Pi }
		const df = 1
		u := newUnivariate(dist.StudentTCurve(df, location, scale), sampler.RealLine())
		return u.problem(math.NaN(), math.NaN(), cdf), nil
	},
}

var uniformEntry = Entry{
	Name:    "uniform",
	Title:   "Uniform",
	Teaches: "flat: only the walls ever reject",
	Params:  []Param{{Name: "lo"}, {Name: "hi", Default: 1}},
	build: func(args []float64) (*Problem, error) {
		lo, hi := args[0], args[1]
		if lo >= hi {
			return nil, fmt.Errorf("lo, %g, must be below hi, %g", lo, hi)
		}
		truth := distuv.Uniform{Min: lo, Max: hi}
		u := newUnivariate(dist.UniformCurve(lo, hi), sampler.Interval{Lo: lo, Hi: hi})
		return u.problem(truth.Mean(), truth.StdDev(), truth.CDF), nil
	},
}
