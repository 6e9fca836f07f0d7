package run

import (
	"slices"

	"mixwell/internal/draws"
	"mixwell/sampler"
)

// Session is a run that can be steered and rewound.
//
// Its draws are made in batches, one at a time: NextBatch hands one out, the batch
// runs on any goroutine while the session stays in use, and Finish takes its draws in.
type Session struct {
	Plan    *Plan
	Record  *draws.Record
	Details []*sampler.Detail // see [Chains.Details]
	Changes []Change          // in order; some may lie ahead

	chains     *Chains
	nextLength int // of each chain, once the batch that is out has finished

	// Copies of the first chain's state, which cannot be read while a batch is out.
	stepSize    float64
	denseMetric bool
	dropErr     error

	history
	recording
}

// Batch is draws that are yet to be made.
type Batch struct {
	chains  *Chains
	size    int
	changes []Change
}

// Run makes the draws.
func (b Batch) Run() error {
	if b.size == 0 {
		return nil
	}
	return b.chains.Advance(b.size, b.changes, nil)
}

// NewSession starts a run, with no draws yet. The caller must close it.
func NewSession(p *Plan) (*Session, error) {
	chains, err := NewWatchedChains(p)
	if err != nil {
		return nil, err
	}
	s := &Session{
		Plan:    p,
		Record:  chains.newRecord(p.Problem.Names, p.statistics(), LiveCapacity),
		Changes: slices.Clone(p.Changes),
		chains:  chains,
	}
	s.filling = s.Record
	s.addCheckpoint()
	s.publish()
	return s, nil
}

// Close releases the run's targets.
func (s *Session) Close() error { return s.chains.Close() }

// Len returns the draws in each chain, warm-up included.
// During a rewind it is the length that is being gone back to.
func (s *Session) Len() int {
	if s.rewind.active {
		return s.rewind.goal
	}
	return s.Record.Chains[0].Len
}

// NextLen is Len once any draws on their way have arrived. A change is made at that point.
func (s *Session) NextLen() int {
	if s.rewind.active {
		return s.rewind.goal
	}
	return s.nextLength
}

// Warmup returns how many draws of each chain are warm-up.
func (s *Session) Warmup() int { return s.Record.Chains[0].Warmup }

// NextBatch returns up to n more draws in each chain, or the next stage of a rewind.
func (s *Session) NextBatch(n int) Batch {
	if s.rewind.active {
		n = s.drawsToReplay()
		if n == 0 {
			return Batch{}
		}
	} else if s.Plan.Program() != nil {
		n = min(n, s.affordable)
	}
	changes := slices.Clone(s.Changes)
	size := s.chains.BatchSize(n, BatchTime, changes)
	s.nextLength = s.chains.length + size
	return Batch{chains: s.chains, size: size, changes: changes}
}

// Finish takes in the draws of the batch, which must have been run.
func (s *Session) Finish() {
	if s.rewind.needsRestore {
		return // a rewind was asked for while the batch was out, so its draws are not wanted
	}
	if s.chains.length > s.filling.Chains[0].Len {
		s.markChanges(s.filling)
		for i, w := range s.chains.workers {
			if s.Plan.Algorithm.Gradient {
				w.block.Statistics = appendPathStatistics(w.block.Statistics[:0], w.block.Moves)
			}
			s.filling.Add(i, w.block)
		}
		s.checkpointIfDue()
	}
	if s.rewind.active && s.chains.length == s.rewind.goal {
		s.rewind.active = false
		s.Record = s.filling
	}
	if !s.rewind.active {
		s.publish()
	}
}

// markChanges tells a record of the changes made at its present length. Doing so twice is harmless.
func (s *Session) markChanges(record *draws.Record) {
	for _, change := range s.Changes {
		switch {
		case change.At != record.Chains[0].Len:
		case change.SetsStepSize():
			record.MarkChange()
		case change.EndsWarmup():
			record.EndWarmup()
		case change.Drops() && change.At > record.Chains[0].Warmup:
			record.EndWarmup()
		}
	}
}

// publish brings what callers can read up to date with the chains.
func (s *Session) publish() {
	first := s.chains.workers[0]
	s.Details = s.chains.Details()
	s.stepSize = first.chain.StepSize()
	s.denseMetric = first.chain.Metric().Dense()
	s.dropErr = s.chains.dropErr
	s.publishAnswers()
	s.markChanges(s.Record)
}

// StepSize returns the first chain's step size, with any change that has just been asked for.
func (s *Session) StepSize() float64 {
	step := s.stepSize
	for _, change := range s.Changes {
		pending := s.Len() <= change.At && change.At <= s.NextLen()
		if pending && change.SetsStepSize() {
			step = change.StepSize
		}
	}
	return step
}

// DenseMetric reports whether warm-up chose a dense metric for the first chain.
func (s *Session) DenseMetric() bool { return s.denseMetric }

// SetStepSize changes the step size from the next draw on.
func (s *Session) SetStepSize(step float64) { s.addChange(Change{At: s.NextLen(), StepSize: step}) }

// EndWarmup treats every draw so far as warm-up.
func (s *Session) EndWarmup() { s.addChange(Change{At: s.NextLen()}) }

// addChange replaces any change of the same kind at the same draw. After a rewind it starts a new
// branch, and so forgets all later changes. Otherwise those were planned in advance, and stand.
func (s *Session) addChange(change Change) {
	s.Changes = slices.DeleteFunc(s.Changes, func(old Change) bool {
		replaced := old.At == change.At && old.isSameKind(change)
		onOldBranch := old.At > change.At && s.rewound
		return replaced || onOldBranch
	})
	s.Changes = append(s.Changes, change)
	sortChanges(s.Changes)
	s.rewound = false
	if !s.rewind.active {
		s.markChanges(s.Record)
	}
}

// Repeat returns the plan that makes exactly the draws in the record.
func (s *Session) Repeat() *Plan {
	repeat := s.Plan.repeating(s.Record.Chains[0].Len, s.Changes)
	repeat.answers = s.answers
	return repeat
}

// RunTo makes draws until each chain has so many, warm-up included.
func (s *Session) RunTo(length int) error {
	for s.rewind.active || s.Len() < length {
		if err := s.NextBatch(length - s.Len()).Run(); err != nil {
			return err
		}
		s.Finish()
	}
	return nil
}
