package dist

import "math"

// GammaMinimum is the positive number at which the gamma function is least.
const GammaMinimum = 1.4616321449683623

const (
	logRootTwoPi = 0.918938533204672741780329736406 // log √(2π)

	// A number from tiny to huge has all its digits, and so has its reciprocal.
	tiny    = 1e-300
	huge    = 1e300
	logHuge = 690.0 // a little under log(huge)
)

var inf = math.Inf(1)

// LogGamma returns log |Γ(x)|.
func LogGamma(x float64) float64 {
	value, _ := math.Lgamma(x)
	return value
}

// InvLogit returns 1 / (1 + exp(-x)).
func InvLogit(x float64) float64 {
	smallerOdds := Exp(-math.Abs(x))
	if x < 0 {
		return smallerOdds / (1 + smallerOdds)
	}
	return 1 / (1 + smallerOdds)
}

// LogSumExp returns log(exp(a) + exp(b)).
func LogSumExp(a, b float64) float64 {
	if a == b {
		return a + math.Ln2 // a - b would be NaN if they were infinite
	}
	return max(a, b) + Log1p(Exp(-math.Abs(a-b)))
}

// Log1mExp returns log(1 - exp(x)), for x ≤ 0.
func Log1mExp(x float64) float64 {
	if x > -math.Ln2 {
		return exactLog(-math.Expm1(x))
	}
	return math.Log1p(-math.Exp(x))
}

// LogNormalCDF returns the log of the standard normal CDF, and its derivative.
func LogNormalCDF(z float64) (value, slope float64) {
	const farTail = -20
	if z < farTail {
		// Laplace's continued fraction: density/CDF = d + 1/(d + 2/(d + 3/(d + …))), for d = -z.
		const levels = 10
		slope = -z
		for level := float64(levels); level > 0; level-- {
			slope = level/slope - z
		}
		return -0.5*z*z - logRootTwoPi - math.Log(slope), slope
	}
	density := Exp(-0.5*z*z - logRootTwoPi)
	smallerTail := math.Erfc(math.Abs(z)/math.Sqrt2) / 2
	if z < 0 {
		return Log(smallerTail), density / smallerTail
	}
	return Log1p(-smallerTail), density / (1 - smallerTail)
}

// exactLog is math.Log, which on some processors is wrong for subnormal numbers.
func exactLog(x float64) float64 {
	if x > 0 && x < tiny {
		const shift = 64
		return math.Log(x*(1<<shift)) - shift*math.Ln2
	}
	return math.Log(x)
}

// log1pSeriesLimit is the size up to which 1 + x would lose too many of the digits of x.
const log1pSeriesLimit = 1.0 / 64

// Log1p returns log(1 + x). It is quicker than math.Log1p, and has a relative error below 2e-14.
func Log1p(x float64) float64 {
	if math.Abs(x) > log1pSeriesLimit {
		return Log(1 + x)
	}
	square := x * x
	odd := 1.0/3 + square*(1.0/5+square*(1.0/7))
	even := 1.0/2 + square*(1.0/4+square*(1.0/6+square*(1.0/8)))
	return x + square*(x*odd-even)
}

// isCount reports whether x is one of 0, 1, 2, …
func isCount(x float64) bool { return x >= 0 && x <= math.MaxFloat64 && x == math.Floor(x) }
