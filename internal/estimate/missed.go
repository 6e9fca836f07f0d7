package estimate

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/draws"
	"mixwell/internal/words"
	"mixwell/sampler/scout"
	"mixwell/sampler/target"
)

// Missed is mass that scouts have found and the chains have not.
type Missed struct {
	Share float64 // of the whole mass, roughly
	Where string  // the heaviest of its modes, by the variables that set it apart
	// Endless is set if there is more mass the further out they look.
	Endless bool
}

// amount says how much is missed, no more exactly than it is known.
func (m *Missed) amount() string {
	switch {
	case m.Share < 0.001:
		return "enough mass to move the mean"
	case m.Share > 0.99:
		return "nearly all of the mass"
	}
	return "about " + words.Percent(m.Share) + " of the mass"
}

// findMissed compares the draws with the scouts' modes. It returns nil if no weighty one is missed.
func findMissed(r *draws.Record, problem *target.Problem, ess float64) *Missed {
	const mostValues, fewest, most = 1 << 20, 200, 2000
	dim := len(problem.Support)
	selection := r.Thinned(draws.AfterWarmup, r.Draws()/min(max(mostValues/dim, fewest), most)+1)
	sample := scout.Sample{Support: problem.Support, LogDensities: slices.Concat(selection.LogDensities()...), ESS: ess}
	for v := range dim {
		sample.Columns = append(sample.Columns, slices.Concat(selection.Values(v, nil)...))
	}
	mode, share := sample.Missed(problem.Modes())
	if mode == nil {
		return nil
	}
	return &Missed{Share: share, Where: place(mode, sample.Distances(mode.X), problem.Names), Endless: mode.Outermost}
}

// place names a mode by the few variables in which it lies furthest from the draws.
func place(mode *scout.Mode, distances []float64, names []string) string {
	const mostNamed = 3
	order := make([]int, len(distances))
	for v := range order {
		order[v] = v
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distances[b], distances[a]) })
	farthest := floats.Max(distances)
	order = slices.DeleteFunc(order[:min(len(order), mostNamed)], func(v int) bool { return distances[v] < farthest/4 })
	slices.Sort(order)
	var parts []string
	for _, v := range order {
		parts = append(parts, fmt.Sprintf("%s = %s", names[v], words.Trimmed(mode.X[v], 30*mode.Width(v))))
	}
	return words.List(parts)
}
