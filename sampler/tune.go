package sampler

import (
	"cmp"
	"math"
	"slices"
)

// tuner adapts a kernel in warm-up. It changes the step size at every draw, and the metric at
// the end of each of a series of growing windows (see schedule.go). A last stretch with the
// metric held still lets the step size settle.
type tuner struct {
	warmup          int // the number of draws to tune for
	rejects         bool
	followsGradient bool
	needs           tuningNeeds
	finder          stepSizeFinder // nil if the kernel is not one
	transform       Transform
	// These give the gradients for the metric. They are nil if gradients are not used.
	smooth    Differentiable
	unbounded Unbounded

	draws       int // made so far
	step        stepTuner
	stepIsStale bool // the step size has not yet been tried with the present metric

	windowEnds        []int   // the draws at which the present window and the later ones close
	windowStart       int     // the draw at which the last one closed
	windowEvaluations int     // since then
	window            *window // nil for a sampler that follows the gradient
	history           history
	fit               fit  // the latest that was made from the history
	settled           bool // at that fit, the log density had stopped drifting

	// Only nuts uses these.
	shortener         pathShortener
	choosesAcceptance bool
	acceptance        acceptanceChooser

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
		warmup:          config.Warmup,
		rejects:         algorithm.Rejects,
		followsGradient: algorithm.Gradient,
		transform:       TransformOf(s.target),
		step:            stepTuner{goal: cmp.Or(config.TargetAccept, algorithm.Accept(dim))},
		stepIsStale:     true,
		windowEnds:      planWindows(config.Warmup, algorithm.Gradient),
		position:        make([]float64, dim),
		x:               make([]float64, dim),
		gradient:        make([]float64, dim),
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
	if !algorithm.Gradient {
		t.window = newWindow(dim)
	}
	if k, ok := kernel.(*nuts); ok && dim > 1 {
		t.shortener = newPathShortener(k)
		t.choosesAcceptance = config.TargetAccept == 0 && len(t.windowEnds) > 0
		t.acceptance = acceptanceChooser{cautious: t.step.goal, divergentStep: math.Inf(1)}
	}
	s.Warming = config.Warmup > 0
	return t
}

func (t *tuner) metricIsFinal() bool { return len(t.windowEnds) == 0 }

// beforeDraw readies the kernel for the next draw.
func (t *tuner) beforeDraw(s *State) {
	if !t.metricIsFinal() {
		if t.draws == 0 && t.followsGradient && t.unbounded != nil {
			s.Metric = metricFromGradient(t.gradientAt(s, t.positionOf(s)))
			t.fit.metric = s.Metric
		}
		t.shortener.beforeDraw(t.draws, t.warmup)
	}
	if t.stepIsStale {
		t.stepIsStale = false
		t.renewStepSize(s)
	}
}

// renewStepSize starts the search for a step size again, at the first draw of a window.
func (t *tuner) renewStepSize(s *State) {
	// Once the chain has settled, each metric is much like the last, and so is the step it needs.
	nearlyRight := t.finder != nil && t.settled
	if t.finder != nil && !nearlyRight {
		t.finder.findStepSize(s)
	}
	if t.choosesAcceptance && t.metricIsFinal() {
		t.acceptance.nearWall = t.findsWall(s)
		s.StepSize = t.acceptance.firstGuess(s.StepSize)
	}
	if nearlyRight {
		t.step.refine(s.StepSize)
	} else {
		t.step.restart(s.StepSize)
	}
}

// afterDraw learns from the draw just made, and reports whether tuning is over.
func (t *tuner) afterDraw(s *State, move *Transition) (finished bool) {
	if t.warmup == 0 {
		return true // the tuner was needed only to find the first step size
	}
	t.shortener.afterDraw(t.draws, move)
	t.draws++
	t.windowEvaluations += int(move.Evaluations)

	// A chain that is searching for density accepts every move, so there is nothing to learn.
	if s.LogDensity != logZero {
		t.updateStepSize(s, move)
		t.recordDraw(s)
	}
	switch {
	case t.metricIsFinal():
	case t.draws == t.windowEnds[0]:
		t.windowEnds = t.windowEnds[1:]
		t.closeWindow(s)
	case t.fitIsOverdue():
		t.closeWindow(s)
	}
	if t.draws < t.warmup {
		return false
	}

	s.StepSize = t.step.settled()
	if t.choosesAcceptance {
		s.StepSize = t.acceptance.avoidWaste(s.StepSize, len(s.X))
	}
	s.Warming = false
	if t.needs.fittedProposal {
		t.window.fitProposal(s)
	}
	return true
}

func (t *tuner) updateStepSize(s *State, move *Transition) {
	if t.choosesAcceptance {
		if move.Divergent && t.draws > t.warmup/2 {
			t.acceptance.divergentStep = min(t.acceptance.divergentStep, move.StepSize)
		}
		t.step.goal = exploringAcceptance
		if t.metricIsFinal() {
			t.step.goal = t.acceptance.goal(s.StepSize)
		}
	}
	signal := s.tuningSignal
	if t.rejects {
		signal = move.AcceptStat()
	}
	if signal != noSignal {
		s.StepSize = t.step.update(signal)
	}
}

// recordDraw keeps what later fits need of the current draw.
func (t *tuner) recordDraw(s *State) {
	position := t.positionOf(s)
	if t.window != nil {
		t.window.draws.add(position)
	}
	if t.unbounded != nil && !t.metricIsFinal() && belongsInHistory(t.draws, len(position)) {
		t.history.add(t.draws, s.LogDensity, position, t.gradientAt(s, position))
	}
}

// positionOf returns the current draw in the kernel's coordinates.
func (t *tuner) positionOf(s *State) []float64 {
	switch {
	case s.Q != nil:
		return s.Q
	case t.needs.unbounded:
		t.transform.Unconstrain(s.X, t.position)
		return t.position
	}
	return s.X
}

// gradientAt returns the gradient at the current draw, given its position in those coordinates.
func (t *tuner) gradientAt(s *State, position []float64) []float64 {
	switch dim := len(position); {
	case t.followsGradient && s.Memory != nil:
		return s.Memory[2*dim : 3*dim] // it is laid out as phasePoint.position is
	case t.needs.unbounded:
		t.unbounded.Evaluate(position, t.x, t.gradient)
	default:
		t.smooth.LogDensityGradient(position, t.gradient)
	}
	return t.gradient
}

func (t *tuner) closeWindow(s *State) {
	s.StepSize = t.step.settled()
	t.stepIsStale = true
	// One variable needs no metric. The step size does its work, in the variable's own units.
	if len(s.X) > 1 {
		t.updateMetric(s)
	}
	t.windowStart = t.draws
	t.windowEvaluations = 0
	// A fitted proposal uses the last window's draws, together with all that follow them.
	keepDraws := t.needs.fittedProposal && t.metricIsFinal()
	if t.window != nil && !keepDraws {
		t.window = newWindow(len(s.X))
	}
	if t.metricIsFinal() {
		t.history = nil
	}
}

func (t *tuner) updateMetric(s *State) {
	metric := t.fitToHistory(s.support)
	if metric == nil && t.window != nil {
		metric = t.window.estimateMetric(s.Metric)
	}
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

// fitToHistory returns a metric fitted to draws and gradients, or nil if none can be.
func (t *tuner) fitToHistory(support []Interval) *Metric {
	const mostSpreadToRush = 3
	t.forgetOldDraws()
	var warps []warp
	if t.followsGradient {
		warps = chooseWarps(t.history, support)
	}
	var fitted bool
	t.fit, fitted = fitMetric(t.history.warped(warps), t.fit, t.followsGradient)
	t.settled = t.settled && fitted
	t.shortener.mayRush = t.settled && t.history.spread() < mostSpreadToRush
	t.acceptance.misfit = t.fit.misfit
	t.acceptance.evidence = 0
	if t.settled {
		t.acceptance.evidence = t.draws - t.history[0].draw
	}
	if !fitted {
		return nil
	}
	t.fit.metric.warps = warps
	return t.fit.metric
}

func (t *tuner) clone() *tuner {
	if t == nil {
		return nil
	}
	copied := *t
	copied.window = t.window.clone()
	// With no room to spare, the copy moves elsewhere as soon as it grows.
	copied.history = slices.Clip(t.history)
	return &copied
}
