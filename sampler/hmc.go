package sampler

import (
	"cmp"
	"math"
	"slices"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

var hmcAlgorithm = Algorithm{
	Name:    "hmc",
	Title:   "HMC",
	Summary: "Hamiltonian Monte Carlo: slide along the gradient for a fixed time",
	New:     newHMC,
	Knob:    "step size",
	// An acceptance of 0.8 would be faster. But a run with one divergence is not trusted,
	// and at 0.9 even easy targets have a few.
	Accept:        fixedAccept(0.98),
	Rejects:       true,
	OneProposal:   true,
	Gradient:      true,
	Options:       []Option{leapfrogOption},
	WorkedStep:    workHMC,
	Advise:        adviseHMC,
	FindReturning: findReturningPaths,
}

var leapfrogOption = countOption(
	"leapfrog",
	"`N` steps in a path (default 10)",
	1<<DeepestTree,
	func(config *Config) *int { return &config.Leapfrog },
)

// DefaultLeapfrog is the number of steps in an hmc path.
const DefaultLeapfrog = 10

// hmc is Hamiltonian Monte Carlo (Duane, Kennedy, Pendleton and Roweth 1987):
// push the puck, follow it for a fixed time, and accept the end of its path
// by how well the simulation kept the energy.
type hmc struct {
	hamiltonian
	steps int
	// A tuned step can make every path a closed orbit, so each path shortens it at random.
	jitter bool
}

func newHMC(target Target, config Config) (Kernel, error) {
	h, err := newHamiltonian(target, config)
	return &hmc{h, cmp.Or(config.Leapfrog, DefaultLeapfrog), config.StepSize == 0}, err
}

func (k *hmc) Step(s *State, t *Transition) {
	step := s.StepSize
	if k.jitter {
		step *= 1 - s.Random.Uniform()/2
	}
	before := k.launch(s)
	after := before
	for i := 0; i < k.steps && !t.Divergent; i++ {
		k.leapfrog(s, k.z, step)
		t.Evaluations++
		after = k.z.energy()
		t.Divergent = k.steps > 1 && !(after-before < divergence) // one wild step is only a bad proposal
	}
	copy(s.Proposal, k.z.x)

	logUniform := -s.Random.Exponential()
	t.LogAccept, t.Energy = before-after, before
	if math.IsInf(after, 1) {
		t.LogAccept = logZero
	}
	if logUniform < t.LogAccept {
		t.Accepted, t.Energy = true, after
		k.land(s, k.z)
	}
	if d := s.Detail; d != nil {
		d.EnergyFrom, d.EnergyProposal = before, after
		d.LogProposal, d.Uniform = k.z.logDensity, math.Exp(logUniform)
		d.Hastings = t.LogAccept - (d.LogProposal - d.LogDensityFrom)
	}
}

func workHMC(w *Working) {
	w.addPath()
	w.add("end", w.point(w.Proposal))
	w.addEnergy()
	w.add("error", words.Number(-w.LogAccept, 2)+"; e^-error = "+formatExp(w.LogAccept))
	w.addDecision(w.To)
}

func adviseHMC(remedies *diag.Remedies, controls Controls) {
	pathLength := controls.Settings("step-size", leapfrogOption.Name)
	remedies.Path = "change " + pathLength + ", or try " + controls.Sampler("nuts")
}

// findReturningPaths returns a variable in which paths go far and yet end where they began, or -1.
//
// That happens when a path lasts as long as one swing of the variable, or several. A path of half
// a swing ends at the mirror image of its start, and the next comes back, so paths are taken in
// pairs. A tuned step is shortened at random, which prevents both.
func findReturningPaths(chain *Chain, config Config) int {
	const (
		pairs = 12
		// Paths of a random length end about 0.6 of the way to their farthest point.
		returningShare = 0.25
	)
	dim := len(config.Start)
	if config.Leapfrog*dim >= mostPathValues {
		return -1 // the paths are too long to be recorded
	}
	// For each variable, summed over the pairs: the distance at the end, and the greatest on the way.
	ended := make([]float64, dim)
	went := make([]float64, dim)
	for range pairs {
		first := chain.Watch()
		second := chain.Watch()
		if !first.Accepted || !second.Accepted {
			continue
		}
		path := slices.Concat(first.Path, second.Path)
		for v, start := range first.From {
			farthest := 0.0
			for _, point := range path {
				farthest = max(farthest, math.Abs(point[v]-start))
			}
			ended[v] += math.Abs(second.To[v] - start)
			went[v] += farthest
		}
	}
	closest := -1
	leastShare := returningShare
	for v := range dim {
		if share := ended[v] / went[v]; share < leastShare {
			closest = v
			leastShare = share
		}
	}
	return closest
}
