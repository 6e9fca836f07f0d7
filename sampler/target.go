package sampler

import (
	"fmt"
	"math"
)

// Interval is a closed range of values. Either end may be infinite.
type Interval struct{ Lo, Hi float64 }

// RealLine returns the interval that holds every number.
func RealLine() Interval { return Interval{math.Inf(-1), math.Inf(1)} }

// Contains reports whether x lies in the interval.
func (in Interval) Contains(x float64) bool { return in.Lo <= x && x <= in.Hi }

// Intersect returns the part that two intervals share.
func (in Interval) Intersect(other Interval) Interval {
	return Interval{max(in.Lo, other.Lo), min(in.Hi, other.Hi)}
}

// Width returns the length of the interval.
func (in Interval) Width() float64 { return in.Hi - in.Lo }

// String spells the interval as LO:HI.
func (in Interval) String() string { return fmt.Sprintf("%g:%g", in.Lo, in.Hi) }

// Target is a density to draw from. It need not be normalised.
type Target interface {
	// Support has one interval for each variable.
	Support() []Interval
	// LogDensity is called only inside the support. It is -Inf where the density is zero.
	LogDensity(x []float64) float64
}

// Differentiable is a target with a gradient, which hmc, nuts and mala need.
type Differentiable interface {
	Target
	// LogDensityGradient returns the log density and fills in its gradient.
	LogDensityGradient(x, gradient []float64) float64
}

// Conditional is a target with exact conditionals for the Gibbs sampler.
type Conditional interface {
	// Conditional gives the distribution of x[i] given the rest of x, if it is normal.
	Conditional(i int, x []float64) (mean, sd float64, normal bool)
}

// Explainer is a target that can say why its log density is NaN at a point.
// Without it, every NaN stops the chain.
type Explainer interface {
	// Explain returns the fault, or nil for an overflow, which only rejects the point.
	Explain(x []float64) error
}

// Func makes a target of a log density and one interval for each variable.
func Func(logDensity func(x []float64) float64, support ...Interval) Target {
	return funcTarget{logDensity, support}
}

type funcTarget struct {
	logDensity func([]float64) float64
	support    []Interval
}

func (f funcTarget) Support() []Interval            { return f.support }
func (f funcTarget) LogDensity(x []float64) float64 { return f.logDensity(x) }
