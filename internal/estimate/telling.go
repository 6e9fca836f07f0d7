package estimate

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"mixwell/internal/draws"
	"mixwell/internal/numeric"
	"mixwell/internal/varname"
)

// Telling is the variables that tell most about a run's trouble, with the most telling first.
type Telling struct {
	Variables []int
	// ByDivergences is set if they are those that best separate the divergent draws from the rest.
	// Otherwise they are the most correlated.
	ByDivergences bool
}

// MostTelling picks up to n of the candidates.
func MostTelling(r *draws.Record, candidates []int, n int) Telling {
	if len(DivergentValues(r, 0)) > 0 {
		ranked := variablesOf(clearestTails(r, candidates))
		return Telling{Variables: ranked[:min(n, len(ranked))], ByDivergences: true}
	}
	candidates = fewEnoughToCorrelate(r, candidates)
	var telling Telling
	ranked := numeric.IndicesByDecreasing(greatestCorrelations(r, candidates))
	for _, i := range ranked[:min(n, len(ranked))] {
		telling.Variables = append(telling.Variables, candidates[i])
	}
	return telling
}

// mostCorrelated limits the variables of which every pair is tried.
const mostCorrelated = 2000

// fewEnoughToCorrelate cuts a long list of variables. It keeps the scalars, and as many elements
// from the start of each vector as there is room for.
func fewEnoughToCorrelate(r *draws.Record, variables []int) []int {
	if len(variables) <= mostCorrelated {
		return variables
	}
	elementsSeen := map[string]float64{}
	priorities := make([]float64, len(variables))
	for i, v := range variables {
		vector, _ := varname.Vector(r.Name(v))
		priorities[i] = -elementsSeen[vector]
		elementsSeen[vector]++
	}
	var kept []int
	for _, i := range numeric.IndicesByDecreasing(priorities)[:mostCorrelated] {
		kept = append(kept, variables[i])
	}
	slices.Sort(kept)
	return kept
}

// greatestCorrelations returns the size of each variable's strongest correlation with any other.
// It is -1 for one that is constant, or has non-finite values.
func greatestCorrelations(r *draws.Record, variables []int) []float64 {
	// The work is in proportion to the draws, and to the square of the number of variables.
	const work, fewestDraws, mostDraws = 1 << 28, 256, 4096
	wanted := work / (len(variables) * len(variables))
	selection := selectEvenly(r, min(max(wanted, fewestDraws), mostDraws))
	greatest := make([]float64, len(variables))
	if selection.Len() < 2 {
		return greatest
	}

	// The product of two rows of unit length, each with a mean of zero, is their correlation.
	rows := mat.NewDense(len(variables), selection.Len(), nil)
	for i, v := range variables {
		values := slices.Concat(selection.Values(v, nil)...)
		isConstant := slices.Min(values) == slices.Max(values)
		floats.AddConst(-stat.Mean(values, nil), values)
		length := floats.Norm(values, 2)
		if isConstant || !numeric.IsFinite(length) {
			greatest[i] = -1
			continue
		}
		floats.ScaleTo(rows.RawRowView(i), 1/length, values)
	}
	var correlations mat.SymDense
	correlations.SymOuterK(1, rows)
	subscripts := make([]string, len(variables))
	for i, v := range variables {
		_, subscripts[i], _ = strings.Cut(r.Name(v), "[")
	}
	for i := range variables {
		for j := range i {
			// Of z[3] and a[3], one is usually made from the other, which is no news.
			if subscripts[i] != "" && subscripts[i] == subscripts[j] {
				continue
			}
			if size := math.Abs(correlations.At(i, j)); size > 0 {
				greatest[i] = max(greatest[i], size)
				greatest[j] = max(greatest[j], size)
			}
		}
	}
	return greatest
}
