package sampler

import "math"

// Constrain maps any number q into the interval: by an exponential for one
// bound and a logistic curve for two. It also returns dx/dq, the logarithm of
// its size (the Jacobian term), and that logarithm's derivative.
func (in Interval) Constrain(q float64) (x, slope, logJacobian, jacobianSlope float64) {
	below, above := in.Lo > -math.MaxFloat64, in.Hi < math.MaxFloat64
	switch {
	case below && above:
		e := math.Exp(-math.Abs(q))
		near := e / (1 + e) // the distance to the nearer end, kept exact
		width := in.Width()
		x = in.Lo + width*near
		if q > 0 {
			x = in.Hi - width*near
		}
		slope = width * near * (1 - near)
		return x, slope, math.Log(slope), math.Copysign(1-2*near, -q)
	case below:
		e := math.Exp(q)
		return in.Lo + e, e, q, 1
	case above:
		e := math.Exp(-q)
		return in.Hi - e, e, -q, -1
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

// Unbounded presents a target as a density over all of space.
type Unbounded struct {
	target                Differentiable
	support               []Interval
	bounded               []int // the variables that need a transform
	slope, jacobianSlopes []float64
}

// NewUnbounded returns the view of a target. Like the target, it serves one goroutine.
func NewUnbounded(target Differentiable) *Unbounded {
	u := &Unbounded{target: target, support: target.Support()}
	for i, in := range u.support {
		if in != RealLine() {
			u.bounded = append(u.bounded, i)
		}
	}
	u.slope, u.jacobianSlopes = vector(len(u.bounded)), vector(len(u.bounded))
	return u
}

// Evaluate sets x and the gradient for the position q. It returns the target's
// own log density, and the Jacobian term that makes it the log density of q.
func (u *Unbounded) Evaluate(q, x, gradient []float64) (logDensity, logJacobian float64) {
	copy(x, q)
	for k, i := range u.bounded {
		var term float64
		x[i], u.slope[k], term, u.jacobianSlopes[k] = u.support[i].Constrain(q[i])
		logJacobian += term
	}
	logDensity = u.target.LogDensityGradient(x, gradient)
	for k, i := range u.bounded {
		gradient[i] = gradient[i]*u.slope[k] + u.jacobianSlopes[k]
	}
	return logDensity, logJacobian
}
