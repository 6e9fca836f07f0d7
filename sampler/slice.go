package sampler

import "slices"

// The slice sampler (Neal 2003) draws points uniformly from the area under the density's curve.
// From the point x:
//
//  1. Pick a level uniformly between 0 and p(x). The slice is where p is above that level.
//  2. Step out: put a bracket of one step size around x at random, and widen it by whole
//     steps until both its ends are off the slice.
//  3. Shrink: pick a point in the bracket. If it is on the slice, move there.
//     If not, cut the bracket back to that point and pick again.
//
// Nothing is ever rejected. With several variables, one draw is a sweep that does this
// along each axis of the metric in turn.
type slice struct {
	direction []float64 // scratch
	// How often a bracket has been widened, and narrowed, in the present sweep.
	widened, narrowed int
	_                 cacheLinePadding
}

const (
	// maxBracketSteps is a bracket's greatest width, in step sizes.
	// The limit keeps an improper density from hanging the chain.
	maxBracketSteps = 200
	// maxMisses is how often a bracket may be cut back before the chain stays where it is.
	maxMisses = 2 * maxBracketSteps
)

func newSlice(_ Target, config Config) (Kernel, error) {
	return &slice{direction: newVector(len(config.Start))}, nil
}

// Step makes one draw.
func (k *slice) Step(s *State, t *Transition) {
	k.beginSweep(s, t)
	for i := range s.X {
		if s.Metric.Dense() {
			k.updateAlong(s, t, i, s.Metric.column(i, k.direction))
		} else {
			k.updateVariable(s, t, i)
		}
	}
}

func (k *slice) beginSweep(s *State, t *Transition) {
	k.widened = 0
	k.narrowed = 0
	s.tuningSignal = balancedBracket
	t.Accepted = true
	copy(s.Proposal, s.X)
	s.Detail.recordPoint(s.X)
}

// updateVariable moves variable i alone.
func (k *slice) updateVariable(s *State, t *Transition, i int) {
	k.direction[0] = s.Metric.sd(i)
	k.updateAlong(s, t, i, k.direction[:1])
}

// updateAlong moves the variables from first onwards along a direction.
func (k *slice) updateAlong(s *State, t *Transition, first int, direction []float64) {
	line := sliceLine{
		origin:    s.X[first:][:len(direction)],
		trial:     s.Proposal[first:][:len(direction)],
		direction: direction,
	}
	from := s.X[first]

	// 1. Pick a level.
	line.logLevel = s.LogDensity + s.Random.logUniform()

	// 2. Step out. The steps allowed are shared between the two ends at random,
	// so that the move back would be just as likely.
	lo := -s.Random.Uniform()
	hi := lo + 1
	allowedDown := int(maxBracketSteps * s.Random.Uniform())
	allowedUp := maxBracketSteps - 1 - allowedDown
	lo, stepsDown := line.stepOut(s, t, lo, -1, allowedDown)
	hi, stepsUp := line.stepOut(s, t, hi, +1, allowedUp)

	// 3. Shrink, and move.
	misses := line.shrinkAndMove(s, t, lo, hi)

	// The step size is right when a bracket is widened as often as it is narrowed.
	k.widened += stepsDown + stepsUp
	k.narrowed += misses
	s.tuningSignal = (float64(k.widened) + balancedBracket) / float64(k.widened+k.narrowed+1)

	// The rest only reports what happened.
	if s.Detail != nil {
		stepLength := s.StepSize * direction[0]
		s.Detail.recordUpdate(Update{
			Variable: first,
			From:     from,
			To:       s.X[first],
			Tilted:   len(direction) > 1,
			LogLevel: line.logLevel,
			Bracket:  Interval{Lo: from + lo*stepLength, Hi: from + hi*stepLength},
			Misses:   misses,
		}, s.X)
	}
}

// sliceLine is the line along which one update looks for the slice.
// A place on it is given by its offset from the current draw, in step sizes.
type sliceLine struct {
	origin    []float64 // the part of State.X that moves
	trial     []float64 // the same part of State.Proposal
	direction []float64
	logLevel  float64
}

// propose puts the chain's proposal at an offset along the line.
func (l *sliceLine) propose(s *State, offset float64) {
	for i, d := range l.direction {
		l.trial[i] = l.origin[i] + offset*s.StepSize*d
	}
}

// stepOut moves one end of the bracket outwards, by -1 or +1 at a time,
// until it is off the slice or has taken the steps allowed.
func (l *sliceLine) stepOut(
	s *State, t *Transition, end, outwards float64, allowed int,
) (newEnd float64, steps int) {
	for steps < allowed {
		l.propose(s, end)
		t.Evaluations++
		if s.logDensityAt(s.Proposal) < l.logLevel {
			break
		}
		end += outwards
		steps++
	}
	return end, steps
}

// shrinkAndMove picks points between lo and hi until one is on the slice, and moves the chain
// there. It returns the number that missed.
func (l *sliceLine) shrinkAndMove(s *State, t *Transition, lo, hi float64) (misses int) {
	for {
		offset := lo + (hi-lo)*s.Random.Uniform()
		l.propose(s, offset)
		t.Evaluations++
		logDensity := s.logDensityAt(s.Proposal)
		if logDensity >= l.logLevel {
			copy(l.origin, l.trial)
			s.LogDensity = logDensity
			return misses
		}

		misses++
		shrunkToNothing := slices.Equal(l.origin, l.trial)
		if shrunkToNothing || misses > maxMisses {
			copy(l.trial, l.origin)
			return misses
		}
		if offset < 0 {
			lo = offset
		} else {
			hi = offset
		}
	}
}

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
