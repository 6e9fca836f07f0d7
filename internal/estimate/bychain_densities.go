package estimate

import (
	"slices"

	"mixwell/internal/draws"
	"mixwell/kde"
	"mixwell/sampler/diag"
)

// ChainDensities estimates the density of column v in each of some chains, after warm-up.
// The result is by chain, and lacks any chain that has too few draws. The basis says which draws
// were used, and is empty if all of them were.
func ChainDensities(
	r *draws.Record, v int, chains []int, options kde.Options,
) (densities map[int]*kde.Estimate, basis string) {
	selection := r.Select(draws.AfterWarmup)
	densities = map[int]*kde.Estimate{}
	for k, values := range selection.Values(v, nil) {
		chain := selection.Chains[k]
		if len(values) < diag.FewDraws || !slices.Contains(chains, chain) {
			continue
		}
		if density, err := kde.Fit(values, options); err == nil {
			densities[chain] = density
		}
	}
	return densities, describeSelection(selection)
}
