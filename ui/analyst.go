package ui

import (
	"math"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/estimate"
)

// job is one kind of estimate. Its prepare runs on the update loop and takes
// copies; what that returns may run anywhere; and what that returns stores the result.
type job struct {
	prepare func(s *scene) func() func()
	rest    time.Duration // at least so long between runs
	idling  int           // and at least so many times as long as a run takes

	busy, resting  bool
	epoch, version int // that it last saw
}

// analyst keeps the estimates up to date without ever holding up a key.
type analyst []*job

func newAnalyst() analyst {
	return analyst{
		{prepare: (*scene).studyJob, rest: frameTime, idling: 3},
		{prepare: (*scene).reportJob, rest: 3 * frameTime, idling: 8},
		{prepare: (*scene).cloudJob, rest: frameTime, idling: 3},
		{prepare: (*scene).mixingJob, rest: 2 * frameTime, idling: 3},
		{prepare: (*scene).laneJob, rest: 2 * frameTime, idling: 4},
	}
}

func (m *Model) analyse() tea.Cmd {
	var cmds []tea.Cmd
	for i, j := range m.analyst {
		if m.record == nil || j.epoch == m.epoch && (j.busy || j.version == m.version) {
			continue
		}
		// A new run does not wait for the old one's estimate.
		j := &job{prepare: j.prepare, rest: j.rest, idling: j.idling, epoch: m.epoch, version: m.version}
		m.analyst[i] = j
		work := j.prepare(&m.scene)
		if j.busy = work != nil; !j.busy {
			continue
		}
		cmds = append(cmds, m.background(func() done {
			began := time.Now()
			store := work()
			rest := max(j.rest, min(time.Duration(j.idling)*time.Since(began), 10*time.Second))
			return func() tea.Cmd {
				if j.epoch == m.epoch {
					store()
					m.screen.stale = true
				}
				j.resting = true
				return after(rest, func() tea.Cmd { j.busy = false; return nil })
			}
		}))
	}
	return tea.Batch(cmds...)
}

// hurry ends the jobs' rests, after the user has asked for something new.
func (m *Model) hurry() {
	m.version, m.screen.stale = m.version+1, true
	for _, j := range m.analyst {
		j.busy = j.busy && !j.resting
	}
}

// settle makes every estimate now.
func (m *Model) settle() {
	for _, j := range m.analyst {
		if m.record == nil {
			return
		}
		if work := j.prepare(&m.scene); work != nil {
			work()()
		}
	}
}

func (s *scene) studyJob() func() func() {
	if s.lanes != nil {
		return nil
	}
	variables := []int{s.variable}
	if x, y := s.pair(); s.viewName() == "joint" && x != y {
		variables = []int{x, y}
	}
	if variables = slices.DeleteFunc(variables, s.studyStands); len(variables) == 0 {
		return nil
	}
	record, density := s.record.Clone(), s.density
	return func() func() {
		var studies []*estimate.Marginal
		for _, v := range variables {
			studies = append(studies, estimate.MarginalOf(record, v, density(v)))
		}
		return func() {
			for _, study := range studies {
				s.keepStudy(study)
			}
		}
	}
}

// studyStands reports whether a long run has changed too little since a variable's study for anyone to see.
func (s *scene) studyStands(v int) bool {
	const visible = 1e-5
	study := s.studies[v]
	return study != nil && s.plan != nil && s.record.Stream(v) != nil && math.Abs(float64(s.record.Draws())/study.Moments.Count-1) < visible
}

func (s *scene) reportJob() func() func() {
	if s.lanes != nil || s.report != nil && s.reported == s.revision {
		return nil
	}
	record, plan, step, revision := s.record.Clone(), s.plan, s.step, s.revision
	return func() func() {
		var report *estimate.Report
		if plan != nil {
			report = estimate.DiagnoseRun(record, plan, step)
		} else {
			report = estimate.Diagnose(record)
		}
		return func() {
			if s.report, s.reported = report, revision; s.plan != nil {
				if t, ok := report.Trial(step, record.Tally()); ok {
					s.keepTrial(trial{t, record.Chains[0].Start(), record.Len()})
				}
			}
		}
	}
}

func (s *scene) cloudJob() func() func() {
	if s.viewName() != "joint" {
		return nil
	}
	record, surface, plan := s.record.Clone(), s.surface, s.plan
	x, y := s.pair()
	return func() func() {
		if surface == nil && plan != nil && len(plan.Problem.Truth) == 2 {
			surface = estimate.ContoursOf(plan.Problem.New(), plan.Problem.Truth[0].Window, plan.Problem.Truth[1].Window)
		}
		cloud := estimate.ScatterOf(record, x, y)
		return func() { s.cloud, s.surface = cloud, surface }
	}
}

func (s *scene) mixingJob() func() func() {
	if s.viewName() != "mixing" {
		return nil
	}
	record, v := s.record.Clone(), s.variable
	return func() func() {
		mixing := estimate.MixingOf(record, v)
		return func() { s.mixing = mixing }
	}
}
