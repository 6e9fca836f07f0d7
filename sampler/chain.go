package sampler

import (
	"errors"
	"fmt"
	"slices"
)

// DefaultStepSize is the step of a random walk that is neither fixed nor tuned.
const DefaultStepSize = 2

// maxSearchDraws is how many draws a chain may spend looking for a point of positive density.
const maxSearchDraws = 10_000

// ErrZeroDensity is the fault of a chain that has found no point of positive density.
var ErrZeroDensity = errors.New("the density is zero everywhere the chain has been")

// Chain is a Markov chain. It is not safe for concurrent use.
type Chain struct {
	state       State
	kernel      Kernel
	tuner       *tuner // nil once tuning is over
	searchDraws int    // draws made where the density is zero

	needsGradient bool // the kernel cannot leave a point that has none
}

// NewChain checks the settings and returns a chain at its start.
// The chain of an ensemble is one walker, which cannot move until [Couple] gives it partners.
func NewChain(target Target, config Config) (*Chain, error) {
	algorithm, err := Find(config.Algorithm)
	if err != nil {
		return nil, err
	}
	algorithm, err = algorithm.On(target)
	if err != nil {
		return nil, err
	}
	if err := config.check(target); err != nil {
		return nil, err
	}
	if config.StepSize != 0 {
		if err := algorithm.CheckStepSize(config.StepSize); err != nil {
			return nil, err
		}
	}
	kernel, err := algorithm.New(target, config)
	if err != nil {
		return nil, err
	}
	if config.Mistake == DropRejections {
		kernel = dropRejections{Kernel: kernel}
	}

	chain := &Chain{
		state:         startingState(target, config),
		kernel:        kernel,
		needsGradient: algorithm.Gradient,
	}
	s := &chain.state
	if s.Err != nil {
		return nil, s.Err
	}
	if s.LogDensity == logZero && !algorithm.Searches {
		return nil, fmt.Errorf("%s cannot start at %.6g, where the density is zero or infinite",
			algorithm.Name, s.X)
	}
	if config.StepSize == 0 {
		s.StepSize = DefaultStepSize
		// Even with no warm-up, a gradient sampler needs the tuner to find its first step size.
		tunes := config.Warmup > 0 && algorithm.IsTuned()
		if tunes || algorithm.Gradient {
			chain.tuner = newTuner(s, algorithm, kernel, config)
		}
	}
	return chain, nil
}

func startingState(target Target, config Config) State {
	s := State{
		X:        cloneVector(config.Start),
		Proposal: cloneVector(config.Start),
		Center:   slices.Clone(config.Start),
		StepSize: config.StepSize,
		Random:   NewRandom(config.Seed, config.Stream),
		target:   target,
		support:  target.Support(),
	}
	copy(s.Center, config.Center)
	s.LogDensity = s.logDensityAt(s.X)
	return s
}

// Step makes one draw and reports how it went in t. Check Err before using the draw.
func (c *Chain) Step(t *Transition) {
	s := &c.state
	if c.tuner != nil {
		c.tuner.beforeDraw(s)
	}
	c.applyKernel(t)
	if c.tuner != nil {
		if finished := c.tuner.afterDraw(s, t); finished {
			c.tuner = nil
		}
	}
	if s.LogDensity == logZero {
		c.searchDraws++
		if c.searchDraws == maxSearchDraws && s.Err == nil {
			s.Err = ErrZeroDensity
		}
	}
}

func (c *Chain) applyKernel(t *Transition) {
	*t = Transition{StepSize: c.state.StepSize}
	c.kernel.Step(&c.state, t)
}

// Run makes len(moves) draws. It writes each as a row of values, width apart:
// the variables first, and the log density last.
func (c *Chain) Run(values []float64, width int, moves []Transition) error {
	s := &c.state
	if width <= len(s.X) || len(values) < width*len(moves) {
		return fmt.Errorf("each of %d rows needs room for %d variables and the log density",
			len(moves), len(s.X))
	}
	// A chain that is neither tuning nor searching for density can skip Step's checks for both.
	settled := c.tuner == nil && s.LogDensity != logZero
	if kernel, ok := c.kernel.(lineKernel); ok && settled && len(s.X) == 1 {
		kernel.runOnLine(s, values, width, moves)
		return s.Err
	}
	for n := range moves {
		if settled {
			c.applyKernel(&moves[n])
		} else {
			c.Step(&moves[n])
		}
		row := values[n*width:][:width]
		for i, x := range s.X { //nolint:staticcheck // for a few numbers, a loop beats copy
			row[i] = x
		}
		row[width-1] = s.LogDensity
	}
	return s.Err
}

// Watch makes one draw, the same that Step would, and gives its full account.
func (c *Chain) Watch() *Detail {
	s := &c.state
	detail := &Detail{From: slices.Clone(s.X), LogDensityFrom: s.LogDensity}
	s.Detail = detail
	c.Step(&detail.Transition)
	s.Detail = nil
	detail.Proposal = slices.Clone(s.Proposal)
	detail.To = slices.Clone(s.X)
	return detail
}

// X returns the current draw. The next step overwrites it.
func (c *Chain) X() []float64 { return c.state.X }

// Q returns the current draw in unbounded coordinates, or nil if the sampler does not work in
// those. Very near a bound it is more precise than X. The next step overwrites it.
func (c *Chain) Q() []float64 { return c.state.Q }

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
	c.state.StepSize = step
	c.state.Warming = false
	c.tuner = nil
}

// Checkpoint is a saved copy of a chain, from which it would make the same draws again.
type Checkpoint struct{ chain Chain }

// Checkpoint saves the chain as it is now.
func (c *Chain) Checkpoint() Checkpoint { return Checkpoint{chain: c.clone()} }

// Restore returns the chain to one of its own checkpoints.
func (c *Chain) Restore(to Checkpoint) { *c = to.chain.clone() }

func (c *Chain) clone() Chain {
	copied := *c
	copied.state = c.state.clone()
	copied.tuner = c.tuner.clone()
	return copied
}
