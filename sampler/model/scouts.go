package model

import (
	"slices"

	"mixwell/sampler"
	"mixwell/sampler/scout"
)

// sendScouts looks for the modes of a program's density, beginning with the places given. Their work
// is a small share of a run's. It is counted, not timed, so every machine gets the same answer.
func sendScouts(main *program, support []sampler.Interval, places [][]float64) []scout.Mode {
	const work, fewest, most = 200_000_000, 400, 4000
	evaluations := min(max(work/(main.cost+1), fewest), most)
	targetOf := func(p *program) *compiled { return &compiled{machine: p.machine(), support: support} }
	// A narrow part of a mixture may lie under a wider part's slope, where only its own slope leads to it.
	for _, part := range main.mixtureParts() {
		if peak := scout.Peak(targetOf(part), evaluations/20); peak != nil {
			places = append(places, peak)
		}
	}
	hints := scout.Hints{Places: places, Landmarks: append(main.landmarks(), 0)}
	return scout.Find(targetOf(main), hints, evaluations)
}

// mixtureParts returns the program once for each term of its sums of densities, with that term alone in the sum.
func (p *program) mixtureParts() (parts []*program) {
	const most = 12
	isSum := func(n *node) bool { return n.function == logSum && n.size == 1 }
	inner := map[*node]bool{}
	var termsOf func(n *node) []*node
	termsOf = func(n *node) []*node {
		if !isSum(n) {
			return []*node{n}
		}
		inner[n] = true
		return slices.Concat(termsOf(n.args[0]), termsOf(n.args[1]))
	}
	for _, sum := range slices.Backward(p.nodes) { // so that a sum comes before those within it
		if !isSum(sum) || inner[sum] {
			continue
		}
		for _, term := range termsOf(sum) {
			if len(parts) == most {
				return parts
			}
			parts = append(parts, p.replacing(sum, term))
		}
	}
	return parts
}

// replacing returns the program with one node in place of another.
func (p *program) replacing(old, replacement *node) *program {
	copies := map[*node]*node{old: replacement}
	current := func(n *node) *node {
		if copied := copies[n]; copied != nil {
			return copied
		}
		return n
	}
	for _, n := range p.nodes[slices.Index(p.nodes, old)+1:] {
		copied := *n
		copied.args = nil
		for _, arg := range n.args {
			copied.args = append(copied.args, current(arg))
		}
		copies[n] = &copied
	}
	return newProgram(p.variables, current(p.results[0]))
}
