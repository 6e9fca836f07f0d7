package kde

import (
	"math"
	"slices"

	"mixwell/internal/numeric"
)

// A rule other than Auto needs nothing of the draws but where they lie. Many such draws are
// therefore put in equal bins, with one addition each, which is much quicker than a Stream.
const (
	binCount = 4096
	// A place is a distance from the start of the first bin, in 1/placesInBin of a bin.
	placeBits   = 12
	placesInBin = 1 << placeBits
	placeCount  = binCount * placesInBin
	// The top of a bin's word counts its draws. The rest sums their places within the bin.
	countBits = (64 - placeBits) / 2
	sumBits   = 64 - countBits

	fewestBinned = 1 << 15 // for fewer, the bins would cost more than they save
	mostBinned   = 1<<countBits - 1
)

// binnedSample returns the sample of many draws, with none of the totals that only Auto uses.
// It reports false if equal bins do not suit them.
func binnedSample(draws []float64) (sample, bool) {
	if len(draws) < fewestBinned || len(draws) > mostBinned {
		return sample{}, false
	}
	lo, binWidth, ok := placeBins(draws)
	if !ok {
		return sample{}, false
	}
	var bins binWords
	outside := bins.fill(draws, binScale{lo: lo, placesPerUnit: placesInBin / binWidth})

	cells := make([]cell, 0, binCount)
	for i, word := range &bins {
		if count := float64(word >> sumBits); count > 0 {
			start := lo + float64(i)*binWidth
			meanPlace := float64(word&(1<<sumBits-1)) / count
			center := start + meanPlace/placesInBin*binWidth
			end := start + binWidth
			cells = append(cells, cell{lo: start, hi: end, center: center, weight: count})
		}
	}
	// The outermost bins may reach past a bound. Their draws lie about their centers.
	first, last := &cells[0], &cells[len(cells)-1]
	first.lo = max(first.lo, 2*first.center-first.hi)
	last.hi = min(last.hi, 2*last.center-last.lo)

	s := sample{cells: mergeCells(cells, exactCells(outside))}
	for _, c := range s.cells {
		s.count += c.weight
	}
	return s, true
}

// placeBins covers the range of a few of the draws, and a margin on each side.
func placeBins(draws []float64) (lo, binWidth float64, ok bool) {
	const (
		looks            = 256
		margin           = 0.5  // of that range
		minRelativeWidth = 1e-9 // any narrower, and rounding error would be as wide as a place
	)
	var seen []float64
	for i := 0; i < len(draws); i += len(draws) / looks {
		if numeric.IsFinite(draws[i]) {
			seen = append(seen, draws[i])
		}
	}
	slices.Sort(seen)
	seen = slices.Compact(seen)
	if len(seen) <= maxAtoms {
		return 0, 0, false // the draws may be discrete
	}
	span := seen[len(seen)-1] - seen[0]
	lo = seen[0] - margin*span
	binWidth = (1 + 2*margin) * span / binCount
	isUsable := numeric.IsFinite(lo) && numeric.IsFinite(binWidth+placesInBin/binWidth)
	return lo, binWidth, isUsable && binWidth > minRelativeWidth*math.Abs(lo)
}

// binScale turns a draw into a place.
type binScale struct{ lo, placesPerUnit float64 }

// place is at least placeCount for any draw that is in no bin, as it is for NaN.
func (s binScale) place(x float64) uint64 {
	const rounder = 1 << 52 // adding it rounds to a whole number, which is the sum's low bits
	return math.Float64bits((x-s.lo)*s.placesPerUnit+rounder) - math.Float64bits(rounder)
}

// binWords has one word for each bin.
type binWords [binCount]uint64

func (b *binWords) add(place uint64) {
	b[place/placesInBin%binCount] += 1<<sumBits + place%placesInBin // % spares a bounds check
}

// fill adds the draws to their bins, and returns those that are in none.
func (b *binWords) fill(draws []float64, scale binScale) (outside []float64) {
	for len(draws) > 0 {
		draws = draws[b.addInFours(draws, scale):]
		few := min(4, len(draws))
		for _, x := range draws[:few] {
			if place := scale.place(x); place < placeCount {
				b.add(place)
			} else {
				outside = append(outside, x)
			}
		}
		draws = draws[few:]
	}
	return outside
}

// addInFours stops at the first four draws that are not all in bins, and returns how many it added.
func (b *binWords) addInFours(draws []float64, scale binScale) (added int) {
	for ; added < len(draws)-3; added += 4 {
		first, second := scale.place(draws[added]), scale.place(draws[added+1])
		third, fourth := scale.place(draws[added+2]), scale.place(draws[added+3])
		if first|second|third|fourth >= placeCount {
			break
		}
		b.add(first)
		b.add(second)
		b.add(third)
		b.add(fourth)
	}
	return added
}
