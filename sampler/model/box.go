package model

import (
	"math"

	"mixwell/sampler"
	"mixwell/sampler/dist"
)

type interval = dist.Range

var infinity = math.Inf(1)

// midpoint returns the number halfway between two others, without overflow.
func midpoint(a, b float64) float64 { return a/2 + b/2 }

// box is an interval for each of one or two variables.
type box struct {
	sides     [maxTruthVariables]interval
	cuts      [maxTruthVariables]int // how often each side has been cut in two
	ceiling   float64                // the log density is nowhere in the box above this
	logVolume float64
	// priority is the log of the most that the box could add to the mass. It is raised for a box
	// so far out that it would add more than that to a mean or an sd.
	priority float64
}

func (b *box) center(dim int) []float64 {
	x := make([]float64, dim)
	for v := range x {
		x[v] = midpoint(b.sides[v].Lo, b.sides[v].Hi)
	}
	return x
}

// isNear reports whether b is within a few of another box's widths of that box.
func (b *box) isNear(other *box, dim int) bool {
	const widths = 20
	for v, side := range other.sides[:dim] {
		reach := widths * (side.Hi - side.Lo)
		if b.sides[v].Hi < side.Lo-reach || b.sides[v].Lo > side.Hi+reach {
			return false
		}
	}
	return true
}

// boxHeap implements heap.Interface, with the box of highest priority on top.
type boxHeap []box

func (h *boxHeap) Len() int           { return len(*h) }
func (h *boxHeap) Less(i, j int) bool { return (*h)[i].priority > (*h)[j].priority }
func (h *boxHeap) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }

func (h *boxHeap) Push(b any) {
	*h = append(*h, b.(box)) //nolint:forcetypeassert // only boxes are pushed
}

func (h *boxHeap) Pop() any {
	last := len(*h) - 1
	b := (*h)[last]
	*h = (*h)[:last]
	return b
}

const smallestFloat = math.SmallestNonzeroFloat64

// cutSide cuts a side of a box in two. It fails if the side is too short for floating point to
// divide. A side that spans zero is cut there, and zero itself is left out.
func cutSide(side interval, support sampler.Interval) (halves [2]interval, ok bool) {
	if side.Lo < 0 && side.Hi > 0 {
		negative := interval{Lo: side.Lo, Hi: -smallestFloat}
		positive := interval{Lo: smallestFloat, Hi: side.Hi}
		return [2]interval{negative, positive}, true
	}
	isInside := func(x float64) bool { return side.Lo < x && x < side.Hi }
	at := cuttingPoint(side, support)
	if !isInside(at) {
		at = midpoint(side.Lo, side.Hi)
	}
	below := interval{Lo: side.Lo, Hi: at}
	above := interval{Lo: at, Hi: side.Hi}
	return [2]interval{below, above}, isInside(at)
}

// cuttingPoint chooses where to cut a side. That is usually its midpoint. But if one end is many
// times as far as the other from zero or from a bound, it is cut at a middle order of magnitude,
// so that a few cuts reach every scale.
func cuttingPoint(side interval, support sampler.Interval) float64 {
	const minRatio = 4.0
	at := midpoint(side.Lo, side.Hi)
	greatestRatio := minRatio
	for _, origin := range []float64{0, support.Lo, support.Hi} {
		toLo := math.Abs(side.Lo - origin)
		toHi := math.Abs(side.Hi - origin)
		near := max(min(toLo, toHi), smallestFloat)
		far := max(toLo, toHi)
		if !math.IsInf(far, 0) && far/near > greatestRatio {
			greatestRatio = far / near
			at = origin + math.Copysign(middleScale(near, far), at-origin)
		}
	}
	return at
}

// middleScale returns a distance whose order of magnitude is between those of two others.
// It leans towards 1, since that is the scale of most densities.
func middleScale(near, far float64) float64 {
	middle := (math.Asinh(math.Log(near)) + math.Asinh(math.Log(far))) / 2
	return math.Exp(math.Sinh(middle))
}
