package sampler

import (
	"cmp"

	"mixwell/internal/suggest"
)

// Algorithm is one entry in the table of samplers.
type Algorithm struct {
	Name     string // as typed
	Title    string // as shown
	Summary  string
	Knob     string // what the step size means here; empty if it has none to offer
	Rejects  bool   // it proposes points and may refuse them
	Gradient bool   // it follows the gradient, and reports energy and divergences
	Searches bool   // it can start where the density is zero
	// Accept is the acceptance rate that suits a target of dim variables.
	Accept func(dim int) float64
	New    func(Target, Config) (Kernel, error)
}

// Algorithms lists every sampler.
//
// The Hamiltonian ones aim well above the acceptance of 0.8 that is fastest. A run
// with one divergence is not trusted, and at 0.9 even easy targets have a few.
var Algorithms = []Algorithm{
	{
		Name: "metropolis", Title: "Metropolis", Summary: "a random walk: propose nearby, accept by the density ratio",
		Knob: "step size", Rejects: true, Searches: true, Accept: randomWalkAccept, New: newMetropolis,
	},
	{
		Name: "mh", Title: "Metropolis-Hastings", Summary: "a lopsided proposal, put right by the Hastings term",
		Knob: "step size", Rejects: true, Searches: true, Accept: randomWalkAccept, New: newMH,
	},
	{
		Name: "gibbs", Title: "Gibbs", Summary: "one variable at a time, each given the others",
		Accept: always(0.5), New: newGibbs,
	},
	{
		Name: "hmc", Title: "HMC", Summary: "Hamiltonian Monte Carlo: slide along the gradient for a fixed time",
		Knob: "step size", Rejects: true, Gradient: true, Accept: always(0.98), New: newHMC,
	},
	{
		Name: "nuts", Title: "NUTS", Summary: "HMC that stops each path at its U-turn; Stan's sampler",
		Knob: "step size", Rejects: true, Gradient: true, Accept: always(0.95), New: newNUTS,
	},
	{
		Name: "mala", Title: "MALA", Summary: "Langevin: a random walk that leans uphill",
		Knob: "step size", Rejects: true, Gradient: true, Accept: always(0.574), New: newMALA,
	},
	{
		Name: "slice", Title: "Slice", Summary: "pick a height under the curve, then a point at that height",
		Knob: "slice width", Accept: always(0.5), New: newSlice,
	},
	{
		Name: "tempering", Title: "Tempering", Summary: "hot copies cross between modes and swap places with the chain",
		Knob: "step size", Rejects: true, Searches: true, Accept: randomWalkAccept, New: newTempering,
	},
}

// Find returns the algorithm of that name. The empty name is metropolis.
func Find(name string) (Algorithm, error) {
	return suggest.Find("sampler", cmp.Or(name, "metropolis"), Algorithms, func(a Algorithm) string { return a.Name })
}

// randomWalkAccept runs from the best rate in one dimension, 0.44, to the limit
// in many, 0.234 (Gelman, Roberts and Gilks 1996).
func randomWalkAccept(dim int) float64 { return 0.234 + 0.206/float64(dim) }

func always(rate float64) func(int) float64 { return func(int) float64 { return rate } }
