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
var Algorithms = []Algorithm{
	{
		Name: "metropolis", Title: "Metropolis", Summary: "a random walk: propose nearby, accept by the density ratio",
		Knob: "step size", Rejects: true, Searches: true, Accept: randomWalkAccept, New: newMetropolis,
	},
}

// Find returns the algorithm of that name. The empty name is metropolis.
func Find(name string) (Algorithm, error) {
	return suggest.Find("sampler", cmp.Or(name, "metropolis"), Algorithms, func(a Algorithm) string { return a.Name })
}

// randomWalkAccept runs from the best rate in one dimension, 0.44, to the limit
// in many, 0.234 (Gelman, Roberts and Gilks 1996).
func randomWalkAccept(dim int) float64 { return 0.234 + 0.206/float64(dim) }
