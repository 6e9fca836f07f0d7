package run

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// Limits on a run.
const (
	MaxChains = 64
	maxDraws  = 1e15
)

// Purpose picks the defaults.
type Purpose int

// The purposes.
const (
	ToWatch Purpose = iota // one chain, until told to stop
	ToKeep                 // enough for an answer to trust
)

// Plan is a run with everything decided.
type Plan struct {
	Given     Settings // as the user gave them
	Settings  Settings // spelled out, so that they mean the same to any command
	Problem   *target.Problem
	Algorithm sampler.Algorithm
	Config    sampler.Config // but for each chain's start and stream
	Starts    [][]float64    // one for each chain
	Warmup    int
	Draws     int // in each chain; zero is no end
	Changes   []Change
	Bandwidth kde.Bandwidth
}

// Plan checks the settings and fills in the defaults. A fault in a flag is a *usage.FlagError.
func (s Settings) Plan(purpose Purpose) (*Plan, error) {
	given := s
	problem, err := s.problem()
	if err != nil {
		return nil, err
	}
	return plan(given, s, problem, purpose)
}

// With plans another live run of the same density, which is not built again.
func (p *Plan) With(s Settings) (*Plan, error) {
	spelled := s
	spelled.Target = p.Settings.Target
	return plan(s, spelled, p.Problem, ToWatch)
}

func plan(given, s Settings, problem *target.Problem, purpose Purpose) (*Plan, error) {
	p := &Plan{Given: given, Settings: s, Problem: problem}
	var err error
	if s.Source() == "model" {
		p.Settings.Sampler = cmp.Or(s.Sampler, "nuts")
	}
	if p.Algorithm, err = sampler.Find(p.Settings.Sampler); err != nil {
		return nil, usage.InFlag("sampler", err)
	}
	p.Settings.Sampler, p.Config.Algorithm = p.Algorithm.Name, p.Algorithm.Name
	p.fillDefaults(purpose)
	chains, err := p.readCounts()
	if err != nil {
		return nil, err
	}
	if err := p.readSampler(); err != nil {
		return nil, err
	}
	if p.Bandwidth, err = kde.ParseBandwidth(cmp.Or(s.Bandwidth, "auto")); err != nil {
		return nil, usage.InFlag("bandwidth", err)
	}
	if p.Changes, err = parseChanges(s.Changes, p.Warmup); err != nil {
		return nil, usage.InFlag("changes", err)
	}
	if err := p.placeStarts(chains); err != nil {
		return nil, err
	}
	return p, p.tryFirstChain()
}

func (p *Plan) fillDefaults(purpose Purpose) {
	s := &p.Settings
	original := s.Target == target.Default && s.Sampler == "metropolis"
	if purpose == ToKeep {
		s.Draws = cmp.Or(s.Draws, "10000")
	}
	if purpose == ToKeep || s.Source() == "model" {
		s.Chains = cmp.Or(s.Chains, "4")
	}
	s.Chains = cmp.Or(s.Chains, "1")
	if original && purpose == ToWatch && s.StepSize != "auto" && s.TargetAccept == "" {
		s.Warmup = cmp.Or(s.Warmup, "0")
	}
	if original && s.Warmup == "0" && s.TargetAccept == "" {
		s.StepSize = cmp.Or(s.StepSize, "2")
	}
	if original && s.Chains == "1" {
		s.Start = cmp.Or(s.Start, "2")
	}
	warmup := 1000
	if p.Algorithm.Searches || s.Sampler == "mala" { // a random walk needs about dim draws to go anywhere
		warmup = max(warmup, min(500*(len(p.Problem.Support)-1), 20_000))
	}
	s.Warmup, s.StepSize, s.Start = cmp.Or(s.Warmup, strconv.Itoa(warmup)), cmp.Or(s.StepSize, "auto"), cmp.Or(s.Start, "spread")
	s.Seed = cmp.Or(s.Seed, FreshSeed())
}

// FreshSeed returns a new seed that is short enough to type.
func FreshSeed() string { return strconv.Itoa(1 + rand.IntN(999_999)) }

func (p *Plan) readCounts() (chains int, err error) {
	s := &p.Settings
	read := func(flag, text string, into *int, least, most int) {
		if text != "" && err == nil {
			*into, err = usage.ParseCount(text, least, most)
			err = usage.InFlag(flag, err)
		}
	}
	read("chains", s.Chains, &chains, 1, MaxChains)
	read("warmup", s.Warmup, &p.Warmup, 0, maxDraws)
	read("tune", cmp.Or(s.Tune, s.Warmup), &p.Config.Warmup, 0, p.Warmup)
	read("draws", s.Draws, &p.Draws, 1, maxDraws)
	read("leapfrog", s.Leapfrog, &p.Config.Leapfrog, 1, 1<<sampler.DeepestTree)
	read("max-depth", s.MaxDepth, &p.Config.MaxDepth, 1, sampler.DeepestTree)
	if err != nil {
		return 0, err
	}
	if p.Config.Seed, err = strconv.ParseUint(s.Seed, 10, 64); err != nil {
		return 0, usage.InFlag("seed", fmt.Errorf("must be a whole number from 0 up, not %q", s.Seed))
	}
	return chains, nil
}

func (p *Plan) readSampler() (err error) {
	s, c := &p.Settings, &p.Config
	for _, own := range s.samplersOwn() {
		if *own.value != "" && s.Sampler != own.sampler {
			return usage.InFlag(own.name, fmt.Errorf("it goes with --sampler %s, not %s", own.sampler, s.Sampler))
		}
	}
	if !strings.EqualFold(s.StepSize, "auto") {
		if c.StepSize, err = usage.ParsePositive(s.StepSize); err != nil {
			return usage.InFlag("step-size", err)
		}
	}
	if s.TargetAccept != "" {
		switch c.TargetAccept, err = usage.ParsePositive(s.TargetAccept); {
		case err != nil || c.TargetAccept >= 1:
			return usage.InFlag("target-accept", fmt.Errorf("must lie between 0 and 1, not %q", s.TargetAccept))
		case !p.Algorithm.Rejects:
			return usage.InFlag("target-accept", fmt.Errorf("%s rejects nothing", s.Sampler))
		case c.StepSize > 0:
			return usage.InFlag("target-accept", errors.New("a fixed --step-size is not tuned: give only one of the two"))
		}
	}
	if s.Sampler == "mh" {
		s.Proposal = strings.ToLower(cmp.Or(s.Proposal, sampler.DefaultProposal(p.Problem.Support)))
		c.Proposal = s.Proposal
	}
	if s.Mistake == "" {
		return nil
	}
	switch c.Mistake, err = suggest.Find("mistake", s.Mistake, sampler.Mistakes, func(m sampler.Mistake) string { return string(m) }); {
	case c.Mistake == sampler.NoHastings && s.Sampler != "mh":
		err = errors.New("only --sampler mh has a Hastings term to leave out")
	case c.Mistake == sampler.DropRejections && s.Sampler != "mh" && s.Sampler != "metropolis":
		err = errors.New("drop-rejections goes with --sampler metropolis or mh")
	}
	return usage.InFlag("mistake", err)
}

// tryFirstChain finds now the faults that the run would otherwise meet at once, or after a long and empty wait.
func (p *Plan) tryFirstChain() error {
	t := p.Problem.New()
	chain, err := p.newChain(t, 0)
	if err != nil {
		switch start := p.Starts[0]; {
		case math.IsNaN(t.LogDensity(start)):
			return usage.InFlag(p.Settings.Source(), err)
		case p.Config.Proposal != "" && (p.Config.Proposal != "lognormal" || slices.Contains(p.Problem.Support, sampler.RealLine())):
			return usage.InFlag("proposal", err)
		}
		return usage.InFlag("start", err)
	}
	var move sampler.Transition
	for math.IsInf(chain.LogDensity(), -1) && chain.Err() == nil {
		chain.Step(&move)
	}
	return chain.Err()
}

// Rehearse makes the first draws of a run, to meet at once any fault that lies close to the start.
func (p *Plan) Rehearse() error {
	const draws, patience = 2000, 200 * time.Millisecond
	e, err := newEnsemble(p, false)
	for began := time.Now(); err == nil && e.length < draws && time.Since(began) < patience; {
		err = e.advance(e.batch(draws, batchTime, nil), nil, nil)
	}
	return err
}

func (p *Plan) newChain(t sampler.Target, i int) (*sampler.Chain, error) {
	config := p.Config
	config.Start, config.Stream = p.Starts[i], uint64(i)
	return sampler.NewChain(t, config)
}

// Title names the density and the sampler.
func (p *Plan) Title() string {
	title := words.Plain(p.Problem.Title)
	if source := p.Settings.Source(); source == "density" || source == "log-density" {
		title = strings.TrimSuffix(strings.ReplaceAll(source, "-", " "), "density") + "p(" + strings.Join(p.Problem.Names[:min(len(p.Problem.Names), 8)], ", ") + ") = " + title
	}
	return title + " · " + p.samplerTitle()
}

// samplerTitle names the sampler, with whatever sets it apart from the usual.
func (p *Plan) samplerTitle() string {
	switch {
	case p.Config.Mistake == sampler.NoHastings:
		return "MH with no Hastings term"
	case p.Config.Mistake == sampler.DropRejections:
		return p.Algorithm.Title + ", rejections dropped"
	case p.Config.Proposal != "":
		return p.Algorithm.Title + " (" + p.Config.Proposal + ")"
	}
	return p.Algorithm.Title
}

// Density returns how to estimate the density of a variable.
func (p *Plan) Density(v int) kde.Options {
	options := kde.Options{Bandwidth: p.Bandwidth}
	if v < len(p.Problem.Support) {
		options.Bounds = kde.Bounds(p.Problem.Support[v])
	}
	return options
}
