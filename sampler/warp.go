package sampler

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"mixwell/sampler/dist"
)

// warp is a change of one coordinate, which warm-up may make as part of a metric.
//
// The coordinate q of a positive variable is its logarithm. That suits a variable which is well
// away from zero, but not one like the sd of a few groups, which may be zero or may be large. Its
// logarithm has a long tail on the left and a cliff on the right, where paths diverge. So the puck
// moves instead in a coordinate u that is logarithmic below a knee, and linear above it:
//
//	exp(q) = exp(knee) · log(1 + exp(u))
type warp struct {
	variable int
	knee     float64
}

// farBelowKnee is the u below which log(1 + exp(u)) is exp(u) to the last digit.
const farBelowKnee = -40

// warpedPoint is what a warp gives at one value of u.
type warpedPoint struct {
	q             float64
	slope         float64 // dq/du
	logJacobian   float64 // the logarithm of that slope
	jacobianSlope float64 // the derivative of that logarithm in u
}

func (w warp) at(u float64) warpedPoint {
	if u < farBelowKnee {
		return warpedPoint{q: w.knee + u, slope: 1}
	}
	minusSoftplus, logistic := dist.LogLogisticCDF(-u)
	softplus := -minusSoftplus // log(1 + exp(u)), whose derivative is the logistic function
	logSoftplus := dist.Log(softplus)
	slope := logistic / softplus
	return warpedPoint{
		q:             w.knee + logSoftplus,
		slope:         slope,
		logJacobian:   u - softplus - logSoftplus,
		jacobianSlope: 1 - logistic - slope,
	}
}

// coordinateOf returns the u that gives q.
func (w warp) coordinateOf(q float64) (u float64) {
	if q-w.knee < farBelowKnee {
		return q - w.knee
	}
	softplus := dist.Exp(q - w.knee)
	return softplus + dist.Log1mExp(-softplus)
}

// gradient turns a slope of the log density of q into that of u.
func (p warpedPoint) gradient(inQ float64) float64 { return inQ*p.slope + p.jacobianSlope }

// apply returns a draw of q, and its gradient, in terms of u.
func (w warp) apply(q, gradient float64) (u, gradientInU float64) {
	u = w.coordinateOf(q)
	return u, w.at(u).gradient(gradient)
}

// chooseWarps returns a warp for each variable with a lower bound that it makes nearer to normal.
func chooseWarps(h history, support []Interval) (warps []warp) {
	const fewestPoints = 40
	if h.distinct() < fewestPoints {
		return nil
	}
	draws, gradients := make([]float64, len(h)), make([]float64, len(h))
	for v, bounds := range support {
		if math.IsInf(bounds.Lo, -1) {
			continue
		}
		for i, point := range h {
			draws[i], gradients[i] = point.position[v], point.gradient[v]
		}
		if knee, ok := bestKnee(draws, gradients); ok {
			warps = append(warps, warp{variable: v, knee: knee})
		}
	}
	return warps
}

// bestKnee uses that the variance of the draws times that of the gradients is least for a normal
// variable. It reports false if no warp would make that much smaller.
func bestKnee(draws, gradients []float64) (knee float64, ok bool) {
	const (
		leastVariance = 0.1 // over a narrower range, a warp is almost a straight line
		leastGain     = 0.85
		// The product is 1 for a normal variable on its own. Far above that, it is tied to
		// others, as the sd of a centred hierarchy is, and its own shape is no guide.
		mostProduct = 3
	)
	mean, variance := stat.MeanVariance(draws, nil)
	if variance < leastVariance {
		return 0, false
	}
	least := min(leastGain*variance*stat.Variance(gradients, nil), mostProduct)
	warped, warpedGradients := make([]float64, len(draws)), make([]float64, len(draws))
	// A knee among the larger draws leaves little harm if the right tail is heavier than it seems.
	for _, sds := range []float64{0.3, 1} {
		w := warp{knee: mean + sds*math.Sqrt(variance)}
		for i, q := range draws {
			warped[i], warpedGradients[i] = w.apply(q, gradients[i])
		}
		product := stat.Variance(warped, nil) * stat.Variance(warpedGradients, nil)
		if product < least {
			least = product
			knee, ok = w.knee, true
		}
	}
	return knee, ok
}

// warped returns a copy of the history in terms of u, or the history itself if there are no warps.
func (h history) warped(warps []warp) history {
	if len(warps) == 0 {
		return h
	}
	copied := make(history, 0, len(h))
	for _, point := range h {
		point = newHistoryPoint(point.draw, point.logDensity, point.position, point.gradient)
		for _, w := range warps {
			v := w.variable
			point.position[v], point.gradient[v] = w.apply(point.position[v], point.gradient[v])
		}
		copied = append(copied, point)
	}
	return copied
}
