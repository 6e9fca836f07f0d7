package model

import (
	"math"
	"slices"

	"mixwell/sampler/scout"
)

// findModes sends scouts to look for the density's modes, beginning at the given places.
// Their work is a small share of a run's. It is counted, not timed, so every computer gets the
// same answer.
func (m *compiledModel) findModes(places [][]float64) []scout.Mode {
	const (
		work           = 200_000_000 // elements worked on
		minEvaluations = 400
		maxEvaluations = 4000
	)
	evaluations := min(max(work/(m.logDensity.cost+1), minEvaluations), maxEvaluations)
	evaluationsPerComponent := evaluations / 20

	// A narrow component of a mixture may be hidden under the slope of a wider one.
	// A scout that climbs that component alone will still reach it.
	for _, logDensity := range m.logDensity.mixtureComponents() {
		component := &compiledModel{logDensity: logDensity, support: m.support}
		if peak := scout.Peak(component.newTarget(), evaluationsPerComponent); peak != nil {
			places = append(places, peak)
		}
	}
	hints := scout.Hints{Places: places, Landmarks: append(m.logDensity.landmarks(), 0)}
	return scout.Find(m.newTarget(), hints, evaluations)
}

// landmarks returns the absolute values of the first few numbers in the program, such as the 300
// in x - 300. A mode may well lie at one of them. Numbers that are only factors are left out.
func (p *program) landmarks() []float64 {
	const (
		maxLandmarks = 16
		maxSize      = 1e50
	)
	var landmarks []float64
	for _, n := range p.nodes {
		for k, arg := range n.args {
			isFactor := n.kind == linearNode && k < 2 // a or b, in a·b + c
			if !arg.isNumber() || isFactor {
				continue
			}
			size := math.Abs(arg.values[0])
			if size < maxSize && !slices.Contains(landmarks, size) {
				landmarks = append(landmarks, size)
			}
			if len(landmarks) == maxLandmarks {
				return landmarks
			}
		}
	}
	return landmarks
}

// mixtureComponents returns a program for each component of each mixture in p.
// In it, that component stands in place of the whole mixture.
func (p *program) mixtureComponents() []*program {
	const maxComponents = 12
	// A mixture of three or more is a tree of mixtures of two. Only its root is of interest.
	visited := map[*node]bool{}
	var programs []*program
	for _, n := range slices.Backward(p.nodes) { // in this order, a root comes before its parts
		if !n.isMixture() || visited[n] {
			continue
		}
		for _, component := range componentsOf(n, visited) {
			if len(programs) == maxComponents {
				return programs
			}
			programs = append(programs, p.replacing(n, component))
		}
	}
	return programs
}

// isMixture reports whether n is the log of a sum of two scalars, each given as its log.
func (n *node) isMixture() bool { return n.function == logSumExpFunc && n.size == 1 }

// componentsOf returns the leaves of a tree of mixtures, and marks the mixtures as visited.
func componentsOf(n *node, visited map[*node]bool) []*node {
	if !n.isMixture() {
		return []*node{n}
	}
	visited[n] = true
	return slices.Concat(componentsOf(n.args[0], visited), componentsOf(n.args[1], visited))
}

// replacing returns a copy of the program with one node in place of another.
func (p *program) replacing(old, replacement *node) *program {
	copies := map[*node]*node{old: replacement}
	copyOf := func(n *node) *node {
		if copied, ok := copies[n]; ok {
			return copied
		}
		return n
	}
	// Only the nodes after the old one can depend on it.
	later := p.nodes[slices.Index(p.nodes, old)+1:]
	for _, n := range later {
		copied := *n
		copied.args = make([]*node, len(n.args))
		for k, arg := range n.args {
			copied.args[k] = copyOf(arg)
		}
		copies[n] = &copied
	}
	return newProgram(p.dim, copyOf(p.results[0]))
}
