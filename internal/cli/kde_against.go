package cli

import (
	"fmt"
	"slices"

	"mixwell/internal/estimate"
	"mixwell/kde"
)

// pointsFor returns the xs of a table of one or two densities: the values that a discrete variable
// takes in either run, or else the grid. A nil grid is one that covers both.
func pointsFor(marginals []*estimate.Marginal, grid []float64) []float64 {
	var xs []float64
	if marginals[0].Density.Atoms != nil {
		for _, marginal := range marginals {
			for _, atom := range marginal.Density.Atoms {
				xs = append(xs, atom.Value)
			}
		}
		slices.Sort(xs)
		return slices.Compact(xs)
	}
	if grid != nil {
		return grid
	}
	for _, marginal := range marginals {
		xs = append(xs, defaultGrid(marginal)...)
	}
	return evenGrid(slices.Min(xs), slices.Max(xs), defaultGridPoints)
}

// checkComparable refuses to put shares of the draws beside a density.
func checkComparable(name string, marginals []*estimate.Marginal) error {
	first, last := marginals[0].Density, marginals[len(marginals)-1].Density
	if (first.Atoms == nil) == (last.Atoms == nil) {
		return nil
	}
	advice := "give --grid or --bandwidth to smooth both"
	isConstant := func(density *kde.Estimate) bool { return len(density.Atoms) == 1 }
	if isConstant(first) || isConstant(last) {
		advice = "a constant has no density"
	}
	return fmt.Errorf("%s is continuous in only one of the runs: %s", name, advice)
}
