package sampler

import "math"

// Constrain maps any number q to an x in the interval. It uses an exponential if there is
// one bound, and a logistic curve if there are two.
//
// It also returns the slope dx/dq, the logarithm of that slope (the Jacobian term),
// and the derivative of that logarithm with respect to q.
func (in Interval) Constrain(q float64) (x, slope, logJacobian, jacobianSlope float64) {
	hasLo := in.Lo > -math.MaxFloat64
	hasHi := in.Hi < math.MaxFloat64
	switch {
	case hasLo && hasHi:
		// Measuring from the nearer bound keeps x precise when it is very close to it.
		odds := math.Exp(-math.Abs(q))
		share := odds / (1 + odds) // of the width, between x and that bound
		width := in.Width()
		x = in.Lo + width*share
		if q > 0 {
			x = in.Hi - width*share
		}
		slope = width * share * (1 - share)
		return x, slope, math.Log(slope), math.Copysign(1-2*share, -q)
	case hasLo:
		distance := math.Exp(q)
		return in.Lo + distance, distance, q, 1
	case hasHi:
		distance := math.Exp(-q)
		return in.Hi - distance, distance, -q, -1
	}
	return q, 1, 0, 0
}

// Unconstrain is the inverse of Constrain.
func (in Interval) Unconstrain(x float64) float64 {
	if in == RealLine() {
		return x
	}
	q := 0.0
	if !math.IsInf(in.Lo, 0) {
		q += math.Log(x - in.Lo)
	}
	if !math.IsInf(in.Hi, 0) {
		q -= math.Log(in.Hi - x)
	}
	return q
}

// Unbounded presents a target as a density with no bounds. Its coordinates are called q,
// and [Interval.Constrain] maps each to one of the target's own variables, x.
type Unbounded struct {
	target  Differentiable
	support []Interval
	bounded []int // the variables that need a transform
	// Scratch space for the results of Constrain, with one value for each bounded variable.
	slopes, jacobianSlopes []float64
}

// NewUnbounded returns a target in unbounded coordinates.
// Like the target, the result is not safe for concurrent use.
func NewUnbounded(target Differentiable) *Unbounded {
	u := &Unbounded{target: target, support: target.Support()}
	for i, interval := range u.support {
		if interval != RealLine() {
			u.bounded = append(u.bounded, i)
		}
	}
	u.slopes = newVector(len(u.bounded))
	u.jacobianSlopes = newVector(len(u.bounded))
	return u
}

// Evaluate sets x and the gradient for the position q. It returns the target's
// own log density, and the Jacobian term that makes it the log density of q.
func (u *Unbounded) Evaluate(q, x, gradient []float64) (logDensity, logJacobian float64) {
	copy(x, q)
	for k, i := range u.bounded {
		var term float64
		x[i], u.slopes[k], term, u.jacobianSlopes[k] = u.support[i].Constrain(q[i])
		logJacobian += term
	}
	logDensity = u.target.LogDensityGradient(x, gradient)
	// The chain rule turns the gradient with respect to x into the gradient with respect to q.
	for k, i := range u.bounded {
		gradient[i] = gradient[i]*u.slopes[k] + u.jacobianSlopes[k]
	}
	return logDensity, logJacobian
}
