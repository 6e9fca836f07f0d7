package text

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/sampler/diag"
)

// An ensemble sampler such as emcee flattens its draws step by step: one row for each
// walker, then the next step's. Nothing in a row says whose it is. But a row then
// resembles the one a whole step before it more than those on either side of that.
// A single reversible chain cannot do so: its autocorrelation at any lag is at most
// that at the even lag before.

// beyondChance is in standard errors. It allows for trying thousands of lags and variables.
const beyondChance = 6.5

// findWalkers looks for chains that take turns, where no column shows them.
func (t *teller) findWalkers() error {
	const mostWalkers, mostRows, fewestSteps = 4096, 1 << 15, 4
	// A column of chains may still hold a whole ensemble in each, unless their draws are numbered.
	numbered := t.chainsKnown && t.iteration != none && !t.columns[t.iteration].unnamed
	settled := t.in.Walkers > 0 || t.in.ChainColumn == format.NoChainColumn || t.sideBySide != nil
	if numbered || settled || !t.chains.contiguous() {
		return nil
	}
	rows := min(t.held.rows, mostRows)
	most := min(rows/fewestSteps, mostWalkers)
	if most < fewestRows {
		return nil
	}
	peaks, pairs := make([]float64, most+1), false
	for _, ranks := range t.rankedSample(mostRows) {
		correlation := diag.Autocorrelation([][]float64{ranks}, most+2)
		for walkers := 3; walkers <= most; walkers++ {
			peaks[walkers] += peakAt(correlation, walkers, rows)
		}
		pairs = pairs || suggestsTwoChains(correlation, rows)
	}
	if highest := slices.Max(peaks); highest > 0 {
		// Multiples of the true number peak nearly as high.
		walkers := slices.IndexFunc(peaks, func(peak float64) bool { return peak > 0.8*highest })
		t.takeWalkers(walkers)
		t.step *= float64(walkers)
		t.notes = append(t.notes, fmt.Sprintf("No column names the walkers. They show in the autocorrelation, "+
			"which peaks at lag %d; --walkers sets another number.", walkers))
	} else if pairs && !t.chainsKnown {
		return errors.New("each row is more like the second before it than like the first: " +
			"if two chains take turns, add --walkers 2; if the table is one chain, add --walkers 1")
	}
	return nil
}

// peakAt returns how far the autocorrelation at a lag stands above its neighbours, or 0 if chance
// could explain it. Walkers that move show at the lag itself. One that is stuck apart shows
// faintly at every multiple, so their average is tried too.
func peakAt(correlation []float64, lag, rows int) (peak float64) {
	for _, multiples := range []int{1, (len(correlation) - 2) / lag} {
		var at, before, evenBefore, after float64
		for i := lag; i <= multiples*lag; i += lag {
			at, after = at+correlation[i], after+correlation[i+1]
			before, evenBefore = before+correlation[i-1], evenBefore+correlation[i-2]
		}
		height := (at - max(before, evenBefore, after)) / float64(multiples)
		if height > beyondChance/math.Sqrt(float64(rows*multiples)) {
			peak = max(peak, height)
		}
	}
	return peak
}

// suggestsTwoChains reports whether the correlation at lag 2 is far more than that at lag 1
// accounts for. A chain that overshoots at each draw, as HMC can, may look the same.
func suggestsTwoChains(correlation []float64, rows int) bool {
	excess := correlation[2] - correlation[1]*correlation[1]
	if excess < beyondChance/math.Sqrt(float64(rows)) {
		return false
	}
	// Two chains that stand apart go on alternating at any lag.
	far := min(len(correlation)/2-1, 20) * 2
	alternates := correlation[far]-correlation[far+1] > correlation[2]
	return excess > 0.35 || excess > 0.1 && alternates
}

// rankedSample returns the latest values of some continuous variables, as rough ranks
// so that no outlier counts for much. Its size is bounded, however large the table.
func (t *teller) rankedSample(mostRows int) (sample [][]float64) {
	const mostValues = 1 << 18
	discrete := map[int]bool{}
	for _, s := range t.suspects {
		discrete[s.index] = s.whole
	}
	variables := slices.DeleteFunc(t.having(asVariable), func(i int) bool {
		return !t.columns[i].wanted || discrete[i]
	})
	rows := min(t.held.rows, mostRows)
	every := len(variables)*rows/mostValues + 1
	for k := 0; k < len(variables); k += every {
		values := t.held.values(t.columns[variables[k]].slot, t.held.rows-rows, t.held.rows)
		if rankRoughly(values) {
			sample = append(sample, values)
		}
	}
	return sample
}

// rankRoughly replaces values by their ranks among a few of them. It fails if too many are tied.
func rankRoughly(values []float64) bool {
	const marks = 64
	scale := make([]float64, marks)
	for i := range scale {
		// Evenly spaced rows could all belong to one walker. Steps of the golden ratio avoid that.
		_, place := math.Modf(float64(i) * math.Phi)
		scale[i] = values[int(place*float64(len(values)))]
	}
	slices.Sort(scale)
	for i := range marks * 2 / 3 {
		if !(scale[i] < scale[i+marks/3]) {
			return false
		}
	}
	for i, x := range values {
		rank, _ := slices.BinarySearch(scale, x)
		values[i] = float64(rank)
	}
	return true
}
