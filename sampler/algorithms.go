package sampler

import (
	"cmp"

	"mixwell/internal/suggest"
)

// Algorithms lists every sampler. Each is described in a file of its own. The first is the default.
var Algorithms = []Algorithm{
	metropolisAlgorithm,
	mhAlgorithm,
	gibbsAlgorithm,
	hmcAlgorithm,
	nutsAlgorithm,
	walnutsAlgorithm,
	malaAlgorithm,
	sliceAlgorithm,
	fittedAlgorithm,
	temperingAlgorithm,
	ensembleAlgorithm,
	exactAlgorithm,
}

// Find returns the algorithm of that name. The empty name finds the default.
func Find(name string) (Algorithm, error) {
	nameOf := func(a Algorithm) string { return a.Name }
	return suggest.Find("sampler", cmp.Or(name, Algorithms[0].Name), Algorithms, nameOf)
}

// Config chooses a sampler and its settings. With the target, it decides every draw of a chain.
type Config struct {
	Algorithm    string    // a name from Algorithms; empty is metropolis
	Start        []float64 // one value for each variable
	StepSize     float64   // fixes the step and turns tuning off; zero tunes it
	Warmup       int       // how many of the first draws tune the kernel
	Seed, Stream uint64    // give each chain of a run its own Stream
	TargetAccept float64   // what tuning aims for; zero is the algorithm's own
	Mistake      Mistake   // for teaching; empty is none

	// Settings that only some samplers read. A sampler offers one to users through an [Option].

	Proposal string    // mh: "lognormal" or "independent"; empty suits the support
	Center   []float64 // mh: the centre of an untuned independent proposal; nil is Start
	Leapfrog int       // hmc: steps in a path; zero is DefaultLeapfrog
	MaxDepth int       // nuts, walnuts: the limit on the tree's depth; zero is DefaultMaxDepth
	Paths    int       // walnuts: paths in a draw; zero tunes the number
}
