// Package fit compares data with what a posterior predicts of them.
//
// [Compare] makes the parts that hold still: the data, and the intervals of their replicates.
// [Check.Traces] makes the parts that move, from the latest draws. All random numbers come from
// streams with fixed seeds, so the same draws always give the same picture.
package fit

import (
	"slices"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

// Outcome is data that the draws of a record predict.
type Outcome struct {
	target.Outcome
	// inputs are the columns of the record that its Predictive is set to.
	inputs []int
	// isStored is set if the record holds the replicates, so that each draw gives only one.
	isStored bool
}

// OfModel returns the outcomes of a problem that has some.
func OfModel(problem *target.Problem) []Outcome {
	variables := numeric.Indices(len(problem.Support))
	var outcomes []Outcome
	for _, o := range problem.Outcomes() {
		outcomes = append(outcomes, Outcome{Outcome: o, inputs: variables})
	}
	return outcomes
}

// Check is one outcome beside its replicates. It never changes.
type Check struct {
	Name string
	// Charts has the outcome against x, if there is one, and then its distribution.
	Charts   []*Chart
	Interval estimate.Credible
	Draws    int // after warm-up, when it was made
	// Rows is how many of the outcome's rows it uses. Of very many, it takes a random sample.
	Rows, AllRows int
	Partial       bool // as in a target.Outcome

	inputs     []int
	leastDraws int
	warmup     int // over all the chains
}

// Chart is a description of one plot.
type Chart struct {
	Kind   Kind
	X, Y   Axis
	Groups []Group
	// Outcomes holds the values of all the rows, also of any that the run leaves out.
	// It is set only for a chart against x.
	Outcomes sampler.Interval
	// Held lists the values at which the traces hold the other predictors, as in "age = 30".
	Held     []string
	Coverage Coverage

	// newTracer is nil if a draw adds nothing to the chart.
	newTracer func() tracer
}

// showAll widens the y axis to hold the intervals and the summaries of the data.
func (c *Chart) showAll() {
	values := []float64{c.Y.Lo, c.Y.Hi}
	for _, group := range c.Groups {
		values = slices.Concat(values, group.Observed.Y, group.Band.Lo, group.Band.Hi)
		for _, box := range group.Boxes {
			values = append(values, box.Lo, box.Hi)
		}
	}
	c.Y.Interval = target.SpanOf(values)
}

// Kind says what a chart shows.
type Kind int

// The kinds of chart.
const (
	Rows     Kind = iota // each row's value against x
	Bins                 // the mean of the rows in each bin of x
	Density              // of the data, and of each replicate
	Shares               // of the rows that have each value
	Survival             // Kaplan-Meier curves
	Pooled               // the distribution of all the replicates, for data too few to have one
)

// Axis is the range of values that a chart must show.
type Axis struct {
	Name string
	sampler.Interval
	IsWhole bool
	Labels  []string // of the values from 1 up, or nil
}

// Group is the part of a chart that is about the rows that share their other predictors.
type Group struct {
	Name     string // empty if it is the only one
	Data     Points // the rows themselves
	Observed Points // a summary of them, which the band or the boxes should hold
	Band     Band
	Boxes    []Box
}

// Points are the coordinates of some points.
type Points struct{ X, Y []float64 }

func (p *Points) add(x, y float64) {
	p.X = append(p.X, x)
	p.Y = append(p.Y, y)
}

// Band is an interval that changes smoothly with x.
type Band struct{ X, Lo, Hi []float64 }

func (b *Band) add(x float64, interval sampler.Interval) {
	b.X = append(b.X, x)
	b.Lo = append(b.Lo, interval.Lo)
	b.Hi = append(b.Hi, interval.Hi)
}

// Box is an interval that stands alone.
type Box struct {
	X, Width float64
	sampler.Interval
}

// Compare checks an outcome against the draws after warm-up. The x is one of the Menu's Xs.
// With too few draws for intervals, the charts have only the data.
func Compare(o Outcome, x string, record *draws.Record, interval estimate.Credible) *Check {
	s := newStudy(o, interval)
	check := s.checkAgainst(x, record)
	if len(s.rows) > 0 {
		check.Charts = append(check.Charts, s.distribution())
	}
	return check
}

// Lines is Compare for when only the data and the traces against x are to be shown.
// It is many times quicker, since its one chart, if it has one, has only rough intervals or none.
func Lines(o Outcome, x string, record *draws.Record, interval estimate.Credible) *Check {
	s := newStudy(o, interval)
	s.isRough = true
	return s.checkAgainst(x, record)
}

// checkAgainst returns a check whose only chart is against x, if there is one.
func (s *study) checkAgainst(x string, record *draws.Record) *Check {
	o := s.Outcome
	if record.Draws() >= o.leastDraws() {
		s.replicate(record)
	}
	check := &Check{
		Name:       o.Name,
		Interval:   s.interval,
		Draws:      record.Draws(),
		Rows:       len(s.rows),
		AllRows:    len(o.Values),
		Partial:    o.Partial,
		inputs:     o.inputs,
		leastDraws: o.leastDraws(),
		warmup:     warmupOf(record),
	}
	if len(s.rows) > 0 && x != NoX {
		check.Charts = append(check.Charts, s.against(x))
	}
	return check
}

// leastStoredDraws is the fewest replicates whose tails do not fall well short of the true ones.
const leastStoredDraws = 100

// leastDraws is how many it takes to make intervals.
func (o Outcome) leastDraws() int {
	if o.isStored {
		return leastStoredDraws
	}
	return diag.FewDraws
}

func warmupOf(record *draws.Record) int {
	total := 0
	for i := range record.Chains {
		total += record.Chains[i].Warmup
	}
	return total
}

// IsStale reports whether the draws have changed enough for the intervals to be made again.
// Between such times the intervals hold still.
func (c *Check) IsStale(record *draws.Record) bool {
	const growth = 1.5
	now := record.Draws()
	hasBecomeEnough := c.Draws < c.leastDraws && now >= c.leastDraws
	// A burn-in that is a share grows with the draws, and then only their growth counts.
	hasLostSome := now < c.Draws || warmupOf(record)-c.warmup > c.Draws/10
	return hasBecomeEnough || hasLostSome || float64(now) > growth*float64(c.Draws)
}
