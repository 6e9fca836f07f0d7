// Package dist holds the families of distributions that the built-in targets and the model
// language use. Each has a file of its own, with its density, CDF, gradients, support and draws.
package dist

import "math/rand/v2"

// Family is one kind of distribution.
type Family struct {
	Name    string
	Variate Argument // x, the value that has the distribution
	Params  []Argument

	// Discrete is set if x is a whole number. There is then no derivative in x.
	Discrete bool
	// Support returns the values that x can have. It takes the parameters as users write them,
	// with NaN for any that is not known, and the length of any that is a vector.
	Support func(params []float64) Range

	// Each of these returns an evaluator for the use of one goroutine. They give the logs of the
	// density, of P(X ≤ x) and of P(X > x). A family whose x is a vector has only the first.
	LogDensity, LogCDF, LogSurvival func() Evaluator

	// Draw fills p.Out with random values of x, on the scale of its link. It ignores p.Args[0].
	// Impossible parameters give NaN.
	Draw func(random *rand.Rand, p *Pass)
	// Mean returns the expected value of x itself, given one term's parameters on the scales of
	// their links, with any vector spelled out. A symmetric family that has no mean gives its
	// centre. Mean is nil if x is a vector, or a category with no order.
	Mean func(params []float64) float64

	// Ceiling returns a value that the log density does not exceed while x and the parameters,
	// on the scales of their links, lie in the ranges. It is +Inf if it knows of none.
	// A family that takes a vector leaves it nil.
	Ceiling func(args []Range) float64
}

// Argument describes x for k = 0, and otherwise one of the parameters.
func (f *Family) Argument(k int) Argument {
	if k == 0 {
		return f.Variate
	}
	return f.Params[k-1]
}

// Argument describes x or a parameter.
type Argument struct {
	Name   string
	Domain Domain
	Link   Link
	// Vector is set if one term takes a whole vector, as for the chances of a categorical.
	Vector bool
}

// Domain is the values that users may give to a parameter.
type Domain uint8

// The domains.
const (
	Real        Domain = iota // any finite number
	Positive                  // above zero
	NonNegative               // zero or above
	Probability               // from 0 to 1
	Increasing                // a vector in which each element is above the one before
)

// Link is the scale on which a family takes an argument, and gives the derivative in it.
//
// A float64 cannot tell 1 - 1e-20 from 1, or exp(-800) from 0. Their logit and their logarithm
// are ordinary numbers, and a model can often work those out without forming the value itself.
type Link uint8

// The links.
const (
	IdentityLink Link = iota // the value itself
	LogLink                  // log(value)
	LogitLink                // log(value / (1 - value))
)

// Evaluator works out one function of a family, for many terms at once. It may keep what it has
// worked out for its last parameters, but its results never depend on what it saw before.
type Evaluator interface {
	// Eval returns the sum of the terms, without their weights. It allocates nothing after its
	// first call. Outside the support, or for impossible parameters, a log density is -Inf.
	Eval(p *Pass) (sum float64)
}

// Pass is the input and the output of one call of an Evaluator.
type Pass struct {
	// Terms is the number of terms.
	Terms int
	// Args holds x and then each parameter, on the scale of its link. An argument has a value for
	// each term, or a single value that serves them all.
	//
	// A Vector argument has Width values that serve all the terms, or else Width columns, one
	// after another, with a value for each term in each.
	Args  [][]float64
	Width int

	// Out, unless it is nil, is filled with the terms.
	Out []float64

	// Adjoints has an entry for each of Args, of the same length, or nil if it is not wanted.
	// Eval adds to it the derivative of the weighted sum of the terms. Two entries may share
	// their memory.
	Adjoints [][]float64
	// Weights has a weight for each term, or is nil if they are all 1. A term whose weight is
	// zero adds nothing to the adjoints, whatever its derivatives are.
	Weights []float64
}

// Range is the values from Lo to Hi.
type Range struct{ Lo, Hi float64 }

// Nearest returns the value in the range that is nearest to x.
func (r Range) Nearest(x float64) float64 { return min(max(x, r.Lo), r.Hi) }

// IsPoint reports whether the range holds just one value.
func (r Range) IsPoint() bool { return r.Lo == r.Hi }
