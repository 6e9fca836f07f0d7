package dist

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// scale remembers the logarithm and reciprocal of a scale parameter.
type scale struct{ value, log, inverse float64 }

func (s *scale) set(value float64) { *s = scale{value, Log(value), 1 / value} }

// Normal has parameters mean and standard deviation.
type Normal struct {
	sd  scale
	sds []scale // for Sum, one for each element
}

func (s *scale) normal(x, mean float64) (logDensity, dMean, dSD float64) {
	const logRootTwoPi = 0.918938533204672741780329736406
	z := (x - mean) * s.inverse
	return -0.5*z*z - (s.log + logRootTwoPi), z * s.inverse, (z*z - 1) * s.inverse
}

// Eval implements Density.
func (d *Normal) Eval(x, mean, sd, _ float64) (logDensity, dx, dMean, dSD, _ float64) {
	if !(sd > 0) {
		return impossible()
	}
	if sd != d.sd.value {
		d.sd.set(sd)
	}
	logDensity, dMean, dSD = d.sd.normal(x, mean)
	return logDensity, -dMean, dMean, dSD, 0
}

// Sum implements Summer.
func (d *Normal) Sum(x, mean, sd, dMean []float64) (logDensity, dSD float64) {
	if len(d.sds) != len(sd) {
		d.sds = make([]scale, len(sd))
	}
	for i, value := range sd {
		if !(value > 0) {
			return math.Inf(-1), 0
		}
		if value != d.sds[i].value {
			d.sds[i].set(value)
		}
	}
	sds, eachX, eachMean, eachSD := d.sds, min(len(x)-1, 1), min(len(mean)-1, 1), min(len(sd)-1, 1)
	for i := range dMean {
		term, slope, spread := sds[i&-eachSD].normal(x[i&-eachX], mean[i&-eachMean])
		logDensity, dMean[i], dSD = logDensity+term, slope, dSD+spread
	}
	return logDensity, dSD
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
	logTail := Log(1 + z*z/df)
	if df > 1e4 { // the rounding of that sum would be multiplied up
		logTail = math.Log1p(z * z / df)
	}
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
