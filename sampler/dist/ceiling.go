package dist

import "math"

// A ceiling is an upper bound on a log density, while x and the parameters lie in given ranges.
// Most of the families find theirs by evaluating the density where it is highest, which is
// known in closed form.

// GammaMinimum is the positive number at which the gamma function is least.
const GammaMinimum = 1.4616321449683623

// Range is the values from Lo to Hi.
type Range struct{ Lo, Hi float64 }

// Nearest returns the value in the range that is nearest to x.
func (r Range) Nearest(x float64) float64 { return min(max(x, r.Lo), r.Hi) }

func (r Range) isPoint() bool { return r.Lo == r.Hi }

// positivePart returns the part of a range that is above zero, and whether there is any.
func (r Range) positivePart() (part Range, ok bool) {
	return Range{Lo: max(r.Lo, math.SmallestNonzeroFloat64), Hi: r.Hi}, r.Hi > 0
}

// leastDifference returns the difference nearest zero between a value in a and a value in b.
func leastDifference(a, b Range) float64 {
	inA := a.Nearest(b.Lo)
	inB := b.Nearest(inA)
	return inA - inB
}

// Bounded is a family that can bound its own log density.
type Bounded interface {
	// Ceiling returns a value that the log density does not exceed while x and
	// the parameters lie in their ranges. It is +Inf if it knows of none.
	Ceiling(x, a, b, c Range) float64
}

// logDensityOf picks the log density out of the results of Eval.
func logDensityOf(logDensity, _, _, _, _ float64) float64 { return logDensity }

// locationScaleCeiling is the ceiling of the normal and Student's t families. They are highest
// where x is nearest to the location, and the scale is nearest to the distance between the two.
// The function standard is the log density for a location of 0 and a scale of 1.
func locationScaleCeiling(x, location, scale Range, standard func(z float64) float64) float64 {
	scale, ok := scale.positivePart()
	if !ok {
		return -inf
	}
	difference := leastDifference(x, location)
	bestScale := scale.Nearest(math.Abs(difference))
	// Working in units of the scale keeps a tiny scale from causing an overflow.
	return standard(difference/bestScale) - math.Log(bestScale)
}

// Ceiling implements Bounded.
func (d *Normal) Ceiling(x, mean, sd, _ Range) float64 {
	standard := func(z float64) float64 { return logDensityOf(d.Eval(z, 0, 1, 0)) }
	return locationScaleCeiling(x, mean, sd, standard)
}

// Ceiling implements Bounded. It knows of a ceiling only if the degrees of freedom are fixed.
func (d *StudentT) Ceiling(x, df, location, scale Range) float64 {
	if !df.isPoint() {
		return inf
	}
	standard := func(z float64) float64 { return logDensityOf(d.Eval(z, df.Lo, 0, 1)) }
	return locationScaleCeiling(x, location, scale, standard)
}

// Ceiling implements Bounded.
func (d *Cauchy) Ceiling(x, location, scale, _ Range) float64 {
	return d.t.Ceiling(x, Range{Lo: 1, Hi: 1}, location, scale)
}

// Ceiling implements Bounded.
func (d *LogNormal) Ceiling(x, mean, sd, _ Range) float64 {
	x, ok := x.positivePart()
	if !ok {
		return -inf
	}
	logX := Range{Lo: math.Log(x.Lo), Hi: math.Log(x.Hi)}
	return d.normal.Ceiling(logX, mean, sd, Range{}) - logX.Lo
}

// Ceiling implements Bounded.
func (d *Exponential) Ceiling(x, rate, _, _ Range) float64 {
	rate, ok := rate.positivePart()
	if !ok {
		return -inf
	}
	bestX := x.Nearest(0)
	bestRate := rate.Nearest(1 / bestX)
	return logDensityOf(d.Eval(bestX, bestRate, 0, 0))
}

// Ceiling implements Bounded.
func (d *Gamma) Ceiling(x, shape, rate, _ Range) float64 {
	x, xOK := x.positivePart()
	shape, shapeOK := shape.positivePart()
	rate, rateOK := rate.positivePart()
	if !xOK || !shapeOK || !rateOK {
		return -inf
	}
	if rate.isPoint() && shape.isPoint() {
		mode := (shape.Lo - 1) / rate.Lo
		return logDensityOf(d.Eval(x.Nearest(mode), shape.Lo, rate.Lo, 0))
	}
	// With y = rate·x, the log density is (shape·log(y) - y) - lgamma(shape) - log(x).
	// Each of the three terms is bounded separately.
	y := Range{Lo: rate.Lo * x.Lo, Hi: rate.Hi * x.Hi}
	firstTermAt := func(shape float64) float64 {
		bestY := y.Nearest(shape)
		return shape*math.Log(bestY) - bestY
	}
	firstTerm := max(firstTermAt(shape.Lo), firstTermAt(shape.Hi))
	return firstTerm - lgamma(shape.Nearest(GammaMinimum)) - math.Log(x.Lo)
}

// Ceiling implements Bounded. It knows of a ceiling only if a and b are fixed.
func (d *Beta) Ceiling(x, a, b, _ Range) float64 {
	if !a.isPoint() || !b.isPoint() {
		return inf
	}
	// The density is highest at one of the ends, or where its derivative is zero.
	support := Range{Lo: 0, Hi: 1}
	turningPoint := (a.Lo - 1) / (a.Lo + b.Lo - 2)
	ceiling := -inf
	for _, candidate := range []float64{support.Lo, support.Hi, turningPoint} {
		if math.IsNaN(candidate) { // for a = b = 1 the density is flat
			continue
		}
		nearest := x.Nearest(support.Nearest(candidate))
		ceiling = max(ceiling, logDensityOf(d.Eval(nearest, a.Lo, b.Lo, 0)))
	}
	return ceiling
}

// Ceiling implements Bounded. The density is highest when its ends are as close together as
// they can be, with x between them.
func (Uniform) Ceiling(x, lo, hi, _ Range) float64 {
	if x.Hi < lo.Lo || x.Lo > hi.Hi {
		return -inf
	}
	lowestHi := max(hi.Lo, x.Lo)
	highestLo := min(lo.Hi, x.Hi)
	leastWidth := max(lowestHi-highestLo, 0)
	return -math.Log(leastWidth)
}

// Ceiling implements Bounded. As in every discrete family, x is data, so its range is one point.
func (d Bernoulli) Ceiling(x, p, _, _ Range) float64 {
	return logDensityOf(d.Eval(x.Lo, p.Nearest(x.Lo), 0, 0))
}

// Ceiling implements Bounded. A 1 is likeliest at the highest logit, and a 0 at the lowest.
func (d BernoulliLogit) Ceiling(x, logit, _, _ Range) float64 {
	sign := 2*x.Lo - 1
	bestLogit := logit.Nearest(sign * math.MaxFloat64)
	return logDensityOf(d.Eval(x.Lo, bestLogit, 0, 0))
}

// Ceiling implements Bounded. It knows of a ceiling only if n is fixed.
func (d Binomial) Ceiling(x, n, p, _ Range) float64 {
	if !n.isPoint() {
		return inf
	}
	bestP := p.Nearest(x.Lo / max(n.Lo, 1))
	return logDensityOf(d.Eval(x.Lo, n.Lo, bestP, 0))
}

// Ceiling implements Bounded.
func (d Poisson) Ceiling(x, rate, _, _ Range) float64 {
	return logDensityOf(d.Eval(x.Lo, rate.Nearest(x.Lo), 0, 0))
}
