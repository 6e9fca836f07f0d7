package ui

import (
	"cmp"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/run"
)

// stillDraws is the length of a run that is shown as one frame.
const stillDraws = 5000

// sampling is the source that runs mixwell's own samplers.
type sampling struct {
	m       *Model
	session *run.Session
	busy    bool
	stopAt  int   // pause after so many draws in each chain; zero is never
	skipTo  int   // go flat out until there are so many, warm-up included
	steered bool  // the run is no longer the one that the command line asked for
	slowly  bool  // warm-up is what the user wants to see
	fault   error // that stopped the chains
	sweeps  int
}

// NewSampling returns the live view of a run.
func NewSampling(plan *run.Plan, options Options) (*Model, error) {
	m := newModel(options)
	if _, err := m.sample(plan); err != nil {
		return nil, err
	}
	return m, m.open(options)
}

func newSession(plan *run.Plan, err error) (*run.Session, error) {
	if err != nil {
		return nil, err
	}
	return run.NewSession(plan)
}

func (m *Model) sample(plan *run.Plan) (*sampling, error) {
	session, err := run.NewSession(plan)
	if err != nil {
		return nil, err
	}
	s := &sampling{m: m}
	m.views, m.view, m.lanes = views, 0, nil
	s.start(session)
	return s, nil
}

func (s *sampling) start(session *run.Session) {
	m := s.m
	*s = sampling{m: m, session: session, stopAt: session.Plan.Draws, steered: s.steered, sweeps: s.sweeps + 1}
	m.plan, m.density, m.trials = session.Plan, session.Plan.Density, nil
	m.begin(session.Record)
	m.use(s)
	s.show()
}

// replace starts a run that the user has asked for with a key.
func (s *sampling) replace(session *run.Session) {
	ended := s.fault != nil || s.atEnd()
	s.steered = true
	if s.start(session); ended {
		s.m.pause(false)
	}
}

func (s *sampling) show() {
	m, session := s.m, s.session
	m.record, m.detail, m.changes, m.step = session.Record, session.Detail, session.Changes, session.StepSize()
	m.slow = m.clock.paused || m.speed() <= 60
	m.changed()
}

func (s *sampling) made() int { return s.session.Len() - s.session.Warmup() }

func (s *sampling) atEnd() bool { return s.stopAt > 0 && s.made() == s.stopAt }

// rate starts slowly enough to follow single draws, and grows with the run so
// that a density settles in half a minute. Warm-up takes about three seconds.
func (s *sampling) rate() float64 {
	if s.made() < 0 && !s.slowly {
		return 8 + 2.5*float64(s.session.Len())
	}
	if s.slowly {
		return min(4+0.22*float64(s.session.Len()), 2000)
	}
	return min(4+0.22*float64(s.made()), 2000)
}

func (s *sampling) pump() tea.Cmd {
	m, session := s.m, s.session
	_, seeking := session.Seeking()
	n := max(m.clock.due(), s.skipTo-session.Len())
	if s.busy || !seeking && (n <= 0 || s.fault != nil) {
		return nil
	}
	if s.atEnd() && !seeking {
		s.stopAt = 0 // the user has asked to go on
	}
	if left := s.stopAt - s.made(); s.stopAt > 0 && left > 0 {
		n = min(n, left)
	}
	if s.made() < 0 && m.clock.speed == 0 { // the pace of warm-up stops with it
		n = min(n, -s.made())
	}
	job := session.Advance(n)
	if s.busy = true; !seeking {
		m.clock.spend(session.Next() - session.Len())
	}
	return m.background(func() done {
		err := job()
		return func() tea.Cmd {
			if session != s.session || m.source != s {
				return nil
			}
			return s.finish(err, seeking)
		}
	})
}

func (s *sampling) finish(err error, sought bool) tea.Cmd {
	m := s.m
	if s.busy = false; err != nil && !s.steered {
		return m.fail(err)
	}
	s.session.Finish()
	if s.skipTo <= s.session.Len() {
		s.skipTo = 0
	}
	if s.made() == 0 && m.clock.speed == 0 {
		m.clock.owed = min(m.clock.owed, 1)
	}
	if s.fault = err; err != nil || s.atEnd() && !sought {
		m.pause(true)
	}
	if !m.clock.paused && m.viewName() == "joint" && m.speed() <= 10 {
		m.reveal = 0
	}
	if s.show(); m.clock.paused && m.clock.owed < 1 {
		m.hurry()
	}
	return nil
}

func (s *sampling) complete() error {
	err := s.session.RunTo(s.session.Warmup() + cmp.Or(s.stopAt, stillDraws))
	s.show()
	if s.m.viewName() == "tuning" && s.session.Plan.Algorithm.Knob != "" {
		for _, step := range s.sweepSteps() {
			t, failure := measureStep(s.session.Plan, step)
			if err = cmp.Or(err, failure); t.Draws > 0 {
				s.m.keepTrial(t)
			}
		}
	}
	return err
}

// again restarts with the same density, and the settings changed.
func (s *sampling) again(change func(*run.Settings), then func()) tea.Cmd {
	plan := s.session.Plan
	settings := plan.Given
	settings.Seed = plan.Settings.Seed
	change(&settings)
	session, err := newSession(plan.With(settings))
	if err != nil {
		return s.m.complain(err)
	}
	if s.replace(session); then != nil {
		then()
	}
	return nil
}
