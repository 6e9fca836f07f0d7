package estimate

import (
	"math"
	"slices"

	"mixwell/internal/draws"
	"mixwell/sampler/diag"
)

// Series is a figure as it changed while the chains grew.
type Series struct {
	At     []float64 // the number of draws in each chain
	Values []float64 // the figure at each of those
}

func (s *Series) add(at int, value float64) {
	s.At = append(s.At, float64(at))
	s.Values = append(s.Values, value)
}

// Mixing is how one variable's chains have mixed, from the latest change of setting on.
type Mixing struct {
	Variable        int
	Summary         diag.Summary
	Mean            Series    // the running mean over all chains
	Margin          []float64 // twice the MCSE at each point of Mean
	Autocorrelation []float64 // by lag
	// Ranks has a rank histogram for each chain, or for each quarter if there is only one chain.
	Ranks     [][]float64
	Chains    []int // the indices in the record of the chains that have draws
	Rhat, ESS Series
	Basis     string // which draws were used; empty if all of them were
}

// MixingOf works out how variable v has mixed.
func MixingOf(r *draws.Record, v int) *Mixing {
	const maxLags = 200
	selection := r.Select((*draws.Chain).Start)
	m := &Mixing{Variable: v, Chains: selection.Chains, Basis: describeSelection(selection)}
	var s summariser
	m.Summary = s.summarise(r, selection, v)
	if m.Summary.Draws == 0 || m.Summary.NonFinite > 0 {
		return m
	}
	chains := selection.Values(v, nil)
	selectedESS := m.Summary.ESSBulk
	total, length := countSinceStart(r, selection.Chains)

	if selection.Whole() {
		m.Mean = runningMean(chains, 1, length)
	} else {
		s.extendToAllDraws(&m.Summary, r, selection, v, total)
		means, span := bucketMeans(r, selection.Chains, v)
		m.Mean = runningMean(means, span, length)
	}
	for _, at := range m.Mean.At {
		// The MCSE shrinks as the square root of the number of draws.
		m.Margin = append(m.Margin, 2*m.Summary.MCSE*math.Sqrt(float64(length)/at))
	}

	unthinned := r.Latest((*draws.Chain).Start).Values(v, nil)
	m.Autocorrelation = diag.Autocorrelation(unthinned, maxLags)
	if m.Summary.Judged() {
		m.Ranks = rankHistograms(chains)
		m.addHistory(&s, chains, length, selectedESS)
	}
	return m
}

// countSinceStart counts the draws from Start on: in all the given chains, and in the shortest.
func countSinceStart(r *draws.Record, chains []int) (total, shortest int) {
	shortest = math.MaxInt
	for _, i := range chains {
		c := &r.Chains[i]
		length := c.Len - c.Start()
		total += length
		shortest = min(shortest, length)
	}
	return total, shortest
}

func shortestLength(chains [][]float64) int {
	shortest := math.MaxInt
	for _, chain := range chains {
		shortest = min(shortest, len(chain))
	}
	return shortest
}

// bucketMeans returns, for each of the chains, the means of the full buckets of its band from
// Start on. Unlike thinned draws, these count every draw. The span is the draws in a bucket.
func bucketMeans(r *draws.Record, chains []int, v int) (means [][]float64, span int) {
	means = make([][]float64, len(chains))
	span = 1
	for k, i := range chains {
		c := &r.Chains[i]
		buckets, size := r.Band(i, v)
		span = max(span, size)
		first := (c.Start() + size - 1) / size // rounded up
		end := c.Len / size
		for b := first; b < end; b++ {
			means[k] = append(means[k], buckets[b].Mean)
		}
	}
	return means, span
}

// runningMean returns the mean over all chains as they grow to length draws.
// Each of their values stands for span draws.
func runningMean(chains [][]float64, span, length int) Series {
	const maxPoints = 400
	steps := min(length/span, shortestLength(chains))
	stride := steps/maxPoints + 1
	var mean Series
	sum := 0.0
	for i := range steps {
		for _, chain := range chains {
			sum += chain[i]
		}
		if i%stride == 0 || i == steps-1 {
			summed := (i + 1) * len(chains)
			mean.add((i+1)*span, sum/float64(summed))
		}
	}
	return mean
}

// rankHistograms compares the chains with each other, or the quarters of a single chain.
func rankHistograms(chains [][]float64) [][]float64 {
	const bins = 12
	if len(chains) > 1 {
		return diag.RankShares(chains, bins)
	}
	quarter := (len(chains[0]) + 3) / 4 // rounded up
	return diag.RankShares(slices.Collect(slices.Chunk(chains[0], quarter)), bins)
}

// addHistory fills Rhat and ESS, from longer and longer beginnings of the selected chains.
// Those may be thinned: they stand for length draws each, and their own ESS is selectedESS.
func (m *Mixing) addHistory(s *summariser, chains [][]float64, length int, selectedESS float64) {
	const points = 12
	selected := shortestLength(chains)
	beginnings := make([][]float64, len(chains))
	for point := 1; point <= points; point++ {
		n := selected * point / points
		if n < diag.FewDraws/2 {
			continue
		}
		for k, chain := range chains {
			beginnings[k] = chain[:n]
		}
		soFar := s.Summarise("", beginnings)
		at := length * point / points
		m.Rhat.add(at, soFar.Rhat)
		// The ESS is scaled so that the series ends at the figure for all the draws.
		m.ESS.add(at, soFar.ESSBulk*m.Summary.ESSBulk/selectedESS)
	}
}
