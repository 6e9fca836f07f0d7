package view

import (
	"maps"
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/kde"
	"mixwell/ui/job"
)

// cornerRequest is what the pairs view wants to show.
type cornerRequest struct {
	chosen, among []int        // as in pairsView
	isLog         map[int]bool // by variable; it has only those that are
	credible      estimate.Credible
	divergences   int
	otherDraws    int // of the second run
}

// pick is the view's own choice of variables.
type pick struct {
	estimate.Telling
	candidates         int // how many it was made from
	draws, divergences int // when it was made
}

type cornerJob struct {
	cornerRequest
	record, other *draws.Record // other is the second run, or nil
	options       func(variable int) kde.Options
	pick          *pick // an earlier one that still stands, or nil
}

type cornerEstimated struct {
	cornerRequest
	corner *estimate.Corner
	pick   *pick // nil if the user chose the variables
	second secondCorner
}

func (p *pairsView) estimate(s *shared) job.Job {
	next := cornerJob{cornerRequest: p.request(s), options: s.KDEOptions}
	if old := p.latest; old != nil && old.asksSameVariables(&next.cornerRequest) {
		if old.looksCurrent(s, &next.cornerRequest) {
			return nil
		}
		if old.pick != nil && old.pick.stillStands(s.Record.Draws(), next.divergences) {
			next.pick = old.pick
		}
	}
	next.record = s.Record.Clone()
	next.other = s.secondRecord()
	return next
}

func (p *pairsView) request(s *shared) cornerRequest {
	r := cornerRequest{chosen: p.chosen, among: p.among, credible: s.interval}
	r.isLog = map[int]bool{}
	for i := range s.Record.Chains {
		_, count := s.Record.Chains[i].Divergences()
		r.divergences += count
	}
	if s.Against != nil {
		r.otherDraws = s.Against.Record.Draws()
	}
	mayBeLog := slices.Concat(p.chosen, slices.Collect(maps.Keys(p.axes)))
	if s.Report != nil && s.Report.Gathering != nil {
		mayBeLog = append(mayBeLog, s.Report.Gathering.Variable)
	}
	for _, v := range mayBeLog {
		if s.lens.Show(p.axis(s, v)).Log {
			r.isLog[v] = true
		}
	}
	return r
}

func (r *cornerRequest) asksSameVariables(other *cornerRequest) bool {
	return slices.Equal(r.chosen, other.chosen) && slices.Equal(r.among, other.among)
}

// looksCurrent reports whether a new estimate would look no different.
// Each change sends every figure to the terminal again, so a running plot waits for a visible one.
func (e *cornerEstimated) looksCurrent(s *shared, wanted *cornerRequest) bool {
	visibleGrowth := 0.02
	if s.Live == nil || s.Live.Paused {
		visibleGrowth = 1e-9
	}
	isMuchTheSame := func(now, then int) bool {
		return math.Abs(float64(now-then)) <= visibleGrowth*float64(then)
	}
	return maps.Equal(e.isLog, wanted.isLog) && e.credible == wanted.credible &&
		isMuchTheSame(s.Record.Draws(), e.corner.Draws) &&
		isMuchTheSame(wanted.divergences, e.divergences) &&
		isMuchTheSame(wanted.otherDraws, e.otherDraws)
}

// stillStands reports whether a run has changed too little to pick again. It must have doubled
// or halved, so that the same variables stay on screen for ever longer.
func (p *pick) stillStands(draws, divergences int) bool {
	isNear := func(now, then int) bool { return now <= 2*then && then <= 2*now }
	return isNear(draws, p.draws) && isNear(divergences, p.divergences)
}

func (j cornerJob) Run() tea.Msg {
	result := cornerEstimated{cornerRequest: j.cornerRequest}
	variables := j.chosen
	if len(variables) < 2 {
		result.pick = j.pick
		if result.pick == nil {
			result.pick = j.pickVariables()
		}
		variables = result.pick.Variables
		if !result.pick.ByDivergences && j.chosen == nil { // no order is then more telling
			variables = slices.Sorted(slices.Values(variables))
		}
	}

	var wanted []estimate.Wanted
	for _, v := range variables {
		next := estimate.Wanted{Variable: v, Log: j.isLog[v], Options: j.options(v)}
		next.Credible = j.credible
		wanted = append(wanted, next)
	}
	result.corner = estimate.CornerOf(j.record, wanted)
	result.second = secondCornerOf(j.record, j.other, wanted)
	return result
}

// pickVariables adds the most telling variables to any that the user has chosen.
func (j cornerJob) pickVariables() *pick {
	among := j.among
	if among == nil {
		among = numeric.Indices(len(j.record.Names))
	}
	among = j.record.Parameters(among)
	picked := &pick{candidates: len(among), draws: j.record.Draws(), divergences: j.divergences}
	picked.Telling = estimate.MostTelling(j.record, among, mostPicked)
	isChosen := func(v int) bool { return slices.Contains(j.chosen, v) }
	variables := slices.Concat(j.chosen, slices.DeleteFunc(picked.Variables, isChosen))
	picked.Variables = variables[:min(len(variables), mostPicked)]
	return picked
}
