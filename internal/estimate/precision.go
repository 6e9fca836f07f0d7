package estimate

import (
	"mixwell/internal/draws"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// findImprecision returns the cause if rounding has spoilt the density at more than a stray few
// of the draws. The chains may then have met a wall that is not really there.
func findImprecision(r *draws.Record, problem *target.Problem) error {
	const (
		work     = 4_000_000 // elements worked on
		minDraws = 4
		maxDraws = 100
		stray    = 0.01 // as a share of the draws
	)
	density := problem.New()
	defer sampler.Close(density) //nolint:errcheck // nothing is left to do with it
	checker, ok := density.(sampler.PrecisionChecker)
	if !ok {
		return nil
	}
	wanted := min(max(work/(problem.Clues.Cost+1), minDraws), maxDraws)
	columns := columnsOf(r.Thinned(draws.AfterWarmup, r.Draws()/wanted+1), problem)
	x := make([]float64, len(columns))
	spoilt := 0
	for i := range columns[0] {
		for v, column := range columns {
			x[v] = column[i]
		}
		err := checker.CheckPrecision(x)
		if err != nil {
			spoilt++
		}
		if float64(spoilt) > stray*float64(len(columns[0])) {
			return err
		}
	}
	return nil
}
