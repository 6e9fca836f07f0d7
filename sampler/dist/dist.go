// Package dist holds the log densities, and their derivatives, that both the
// built-in targets and the model language use.
package dist

import "math"

// Density evaluates one family of distributions. It caches the normalising constant of the
// parameters it last saw, so it may be shared only while they do not change.
type Density interface {
	// Eval returns the normalised log density at x for the parameters a, b and
	// c, and its derivative in each of the four. Unused parameters are ignored.
	// Outside the support, or for impossible parameters, the log density is -Inf.
	Eval(x, a, b, c float64) (logDensity, dx, da, db, dc float64)
}

// Summer is a location-scale family that can sum its log density over many values in one
// call. That pays where calling Eval for each value would cost more than the arithmetic.
type Summer interface {
	// Sum adds up the log densities of len(dLocation) elements. An argument of length 1 is
	// used for every element. Sum fills dLocation with each element's derivative in its
	// location. It returns as dScale the sum of their derivatives in the scale.
	Sum(x, location, scale, dLocation []float64) (logDensity, dScale float64)
}

// Family is one entry in the table of distributions.
type Family struct {
	Name     string
	Params   []string
	Positive []bool // for each parameter, whether it must be above zero
	Discrete bool
	Lo, Hi   float64 // the widest support that any parameters give
	New      func() Density
}

var inf = math.Inf(1)

// Families lists every distribution.
var Families = []Family{
	{
		Name:     "normal",
		Params:   []string{"mean", "sd"},
		Positive: []bool{false, true},
		Lo:       -inf,
		Hi:       inf,
		New:      func() Density { return new(Normal) },
	},
	{
		Name:     "student_t",
		Params:   []string{"df", "location", "scale"},
		Positive: []bool{true, false, true},
		Lo:       -inf,
		Hi:       inf,
		New:      func() Density { return new(StudentT) },
	},
	{
		Name:     "cauchy",
		Params:   []string{"location", "scale"},
		Positive: []bool{false, true},
		Lo:       -inf,
		Hi:       inf,
		New:      func() Density { return new(Cauchy) },
	},
	{
		Name:     "lognormal",
		Params:   []string{"meanlog", "sdlog"},
		Positive: []bool{false, true},
		Lo:       0,
		Hi:       inf,
		New:      func() Density { return new(LogNormal) },
	},
	{
		Name:     "exponential",
		Params:   []string{"rate"},
		Positive: []bool{true},
		Lo:       0,
		Hi:       inf,
		New:      func() Density { return new(Exponential) },
	},
	{
		Name:     "gamma",
		Params:   []string{"shape", "rate"},
		Positive: []bool{true, true},
		Lo:       0,
		Hi:       inf,
		New:      func() Density { return new(Gamma) },
	},
	{
		Name:     "beta",
		Params:   []string{"a", "b"},
		Positive: []bool{true, true},
		Lo:       0,
		Hi:       1,
		New:      func() Density { return new(Beta) },
	},
	{
		Name:     "uniform",
		Params:   []string{"lo", "hi"},
		Positive: []bool{false, false},
		Lo:       -inf,
		Hi:       inf,
		New:      func() Density { return Uniform{} },
	},
	{
		Name:     "bernoulli",
		Params:   []string{"p"},
		Positive: []bool{false},
		Discrete: true,
		Lo:       0,
		Hi:       1,
		New:      func() Density { return Bernoulli{} },
	},
	{
		Name:     "bernoulli_logit",
		Params:   []string{"logit"},
		Positive: []bool{false},
		Discrete: true,
		Lo:       0,
		Hi:       1,
		New:      func() Density { return BernoulliLogit{} },
	},
	{
		Name:     "binomial",
		Params:   []string{"n", "p"},
		Positive: []bool{false, false},
		Discrete: true,
		Lo:       0,
		Hi:       inf,
		New:      func() Density { return Binomial{} },
	},
	{
		Name:     "poisson",
		Params:   []string{"rate"},
		Positive: []bool{false},
		Discrete: true,
		Lo:       0,
		Hi:       inf,
		New:      func() Density { return Poisson{} },
	},
}

// zeroDensity is what Eval returns outside the support, or for impossible parameters.
//
// Each Eval tests that its arguments are valid, and not that they are invalid. A NaN fails
// every comparison, so it then counts as invalid too.
func zeroDensity() (logDensity, dx, da, db, dc float64) { return math.Inf(-1), 0, 0, 0, 0 }

// isPositive reports whether x is above zero. It is false for NaN.
func isPositive(x float64) bool { return x > 0 }

// isProbability reports whether p is from 0 to 1. It is false for NaN.
func isProbability(p float64) bool { return p >= 0 && p <= 1 }

// logPower returns log(x^k) = k·log(x), and its derivative in x.
// For k = 0 both are zero, even at x = 0.
func logPower(k, x, logX float64) (value, derivative float64) {
	if k == 0 {
		return 0, 0
	}
	return k * logX, k / x
}

func lgamma(x float64) float64 {
	value, _ := math.Lgamma(x)
	return value
}

// cachedParam is a positive parameter with its logarithm and its reciprocal,
// which are worked out only when it changes.
type cachedParam struct{ value, log, inverse float64 }

func (p *cachedParam) set(value float64) {
	*p = cachedParam{value: value, log: Log(value), inverse: 1 / value}
}
