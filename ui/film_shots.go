package ui

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

// This file decides which moments of a run a film shows.

const (
	usualFilmSeconds   = 12
	longestFilmSeconds = 60
	lastFrameTime      = 2 * time.Second // a rest before the film loops
)

// shot is one frame of a film.
type shot struct {
	advance func() error  // makes its draws; nil if it has those of the frame before
	drawnAt time.Duration // when the latest of those was due, from the start of the film
	at      time.Duration
	shown   time.Duration
	isLast  bool
}

// planShots returns the frames of the film of the view on show, and the state that they share.
func (m *Model) planShots(speed float64) ([]shot, *view.Film, error) {
	player, isPlayer := m.source.(source.Player)
	if !isPlayer {
		return nil, nil, usage.InFlag("out", errors.New(
			"a GIF records a run as it is made, so files need .png, .svg or .pdf"))
	}
	var shots []shot
	state := new(view.Film)
	if sampler, isSampler := player.(*source.Sampler); isSampler && m.views.IsAboutData() {
		shots = shotsOfRows(sampler, speed)
	} else {
		pace, err := paceFor(player, speed, m.views.Animates())
		if err != nil {
			return nil, nil, err
		}
		shots = pace.shots(player)
		if pace.growth == 0 {
			state.Draws = pace.length
		}
	}
	last := &shots[len(shots)-1]
	last.isLast = true
	last.shown = lastFrameTime
	return shots, state, nil
}

// shotsOfRows feeds a model its data. Of many rows, it takes ever more at a time.
// The speed is in frames a second.
func shotsOfRows(sampler *source.Sampler, speed float64) []shot {
	const mostShots, usualSpeed, fastest = 40, 3, 25
	if speed == 0 {
		speed = usualSpeed
	}
	plan := sampler.Snapshot().Live.Plan
	last := plan.Rows()
	var counts []int
	if plan.HasProperPrior() {
		counts = []int{0}
	}
	for i := range min(last, mostShots) {
		geometric := math.Pow(float64(last), float64(i+1)/mostShots)
		counts = append(counts, max(i+1, int(math.Round(geometric))))
	}
	var shots []shot
	for _, rows := range slices.Compact(counts) {
		shots = append(shots, shot{
			advance: func() error { return sampler.FeedTo(rows) },
			shown:   seconds(1 / min(speed, fastest)),
		})
	}
	return shots
}

// pace is how a film runs through a run. Its speed grows in step with the draws made.
type pace struct {
	length    int     // in draws, or in a race's evaluations
	first     float64 // speed, in those a second
	growth    float64 // of the speed, as a share of itself each second
	frameRate float64
}

// paceFor starts slowly enough to follow, and speeds up if that is what it takes to end in time.
// A speed that is given stays as it is.
func paceFor(player source.Player, speed float64, playsMoves bool) (pace, error) {
	p := pace{first: 10, frameRate: 10}
	if playsMoves {
		p = pace{first: 2, frameRate: 25}
	}
	if _, isRace := player.(*source.Race); isRace { // a path takes many evaluations
		p.first *= 4
	}
	length, isPlanned := player.Length()
	p.length = length
	if speed == 0 {
		for p.timeOf(length) > usualFilmSeconds {
			p.growth += 0.01
		}
		return p, nil
	}
	p.first = speed
	if !isPlanned && !math.IsInf(speed, 1) {
		p.length = min(int(math.Ceil(speed*usualFilmSeconds)), length)
	}
	if duration := p.timeOf(p.length); duration > longestFilmSeconds {
		const text = "at %s a second the film would last %s, and the limit is a minute"
		err := fmt.Errorf(text, words.Exact(speed), words.Duration(duration))
		return p, usage.InFlag("speed", err)
	}
	return p, nil
}

// timeOf returns the seconds that it takes to make so many draws.
func (p pace) timeOf(draws int) float64 {
	if p.growth == 0 {
		return float64(draws) / p.first
	}
	return math.Log1p(p.growth*float64(draws)/p.first) / p.growth
}

// drawsAt is the inverse of timeOf.
func (p pace) drawsAt(time float64) float64 {
	if p.growth == 0 {
		return p.first * time
	}
	return p.first * math.Expm1(p.growth*time) / p.growth
}

// shots shows each draw from the moment when the one before is done, so that its move can play.
func (p pace) shots(player source.Player) []shot {
	const slack = 1e-6 // for rounding error
	frames := max(int(math.Ceil(p.timeOf(p.length)*p.frameRate-slack)), 1)
	shots := make([]shot, frames)
	made := 0
	for i := range shots {
		now := float64(i+1) / p.frameRate
		shots[i] = shot{at: seconds(now), shown: seconds(1 / p.frameRate)}
		due := int(min(math.Ceil(p.drawsAt(now)-slack), float64(p.length)))
		if due > made {
			made = due
			speed := p.first + p.growth*float64(due)
			shots[i].advance = func() error { return player.PlayTo(due, speed) }
			shots[i].drawnAt = seconds(p.timeOf(due - 1))
		}
	}
	return shots
}

func seconds(n float64) time.Duration { return time.Duration(n * float64(time.Second)) }
