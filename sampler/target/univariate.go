package target

import (
	"math"

	"mixwell/sampler"
	"mixwell/sampler/dist"
)

// univariate is a target of one variable: a distribution with its parameters fixed.
type univariate struct {
	builtin
	density dist.Density
	a, b, c float64 // the parameters, as density.Eval takes them
}

func newUnivariate(density dist.Density, args []float64, support sampler.Interval) *univariate {
	var padded [3]float64
	copy(padded[:], args)
	u := &univariate{
		builtin: builtin{support: []sampler.Interval{support}},
		density: density,
		a:       padded[0],
		b:       padded[1],
		c:       padded[2],
	}
	// The first evaluation stores the density's normalising constant. Doing it here means that
	// chains only read the density, and so can share it.
	inside, _, _, _ := support.Constrain(0)
	u.LogDensity([]float64{inside})
	return u
}

func (u *univariate) LogDensity(x []float64) float64 {
	logDensity, _, _, _, _ := u.density.Eval(x[0], u.a, u.b, u.c)
	return logDensity
}

func (u *univariate) LogDensityGradient(x, gradient []float64) (logDensity float64) {
	logDensity, gradient[0], _, _, _ = u.density.Eval(x[0], u.a, u.b, u.c)
	return logDensity
}

// marginal returns the target's true distribution. The given cdf is called only on the support.
func (u *univariate) marginal(mean, sd float64, cdf func(float64) float64) *Marginal {
	support := u.support[0]
	density := func(x float64) float64 { return math.Exp(u.LogDensity([]float64{x})) }
	cdfAnywhere := func(x float64) float64 { return cdf(max(support.Lo, min(x, support.Hi))) }
	return NewMarginal(mean, sd, density, cdfAnywhere, support)
}

// problem returns the problem of sampling u, whose true moments and CDF are given.
func (u *univariate) problem(mean, sd float64, cdf func(float64) float64) *Problem {
	return newProblem(u, u.marginal(mean, sd, cdf))
}
