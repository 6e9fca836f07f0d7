package diag

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// ranker sorts draws and turns their ranks into normal scores. It keeps its buffers from one variable to the next.
type ranker struct {
	order, spare []uint64 // indices into the draws
	scores       []float64
}

// sort puts the indices of the finite values in order, smallest value first.
//
// It packs each index under an approximation of its value, sorts those
// words by radix, and leaves to comparison only values that the approximation ties.
func (r *ranker) sort(values []float64) {
	const digitBits = 11
	indexBits := bits.Len(uint(len(values)))
	keyBits := min(3*digitBits, 64-indexBits)
	if indexBits > 21 { // so many values would tie too often
		keyBits = 64 - indexBits
	}
	r.order, r.spare = sized(r.order, len(values)), sized(r.spare, len(values))
	lo, hi := uint64(math.MaxUint64), uint64(0)
	for i, x := range values {
		raw := math.Float64bits(x + 0) // adding zero turns -0 into 0
		key := raw ^ (uint64(int64(raw)>>63) | 1<<63)
		r.order[i], lo, hi = key, min(lo, key), max(hi, key)
	}
	shift := max(bits.Len64(hi-lo)-keyBits, 0)
	var counts [4][1 << digitBits]uint32
	digit := func(word uint64, d int) uint64 { return word >> ((indexBits + d*digitBits) & 63) & (1<<digitBits - 1) }
	passes := (keyBits + digitBits - 1) / digitBits
	for i, key := range r.order {
		word := (key-lo)>>shift<<indexBits | uint64(i)
		r.order[i] = word
		for d := range counts[:passes] {
			counts[d][digit(word, d)]++
		}
	}
	for d := range passes {
		next, total := &counts[d], uint32(0)
		for i, count := range next {
			next[i], total = total, total+count
		}
		for _, word := range r.order {
			slot := &next[digit(word, d)]
			r.spare[*slot] = word
			*slot++
		}
		r.order, r.spare = r.spare, r.order
	}
	for from, to := 0, 0; from < len(values); from = to {
		for key := r.order[from] >> indexBits; to < len(values) && r.order[to]>>indexBits == key; to++ {
			r.order[to] &= 1<<indexBits - 1
		}
		if to-from > 1 {
			slices.SortFunc(r.order[from:to], func(a, b uint64) int { return cmp.Compare(values[a], values[b]) })
		}
	}
}

// gather writes the values in sorted order.
func (r *ranker) gather(into, values []float64) {
	for rank, i := range r.order {
		into[rank] = values[i]
	}
}

// normalise writes the normal score of each draw at its own index. Ties share their mean rank.
func (r *ranker) normalise(into, sorted []float64) {
	n := len(sorted)
	score := func(rank float64) float64 { return mathext.NormalQuantile((rank + 1 - 0.375) / (float64(n) + 0.25)) }
	if len(r.scores) != n {
		r.scores = sized(r.scores, n)
		for rank := range (n + 1) / 2 {
			z := score(float64(rank))
			r.scores[n-1-rank], r.scores[rank] = -z, z
		}
	}
	for from, to := 0, 0; from < n; from = to {
		for to++; to < n && sorted[to] == sorted[from]; {
			to++
		}
		z := r.scores[(from+to-1)/2]
		if (to-from)%2 == 0 {
			z = score(float64(from+to-1) / 2)
		}
		for _, i := range r.order[from:to] {
			into[i] = z
		}
	}
}

// fold reorders the draws by their distance from center, and writes those
// distances in order. Merging outwards from the centre spares a second sort.
func (r *ranker) fold(distances, sorted []float64, center float64) {
	above, _ := slices.BinarySearch(sorted, center)
	below := above - 1
	for rank := range sorted {
		from := above
		if above == len(sorted) || below >= 0 && center-sorted[below] < sorted[above]-center {
			from = below
			below--
		} else {
			above++
		}
		distances[rank], r.spare[rank] = math.Abs(sorted[from]-center), r.order[from]
	}
	r.order, r.spare = r.spare, r.order
}

// quantile interpolates in sorted values as R does by default (type 7).
func quantile(sorted []float64, p float64) float64 {
	whole, part := math.Modf(1 + p*float64(len(sorted)-1))
	below := sorted[int(whole)-1]
	if part == 0 || sorted[int(whole)] == below {
		return below
	}
	return (1-part)*below + part*sorted[int(whole)]
}

func sized[T float64 | uint64](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }

// RankShares gives, for each chain, the share of its draws in each of bins equal
// parts of the pooled ranking. Chains that have mixed are level at 1/bins.
func RankShares(chains [][]float64, bins int) [][]float64 {
	var w Workspace
	pooled := slices.Concat(chains...)
	w.sortDraws(pooled)
	w.normalise(pooled, w.sorted)
	shares := make([][]float64, len(chains))
	for c, chain := range chains {
		shares[c] = make([]float64, bins)
		for _, z := range pooled[:len(chain)] {
			shares[c][min(int(float64(bins)*math.Erfc(-z/math.Sqrt2)/2), bins-1)] += 1 / float64(len(chain))
		}
		pooled = pooled[len(chain):]
	}
	return shares
}
