package estimate

import (
	"math"
	"slices"

	"mixwell/internal/draws"
	"mixwell/sampler/diag"
)

// Series is values against the number of draws in a chain.
type Series struct{ At, Values []float64 }

func (s *Series) add(at int, value float64) {
	s.At, s.Values = append(s.At, float64(at)), append(s.Values, value)
}

// Mixing is how one variable's chains have mixed, from the latest change of setting on.
type Mixing struct {
	Variable        int
	Summary         diag.Summary
	Mean            Series    // running, over all chains
	Margin          []float64 // twice the MCSE at each point of Mean
	Autocorrelation []float64
	Ranks           [][]float64 // for each chain, or quarter of a lone one, its share of draws in each part of the ranking
	Chains          []int
	Rhat, ESS       Series
	Basis           string
}

// Mix works out the mixing of a variable.
func Mix(r *draws.Record, v int) *Mixing {
	const rankBins, moments, mostLags = 12, 12, 200
	selection := r.Select((*draws.Chain).Start)
	m := &Mixing{Variable: v, Chains: selection.Chains, Basis: basis(selection)}
	var w worker
	m.Summary = w.summarise(r, selection, v)
	if m.Summary.Draws == 0 || m.Summary.NonFinite > 0 {
		return m
	}
	chains, selectedESS := selection.Values(v, nil), m.Summary.ESSBulk
	total, length, selected := 0, math.MaxInt, math.MaxInt
	for k, i := range selection.Chains {
		c := &r.Chains[i]
		total, length, selected = total+c.Len-c.Start(), min(length, c.Len-c.Start()), min(selected, len(chains[k]))
	}
	if !selection.Whole() {
		w.extend(&m.Summary, r, v, &Report{Draws: total})
	}

	m.runningMean(r, selection, chains, length)
	for _, at := range m.Mean.At {
		m.Margin = append(m.Margin, 2*m.Summary.MCSE*math.Sqrt(float64(length)/at))
	}
	m.Autocorrelation = diag.Autocorrelation(r.Latest((*draws.Chain).Start).Values(v, nil), mostLags)
	if !m.Summary.Judged() {
		return m
	}
	groups := chains
	if len(chains) == 1 { // a lone chain is compared with itself
		groups = slices.Collect(slices.Chunk(chains[0], (selected+3)/4))
	}
	m.Ranks = diag.RankShares(groups, rankBins)
	prefixes := make([][]float64, len(chains))
	for step := 1; step <= moments; step++ {
		if n := selected * step / moments; n >= diag.FewDraws/2 {
			for k := range chains {
				prefixes[k] = chains[k][:n]
			}
			s := w.Summarise("", prefixes)
			m.Rhat.add(length*step/moments, s.Rhat)
			m.ESS.add(length*step/moments, s.ESSBulk*m.Summary.ESSBulk/selectedESS)
		}
	}
	return m
}

// runningMean uses the bands' sums once draws are thinned, so that every draw still counts.
func (m *Mixing) runningMean(r *draws.Record, selection draws.Selection, chains [][]float64, length int) {
	span := 1
	if !selection.Whole() {
		chains = make([][]float64, len(chains))
		for k, i := range selection.Chains {
			buckets, size := r.Band(i, m.Variable)
			span = max(span, size)
			for b := (r.Chains[i].Start() + size - 1) / size; (b+1)*size <= r.Chains[i].Len; b++ {
				chains[k] = append(chains[k], buckets[b].Sum/float64(size))
			}
		}
	}
	steps := length / span
	for _, chain := range chains {
		steps = min(steps, len(chain))
	}
	const points = 400
	sum, every := 0.0, steps/points+1
	for i := range steps {
		for _, chain := range chains {
			sum += chain[i]
		}
		if i%every == 0 || i == steps-1 {
			m.Mean.add((i+1)*span, sum/float64((i+1)*len(chains)))
		}
	}
}
