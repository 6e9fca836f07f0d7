package sampler

import (
	"cmp"
	"math"
	"slices"
)

// tuner adapts a kernel in warm-up: the step size at every draw, and the metric
// at the end of each of a series of growing windows. A last stretch with the
// metric held still lets the step size settle.
type tuner struct {
	step      stepTuner
	window    window
	ends      []int // the draws at which the windows still to come close
	draws     int
	warmup    int
	rejects   bool
	finder    stepFinder // nil if the kernel has none
	findStep  bool       // the metric is new, so the step size is stale
	fitted    bool       // the kernel proposes from a fit to the warm-up draws
	transform bool       // the kernel moves in unbounded coordinates
	space     *Unbounded // nil if the target has no gradient
	q, x, g   []float64  // scratch
}

// stepFinder is a kernel that can probe for a step size of the right order.
type stepFinder interface{ findStep(s *State) }

// tunable is a kernel that does not take plain steps in the target's own variables.
type tunable interface {
	tuning() (transform, fitted bool)
}

func newTuner(s *State, algorithm Algorithm, kernel Kernel, config Config) *tuner {
	dim := len(s.X)
	t := &tuner{
		warmup: config.Warmup, rejects: algorithm.Rejects, findStep: true,
		step: stepTuner{goal: cmp.Or(config.TargetAccept, algorithm.Accept(dim))},
		ends: windowEnds(config.Warmup),
		q:    make([]float64, dim), x: make([]float64, dim), g: make([]float64, dim),
	}
	t.finder, _ = kernel.(stepFinder)
	if k, ok := kernel.(tunable); ok {
		t.transform, t.fitted = k.tuning()
	}
	if target, ok := s.target.(Differentiable); ok && dim > 1 {
		t.space = NewUnbounded(target)
	}
	t.window = newWindow(dim)
	s.Warming = config.Warmup > 0
	return t
}

// windowEnds lays windows over the first three quarters of warm-up, each half
// as long again as the one before. The early, short ones rescue a badly scaled start.
func windowEnds(warmup int) []int {
	const shortest = 10
	var ends []int
	for end := warmup * 3 / 4; end >= shortest; end = min(end*2/3, end-shortest) {
		ends = append(ends, end)
	}
	slices.Reverse(ends)
	return ends
}

// prepare comes before each draw.
func (t *tuner) prepare(s *State) {
	if !t.findStep {
		return
	}
	t.findStep = false
	if t.finder != nil {
		t.finder.findStep(s)
	}
	t.step.restart(s.StepSize)
}

// learn comes after each draw, and reports whether tuning goes on.
func (t *tuner) learn(s *State, move *Transition) bool {
	if t.warmup == 0 {
		return false
	}
	t.draws++
	signal := s.reach
	if t.rejects {
		signal = move.AcceptStat()
	}
	if !math.IsInf(s.LogDensity, -1) { // the search for density accepts anything
		s.StepSize = t.step.update(signal)
		t.observe(s)
	}
	if len(t.ends) > 0 && t.draws == t.ends[0] {
		t.ends = t.ends[1:]
		t.closeWindow(s)
	}
	if t.draws < t.warmup {
		return true
	}
	s.StepSize, s.Warming = t.step.settled(), false
	if t.fitted {
		t.window.fit(s)
	}
	return false
}

// observe adds the draw, and its gradient, to the window, in the kernel's coordinates.
func (t *tuner) observe(s *State) {
	copy(t.q, s.X)
	if t.transform {
		for i, in := range s.support {
			t.q[i] = in.Unconstrain(s.X[i])
		}
	}
	t.window.draws.add(t.q)
	if t.space == nil || len(t.ends) == 0 {
		return
	}
	if t.transform {
		t.space.Evaluate(t.q, t.x, t.g)
	} else {
		t.space.target.LogDensityGradient(s.X, t.g)
	}
	t.window.gradients.add(t.g)
}

func (t *tuner) closeWindow(s *State) {
	s.StepSize = t.step.settled()
	// With one variable the step size is the whole metric, and stays in the variable's units.
	if len(s.X) > 1 {
		if metric := t.window.metric(s.Metric); metric != nil {
			if s.Metric == nil && t.finder == nil {
				s.StepSize = DefaultStepSize / math.Sqrt(float64(len(s.X)))
			}
			s.Metric = metric
		}
	}
	t.findStep = true
	if len(t.ends) > 0 || !t.fitted {
		t.window = newWindow(len(s.X))
	}
}

func (t *tuner) clone() *tuner {
	if t == nil {
		return nil
	}
	c := *t
	c.window = t.window.clone()
	return &c
}

// stepTuner seeks the step size at which a signal, such as acceptance, averages
// its goal. It is a Robbins-Monro search on the logarithm, with Kesten's (1958)
// rule: the gain falls only when the error changes sign, so a step that is wrong
// by many orders is put right at full speed.
type stepTuner struct {
	goal             float64
	logStep, average float64
	lastError        float64
	crossings        float64
}

func (a *stepTuner) restart(step float64) {
	*a = stepTuner{goal: a.goal, logStep: math.Log(step), average: math.Log(step)}
}

func (a *stepTuner) update(signal float64) float64 {
	const (
		decay      = 0.75
		mostGrowth = 0.2 // a chain that starts on a slope accepts every second move, however long
		logLimit   = 230 // an improper target would drive the step to overflow
	)
	miss := signal - a.goal
	if miss*a.lastError < 0 {
		a.crossings++
	}
	a.lastError = miss
	a.logStep += min(2*miss/math.Pow(1+a.crossings, decay), mostGrowth)
	a.logStep = max(-logLimit, min(a.logStep, logLimit))
	a.average += (a.logStep - a.average) / (1 + a.crossings/2)
	return math.Exp(a.logStep)
}

func (a *stepTuner) settled() float64 { return math.Exp(a.average) }
