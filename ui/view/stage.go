package view

import (
	"slices"

	"mixwell/sampler"
	"mixwell/ui/plot"
)

// This file puts the chains on the plane of two variables: their trails, and where each is.

// longestTrail is in draws.
const longestTrail = 20

// stage gathers the layers that move, in the order in which they cover one another.
type stage struct {
	*shared
	x, y   int          // the variables
	axes   [2]plot.Axis // as they are shown
	played float64      // the share of the latest move

	trails, moves, marks []plot.Layer
}

// place is a point of the stage.
type place struct{ x, y float64 }

func (from place) towards(to place, share float64) place {
	return place{x: between(from.x, to.x, share), y: between(from.y, to.y, share)}
}

func newStage(s *shared, x, y int, f *plot.Figure) *stage {
	st := &stage{shared: s, x: x, y: y, played: s.sharePlayed()}
	st.axes = [2]plot.Axis{s.lens.Show(f.X), s.lens.Show(f.Y)}
	const mostDrawsInPicture = 500 // among more, the latest is of no interest once they stand still
	if s.isStill() && s.Record.Draws() > mostDrawsInPicture && !s.showsStep() {
		return st
	}
	numbered := min(len(s.Record.Chains), mostLines)
	if s.showsWalkers() {
		st.addOtherWalkers()
		numbered = 1
	}
	for chain := range numbered {
		st.addTrail(chain)
		st.addChain(chain)
	}
	return st
}

func (st *stage) placeOf(point []float64) place { return place{x: point[st.x], y: point[st.y]} }

func (st *stage) placesOf(points [][]float64) []place {
	places := make([]place, len(points))
	for i, point := range points {
		places[i] = st.placeOf(point)
	}
	return places
}

// through returns a layer of some kind with those places as its points.
func through(kind plot.Kind, ink plot.Ink, places ...place) plot.Layer {
	layer := plot.Layer{Kind: kind, Ink: ink}
	for _, at := range places {
		addPoint(&layer, at.x, at.y)
	}
	return layer
}

func (st *stage) mark(at place, mark rune, ink plot.Ink) {
	st.marks = append(st.marks, plot.MarkAt(at.x, at.y, mark, ink))
}

// isSampled reports whether both variables are the sampler's own, which are all that a move has.
func (st *stage) isSampled() bool { return st.Live != nil && max(st.x, st.y) < st.Live.Plan.Dim() }

// latestMove returns a chain's, or nil if it is not to be shown.
func (st *stage) latestMove(chain int) *sampler.Detail {
	if !st.isSampled() || !st.showsMove() || chain >= len(st.Live.Details) {
		return nil
	}
	return st.Live.Details[chain]
}

// addChain shows where a chain is and, at slow speeds, how it is getting there.
func (st *stage) addChain(chain int) {
	at, known := st.gliding(chain)
	if detail := st.latestMove(chain); detail != nil {
		at = st.play(chain, detail)
	}
	if !known {
		return
	}
	ink := plot.Strong
	if len(st.Record.Chains) > 1 && !st.Record.Walkers {
		ink = plot.SeriesInk(chain)
	}
	st.mark(at, st.chainMark(chain), ink)
}

// gliding returns where a chain is on the straight way from its last draw but one to its last.
func (st *stage) gliding(chain int) (at place, known bool) {
	x, hasX := st.position(chain, st.x)
	y, hasY := st.position(chain, st.y)
	at = place{x: x, y: y}
	c := &st.Record.Chains[chain]
	if st.played < 1 && c.Len-2 >= c.Recent() {
		at = st.placeOf(c.Row(c.Len-2)).towards(at, eased(phase(st.played, 0.5, 1)))
	}
	return at, hasX && hasY
}

// addOtherWalkers marks where every walker but the first is.
func (st *stage) addOtherWalkers() {
	cloud := walkerMarks(cloudMark)
	for walker := 1; walker < len(st.Record.Chains); walker++ {
		if at, known := st.gliding(walker); known {
			addPoint(&cloud, at.x, at.y)
		}
	}
	st.moves = append(st.moves, cloud)
}

// trailLength is how many moves a chain leaves behind it. Warm-up has no dots, so it has trails at
// any speed. Later they need draws that come slowly enough to follow.
func (st *stage) trailLength() int {
	const ofPaths = 5 // each is long
	live := st.Live
	if live == nil || st.isStill() || st.Record.Walkers {
		return 0
	}
	kept := st.Record.Len() - st.Record.Chains[0].Warmup
	switch {
	case kept < 0:
		return longestTrail
	case live.Speed > fastestWithPath && !live.Paused:
		return 0
	case live.Plan.Algorithm.Gradient:
		return min(ofPaths, kept)
	}
	return min(longestTrail, kept)
}

// addTrail draws the way that a chain has lately come, fainter the older it is.
func (st *stage) addTrail(chain int) {
	const freshest = 0.1
	length := st.trailLength()
	newest := 0
	if st.latestMove(chain) != nil || st.played < 1 {
		newest = 1 // the latest is drawn as a move
	}
	for age := length - 1; age >= newest; age-- {
		way := st.wayTo(chain, st.Record.Chains[chain].Len-age)
		if len(way) < 2 {
			continue
		}
		trail := through(plot.Stroke, plot.SeriesInk(chain), way...)
		trail.Fade = between(freshest, 1, float64(age)/float64(length))
		st.trails = append(st.trails, trail)
	}
}

// wayTo returns the move by which a chain came to have so many draws, or nil if it is not known.
func (st *stage) wayTo(chain, length int) []place {
	if st.motions != nil && st.isSampled() {
		if detail := st.motions[0].detailOf(chain, length); detail != nil {
			return st.placesOf(wayOf(detail))
		}
	}
	c := &st.Record.Chains[chain]
	isWarmingUp := c.Len < c.Warmup
	mayBeDrop := length == c.Warmup+1
	if length-2 < c.Recent() || mayBeDrop || st.Live.Plan.Algorithm.Gradient && !isWarmingUp {
		return nil
	}
	return slices.Compact([]place{st.placeOf(c.Row(length - 2)), st.placeOf(c.Row(length - 1))})
}

// wayOf returns the part of a move's path that lies between its start and its end.
func wayOf(detail *sampler.Detail) [][]float64 {
	if slices.Equal(detail.From, detail.To) {
		return nil
	}
	indexOf := func(wanted []float64) int {
		isWanted := func(point []float64) bool { return slices.Equal(point, wanted) }
		return slices.IndexFunc(detail.Path, isWanted)
	}
	from, to := indexOf(detail.From), indexOf(detail.To)
	if from < 0 || to < 0 {
		return [][]float64{detail.From, detail.To}
	}
	way := slices.Clone(detail.Path[min(from, to) : max(from, to)+1])
	if to < from {
		slices.Reverse(way)
	}
	return way
}
