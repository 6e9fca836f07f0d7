package sampler

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// Parallel tempering (Geyer 1991) runs hot copies beside the chain, on a ladder of temperatures.
// The copy at temperature T draws from p^(1/T), in which the valleys between modes are shallower.
// The chain itself is on rung 0, where T = 1. For each draw:
//
//  1. Make a Metropolis move on every rung.
//  2. Propose that neighbouring rungs swap their points. Accept each swap with probability
//     min(1, (p(hot point) / p(cold point))^(1/T cold - 1/T hot)).
//
// The hot copies cross between modes, and the swaps hand those modes down to the chain.
//
// State.Memory holds each hot copy's position and log density. Its last value, 0 or 1,
// is the lowest rung that will take part in the next swaps.
type tempering struct {
	temperatures [hotCopies + 1]float64 // by rung
	proposal     []float64              // scratch, for the hot copies
}

const hotCopies = 5

func newTempering(_ Target, config Config) (Kernel, error) {
	dim := len(config.Start)
	k := &tempering{proposal: newVector(dim)}
	// The spread of the log density grows as √dim, so this spacing keeps swaps likely.
	spacing := 1 + 2/math.Sqrt(float64(dim))
	for rung := range k.temperatures {
		k.temperatures[rung] = math.Pow(spacing, float64(rung))
	}
	return k, nil
}

// Step makes one draw.
func (k *tempering) Step(s *State, t *Transition) {
	if s.Memory == nil {
		startHotCopies(s)
	}

	// 1. Make a Metropolis move on every rung.
	metropolis{}.Step(s, t)
	k.moveHotCopies(s, t)

	// 2. Propose swaps. Taking the even and the odd pairs by turns moves a point
	// along the ladder fastest (Okabe and others 2001).
	lowestRung := &s.Memory[len(s.Memory)-1]
	for rung := int(*lowestRung); rung < hotCopies; rung += 2 {
		k.proposeSwap(s, rung)
	}
	*lowestRung = 1 - *lowestRung
}

// startHotCopies puts every hot copy where the chain is.
func startHotCopies(s *State) {
	s.Memory = newVector(hotCopies*(len(s.X)+1) + 1)
	for rung := 1; rung <= hotCopies; rung++ {
		x, logDensity := pointOnRung(s, rung)
		copy(x, s.X)
		*logDensity = s.LogDensity
	}
}

// moveHotCopies makes a Metropolis move for each. A hotter density is wider, so its step is longer.
func (k *tempering) moveHotCopies(s *State, t *Transition) {
	for rung := 1; rung <= hotCopies; rung++ {
		x, logDensity := pointOnRung(s, rung)
		temperature := k.temperatures[rung]
		s.Detail.recordHotCopy(temperature, x)

		s.drawJump(k.proposal, s.StepSize*math.Sqrt(temperature))
		floats.Add(k.proposal, x)
		logProposed := s.logDensityAt(k.proposal)
		t.Evaluations++

		logRatio := (logProposed - *logDensity) / temperature
		if s.Random.logUniform() < logRatio {
			copy(x, k.proposal)
			*logDensity = logProposed
			s.Detail.recordHotMove(x)
		}
	}
}

// proposeSwap may exchange the points on a rung and on the one above it.
func (k *tempering) proposeSwap(s *State, rung int) {
	cold, logCold := pointOnRung(s, rung)
	hot, logHot := pointOnRung(s, rung+1)
	swap := Swap{Rung: rung, Cold: k.temperatures[rung], Hot: k.temperatures[rung+1]}
	swap.LogRatio = (1/swap.Cold - 1/swap.Hot) * (*logHot - *logCold)
	swap.Accepted = s.Random.logUniform() < swap.LogRatio
	if swap.Accepted {
		for i := range cold {
			cold[i], hot[i] = hot[i], cold[i]
		}
		*logCold, *logHot = *logHot, *logCold
	}
	s.Detail.recordSwap(swap)
}

// pointOnRung returns where a rung's position and its untempered log density are stored.
func pointOnRung(s *State, rung int) (x []float64, logDensity *float64) {
	if rung == 0 {
		return s.X, &s.LogDensity
	}
	dim := len(s.X)
	stored := s.Memory[(rung-1)*(dim+1):]
	return stored[:dim], &stored[dim]
}

var temperingAlgorithm = Algorithm{
	Name:           "tempering",
	Title:          "Tempering",
	Summary:        "hot copies cross between modes and swap places with the chain",
	New:            newTempering,
	Knob:           "step size",
	StepIsDistance: true,
	Accept:         randomWalkAccept,
	Rejects:        true,
	OneProposal:    true,
	Searches:       true,
	Diffuses:       true,
	WorkedStep:     workTempering,
	Advise:         adviseTempering,
}

// workTempering shows the chain's own Metropolis move, and then the coldest swap that was tried.
func workTempering(w *Working) {
	w.addRatio()
	if w.Accepted {
		w.addDecision(w.Proposal)
	} else {
		w.addDecision(w.From)
	}
	swap := w.Swaps[0]
	label := "no swap"
	if swap.Accepted {
		label = "swapped"
	}
	heats := words.Number(swap.Cold, 2) + ", " + words.Number(swap.Hot, 2)
	chance := math.Exp(min(swap.LogRatio, 0))
	w.add(label, "heats "+heats+": chance "+words.Percent(chance))
	w.add("draw", w.point(w.To))
}

// adviseTempering replaces the remedies that would tell the user to try tempering.
func adviseTempering(remedies *diag.Remedies, _ Controls) {
	remedies.Modes = "run for longer"
	remedies.Wrong = "run for longer"
	remedies.Drift = ""
	remedies.Missed = "bound the variables to each mode in turn"
}
