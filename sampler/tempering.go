package sampler

import (
	"math"

	"mixwell/internal/words"
	"mixwell/sampler/diag"

	"gonum.org/v1/gonum/floats"
)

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

// rungs is the number of hot copies.
const rungs = 5

// tempering is parallel tempering (Geyer 1991). Beside the chain run copies on
// the density to the power 1/temperature, for which the valleys between modes
// are shallow. Neighbours swap places, and so hand new modes down to the chain.
//
// State.Memory holds each copy's position and log density, then whose turn it is to swap.
type tempering struct {
	temperatures [rungs + 1]float64
	proposal     []float64
}

func newTempering(_ Target, config Config) (Kernel, error) {
	dim := len(config.Start)
	k := &tempering{proposal: vector(dim)}
	for i := range k.temperatures {
		// Log densities spread as √dim, so this spacing keeps swaps likely.
		k.temperatures[i] = math.Pow(1+2/math.Sqrt(float64(dim)), float64(i))
	}
	return k, nil
}

func (k *tempering) Step(s *State, t *Transition) {
	if s.Memory == nil {
		s.Memory = vector(rungs*(len(s.X)+1) + 1)
		for rung := 1; rung <= rungs; rung++ {
			x, logDensity := k.replica(s, rung)
			copy(x, s.X)
			*logDensity = s.LogDensity
		}
	}
	metropolis{}.Step(s, t)
	for rung := 1; rung <= rungs; rung++ {
		x, logDensity := k.replica(s, rung)
		temperature := k.temperatures[rung]
		floats.Add(s.noise(k.proposal, s.StepSize*math.Sqrt(temperature)), x)
		proposed := s.logDensityAt(k.proposal)
		t.Evaluations++
		if -s.Random.Exponential() < (proposed-*logDensity)/temperature {
			copy(x, k.proposal)
			*logDensity = proposed
		}
	}
	// Taking even and odd pairs by turns moves a state along the ladder fastest (Okabe and others 2001).
	turn := &s.Memory[len(s.Memory)-1]
	for rung := int(*turn); rung < rungs; rung += 2 {
		k.swap(s, rung)
	}
	*turn = 1 - *turn
}

func (k *tempering) swap(s *State, rung int) {
	cold, coldLog := k.replica(s, rung)
	hot, hotLog := k.replica(s, rung+1)
	swap := Swap{Cold: k.temperatures[rung], Hot: k.temperatures[rung+1]}
	swap.LogRatio = (1/swap.Cold - 1/swap.Hot) * (*hotLog - *coldLog)
	if swap.Accepted = -s.Random.Exponential() < swap.LogRatio; swap.Accepted {
		for i := range cold {
			cold[i], hot[i] = hot[i], cold[i]
		}
		*coldLog, *hotLog = *hotLog, *coldLog
	}
	if s.Detail != nil {
		s.Detail.Swaps = append(s.Detail.Swaps, swap)
	}
}

// replica returns the position and log density on a rung. Rung 0 is the chain itself.
func (*tempering) replica(s *State, rung int) ([]float64, *float64) {
	if rung == 0 {
		return s.X, &s.LogDensity
	}
	dim := len(s.X)
	own := s.Memory[(rung-1)*(dim+1):]
	return own[:dim], &own[dim]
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
