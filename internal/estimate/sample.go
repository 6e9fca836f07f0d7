package estimate

import (
	"math"
	"slices"
	"sort"

	"mixwell/internal/draws"
	"mixwell/internal/numeric"
	"mixwell/sampler"
	"mixwell/sampler/diag"
)

// Sample is the finite draws of one variable after warm-up, from which intervals and
// probabilities are read. It never changes.
type Sample struct {
	Variable int
	Sorted   []float64
	Basis    string // which draws were used; empty if all of them were

	chains  [][]float64
	walkers bool
}

// SampleOf gathers and sorts the draws of variable v.
func SampleOf(r *draws.Record, v int) *Sample {
	selection := r.Select(draws.AfterWarmup)
	s := &Sample{Variable: v, Basis: describeSelection(selection), walkers: r.Walkers}
	for _, chain := range selection.Values(v, nil) {
		if finite := finiteOnly(chain); len(finite) > 0 {
			s.chains = append(s.chains, finite)
		}
	}
	s.Sorted = slices.Concat(s.chains...)
	slices.Sort(s.Sorted)
	return s
}

// finiteOnly removes the other values, in place.
func finiteOnly(values []float64) []float64 {
	return slices.DeleteFunc(values, func(x float64) bool { return !numeric.IsFinite(x) })
}

// CountAbove returns how many draws are above a threshold. It takes next to no time.
func (s *Sample) CountAbove(threshold float64) int {
	isAbove := func(i int) bool { return s.Sorted[i] > threshold }
	return len(s.Sorted) - sort.Search(len(s.Sorted), isAbove)
}

// ShareAbove returns that count as a share of the draws.
func (s *Sample) ShareAbove(threshold float64) float64 {
	return float64(s.CountAbove(threshold)) / float64(len(s.Sorted))
}

// MCSEAbove returns the Monte Carlo standard error of that share, which allows for
// autocorrelation. It is NaN if the chains are too short, or all on one side of the threshold.
func (s *Sample) MCSEAbove(threshold float64) float64 {
	share, count := s.ShareAbove(threshold), float64(len(s.Sorted))
	variance := share * (1 - share) * count / (count - 1)
	workspace := diag.Workspace{Walkers: s.walkers}
	return math.Sqrt(variance / workspace.ESSAbove(s.chains, threshold))
}

// HasGapIn reports whether an interval reaches across a gap between modes: a long stretch that
// has hardly any of the interval's draws, and a good share of them on each side.
func (s *Sample) HasGapIn(interval sampler.Interval) bool {
	const (
		fewestDraws = 100
		inGap       = 0.02 // of the interval's draws
		onEachSide  = 0.04 // of the same
		leastLength = 0.2  // of the interval's length
	)
	first, _ := slices.BinarySearch(s.Sorted, interval.Lo)
	inside := s.Sorted[first : len(s.Sorted)-s.CountAbove(interval.Hi)]
	if len(inside) < fewestDraws {
		return false
	}
	places := int(inGap * float64(len(inside)))
	side := int(onEachSide * float64(len(inside)))
	for i := side; i+places+side < len(inside); i++ {
		length := inside[i+places] - inside[i]
		// A heavy tail has long stretches too, but the draws beyond one are sparser still.
		below := inside[i] - inside[i-side]
		above := inside[i+places+side] - inside[i+places]
		if length > max(leastLength*interval.Width(), below, above) {
			return true
		}
	}
	return false
}
