package view

import (
	"math"
	"slices"

	"mixwell/sampler"
	"mixwell/ui/plot"
)

// This file plays one transition on the stage. What its Detail holds decides how.

// act is the playing of one chain's move.
type act struct {
	*stage
	*sampler.Detail
	ink      plot.Ink
	isAlone  bool // no other chain's move is being played
	isListed bool // its parts are named in the legend
}

// play adds as much of a chain's move as has been played, and returns where that puts the chain.
func (st *stage) play(chain int, detail *sampler.Detail) place {
	a := act{stage: st, Detail: detail, ink: plot.SeriesInk(chain), isListed: chain == 0}
	a.isAlone = len(st.Live.Details) == 1
	if a.isAlone {
		a.ink = plot.Proposal
		st.mark(st.placeOf(detail.From), '○', a.ink)
	}
	switch {
	case detail.Doublings != nil:
		return a.doublePath()
	case detail.Stretch != nil:
		return a.stretch()
	case len(detail.Path) > 1:
		return a.roll()
	case detail.HotCopies != nil:
		return a.temper()
	}
	return a.propose(st.played)
}

func (a act) add(name string, layer plot.Layer) {
	if a.isListed {
		layer.Name = name
	}
	a.moves = append(a.moves, layer)
}

// propose shows a point being proposed, and then the chain moving there or staying.
func (a act) propose(played float64) place {
	const shown, decided = 0.35, 0.5
	from, proposal := a.placeOf(a.From), a.placeOf(a.Proposal)
	a.addEllipse()
	if reached := from.towards(proposal, eased(phase(played, 0, shown))); reached != from {
		a.add("", through(plot.Arrow, a.ink, from, reached))
	}
	return a.decide(played, decided)
}

// decide marks a rejection once its moment has come, or slides the chain over from then on.
func (a act) decide(played, moment float64) place {
	from, proposal := a.placeOf(a.From), a.placeOf(a.Proposal)
	if a.Accepted {
		return from.towards(proposal, eased(phase(played, moment, 1)))
	}
	if played >= moment {
		a.mark(proposal, '×', plot.Bad)
	}
	return from
}

// addEllipse outlines where proposals fall: within two standard deviations and, where that is not
// too crowded, within one.
func (a act) addEllipse() {
	const corners = 48
	if a.Ellipse == nil {
		return
	}
	radii := []float64{2}
	if a.isAlone && !a.isInCells() {
		radii = append(radii, 1)
	}
	for _, radius := range radii {
		outline := plot.Layer{Kind: plot.Patch, Ink: a.ink}
		for corner := range corners + 1 {
			x, y := a.Ellipse(a.x, a.y, radius, 2*math.Pi*float64(corner)/corners)
			addPoint(&outline, x, y)
		}
		a.add("proposals", outline)
	}
}

// pushed is the share of a move that goes by before a path begins.
const pushed = 0.15

// addPush draws the momentum as an arrow. Its direction is the puck's own, and its length on the
// screen is in proportion to the momentum's strength.
func (a act) addPush() {
	const usualLength = 0.15 // of the axes
	if a.Push == nil {
		return
	}
	velocity := a.placeOf(a.Push.Velocity)
	across, up := a.axes[0].Hi-a.axes[0].Lo, a.axes[1].Hi-a.axes[1].Lo
	duration := usualLength * a.Push.Strength / math.Hypot(velocity.x/across, velocity.y/up)
	duration *= phase(a.played, 0, pushed)
	from := a.placeOf(a.From)
	tip := place{x: from.x + duration*velocity.x, y: from.y + duration*velocity.y}
	ink := a.ink
	if a.isAlone {
		ink = plot.Good
	}
	a.add("momentum", through(plot.Arrow, ink, from, tip))
}

// firstPart returns a share of a line, measured in its segments.
func firstPart(line []place, share float64) []place {
	segments, part := math.Modf(share * float64(len(line)-1))
	last := int(segments)
	first := slices.Clone(line[:last+1])
	if part > 0 {
		first = append(first, line[last].towards(line[last+1], part))
	}
	return first
}

// addSteps draws a path, with a dot at the end of each step where those can be told apart.
func (a act) addSteps(name string, ink plot.Ink, path []place) {
	const mostDots = 64
	a.add(name, through(plot.Stroke, ink, path...))
	if !a.isInCells() && len(a.Path) <= mostDots {
		dots := through(plot.Marks, ink, path...)
		dots.Mark = '·'
		a.add("", dots)
	}
}

// roll shows the chain as a ball on its path: one of leapfrog steps, or a Gibbs zigzag.
func (a act) roll() place {
	const arrives = 0.9
	path := firstPart(a.placesOf(a.Path), phase(a.played, pushed, arrives))
	a.addSteps("path", a.ink, path)
	a.addPush()
	if a.played < 1 {
		return path[len(path)-1]
	}
	if !a.Accepted {
		a.mark(a.placeOf(a.Proposal), '×', plot.Bad)
	}
	return a.placeOf(a.To)
}

// doublePath shows each doubling of a NUTS path in turn. The chain then rolls to the point picked.
func (a act) doublePath() place {
	const built = 0.8
	if a.isAlone { // so that the legend holds still as they come and go
		a.add("forward", through(plot.Stroke, a.ink))
		a.add("back", through(plot.Stroke, plot.Companion))
		a.add("discarded", through(plot.Stroke, plot.Faint))
	}
	doublingsPlayed := phase(a.played, pushed, built) * float64(len(a.Doublings))
	for i, doubling := range a.Doublings {
		share := phase(doublingsPlayed, float64(i), float64(i)+0.8) // a rest sets them apart
		if share == 0 {
			break
		}
		ink := a.ink
		switch {
		case doubling.Discarded && share == 1:
			ink = plot.Faint
		case doubling.Backward && a.isAlone:
			ink = plot.Companion
		}
		steps := firstPart(a.placesOf(doubling.Points), share)
		a.addSteps("", ink, steps)
		if a.isAlone {
			a.mark(steps[len(steps)-1], '•', ink)
		}
	}
	a.addPush()
	way := a.placesOf(wayOf(a.Detail))
	if len(way) == 0 {
		return a.placeOf(a.To)
	}
	way = firstPart(way, phase(a.played, built, 1))
	return way[len(way)-1]
}

// stretch shows a walker's line through its partner, and the part of it that could be proposed.
func (a act) stretch() place {
	const drawn, shown, decided = 0.2, 0.4, 0.5
	partner, from := a.placeOf(a.Stretch.PartnerX), a.placeOf(a.From)
	scale := a.StepSize
	line := through(plot.Stroke, a.ink, partner, partner.towards(from, phase(a.played, 0, drawn)))
	line.Fade = 0.35
	a.add("", line)
	nearest, furthest := partner.towards(from, 1/scale), partner.towards(from, scale)
	a.add("could propose", through(plot.Stroke, plot.Companion, nearest, furthest))
	if a.played > drawn {
		reached := from.towards(a.placeOf(a.Proposal), eased(phase(a.played, drawn, shown)))
		a.add("", through(plot.Arrow, a.ink, from, reached))
	}
	a.mark(partner, partnerMark, a.ink)
	if a.isListed {
		a.marks[len(a.marks)-1].Name = "partner"
	}
	return a.decide(a.played, decided)
}

// temper shows a Metropolis move on every rung, and then the swaps. Only the first chain has its
// hot copies shown. The hotter a copy, the fainter it is.
func (a act) temper() place {
	const moved = 0.65
	rungs := []place{a.propose(phase(a.played, 0, moved))}
	for _, hot := range a.HotCopies {
		glide := eased(phase(a.played, moved/2, moved))
		rungs = append(rungs, a.placeOf(hot.From).towards(a.placeOf(hot.Moved), glide))
	}
	swapped := eased(phase(a.played, moved, 1))
	for _, swap := range a.Swaps {
		if !swap.Accepted || swapped == 0 {
			continue
		}
		cold, hot := rungs[swap.Rung], rungs[swap.Rung+1]
		rungs[swap.Rung] = cold.towards(hot, swapped)
		rungs[swap.Rung+1] = hot.towards(cold, swapped)
		if a.isListed {
			link := through(plot.Stroke, plot.Companion, cold, hot)
			link.Fade = 0.3
			a.add("", link)
		}
	}
	if a.isListed {
		a.addHotCopies(rungs[1:])
	}
	return rungs[0]
}

func (a act) addHotCopies(places []place) {
	const hottestFade = 0.4
	for i, at := range places {
		hot := through(plot.Sprite, plot.Companion, at)
		hot.Mark, hot.Name = '○', "hot copies"
		hot.Fade = hottestFade * float64(i) / float64(len(places))
		a.marks = append(a.marks, hot)
	}
}
