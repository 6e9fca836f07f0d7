package sampler

import (
	"cmp"
	"math"
	"slices"
)

// tuner adapts a kernel in warm-up. It changes the step size at every draw, and the metric at
// the end of each of a series of growing windows. A last stretch with the metric held still
// lets the step size settle.
type tuner struct {
	warmup    int // the number of draws to tune for
	rejects   bool
	needs     tuningNeeds
	finder    stepSizeFinder // nil if the kernel is not one
	transform Transform
	// These give the gradients for the metric. They are nil if gradients are not used.
	smooth    Differentiable
	unbounded Unbounded

	draws       int // made so far
	step        stepTuner
	stepIsStale bool // the step size has not yet been tried with the present metric
	window      window
	windowEnds  []int // the draws at which the present window and the later ones close

	position, x, gradient []float64 // scratch
}

// stepSizeFinder is a kernel that can find a step size of the right order by trial.
type stepSizeFinder interface {
	findStepSize(s *State)
}

// tuningNeeds says how a kernel differs from a random walk in the target's own variables.
type tuningNeeds struct {
	unbounded      bool // it moves in unbounded coordinates, so the metric must be in those
	fittedProposal bool // after warm-up, it proposes from a fit to the warm-up draws
}

// kernelWithNeeds is a kernel that differs in one of those ways.
type kernelWithNeeds interface {
	tuningNeeds() tuningNeeds
}

func newTuner(s *State, algorithm Algorithm, kernel Kernel, config Config) *tuner {
	dim := len(s.X)
	t := &tuner{
		warmup:      config.Warmup,
		rejects:     algorithm.Rejects,
		transform:   TransformOf(s.target),
		step:        stepTuner{goal: cmp.Or(config.TargetAccept, algorithm.Accept(dim))},
		stepIsStale: true,
		window:      newWindow(dim),
		windowEnds:  planWindows(config.Warmup),
		position:    make([]float64, dim),
		x:           make([]float64, dim),
		gradient:    make([]float64, dim),
	}
	if finder, ok := kernel.(stepSizeFinder); ok {
		t.finder = finder
	}
	if withNeeds, ok := kernel.(kernelWithNeeds); ok {
		t.needs = withNeeds.tuningNeeds()
	}
	if target, ok := s.target.(Differentiable); ok && dim > 1 {
		t.smooth = target
		t.unbounded = NewUnbounded(target)
	}
	s.Warming = config.Warmup > 0
	return t
}

// planWindows returns the draws at which windows close. They cover the first three quarters
// of warm-up, and each is about half as long again as the one before. The early, short ones
// quickly put right a start whose scale is far out.
func planWindows(warmup int) []int {
	const shortest = 10
	var ends []int
	end := warmup * 3 / 4
	for end >= shortest {
		ends = append(ends, end)
		end = min(end*2/3, end-shortest)
	}
	slices.Reverse(ends)
	return ends
}

// beforeDraw starts the search for a step size afresh, at the first draw of each window.
func (t *tuner) beforeDraw(s *State) {
	if !t.stepIsStale {
		return
	}
	t.stepIsStale = false
	if t.finder != nil {
		t.finder.findStepSize(s)
	}
	t.step.restart(s.StepSize)
}

// afterDraw learns from the draw just made, and reports whether tuning is over.
func (t *tuner) afterDraw(s *State, move *Transition) (finished bool) {
	if t.warmup == 0 {
		return true // the tuner was needed only to find the first step size
	}
	t.draws++

	// A chain that is searching for density accepts every move, so there is nothing to learn.
	if s.LogDensity != logZero {
		signal := s.tuningSignal
		if t.rejects {
			signal = move.AcceptStat()
		}
		s.StepSize = t.step.update(signal)
		t.addToWindow(s)
	}
	if len(t.windowEnds) > 0 && t.draws == t.windowEnds[0] {
		t.closeWindow(s)
	}
	if t.draws < t.warmup {
		return false
	}

	s.StepSize = t.step.settled()
	s.Warming = false
	if t.needs.fittedProposal {
		t.window.fitProposal(s)
	}
	return true
}

// addToWindow adds the draw and its gradient to the window, in the kernel's coordinates.
func (t *tuner) addToWindow(s *State) {
	switch {
	case s.Q != nil:
		copy(t.position, s.Q)
	case t.needs.unbounded:
		t.transform.Unconstrain(s.X, t.position)
	default:
		copy(t.position, s.X)
	}
	t.window.draws.add(t.position)

	metricIsFinal := len(t.windowEnds) == 0
	if t.unbounded == nil || metricIsFinal {
		return
	}
	if t.needs.unbounded {
		t.unbounded.Evaluate(t.position, t.x, t.gradient)
	} else {
		t.smooth.LogDensityGradient(s.X, t.gradient)
	}
	t.window.gradients.add(t.gradient)
}

func (t *tuner) closeWindow(s *State) {
	t.windowEnds = t.windowEnds[1:]
	s.StepSize = t.step.settled()
	t.stepIsStale = true
	// One variable needs no metric. The step size does its work, in the variable's own units.
	if len(s.X) > 1 {
		t.updateMetric(s)
	}
	// A fitted proposal uses the last window's draws, together with all that follow them.
	keepDraws := t.needs.fittedProposal && len(t.windowEnds) == 0
	if !keepDraws {
		t.window = newWindow(len(s.X))
	}
}

func (t *tuner) updateMetric(s *State) {
	metric := t.window.estimateMetric(s.Metric)
	if metric == nil {
		return
	}
	// The first metric changes the unit of the step size to standard deviations. A kernel that
	// cannot find a new step size by trial starts from one that suits a random walk.
	if s.Metric == nil && t.finder == nil {
		s.StepSize = DefaultStepSize / math.Sqrt(float64(len(s.X)))
	}
	s.Metric = metric
}

func (t *tuner) clone() *tuner {
	if t == nil {
		return nil
	}
	copied := *t
	copied.window = t.window.clone()
	return &copied
}
