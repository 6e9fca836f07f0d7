package diag

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

const (
	digitBits   = 11 // sorted in one pass
	digitValues = 1 << digitBits
	maxDigits   = 4
)

// radixSorter sorts indices by the values that they point to. It reuses its buffers.
//
// It is kept in place of slices.SortFunc because the whole `mixwell summary` command is more
// than a fifth faster with it. docs/performance.md has the measurement.
type radixSorter struct {
	order []uint64 // after sort, the indices of the values, smallest value first
	spare []uint64 // a buffer of the same length
}

// sort fills r.order for the given values, which must be finite.
//
// Each value becomes one 64-bit word: a rounded key that sorts as the value does, followed by
// the value's index. The words are sorted by key, a digit at a time. Only values whose rounded
// keys are equal then have to be compared.
func (r *radixSorter) sort(values []float64) {
	r.order = resized(r.order, len(values))
	r.spare = resized(r.spare, len(values))
	layout := layoutFor(len(values))

	var counts digitCounts
	lowest, highest := r.writeKeys(values)
	r.packWords(layout, lowest, highest, &counts)
	for position := range layout.digits() {
		r.sortByDigit(layout, position, &counts[position])
	}
	r.unpackAndBreakTies(layout, values)
}

// wordLayout says how a word is divided: the index is in its lowest bits, and the key above that.
type wordLayout struct{ indexBits, keyBits int }

// layoutFor returns the layout for sorting n values.
func layoutFor(n int) wordLayout {
	const (
		shortKeyBits = 3 * digitBits
		// Among more values than this many bits can index, short keys would tie too often.
		maxIndexBitsForShortKeys = 21
	)
	indexBits := bits.Len(uint(n))
	if indexBits > maxIndexBitsForShortKeys {
		return wordLayout{indexBits: indexBits, keyBits: 64 - indexBits}
	}
	return wordLayout{indexBits: indexBits, keyBits: shortKeyBits}
}

// digits returns the number of digits in a key.
func (l wordLayout) digits() int { return (l.keyBits + digitBits - 1) / digitBits }

// digit returns one digit of a word's key. Position 0 is the least significant.
func (l wordLayout) digit(word uint64, position int) uint64 {
	shift := (l.indexBits + position*digitBits) & 63 // the mask saves the compiler a range check
	return (word >> shift) & (digitValues - 1)
}

// digitCounts holds, for each position in the key, how many words have each digit there.
type digitCounts [maxDigits][digitValues]uint32

// orderedBits maps a number to an integer in a way that keeps the order of numbers.
// It flips every bit of a negative number, and only the sign bit of any other.
func orderedBits(x float64) uint64 {
	const signBit = 1 << 63
	raw := math.Float64bits(x + 0) // adding zero turns -0 into 0
	onesIfNegative := uint64(int64(raw) >> 63)
	return raw ^ (onesIfNegative | signBit)
}

// writeKeys puts each value's exact key in r.order, and returns the range of the keys.
func (r *radixSorter) writeKeys(values []float64) (lowest, highest uint64) {
	lowest = math.MaxUint64
	for i, x := range values {
		key := orderedBits(x)
		r.order[i] = key
		lowest = min(lowest, key)
		highest = max(highest, key)
	}
	return lowest, highest
}

// packWords replaces each exact key with a word, and counts the digits of the rounded keys.
func (r *radixSorter) packWords(layout wordLayout, lowest, highest uint64, counts *digitCounts) {
	droppedBits := max(bits.Len64(highest-lowest)-layout.keyBits, 0)
	usedCounts := counts[:layout.digits()]
	for i, key := range r.order {
		rounded := (key - lowest) >> droppedBits
		word := rounded<<layout.indexBits | uint64(i)
		r.order[i] = word
		for position := range usedCounts {
			usedCounts[position][layout.digit(word, position)]++
		}
	}
}

// sortByDigit is one stable pass of a counting sort. It overwrites the counts.
func (r *radixSorter) sortByDigit(layout wordLayout, position int, counts *[digitValues]uint32) {
	// The words with a given digit start after all those with smaller digits.
	nextSlot := counts
	total := uint32(0)
	for digit, count := range counts {
		nextSlot[digit] = total
		total += count
	}
	sorted := r.spare
	for _, word := range r.order {
		slot := &nextSlot[layout.digit(word, position)]
		sorted[*slot] = word
		*slot++
	}
	r.order, r.spare = sorted, r.order
}

// unpackAndBreakTies reduces each word to its index. Where several words have the same
// rounded key, it sorts them by their exact values.
func (r *radixSorter) unpackAndBreakTies(layout wordLayout, values []float64) {
	byValue := func(a, b uint64) int { return cmp.Compare(values[a], values[b]) }
	indexMask := uint64(1)<<layout.indexBits - 1
	order := r.order
	for from := 0; from < len(order); {
		key := order[from] >> layout.indexBits
		to := from
		for to < len(order) && order[to]>>layout.indexBits == key {
			order[to] &= indexMask
			to++
		}
		if to-from > 1 {
			slices.SortFunc(order[from:to], byValue)
		}
		from = to
	}
}

// resized returns a buffer of length n, in the same memory if there is room.
func resized[T float64 | uint64](buffer []T, n int) []T {
	return slices.Grow(buffer[:0], n)[:n]
}
