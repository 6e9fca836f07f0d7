package model

import (
	"math"
	"slices"

	"mixwell/internal/fault"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

var (
	alone = effort{perDecade: 100, decades: [2]int{-3, 9}, evenly: 500, tolerance: 1e-9, modes: 50, points: 30_000}
	outer = effort{perDecade: 6, decades: [2]int{-1, 2}, evenly: 16, tolerance: 2e-6, modes: 6, points: 1500}
	inner = effort{perDecade: 6, decades: [2]int{-1, 2}, evenly: 16, tolerance: 1e-4, modes: 4, points: 600}
)

const (
	noBound  = "The curve comes from a search, which may have missed mass. It can count against a run, but not for it."
	notFound = "No true curve: the density's mass could not be found."
)

// normalise finds the marginals of a problem of one or two variables by quadrature, and then tries to
// prove that they miss nothing. The work is counted, not timed, so every machine gets the same answer.
// It returns any places at which the proof met mass that the first search had missed.
func normalise(p *target.Problem, main *program) (places [][]float64) {
	const budget = 300_000_000 // elements worked on for each variable: a second or so at the very most
	dim := len(p.Support)
	if dim > 2 {
		return nil
	}
	if typical := [...]int{1: 5000, 2: 100_000}[dim]; main.cost*typical > budget {
		p.Note = "No true curve: there is too much data to integrate at once."
		return nil
	}
	logMass := search(p, main, nil)
	if p.Improper {
		return nil
	}
	// Bounding an element costs several times as much as evaluating it.
	const mostWork, mostBoxes = 8_000_000, 150_000
	boxes := cover(main, p.New(), weightFor(p.Truth), min(mostWork/(main.cost+1), mostBoxes))
	// The boxes may have found mass that the search has not. It is then sent there.
	const mostSearches = 3
	missed := boxes.missedBy(p.Truth, logMass)
	for i := 1; i < mostSearches && missed != nil && !p.Improper; i++ {
		places = append(places, missed...)
		logMass = search(p, main, places)
		missed = boxes.missedBy(p.Truth, logMass)
	}
	switch {
	case p.Improper:
	case p.Truth != nil && boxes.bounded && missed == nil && boxes.agreesWith(logMass):
		// The curve is proved true.
	case hasEndlessPole(p):
		markImproper(p)
	case p.Truth != nil:
		p.Note = noBound
		for _, marginal := range p.Truth {
			marginal.Searched = true
		}
	}
	return places
}

// search sets the problem's truth, or else says why there is none. It also
// looks at the given places. It returns the log of the mass that it finds.
func search(p *target.Problem, main *program, places [][]float64) (logMass float64) {
	profiles := make([]*profile, len(p.Support))
	var group fault.Group
	for v := range profiles {
		group.Go(func() { profiles[v] = marginalProfile(p.New(), v, main.landmarks(), places) })
	}
	group.Wait()

	logMass = profiles[0].logMass()
	p.Truth, p.Note = nil, ""
	for v, profile := range profiles {
		switch edge := profile.edgeShare(farDecades); {
		case edge > 0.004 && profile.unending():
			markImproper(p)
			return logMass
		case edge < 0.002 && math.Abs(profile.logMass()-logMass) < 0.01:
			p.Truth = append(p.Truth, profile.marginal(p.Support[v]))
		}
	}
	if len(p.Truth) < len(profiles) {
		p.Truth, p.Note = nil, notFound
	}
	return logMass
}

func markImproper(p *target.Problem) {
	p.Truth, p.Improper = nil, true
	p.Note = "The density of " + words.List(p.Names[:len(p.Support)]) +
		" is improper: its mass is infinite, so no chain can converge. Bound it, or make it fall off."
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
func marginalProfile(t sampler.Target, v int, landmarks []float64, places [][]float64) *profile {
	alone, outer, inner := alone, outer, inner
	alone.landmarks, outer.landmarks, inner.landmarks = landmarks, landmarks, landmarks
	support := t.Support()
	for _, place := range places {
		alone.places, outer.places = append(alone.places, place[v]), append(outer.places, place[v])
		inner.places = append(inner.places, place[len(place)-1-v])
	}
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
	// However little a heavy tail holds, it can leave the variable with no mean.
	lacksSD, lacksMean := p.lacksMoment(2), p.lacksMoment(1)
	if lacksSD || !settles(2) {
		m.SD, m.MomentsUnfound = math.NaN(), !lacksSD
	}
	if lacksMean || !settles(1) {
		m.Mean, m.MomentsUnfound = math.NaN(), !lacksMean
	}
	return m
}
