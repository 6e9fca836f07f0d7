package sampler

import (
	"cmp"
	"math"
	"slices"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// Hamiltonian Monte Carlo (Duane, Kennedy, Pendleton and Roweth 1987) makes distant proposals
// that are still likely to be accepted, by simulating the puck of hamiltonian.go:
//
//  1. Give the puck a random momentum, and note its energy H.
//  2. Follow it for a fixed number of leapfrog steps. The end of the path is the proposal,
//     and has energy H'.
//  3. Move there with probability min(1, exp(H - H')). Otherwise stay.
//
// An exact path would keep its energy and always be accepted. Step 3 corrects for the error
// of the simulation.
type hmc struct {
	hamiltonian
	leapfrogSteps int
	// jitter shortens each path's step size at random, by up to a half.
	// Without it, a tuned step size can make every path end where it began.
	jitter bool
}

// DefaultLeapfrog is the number of steps in an hmc path.
const DefaultLeapfrog = 10

func newHMC(target Target, config Config) (Kernel, error) {
	h, err := newHamiltonian(target, config)
	if err != nil {
		return nil, err
	}
	return &hmc{
		hamiltonian:   h,
		leapfrogSteps: cmp.Or(config.Leapfrog, DefaultLeapfrog),
		jitter:        config.StepSize == 0,
	}, nil
}

// Step makes one draw.
func (k *hmc) Step(s *State, t *Transition) {
	stepSize := s.StepSize
	if k.jitter {
		stepSize *= 1 - s.Random.Uniform()/2
	}

	// 1. Give the puck a random momentum.
	startEnergy := k.startPath(s)

	// 2. Follow it for a fixed number of steps, or until it diverges.
	endEnergy := startEnergy
	for range k.leapfrogSteps {
		if t.Divergent {
			break
		}
		k.leapfrog(s, stepSize)
		t.Evaluations++
		endEnergy = k.puck.energy
		// A path of a single step, as in MALA, is not called divergent. It is only a bad proposal.
		t.Divergent = k.leapfrogSteps > 1 && diverged(startEnergy, endEnergy)
	}
	copy(s.Proposal, k.puck.x)

	// 3. Move with probability min(1, exp(H - H')).
	t.LogAccept = startEnergy - endEnergy
	if math.IsInf(endEnergy, 1) {
		t.LogAccept = logZero // the difference would be NaN if both were infinite
	}
	t.Energy = startEnergy
	logUniform := s.Random.logUniform()
	if logUniform < t.LogAccept {
		s.moveToPhasePoint(k.puck)
		t.Accepted = true
		t.Energy = endEnergy
	}

	// The rest only reports what happened.
	if d := s.Detail; d != nil {
		d.EnergyFrom = startEnergy
		d.EnergyProposal = endEnergy
		// Whatever the densities do not explain of the ratio plays the part of a Hastings term.
		logHastings := t.LogAccept - (k.puck.logDensity - d.LogDensityFrom)
		d.recordDecision(k.puck.logDensity, logHastings, logUniform)
	}
}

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
	if config.Leapfrog*dim >= maxPathValues {
		return -1 // the paths are too long to be recorded
	}
	// For each variable, these sum over the pairs how far from its start a pair ended,
	// and how far from its start it ever went.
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
