package dist

import (
	"math"
)

// GammaMinimum is the positive number at which the gamma function is least.
const GammaMinimum = 1.4616321449683623

// Range is the values from Lo to Hi.
type Range struct{ Lo, Hi float64 }

// Nearest returns the value in the range that is nearest to x.
func (r Range) Nearest(x float64) float64 { return min(max(x, r.Lo), r.Hi) }

func (r Range) isPoint() bool { return r.Lo == r.Hi }

// positive cuts a range to the numbers above zero. It is not ok if none are left.
func (r Range) positive() (cut Range, ok bool) {
	return Range{max(r.Lo, math.SmallestNonzeroFloat64), r.Hi}, r.Hi > 0
}

// closest returns a value from each range, as near each other as they can be.
func closest(a, b Range) (float64, float64) {
	x := a.Nearest(b.Lo)
	return x, b.Nearest(x)
}

// Bounded is a family that can bound its own log density.
type Bounded interface {
	// Ceiling returns a value that the log density does not exceed while x and
	// the parameters lie in their ranges. It is +Inf if it knows of none.
	Ceiling(x, a, b, c Range) float64
}

// Each of these evaluates its density where it is highest, which is known in closed form.

func valueOf(logDensity, _, _, _, _ float64) float64 { return logDensity }

// locationScale is the ceiling of a family that is highest where x is nearest the location, and the scale nearest their distance.
func locationScale(x, location, scale Range, at func(x, location, scale float64) float64) float64 {
	scale, ok := scale.positive()
	if !ok {
		return -inf
	}
	a, b := closest(x, location)
	best := scale.Nearest(math.Abs(a - b))
	// In units of the scale, so that a tiny one cannot overflow.
	return at((a-b)/best, 0, 1) - math.Log(best)
}

// Ceiling implements Bounded.
func (d *Normal) Ceiling(x, mean, sd, _ Range) float64 {
	return locationScale(x, mean, sd, func(x, mean, sd float64) float64 { return valueOf(d.Eval(x, mean, sd, 0)) })
}

// Ceiling implements Bounded, for known degrees of freedom.
func (d *StudentT) Ceiling(x, df, location, scale Range) float64 {
	if !df.isPoint() {
		return inf
	}
	return locationScale(x, location, scale, func(x, location, scale float64) float64 {
		return valueOf(d.Eval(x, df.Lo, location, scale))
	})
}

// Ceiling implements Bounded.
func (d *Cauchy) Ceiling(x, location, scale, _ Range) float64 {
	return d.t.Ceiling(x, Range{1, 1}, location, scale)
}

// Ceiling implements Bounded.
func (d *LogNormal) Ceiling(x, mean, sd, _ Range) float64 {
	x, ok := x.positive()
	if !ok {
		return -inf
	}
	logs := Range{math.Log(x.Lo), math.Log(x.Hi)}
	return d.normal.Ceiling(logs, mean, sd, Range{}) - logs.Lo
}

// Ceiling implements Bounded.
func (d *Exponential) Ceiling(x, rate, _, _ Range) float64 {
	rate, ok := rate.positive()
	if !ok {
		return -inf
	}
	least := x.Nearest(0)
	return valueOf(d.Eval(least, rate.Nearest(1/least), 0, 0))
}

// Ceiling implements Bounded. It bounds the terms that hold the shape one by one.
func (d *Gamma) Ceiling(x, shape, rate, _ Range) float64 {
	x, xOK := x.positive()
	shape, shapeOK := shape.positive()
	rate, rateOK := rate.positive()
	if !xOK || !shapeOK || !rateOK {
		return -inf
	}
	if rate.isPoint() && shape.isPoint() {
		return valueOf(d.Eval(x.Nearest((shape.Lo-1)/rate.Lo), shape.Lo, rate.Lo, 0))
	}
	// With y = rate·x, the log density is shape·log(y) - y - lgamma(shape) - log(x).
	y := Range{rate.Lo * x.Lo, rate.Hi * x.Hi}
	atShape := func(k float64) float64 { return k*math.Log(y.Nearest(k)) - y.Nearest(k) }
	return max(atShape(shape.Lo), atShape(shape.Hi)) - lgamma(shape.Nearest(GammaMinimum)) - math.Log(x.Lo)
}

// Ceiling implements Bounded, for known a and b.
func (d *Beta) Ceiling(x, a, b, _ Range) float64 {
	if !a.isPoint() || !b.isPoint() {
		return inf
	}
	ceiling := -inf
	for _, at := range []float64{0, 1, (a.Lo - 1) / (a.Lo + b.Lo - 2)} {
		if !math.IsNaN(at) {
			ceiling = max(ceiling, valueOf(d.Eval(x.Nearest(Range{0, 1}.Nearest(at)), a.Lo, b.Lo, 0)))
		}
	}
	return ceiling
}

// Ceiling implements Bounded.
func (Uniform) Ceiling(x, lo, hi, _ Range) float64 {
	if x.Hi < lo.Lo || x.Lo > hi.Hi {
		return -inf
	}
	return -math.Log(max(max(hi.Lo, x.Lo)-min(lo.Hi, x.Hi), 0))
}

// Ceiling implements Bounded. As for the other counts, x is data, and so one point.
func (d Bernoulli) Ceiling(x, p, _, _ Range) float64 {
	return valueOf(d.Eval(x.Lo, p.Nearest(x.Lo), 0, 0))
}

// Ceiling implements Bounded.
func (d BernoulliLogit) Ceiling(x, logit, _, _ Range) float64 {
	return valueOf(d.Eval(x.Lo, logit.Nearest((2*x.Lo-1)*math.MaxFloat64), 0, 0))
}

// Ceiling implements Bounded, for a known n.
func (d Binomial) Ceiling(x, n, p, _ Range) float64 {
	if !n.isPoint() {
		return inf
	}
	return valueOf(d.Eval(x.Lo, n.Lo, p.Nearest(x.Lo/max(n.Lo, 1)), 0))
}

// Ceiling implements Bounded.
func (d Poisson) Ceiling(x, rate, _, _ Range) float64 {
	return valueOf(d.Eval(x.Lo, rate.Nearest(x.Lo), 0, 0))
}
