package dist

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// This file has the families whose support is the whole real line.

// Normal has parameters mean and standard deviation.
type Normal struct {
	sd  cachedParam
	sds []cachedParam // for Sum, one for each sd that it is given
}

// normalTerm returns the normal log density, -z²/2 - log(sd·√(2π)) with z = (x - mean)/sd,
// and its derivatives.
func normalTerm(x, mean float64, sd *cachedParam) (logDensity, dMean, dSD float64) {
	const logRootTwoPi = 0.918938533204672741780329736406
	z := (x - mean) * sd.inverse
	logDensity = -0.5*z*z - (sd.log + logRootTwoPi)
	dMean = z * sd.inverse
	dSD = (z*z - 1) * sd.inverse
	return logDensity, dMean, dSD
}

// Eval implements Density.
func (d *Normal) Eval(x, mean, sd, _ float64) (logDensity, dx, dMean, dSD, _ float64) {
	if !isPositive(sd) {
		return zeroDensity()
	}
	if sd != d.sd.value {
		d.sd.set(sd)
	}
	logDensity, dMean, dSD = normalTerm(x, mean, &d.sd)
	return logDensity, -dMean, dMean, dSD, 0
}

// Sum implements Summer.
func (d *Normal) Sum(x, mean, sd, dMean []float64) (logDensity, dSD float64) {
	if len(d.sds) != len(sd) {
		d.sds = make([]cachedParam, len(sd))
	}
	for i, value := range sd {
		if !isPositive(value) {
			return math.Inf(-1), 0
		}
		if value != d.sds[i].value {
			d.sds[i].set(value)
		}
	}
	sds := d.sds
	xMask := indexMask(x)
	meanMask := indexMask(mean)
	sdMask := indexMask(sd)
	for i := range dMean {
		term, termDMean, termDSD := normalTerm(x[i&xMask], mean[i&meanMask], &sds[i&sdMask])
		logDensity += term
		dMean[i] = termDMean
		dSD += termDSD
	}
	return logDensity, dSD
}

// indexMask returns a mask such that values[i&mask] is element i of a vector, and is the only
// element of a slice of length 1. That spares a loop a branch for each element.
func indexMask(values []float64) int {
	if len(values) == 1 {
		return 0
	}
	return -1 // all bits set
}

// StudentT has parameters degrees of freedom, location and scale.
type StudentT struct {
	df       float64
	logNorm  float64 // the log of the normalising constant, for a scale of 1
	dLogNorm float64 // its derivative in df
	scale    cachedParam
}

// Eval implements Density. With z = (x - location)/scale, the log density is
// logNorm - log(scale) - (df + 1)/2 · log(1 + z²/df).
func (d *StudentT) Eval(
	x, df, location, scale float64,
) (logDensity, dx, dDF, dLocation, dScale float64) {
	if !isPositive(df) || !isPositive(scale) {
		return zeroDensity()
	}
	if df != d.df {
		d.setDF(df)
	}
	if scale != d.scale.value {
		d.scale.set(scale)
	}
	z := (x - location) * d.scale.inverse
	logTerm := Log(1 + z*z/df)
	// The rounding error of 1 + z²/df is multiplied by df below, so a large df needs Log1p.
	const largeDF = 1e4
	if df > largeDF {
		logTerm = math.Log1p(z * z / df)
	}
	minusDZ := (df + 1) * z / (df + z*z) // minus the derivative of the log density in z

	logDensity = d.logNorm - d.scale.log - (df+1)/2*logTerm
	dx = -minusDZ * d.scale.inverse
	dDF = d.dLogNorm + (minusDZ*z/df-logTerm)/2
	dLocation = minusDZ * d.scale.inverse
	dScale = (minusDZ*z - 1) * d.scale.inverse
	return logDensity, dx, dDF, dLocation, dScale
}

func (d *StudentT) setDF(df float64) {
	d.df = df
	d.logNorm = lgamma((df+1)/2) - lgamma(df/2) - math.Log(df*math.Pi)/2
	d.dLogNorm = (mathext.Digamma((df+1)/2) - mathext.Digamma(df/2) - 1/df) / 2
}

// Cauchy has parameters location and scale. It is Student's t with one degree of freedom.
type Cauchy struct{ t StudentT }

// Eval implements Density.
func (d *Cauchy) Eval(
	x, location, scale, _ float64,
) (logDensity, dx, dLocation, dScale, _ float64) {
	logDensity, dx, _, dLocation, dScale = d.t.Eval(x, 1, location, scale)
	return logDensity, dx, dLocation, dScale, 0
}
