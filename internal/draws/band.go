package draws

import (
	"math"
	"slices"
)

const mostBuckets = 512

// Bucket is the extremes and the sum of some consecutive draws. With no finite draw, Lo is above Hi.
type Bucket struct{ Lo, Hi, Sum float64 }

var emptyBucket = Bucket{math.Inf(1), math.Inf(-1), 0}

func (b Bucket) join(other Bucket) Bucket {
	return Bucket{min(b.Lo, other.Lo), max(b.Hi, other.Hi), b.Sum + other.Sum}
}

// band is the whole run of one variable in a fixed number of buckets, so that no spike is ever lost.
type band struct {
	full         []Bucket
	open         Bucket
	span, filled int // draws in a full bucket, and in the open one
}

func newBand() band { return band{open: emptyBucket, span: 1} }

func (b *band) add(draws []float64) {
	for len(draws) > 0 {
		n := min(b.span-b.filled, len(draws))
		lo, hi, sum := b.open.Lo, b.open.Hi, b.open.Sum
		for _, x := range draws[:n] {
			if x < lo && x >= -math.MaxFloat64 {
				lo = x
			}
			if x > hi && x <= math.MaxFloat64 {
				hi = x
			}
			sum += x
		}
		b.open, draws = Bucket{lo, hi, sum}, draws[n:]
		b.advance(n)
	}
}

// addRun adds so many draws of one value.
func (b *band) addRun(x float64, draws int) {
	for draws > 0 {
		n := min(b.span-b.filled, draws)
		run := Bucket{x, x, x * float64(n)}
		if math.IsNaN(x) || math.IsInf(x, 0) {
			run.Lo, run.Hi = emptyBucket.Lo, emptyBucket.Hi
		}
		b.open, draws = b.open.join(run), draws-n
		b.advance(n)
	}
}

// advance counts draws into the open bucket, and closes it once it is full.
func (b *band) advance(draws int) {
	b.filled += draws
	if b.filled == b.span {
		b.full, b.open, b.filled = append(b.full, b.open), emptyBucket, 0
	}
	if len(b.full) == mostBuckets {
		halved := make([]Bucket, 0, mostBuckets)
		for pair := range slices.Chunk(b.full, 2) {
			halved = append(halved, pair[0].join(pair[1]))
		}
		b.full, b.span = halved, 2*b.span
	}
}

// truncate cuts the band to n draws. A bucket that is cut in two keeps its extremes.
func (b *band) truncate(n int) {
	whole, was := n/b.span, b.filled
	if whole < len(b.full) {
		b.open, b.full, was = b.full[whole], slices.Clip(b.full[:whole]), b.span
	}
	if b.filled = n % b.span; b.filled == 0 {
		b.open = emptyBucket
	} else {
		b.open.Sum *= float64(b.filled) / float64(was)
	}
}

// Moments are the count, mean and summed squared deviations of some draws.
type Moments struct{ Count, Mean, Squares float64 }

// MomentsOf returns the moments of draws.
func MomentsOf(draws []float64) Moments {
	if len(draws) == 0 {
		return Moments{}
	}
	origin, sum, squares := draws[len(draws)/2], 0.0, 0.0
	for _, x := range draws {
		sum += x - origin
		squares += (x - origin) * (x - origin)
	}
	n := float64(len(draws))
	return Moments{n, origin + sum/n, max(squares-sum*sum/n, 0)}
}

// Join returns the moments of both sets of draws together (Chan, Golub and LeVeque 1983).
func (m Moments) Join(other Moments) Moments {
	if m.Count == 0 {
		return other
	}
	n, gap := m.Count+other.Count, other.Mean-m.Mean
	return Moments{n, m.Mean + gap*other.Count/n, m.Squares + other.Squares + gap*gap*m.Count*other.Count/n}
}

// SD returns the sample standard deviation.
func (m Moments) SD() float64 {
	if m.Count < 2 {
		return math.NaN()
	}
	return math.Sqrt(m.Squares / (m.Count - 1))
}
