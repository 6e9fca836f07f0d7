package run

import (
	"math"
	"slices"
	"time"

	"mixwell/internal/draws"
	"mixwell/sampler"
)

// history is what a Session needs in order to go back: checkpoints to replay from.
// They are close together near the present, and far apart long ago.
type history struct {
	checkpoints     []checkpoint
	sinceCheckpoint time.Duration // spent on draws since the latest one
	spent           time.Duration // on all draws, with any that were replayed

	// filling is the record that takes new draws. It is the session's Record, except during
	// a rewind, when the old record stays on show until the replay has reached its goal.
	filling *draws.Record
	rewind  rewind
	rewound bool // since the latest change
}

type checkpoint struct {
	length  int
	record  *draws.Record
	chains  []sampler.Checkpoint
	dropErr error
	answers []int // how many each chain has had, if a program gives them
}

// rewind is the state of going back: restore a checkpoint, then replay draws up to the goal.
type rewind struct {
	active       bool
	needsRestore bool
	from         int // the length at the checkpoint
	goal         int
}

// Rewind starts going back to an earlier length. The next batches carry it out.
func (s *Session) Rewind(length int) {
	s.rewind = rewind{active: true, needsRestore: true, goal: max(length, 0)}
	s.rewound = true
}

// Rewinding reports whether a rewind is under way, and what share of it is done.
func (s *Session) Rewinding() (done float64, active bool) {
	r := s.rewind
	if r.needsRestore {
		return 0, true
	}
	replayed := s.filling.Chains[0].Len - r.from
	return float64(replayed) / float64(max(r.goal-r.from, 1)), r.active
}

// drawsToReplay returns the length of the next stage of a rewind.
func (s *Session) drawsToReplay() int {
	if s.rewind.needsRestore {
		s.restore()
	}
	// Going most of the way at each stage leaves checkpoints close by, for the next step back.
	const near = 16
	left := s.rewind.goal - s.chains.length
	if left > near {
		return left - left/8
	}
	return left
}

// restore returns to the last checkpoint before the goal, and drops the later ones.
// One at the goal itself will not do: the last draw must be replayed to get its detail.
func (s *Session) restore() {
	tooLate := func(c checkpoint) bool { return c.length >= max(s.rewind.goal, 1) }
	s.checkpoints = slices.DeleteFunc(s.checkpoints, tooLate)
	latest := s.checkpoints[len(s.checkpoints)-1]
	for i, w := range s.chains.workers {
		w.chain.Restore(latest.chains[i])
		w.detail = nil
		if w.head != nil {
			w.asker.Rewind(latest.answers[i])
		}
	}
	s.chains.length = latest.length
	s.chains.dropErr = latest.dropErr
	s.nextLength = latest.length
	s.filling = latest.record.Clone()
	s.sinceCheckpoint = 0
	s.rewind.from = latest.length
	s.rewind.needsRestore = false
}

// checkpointIfDue adds a checkpoint once the draws since the latest would be slow to replay.
// Near the goal of a rewind it is more eager, because another step back is likely.
func (s *Session) checkpointIfDue() {
	threshold := 8 * time.Millisecond
	if s.rewind.active && s.rewind.goal-s.chains.length < s.chains.lastBatchSize {
		threshold /= 32
	}
	s.sinceCheckpoint += s.chains.lastBatchTime
	s.spent += s.chains.lastBatchTime
	if s.sinceCheckpoint > threshold {
		s.addCheckpoint()
	}
}

func (s *Session) addCheckpoint() {
	now := checkpoint{length: s.chains.length, record: s.filling.Clone(), dropErr: s.chains.dropErr}
	for _, w := range s.chains.workers {
		now.chains = append(now.chains, w.chain.Checkpoint())
		if w.head != nil {
			now.answers = append(now.answers, w.head.Position())
		}
	}
	s.checkpoints = append(s.checkpoints, now)
	s.sinceCheckpoint = 0

	for len(s.checkpoints) > s.checkpointsToKeep() {
		i := leastUseful(s.checkpoints)
		s.checkpoints = slices.Delete(s.checkpoints, i, i+1)
	}
}

// checkpointsToKeep weighs their memory against the time that a rewind would take without them.
func (s *Session) checkpointsToKeep() int {
	const memoryLimit, most = 16 << 20, 48
	fewest := 4
	if s.spent < time.Second { // the whole run is soon made again
		fewest = 2
	}
	affordable := memoryLimit / s.filling.Footprint()
	return min(max(affordable, fewest), most)
}

// leastUseful returns the checkpoint whose loss would open the smallest gap, relative to its age.
// The first and the last are always kept.
func leastUseful(checkpoints []checkpoint) int {
	last := len(checkpoints) - 1
	found := 1
	smallest := math.Inf(1)
	for i := 1; i < last; i++ {
		gap := checkpoints[i+1].length - checkpoints[i-1].length
		age := checkpoints[last].length - checkpoints[i].length
		if relative := float64(gap) / float64(age); relative < smallest {
			found = i
			smallest = relative
		}
	}
	return found
}
