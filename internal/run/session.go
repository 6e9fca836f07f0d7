package run

import (
	"cmp"
	"slices"
	"time"

	"mixwell/internal/draws"
	"mixwell/sampler"
)

// keptOnScreen bounds the memory of a live run, and the time its diagnostics take.
var keptOnScreen = draws.Capacity{Values: 2 << 20, Draws: 1 << 16}

// batchTime is how long one Job should take, so that a key never waits for long.
const batchTime = 10 * time.Millisecond

// Job makes draws. It may run on any goroutine, while the Session is used on its own.
type Job func() error

// Session is a run that can be steered and rewound. One Job is out at a time:
// Advance hands it out, and Finish takes its draws in.
type Session struct {
	Plan    *Plan
	Record  *draws.Record
	Detail  *sampler.Detail // of the first chain's latest draw; nil before there is one
	Changes []Change        // in order; some may lie ahead

	ensemble *ensemble
	head     int     // the length once the job that is out has finished
	step     float64 // the first chain's, before any change due now
	dense    bool
	history
}

// NewSession starts a run, with no draws yet.
func NewSession(p *Plan) (*Session, error) {
	e, err := newEnsemble(p, true)
	if err != nil {
		return nil, err
	}
	s := &Session{Plan: p, Changes: slices.Clone(p.Changes), ensemble: e, Record: e.newRecord(keptOnScreen)}
	s.working = s.Record
	s.mark()
	s.show()
	return s, nil
}

// Len returns the draws in each chain, warm-up included. During a rewind it is the length being sought.
func (s *Session) Len() int {
	if s.seeking {
		return s.goal
	}
	return s.Record.Chains[0].Len
}

// Warmup returns how many draws of each chain are warm-up.
func (s *Session) Warmup() int { return s.Record.Chains[0].Warmup }

// Advance returns a Job for up to n more draws in each chain, or for the next stage of a rewind.
func (s *Session) Advance(n int) Job {
	if s.seeking {
		if n = s.resumeSeek(); n == 0 {
			return func() error { return nil }
		}
	}
	e, changes := s.ensemble, slices.Clone(s.Changes)
	n = e.batch(n, batchTime, changes)
	s.head = e.length + n
	return func() error { return e.advance(n, changes, nil) }
}

// Finish takes in the draws of the Job, which must have returned.
func (s *Session) Finish() {
	e := s.ensemble
	if s.restart {
		return // a rewind has been asked for since
	}
	if e.length > s.working.Chains[0].Len {
		s.applyChanges(s.working)
		e.fold(s.working)
		s.remember()
	}
	if s.seeking && e.length == s.goal {
		s.seeking, s.Record = false, s.working
	}
	if !s.seeking {
		s.show()
	}
}

// applyChanges brings a record up to date with the changes made at its present length. Doing so twice is harmless.
func (s *Session) applyChanges(r *draws.Record) {
	for _, change := range s.Changes {
		switch {
		case change.At != r.Chains[0].Len:
		case change.StepSize == 0:
			r.EndWarmup()
		default:
			r.MarkChange()
		}
	}
}

func (s *Session) show() {
	first := s.ensemble.members[0]
	s.Detail, s.step, s.dense = first.detail, first.chain.StepSize(), first.chain.Metric().Dense()
	s.applyChanges(s.Record)
}

// StepSize returns the first chain's step, with any change just asked for.
func (s *Session) StepSize() float64 {
	step := s.step
	for _, change := range s.Changes {
		if change.At >= s.Len() && change.At <= s.Next() {
			step = cmp.Or(change.StepSize, step)
		}
	}
	return step
}

// Dense reports whether warm-up chose a dense metric for the first chain.
func (s *Session) Dense() bool { return s.dense }

// Next is where a change would be made: the length after any draws that are on their way.
func (s *Session) Next() int {
	if s.seeking {
		return s.goal
	}
	return s.head
}

// SetStepSize changes the step from the next draw on. Any future that was rewound is let go.
func (s *Session) SetStepSize(step float64) { s.change(step) }

// EndWarmup treats everything so far as warm-up.
func (s *Session) EndWarmup() { s.change(0) }

func (s *Session) change(step float64) {
	at := s.Next()
	s.Changes = slices.DeleteFunc(s.Changes, func(c Change) bool {
		// Changes given in advance, with --changes, still stand until the run has been rewound.
		return c.At > at && s.rewound || c.At == at && (c.StepSize == 0) == (step == 0)
	})
	i, _ := slices.BinarySearchFunc(s.Changes, at+1, func(c Change, at int) int { return c.At - at })
	s.Changes = slices.Insert(s.Changes, i, Change{at, step})
	if s.rewound = false; !s.seeking {
		s.applyChanges(s.Record)
	}
}

// Repeat returns the plan that makes exactly the draws on show.
func (s *Session) Repeat() *Plan { return s.Plan.upTo(s.Record.Chains[0].Len, s.Changes) }

// RunTo makes draws until each chain has so many, warm-up included.
func (s *Session) RunTo(length int) error {
	for s.seeking || s.Len() < length {
		if err := s.Advance(length - s.Len())(); err != nil {
			return err
		}
		s.Finish()
	}
	return nil
}
