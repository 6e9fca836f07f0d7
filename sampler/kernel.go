package sampler

import "math"

// Kernel is a Markov transition that leaves its target unchanged.
//
// Whatever a kernel must remember from one draw to the next lives in the State, so that a copy
// of the State is a checkpoint. The kernel's own fields are only settings and scratch space.
type Kernel interface {
	// Step moves s to the next draw and fills in t, which arrives cleared.
	Step(s *State, t *Transition)
}

// State is where a chain is, and all that decides where it goes next.
type State struct {
	X          []float64 // the current draw
	Q          []float64 // X in unbounded coordinates, if the kernel works in those; or else nil
	LogDensity float64   // at X
	Proposal   []float64 // the latest point proposed
	StepSize   float64
	Metric     *Metric   // the shape of a step; nil is the same in all directions
	Center     []float64 // of an independent proposal
	Memory     []float64 // what the kernel keeps between draws; nil at first and after MoveTo
	Warming    bool      // warm-up is tuning the kernel
	Random     Random
	Detail     *Detail // set only while someone watches the transition
	Err        error   // the first fault in the target

	target  Target
	support []Interval
	// tuningSignal stands in for the acceptance probability of a kernel that never rejects.
	// It lies between 0 and 1, and is higher the more the step size needs to grow.
	tuningSignal float64
	walnuts      walnutsState
	walker       walkerState
	fitted       fittedState
}

// noSignal is the tuning signal of a draw that says nothing about the step size.
const noSignal = -1

// logZero is the log density of a point where the density is zero.
var logZero = math.Inf(-1)

// logDensityAt evaluates the target, giving -Inf outside its support.
func (s *State) logDensityAt(x []float64) float64 {
	if !s.inSupport(x) {
		return logZero
	}
	return s.checkLogDensity(x, s.target.LogDensity(x))
}

func (s *State) inSupport(x []float64) bool {
	for i, interval := range s.support {
		if !interval.Contains(x[i]) {
			return false
		}
	}
	return true
}

// checkLogDensity returns the log density that the target gave for x, unless it is NaN or +Inf.
func (s *State) checkLogDensity(x []float64, logDensity float64) float64 {
	if isFaulty(logDensity) {
		return s.treatAsZeroDensity(x, logDensity)
	}
	return logDensity
}

// isFaulty reports whether a log density is NaN or +Inf.
func isFaulty(logDensity float64) bool { return !(logDensity <= math.MaxFloat64) }

// treatAsZeroDensity gives a point whose log density is NaN or +Inf a density of zero,
// so that it is rejected. It records any fault in the target.
func (s *State) treatAsZeroDensity(x []float64, logDensity float64) float64 {
	if s.Err == nil && math.IsNaN(logDensity) {
		s.Err = WhyNaN(s.target, x)
	}
	return logZero
}

// clone returns a copy that the chain's later draws leave unchanged.
// The metric and the centre are shared, because they are only ever replaced whole.
func (s *State) clone() State {
	copied := *s
	copied.X = cloneVector(s.X)
	copied.Q = cloneVector(s.Q)
	copied.Proposal = cloneVector(s.Proposal)
	copied.Memory = cloneVector(s.Memory)
	copied.walnuts.counter = s.walnuts.counter.clone()
	copied.fitted = s.fitted.clone()
	return copied
}
