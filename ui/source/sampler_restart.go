package source

import (
	tea "charm.land/bubbletea/v2"

	"mixwell/internal/config"
	"mixwell/internal/program"
	"mixwell/internal/run"
	"mixwell/ui/event"
)

// restartJob begins another run of the same density.
type restartJob struct {
	from       *run.Plan
	spec       config.Spec
	sameSetup  bool // it is the same setup again, so it keeps its number
	slowWarmup bool
	// fresh takes the place of a program that has failed, and may have been mended since.
	fresh *program.Program
}

type restarted struct {
	of      *restartJob
	session *run.Session
	err     error
}

// restart begins a run at once or, if that may mean waiting for a program, returns the job for it.
// The old run goes on meanwhile, and also if the new one cannot begin.
func (s *Sampler) restart(next restartJob) tea.Msg {
	next.from = s.plan()
	running := s.plan().Program()
	if running != nil && running.Err() != nil {
		next.fresh = program.New(running.Spec)
	}
	dropped := s.dropRestart()
	s.restarting = &next
	if running == nil {
		return s.takeRestart(next.begin())
	}
	return event.All{dropped, &next}
}

func (j *restartJob) Run() tea.Msg { return j.begin() }

func (j *restartJob) begin() restarted {
	result := restarted{of: j}
	if j.fresh == nil {
		result.session, result.err = sessionOf(j.from.With(j.spec))
		return result
	}
	spec := j.spec
	spec.Density.Program = j.fresh
	result.session, result.err = sessionOf(run.NewPlan(spec, config.ToWatch))
	return result
}

// dropRestart gives up any restart that is under way.
func (s *Sampler) dropRestart() tea.Msg {
	dropped := s.restarting
	s.restarting = nil
	if dropped == nil || dropped.fresh == nil {
		return nil
	}
	return closeJob{program: dropped.fresh}
}

func (s *Sampler) takeRestart(result restarted) tea.Msg {
	switch {
	case result.of != s.restarting && result.err != nil:
		return nil
	case result.of != s.restarting:
		return event.ForError(result.session.Close())
	case result.err != nil:
		return event.All{s.dropRestart(), event.ForError(result.err)}
	}
	s.restarting = nil
	setup := s.setup
	reply := s.replace(result.session)
	if result.of.sameSetup {
		s.setup = setup
	}
	s.slowWarmup = result.of.slowWarmup
	if s.slowWarmup {
		s.clock.hurries = false
	}
	return reply
}

// closeJob ends a program, which is given a moment to tidy up.
type closeJob struct{ program *program.Program }

func (j closeJob) Run() tea.Msg { return event.ForError(j.program.Close()) }
