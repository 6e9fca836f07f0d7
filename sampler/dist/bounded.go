package dist

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Gamma has parameters shape and rate.
type Gamma struct{ shape, rate, logNorm, shapeSlope, mean float64 }

// Eval implements Density.
func (d *Gamma) Eval(x, shape, rate, _ float64) (logDensity, dx, dShape, dRate, _ float64) {
	if !(x >= 0 && shape > 0 && rate > 0) {
		return impossible()
	}
	if shape != d.shape || rate != d.rate {
		logRate := math.Log(rate)
		*d = Gamma{shape, rate, shape*logRate - lgamma(shape), logRate - mathext.Digamma(shape), shape / rate}
	}
	logX := Log(x)
	_, slope := powerTerm(shape-1, x, logX)
	return d.At(x, logX), slope - rate, d.shapeSlope + logX, d.mean - x, 0
}

// At is the log density alone, for the parameters that Eval last saw, given x ≥ 0 and its logarithm.
func (d *Gamma) At(x, logX float64) float64 {
	if d.shape == 1 {
		logX = 0
	}
	return (d.shape-1)*logX + (d.logNorm - d.rate*x)
}

// Exponential has the parameter rate.
type Exponential struct{ rate scale }

// Eval implements Density.
func (d *Exponential) Eval(x, rate, _, _ float64) (logDensity, dx, dRate, _, _ float64) {
	if !(x >= 0 && rate > 0) {
		return impossible()
	}
	if rate != d.rate.value {
		d.rate.set(rate)
	}
	return d.rate.log - rate*x, -rate, d.rate.inverse - x, 0, 0
}

// LogNormal has as parameters the mean and standard deviation of log(x).
type LogNormal struct{ normal Normal }

// Eval implements Density.
func (d *LogNormal) Eval(x, mean, sd, _ float64) (logDensity, dx, dMean, dSD, _ float64) {
	if !(x > 0) {
		return impossible()
	}
	logX := Log(x)
	logDensity, dx, dMean, dSD, _ = d.normal.Eval(logX, mean, sd, 0)
	return logDensity - logX, (dx - 1) / x, dMean, dSD, 0
}

// Beta has parameters a and b.
type Beta struct{ a, b, logNorm, aSlope, bSlope float64 }

// Eval implements Density.
func (d *Beta) Eval(x, a, b, _ float64) (logDensity, dx, da, db, _ float64) {
	if !(x >= 0 && x <= 1 && a > 0 && b > 0) {
		return impossible()
	}
	if a != d.a || b != d.b {
		both := mathext.Digamma(a + b)
		*d = Beta{a, b, -mathext.Lbeta(a, b), both - mathext.Digamma(a), both - mathext.Digamma(b)}
	}
	logX, logRest := math.Log(x), math.Log1p(-x)
	left, leftSlope := powerTerm(a-1, x, logX)
	right, rightSlope := powerTerm(b-1, 1-x, logRest)
	return d.logNorm + left + right, leftSlope - rightSlope, d.aSlope + logX, d.bSlope + logRest, 0
}

// Uniform has its two ends as parameters.
type Uniform struct{}

// Eval implements Density.
func (Uniform) Eval(x, lo, hi, _ float64) (logDensity, dx, dLo, dHi, _ float64) {
	if !(lo <= x && x <= hi && lo < hi) {
		return impossible()
	}
	return -math.Log(hi - lo), 0, 1 / (hi - lo), -1 / (hi - lo), 0
}
