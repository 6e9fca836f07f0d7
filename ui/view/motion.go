package view

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/sampler"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/source"
)

// This file times the playing of each move, for the views that animate them.

// Speeds, in draws a second.
const (
	fastestWithPath     = 60 // up to here the latest move is drawn
	fastestWithMovement = 10 // up to here it is played frame by frame
)

// motion is the latest moves of one run's chains.
type motion struct {
	moves []moves // the last few that were seen, in order
	began time.Time
	lasts time.Duration // of the latest; zero if it is shown all at once
}

// moves are those by which the chains came to have so many draws.
type moves struct {
	length  int
	details []*sampler.Detail
}

// follow takes note of a run's latest draw. One that follows on from the last is played.
func (m *motion) follow(record *draws.Record, live *source.Live, now time.Time) {
	const mostKept = longestTrail + 1
	length := record.Len()
	before := 0
	if len(m.moves) > 0 {
		before = m.moves[len(m.moves)-1].length
	}
	if length == before {
		return
	}
	m.moves = slices.DeleteFunc(m.moves, func(old moves) bool {
		return old.length >= length || old.length <= length-mostKept
	})
	m.moves = append(m.moves, moves{length: length, details: live.Details})
	m.began = now
	m.lasts = 0
	if length == before+1 && live.Detail() != nil {
		m.lasts = playingTime(live)
	}
}

// playingTime leaves a short rest before the next draw. A draw that was made by a key has no hurry.
func playingTime(live *source.Live) time.Duration {
	const shareOfGap = 0.9
	switch {
	case live.Paused && live.Detail().Push != nil:
		return 1200 * time.Millisecond
	case live.Paused:
		return 450 * time.Millisecond
	case live.Speed <= fastestWithMovement:
		return time.Duration(shareOfGap / live.Speed * float64(time.Second))
	}
	return 0
}

// shareAt returns how much of the latest move has been played, from 0 to 1.
func (m *motion) shareAt(now time.Time) float64 {
	if m.lasts == 0 {
		return 1
	}
	return min(float64(now.Sub(m.began))/float64(m.lasts), 1)
}

// detailOf returns the move by which a chain came to have so many draws, or nil if it was not seen.
func (m *motion) detailOf(chain, length int) *sampler.Detail {
	for _, seen := range m.moves {
		if seen.length == length && chain < len(seen.details) {
			return seen.details[chain]
		}
	}
	return nil
}

// animation is the motion of the run, or of each lane of a race.
type animation struct {
	motions []motion
	ticking bool // a frameIsDue is on its way
}

// frameIsDue is the timer's message for the next frame of a move.
type frameIsDue struct{ of *Set }

// followMoves starts playing any new ones.
func (set *Set) followMoves() tea.Msg {
	s := &set.shared
	if s.Record == nil {
		return nil
	}
	if s.motions == nil {
		s.motions = make([]motion, max(len(s.Lanes), 1))
	}
	now := s.now()
	if s.Live != nil {
		s.motions[0].follow(s.Record, s.Live, now)
	}
	for i := range s.Lanes {
		s.motions[i].follow(s.Standings[i].Record, &s.Lanes[i], now)
	}
	return set.nextFrame()
}

// nextFrame returns the timer for it, if a move is being played in the view on show.
func (set *Set) nextFrame() tea.Msg {
	s := &set.shared
	isMoving := func(m motion) bool { return m.shareAt(s.now()) < 1 }
	if s.ticking || s.film != nil || !set.Animates() || !slices.ContainsFunc(s.motions, isMoving) {
		return nil
	}
	s.ticking = true
	return job.Timer{Wait: job.FrameTime, Then: frameIsDue{of: set}}
}

func (set *Set) takeFrame(due frameIsDue) tea.Msg {
	if due.of != set {
		return nil
	}
	set.shared.ticking = false
	return event.All{event.Redraw{}, set.nextFrame()}
}

// Animates reports whether the view on show plays each move.
func (set *Set) Animates() bool { return set.onShow().animates }

// Settle ends any move that is being played.
func (set *Set) Settle() {
	for i := range set.shared.motions {
		set.shared.motions[i].lasts = 0
	}
}

// Film is the state of a recording, which keeps a time of its own.
type Film struct {
	Now   time.Time
	Draws int // after warm-up, for which a trace has room from the first frame; it may be zero
}

// Record makes the set's pictures the frames of a film.
func (set *Set) Record(film *Film) { set.shared.film = film }

func (s *shared) now() time.Time {
	if s.film != nil {
		return s.film.Now
	}
	return time.Now()
}

// isStill reports whether what is being laid out will never be seen to move.
func (s *shared) isStill() bool { return s.forPicture && s.film == nil }

// sharePlayed returns how much of the latest move is to be shown.
func (s *shared) sharePlayed() float64 {
	if s.motions == nil || s.isStill() {
		return 1
	}
	return s.motions[0].shareAt(s.now())
}

// showsMove reports whether the draws come slowly enough for the latest move to be drawn.
func (s *shared) showsMove() bool {
	live := s.Live
	if _, dropped := s.droppedAt(s.variable); dropped || live == nil || live.Detail() == nil {
		return false
	}
	return live.Paused || live.Speed <= fastestWithPath
}

// phase returns how far a share is through one part of a move, from 0 before it to 1 after it.
func phase(share, begins, ends float64) float64 {
	return max(0, min((share-begins)/(ends-begins), 1))
}

// eased makes a phase start and stop gently.
func eased(t float64) float64 { return t * t * (3 - 2*t) }

// between returns the value that is a share of the way from one to another.
func between(from, to, share float64) float64 { return from + share*(to-from) }
