package dist

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// scale remembers the logarithm and reciprocal of a scale parameter.
type scale struct{ value, log, inverse float64 }

func (s *scale) set(value float64) { *s = scale{value, math.Log(value), 1 / value} }

// Normal has parameters mean and standard deviation.
type Normal struct{ sd scale }

// Eval implements Density.
func (d *Normal) Eval(x, mean, sd, _ float64) (logDensity, dx, dMean, dSD, _ float64) {
	const logRootTwoPi = 0.918938533204672741780329736406
	if !(sd > 0) {
		return impossible()
	}
	if sd != d.sd.value {
		d.sd.set(sd)
	}
	z := (x - mean) * d.sd.inverse
	slope := z * d.sd.inverse
	return -0.5*z*z - (d.sd.log + logRootTwoPi), -slope, slope, (z*z - 1) * d.sd.inverse, 0
}

// StudentT has parameters degrees of freedom, location and scale.
type StudentT struct {
	df, logNorm, normSlope float64
	scale                  scale
}

// Eval implements Density.
func (d *StudentT) Eval(x, df, location, scale float64) (logDensity, dx, dDF, dLocation, dScale float64) {
	if !(df > 0 && scale > 0) {
		return impossible()
	}
	if df != d.df {
		d.df = df
		d.logNorm = lgamma((df+1)/2) - lgamma(df/2) - math.Log(df*math.Pi)/2
		d.normSlope = (mathext.Digamma((df+1)/2) - mathext.Digamma(df/2) - 1/df) / 2
	}
	if scale != d.scale.value {
		d.scale.set(scale)
	}
	z := (x - location) * d.scale.inverse
	logTail := math.Log1p(z * z / df)
	pull := (df + 1) * z / (df + z*z)
	return d.logNorm - d.scale.log - (df+1)/2*logTail,
		-pull * d.scale.inverse,
		d.normSlope + (pull*z/df-logTail)/2,
		pull * d.scale.inverse,
		(pull*z - 1) * d.scale.inverse
}

// Cauchy has parameters location and scale.
type Cauchy struct{ t StudentT }

// Eval implements Density.
func (d *Cauchy) Eval(x, location, scale, _ float64) (logDensity, dx, dLocation, dScale, _ float64) {
	logDensity, dx, _, dLocation, dScale = d.t.Eval(x, 1, location, scale)
	return logDensity, dx, dLocation, dScale, 0
}
