package diag

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// explainRhat finds why R-hat is high, from the means of the half chains.
// It sets Drifting, Drifter, Apart, Outlier and Fellows. It reports whether a few of many chains
// stay further from the rest than chance could put them.
func (s *Summary) explainRhat(halves *centeredChains) (haveStrayed bool) {
	chainMeans, drifts := halves.meansAndDrifts()
	meanDrift := stat.Mean(drifts, nil)
	s.Drifting = meanDrift > halves.variance/3
	s.Drifter = mainDrifter(drifts)

	// By chance alone, the variance between the halves' means is a half's variance over its ESS.
	chanceVariance := halves.variance / s.half.ess
	betweenVariance := stat.Variance(halves.means, nil)
	beyondChance := betweenVariance > excessNeeded(s.half.ess)*chanceVariance
	s.Apart = beyondChance && meanDrift < betweenVariance/2

	s.Outlier = noChain
	s.Fellows = nil
	outliers, found := findOutliers(chainMeans)
	if !found {
		return false
	}
	s.Outlier = outliers.chains[0]
	s.Fellows = outliers.chains[1:]

	// One chain among dozens adds little to the variance between them, however far off it is.
	// So with many chains, the gap to the others is tested too.
	const farOffSDs = 6
	staysOff := drifts[s.Outlier] < outliers.gap*outliers.gap
	isFarOff := outliers.gap > farOffSDs*max(outliers.othersSD, math.Sqrt(chanceVariance/2))
	haveStrayed = len(chainMeans) >= manyChains && staysOff && isFarOff
	s.Apart = s.Apart || haveStrayed
	return haveStrayed
}

// manyChains is the number from which R-hat is slow to notice a single chain.
const manyChains = 8

// meansAndDrifts takes half chains in pairs. A chain's drift is the squared difference between
// the means of its two halves.
func (c *centeredChains) meansAndDrifts() (means, drifts []float64) {
	for pair := range slices.Chunk(c.means, 2) {
		first, second := pair[0], pair[1]
		means = append(means, (first+second)/2)
		drifts = append(drifts, (first-second)*(first-second))
	}
	return means, drifts
}

// hasWideGap reports whether, of many long chains, a few have means so far from the others' that
// one of four chains would fail on R-hat there.
func (c *centeredChains) hasWideGap() bool {
	const leastSDs = 0.4
	if len(c.means) < 2*manyChains || 2*c.length < settledLength {
		return false
	}
	means, _ := c.meansAndDrifts()
	outliers, found := findOutliers(means)
	return found && outliers.gap > leastSDs*math.Sqrt(c.variance)
}

// mainDrifter returns the one chain of several that has most of the drift, or noChain.
func mainDrifter(drifts []float64) int {
	const mainShare = 0.8
	largest := floats.MaxIdx(drifts)
	if len(drifts) > 1 && drifts[largest] > mainShare*floats.Sum(drifts) {
		return largest
	}
	return noChain
}

// excessNeeded returns the factor by which the variance between half chains must exceed what
// chance gives, for the chains to count as apart. A small ESS is itself a rough estimate,
// so it needs a larger factor.
func excessNeeded(halfESS float64) float64 {
	if halfESS >= ESSPerChain/2 {
		return 7
	}
	return 20
}

// outlyingChains is a minority of chains whose means lie away from those of the others.
type outlyingChains struct {
	chains   []int   // in increasing order
	gap      float64 // between the nearest means of the two groups
	othersSD float64 // of the other chains' means
}

// findOutliers splits the chains at the widest gap between their means. The smaller group
// are outliers if the gap is wide compared with the spread of the larger group.
func findOutliers(means []float64) (outlyingChains, bool) {
	const minGapInSDs = 2.5
	if len(means) < 3 {
		return outlyingChains{}, false
	}
	sorted := slices.Clone(means)
	order := make([]int, len(means))
	floats.Argsort(sorted, order)

	split := afterWidestGap(sorted)
	minority, otherMeans := order[:split], sorted[split:]
	if 2*split > len(sorted) {
		minority, otherMeans = order[split:], sorted[:split]
	}
	gap := sorted[split] - sorted[split-1]
	othersSD := stat.StdDev(otherMeans, nil)
	if len(minority) < len(otherMeans) && gap > minGapInSDs*othersSD {
		slices.Sort(minority)
		return outlyingChains{chains: minority, gap: gap, othersSD: othersSD}, true
	}
	return outlyingChains{}, false
}

// afterWidestGap returns the index of the sorted value that is furthest from the one before it.
func afterWidestGap(sorted []float64) int {
	widest := 1
	for i := 2; i < len(sorted); i++ {
		if sorted[i]-sorted[i-1] > sorted[widest]-sorted[widest-1] {
			widest = i
		}
	}
	return widest
}
