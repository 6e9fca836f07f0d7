package dist

import (
	"math"

	"mixwell/internal/numeric"
)

// Densities made of gamma functions are small differences of huge numbers when their shapes or
// counts are large. This file has the pieces into which they can be split so that nothing
// cancels (Loader 2000, "Fast and accurate computation of binomial probabilities"):
//
//	k·log(m) - m - log Γ(k) = peak(k) - deviance(k, m)

// stirlingFrom is the least argument for which the series below are good to the last digit.
const stirlingFrom = 15

// stirlingSeries holds the coefficients of 1/k, 1/k³, … in the error of Stirling's formula.
var stirlingSeries = [...]float64{
	1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360360,
}

// stirlingError returns log Γ(k) - ((k - ½)·log(k) - k + log √(2π)), and its derivative in log(k).
func stirlingError(k float64) (value, slope float64) {
	inverse := 1 / k
	square := inverse * inverse
	for i := len(stirlingSeries) - 1; i >= 0; i-- {
		value = value*square + stirlingSeries[i]
		slope = slope*square - stirlingSeries[i]*float64(2*i+1)
	}
	return value * inverse, slope * inverse
}

// LogGammaAndSlope returns log Γ(k) and digamma(k), for k > 0, in about a quarter of the time of
// separate calls. Unlike LogGamma, it has no relative accuracy where log Γ is near zero.
func LogGammaAndSlope(k float64) (value, digamma float64) {
	if k < stirlingFrom {
		// Climb to where the series holds, by Γ(k + 16) = k·(k + 1)···(k + 15)·Γ(k).
		// The factors pair up, as (k + i)·(k + 15 - i) = k·(k + 15) + i·(15 - i).
		ends := k * (k + stirlingFrom)
		product, slope := ends, 1.0 // the slope is in ends
		for _, rest := range [...]float64{14, 26, 36, 44, 50, 54, 56} {
			slope = slope*(ends+rest) + product
			product *= ends + rest
		}
		value = -Log(product)
		digamma = -(2*k + stirlingFrom) * slope / product
		k += stirlingFrom + 1
	}
	logK := Log(k)
	correction, correctionSlope := stirlingError(k)
	value += (k-0.5)*logK - k + logRootTwoPi + correction
	digamma += logK + (correctionSlope-0.5)/k
	return value, digamma
}

// peakOf returns k·log(k) - k - log Γ(k), the greatest value of k·log(m) - m - log Γ(k).
func peakOf(k, logK float64) float64 {
	if k < stirlingFrom {
		return (k+1)*logK - k - LogGamma(k+1)
	}
	correction, _ := stirlingError(k)
	return logK/2 - logRootTwoPi - correction
}

// peakSlopeOf returns the derivative of peakOf in log(k), which is k·(log(k) - digamma(k)).
func peakSlopeOf(k, logK float64) float64 {
	if k >= stirlingFrom {
		_, slope := stirlingError(k)
		return 0.5 - slope
	}
	// Climb to where the series holds, by digamma(k + 1) = digamma(k) + 1/k, two steps at a time.
	climbed := k + 1
	steps := 0.0
	for ; climbed < stirlingFrom; climbed += 2 {
		steps += (2*climbed + 1) / (climbed * (climbed + 1))
	}
	_, slope := stirlingError(climbed)
	return 1 + numeric.Times(k, logK-Log(climbed)+(0.5-slope)/climbed+steps)
}

// peakFall returns the derivative of peak(k) - peak(total) in log(k), where total = k + rest.
func peakFall(k, total *positive, rest float64) float64 {
	// For large k the two slopes are nearly equal, so their series are subtracted term by term.
	const large = 1e4
	if k.value > large {
		share := rest / total.value
		return share/2 + share*(2-share)/(12*k.value)
	}
	return k.peakSlope() - k.over(total)*total.peakSlope()
}

// digammaRise returns digamma(k + rise) - digamma(k).
func digammaRise(k, rise float64) float64 {
	if rise == 0 {
		return 0
	}
	from := positiveOf(k)
	to := positiveOf(k + rise)
	return math.Log1p(rise/k) + peakFall(&from, &to, rise)/k
}

// deviance returns m - k - k·log(m/k), and also k·log(m/k). It is given gap = m - k, and
// logRatio = log(m/k), which it does not use where the result would cancel.
func deviance(k, gap, logRatio float64) (value, kLogRatio float64) {
	if math.Abs(gap) < 0.1*k {
		// With v = (m - k)/(m + k), log(m/k) = 2·(v + v³/3 + v⁵/5 + …).
		v := gap / (2*k + gap)
		s := v * v
		series := 1.0/3 + s*(1.0/5+s*(1.0/7+s*(1.0/9+s*(1.0/11+s*(1.0/13)))))
		value = v * (gap - 2*k*s*series)
		return value, gap - value
	}
	kLogRatio = numeric.Times(k, logRatio)
	return gap - kLogRatio, kLogRatio
}

// logFactorials holds log(n!) for the counts that are small enough for the plain formulas.
var logFactorials = func() (table [512]float64) {
	for n := range table {
		table[n] = LogGamma(float64(n + 1))
	}
	return table
}()

// smallLogFactorial returns log(n!), and whether n is in the table.
func smallLogFactorial(n float64) (value float64, found bool) {
	index := int(n)
	if uint(index) < uint(len(logFactorials)) && float64(index) == n {
		return logFactorials[index], true
	}
	return 0, false
}
