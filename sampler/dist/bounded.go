package dist

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// This file has the continuous families whose support has a bound on one side or on both.

// Gamma has parameters shape and rate.
type Gamma struct {
	shape, rate   float64
	logNorm       float64 // the log of the normalising constant
	dLogNormShape float64 // its derivative in the shape
	dLogNormRate  float64 // its derivative in the rate
}

// Eval implements Density. The log density is logNorm + (shape - 1)·log(x) - rate·x.
func (d *Gamma) Eval(x, shape, rate, _ float64) (logDensity, dx, dShape, dRate, _ float64) {
	valid := x >= 0 && shape > 0 && rate > 0
	if !valid {
		return zeroDensity()
	}
	if shape != d.shape || rate != d.rate {
		d.setParams(shape, rate)
	}
	logX := Log(x)
	_, dPower := logPower(shape-1, x, logX)

	logDensity = d.At(x, logX)
	dx = dPower - rate
	dShape = d.dLogNormShape + logX
	dRate = d.dLogNormRate - x
	return logDensity, dx, dShape, dRate, 0
}

func (d *Gamma) setParams(shape, rate float64) {
	logRate := math.Log(rate)
	*d = Gamma{
		shape:         shape,
		rate:          rate,
		logNorm:       shape*logRate - lgamma(shape),
		dLogNormShape: logRate - mathext.Digamma(shape),
		dLogNormRate:  shape / rate,
	}
}

// At returns the log density without its derivatives, given x ≥ 0 and its logarithm.
// It uses the parameters of the last call of Eval.
func (d *Gamma) At(x, logX float64) float64 {
	if d.shape == 1 {
		logX = 0 // at x = 0, the first term would otherwise be 0·(-Inf), which is NaN
	}
	return (d.shape-1)*logX + (d.logNorm - d.rate*x)
}

// Exponential has the parameter rate.
type Exponential struct{ rate cachedParam }

// Eval implements Density. The log density is log(rate) - rate·x.
func (d *Exponential) Eval(x, rate, _, _ float64) (logDensity, dx, dRate, _, _ float64) {
	valid := x >= 0 && rate > 0
	if !valid {
		return zeroDensity()
	}
	if rate != d.rate.value {
		d.rate.set(rate)
	}
	logDensity = d.rate.log - rate*x
	dx = -rate
	dRate = d.rate.inverse - x
	return logDensity, dx, dRate, 0, 0
}

// LogNormal has as parameters the mean and standard deviation of log(x).
type LogNormal struct{ normal Normal }

// Eval implements Density. The log density is the normal one of log(x), minus log(x).
func (d *LogNormal) Eval(x, mean, sd, _ float64) (logDensity, dx, dMean, dSD, _ float64) {
	if !isPositive(x) {
		return zeroDensity()
	}
	logX := Log(x)
	logNormal, dLogX, dMean, dSD, _ := d.normal.Eval(logX, mean, sd, 0)
	logDensity = logNormal - logX
	dx = (dLogX - 1) / x
	return logDensity, dx, dMean, dSD, 0
}

// Beta has parameters a and b.
type Beta struct {
	a, b      float64
	logNorm   float64 // the log of the normalising constant
	dLogNormA float64 // its derivative in a
	dLogNormB float64 // its derivative in b
}

// Eval implements Density. With y = 1 - x, the log density is
// logNorm + (a - 1)·log(x) + (b - 1)·log(y).
func (d *Beta) Eval(x, a, b, _ float64) (logDensity, dx, da, db, _ float64) {
	valid := isProbability(x) && a > 0 && b > 0
	if !valid {
		return zeroDensity()
	}
	if a != d.a || b != d.b {
		d.setParams(a, b)
	}
	logX := math.Log(x)
	logY := math.Log1p(-x)
	xTerm, dXTerm := logPower(a-1, x, logX)
	yTerm, dYTerm := logPower(b-1, 1-x, logY)

	logDensity = d.logNorm + xTerm + yTerm
	dx = dXTerm - dYTerm
	da = d.dLogNormA + logX
	db = d.dLogNormB + logY
	return logDensity, dx, da, db, 0
}

func (d *Beta) setParams(a, b float64) {
	digammaOfSum := mathext.Digamma(a + b)
	*d = Beta{
		a:         a,
		b:         b,
		logNorm:   -mathext.Lbeta(a, b),
		dLogNormA: digammaOfSum - mathext.Digamma(a),
		dLogNormB: digammaOfSum - mathext.Digamma(b),
	}
}

// Uniform has its two ends as parameters.
type Uniform struct{}

// Eval implements Density.
func (Uniform) Eval(x, lo, hi, _ float64) (logDensity, dx, dLo, dHi, _ float64) {
	valid := lo <= x && x <= hi && lo < hi
	if !valid {
		return zeroDensity()
	}
	width := hi - lo
	return -math.Log(width), 0, 1 / width, -1 / width, 0
}
