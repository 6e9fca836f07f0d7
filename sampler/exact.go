package sampler

import (
	"math/rand/v2"

	"mixwell/sampler/diag"
)

// The exact sampler makes independent draws, for a target that knows how: see [Drawer].
// No draw depends on the one before, so there is nothing to reject, to tune or to warm up.
// It is the ideal against which a Markov chain's effective sample size is measured.
type exact struct {
	drawer Drawer
	keepsQ bool      // the target has unbounded coordinates of its own
	random rand.Rand // scratch space, so that a draw need not allocate
}

func newExact(target Target, _ Config) (Kernel, error) {
	drawer, ok := target.(Drawer)
	if !ok {
		return nil, ErrNoExactDraws
	}
	_, keepsQ := target.(Unbounded)
	return &exact{drawer: drawer, keepsQ: keepsQ}, nil
}

// Step makes one draw.
func (k *exact) Step(s *State, t *Transition) {
	if k.keepsQ && s.Q == nil {
		s.Q = newVector(len(s.X))
	}
	// The numbers come from the chain's own stream, so a checkpoint covers them.
	k.random = *rand.New(&s.Random)
	logDensity := k.drawer.Draw(&k.random, s.X, s.Q)
	s.LogDensity = s.checkLogDensity(s.X, logDensity)
	copy(s.Proposal, s.X)
	t.Accepted = true
	t.Evaluations = 1
	s.Detail.recordDecision(s.LogDensity, 0, 0)
}

var exactAlgorithm = Algorithm{
	Name:        "exact",
	Title:       "Exact",
	Summary:     "independent draws, where the target can make them",
	New:         newExact,
	WhyNoKnob:   "each draw comes straight from the target",
	Accept:      fixedAccept(1),
	Searches:    true,
	Independent: true,
	WorkedStep:  workExactDraw,
	Advise:      adviseExact,
}

func workExactDraw(w *Working) {
	w.add("at", w.point(w.From))
	w.add("exact", "the next draw ignores that")
	w.addWithTone(Good, "drawn", w.point(w.To))
}

// adviseExact replaces the remedies for a chain that mixes badly. Independent draws fail a check
// only by chance.
func adviseExact(remedies *diag.Remedies, _ Controls) {
	const remedy = "the draws are independent, so run for longer"
	remedies.Step = ""
	remedies.Modes = remedy
	remedies.Drift = remedy
	remedies.Missed = remedy
	remedies.Wrong = remedy
}
