package source

import (
	"cmp"
	"errors"
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/config"
	"mixwell/internal/run"
	"mixwell/ui/event"
	"mixwell/ui/keys"
)

// This file feeds a model its data, row by row. Each number of rows has a run of its own.

// fedDraws is how many each chain has when such a run appears, unless it has a planned length.
// They are enough to show the posterior at once.
const fedDraws = 500

// feed is the rows that the user has asked for, while their run is being made.
type feed struct {
	job    *feedJob // nil unless one is out
	wanted int      // by the latest key, which may have come after that job began
}

// feedJob begins the run with so many rows. The old run stays on screen meanwhile.
type feedJob struct {
	spec config.Spec
	rows int
}

type rowsFed struct {
	of      *feedJob
	session *run.Session
	err     error
}

func (s *Sampler) feedKeys(focus Focus) []keys.Binding {
	all := s.plan().Problem.Rows
	if all == 0 {
		return nil
	}
	rows := s.plan().Rows()
	if s.feed.job != nil {
		rows = s.feed.wanted
	}
	oneRow := keys.Pair(">", "<", "one row of data less, more", func(direction int) tea.Msg {
		switch next := rows + direction; {
		case next > all:
			return event.Say("All the data are in use. A takes them away, and < one row.")
		case next < 0:
			return event.Say("There are no data to take away: this is the prior.")
		default:
			return s.askForRows(next)
		}
	})
	oneRow.Label = "< >"
	allOrNone := keys.Key("A", "all the data, or none", func() tea.Msg {
		if rows == all {
			return s.askForRows(0)
		}
		return s.askForRows(all)
	})
	if focus.AboutData {
		oneRow = oneRow.WithHint("data").In(keys.InView)
		allOrNone = allOrNone.WithHint("all/none").In(keys.InView)
	}
	return []keys.Binding{oneRow, allOrNone}
}

// askForRows returns the job that makes their run, or nil if it must wait for another.
func (s *Sampler) askForRows(rows int) tea.Msg {
	s.feed.wanted = rows
	if s.feed.job != nil {
		return nil
	}
	s.feed.job = s.jobForRows(rows)
	return s.feed.job
}

func (s *Sampler) jobForRows(rows int) *feedJob {
	spec := s.plan().Given
	spec.Density = spec.Density.WithRows(rows, s.plan().Problem.Rows)
	spec.Changes = nil
	return &feedJob{spec: spec, rows: rows}
}

// Run makes the first draws too, if they are quick, so that the screen is never seen empty.
func (j *feedJob) Run() tea.Msg {
	const patience = time.Second / 3
	session, err := sessionOf(run.NewPlan(j.spec, config.ToWatch))
	if err != nil {
		return rowsFed{of: j, err: err}
	}
	began := time.Now()
	length := fedLength(session.Plan)
	for err == nil && session.Len() < length && time.Since(began) < patience {
		err = session.NextBatch(length - session.Len()).Run()
		session.Finish()
	}
	if err != nil {
		return rowsFed{of: j, err: errors.Join(err, session.Close())}
	}
	return rowsFed{of: j, session: session}
}

// fedLength counts warm-up too.
func fedLength(plan *run.Plan) int { return plan.Warmup + cmp.Or(plan.Draws, fedDraws) }

func (s *Sampler) takeRows(result rowsFed) tea.Msg {
	asked := s.feed
	switch {
	case result.of != asked.job && result.err != nil:
		return nil
	case result.of != asked.job: // the user has begun another run since
		return event.ForError(result.session.Close())
	}
	s.feed = feed{}
	reply := event.All{event.ForError(result.err)}
	if result.err == nil {
		wasPaused := s.clock.paused
		reply = append(reply, s.replace(result.session))
		s.clock.setPaused(wasPaused || s.atEnd())
		s.wasFed = true
		s.skipTo = fedLength(s.plan())
	}
	if asked.wanted != result.of.rows {
		reply = append(reply, s.askForRows(asked.wanted))
	}
	return reply
}

// FeedTo gives the model so many rows, and makes that run's first draws at once.
func (s *Sampler) FeedTo(rows int) error {
	session, err := sessionOf(run.NewPlan(s.jobForRows(rows).spec, config.ToWatch))
	if err != nil {
		return err
	}
	old := s.session
	s.begin(session)
	s.wasFed = true
	return errors.Join(old.Close(), session.RunTo(fedLength(session.Plan)))
}
