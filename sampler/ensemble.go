package sampler

import (
	"fmt"
	"math"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// The stretch move (Goodman and Weare 2010) is the sampler of the Python package emcee.
// It moves an ensemble of chains, called walkers. In d variables, for the walker at x:
//
//  1. Pick a partner at random from the other half of the walkers. Say that it is at y.
//  2. Draw a stretch z between 1/a and a, with a density proportional to 1/√z.
//  3. Propose a point on the line through both: x' = y + z (x - y).
//  4. Move there with probability min(1, z^(d-1) p(x') / p(x)). Otherwise stay at x.
//
// The walkers are spread as the density is, so the proposals take on its scales and its
// correlations with no tuning. The scale a is the step size, and is 2 unless it is set.
//
// One half of the walkers moves while the other stands still, and then they change places
// (Foreman-Mackey, Hogg, Lang and Goodman 2013). See [Ensemble].
type stretchMove struct{}

// Step makes one draw of one walker.
func (stretchMove) Step(s *State, t *Transition) {
	// 1. Pick a partner.
	partner := s.pickWalker(s.walker.partners())

	// 2. Draw the stretch, by putting a uniform number through the inverse of its CDF.
	a := s.StepSize
	root := 1 + (a-1)*s.Random.Uniform()
	z := root * (root / a)

	// 3. Propose a point on the line from the partner through the walker.
	for i, y := range partner.X {
		s.Proposal[i] = y + z*(s.X[i]-y)
	}
	s.Detail.recordStretch(partner, z, s.Proposal)

	// 4. Accept or reject. A stretch by z makes the sphere around the partner z^(d-1) times as
	// large, and that factor takes the place of the Hastings term.
	logFactor := float64(len(s.X)-1) * math.Log(z)
	acceptOrReject(s, t, logFactor)
}

func newStretchMove(_ Target, config Config) (Kernel, error) {
	return newWalker(stretchMove{}, config), nil
}

var ensembleAlgorithm = Algorithm{
	Name:        "ensemble",
	Title:       "Ensemble",
	Summary:     "walkers stretch towards and away from one another, as in emcee",
	New:         newStretchMove,
	Knob:        "stretch scale",
	StepFloor:   1,
	Accept:      fixedAccept(0.4),
	Rejects:     true,
	OneProposal: true,
	Diffuses:    true,
	Ensemble:    true,
	WorkedStep:  workStretch,
	Advise:      adviseEnsemble,
	// The rate falls from 80% as variables are added, while the best scale changes little.
	AnyAcceptanceSuits: func(Config) bool { return true },
}

func workStretch(w *Working) {
	stretch := w.Stretch
	if stretch == nil {
		workPlacement(w)
		return
	}
	w.add("partner", fmt.Sprintf("walker %d, %s", stretch.Partner+1, w.point(stretch.PartnerX)))
	w.add("stretch", "z = "+words.Number(stretch.Z, 3))
	w.addDensities()
	if w.LogProposal == logZero {
		w.add("ratio", "0: there is no density there")
	} else {
		factor := fmt.Sprintf("z^%d", len(w.From)-1)
		densities := formatExp(w.LogProposal) + "/" + formatExp(w.LogDensityFrom)
		w.add("ratio", factor+" × "+densities+" = "+formatExp(w.LogAccept))
	}
	w.addDecision(w.To)
}

// adviseEnsemble replaces the remedies that are meant for independent chains.
func adviseEnsemble(remedies *diag.Remedies, controls Controls) {
	tempering := controls.Sampler("tempering")
	remedies.Modes = "warm up for longer; if there are several modes, try " + tempering
	remedies.Wrong = "run for longer, or try " + controls.Sampler("slice") + " or " + tempering
}
