package estimate

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/draws"
	"mixwell/internal/numeric"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/scout"
	"mixwell/sampler/target"
)

// Missed is mass that scouts have found and the chains have not.
type Missed struct {
	Share float64 // of the whole mass, roughly
	Where string  // the place of the heaviest missed mode, such as "x = 14 and y = 3"
	// IsScattered is set if much of the share is in other modes than that.
	IsScattered bool
	// SeemsImproper is set if the scouts found more mass the further out they looked.
	SeemsImproper bool
}

// amount says in words how much is missed. Share is rough, so its extremes are given no figure.
func (m *Missed) amount() string {
	switch {
	case m.Share < 0.001:
		return "enough mass to move the mean"
	case m.Share > 0.99:
		return "nearly all of the mass"
	}
	return "about " + words.Percent(m.Share) + " of the mass"
}

// findMissed compares the draws with the modes that scouts find.
// It returns nil if the draws miss none that matters.
func findMissed(r *draws.Record, problem *target.Problem, ess float64) *Missed {
	sample := sampleForScouts(r, problem, ess)
	density := problem.New()
	defer sampler.Close(density) //nolint:errcheck // its log density is never asked for
	sample.Transform = sampler.TransformOf(density)
	mode, share, isScattered := sample.Missed(problem.Modes())
	if mode == nil {
		return nil
	}
	return &Missed{
		Share:         share,
		IsScattered:   isScattered,
		Where:         describePlace(mode, sample.Distances(mode.X), problem.Names),
		SeemsImproper: mode.Outermost,
	}
}

// sampleForScouts thins the draws after warm-up to a number that is quick to compare with modes.
func sampleForScouts(r *draws.Record, problem *target.Problem, ess float64) scout.Sample {
	const (
		maxValues = 1 << 20 // over all variables, unless that would give fewer than minDraws
		minDraws  = 200
		maxDraws  = 2000
	)
	dim := len(problem.Support)
	wanted := min(max(maxValues/dim, minDraws), maxDraws)
	selection := r.Thinned(draws.AfterWarmup, r.Draws()/wanted+1)
	return scout.Sample{
		Columns:      columnsOf(selection, problem),
		LogDensities: slices.Concat(selection.LogDensities()...),
		ESS:          ess,
	}
}

// columnsOf returns the selected draws of each variable, with the chains one after another.
func columnsOf(selection draws.Selection, problem *target.Problem) [][]float64 {
	var columns [][]float64
	for v := range problem.Support {
		columns = append(columns, slices.Concat(selection.Values(v, nil)...))
	}
	return columns
}

// describePlace gives a mode's values in the few variables in which it is furthest from the draws.
func describePlace(mode *scout.Mode, distances []float64, names []string) string {
	// A value is shown to three figures of this many widths of the mode, as it is known no better.
	const scaleInWidths = 30
	var parts []string
	for _, v := range furthestVariables(distances) {
		value := words.Trimmed(mode.X[v], scaleInWidths*mode.Width(v))
		parts = append(parts, fmt.Sprintf("%s = %s", names[v], value))
	}
	return words.List(parts)
}

// furthestVariables returns the few variables with the greatest distances, in their own order.
// It leaves out any whose distance is small beside the greatest.
func furthestVariables(distances []float64) []int {
	const maxVariables = 3
	variables := numeric.IndicesByDecreasing(distances)
	variables = variables[:min(len(variables), maxVariables)]
	minDistance := floats.Max(distances) / 4
	variables = slices.DeleteFunc(variables, func(v int) bool { return distances[v] < minDistance })
	slices.Sort(variables)
	return variables
}
