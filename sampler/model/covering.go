package model

import (
	"container/heap"
	"math"

	"mixwell/sampler"
)

// A search for a density's mass can step over a narrow mode. This is the proof that it has not.
//
// The whole support, out to 1e100, is cut into boxes. Interval
// arithmetic gives each a ceiling on its density, and the one that could hold most mass is cut in
// two. A box is settled once its ceiling is near the density at its centre, so that it can hide
// no spike. The cutting ends when the others together could hold next to nothing.

const (
	// unaccounted is the share of the mass that the unsettled boxes may hold.
	unaccounted = 0.005
	// farthest is as far as the search looks, too.
	farthest = 1e100
)

// flatness is how far a settled box's ceiling may be above the log density at its
// centre, by the number of variables. Finer boxes in two would be too many.
var flatness = [...]float64{1: math.Log(1.25), 2: math.Log(4)}

// box is a range for each of one or two variables.
type box struct {
	sides     [2]interval
	cuts      [2]int  // made across each variable so far
	ceiling   float64 // on the log density
	logVolume float64
	// priority is the log of the most that it could add to the mass, and to the moments that are claimed.
	priority float64
}

func (b *box) center(dim int) []float64 {
	x := make([]float64, dim)
	for v := range x {
		x[v] = b.sides[v].Lo/2 + b.sides[v].Hi/2
	}
	return x
}

// boxHeap has the box of highest priority on top.
type boxHeap []box

func (h boxHeap) Len() int           { return len(h) }
func (h boxHeap) Less(i, j int) bool { return h[i].priority > h[j].priority }
func (h boxHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *boxHeap) Push(b any)        { *h = append(*h, b.(box)) }
func (h *boxHeap) Pop() any {
	b := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return b
}

// settledBox is one whose mass is known well enough.
type settledBox struct {
	box
	logMass float64
}

// covering is the boxes of one density.
type covering struct {
	enclosure *enclosure
	target    sampler.Target
	support   []sampler.Interval
	// logWeight says how much more than its mass a box matters, for being far out.
	logWeight func(sides []interval) float64

	open        boxHeap
	settled     []settledBox
	logMass     float64 // of the settled boxes
	evaluations int
	bounded     bool // the open boxes can hold next to nothing
}

// cover cuts boxes until the mass is bounded, or it has made so many evaluations.
func cover(main *program, t sampler.Target, logWeight func([]interval) float64, evaluations int) *covering {
	c := &covering{enclosure: main.enclosure(), target: t, support: t.Support(), logWeight: logWeight, logMass: -infinity}
	var whole box
	for v, in := range c.support {
		// A pole on a bound has a ceiling only once the bound itself is left out.
		whole.sides[v] = interval{
			Lo: max(math.Nextafter(in.Lo, infinity), -farthest),
			Hi: min(math.Nextafter(in.Hi, -infinity), farthest),
		}
	}
	c.measure(&whole)
	c.add(whole)
	for check := 0; c.evaluations < evaluations; check-- {
		if check <= 0 || len(c.open) == 0 { // a check adds up every open box, so it is made only now and then
			if c.bounded = c.isBounded(); c.bounded {
				break
			}
			check = len(c.open)/8 + 1
		}
		if len(c.open) == 0 {
			break
		}
		halves, divisible := c.cut(heap.Pop(&c.open).(box))
		if !divisible {
			break
		}
		c.add(halves[0])
		c.add(halves[1])
	}
	return c
}

func (c *covering) isBounded() bool {
	share := 0.0
	for i := range c.open {
		share += math.Exp(c.open[i].priority - c.logMass)
	}
	return share < unaccounted && len(c.settled) > 0
}

func (c *covering) measure(b *box) {
	sides := b.sides[:len(c.support)]
	b.ceiling, b.logVolume = c.enclosure.ceiling(sides), 0
	for _, side := range sides {
		b.logVolume += math.Log(side.Hi - side.Lo)
	}
	b.priority = b.ceiling + b.logVolume + c.logWeight(sides)
	if math.IsNaN(b.priority) {
		b.priority = -infinity // it has no volume
	}
	c.evaluations++
}

// add settles a box, or leaves it open, or drops one that could never matter.
func (c *covering) add(b box) {
	const never = 40
	if math.IsInf(b.priority, -1) || b.priority < c.logMass-never {
		return
	}
	if logMean, flat := c.logMeanDensity(&b); flat {
		logMass := logMean + b.logVolume
		c.settled = append(c.settled, settledBox{b, logMass})
		c.logMass = logSum.value(c.logMass, logMass)
		return
	}
	heap.Push(&c.open, b)
}

// logMeanDensity weighs a box's centre and corners as Simpson's rule does. It is
// not flat if the centre is far below the ceiling, or a corner is far from the centre.
func (c *covering) logMeanDensity(b *box) (logMean float64, flat bool) {
	x := b.center(len(c.support))
	center := c.target.LogDensity(x)
	if !(b.ceiling-center <= flatness[len(x)]) {
		return 0, false
	}
	corners, mean := 1<<len(x), 2.0/3
	for corner := range corners {
		for v := range x {
			x[v] = b.sides[v].Lo
			if corner>>v&1 == 1 {
				x[v] = b.sides[v].Hi
			}
		}
		rise := c.target.LogDensity(x) - center
		if !(math.Abs(rise) <= flatness[len(x)]) {
			return 0, false
		}
		mean += math.Exp(rise) / float64(3*corners)
	}
	return center + math.Log(mean), true
}

// cut halves a box across the variable along which the density may vary most.
// Where that cannot be told, it takes the one that has been cut less.
func (c *covering) cut(b box) (halves [2]box, divisible bool) {
	var across []int
	var parts [2][2]interval
	var middle [2]float64
	for v, in := range c.support {
		below, above, ok := divide(b.sides[v], in)
		if parts[v], middle[v] = [2]interval{below, above}, above.Lo; ok {
			across = append(across, v)
		}
	}
	if across == nil {
		return halves, false
	}
	v := across[0]
	if len(across) == 2 {
		first, second := c.variation(&b, 0, middle), c.variation(&b, 1, middle)
		const mostLead = 60 // cuts, which is enough to reach a mode of any place and width
		lead := b.cuts[0] - b.cuts[1]
		differ := !math.IsNaN(first-second) && first != second && max(lead, -lead) < mostLead
		if differ && second > first || !differ && lead > 0 {
			v = 1
		}
	}
	b.cuts[v]++
	for i := range halves {
		halves[i] = b
		halves[i].sides[v] = parts[v][i]
		c.measure(&halves[i])
	}
	return halves, true
}

// variation returns how far the log density may fall along one variable, on a line through the middle of a box.
func (c *covering) variation(b *box, v int, middle [2]float64) float64 {
	line := b.sides
	line[1-v] = interval{Lo: middle[1-v], Hi: middle[1-v]}
	ceiling := c.enclosure.ceiling(line[:])
	c.evaluations++
	from, to := middle, middle
	from[v], to[v] = line[v].Lo, line[v].Hi
	return ceiling - min(c.target.LogDensity(from[:]), c.target.LogDensity(to[:]))
}

// divide cuts a side in two. One that spans powers of ten from zero or from a bound is
// cut at a middle power, so that every scale is reached in a few cuts.
func divide(side interval, support sampler.Interval) (below, above interval, ok bool) {
	const tiny = math.SmallestNonzeroFloat64
	if side.Lo < 0 && side.Hi > 0 {
		return interval{Lo: side.Lo, Hi: -tiny}, interval{Lo: tiny, Hi: side.Hi}, true
	}
	middle, widest := side.Lo/2+side.Hi/2, 4.0
	for _, origin := range []float64{0, support.Lo, support.Hi} {
		a, b := math.Abs(side.Lo-origin), math.Abs(side.Hi-origin)
		near, far := max(min(a, b), tiny), max(a, b)
		if !math.IsInf(far, 0) && far/near > widest {
			middle, widest = origin+math.Copysign(middleScale(near, far), middle-origin), far/near
		}
	}
	if !(side.Lo < middle && middle < side.Hi) {
		middle = side.Lo/2 + side.Hi/2
	}
	return interval{Lo: side.Lo, Hi: middle}, interval{Lo: middle, Hi: side.Hi}, side.Lo < middle && middle < side.Hi
}

// middleScale returns a distance between two others. It leans towards 1, near which most densities live.
func middleScale(near, far float64) float64 {
	middle := (math.Asinh(math.Log(near)) + math.Asinh(math.Log(far))) / 2
	return math.Exp(math.Sinh(middle))
}
