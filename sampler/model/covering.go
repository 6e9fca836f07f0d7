package model

import (
	"container/heap"
	"math"

	"mixwell/sampler"
	"mixwell/sampler/dist"
	"mixwell/sampler/graph"
)

// A search for a density's mass can step over a narrow mode. A covering proves that it has not.
//
// The whole support, out to 1e100, is cut into boxes. Interval arithmetic gives each box a
// ceiling on its density, and the box that could hold the most mass is cut in two. A box is
// settled once its ceiling is near the density at its centre, so that it can hide no spike.
// Until then it is open. The cutting ends when the open boxes together could hold next to nothing.

const (
	// negligibleShare is the share of the mass that may be left unaccounted for.
	negligibleShare = 0.005
	// farthest is how far out the boxes reach. The search reaches as far: see farDecades.
	farthest = 1e100
)

// settledTolerance is how far the log density in a settled box may be from that at its centre,
// for one variable and for two. With two, a finer tolerance would take too many boxes.
var settledTolerance = [...]float64{1: math.Log(1.25), 2: math.Log(4)}

// settledBox is a box whose mass is known well enough.
type settledBox struct {
	box
	logMass float64
}

// boxWeight returns the log of how many times more a box matters than its mass alone would say.
type boxWeight func(sides []interval) (logWeight float64)

// covering is the boxes that cover the support of one density.
type covering struct {
	intervals *graph.IntervalMachine
	target    sampler.Target
	support   []sampler.Interval
	logWeight boxWeight

	open        boxHeap
	settled     []settledBox
	logMass     float64 // of the settled boxes
	evaluations int     // of a ceiling
	complete    bool    // the open boxes can hold next to nothing
}

// cover cuts boxes until the covering is complete, or it has used up its evaluations.
// The program and the target must be of the same density.
func cover(logDensity *graph.Program, t sampler.Target, logWeight boxWeight) *covering {
	evaluations := coveringEvaluations(logDensity)
	c := &covering{
		intervals: logDensity.NewIntervalMachine(),
		target:    t,
		support:   t.Support(),
		logWeight: logWeight,
		logMass:   -infinity,
	}
	whole := c.wholeSupport()
	c.measure(&whole)
	c.add(whole)
	cutsUntilCheck := 0
	for c.evaluations < evaluations {
		// A check adds up every open box, so it is made only now and then.
		if cutsUntilCheck == 0 || len(c.open) == 0 {
			c.complete = c.isComplete()
			cutsUntilCheck = len(c.open)/8 + 1
		}
		if c.complete || len(c.open) == 0 {
			break
		}
		top := heap.Pop(&c.open).(box) //nolint:forcetypeassert // only boxes are pushed
		halves, ok := c.cut(top)
		if !ok {
			break
		}
		c.add(halves[0])
		c.add(halves[1])
		cutsUntilCheck--
	}
	return c
}

// wholeSupport returns the first box. It leaves out the bounds themselves, since a box that
// touches a pole on a bound has no ceiling.
func (c *covering) wholeSupport() box {
	reach := sampler.Interval{Lo: -farthest, Hi: farthest}
	var whole box
	for v, support := range c.support {
		whole.sides[v] = interval(support.Interior().Intersect(reach))
	}
	return whole
}

func (c *covering) isComplete() bool {
	openShare := 0.0
	for i := range c.open {
		openShare += math.Exp(c.open[i].priority - c.logMass)
	}
	return openShare < negligibleShare && len(c.settled) > 0
}

// measure works out a box's ceiling, volume and priority from its sides.
func (c *covering) measure(b *box) {
	sides := b.sides[:len(c.support)]
	b.ceiling = c.intervals.Ceiling(sides)
	c.evaluations++
	b.logVolume = 0
	for _, side := range sides {
		b.logVolume += math.Log(side.Hi - side.Lo)
	}
	b.priority = b.ceiling + b.logVolume + c.logWeight(sides)
	if math.IsNaN(b.priority) { // an infinite ceiling over no volume
		b.priority = -infinity
	}
}

// add settles a box, or leaves it open, or drops it if it could never matter.
func (c *covering) add(b box) {
	const maxLogRatio = 40 // of the mass so far to the most that a box worth keeping could hold
	if math.IsInf(b.priority, -1) || b.priority < c.logMass-maxLogRatio {
		return
	}
	logMean, flat := c.logMeanDensity(&b)
	if !flat {
		heap.Push(&c.open, b)
		return
	}
	logMass := logMean + b.logVolume
	c.settled = append(c.settled, settledBox{box: b, logMass: logMass})
	c.logMass = dist.LogSumExp(c.logMass, logMass)
}

// logMeanDensity estimates the log of the mean density in a box, if the box is flat enough to
// settle. It is not flat if its centre is far below its ceiling, or far from one of its corners.
//
// As in Simpson's rule, the centre has two thirds of the weight, and the corners share the rest.
func (c *covering) logMeanDensity(b *box) (logMean float64, flat bool) {
	dim := len(c.support)
	// A NaN is never within the tolerance.
	withinTolerance := func(difference float64) bool { return difference <= settledTolerance[dim] }

	x := b.center(dim)
	atCenter := c.target.LogDensity(x)
	if !withinTolerance(b.ceiling - atCenter) {
		return 0, false
	}
	relativeMean := 2.0 / 3 // as a multiple of the density at the centre
	corners := 1 << dim
	for corner := range corners {
		// Bit v of the corner's number says at which end of side v it lies.
		for v := range x {
			x[v] = b.sides[v].Lo
			if corner&(1<<v) != 0 {
				x[v] = b.sides[v].Hi
			}
		}
		rise := c.target.LogDensity(x) - atCenter
		if !withinTolerance(math.Abs(rise)) {
			return 0, false
		}
		relativeMean += math.Exp(rise) / float64(3*corners)
	}
	return atCenter + math.Log(relativeMean), true
}

// cut cuts a box in two, and measures the halves. It fails if no side can be cut.
func (c *covering) cut(b box) (halves [2]box, ok bool) {
	var sideHalves [maxTruthVariables][2]interval
	var canCut [maxTruthVariables]bool
	var middle [maxTruthVariables]float64
	for v, support := range c.support {
		sideHalves[v], canCut[v] = cutSide(b.sides[v], support)
		middle[v] = sideHalves[v][1].Lo
	}
	var v int
	switch {
	case canCut[0] && canCut[1]:
		v = c.betterSideToCut(&b, middle)
	case canCut[0]:
		v = 0
	case canCut[1]:
		v = 1
	default:
		return halves, false
	}
	b.cuts[v]++
	for i := range halves {
		halves[i] = b
		halves[i].sides[v] = sideHalves[v][i]
		c.measure(&halves[i])
	}
	return halves, true
}

// betterSideToCut returns which of two variables the density may vary along more. If that cannot
// be told, or if one side has been cut far more often, it returns the one that has been cut less.
func (c *covering) betterSideToCut(b *box, middle [maxTruthVariables]float64) int {
	const maxLead = 60 // this many cuts are enough to reach a mode of any place and width
	alongFirst := c.variation(b, 0, middle)
	alongSecond := c.variation(b, 1, middle)
	lead := b.cuts[0] - b.cuts[1]
	balanced := -maxLead < lead && lead < maxLead
	switch {
	case balanced && alongFirst > alongSecond:
		return 0
	case balanced && alongSecond > alongFirst:
		return 1
	case lead > 0:
		return 1
	}
	return 0
}

// variation returns how far the log density may fall along variable v of two, on the line
// through the middle of a box.
func (c *covering) variation(b *box, v int, middle [maxTruthVariables]float64) float64 {
	other := 1 - v
	line := b.sides
	line[other] = interval{Lo: middle[other], Hi: middle[other]}
	ceiling := c.intervals.Ceiling(line[:])
	c.evaluations++

	x := middle
	x[v] = line[v].Lo
	atLo := c.target.LogDensity(x[:])
	x[v] = line[v].Hi
	atHi := c.target.LogDensity(x[:])
	return ceiling - min(atLo, atHi)
}
