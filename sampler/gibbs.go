package sampler

var gibbsAlgorithm = Algorithm{
	Name:       "gibbs",
	Title:      "Gibbs",
	Summary:    "one variable at a time, each given the others",
	New:        newGibbs,
	WhyNoKnob:  "each draw comes from a conditional distribution",
	Accept:     fixedAccept(balancedBracket),
	WorkedStep: workUpdates,
}

// gibbs is the Gibbs sampler (Geman and Geman 1984): draw each variable in turn
// from its distribution given all the others. Where the target does not know
// that distribution, a slice update of the variable stands in.
type gibbs struct {
	conditionals Conditional // nil if the target has none
	fallback     slice
}

func newGibbs(target Target, _ Config) (Kernel, error) {
	conditionals, _ := target.(Conditional)
	return &gibbs{conditionals, slice{direction: vector(1)}}, nil
}

func (k *gibbs) Step(s *State, t *Transition) {
	k.fallback.begin(s, t)
	stale := false // an exact draw has no need of the log density, so it is brought up to date late
	for i, from := range s.X {
		if k.conditionals != nil {
			if mean, sd, exact := k.conditionals.Conditional(i, s.X); exact {
				s.X[i] = mean + sd*s.Random.Normal()
				s.Proposal[i], stale = s.X[i], true
				t.Evaluations++
				s.Detail.record(Update{Variable: i, From: from, To: s.X[i], Exact: true, Mean: mean, SD: sd}, s.X)
				continue
			}
		}
		if stale {
			s.LogDensity, stale = s.logDensityAt(s.X), false
			t.Evaluations++
		}
		k.fallback.updateVariable(s, t, i)
	}
	if stale {
		s.LogDensity = s.logDensityAt(s.X)
	}
}
