package sampler

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// DefaultStepSize is the step of a random walk that is neither fixed nor tuned.
const DefaultStepSize = 2

// patience is how many draws a chain may spend looking for any density at all.
const patience = 10_000

// ErrZeroDensity is the fault of a chain that has found no point of positive density.
var ErrZeroDensity = errors.New("the density is zero everywhere the chain has been")

// Chain is a Markov chain. It is not safe for concurrent use.
type Chain struct {
	state  State
	kernel Kernel
	tuner  *tuner // nil once tuning is over
	lost   int    // draws made where the density is zero
}

// NewChain checks the settings and returns a chain at its start.
func NewChain(target Target, config Config) (*Chain, error) {
	algorithm, err := Find(config.Algorithm)
	if err != nil {
		return nil, err
	}
	if err := config.check(target); err != nil {
		return nil, err
	}
	kernel, err := algorithm.New(target, config)
	if err != nil {
		return nil, err
	}
	if config.Mistake == DropRejections {
		kernel = dropRejections{kernel}
	}
	c := &Chain{kernel: kernel, state: State{
		X:        vectorOf(config.Start),
		Proposal: vectorOf(config.Start),
		Center:   slices.Clone(config.Start),
		StepSize: config.StepSize,
		Random:   NewRandom(config.Seed, config.Stream),
		target:   target,
		support:  target.Support(),
	}}
	s := &c.state
	copy(s.Center, config.Center)
	s.LogDensity = s.logDensityAt(s.X)
	if s.Err != nil {
		return nil, s.Err
	}
	if math.IsInf(s.LogDensity, -1) && !algorithm.Searches {
		return nil, fmt.Errorf("%s cannot start at %.6g, where the density is zero or infinite", algorithm.Name, s.X)
	}
	if config.StepSize == 0 {
		s.StepSize = DefaultStepSize
		if config.Warmup > 0 || algorithm.Gradient {
			c.tuner = newTuner(s, algorithm, kernel, config)
		}
	}
	return c, nil
}

func (c Config) check(target Target) error {
	support := target.Support()
	switch {
	case len(support) == 0:
		return errors.New("the target has no variables")
	case len(c.Start) != len(support):
		return fmt.Errorf("the start has %d values for %d variables", len(c.Start), len(support))
	case !(c.StepSize >= 0) || math.IsInf(c.StepSize, 0):
		return fmt.Errorf("the step size must be a positive number, not %g", c.StepSize)
	case c.Warmup < 0 || c.Leapfrog < 0 || c.MaxDepth < 0:
		return errors.New("warm-up, leapfrog steps and tree depth cannot be negative")
	case c.MaxDepth > DeepestTree:
		return fmt.Errorf("the tree depth cannot be above %d", DeepestTree)
	case !(c.TargetAccept >= 0 && c.TargetAccept < 1):
		return fmt.Errorf("the target acceptance must lie between 0 and 1, not %g", c.TargetAccept)
	}
	for i, in := range support {
		if x := c.Start[i]; !in.Contains(x) || math.IsInf(x, 0) {
			return fmt.Errorf("the start %g is outside the bounds %v", x, in)
		}
	}
	return nil
}

// offTheBounds is the check of kernels that move in a space where the bounds are infinitely far away.
func (c Config) offTheBounds(target Target) error {
	for i, in := range target.Support() {
		if x := c.Start[i]; x == in.Lo || x == in.Hi {
			return fmt.Errorf("this sampler could never leave a start on the bound %g: start inside it", x)
		}
	}
	return nil
}

// Step makes one draw and reports how it went in t. Check Err before using the draw.
func (c *Chain) Step(t *Transition) {
	s := &c.state
	if c.tuner != nil {
		c.tuner.prepare(s)
	}
	c.transition(t)
	if c.tuner != nil && !c.tuner.learn(s, t) {
		c.tuner = nil
	}
	if s.LogDensity == logZero {
		if c.lost++; c.lost == patience && s.Err == nil {
			s.Err = ErrZeroDensity
		}
	}
}

func (c *Chain) transition(t *Transition) {
	*t = Transition{StepSize: c.state.StepSize}
	c.kernel.Step(&c.state, t)
}

// Run makes len(moves) draws. It writes each as a row of values, width apart:
// the variables first, and the log density last.
func (c *Chain) Run(values []float64, width int, moves []Transition) error {
	s := &c.state
	if width <= len(s.X) || len(values) < width*len(moves) {
		return fmt.Errorf("each of %d rows needs room for %d variables and the log density", len(moves), len(s.X))
	}
	settled := c.tuner == nil && s.LogDensity != logZero // Step's extra care is not needed
	for n := range moves {
		if settled {
			c.transition(&moves[n])
		} else {
			c.Step(&moves[n])
		}
		row := values[n*width:][:width]
		for i, x := range s.X { //nolint:staticcheck // for a few numbers, a loop beats calling copy
			row[i] = x
		}
		row[width-1] = s.LogDensity
	}
	return s.Err
}

// Watch makes one draw, the same that Step would, and gives its full account.
func (c *Chain) Watch() *Detail {
	s := &c.state
	d := &Detail{From: slices.Clone(s.X), LogDensityFrom: s.LogDensity}
	s.Detail = d
	c.Step(&d.Transition)
	s.Detail = nil
	d.Proposal, d.To = slices.Clone(s.Proposal), slices.Clone(s.X)
	return d
}

// X returns the current draw. The next step overwrites it.
func (c *Chain) X() []float64 { return c.state.X }

// Proposal returns the latest point proposed. The next step overwrites it.
func (c *Chain) Proposal() []float64 { return c.state.Proposal }

// LogDensity returns the log density at the current draw.
func (c *Chain) LogDensity() float64 { return c.state.LogDensity }

// StepSize returns the step that the next draw will use.
func (c *Chain) StepSize() float64 { return c.state.StepSize }

// Metric returns the shape of a step.
func (c *Chain) Metric() *Metric { return c.state.Metric }

// Err returns the first fault that the chain met in its target.
func (c *Chain) Err() error { return c.state.Err }

// SetStepSize fixes the step from now on, and ends any tuning.
func (c *Chain) SetStepSize(step float64) {
	c.state.StepSize, c.state.Warming, c.tuner = step, false, nil
}

// Checkpoint is a moment in a chain's life.
type Checkpoint struct{ chain Chain }

// Checkpoint records the present moment.
func (c *Chain) Checkpoint() Checkpoint { return Checkpoint{c.clone()} }

// Restore returns the chain to one of its own checkpoints.
func (c *Chain) Restore(to Checkpoint) { *c = to.chain.clone() }

func (c *Chain) clone() Chain {
	return Chain{state: c.state.clone(), kernel: c.kernel, tuner: c.tuner.clone(), lost: c.lost}
}
