package numpy

import (
	"math"
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/numeric"
)

// This file settles by the values what the shapes leave open.

// findDrawAxis says which of a group's leading axes is the draws. That is the longer, unless the
// number of chains has been stated, or the values clearly run along the other.
func findDrawAxis(g group, statedChains int) (int, error) {
	const minDraws = 8 // a shorter axis is far more likely to be the chains
	if !g.hasChainAxis() {
		return 0, nil
	}
	longer, shorter := 1, 0
	if g.leading[0] > g.leading[1] {
		longer, shorter = 0, 1
	}
	chainAxis := slices.Index(g.leading, statedChains)
	if chainAxis >= 0 && g.leading[0] != g.leading[1] {
		return 1 - chainAxis, nil
	}
	if g.leading[shorter] < minDraws || g.leading[shorter] > format.MaxChains {
		return longer, nil
	}
	isWrong, err := newTable(g, longer).runsAcrossChains()
	if isWrong {
		return shorter, err
	}
	return longer, err
}

// runsAcrossChains reports whether a value is usually nearer to that of the next chain than to its
// own next draw. The chains are then really the draws, as in a short run of many walkers.
func (t *table) runsAcrossChains() (bool, error) {
	const (
		minComparisons = 100
		// Independent values give a half, and NUTS's overshooting draws a little more.
		clearShare = 0.7
	)
	values, err := t.read(t.blockFrom(t.draws / 2))
	if err != nil {
		return false, err
	}
	drawSize := t.chains * t.columns
	nearer, farther := 0, 0
	chainsDiffer := false // they do not if each was given the same seed
	for i := range len(values) - drawSize {
		isInLastChain := i%drawSize >= drawSize-t.columns
		if isInLastChain {
			continue
		}
		toNextChain := math.Abs(values[i+t.columns] - values[i])
		toNextDraw := math.Abs(values[i+drawSize] - values[i])
		if toNextChain < toNextDraw {
			nearer++
		} else if toNextChain > toNextDraw {
			farther++
		}
		if toNextChain > 0 {
			chainsDiffer = true
		}
	}
	comparisons := nearer + farther
	isClear := comparisons >= minComparisons && float64(nearer) > clearShare*float64(comparisons)
	return isClear && chainsDiffer, nil
}

func isBlank(draw []float64) bool {
	return !slices.ContainsFunc(draw, func(x float64) bool { return x != 0 && !math.IsNaN(x) })
}

// countFilledDraws leaves out the end of an array that was made at its full length, and is being
// filled in. Real draws can be all 0 too, but then they are whole numbers, or have been 0 before.
func (t *table) countFilledDraws() (int, error) {
	last, err := t.read(span{start: t.draws - 1, end: t.draws})
	if err != nil || !isBlank(last) {
		return t.draws, err
	}
	filled := 0 // up to the latest draw that is not blank
	hasFractions := false
	for block := t.blockFrom(0); block.length() > 0; block = t.blockFrom(block.end) {
		values, err := t.read(block)
		if err != nil {
			return 0, err
		}
		number := block.start
		for draw := range slices.Chunk(values, t.chains*t.columns) {
			number++
			if isBlank(draw) {
				continue
			}
			followsGap := filled > 0 && filled < number-1
			if followsGap {
				return t.draws, nil
			}
			filled = number
			hasFractions = hasFractions || slices.ContainsFunc(draw, numeric.HasFraction)
		}
	}
	if !hasFractions {
		return t.draws, nil
	}
	return filled, nil
}
