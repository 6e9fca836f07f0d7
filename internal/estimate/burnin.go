package estimate

import (
	"math"
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
)

// Suggestion is a burn-in.
type Suggestion struct {
	Share float64 // of each chain; NaN if none is better than the present one
	// Cures is set if it drops more than the present one, and that is most of what is wrong with the run.
	Cures bool
}

// NoSuggestion is for when there is none.
var NoSuggestion = Suggestion{Share: math.NaN()}

// SuggestBurnin weighs the given variables, and never keeps the draws in which the sampler was still adapting.
// The report is the record's own, or nil if it has yet to be made.
func SuggestBurnin(r *draws.Record, report *Report, variables []int, adapting int) Suggestion {
	share := leastBurnin(r, variables)
	trial := r.Clone()
	changed := false
	for i := range trial.Chains {
		c := &trial.Chains[i]
		warmup := format.Burnin{Share: share}.Of(c.Len)
		if warmup < adapting {
			return NoSuggestion
		}
		changed = changed || warmup != c.Warmup
		trial.SetWarmup(i, warmup)
	}
	if !changed {
		return Suggestion{Share: share}
	}
	if hidesDivergences(r, trial, variables) {
		return NoSuggestion
	}
	if report == nil {
		report = Diagnose(r)
	}
	after := Diagnose(trial)
	if worsens(report, after) {
		return NoSuggestion
	}
	const greatly = 4
	cures := after.Draws < report.Draws && report.Trouble() > 1 && after.Trouble() <= max(report.Trouble()/greatly, 1)
	return Suggestion{share, cures}
}

// leastBurnin returns the least share, up to half, whose removal leaves the mean
// of each variable nearly as precise as the best share would.
func leastBurnin(r *draws.Record, variables []int) float64 {
	const steps, enough, perChain = 10, 0.7, 2000
	var w worker
	needed := 0
	for _, v := range variables {
		scores := make([]float64, steps+1)
		for step := range scores {
			selection := r.Thinned(func(c *draws.Chain) int { return c.Len * step / (2 * steps) }, r.Len()/perChain+1)
			if s := w.summarise(r, selection, v); s.Judged() {
				// Ranks hide a few wild early draws, but the error of the mean does not.
				scores[step] = 1 / (s.MCSE * s.MCSE)
			}
		}
		best := slices.Max(scores)
		needed = max(needed, slices.IndexFunc(scores, func(score float64) bool { return score >= enough*best }))
	}
	return float64(needed) / (2 * steps)
}

// worsens reports whether the worst R-hat is higher afterwards, or the least ESS lower.
func worsens(before, after *Report) bool {
	worst := func(r *Report) (rhat, bulk, tail float64) {
		bulk, tail = math.Inf(1), math.Inf(1)
		for i := range r.Variables {
			if s := &r.Variables[i]; s.Judged() {
				rhat, bulk, tail = max(rhat, s.Rhat), min(bulk, s.ESSBulk), min(tail, s.LeastESS())
			}
		}
		return max(rhat, 1), bulk, tail
	}
	rhatBefore, bulkBefore, tailBefore := worst(before)
	rhat, bulk, tail := worst(after)
	return rhat > rhatBefore || bulk < bulkBefore || tail < tailBefore
}

// hidesDivergences reports whether a longer burn-in drops a divergence that came once its chain
// had arrived. One on the way in says nothing of the posterior, but a later one marks a part
// that the sampler cannot enter, whether or not that draw is kept.
func hidesDivergences(before, after *draws.Record, variables []int) bool {
	for i := range before.Chains {
		at, _ := before.Chains[i].Divergences()
		dropped, _ := slices.BinarySearch(at, after.Chains[i].Warmup)
		if dropped > 0 && at[dropped-1] > arrival(after, i, variables) {
			return true
		}
	}
	return false
}

// arrival returns the draw by which a chain has been on both sides of each variable's median.
// A variable that starts among its later values has no way in to travel.
func arrival(r *draws.Record, chain int, variables []int) (draw int) {
	whole := r.Thinned(func(*draws.Chain) int { return 0 }, 1)
	k := slices.Index(whole.Chains, chain)
	for _, v := range variables {
		values := whole.Values(v, nil)[k]
		kept := slices.Sorted(slices.Values(values[min(r.Chains[chain].Warmup/whole.Stride, len(values)-1):]))
		start, median := values[0], kept[len(kept)/2]
		if start < kept[0] || start > kept[len(kept)-1] {
			crossed := slices.IndexFunc(values, func(x float64) bool { return (x < median) != (start < median) })
			draw = max(draw, crossed*whole.Stride)
		}
	}
	return draw
}
