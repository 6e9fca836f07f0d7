// Package target is the gallery of built-in densities, each with its true marginal distributions.
// It also defines [Problem], which describes any density to sample, built in or not.
package target

import (
	"fmt"
	"math"
	"math/rand/v2"

	"mixwell/sampler"
	"mixwell/sampler/scout"
)

// Problem is a density to sample, with all that is known about it.
type Problem struct {
	Title   string
	Names   []string           // the variables, then any values derived from them
	Support []sampler.Interval // one for each variable
	// NonNegative says of each derived value whether it is known never to be below zero.
	// It may be nil.
	NonNegative []bool
	// New returns a target for one chain to use.
	New func() sampler.Target
	// Start is where a lone chain begins unless it is told otherwise. It may be nil.
	Start []float64
	// Islands is their number, if the target is a sampler.Ring. Otherwise it is zero.
	Islands int
	// Truth has the marginal of each variable, or is nil if they are unknown.
	Truth []*Marginal
	// Modes returns the modes that a search from many scattered starts can find. The search runs
	// on the first call. Modes is nil for a problem whose truth is known by construction.
	Modes func() []scout.Mode
	// Clues help scouts to check a run's starts. They are nil for a built-in target.
	Clues *scout.Clues
	// Surveyed is set if a search of the whole support has proved where the mass is.
	// Starts that are taken from Truth then need no check.
	Surveyed bool
	// Note says why Truth is missing or uncertain, for a problem that would usually have it.
	// It may also warn that a model does not mean what it seems to.
	Note string
	// Prior returns the prior of one of the Names. It is nil unless the density is the posterior
	// of a model with data. A call may take a second, and any goroutine may make it.
	Prior func(variable int) Prior
	// Improper is set when the density is known to have infinite mass.
	Improper bool
	// RunOff, unless it is nil, reports whether a chain has gone absurdly far out with no fall in
	// the density. If so, it also gives the likely causes.
	RunOff func() (causes string, found bool)
	// Rows is how many rows of data a model's likelihood has, even if the run leaves some out.
	// Data that are in no list or column count as one row. It is zero if there is no likelihood.
	Rows int
	// Observations are the data on the left of a model's ~ lines, even if the run leaves them out.
	Observations []Observation
	// Outcomes returns the data that the likelihood can predict, even if the run leaves it out.
	// The work is done on the first call. Outcomes is nil if there are no such data.
	Outcomes func() []Outcome
}

// Nearest returns the value that a variable can take that is nearest to x, bounds apart.
func (p *Problem) Nearest(x float64) float64 {
	if p.Islands > 0 {
		return math.Round(x)
	}
	return x
}

// Observation is the data of one ~ line.
type Observation struct {
	Name   string // as the model writes it
	Values []float64
	// NewReplicator returns a function that draws new values in their place, given the variables.
	// Each call overwrites the values of the one before.
	NewReplicator func(random *rand.Rand) func(x []float64) []float64
}

// MaxVariables is the most variables, derived values included, that a problem may have.
const MaxVariables = 20_000

// Indexed names the elements of a vector: name[1], name[2] and so on.
func Indexed(name string, size int) []string {
	names := make([]string, size)
	for i := range names {
		names[i] = fmt.Sprintf("%s[%d]", name, i+1)
	}
	return names
}

// Deriver is a target whose draws have derived values after the variables.
type Deriver interface {
	// Derive fills in the derived values at x.
	Derive(x, derived []float64)
	// DeriveUnbounded does the same from unbounded coordinates, which is more precise near a bound.
	DeriveUnbounded(q, derived []float64)
	// SeedDerived fixes any derived values that are random, such as replicated data.
	// They come from a stream of their own, so they change none of the chain's draws.
	SeedDerived(seed, chain, draw uint64)
}
