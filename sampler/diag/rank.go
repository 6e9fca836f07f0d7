package diag

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// ranker sorts draws and turns their ranks into normal scores.
// It keeps its buffers from one variable to the next.
type ranker struct {
	radixSorter
	scores []float64 // the normal score of each rank, for the latest number of draws
}

// writeSorted copies the values that were last sorted, in increasing order.
func (r *ranker) writeSorted(into, values []float64) {
	for rank, i := range r.order {
		into[rank] = values[i]
	}
}

// writeNormalScores writes the normal score of each draw at that draw's original index.
// Equal draws all get the score of their mean rank.
func (r *ranker) writeNormalScores(into, sorted []float64) {
	n := len(sorted)
	r.tabulateScores(n)
	for from := 0; from < n; {
		to := from + 1
		for to < n && sorted[to] == sorted[from] {
			to++
		}
		twiceMeanRank := from + to - 1
		score := r.scores[twiceMeanRank/2]
		if twiceMeanRank%2 == 1 { // the table has only whole ranks
			score = normalScore(float64(twiceMeanRank)/2, n)
		}
		for _, i := range r.order[from:to] {
			into[i] = score
		}
		from = to
	}
}

// tabulateScores fills r.scores for n draws, unless that has been done already.
func (r *ranker) tabulateScores(n int) {
	if len(r.scores) == n {
		return
	}
	r.scores = resized(r.scores, n)
	for rank := range (n + 1) / 2 { // the upper half mirrors the lower
		score := normalScore(float64(rank), n)
		r.scores[n-1-rank] = -score
		r.scores[rank] = score
	}
}

// normalScore is Blom's normal quantile for a rank, counted from 0, among n draws.
func normalScore(rank float64, n int) float64 {
	return mathext.NormalQuantile((rank + 1 - 0.375) / (float64(n) + 0.25))
}

// fold ranks the draws by their distance from the median, and writes those distances in
// increasing order. It merges outwards from the median, which saves a second sort.
func (r *ranker) fold(distances, sorted []float64, median float64) {
	above, _ := slices.BinarySearch(sorted, median)
	below := above - 1
	for rank := range sorted {
		var nearest int
		switch {
		case above == len(sorted), below >= 0 && median-sorted[below] < sorted[above]-median:
			nearest = below
			below--
		default:
			nearest = above
			above++
		}
		distances[rank] = math.Abs(sorted[nearest] - median)
		r.spare[rank] = r.order[nearest]
	}
	r.order, r.spare = r.spare, r.order
}

// quantile interpolates in sorted values as R does by default (type 7).
func quantile(sorted []float64, p float64) float64 {
	whole, fraction := math.Modf(1 + p*float64(len(sorted)-1))
	next := int(whole)
	below := sorted[next-1]
	if fraction == 0 || sorted[next] == below {
		return below
	}
	return (1-fraction)*below + fraction*sorted[next]
}

// RankShares ranks the draws of all chains together, cuts the ranking into equal bins, and gives
// the share of each chain's draws in each bin. Once chains have mixed, every share is near 1/bins.
func RankShares(chains [][]float64, bins int) [][]float64 {
	var w Workspace
	pooled := slices.Concat(chains...)
	w.sortDraws(pooled)
	scores := w.scratch
	w.writeNormalScores(scores, w.sorted)

	shares := make([][]float64, len(chains))
	for c, chain := range chains {
		shares[c] = make([]float64, bins)
		for _, score := range scores[:len(chain)] {
			// The normal CDF turns a score back into a place in the ranking, from 0 to 1.
			place := math.Erfc(-score/math.Sqrt2) / 2
			bin := min(int(float64(bins)*place), bins-1)
			shares[c][bin] += 1 / float64(len(chain))
		}
		scores = scores[len(chain):]
	}
	return shares
}
