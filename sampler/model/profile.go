package model

import (
	"cmp"
	"math"
	"slices"

	"mixwell/sampler"
)

// profile is a function of one variable, sampled finely wherever it has mass.
type profile struct {
	logAt  func(x float64) float64
	within sampler.Interval
	points []point
	peak   float64
}

type point struct{ x, log float64 }

// effort says how hard a profile is searched.
type effort struct {
	perDecade int     // first samples in each power of ten, at everyday sizes
	decades   [2]int  // which those are
	evenly    int     // first samples across a finite interval
	tolerance float64 // the error allowed in one cell, as a share of the mass
	modes     int
	points    int
	landmarks []float64 // distances worth a look: the numbers in the formula
	places    []float64 // where mass is known to lie
}

const (
	nearDecades = 12  // how far the first search reaches, in powers of ten
	farDecades  = 100 // and the second, where the mass has not ended by then
)

// survey finds the mass of exp(logAt) at any place and scale. It samples at
// distances in geometric steps, climbs each hill that those show, and then halves
// the cells in which a straight line is a poor fit. On a log scale, even a narrow
// mode shows from far away.
func survey(logAt func(float64) float64, within sampler.Interval, e effort) *profile {
	p := &profile{logAt: logAt, within: within, peak: math.Inf(-1)}
	p.spread(func(add func(float64)) {
		for _, distance := range e.landmarks {
			add(distance)
		}
		for decade := -nearDecades; decade <= nearDecades; decade++ {
			steps := 1
			if decade >= e.decades[0] && decade < e.decades[1] {
				steps = e.perDecade
			}
			for i := range steps {
				add(math.Pow(10, float64(decade)+float64(i)/float64(steps)))
			}
		}
	})
	for i := 1; i < e.evenly; i++ {
		p.add(within.Lo + within.Width()*float64(i)/float64(e.evenly))
	}
	for _, x := range e.places {
		p.add(x)
	}
	p.add(0)
	p.sort()
	p.climb(e.modes)
	if p.edgeShare(nearDecades) > 1e-6 {
		p.spread(func(add func(float64)) {
			for decade := nearDecades + 1; decade <= farDecades; decade++ {
				add(math.Pow10(decade))
				add(math.Pow10(-decade))
			}
		})
		p.sort()
		p.climb(e.modes)
	}
	p.refine(e)
	return p
}

// spread samples at each distance on both sides of zero, and inside each bound.
func (p *profile) spread(distances func(add func(float64))) {
	distances(func(d float64) {
		p.add(p.within.Lo + d)
		p.add(p.within.Hi - d)
		if p.within.Lo < 0 && p.within.Hi > 0 {
			p.add(d)
			p.add(-d)
		}
	})
}

func (p *profile) add(x float64) float64 {
	if !(x > p.within.Lo && x < p.within.Hi) {
		return math.Inf(-1)
	}
	log := p.logAt(x)
	if !(log < math.MaxFloat64) { // a pole or a fault has no mass of its own
		log = math.Inf(-1)
	}
	p.points, p.peak = append(p.points, point{x, log}), max(p.peak, log)
	return log
}

func (p *profile) sort() {
	slices.SortFunc(p.points, func(a, b point) int { return cmp.Compare(a.x, b.x) })
	p.points = slices.CompactFunc(p.points, func(a, b point) bool { return a.x == b.x })
}

// climb narrows in on the highest hills by golden section, until each top is flat.
func (p *profile) climb(modes int) {
	var hills [][3]point
	for i := 1; i+1 < len(p.points); i++ {
		if hill := [3]point(p.points[i-1:]); hill[1].log > hill[0].log && hill[1].log >= hill[2].log {
			hills = append(hills, hill)
		}
	}
	slices.SortStableFunc(hills, func(a, b [3]point) int { return cmp.Compare(b[1].log, a[1].log) })
	for _, hill := range hills[:min(len(hills), modes)] {
		near, top, far := hill[0], hill[1], hill[2]
		for i := 0; i < 100 && top.log-min(near.log, far.log) > 0.5; i++ {
			if math.Abs(near.x-top.x) > math.Abs(far.x-top.x) {
				near, far = far, near
			}
			x := top.x + (2-math.Phi)*(far.x-top.x)
			if x == top.x {
				break
			}
			if next := (point{x, p.add(x)}); next.log > top.log {
				near, top = top, next
			} else {
				far = next
			}
		}
	}
	p.sort()
}

func (p *profile) height(at point) float64 { return math.Exp(at.log - p.peak) }

func (p *profile) area(a, b point) float64 { return (b.x - a.x) * (p.height(a) + p.height(b)) / 2 }

// refine halves cells, round by round, while that changes their area.
func (p *profile) refine(e effort) {
	var cells [][2]point
	for i := 1; i < len(p.points); i++ {
		cells = append(cells, [2]point(p.points[i-1:]))
	}
	for len(cells) > 0 && len(p.points) < e.points {
		allowed := math.Log(e.tolerance*p.mass(nil)) + p.peak
		var next [][2]point
		for _, cell := range cells {
			a, b := cell[0], cell[1]
			x := a.x/2 + b.x/2
			if !(max(a.log, b.log)+math.Log(b.x-a.x) > allowed) || x == a.x || x == b.x {
				continue
			}
			middle := point{x, p.add(x)}
			if math.Abs(p.area(a, middle)+p.area(middle, b)-p.area(a, b)) > math.Exp(allowed-p.peak) || math.Abs(a.log-b.log) > 1 {
				next = append(next, [2]point{a, middle}, [2]point{middle, b})
			}
		}
		cells = next
		p.sort()
	}
}

// mass integrates the heights, times a weight if one is given, by the trapezoid rule.
func (p *profile) mass(weight func(a, b float64) float64) (sum float64) {
	if math.IsInf(p.peak, -1) {
		return 0
	}
	before := 0.0
	for i, b := range p.points {
		height := p.height(b)
		if i > 0 {
			a := p.points[i-1]
			area := (b.x - a.x) * (before + height) / 2
			if weight != nil && area > 0 {
				area *= weight(a.x, b.x)
			}
			sum += area
		}
		before = height
	}
	return sum
}

// edgeShare is the share of the mass that lies where a search of so many decades
// runs out: in its last two, or in cells too narrow for floating point to divide.
func (p *profile) edgeShare(decades int) float64 {
	far := math.Pow10(decades - 2)
	return p.mass(func(a, b float64) float64 {
		size := max(math.Abs(a), math.Abs(b))
		distance := min(size, b-p.within.Lo, p.within.Hi-a)
		if size > far || distance < 1/far || distance < 1e-14*size || b-a < 1e-15*size {
			return 1
		}
		return 0
	}) / p.mass(nil)
}

func (p *profile) logMass() float64 { return math.Log(p.mass(nil)) + p.peak }
