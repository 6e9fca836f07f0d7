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

// Transform maps coordinates q, which have no bounds, to a target's own variables x.
type Transform interface {
	// Constrain sets x for the position q. It returns the Jacobian term, which turns the log
	// density of x into that of q.
	Constrain(q, x []float64) (logJacobian float64)
	// Unconstrain is the inverse. An x that is not strictly inside the support has no q, so it is
	// then given that of a point just inside.
	Unconstrain(x, q []float64) (inside bool)
}

// Unbounded is a density in unbounded coordinates.
//
// A target needs to be one itself only if its variables limit one another, as when they must be
// in order, or if it can make use of q where x is too near a bound to be told from it.
type Unbounded interface {
	Transform
	// Evaluate sets x, and the gradient of the log density of q. It returns the log density of x
	// and the Jacobian term.
	Evaluate(q, x, gradient []float64) (logDensity, logJacobian float64)
}

// TransformOf returns a target's own transform, or else that of its bounds.
func TransformOf(target Target) Transform {
	if own, ok := target.(Unbounded); ok {
		return own
	}
	return Box(target.Support())
}

// NewUnbounded returns a target in unbounded coordinates.
// Like the target, the result is not safe for concurrent use.
func NewUnbounded(target Differentiable) Unbounded {
	if own, ok := target.(Unbounded); ok {
		return own
	}
	u := &boxedTarget{Box: target.Support(), target: target}
	for i, interval := range u.Box {
		if interval != RealLine() {
			u.bounded = append(u.bounded, i)
		}
	}
	u.slopes = newVector(len(u.bounded))
	u.jacobianSlopes = newVector(len(u.bounded))
	return u
}

// Box is the transform of variables that each have an interval of their own.
type Box []Interval

// Constrain implements Transform.
func (b Box) Constrain(q, x []float64) (logJacobian float64) {
	for i, interval := range b {
		var term float64
		x[i], _, term, _ = interval.Constrain(q[i])
		logJacobian += term
	}
	return logJacobian
}

// Unconstrain implements Transform.
func (b Box) Unconstrain(x, q []float64) (inside bool) {
	for i, interval := range b {
		q[i] = interval.Unconstrain(interval.Interior().Nearest(x[i]))
	}
	return b.Surrounds(x)
}

// Surrounds reports whether every variable is strictly inside its interval.
func (b Box) Surrounds(x []float64) bool {
	for i, interval := range b {
		if !interval.Surrounds(x[i]) {
			return false
		}
	}
	return true
}

// boxedTarget is a target in the unbounded coordinates of its bounds.
type boxedTarget struct {
	Box
	target  Differentiable
	bounded []int // the variables that need a transform
	// Scratch space for the results of Constrain, with one value for each bounded variable.
	slopes, jacobianSlopes []float64
}

// Evaluate implements Unbounded.
func (u *boxedTarget) Evaluate(q, x, gradient []float64) (logDensity, logJacobian float64) {
	copy(x, q)
	for k, i := range u.bounded {
		var term float64
		x[i], u.slopes[k], term, u.jacobianSlopes[k] = u.Box[i].Constrain(q[i])
		logJacobian += term
	}
	logDensity = u.target.LogDensityGradient(x, gradient)
	// The chain rule turns the gradient with respect to x into the gradient with respect to q.
	for k, i := range u.bounded {
		gradient[i] = gradient[i]*u.slopes[k] + u.jacobianSlopes[k]
	}
	return logDensity, logJacobian
}
