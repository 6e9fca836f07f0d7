package target

import "mixwell/sampler"

// FlatPrior is the Lack of a variable that has no ~ line.
const FlatPrior = "flat prior"

// Prior is what a model says of one variable before it has seen the data.
// Exactly one of Exact, Draws and Lack is set.
type Prior struct {
	// Exact is the distribution, if it has a closed form. Its moments are not worked out.
	Exact *Marginal
	// Draws are independent ones, which must not be changed.
	Draws []float64
	// Support holds the draws. It may be wider than the posterior's, whose bounds can use the data.
	Support sampler.Interval
	// Lack says why there is neither, as in "flat prior".
	Lack string
}
