package run

import (
	"math"
	"slices"
	"time"

	"mixwell/internal/draws"
	"mixwell/sampler"
)

// history is what a Session needs in order to go back: checkpoints to replay from,
// dense near the present and sparse long ago.
type history struct {
	checkpoints []checkpoint
	unsaved     time.Duration // spent on draws since the latest checkpoint
	working     *draws.Record // takes the draws; hidden while a rewind is on its way

	seeking    bool
	restart    bool // the seek has yet to go back to a checkpoint
	from, goal int
	rewound    bool // the changes ahead are from a future that was left
}

type checkpoint struct {
	length int
	record *draws.Record
	chains []sampler.Checkpoint
}

// Seek starts a rewind to an earlier length. Jobs carry it out.
func (s *Session) Seek(length int) {
	s.seeking, s.restart, s.goal = true, true, max(length, 0)
	s.rewound = true
}

// Seeking reports whether a rewind is on its way, and how much of it is done.
func (s *Session) Seeking() (done float64, seeking bool) {
	if s.restart {
		return 0, true
	}
	return float64(s.working.Chains[0].Len-s.from) / float64(max(s.goal-s.from, 1)), s.seeking
}

// resumeSeek returns how many draws to replay next.
func (s *Session) resumeSeek() int {
	e := s.ensemble
	if s.restart {
		// The last draw is always replayed, for its detail.
		s.checkpoints = slices.DeleteFunc(s.checkpoints, func(c checkpoint) bool { return c.length >= max(s.goal, 1) })
		c := s.checkpoints[len(s.checkpoints)-1]
		for i, m := range e.members {
			m.chain.Restore(c.chains[i])
			m.detail = nil
		}
		e.length, s.head, s.from = c.length, c.length, c.length
		s.working, s.restart, s.unsaved = c.record.Clone(), false, 0
	}
	// Going most of the way at each stage leaves checkpoints close by, for the next step back.
	const near = 16
	if left := s.goal - e.length; left > near {
		return left - left/8
	}
	return s.goal - e.length
}

// remember makes a checkpoint once enough work lies behind the latest.
func (s *Session) remember() {
	const worthSaving = 8 * time.Millisecond
	s.unsaved += s.ensemble.cost
	nearGoal := s.seeking && s.goal-s.ensemble.length < s.ensemble.costed && s.unsaved > worthSaving/32
	if s.unsaved > worthSaving || nearGoal {
		s.mark()
	}
}

func (s *Session) mark() {
	const budget, fewest, most = 16 << 20, 4, 48
	c := checkpoint{length: s.ensemble.length, record: s.working.Clone()}
	for _, m := range s.ensemble.members {
		c.chains = append(c.chains, m.chain.Checkpoint())
	}
	s.checkpoints, s.unsaved = append(s.checkpoints, c), 0
	for len(s.checkpoints) > min(max(budget/s.working.Footprint(), fewest), most) {
		// Let go of the one whose loss opens the smallest gap, for how long ago it is.
		victim, least := 1, math.Inf(1)
		for i := 1; i < len(s.checkpoints)-1; i++ {
			before, after := s.checkpoints[i-1].length, s.checkpoints[i+1].length
			if gap := float64(after-before) / float64(c.length-s.checkpoints[i].length); gap < least {
				victim, least = i, gap
			}
		}
		s.checkpoints = slices.Delete(s.checkpoints, victim, victim+1)
	}
}
