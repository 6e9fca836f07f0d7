package diag

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// explain looks in the means of the half chains for why R-hat is high.
func (s *Summary) explain(halves *centered) {
	var means, shifts []float64
	for pair := range slices.Chunk(halves.means, 2) {
		means = append(means, (pair[0]+pair[1])/2)
		shifts = append(shifts, (pair[0]-pair[1])*(pair[0]-pair[1]))
	}
	drift := stat.Mean(shifts, nil)
	s.Drifting, s.Drifter = drift > halves.variance/3, -1
	if most := floats.MaxIdx(shifts); len(shifts) > 1 && shifts[most] > 0.8*floats.Sum(shifts) {
		s.Drifter = most
	}

	// By chance alone, the variance between halves is that within one, over its own ESS.
	// A small ESS is itself a rough estimate, so more is asked of the excess.
	chance, beyondChance := halves.variance/s.half.ess, 20.0
	if s.half.ess >= ESSPerChain/2 {
		beyondChance = 7
	}
	between := stat.Variance(halves.means, nil)
	s.Apart = drift < between/2 && between > beyondChance*chance

	s.Outlier, s.Fellows = -1, nil
	outliers, gap, spread := minorityApart(means)
	if outliers == nil {
		return
	}
	s.Outlier, s.Fellows = outliers[0], outliers[1:]
	// One walker among dozens adds little to the variance between them, however far off it is.
	const manyChains, farOff = 8, 6
	staysOff := shifts[s.Outlier] < gap*gap
	if len(means) >= manyChains && staysOff && gap > farOff*max(spread, math.Sqrt(chance/2)) {
		s.Apart = true
	}
}

// minorityApart returns the chains on the smaller side of the widest gap between
// their means, in order, if the others lie close together by comparison.
// It also returns the gap, and the sd of the others' means.
func minorityApart(means []float64) (minority []int, gap, spread float64) {
	if len(means) < 3 {
		return nil, 0, 0
	}
	sorted, order := slices.Clone(means), make([]int, len(means))
	floats.Argsort(sorted, order)
	split := 1
	for i := 2; i < len(sorted); i++ {
		if sorted[i]-sorted[i-1] > sorted[split]-sorted[split-1] {
			split = i
		}
	}
	minority, majority := order[:split], sorted[split:]
	if 2*split > len(sorted) {
		minority, majority = order[split:], sorted[:split]
	}
	gap, spread = sorted[split]-sorted[split-1], stat.StdDev(majority, nil)
	if len(minority) == len(majority) || !(gap > 2.5*spread) {
		return nil, 0, 0
	}
	slices.Sort(minority)
	return minority, gap, spread
}
