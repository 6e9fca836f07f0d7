package text

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"mixwell/sampler/diag"
)

// An ensemble sampler such as emcee flattens its draws step by step: one row for each walker, and
// then the same for the next step. Nothing in a row says which walker it is from. But with N
// walkers, a row is more like the row N before it than like the neighbours of that row, so the
// autocorrelation peaks at lag N. A single reversible chain cannot have such a peak, because its
// autocorrelation at any lag is at most that at the even lag before.

// chanceThreshold returns how large a correlation between n pairs of values must be before it is
// believed. Its many standard errors allow for trying thousands of lags and variables.
func chanceThreshold(n int) float64 {
	const standardErrors = 6.5
	return standardErrors / math.Sqrt(float64(n))
}

// findUnlabelledWalkers looks for chains that take turns although no column shows it.
func (inf *inference) findUnlabelledWalkers() error {
	if !inf.mayHaveUnlabelledWalkers() {
		return nil
	}
	peakByLag, maybeTwo := inf.autocorrelationPeaks()
	if walkers := firstHighPeak(peakByLag); walkers > 0 {
		inf.takeWalkers(walkers)
		inf.iterationStep *= float64(walkers)
		inf.addNote(fmt.Sprintf("No column names the walkers. They show in the autocorrelation, "+
			"which peaks at lag %d; --walkers sets another number.", walkers))
		return nil
	}
	if maybeTwo && !inf.chainsKnown {
		return errors.New("each row is more like the second before it than like the first: " +
			"if two chains take turns, add --walkers 2; if the table is one chain, add --walkers 1")
	}
	return nil
}

func (inf *inference) mayHaveUnlabelledWalkers() bool {
	userHasDecided := inf.in.Walkers > 0 || inf.userSaysOneChain()
	// Each labelled chain may still be a whole ensemble, unless its draws are numbered.
	drawsAreNumbered := inf.chainsKnown && inf.hasNamedIteration()
	if userHasDecided || drawsAreNumbered || inf.sideBySide != nil {
		return false
	}
	return inf.chains.isContiguous()
}

// autocorrelationPeaks returns the height of the peak at each lag, summed over a sample of the
// variables. Two walkers make no clear peak, so any sign of two is reported separately.
func (inf *inference) autocorrelationPeaks() (peakByLag []float64, maybeTwo bool) {
	const (
		minWalkers       = 3
		maxWalkers       = 4096
		maxRows          = 1 << 15
		minRowsPerWalker = 4
	)
	rowCount := min(inf.buffer.rowCount, maxRows)
	maxLag := min(rowCount/minRowsPerWalker, maxWalkers)
	if maxLag < minPatternRows {
		return nil, false
	}
	peakByLag = make([]float64, maxLag+1)
	for _, ranks := range inf.rankedSample(maxRows) {
		// The lags run from 0 to one past maxLag, since a peak is compared with its neighbours.
		correlation := diag.Autocorrelation([][]float64{ranks}, maxLag+2)
		for lag := minWalkers; lag <= maxLag; lag++ {
			peakByLag[lag] += peakHeight(correlation, lag, rowCount)
		}
		if suggestsTwoChains(correlation, rowCount) {
			maybeTwo = true
		}
	}
	return peakByLag, maybeTwo
}

// firstHighPeak returns the first lag whose peak is nearly the highest, or 0 if there is no peak.
// The highest itself may be at a multiple of the number of walkers.
func firstHighPeak(peakByLag []float64) int {
	const shareOfHighest = 0.8
	if len(peakByLag) == 0 {
		return 0
	}
	highest := slices.Max(peakByLag)
	for lag, peak := range peakByLag {
		if peak > shareOfHighest*highest {
			return lag
		}
	}
	return 0
}

// peakHeight returns how far the autocorrelation at a lag stands above its neighbours, or 0 if
// chance could explain it. Walkers that move show at the lag itself. A walker that is stuck away
// from the others shows faintly at every multiple of the lag, so their average is tried too.
func peakHeight(correlation []float64, lag, rowCount int) float64 {
	allMultiples := (len(correlation) - 2) / lag
	peak := 0.0
	for _, multiples := range []int{1, allMultiples} {
		var at, oneBefore, twoBefore, oneAfter float64
		for i := lag; i <= multiples*lag; i += lag {
			twoBefore += correlation[i-2]
			oneBefore += correlation[i-1]
			at += correlation[i]
			oneAfter += correlation[i+1]
		}
		height := (at - max(oneBefore, twoBefore, oneAfter)) / float64(multiples)
		if height > chanceThreshold(rowCount*multiples) {
			peak = max(peak, height)
		}
	}
	return peak
}

// suggestsTwoChains reports whether the correlation at lag 2 is far more than that at lag 1
// accounts for. This is not proof: one chain that overshoots at each draw, as HMC can, may look
// the same.
func suggestsTwoChains(correlation []float64, rowCount int) bool {
	const (
		largeExcess = 0.35 // enough on its own
		smallExcess = 0.1  // enough if the correlation goes on alternating
		maxFarLag   = 40
	)
	excess := correlation[2] - correlation[1]*correlation[1]
	if excess < chanceThreshold(rowCount) {
		return false
	}
	// If two chains stay apart, even lags have a higher correlation than odd ones, however long.
	lastEvenLag := 2 * (len(correlation)/2 - 1)
	farLag := min(lastEvenLag, maxFarLag)
	alternates := correlation[farLag]-correlation[farLag+1] > correlation[2]
	return excess > largeExcess || (excess > smallExcess && alternates)
}

// rankedSample returns the latest values of some continuous variables. They are turned into rough
// ranks, so that no outlier counts for much. The sample's size is bounded, however large the table.
func (inf *inference) rankedSample(maxRows int) [][]float64 {
	const maxValues = 1 << 18
	isDiscrete := map[int]bool{}
	for _, c := range inf.candidates {
		isDiscrete[c.index] = c.whole
	}
	variables := slices.DeleteFunc(inf.withRole(roleVariable), func(i int) bool {
		return !inf.columns[i].wanted || isDiscrete[i]
	})
	end := inf.buffer.rowCount
	rowCount := min(end, maxRows)
	stride := len(variables)*rowCount/maxValues + 1

	var sample [][]float64
	for k := 0; k < len(variables); k += stride {
		slot := inf.columns[variables[k]].slot
		values := inf.buffer.slotValues(slot, end-rowCount, end)
		if rankRoughly(values) {
			sample = append(sample, values)
		}
	}
	return sample
}

// rankRoughly replaces each value by its rank among a few reference values that are picked from
// them. It returns false, and changes nothing, if too many of those are tied or missing.
func rankRoughly(values []float64) bool {
	const (
		referenceCount = 64
		maxTied        = referenceCount / 3
	)
	references := make([]float64, referenceCount)
	for i := range references {
		// Evenly spaced rows could all belong to one walker. Steps of the golden ratio avoid that.
		_, position := math.Modf(float64(i) * math.Phi)
		references[i] = values[int(position*float64(len(values)))]
	}
	slices.Sort(references)
	for i := range referenceCount * 2 / 3 {
		rises := references[i] < references[i+maxTied] // false for NaN
		if !rises {
			return false
		}
	}
	for i, x := range values {
		rank, _ := slices.BinarySearch(references, x)
		values[i] = float64(rank)
	}
	return true
}
