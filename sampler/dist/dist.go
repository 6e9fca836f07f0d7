// Package dist holds the log densities, and their derivatives, that both the
// built-in targets and the model language use.
package dist

import "math"

// Density evaluates one family. It remembers the normalising constant of the
// parameters it last saw, so it may be shared only while they do not change.
type Density interface {
	// Eval returns the normalised log density at x for the parameters a, b and
	// c, and its derivative in each of the four. Unused parameters are ignored.
	// Outside the support, or for impossible parameters, the log density is -Inf.
	Eval(x, a, b, c float64) (logDensity, dx, da, db, dc float64)
}

// Summer is a family of location and scale with a loop of its own over many
// values, for when a call for each would cost more than the density.
type Summer interface {
	// Sum adds up the log densities of len(dLocation) elements; an argument of
	// length 1 serves them all. It fills in each one's derivative in its
	// location, and returns the derivative in a scale that they share.
	Sum(x, location, scale, dLocation []float64) (logDensity, dScale float64)
}

// Family is one entry in the table of distributions.
type Family struct {
	Name     string
	Params   []string
	Positive []bool // for each parameter, whether it must be above zero
	Discrete bool
	Lo, Hi   float64 // the support, whatever the parameters
	New      func() Density
}

var inf = math.Inf(1)

// Families lists every distribution.
var Families = []Family{
	{"normal", []string{"mean", "sd"}, []bool{false, true}, false, -inf, inf, func() Density { return new(Normal) }},
	{"student_t", []string{"df", "location", "scale"}, []bool{true, false, true}, false, -inf, inf, func() Density { return new(StudentT) }},
	{"cauchy", []string{"location", "scale"}, []bool{false, true}, false, -inf, inf, func() Density { return new(Cauchy) }},
	{"lognormal", []string{"meanlog", "sdlog"}, []bool{false, true}, false, 0, inf, func() Density { return new(LogNormal) }},
	{"exponential", []string{"rate"}, []bool{true}, false, 0, inf, func() Density { return new(Exponential) }},
	{"gamma", []string{"shape", "rate"}, []bool{true, true}, false, 0, inf, func() Density { return new(Gamma) }},
	{"beta", []string{"a", "b"}, []bool{true, true}, false, 0, 1, func() Density { return new(Beta) }},
	{"uniform", []string{"lo", "hi"}, []bool{false, false}, false, -inf, inf, func() Density { return Uniform{} }},
	{"bernoulli", []string{"p"}, []bool{false}, true, 0, 1, func() Density { return Bernoulli{} }},
	{"bernoulli_logit", []string{"logit"}, []bool{false}, true, 0, 1, func() Density { return BernoulliLogit{} }},
	{"binomial", []string{"n", "p"}, []bool{false, false}, true, 0, inf, func() Density { return Binomial{} }},
	{"poisson", []string{"rate"}, []bool{false}, true, 0, inf, func() Density { return Poisson{} }},
}

func impossible() (logDensity, dx, da, db, dc float64) { return math.Inf(-1), 0, 0, 0, 0 }

// powerTerm returns k·log(x) and its derivative in x, which are zero for k = 0 even at x = 0.
func powerTerm(k, x, logX float64) (value, slope float64) {
	if k == 0 {
		return 0, 0
	}
	return k * logX, k / x
}

func lgamma(x float64) float64 {
	value, _ := math.Lgamma(x)
	return value
}
