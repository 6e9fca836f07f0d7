package estimate

import (
	"math"
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
	"mixwell/internal/fault"
)

// Suggestion is a suggested burn-in.
type Suggestion struct {
	Share float64 // of each chain; NaN if no burn-in is better than the present one
	// HelpsGreatly is set if the run fails as it is, and dropping
	// these further draws would make it pass or come much closer.
	HelpsGreatly bool
}

// NoSuggestion says that no burn-in is better than the present one.
var NoSuggestion = Suggestion{Share: math.NaN()}

// SuggestBurnin chooses a burn-in by looking at the given variables. It never suggests one of
// fewer than minBurnin draws, which are those in which the sampler was still tuning itself.
// The report is the result of Diagnose(r), or nil if the caller does not have that.
func SuggestBurnin(r *draws.Record, report *Report, variables []int, minBurnin int) Suggestion {
	share := shortestGoodBurnin(r, variables)
	trimmed := r.Clone()
	changed := false
	for i := range trimmed.Chains {
		c := &trimmed.Chains[i]
		warmup := format.Burnin{Share: share}.Of(c.Len)
		if warmup < minBurnin {
			return NoSuggestion
		}
		if warmup != c.Warmup {
			changed = true
		}
		trimmed.SetWarmup(i, warmup)
	}
	if !changed {
		return Suggestion{Share: share}
	}
	if hidesDivergences(r, trimmed, variables) {
		return NoSuggestion
	}

	before := report
	if before == nil {
		before = Diagnose(r)
	}
	after := Diagnose(trimmed)
	if worsens(before, after) {
		return NoSuggestion
	}
	return Suggestion{Share: share, HelpsGreatly: helpsGreatly(before, after)}
}

// The burn-ins that are tried are 0, 1/20, 2/20 and so on, up to half of each chain.
const (
	burninParts    = 20
	maxBurninParts = burninParts / 2
)

// shortestGoodBurnin returns a share of each chain to drop. For each variable it finds the
// shortest burn-in that gives a mean nearly as precise as the best burn-in does.
// It returns the longest of those.
func shortestGoodBurnin(r *draws.Record, variables []int) float64 {
	const goodEnough = 0.7 // of the best precision
	variables = slices.Compact(slices.Sorted(slices.Values(variables)))
	parts := make([]int, len(variables))
	fault.InParallel(len(variables), func(i int) {
		precisions := new(summariser).precisionByBurnin(r, variables[i])
		threshold := goodEnough * slices.Max(precisions)
		parts[i] = slices.IndexFunc(precisions, func(p float64) bool { return p >= threshold })
	})
	return float64(slices.Max(parts)) / burninParts
}

// precisionByBurnin returns 1/MCSE² of a variable's mean after each burn-in that is tried, or 0
// where it cannot be judged. A few wild early draws show in the MCSE, but not in R-hat or ESS,
// which are made from ranks.
func (s *summariser) precisionByBurnin(r *draws.Record, v int) []float64 {
	const maxDrawsPerChain = 2000
	stride := r.Len()/maxDrawsPerChain + 1
	precisions := make([]float64, maxBurninParts+1)
	for parts := range precisions {
		afterBurnin := func(c *draws.Chain) int { return c.Len * parts / burninParts }
		summary := s.summarise(r, r.Thinned(afterBurnin, stride), v)
		if summary.Judged() {
			precisions[parts] = 1 / (summary.MCSE * summary.MCSE)
		}
	}
	return precisions
}

// worstFigures is the worst value of each diagnostic, over all the variables that can be judged.
type worstFigures struct {
	rhat     float64 // at least 1, since a lower R-hat is no better
	bulkESS  float64
	leastESS float64 // of bulk and tail
}

func (r *Report) worstFigures() worstFigures {
	worst := worstFigures{rhat: 1, bulkESS: math.Inf(1), leastESS: math.Inf(1)}
	for i := range r.Variables {
		if s := &r.Variables[i]; s.Judged() {
			worst.rhat = max(worst.rhat, s.Rhat)
			worst.bulkESS = min(worst.bulkESS, s.ESSBulk)
			worst.leastESS = min(worst.leastESS, s.LeastESS())
		}
	}
	return worst
}

// worsens reports whether the worst R-hat is higher afterwards, or the least ESS lower.
func worsens(before, after *Report) bool {
	was, now := before.worstFigures(), after.worstFigures()
	return now.rhat > was.rhat || now.bulkESS < was.bulkESS || now.leastESS < was.leastESS
}

// helpsGreatly reports whether dropping draws makes a failing run pass, or come much closer to it.
func helpsGreatly(before, after *Report) bool {
	const greatFactor = 4
	dropsDraws := after.Draws < before.Draws
	if dropsDraws && before.Trouble() > 1 {
		return after.Trouble() <= max(before.Trouble()/greatFactor, 1)
	}
	return false
}

// hidesDivergences reports whether a longer burn-in would drop a divergence that came after its
// chain had reached the posterior. One on the way there says nothing about the posterior. A later
// one marks a region that the sampler cannot enter, whether or not that draw is kept.
func hidesDivergences(before, after *draws.Record, variables []int) bool {
	for chain := range before.Chains {
		divergent, _ := before.Chains[chain].Divergences()
		dropped, _ := slices.BinarySearch(divergent, after.Chains[chain].Warmup)
		if dropped == 0 {
			continue
		}
		lastDropped := divergent[dropped-1]
		if lastDropped > arrivalDraw(after, chain, variables) {
			return true
		}
	}
	return false
}

// arrivalDraw returns the draw by which a chain has reached the posterior in all the variables.
func arrivalDraw(r *draws.Record, chain int, variables []int) int {
	fromFirstDraw := func(*draws.Chain) int { return 0 }
	selection := r.Thinned(fromFirstDraw, 1)
	k := slices.Index(selection.Chains, chain)
	warmup := r.Chains[chain].Warmup / selection.Stride
	latest := 0
	for _, v := range variables {
		values := selection.Values(v, nil)[k]
		latest = max(latest, arrivalIndex(values, warmup)*selection.Stride)
	}
	return latest
}

// arrivalIndex returns where a variable first crosses the median of its values after warm-up.
// It returns 0 if the variable starts within the range of those values, and -1 if it never crosses.
func arrivalIndex(values []float64, warmup int) int {
	afterWarmup := values[min(warmup, len(values)-1):]
	sorted := slices.Sorted(slices.Values(afterWarmup))
	start := values[0]
	startsOutside := start < sorted[0] || start > sorted[len(sorted)-1]
	if !startsOutside {
		return 0
	}
	median := sorted[len(sorted)/2]
	hasCrossed := func(x float64) bool { return (x < median) != (start < median) }
	return slices.IndexFunc(values, hasCrossed)
}
