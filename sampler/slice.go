package sampler

import "slices"

var sliceAlgorithm = Algorithm{
	Name:           "slice",
	Title:          "Slice",
	Summary:        "pick a height under the curve, then a point at that height",
	New:            newSlice,
	Knob:           "slice width",
	StepIsDistance: true,
	Accept:         fixedAccept(balancedBracket),
	WorkedStep:     workUpdates,
}

// balancedBracket is what tuning aims for, in place of an acceptance rate:
// half of the adjustments to a bracket should widen it, and half should narrow it.
const balancedBracket = 0.5

// slice is the slice sampler of Neal (2003): pick a height under the density,
// then a point uniformly from where the density is above that height. With
// several variables it does so along each axis of the metric in turn.
type slice struct {
	direction         []float64
	widened, narrowed int // in the present transition
	_                 [cacheLine]byte
}

func newSlice(_ Target, config Config) (Kernel, error) {
	return &slice{direction: vector(len(config.Start))}, nil
}

func (k *slice) Step(s *State, t *Transition) {
	k.begin(s, t)
	for i := range s.X {
		if s.Metric.Dense() {
			k.update(s, t, i, s.Metric.column(i, k.direction))
		} else {
			k.updateVariable(s, t, i)
		}
	}
}

func (k *slice) begin(s *State, t *Transition) {
	k.widened, k.narrowed, s.reach = 0, 0, 0.5
	t.Accepted = true
	copy(s.Proposal, s.X)
	s.Detail.visit(s.X)
}

func (k *slice) updateVariable(s *State, t *Transition, i int) {
	k.direction[0] = s.Metric.sd(i)
	k.update(s, t, i, k.direction[:1])
}

// update moves the variables from first onwards along a direction.
func (k *slice) update(s *State, t *Transition, first int, direction []float64) {
	const widest = 200 // in step sizes; the limit keeps an improper density from hanging the chain
	level := s.LogDensity - s.Random.Exponential()
	from, to := s.X[first:][:len(direction)], s.Proposal[first:]
	logDensity := s.LogDensity
	inside := func(distance float64) bool {
		for i, d := range direction {
			to[i] = from[i] + distance*s.StepSize*d
		}
		t.Evaluations++
		logDensity = s.logDensityAt(s.Proposal)
		return logDensity >= level
	}

	// Step out until both ends of the bracket are off the slice.
	lo := -s.Random.Uniform()
	hi := lo + 1
	left := int(widest * s.Random.Uniform())
	right := widest - 1 - left
	for ; left > 0 && inside(lo); left-- {
		lo--
	}
	for ; right > 0 && inside(hi); right-- {
		hi++
	}
	k.widened += widest - 1 - left - right
	unit := s.StepSize * direction[0]
	update := Update{Variable: first, Tilted: len(direction) > 1, From: from[0], LogLevel: level, Bracket: Interval{from[0] + lo*unit, from[0] + hi*unit}}

	// Draw from the bracket, shrinking it after each miss.
	for {
		distance := lo + (hi-lo)*s.Random.Uniform()
		if inside(distance) {
			break
		}
		if update.Misses++; update.Misses > 2*widest || slices.Equal(from, to[:len(from)]) {
			copy(to, from)
			logDensity = s.LogDensity
			break
		}
		if distance < 0 {
			lo = distance
		} else {
			hi = distance
		}
	}
	copy(from, to)
	s.LogDensity, update.To = logDensity, from[0]
	s.Detail.record(update, s.X)

	// The width is right when the bracket is widened as often as it is narrowed.
	k.narrowed += update.Misses
	s.reach = (float64(k.widened) + 0.5) / float64(k.widened+k.narrowed+1)
}
