// Package run turns a spec into chains, and chains into draws.
//
// A run is a pure function of its spec, which holds its seed and its list of changes.
// Saving, rewinding and sharing a run are all replays of it. If another program
// computes the density, its recorded answers are replayed too.
package run

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"mixwell/internal/config"
	"mixwell/internal/tape"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// Plan is a run with everything decided. It never changes once made.
type Plan struct {
	Given config.Spec // before the defaults were filled in, but with the seed
	Spec  config.Spec // complete

	Problem   *target.Problem
	Algorithm *sampler.Algorithm
	Config    sampler.Config // of every chain, except for its start and its stream
	Starts    [][]float64    // one for each chain
	Warmup    int            // the spec's, or up to the last drop if that is later
	Draws     int            // in each chain; zero is no end
	Changes   []Change

	answers []tape.Tape // if not nil, each chain replays these in place of asking the program
}

// NewPlan builds a spec's density and plans its run. A wrong setting gives a *usage.FlagError.
func NewPlan(spec config.Spec, purpose config.Purpose) (*Plan, error) {
	const shortRun = 2000 // draws; proving a true curve would take longer than they do
	spec.Density.SkipProof = purpose == config.ToKeep && spec.Draws > 0 && spec.Draws <= shortRun
	problem, density, err := spec.Density.Build()
	if err != nil {
		return nil, err
	}
	spec.Density = density
	return NewPlanFor(problem, spec, purpose)
}

// NewPlanFor plans a run on a problem that has been built already.
func NewPlanFor(problem *target.Problem, given config.Spec, purpose config.Purpose) (*Plan, error) {
	spec, err := given.Complete(problem, purpose)
	if err != nil {
		return nil, err
	}
	given.Seed = spec.Seed
	p := &Plan{
		Given:     given,
		Spec:      spec,
		Problem:   problem,
		Algorithm: spec.Sampler,
		Config:    chainConfig(spec),
		Warmup:    spec.Warmup.Value,
		Draws:     spec.Draws,
	}
	density := problem.New()
	err = p.placeStarts(density)
	for chain := 0; err == nil && chain < max(len(spec.Start.Value), 1); chain++ {
		err = p.tryChain(density, chain)
	}
	if err := errors.Join(err, sampler.Close(density)); err != nil {
		return nil, err
	}
	if err := p.planChanges(); err != nil {
		return nil, err
	}
	return p, nil
}

// With plans another live run on the same density, which is not built again.
func (p *Plan) With(spec config.Spec) (*Plan, error) {
	spec.Density = p.Spec.Density
	if p.Program() != nil && spec.Sampler == nil { // its default would change with the settings
		spec.Sampler = p.Spec.Sampler
		spec.Options = p.Spec.Options
	}
	return NewPlanFor(p.Problem, spec, config.ToWatch)
}

func chainConfig(spec config.Spec) sampler.Config {
	c := spec.Options
	c.Algorithm = spec.Sampler.Name
	c.StepSize = spec.StepSize.Value
	c.Warmup = spec.Tune.Or(spec.Warmup.Value).Value
	c.Seed = spec.Seed.Value
	c.TargetAccept = spec.TargetAccept
	c.Mistake = spec.Mistake
	return c
}

// tryChain finds the faults that a chain would meet at its first draw,
// or after a long search for a point with any density.
func (p *Plan) tryChain(density sampler.Target, index int) error {
	chain, err := p.newChain(density, index)
	if err != nil {
		return p.explainRefusal(density, p.Starts[index], err)
	}
	var move sampler.Transition
	for math.IsInf(chain.LogDensity(), -1) && chain.Err() == nil {
		chain.Step(&move)
	}
	return chain.Err()
}

// explainRefusal names the setting that made a chain impossible to start.
func (p *Plan) explainRefusal(density sampler.Target, start []float64, err error) error {
	if optionErr, ok := errors.AsType[*sampler.OptionError](err); ok {
		return usage.InFlag(optionErr.Option, err)
	}
	switch {
	case sampler.Breakdown(density) != nil:
		return err
	case errors.Is(err, sampler.ErrNoGradient) && p.Program() != nil:
		return usage.InFlag("sampler", fmt.Errorf("%s needs a gradient: have the program print "+
			"the derivative in each variable after the log density, on the same line",
			p.Algorithm.Name))
	case errors.Is(err, sampler.ErrNoGradient), errors.Is(err, sampler.ErrNoExactDraws):
		return usage.InFlag("sampler", fmt.Errorf("%s: %w", p.Algorithm.Name, err))
	case math.IsNaN(density.LogDensity(start)):
		return usage.InFlag(p.Spec.Density.Flag(), err)
	}
	if cause := explainZero(density, start); cause != nil {
		err = fmt.Errorf("%w: %w", err, cause)
	}
	return usage.InFlag("start", err)
}

// UnmetNeeds says, by name, what each sampler that cannot run on the density would need.
func (p *Plan) UnmetNeeds() (map[string]string, error) {
	density := p.Problem.New()
	_, hasGradient := density.(sampler.Differentiable)
	_, hasExactDraws := density.(sampler.Drawer)
	needs := map[string]string{}
	for _, algorithm := range sampler.Algorithms {
		_, unsuited := algorithm.On(density)
		switch {
		case unsuited != nil:
			needs[algorithm.Name] = "real numbers"
		case algorithm.Gradient && !hasGradient:
			needs[algorithm.Name] = "a gradient"
		case algorithm.Independent && !hasExactDraws:
			needs[algorithm.Name] = "a target with exact draws"
		}
	}
	return needs, sampler.Close(density)
}

// TryFirstDraws makes the first draws of the run and throws them away,
// to meet at once any fault that lies close to the start.
func (p *Plan) TryFirstDraws() error {
	const draws, timeLimit = 2000, 200 * time.Millisecond
	chains, err := NewChains(p)
	if err != nil {
		return err
	}
	began := time.Now()
	for err == nil && chains.Len() < draws && time.Since(began) < timeLimit {
		err = chains.Advance(chains.BatchSize(draws, BatchTime, nil), nil, nil)
	}
	return errors.Join(err, chains.Close())
}

func (p *Plan) newChain(density sampler.Target, chain int) (*sampler.Chain, error) {
	c := p.Config
	c.Start = p.Starts[chain]
	c.Stream = uint64(chain)
	return sampler.NewChain(density, c)
}

// Dim returns the number of variables that are sampled. Derived values come after them.
func (p *Plan) Dim() int { return len(p.Problem.Support) }

// Title names the density and the sampler.
func (p *Plan) Title() string { return p.DensityTitle() + " · " + p.SamplerTitle() }

// SamplerTitle names the sampler.
func (p *Plan) SamplerTitle() string { return p.Algorithm.TitleWith(p.Config) }

// DensityTitle names the density, and says which of its data are in use.
func (p *Plan) DensityTitle() string {
	const mostNames = 8
	title := words.Plain(p.Problem.Title)
	if p.Spec.Density.IsFormula() {
		names := p.Problem.Names[:min(len(p.Problem.Names), mostNames)]
		title = "p(" + strings.Join(names, ", ") + ") = " + title
	}
	if p.Spec.Density.Kind == config.LogFormula {
		title = "log " + title
	}
	switch density := p.Spec.Density; {
	case density.Prior:
		title = "prior of " + title
	case density.Rows > 0:
		title += ", first " + words.Plural(density.Rows, "row")
	}
	return title
}

// Rows returns how many rows of its data a model is given.
func (p *Plan) Rows() int { return p.Spec.Density.RowsInUse(p.Problem.Rows) }

// HasProperPrior reports whether a model can be run with none of its data.
func (p *Plan) HasProperPrior() bool {
	prior := p.Spec.Density.WithRows(0, p.Problem.Rows)
	prior.SkipProof = true
	_, _, err := prior.Build()
	return err == nil
}

// Scope says in a sentence which of the data a run leaves out, if any.
func (p *Plan) Scope() string {
	switch density := p.Spec.Density; {
	case density.Prior:
		return "Draws from the prior, not fitted to the data."
	case density.Rows > 0:
		return "Fitted to the first " + words.Plural(density.Rows, "row") + " of the data."
	}
	return ""
}

// KDEOptions returns how to estimate the density of a variable.
func (p *Plan) KDEOptions(v int) kde.Options {
	options := kde.Options{Bandwidth: p.Spec.Bandwidth.Value}
	if v < p.Dim() {
		options.Bounds = kde.Bounds(p.Problem.Support[v])
		options.Discrete = p.Problem.Islands > 0
	} else {
		options.Discrete = true // a derived value may be a count, or a comparison
		derived, nonNegative := v-p.Dim(), p.Problem.NonNegative
		if derived < len(nonNegative) && nonNegative[derived] {
			options.Bounds = kde.Bounds{Hi: math.Inf(1)}
		}
	}
	return options
}
