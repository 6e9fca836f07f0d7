package draws

import (
	"math"
	"slices"

	"mixwell/internal/numeric"
)

const maxBuckets = 512

// Bucket is the finite extremes and the moments of some consecutive draws.
// If none of them is finite, Lo is above Hi.
type Bucket struct {
	Lo, Hi float64
	Moments
}

var emptyBucket = Bucket{Lo: math.Inf(1), Hi: math.Inf(-1)}

// Join returns the bucket of both sets of draws.
func (b Bucket) Join(other Bucket) Bucket {
	return Bucket{
		Lo:      min(b.Lo, other.Lo),
		Hi:      max(b.Hi, other.Hi),
		Moments: b.Moments.Join(other.Moments),
	}
}

// band summarises every draw of one variable in a chain, in a bounded number of buckets.
// Unlike thinned draws, it never loses a spike.
type band struct {
	full   []Bucket
	open   Bucket // the one that is being filled
	span   int    // the number of draws in a full bucket
	filled int    // the number of draws in the open one
}

func newBand() band { return band{open: emptyBucket, span: 1} }

func (b *band) add(draws []float64) {
	for len(draws) > 0 {
		n := min(b.span-b.filled, len(draws))
		open := b.open
		for _, x := range draws[:n] {
			if x < open.Lo && numeric.IsFinite(x) {
				open.Lo = x
			}
			if x > open.Hi && numeric.IsFinite(x) {
				open.Hi = x
			}
		}
		open.Moments = open.Moments.Join(MomentsOf(draws[:n]))
		b.open = open
		b.advance(n)
		draws = draws[n:]
	}
}

// addRepeated adds the value x so many times.
func (b *band) addRepeated(x float64, times int) {
	for times > 0 {
		n := min(b.span-b.filled, times)
		repeats := emptyBucket
		if numeric.IsFinite(x) {
			repeats.Lo, repeats.Hi = x, x
		}
		repeats.Moments = Moments{Count: float64(n), Mean: x}
		b.open = b.open.Join(repeats)
		b.advance(n)
		times -= n
	}
}

// advance records that n draws have gone into the open bucket, and closes it once it is full.
func (b *band) advance(n int) {
	b.filled += n
	if b.filled == b.span {
		b.full = append(b.full, b.open)
		b.open = emptyBucket
		b.filled = 0
	}
	if len(b.full) == maxBuckets {
		b.joinPairs()
	}
}

// joinPairs halves the number of full buckets. It makes a new list, as a clone may share the old.
func (b *band) joinPairs() {
	joined := make([]Bucket, 0, maxBuckets)
	for pair := range slices.Chunk(b.full, 2) {
		joined = append(joined, pair[0].Join(pair[1]))
	}
	b.full = joined
	b.span *= 2
}

// truncate cuts the band to n draws. A bucket that is cut in two keeps
// its extremes, its mean and its spread.
func (b *band) truncate(n int) {
	fullBuckets := n / b.span
	if fullBuckets < len(b.full) {
		b.open = b.full[fullBuckets]
		b.filled = b.span
		b.full = slices.Clip(b.full[:fullBuckets])
	}
	remaining := n % b.span
	if remaining == 0 {
		b.open = emptyBucket
	} else {
		b.open.Count = float64(remaining)
		b.open.Squares *= float64(remaining) / float64(b.filled)
	}
	b.filled = remaining
}

// buckets returns a new list of all the buckets that have draws.
func (b *band) buckets() []Bucket {
	buckets := make([]Bucket, 0, len(b.full)+1)
	buckets = append(buckets, b.full...)
	if b.filled > 0 {
		buckets = append(buckets, b.open)
	}
	return buckets
}
