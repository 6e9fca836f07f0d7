package model

import (
	"math"
	"slices"
	"sync"

	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

var (
	alone = effort{perDecade: 100, decades: [2]int{-3, 9}, evenly: 500, tolerance: 1e-9, modes: 50, points: 30_000}
	outer = effort{perDecade: 6, decades: [2]int{-1, 2}, evenly: 16, tolerance: 2e-6, modes: 6, points: 1500}
	inner = effort{perDecade: 6, decades: [2]int{-1, 2}, evenly: 16, tolerance: 1e-4, modes: 4, points: 600}
)

// normalise finds the true marginals of a problem of one or two variables by
// quadrature. The work is counted, not timed, so every machine gets the same answer.
func normalise(p *target.Problem, main *program) {
	const budget = 300_000_000 // elements worked on for each variable: a second or so at the very most
	dim := len(p.Support)
	if dim > 2 {
		return
	}
	if typical := [...]int{1: 5000, 2: 100_000}[dim]; main.cost*typical > budget {
		p.Note = "No true curve: there is too much data to integrate at once."
		return
	}
	profiles := make([]*profile, dim)
	var group sync.WaitGroup
	for v := range profiles {
		group.Go(func() { profiles[v] = marginalProfile(p.New(), v, main.landmarks()) })
	}
	group.Wait()

	var truth []*target.Marginal
	for v, profile := range profiles {
		switch edge := profile.edgeShare(farDecades); {
		case edge > 0.004 && profile.unending():
			p.Note, p.Improper = "The density of "+words.List(p.Names[:dim])+" is improper: its mass is infinite, so no chain can converge. Bound it, or make it fall off.", true
			return
		case edge < 0.002 && math.Abs(profile.logMass()-profiles[0].logMass()) < 0.01:
			truth = append(truth, profile.marginal(p.Support[v]))
		}
	}
	if len(truth) < dim {
		p.Note = "No true curve: the density's mass could not be found."
		return
	}
	p.Truth = truth
}

// landmarks returns the sizes of the first few numbers that the program adds, as in x - 300. A mode may well lie at one.
func (p *program) landmarks() (sizes []float64) {
	const most = 16
	for _, n := range p.nodes {
		for i, arg := range n.args {
			if arg.isNumber() && math.Abs(arg.data[0]) < 1e50 && (n.kind != linear || i == 2) && len(sizes) < most && !slices.Contains(sizes, math.Abs(arg.data[0])) {
				sizes = append(sizes, math.Abs(arg.data[0]))
			}
		}
	}
	return sizes
}

// marginalProfile surveys one variable, with the other, if any, integrated out.
func marginalProfile(t sampler.Target, v int, landmarks []float64) *profile {
	alone, outer, inner := alone, outer, inner
	alone.landmarks, outer.landmarks, inner.landmarks = landmarks, landmarks, landmarks
	support := t.Support()
	x := make([]float64, len(support))
	along := func(v int) func(float64) float64 {
		return func(value float64) float64 { x[v] = value; return t.LogDensity(x) }
	}
	if len(support) == 1 {
		return survey(along(0), support[0], alone)
	}
	return survey(func(value float64) float64 {
		x[v] = value
		return survey(along(1-v), support[1-v], inner).logMass()
	}, support[v], outer)
}

// unending reports whether, at an end of the range or at zero, each power of ten holds as much mass as the one before.
func (p *profile) unending() bool {
	holdsUp := func(from, direction, outermost, before float64) bool {
		logMass := func(distance float64) float64 {
			if x := from + direction*distance; x > p.within.Lo && x < p.within.Hi {
				return p.logAt(x) + math.Log(distance)
			}
			return math.Inf(-1)
		}
		return logMass(outermost)-logMass(before) > -0.01 || math.IsInf(logMass(outermost), 1)
	}
	for _, direction := range []float64{-1, 1} {
		if holdsUp(0, direction, 1e99, 1e40) {
			return true
		}
		for _, wall := range []float64{0, p.within.Lo, p.within.Hi} {
			if nearest := max(1e-99, 1e-13*math.Abs(wall)); holdsUp(wall, direction, nearest, max(1e-40, 1e3*nearest)) {
				return true
			}
		}
	}
	return false
}

// marginal gives no mean or sd where the far tails would decide it: there it is infinite, or too slow to find.
func (p *profile) marginal(support sampler.Interval) *target.Marginal {
	xs, heights := make([]float64, len(p.points)), make([]float64, len(p.points))
	for i, at := range p.points {
		xs[i], heights[i] = at.x, p.height(at)
	}
	m := target.Tabulated(xs, heights, support)
	center, reach := m.Window.Lo/2+m.Window.Hi/2, m.Window.Width()
	settles := func(power float64) bool {
		moment := func(beyond float64) float64 {
			return p.mass(func(a, b float64) float64 {
				if distance := math.Abs(a/2+b/2-center) / reach; distance >= beyond {
					return math.Pow(distance, power)
				}
				return 0
			})
		}
		return moment(300) < 0.003*moment(0)
	}
	if !settles(2) {
		m.SD = math.NaN()
	}
	if !settles(1) {
		m.Mean = math.NaN()
	}
	return m
}
