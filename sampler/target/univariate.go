package target

import (
	"math"

	"mixwell/sampler"
	"mixwell/sampler/dist"
)

// univariate is a target of one variable: a distribution with its parameters fixed.
type univariate struct {
	builtin
	curve dist.Curve
}

func newUnivariate(curve dist.Curve, support sampler.Interval) *univariate {
	return &univariate{builtin: builtin{support: []sampler.Interval{support}}, curve: curve}
}

func (u *univariate) LogDensity(x []float64) float64 {
	logDensity, _ := u.curve(x[0])
	return logDensity
}

func (u *univariate) LogDensityGradient(x, gradient []float64) (logDensity float64) {
	logDensity, gradient[0] = u.curve(x[0])
	return logDensity
}

// marginal returns the target's true distribution. The given cdf is called only on the support.
func (u *univariate) marginal(mean, sd float64, cdf func(float64) float64) *Marginal {
	support := u.support[0]
	density := func(x float64) float64 { return math.Exp(u.LogDensity([]float64{x})) }
	cdfAnywhere := func(x float64) float64 { return cdf(support.Nearest(x)) }
	return NewMarginal(mean, sd, density, cdfAnywhere, support)
}

// problem returns the problem of sampling u, whose true moments and CDF are given.
func (u *univariate) problem(mean, sd float64, cdf func(float64) float64) *Problem {
	return newProblem(u, u.marginal(mean, sd, cdf))
}
