package sampler

// The Gibbs sampler (Geman and Geman 1984) changes one variable at a time. For each in turn:
//
//  1. Find its conditional distribution, given the present values of all the others.
//  2. Replace it by a draw from that distribution.
//
// Nothing is ever rejected. Where the target does not know a variable's conditional
// distribution, a slice update of that variable stands in for both steps.
type gibbs struct {
	conditionals Conditional // nil if the target has none
	fallback     slice
}

func newGibbs(target Target, _ Config) (Kernel, error) {
	k := &gibbs{fallback: slice{direction: newVector(1)}}
	if conditionals, ok := target.(Conditional); ok {
		k.conditionals = conditionals
	}
	return k, nil
}

// Step makes one draw.
func (k *gibbs) Step(s *State, t *Transition) {
	k.fallback.beginSweep(s, t)
	// An exact draw does not use the log density, so it is worked out only when next needed.
	logDensityIsStale := false
	for i := range s.X {
		// 1. Find the variable's conditional distribution.
		var mean, sd float64
		known := false
		if k.conditionals != nil {
			mean, sd, known = k.conditionals.Conditional(i, s.X)
		}

		// 2. Draw from it.
		if known {
			from := s.X[i]
			to := mean + sd*s.Random.Normal()
			s.X[i] = to
			s.Proposal[i] = to
			logDensityIsStale = true
			t.Evaluations++
			update := Update{Variable: i, From: from, To: to, Exact: true, Mean: mean, SD: sd}
			s.Detail.recordUpdate(update, s.X)
			continue
		}

		// It is not known, so make a slice update.
		if logDensityIsStale {
			s.LogDensity = s.logDensityAt(s.X)
			logDensityIsStale = false
			t.Evaluations++
		}
		k.fallback.updateVariable(s, t, i)
	}
	if logDensityIsStale {
		s.LogDensity = s.logDensityAt(s.X)
	}
}

var gibbsAlgorithm = Algorithm{
	Name:       "gibbs",
	Title:      "Gibbs",
	Summary:    "one variable at a time, each given the others",
	New:        newGibbs,
	WhyNoKnob:  "each draw comes from a conditional distribution",
	Accept:     fixedAccept(balancedBracket),
	AlongAxes:  true,
	WorkedStep: workUpdates,
}
