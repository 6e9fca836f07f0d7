package run

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/config"
	"mixwell/internal/numeric"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/scout"
	"mixwell/sampler/target"
)

// placeStarts gives each chain a start, and centres any independent proposal on their mean.
func (p *Plan) placeStarts(density sampler.Target) error {
	search := newStartSearch(p, density)
	for chain := range p.Spec.Chains {
		given, err := p.Spec.Start.Value.Of(chain).Values(p.Problem.Names, p.Problem.Support)
		if err != nil {
			return usage.InFlag("start", err)
		}
		start, err := search.find(chain, given)
		if err != nil {
			return err
		}
		p.Starts = append(p.Starts, start)
	}
	if smooth, ok := density.(sampler.Differentiable); ok && p.startsAreBlind() {
		p.Starts = scout.Rescue(smooth, *p.Problem.Clues, p.Starts, search.random)
	}
	p.Config.Center = make([]float64, p.Dim())
	for _, start := range p.Starts {
		floats.AddScaled(p.Config.Center, 1/float64(p.Spec.Chains), start)
	}
	return nil
}

// startsAreBlind reports whether a model's starts owe nothing to the user or to a sure truth.
func (p *Plan) startsAreBlind() bool {
	isModel := p.Spec.Density.Kind == config.Model && p.Problem.Clues != nil
	return isModel && !p.Problem.Surveyed && p.Spec.Start.Value.AreSpread()
}

// startSearch finds starts that are spread wide, for the variables that the user left out.
type startSearch struct {
	problem *target.Problem
	density sampler.Target
	free    []int // the variables that are left out of the start that is being found
	random  *rand.Rand
	// Where the truth is known, each variable's range is cut into as many parts as there
	// are chains. parts[v][chain] is the one in which that chain starts.
	parts [][]int
}

func newStartSearch(p *Plan, density sampler.Target) *startSearch {
	const unusedStream = math.MaxUint64 // the chains have streams from 0 up
	s := &startSearch{
		problem: p.Problem,
		density: density,
		random:  rand.New(rand.NewPCG(p.Config.Seed, unusedStream)),
	}
	for range p.Problem.Truth {
		s.parts = append(s.parts, s.random.Perm(p.Spec.Chains))
	}
	return s
}

// find tries points until one has a finite log density and, if there is one, a finite gradient.
// The given values are NaN where they are left out.
func (s *startSearch) find(chain int, given []float64) ([]float64, error) {
	const (
		tries        = 1000
		carefulTries = 10 // these are worth extra evaluations of the density
	)
	x := slices.Clone(given)
	s.free = nil
	for v, value := range given {
		if math.IsNaN(value) {
			s.free = append(s.free, v)
		}
	}
	if len(s.free) == 0 {
		return x, nil
	}
	var cause error
	for try := range tries {
		if !s.guess(x, chain, try) {
			continue
		}
		if try < carefulTries {
			shrinkTowardsZero(s.density, x, s.free)
		}
		logDensity, usable := s.tryStart(x)
		if usable {
			return x, nil
		}
		if err := sampler.Breakdown(s.density); err != nil {
			return nil, err
		}
		if try < carefulTries {
			cause = cmp.Or(cause, s.whyUnusable(x, logDensity))
		}
	}
	if cause != nil {
		return nil, cause
	}
	return nil, fmt.Errorf("the density is zero at all of %s starts that were tried: "+
		"give one with --start, or set --bounds", words.Count(tries))
}

// whyUnusable says what is wrong with a start that has the given log density, if it can.
func (s *startSearch) whyUnusable(x []float64, logDensity float64) error {
	if numeric.IsFinite(logDensity) {
		return s.whyNoGradient(x)
	}
	if math.IsNaN(logDensity) {
		if err := sampler.WhyNaN(s.density, x); err != nil {
			return err
		}
	}
	return explainZero(s.density, x)
}

// whyNoGradient names a variable in which the density has no finite slope at x.
func (s *startSearch) whyNoGradient(x []float64) error {
	gradient := make([]float64, len(x))
	if smooth, ok := s.density.(sampler.Differentiable); ok {
		smooth.LogDensityGradient(x, gradient)
	}
	v := slices.IndexFunc(gradient, func(slope float64) bool { return !numeric.IsFinite(slope) })
	if v < 0 {
		return nil
	}
	return fmt.Errorf("no start was found at which the density has a finite slope in %s: "+
		"give one with --start, and try --sampler slice", s.problem.Names[v])
}

// explainZero returns the cause of a density of zero at x, or nil if the target knows of none.
func explainZero(density sampler.Target, x []float64) error {
	if explainer, ok := density.(sampler.ZeroExplainer); ok {
		return explainer.ExplainZero(x)
	}
	return nil
}

// tryStart reports whether a chain can start at x, and if so moves x off any cliff.
func (s *startSearch) tryStart(x []float64) (logDensity float64, usable bool) {
	smooth, hasGradient := s.density.(sampler.Differentiable)
	if !hasGradient {
		logDensity = s.density.LogDensity(x)
		return logDensity, numeric.IsFinite(logDensity)
	}
	gradient := make([]float64, len(x))
	logDensity = smooth.LogDensityGradient(x, gradient)
	if !numeric.IsFinite(logDensity + floats.Sum(gradient)) {
		return logDensity, false
	}
	leaveCliff(smooth, x, s.free)
	return logDensity, true
}

// guess sets the free variables of x, and reports whether all are strictly inside their bounds.
func (s *startSearch) guess(x []float64, chain, try int) bool {
	const triesFromTruth = 100 // its quantiles may all be rounded to a bound
	if len(s.parts) == 0 || try >= triesFromTruth {
		s.guessUnbounded(x, try)
	} else {
		for _, v := range s.free {
			x[v] = s.problem.Nearest(s.guessFromTruth(v, chain, try))
		}
	}
	isOutside := func(v int) bool { return !s.problem.Support[v].Surrounds(x[v]) }
	return !slices.ContainsFunc(s.free, isOutside)
}

// guessUnbounded begins as Stan does, between -2 and 2 on the unbounded scale.
// Later tries reach further.
func (s *startSearch) guessUnbounded(x []float64, try int) {
	q := make([]float64, len(x))
	for _, v := range s.free {
		q[v] = 4*s.random.Float64() - 2
		decades := s.random.Float64() * float64(try/50) / 4
		q[v] *= math.Pow(10, decades)
	}
	guess := make([]float64, len(x))
	sampler.TransformOf(s.density).Constrain(q, guess)
	for _, v := range s.free {
		x[v] = guess[v]
	}
}

func (s *startSearch) guessFromTruth(v, chain, try int) float64 {
	truth := s.problem.Truth[v]
	if try > 0 {
		return truth.Quantile(s.random.Float64())
	}
	// The middle half of the chain's own part of the range.
	place := float64(s.parts[v][chain]) + 0.25 + s.random.Float64()/2
	return truth.Window.Lo + truth.Window.Width()*place/float64(len(s.parts[v]))
}

// constrain maps a number on the unbounded scale into the bounds.
func constrain(bounds sampler.Interval, unbounded float64) float64 {
	x, _, _, _ := bounds.Constrain(unbounded)
	return x
}

// FarStart returns a start far out in the tail of a variable, whose draws mostly lie in body.
func (p *Plan) FarStart(v int, body sampler.Interval) config.Start {
	rounded := func(x float64) float64 {
		short, _ := strconv.ParseFloat(words.Beside(x, 100*body.Width()), 64)
		return short
	}
	above := rounded(body.Hi + 2*body.Width())
	below := rounded(body.Lo - 2*body.Width())
	bounds := p.Problem.Support[v]
	var x float64
	switch {
	case above < bounds.Hi:
		x = above
	case below > bounds.Lo:
		x = below
	case bounds.Hi-body.Hi > body.Lo-bounds.Lo: // go just inside the further bound
		x = bounds.Hi - bounds.Width()/1000
	default:
		x = bounds.Lo + bounds.Width()/1000
	}
	x = p.Problem.Nearest(x)
	if p.Program() != nil { // its start names every variable
		start := config.NamedStart(p.Problem.Names, p.Program().Start)
		start[v].Value = x
		return start
	}
	return config.Start{{Name: p.Problem.Names[v], Value: x}}
}
