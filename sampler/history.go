package sampler

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mixwell/internal/numeric"
)

// history is the recent draws of warm-up with their gradients, for a metric to be fitted to.
// Its points are never changed or moved, so checkpoints share them.
type history []historyPoint

type historyPoint struct {
	draw               int // its number in the chain
	logDensity         float64
	position, gradient []float64
}

// newHistoryPoint copies the position and the gradient.
func newHistoryPoint(draw int, logDensity float64, position, gradient []float64) historyPoint {
	both := slices.Concat(position, gradient)
	return historyPoint{
		draw:       draw,
		logDensity: logDensity,
		position:   both[:len(position)],
		gradient:   both[len(position):],
	}
}

// belongsInHistory reports whether the draw of that number is to be kept. Later draws are thinned,
// and sooner if there are very many variables. That bounds the time and the memory of a fit.
func belongsInHistory(draw, dim int) bool {
	const (
		mostValues   = 1 << 20
		fewestPoints = 64
		mostPoints   = 400
	)
	points := max(fewestPoints, min(mostValues/dim, mostPoints))
	stride := 1 + draw/points
	return draw%stride == 0
}

// add keeps a copy of a draw and its gradient, if both are finite.
func (h *history) add(draw int, logDensity float64, position, gradient []float64) {
	if numeric.IsFinite(floats.Sum(position) + floats.Sum(gradient)) {
		*h = append(*h, newHistoryPoint(draw, logDensity, position, gradient))
	}
}

// since returns the points from the draw of that number on.
func (h history) since(draw int) history {
	first := slices.IndexFunc(h, func(p historyPoint) bool { return p.draw >= draw })
	if first < 0 {
		return nil
	}
	return h[first:]
}

// withoutApproach drops the points at which the chain was still on its way to where it is now.
// It keeps at least the given number. The chain has settled if few had to be dropped.
//
// This is the marginal standard error rule (White 1997): keep the longest stretch that gives
// the mean log density with about the least standard error.
func (h history) withoutApproach(fewest int) (rest history, settled bool) {
	const (
		fewestToSettle = 20
		tolerance      = 2 // the squared error may be this many times the least, by chance
	)
	first := 0
	leastError := math.Inf(1)
	var latest walk // of the log densities from point i on
	for i, point := range slices.Backward(h) {
		count := len(h) - i
		latest.add(point.logDensity, count)
		squaredError := latest.squares / float64(count*count)
		if count < fewest {
			continue
		}
		leastError = min(leastError, squaredError)
		if squaredError <= tolerance*leastError {
			first = i
		}
	}
	rest = slices.Clone(h[first:]) // so that the points dropped can be freed
	return rest, first <= len(h)/4 && len(rest) >= fewestToSettle
}

// spread returns the variance of the log density, as a multiple of that for a normal target.
func (h history) spread() float64 {
	logDensities := make([]float64, len(h))
	for i, point := range h {
		logDensities[i] = point.logDensity
	}
	normalVariance := float64(len(h[0].position)) / 2
	return stat.Variance(logDensities, nil) / normalVariance
}

// distinct counts the points that differ from the one before.
func (h history) distinct() (count int) {
	for i, point := range h {
		if i == 0 || !slices.Equal(point.position, h[i-1].position) {
			count++
		}
	}
	return count
}
