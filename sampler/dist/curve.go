package dist

import (
	"math"

	"mixwell/internal/numeric"
)

// Curve is a log density whose parameters are fixed, with its slope. It takes x itself, and not
// its link. Goroutines may share it. The functions that make one expect possible parameters.
type Curve func(x float64) (logDensity, slope float64)

func exactPositive(value float64) positive { return newPositive(value, exactLog(value)) }

// FixedNormal is a normal log density whose sd is fixed. Goroutines may share it.
type FixedNormal struct{ sd positive }

// NewFixedNormal returns the normal log density with the given sd.
func NewFixedNormal(sd float64) FixedNormal { return FixedNormal{sd: exactPositive(sd)} }

// At returns the log density and its slope in the mean, which is minus its slope in x.
func (n *FixedNormal) At(x, mean float64) (logDensity, dMean float64) {
	logDensity, dMean, _ = normalTerm(x, mean, &n.sd)
	return logDensity, dMean
}

// FixedGamma is a gamma log density whose parameters are fixed. Goroutines may share it.
type FixedGamma struct{ shape, rate, logNorm float64 }

// NewFixedGamma returns the gamma log density with the given parameters.
func NewFixedGamma(shape, rate float64) FixedGamma {
	return FixedGamma{shape: shape, rate: rate, logNorm: shape*math.Log(rate) - LogGamma(shape)}
}

// At returns the log density, given x ≥ 0 and its logarithm.
func (g *FixedGamma) At(x, logX float64) float64 {
	return plainGamma(g.shape, g.logNorm, logX, g.rate*x)
}

// Curve is the Curve of g.
func (g *FixedGamma) Curve(x float64) (logDensity, slope float64) {
	if x >= 0 {
		return g.At(x, Log(x)), numeric.Times(g.shape-1, 1/x) - g.rate
	}
	return -inf, 0
}

// BetaCurve returns the Curve of a beta distribution.
func BetaCurve(a, b float64) Curve {
	shapeA, shapeB := exactPositive(a), exactPositive(b)
	var constant betaConstant
	constant.set(&shapeA, &shapeB)
	return func(x float64) (logDensity, slope float64) {
		if x >= 0 && x <= 1 {
			logDensity = plainBeta(a, b, constant.logNorm, Log(x), Log1p(-x))
			return logDensity, numeric.Times(a-1, 1/x) - numeric.Times(b-1, 1/(1-x))
		}
		return -inf, 0
	}
}

// ExponentialCurve returns the Curve of an exponential distribution.
func ExponentialCurve(rate float64) Curve {
	fixedRate := exactPositive(rate)
	return func(x float64) (logDensity, slope float64) {
		if x >= 0 {
			logDensity, _ = exponentialTerm(x, &fixedRate)
			return logDensity, -rate
		}
		return -inf, 0
	}
}

// LogNormalCurve returns the Curve of a lognormal distribution.
func LogNormalCurve(meanLog, sdLog float64) Curve {
	normal := NewFixedNormal(sdLog)
	return func(x float64) (logDensity, slope float64) {
		if x > 0 {
			logX := Log(x)
			logNormal, dMean := normal.At(logX, meanLog)
			return logNormal - logX, -(dMean + 1) / x
		}
		return -inf, 0
	}
}

// StudentTCurve returns the Curve of a Student's t distribution.
func StudentTCurve(df, location, scale float64) Curve {
	fixedDF, fixedScale := exactPositive(df), exactPositive(scale)
	shape := newStudentShape(&fixedDF, false)
	return func(x float64) (logDensity, slope float64) {
		logDensity, slope, _ = shape.at(x-location, &fixedScale)
		return logDensity, slope
	}
}

// UniformCurve returns the Curve of a uniform distribution.
func UniformCurve(lo, hi float64) Curve {
	inside := formula(uniformDensity).at(lo, lo, hi)
	return func(x float64) (logDensity, slope float64) {
		if x >= lo && x <= hi {
			return inside, 0
		}
		return -inf, 0
	}
}
