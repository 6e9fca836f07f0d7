package run

import (
	"math"

	"mixwell/internal/fault"
	"mixwell/internal/program"
	"mixwell/internal/tape"
)

// A program's answers are costly, and may be noisy, so its run is not a function of its spec alone.
// A session records the answers, and saving and rewinding replay those.

// roomForAnswers is the most bytes of disk that a session's recorded answers may take.
const roomForAnswers = 4 << 30

// Program returns the program that computes the density, or nil if none does.
func (p *Plan) Program() *program.Program { return p.Spec.Density.Program }

// InParallel calls work once for each of n parts of a run. If they wait for a program,
// all run at once, however few the cores.
func (p *Plan) InParallel(n int, work func(i int)) {
	if p.Program() == nil {
		fault.InParallel(n, work)
		return
	}
	var group fault.Group
	for i := range n {
		group.Go(func() { work(i) })
	}
	group.Wait()
}

// advanceByProgram tries to make n draws in each chain, and returns how many all have finished.
func (c *Chains) advanceByProgram(n int, whenDone func(chain int)) (made int, err error) {
	err = c.advance(n, nil)
	made = n
	for _, w := range c.workers {
		made = min(made, w.sound)
	}
	for _, w := range c.workers {
		w.block.Values = w.block.Values[:made*c.width]
		w.block.Moves = w.block.Moves[:made]
	}
	if whenDone != nil && made > 0 {
		fault.InParallel(len(c.workers), whenDone)
	}
	return made, err
}

// useTape has a chain play the plan's answers if it has any, or else record its own if asked to.
func (w *worker) useTape(p *Plan, chain int, record bool) {
	w.asker = program.DensityOf(w.density)
	switch {
	case w.asker == nil:
	case p.answers != nil:
		w.asker.Play(p.answers[chain])
	case record:
		w.head = w.asker.Record(roomForAnswers / int64(len(p.Starts)))
	}
}

// recording is what a Session knows of a program's answers.
type recording struct {
	answers []tape.Tape // of each chain, as far as the record goes at least
	calls   int         // to the program, by all chains
	// affordable is the draws that fit in a batch when the program has to be asked.
	// A batch that was replayed is no guide to that.
	affordable int
}

// publishAnswers takes a snapshot of the answers, which cannot be read while a batch is out.
func (s *Session) publishAnswers() {
	if s.Plan.Program() == nil {
		return
	}
	s.answers = nil
	calls := 0
	for _, w := range s.chains.workers {
		s.answers = append(s.answers, w.head.Tape)
		calls += w.asker.Calls()
	}
	if calls > s.calls {
		s.affordable = s.chains.BatchSize(math.MaxInt, BatchTime, nil)
	}
	s.calls = calls
}

// Salvage is Finish for a batch in which a program failed. It takes in the draws that every chain
// had finished. No more can be made until the session has been rewound.
func (s *Session) Salvage() error {
	finished := s.chains.length
	s.nextLength = s.Record.Chains[0].Len
	switch {
	case s.rewind.needsRestore:
		s.rewind.goal = min(s.rewind.goal, finished)
		return nil
	case s.rewind.active || finished == s.nextLength:
		s.rewind.active = false
		return nil
	}
	// The chains have gone past the last sound draw. Replaying the answers returns them to it.
	s.Rewind(finished)
	err := s.RunTo(finished)
	s.rewind.active = false
	return err
}
