package estimate

import (
	"math"
	"slices"

	"mixwell/internal/draws"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// This file marks the figures that fail, in the table of chains.

const standsApart = "stands apart"

func (row *ChainRow) fail(figure Figure, fault string) {
	row.Fails[figure] = true
	if !slices.Contains(row.Faults, fault) {
		row.Faults = append(row.Faults, fault)
	}
}

// markPaths marks the faults of a gradient sampler. A comparison with NaN is false.
func (b *ByChain) markPaths() {
	for i := range b.Rows {
		row := &b.Rows[i]
		if row.Figures[Divergences] > 0 {
			row.fail(Divergences, "diverges")
		}
		if row.Figures[EBFMI] < diag.MinEBFMI && row.Figures[Draws] >= diag.FewDraws {
			row.fail(EBFMI, "low E-BFMI")
		}
		if row.Figures[AtDepthLimit] > 0 {
			row.fail(AtDepthLimit, "depth limit")
		}
	}
}

// markFaults marks every figure that fails.
func (b *ByChain) markFaults(r *draws.Record, found knownStatistics) {
	b.markPaths()
	logDensity, hasLogDensity := found.columns[LogDensity]
	// Chains may well differ in a statistic such as the step size.
	if !r.IsStatistic(b.Variable) {
		b.markOddChains(r, b.Variable, Mean, SD)
	}
	if hasLogDensity {
		b.markOddChains(r, logDensity, LogDensity, LogDensity)
	}
}

// markOddChains marks the chains that the diagnostics of a column single out: in one figure
// if it is for their centre, and in another if it is for their spread.
func (b *ByChain) markOddChains(r *draws.Record, v int, centre, spread Figure) {
	selection := r.Select((*draws.Chain).Start)
	_, shortest := countSinceStart(r, selection.Chains)
	if shortest < diag.FewDraws {
		return
	}
	var s summariser
	summary := s.summarise(r, selection, v)
	for k, isFrozen := range summary.Frozen {
		if isFrozen && !summary.Constant {
			b.Rows[selection.Chains[k]].fail(spread, "stuck")
		}
	}
	for _, k := range summary.ChainsApart(shortest) {
		row := &b.Rows[selection.Chains[k]]
		if summary.InSpread {
			row.fail(spread, "other spread")
		} else {
			row.fail(centre, standsApart)
		}
	}
	if centre == Mean {
		b.markFarMeans()
	}
}

// markFarMeans marks any chain whose mean lies far outside the other chains' draws.
// One such chain among hundreds hardly raises R-hat, so the diagnostics can miss it.
func (b *ByChain) markFarMeans() {
	const farSDs, farDeviations = 3, 10
	centre := b.median(func(row *ChainRow) float64 { return row.Figures[Mean] })
	distance := func(row *ChainRow) float64 { return math.Abs(row.Figures[Mean] - centre) }
	typicalSD := b.median(func(row *ChainRow) float64 { return row.Figures[SD] })
	far := max(farSDs*typicalSD, farDeviations*b.median(distance))
	for i := range b.Rows {
		if row := &b.Rows[i]; typicalSD > 0 && distance(row) > far {
			row.fail(Mean, standsApart)
		}
	}
}

// median returns that of some figure over the chains that have it, or NaN if none has.
// Of two middle values it takes the higher.
func (b *ByChain) median(figureOf func(*ChainRow) float64) float64 {
	var values []float64
	for i := range b.Rows {
		values = append(values, figureOf(&b.Rows[i]))
	}
	values = slices.DeleteFunc(values, math.IsNaN)
	if len(values) == 0 {
		return math.NaN()
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// Failing says how many chains have a figure that fails, or is empty if none has.
func (b *ByChain) Failing() string {
	failing := 0
	for i := range b.Rows {
		if b.Rows[i].Faults != nil {
			failing++
		}
	}
	if failing == 0 {
		return ""
	}
	return "faults in " + words.Count(failing) + " of " + words.Plural(len(b.Rows), b.noun)
}
