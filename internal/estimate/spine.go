package estimate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"mixwell/sampler"
	"mixwell/sampler/target"
)

// spine gives the centre and the spread of one variable at each value of another.
//
// A kernel of one width blurs whatever is thinner than itself, such as a ridge or the neck of a
// funnel. Measured from the spine, in units of its spread, such draws have no thin part.
type spine struct {
	slope float64 // of a straight spine, whose spread is 1

	// A bent spine has knots, evenly spaced over a range. Beyond that it stays as at the last one.
	over             sampler.Interval
	centres, spreads []float64
}

const spineKnots = 33

func (s *spine) isBent() bool { return s.centres != nil }

func (s *spine) at(x float64) (centre, spread float64) {
	if !s.isBent() {
		return s.slope * x, 1
	}
	knot, share := knotBefore(s.over, x)
	centre = between(s.centres[knot], s.centres[knot+1], share)
	return centre, between(s.spreads[knot], s.spreads[knot+1], share)
}

// residual returns how many spreads y is above the spine.
func (s *spine) residual(x, y float64) float64 {
	centre, spread := s.at(x)
	return (y - centre) / spread
}

func (s *spine) rangeOfResiduals(xs, ys []float64) sampler.Interval {
	residuals := make([]float64, len(xs))
	for i, x := range xs {
		residuals[i] = s.residual(x, ys[i])
	}
	return target.SpanOf(residuals)
}

// knotBefore returns the knot before x, and the share of the way that x is to the next.
func knotBefore(over sampler.Interval, x float64) (knot int, share float64) {
	const steps = spineKnots - 1
	place := (x - over.Lo) / over.Width() * steps
	if !(place > 0) { // true for NaN
		return 0, 0
	}
	if place >= steps {
		return steps - 1, 1
	}
	return int(place), place - math.Floor(place)
}

func straightSpine(xs, ys []float64) spine {
	_, slope := stat.LinearRegression(xs, ys, nil, false)
	return spine{slope: slope}
}

// bentSpine follows the local mean of y, and the local mean of its log distance from that.
func bentSpine(xs, ys []float64) spine {
	s := spine{over: target.SpanOf(xs)}
	s.centres = localRegression(s.over, xs, ys)
	s.spreads = slices.Repeat([]float64{1}, spineKnots)

	const thinnest = 1e-3 // of the range of y; nothing thinner can be drawn
	leastDistance := thinnest * target.SpanOf(ys).Width()
	logDistances := make([]float64, len(xs))
	for i, x := range xs {
		logDistances[i] = math.Log(math.Abs(s.residual(x, ys[i])) + leastDistance)
	}
	for knot, logSpread := range localRegression(s.over, xs, logDistances) {
		s.spreads[knot] = max(math.Exp(logSpread), leastDistance)
	}
	return s
}

// gainOfBending is how much better a bent spine predicts y than a straight one, as a mean
// log-likelihood. They are fitted to the first half of the draws, and tried on the second.
func gainOfBending(xs, ys []float64) float64 {
	half := len(xs) / 2
	straight := straightSpine(xs[:half], ys[:half])
	bent := bentSpine(xs[:half], ys[:half])
	return straight.entropy(xs[half:], ys[half:]) - bent.entropy(xs[half:], ys[half:])
}

// entropy is that of y given x, up to a constant, if the residuals have a Laplace distribution.
func (s *spine) entropy(xs, ys []float64) float64 {
	residuals := make([]float64, len(xs))
	logSpreads := 0.0
	for i, x := range xs {
		centre, spread := s.at(x)
		residuals[i] = (ys[i] - centre) / spread
		logSpreads += math.Log(spread)
	}
	mean := stat.Mean(residuals, nil)
	distances := 0.0
	for _, residual := range residuals {
		distances += math.Abs(residual - mean)
	}
	n := float64(len(xs))
	return math.Log(distances/n) + logSpreads/n
}

// localRegression returns, at each knot, the value of a line that is fitted to the points near it.
func localRegression(over sampler.Interval, xs, ys []float64) []float64 {
	// Each point is shared between the two knots beside it.
	var counts, sums [spineKnots]float64
	for i, x := range xs {
		knot, share := knotBefore(over, x)
		counts[knot] += 1 - share
		counts[knot+1] += share
		sums[knot] += (1 - share) * ys[i]
		sums[knot+1] += share * ys[i]
	}
	var places, means, weights [spineKnots]float64
	for knot, count := range counts {
		places[knot] = float64(knot)
		if count > 0 {
			means[knot] = sums[knot] / count
		}
	}
	fitted := make([]float64, spineKnots)
	for knot := range fitted {
		weighNeighbours(weights[:], counts[:], knot)
		intercept, slope := stat.LinearRegression(places[:], means[:], weights[:], false)
		fitted[knot] = intercept + slope*places[knot]
	}
	return fitted
}

// weighNeighbours weighs the counts by their nearness to a knot. It reaches further where the
// points are sparse.
func weighNeighbours(weights, counts []float64, knot int) {
	const enoughPoints, leastReach = 60, 3
	for reach := leastReach; reach <= spineKnots; reach++ {
		total, knotsInUse := 0.0, 0
		for i, count := range counts {
			distance := float64(i-knot) / float64(reach)
			weights[i] = count * max(1-distance*distance, 0)
			total += weights[i]
			if weights[i] > 0 {
				knotsInUse++
			}
		}
		if total >= enoughPoints && knotsInUse >= leastReach {
			return
		}
	}
}
