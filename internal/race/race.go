// Package race runs several samplers or step sizes on one density at equal cost, and ranks them.
//
// After its warm-up, each lane gets the same number of evaluations of the density or its gradient.
package race

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"mixwell/internal/config"
	"mixwell/internal/run"
	"mixwell/internal/usage"
	"mixwell/sampler"
)

// MaxLanes is the most entries in a race.
const MaxLanes = 8

// Race is a set of lanes.
//
// Spend may run on any goroutine while the lanes' exported fields are being read.
// Collect then brings those fields up to date.
type Race struct {
	Spec  config.Spec // as given, but with the seed
	Lanes []*Lane
}

var errNothingToCompare = errors.New(
	"list what to compare, as in --sampler metropolis,hmc,nuts or --step-size 0.1,2,6,50")

// New returns a race with a lane for each pairing of the spec's samplers and step sizes.
// The caller must close it.
func New(spec config.Spec) (*Race, error) {
	if !spec.IsRace() {
		return nil, usage.InFlag("sampler", errNothingToCompare)
	}
	spec.Seed = spec.Seed.Or(config.FreshSeed())
	entries := entriesOf(spec)
	if len(entries) > MaxLanes {
		err := fmt.Errorf("that makes %d lanes, and the limit is %d", len(entries), MaxLanes)
		return nil, usage.InFlag("step-size", err)
	}
	r := &Race{Spec: spec}
	for _, entry := range entries {
		if err := r.addLane(entry); err != nil {
			return nil, errors.Join(err, r.Close())
		}
	}
	return r, nil
}

// entry is the run of one lane.
type entry struct {
	label string
	spec  config.Spec
}

func entriesOf(spec config.Spec) []entry {
	listed := spec.Race
	spec.Race = config.Race{}
	if !spec.HasEnsemble() {
		spec.Chains = cmp.Or(spec.Chains, 1)
	}

	bySampler := []entry{{label: "step", spec: spec}}
	if listed.Samplers != nil {
		bySampler = entriesBySampler(spec, listed.Samplers)
	}
	if listed.StepSizes == nil {
		return bySampler
	}
	var entries []entry
	for _, base := range bySampler {
		for _, step := range listed.StepSizes {
			own := base
			own.label += " " + config.FormatStep(step)
			own.spec.StepSize = config.Some(step)
			entries = append(entries, own)
		}
	}
	return entries
}

// entriesBySampler lets each sampler tune its step size, unless one is given.
func entriesBySampler(spec config.Spec, samplers []*sampler.Algorithm) []entry {
	spec.StepSize = spec.StepSize.Or(config.AutoStep)
	var entries []entry
	for _, algorithm := range samplers {
		entries = append(entries, entry{label: algorithm.Name, spec: spec.WithSampler(algorithm)})
	}
	return entries
}

// addLane builds the density for the first lane only. The others share it.
func (r *Race) addLane(e entry) error {
	var plan *run.Plan
	var err error
	if len(r.Lanes) == 0 {
		plan, err = run.NewPlan(e.spec, config.ToWatch)
	} else {
		plan, err = r.Lanes[0].Plan.With(e.spec)
	}
	if err != nil {
		return err
	}
	lane, err := newLane(e.label, plan)
	if err != nil {
		return err
	}
	r.Lanes = append(r.Lanes, lane)
	return nil
}

// Close releases the lanes' targets.
func (r *Race) Close() error {
	var errs []error
	for _, lane := range r.Lanes {
		errs = append(errs, lane.chains.Close())
	}
	return errors.Join(errs...)
}

// Spend moves every lane towards a total of so many evaluations, for a short time at most.
func (r *Race) Spend(budget int) error {
	errs := make([]error, len(r.Lanes))
	spend := func(i int) { errs[i] = r.Lanes[i].spend(budget) }
	r.Lanes[0].Plan.InParallel(len(r.Lanes), spend)
	return cmp.Or(errs...)
}

// Collect takes in the draws that Spend has made, and returns the least that any lane has spent.
func (r *Race) Collect() int {
	least := math.MaxInt
	for _, lane := range r.Lanes {
		lane.collect()
		least = min(least, lane.spent)
	}
	return least
}

// RunTo runs the lanes until each has spent the budget.
func (r *Race) RunTo(budget int) error {
	for r.Collect() < budget {
		if err := r.Spend(budget); err != nil {
			return err
		}
	}
	return nil
}
