package sampler

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"mixwell/internal/numeric"
)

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

// Drawer is a target that can make independent draws, with no Markov chain.
type Drawer interface {
	// Draw sets x to a random point, and returns the log density there.
	// If the target is [Unbounded], it also sets q. Otherwise q is nil.
	Draw(random *rand.Rand, x, q []float64) (logDensity float64)
}

// Explainer is a target that can say why its log density is NaN at a point.
// Without it, every NaN stops the chain.
type Explainer interface {
	// Explain returns the fault, or nil for an overflow, which only rejects the point.
	Explain(x []float64) error
}

// ZeroExplainer is a target that can say why its density is zero at a point.
type ZeroExplainer interface {
	// ExplainZero returns the cause, or nil if it knows of none that is worth naming.
	ExplainZero(x []float64) error
}

// PrecisionChecker is a target that can tell where its log density is mostly rounding error.
type PrecisionChecker interface {
	// CheckPrecision names the cause if that is so at x, and otherwise returns nil.
	CheckPrecision(x []float64) error
}

// Fallible is a target that can break down, such as one that asks another program for its values.
// Once it has, every log density is NaN, and a chain on it stops with the error from Err.
type Fallible interface {
	// Err returns nil until the target has broken down.
	Err() error
}

// Breakdown returns the error of a target that has broken down, and nil for any other.
func Breakdown(target Target) error {
	if fallible, ok := target.(Fallible); ok {
		return fallible.Err()
	}
	return nil
}

// WhyNaN says why a target's log density is NaN at x.
// It returns nil if the cause is an overflow, which is no fault of the target.
func WhyNaN(target Target, x []float64) error {
	if err := Breakdown(target); err != nil {
		return err
	}
	if slices.ContainsFunc(x, func(value float64) bool { return !numeric.IsFinite(value) }) {
		return nil
	}
	if explainer, ok := target.(Explainer); ok {
		return explainer.Explain(x)
	}
	return fmt.Errorf("the density is negative or not a number at %.6g", x)
}

// Close releases a target that is an io.Closer, and does nothing to any other.
// Whoever makes a target closes it. That may happen while another goroutine waits
// for a log density, and the target should then return NaN at once.
func Close(target Target) error {
	if closer, ok := target.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

// ErrNoGradient is the error of a sampler that needs a gradient, on a target without one.
var ErrNoGradient = errors.New("this sampler needs a target with a gradient")

// ErrNoExactDraws is the error of a sampler that needs a [Drawer], on a target that is not one.
var ErrNoExactDraws = errors.New(
	"this sampler needs a target that can make independent draws, such as a built-in one")

// Func makes a target of a log density and one interval for each variable.
func Func(logDensity func(x []float64) float64, support ...Interval) Target {
	return funcTarget{logDensity: logDensity, support: support}
}

type funcTarget struct {
	logDensity func([]float64) float64
	support    []Interval
}

func (f funcTarget) Support() []Interval            { return f.support }
func (f funcTarget) LogDensity(x []float64) float64 { return f.logDensity(x) }
