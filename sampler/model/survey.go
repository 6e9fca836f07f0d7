package model

import (
	"cmp"
	"math"
	"slices"

	"mixwell/sampler"
)

// A survey reaches from 10^-n to 10^n, where n is one of these numbers of decades.
const (
	nearDecades = 12  // at first
	farDecades  = 100 // if the mass has not ended by then
)

// surveyPlan says how thoroughly a survey looks.
type surveyPlan struct {
	// The first grid has perDecade points in each power of ten from 10^denseFrom up to
	// 10^denseTo, and one in each of the others.
	perDecade          int
	denseFrom, denseTo int
	evenCells          int     // the first grid also cuts a finite support into this many parts
	maxHills           int     // the most local maxima to climb
	tolerance          float64 // the error allowed in one cell, as a share of the mass
	maxPoints          int     // no more rounds of refinement start once there are this many

	landmarks []float64 // distances worth a look, which are the numbers in the formula
	places    []float64 // values at which mass is known to lie
}

var (
	// singlePlan is for a density of one variable.
	singlePlan = surveyPlan{
		perDecade: 100,
		denseFrom: -3,
		denseTo:   9,
		evenCells: 500,
		maxHills:  50,
		tolerance: 1e-9,
		maxPoints: 30_000,
	}
	// outerPlan is for the marginal of one variable of two.
	outerPlan = surveyPlan{
		perDecade: 6,
		denseFrom: -1,
		denseTo:   2,
		evenCells: 16,
		maxHills:  6,
		tolerance: 2e-6,
		maxPoints: 1500,
	}
	// innerPlan is for integrating out the other variable, at each point of that marginal.
	innerPlan = surveyPlan{
		perDecade: 6,
		denseFrom: -1,
		denseTo:   2,
		evenCells: 16,
		maxHills:  4,
		tolerance: 1e-4,
		maxPoints: 600,
	}
)

// survey finds the mass of a density of one variable, at any place and on any scale.
//
// It evaluates the density on a geometric grid, and climbs each hill that the grid shows. In the
// log density, even a narrow mode shows from far away. Then it halves the cells in which a
// straight line is a poor fit.
func survey(logDensity func(float64) float64, support sampler.Interval, plan surveyPlan) *profile {
	const maxEdgeShare = 1e-6
	p := &profile{logDensity: logDensity, support: support, logPeak: -infinity}
	p.addFirstGrid(plan)
	p.climbHills(plan.maxHills)
	if p.edgeShare(nearDecades) > maxEdgeShare {
		p.addFarGrid()
		p.climbHills(plan.maxHills)
	}
	p.refine(plan)
	return p
}

func (p *profile) addFirstGrid(plan surveyPlan) {
	for _, distance := range plan.landmarks {
		p.addAtDistance(distance)
	}
	for decade := -nearDecades; decade <= nearDecades; decade++ {
		steps := 1
		if decade >= plan.denseFrom && decade < plan.denseTo {
			steps = plan.perDecade
		}
		for i := range steps {
			exponent := float64(decade) + float64(i)/float64(steps)
			p.addAtDistance(math.Pow(10, exponent))
		}
	}
	// If the support is infinite, these are not in it, and add leaves them out.
	for i := 1; i < plan.evenCells; i++ {
		p.add(p.support.Lo + p.support.Width()*float64(i)/float64(plan.evenCells))
	}
	for _, x := range plan.places {
		p.add(x)
	}
	p.add(0)
	p.sort()
}

func (p *profile) addFarGrid() {
	for decade := nearDecades + 1; decade <= farDecades; decade++ {
		p.addAtDistance(math.Pow10(decade))
		p.addAtDistance(math.Pow10(-decade))
	}
	p.sort()
}

// addAtDistance adds the points at a distance inside each bound, and on both sides of zero.
func (p *profile) addAtDistance(distance float64) {
	p.add(p.support.Lo + distance)
	p.add(p.support.Hi - distance)
	if p.inSupport(0) {
		p.add(distance)
		p.add(-distance)
	}
}

// hill is three neighbouring points, of which the middle one is highest.
type hill struct{ left, top, right point }

// climbHills adds points near the tops of the highest hills.
func (p *profile) climbHills(maxHills int) {
	var hills []hill
	for i := 1; i+1 < len(p.points); i++ {
		h := hill{left: p.points[i-1], top: p.points[i], right: p.points[i+1]}
		if h.top.logDensity > h.left.logDensity && h.top.logDensity >= h.right.logDensity {
			hills = append(hills, h)
		}
	}
	slices.SortStableFunc(hills, func(a, b hill) int {
		return cmp.Compare(b.top.logDensity, a.top.logDensity)
	})
	for _, h := range hills[:min(len(hills), maxHills)] {
		p.climb(h)
	}
	p.sort()
}

// climb closes in on the top of a hill by golden-section search, until the top is nearly flat.
func (p *profile) climb(h hill) {
	const (
		maxSteps      = 100
		flatDrop      = 0.5 // in log density, from the top to the lower of its neighbours
		goldenSection = 2 - math.Phi
	)
	near, top, far := h.left, h.top, h.right
	for range maxSteps {
		if top.logDensity-min(near.logDensity, far.logDensity) <= flatDrop {
			return
		}
		if math.Abs(near.x-top.x) > math.Abs(far.x-top.x) {
			near, far = far, near
		}
		// The next point goes into the wider of the two gaps.
		x := top.x + goldenSection*(far.x-top.x)
		if x == top.x {
			return
		}
		next := p.add(x)
		if next.logDensity > top.logDensity {
			near = top
			top = next
		} else {
			far = next
		}
	}
}

type cell struct{ lo, hi point }

// refine halves cells, round by round, for as long as that changes their area.
func (p *profile) refine(plan surveyPlan) {
	var cells []cell
	for i := 1; i < len(p.points); i++ {
		cells = append(cells, cell{lo: p.points[i-1], hi: p.points[i]})
	}
	for len(cells) > 0 && len(p.points) < plan.maxPoints {
		// This is on the scale of the density itself, since the peak may rise during the round.
		logTolerance := math.Log(plan.tolerance*p.mass()) + p.logPeak
		var unfinished []cell
		for _, c := range cells {
			if !c.isWorthHalving(logTolerance) {
				continue
			}
			middle := p.add(midpoint(c.lo.x, c.hi.x))
			if p.isPoorFit(c, middle, logTolerance) {
				lowerHalf := cell{lo: c.lo, hi: middle}
				upperHalf := cell{lo: middle, hi: c.hi}
				unfinished = append(unfinished, lowerHalf, upperHalf)
			}
		}
		cells = unfinished
		p.sort()
	}
}

// isWorthHalving reports whether a cell may hold more mass than the tolerance, and is wide
// enough for floating point to divide.
func (c cell) isWorthHalving(logTolerance float64) bool {
	logGreatestMass := max(c.lo.logDensity, c.hi.logDensity) + math.Log(c.hi.x-c.lo.x)
	middle := midpoint(c.lo.x, c.hi.x)
	divisible := middle != c.lo.x && middle != c.hi.x
	return logGreatestMass > logTolerance && divisible
}

// isPoorFit reports whether a straight line fits a cell poorly: its middle point changes its
// area by more than the tolerance, or the density changes steeply across it.
func (p *profile) isPoorFit(c cell, middle point, logTolerance float64) bool {
	const maxRise = 1 // in log density
	change := p.area(c.lo, middle) + p.area(middle, c.hi) - p.area(c.lo, c.hi)
	tolerance := math.Exp(logTolerance - p.logPeak)
	return math.Abs(change) > tolerance || math.Abs(c.lo.logDensity-c.hi.logDensity) > maxRise
}
