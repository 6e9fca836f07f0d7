package view

import (
	"math"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
	"mixwell/ui/job"
)

// reading is what has been read from the draws of the chosen variable: its interval, and the error
// of the probability above its threshold. Each figure comes with the question that it answers,
// since the user may have asked another while it was being made.
type reading struct {
	sample   *estimate.Sample
	revision int // of the record that the sample is from
	draws    int // in that record, after warm-up

	credible       estimate.Credible // zero if no interval was asked for
	interval       sampler.Interval
	trueInterval   sampler.Interval // if the truth is known
	spansGap       bool
	threshold      float64 // NaN if there is none
	thresholdError float64 // the MCSE of the share of draws above it
}

func (r *reading) hasEnoughDraws() bool { return len(r.sample.Sorted) >= diag.FewDraws }

// readingOf returns the latest reading if it is of a variable, and otherwise nil.
func (s *shared) readingOf(v int) *reading {
	if s.reading != nil && s.reading.sample.Variable == v {
		return s.reading
	}
	return nil
}

// readingJob answers the present questions. It keeps what it can of the reading before.
type readingJob struct {
	before    reading       // zero if there is none of this variable
	record    *draws.Record // nil if the sample of that reading will still do
	revision  int
	variable  int
	truth     *target.Marginal
	credible  estimate.Credible
	threshold float64
}

// nextReading returns the job that brings the reading up to date, or nil.
func (s *shared) nextReading() job.Job {
	s.placeOpeningThreshold()
	v := s.variable
	threshold, hasThreshold := s.thresholdOf(v)
	if !hasThreshold && !s.hasInterval() {
		s.reading = nil
		return nil
	}
	next := readingJob{revision: s.Revision, variable: v, credible: s.interval}
	next.truth = s.knownTruth(v)
	next.threshold = math.NaN()
	if hasThreshold {
		next.threshold = threshold
	}
	before := s.readingOf(v)
	if before != nil {
		next.before = *before
	}
	switch {
	case before == nil, before.revision != s.Revision && !grewLittle(&s.Snapshot, before.draws):
		next.record = s.Record.Clone()
	case before.credible == s.interval && (!hasThreshold || before.threshold == threshold):
		return nil
	}
	return next
}

func (j readingJob) Run() tea.Msg {
	r := j.before
	if j.record != nil {
		r.sample = estimate.SampleOf(j.record, j.variable)
		r.revision = j.revision
		r.draws = j.record.Draws()
	}
	r.credible = j.credible
	r.threshold = j.threshold
	hasInterval := r.credible.Mass > 0
	if hasInterval && j.truth != nil && r.credible != j.before.credible {
		r.trueInterval = r.credible.OfTruth(j.truth)
	}
	if hasInterval && r.hasEnoughDraws() {
		r.interval = r.credible.Of(r.sample.Sorted)
		r.spansGap = r.sample.HasGapIn(r.interval)
		if j.truth != nil {
			r.trueInterval = r.credible.NearestOfTruth(j.truth, r.trueInterval, r.interval)
		}
	}
	if !math.IsNaN(r.threshold) {
		r.thresholdError = r.sample.MCSEAbove(r.threshold)
	}
	return &r
}
