package target

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler"
	"mixwell/sampler/dist"
)

func positive(name string, value float64) Param {
	return Param{Name: name, Default: value, Positive: true}
}

var gammaEntry = Entry{
	Name: "gamma", Title: "Gamma", Teaches: "skewed, with a wall at zero: the classic first test",
	Params: []Param{positive("shape", 2), {Name: "rate", Default: 2, Positive: true, AsScale: true}},
	build: func(a []float64) (*Problem, error) {
		truth := distuv.Gamma{Alpha: a[0], Beta: a[1]}
		density := new(dist.Gamma)
		p := single(density, a, halfLine, truth.Mean(), truth.StdDev(), truth.CDF)
		return shared(&gamma{p.New().(*family), density}, p.Truth...), nil
	},
}

// gamma is the default target, so it has a path of its own that skips the derivatives.
type gamma struct {
	*family
	own *dist.Gamma
}

func (g *gamma) LogDensity(x []float64) float64 { return g.own.At(x[0], dist.Log(x[0])) }

var normalEntry = Entry{
	Name: "normal", Title: "Normal", Teaches: "the easy case: the best step is 2.4 standard deviations",
	Params: []Param{{Name: "mean"}, positive("sd", 1)},
	build:  func(a []float64) (*Problem, error) { return newGaussian(a[0], a[1], 0, 1), nil },
}

var betaEntry = Entry{
	Name: "beta", Title: "Beta", Teaches: "two walls: proposals outside them are rejected",
	Params: []Param{positive("a", 2), positive("b", 5)},
	build: func(a []float64) (*Problem, error) {
		truth := distuv.Beta{Alpha: a[0], Beta: a[1]}
		return single(new(dist.Beta), a, sampler.Interval{Lo: 0, Hi: 1}, truth.Mean(), truth.StdDev(), truth.CDF), nil
	},
}

var exponentialEntry = Entry{
	Name: "exponential", Title: "Exponential", Teaches: "the peak is on the wall, where a plain KDE goes wrong",
	Params: []Param{positive("rate", 1)},
	build: func(a []float64) (*Problem, error) {
		return single(new(dist.Exponential), a, halfLine, 1/a[0], 1/a[0], distuv.Exponential{Rate: a[0]}.CDF), nil
	},
}

var logNormalEntry = Entry{
	Name: "lognormal", Title: "Lognormal", Teaches: "a long tail that suits steps which multiply (try mh)",
	Params: []Param{{Name: "meanlog"}, positive("sdlog", 1)},
	build: func(a []float64) (*Problem, error) {
		truth := distuv.LogNormal{Mu: a[0], Sigma: a[1]}
		return single(new(dist.LogNormal), a, halfLine, truth.Mean(), truth.StdDev(), truth.CDF), nil
	},
}

var studentEntry = Entry{
	Name: "student_t", Title: "Student t", Teaches: "heavy tails: rare, long excursions",
	Params: []Param{positive("df", 4), {Name: "location"}, positive("scale", 1)},
	build: func(a []float64) (*Problem, error) {
		truth := distuv.StudentsT{Nu: a[0], Mu: a[1], Sigma: a[2]}
		mean, sd := math.NaN(), math.NaN()
		if truth.Nu > 1 {
			mean = truth.Mu
		}
		if truth.Nu > 2 {
			sd = truth.StdDev()
		}
		return single(new(dist.StudentT), a, sampler.RealLine(), mean, sd, truth.CDF), nil
	},
}

var cauchyEntry = Entry{
	Name: "cauchy", Title: "Cauchy", Teaches: "no mean at all: the running average never settles",
	Params: []Param{{Name: "location"}, positive("scale", 1)},
	build: func(a []float64) (*Problem, error) {
		cdf := func(x float64) float64 { return 0.5 + math.Atan((x-a[0])/a[1])/math.Pi }
		return single(new(dist.Cauchy), a, sampler.RealLine(), math.NaN(), math.NaN(), cdf), nil
	},
}

var uniformEntry = Entry{
	Name: "uniform", Title: "Uniform", Teaches: "flat: only the walls ever reject",
	Params: []Param{{Name: "lo"}, {Name: "hi", Default: 1}},
	build: func(a []float64) (*Problem, error) {
		if a[0] >= a[1] {
			return nil, fmt.Errorf("lo, %g, must be below hi, %g", a[0], a[1])
		}
		truth := distuv.Uniform{Min: a[0], Max: a[1]}
		return single(dist.Uniform{}, a, sampler.Interval{Lo: a[0], Hi: a[1]}, truth.Mean(), truth.StdDev(), truth.CDF), nil
	},
}
