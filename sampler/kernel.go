package sampler

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// Kernel is a Markov transition that leaves its target unchanged.
//
// Whatever a kernel must remember lives in the State, so that a copy of the
// State is a checkpoint. Its own fields are settings and scratch space.
type Kernel interface {
	// Step moves s to the next draw and fills in t, which arrives cleared.
	Step(s *State, t *Transition)
}

// State is where a chain is, and all that decides where it goes next.
type State struct {
	X          []float64 // the current draw
	LogDensity float64   // at X
	Proposal   []float64 // the latest point proposed
	StepSize   float64
	Metric     *Metric   // the shape of a step; nil is the same in all directions
	Center     []float64 // of an independent proposal
	Memory     []float64 // the kernel's own; nil before the first transition
	Warming    bool      // warm-up is tuning the kernel
	Random     Random
	Detail     *Detail // set only while someone watches the transition
	Err        error   // the first fault in the target

	target  Target
	support []Interval
	reach   float64 // set by kernels that never reject: the share of signs that the step is too small
}

// Transition is the short report that every draw gets.
type Transition struct {
	LogAccept   float64 // log of the acceptance probability, before it is capped at 1
	Energy      float64 // gradient samplers: the Hamiltonian at the draw
	StepSize    float64
	Evaluations int32 // of the density or its gradient; an exact conditional draw counts one
	Depth       uint8 // nuts: the depth of the tree
	Accepted    bool
	Divergent   bool
	Saturated   bool // nuts: the tree stopped at its limit, not at a U-turn
}

// AcceptStat returns the probability with which the move was accepted.
func (t *Transition) AcceptStat() float64 { return math.Exp(min(t.LogAccept, 0)) }

// Detail is the full account of one transition.
type Detail struct {
	Transition
	From, Proposal, To          []float64
	LogDensityFrom, LogProposal float64
	Hastings                    float64     // log q(from | proposal) - log q(proposal | from)
	Uniform                     float64     // the draw that decided the outcome
	Path                        [][]float64 // the points passed on the way
	EnergyFrom, EnergyProposal  float64
	Updates                     []Update // gibbs and slice: one for each direction
	Swaps                       []Swap   // tempering
	// ProposalDensity is the density of proposing a value for one variable, where it has a simple form.
	ProposalDensity func(variable int, value float64) float64
}

// Update is one move along a line: an exact conditional draw, or a slice.
type Update struct {
	Variable int
	From, To float64
	Exact    bool
	Tilted   bool     // the line is an axis of a dense metric, so later variables move too
	Mean, SD float64  // of the exact conditional
	LogLevel float64  // the height of the slice
	Bracket  Interval // around the slice, after stepping out
	Misses   int      // points tried that fell outside the slice
}

// Swap is one proposed exchange between neighbouring temperatures.
type Swap struct {
	Cold, Hot float64 // temperatures
	LogRatio  float64
	Accepted  bool
}

var logZero = math.Inf(-1)

// logDensityAt evaluates the target, giving -Inf outside its support.
func (s *State) logDensityAt(x []float64) float64 {
	if !s.inSupport(x) {
		return logZero
	}
	return s.checked(x, s.target.LogDensity(x))
}

func (s *State) checked(x []float64, logDensity float64) float64 {
	if logDensity <= math.MaxFloat64 {
		return logDensity
	}
	return s.unusable(x, logDensity)
}

// unusable rejects a point whose log density is NaN or +Inf, and records any fault in the target.
func (s *State) unusable(x []float64, logDensity float64) float64 {
	if s.Err == nil && math.IsNaN(logDensity) {
		s.Err = WhyNaN(s.target, x)
	}
	return logZero
}

// shapeProposal stretches the jump from X to Proposal by the metric, and tells any watcher
// what it was drawn from. It is kept small so that the usual case costs no call.
func (s *State) shapeProposal() {
	if s.Metric != nil || s.Detail != nil {
		s.shapeAndDescribeProposal()
	}
}

func (s *State) shapeAndDescribeProposal() {
	if s.Metric != nil {
		s.Metric.shapeJump(s.X, s.Proposal)
	}
	if s.Detail == nil {
		return
	}
	center := slices.Clone(s.X)
	step := s.StepSize
	metric := s.Metric
	s.Detail.ProposalDensity = func(i int, value float64) float64 {
		return distuv.Normal{Mu: center[i], Sigma: step * metric.sd(i)}.Prob(value)
	}
}

// logRatioWhileSearching stands in for the log of the acceptance ratio where the chain's own
// density is zero. The chain then accepts any proposal inside the support, to look for some density.
func (s *State) logRatioWhileSearching() float64 {
	if s.inSupport(s.Proposal) {
		return 0
	}
	return logZero
}

// moveToProposal makes the proposal, which has the given log density, the current draw.
func (s *State) moveToProposal(logDensity float64) {
	s.LogDensity = logDensity
	for i, x := range s.Proposal { //nolint:staticcheck // for a few numbers, a loop beats copy
		s.X[i] = x
	}
}

func (s *State) inSupport(x []float64) bool {
	for i, in := range s.support {
		if !in.Contains(x[i]) {
			return false
		}
	}
	return true
}

// noise fills v with a normal jump in the metric's shape.
func (s *State) noise(v []float64, step float64) []float64 {
	for i := range v {
		v[i] = step * s.Random.Normal()
	}
	s.Metric.shape(v)
	return v
}

// recordDecision notes the numbers that decided a proposal, if anyone is watching.
func (d *Detail) recordDecision(logProposed, logHastings, logUniform float64) {
	if d != nil {
		d.LogProposal = logProposed
		d.Hastings = logHastings
		d.Uniform = math.Exp(logUniform)
	}
}

// mostPathValues limits the numbers that a Detail keeps of a path.
const mostPathValues = 1 << 17

// visit adds x to the path, if anyone is watching and the path is of a size to keep.
func (d *Detail) visit(x []float64) {
	if d != nil && len(d.Path)*len(x) < mostPathValues {
		d.Path = append(d.Path, slices.Clone(x))
	}
}

func (d *Detail) record(update Update, x []float64) {
	if d != nil {
		d.Updates = append(d.Updates, update)
		d.visit(x)
	}
}

func (s *State) clone() State {
	c := *s
	c.X, c.Proposal, c.Memory = vectorOf(s.X), vectorOf(s.Proposal), vectorOf(s.Memory)
	return c
}

// cacheLine is in bytes. Chains on different cores that write to the same line slow each other several times over.
const cacheLine = 128

// vector returns n zeros on cache lines of their own.
func vector(n int) []float64 {
	const perLine = cacheLine / 8
	return make([]float64, n, (n+perLine-1)/perLine*perLine)
}

func vectorOf(values []float64) []float64 {
	if values == nil {
		return nil
	}
	return append(vector(len(values))[:0], values...)
}
