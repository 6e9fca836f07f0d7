package dist

import "math"

// These are the families' means. Each takes the parameters on the scales of their links.

// meanAt is for a family that is symmetric about its k'th parameter.
func meanAt(k int) func([]float64) float64 {
	return func(params []float64) float64 { return params[k] }
}

func logNormalMean(params []float64) float64 {
	meanLog, sdLog := params[0], math.Exp(params[1])
	return math.Exp(meanLog + sdLog*sdLog/2)
}

func exponentialMean(params []float64) float64 { return math.Exp(-params[0]) }

func gammaMean(params []float64) float64 {
	logShape, logRate := params[0], params[1]
	return math.Exp(logShape - logRate)
}

// invGammaMean is infinite unless the shape is above 1.
func invGammaMean(params []float64) float64 {
	logShape, logScale := params[0], params[1]
	return math.Exp(logScale) / max(math.Expm1(logShape), 0)
}

func weibullMean(params []float64) float64 {
	logShape, logScale := params[0], params[1]
	return math.Exp(logScale + LogGamma(1+math.Exp(-logShape)))
}

func betaMean(params []float64) float64 {
	logA, logB := params[0], params[1]
	return InvLogit(logA - logB)
}

func uniformMean(params []float64) float64 { return params[0]/2 + params[1]/2 }

func bernoulliMean(params []float64) float64 { return InvLogit(params[0]) }

func binomialMean(params []float64) float64 { return params[0] * bernoulliMean(params[1:]) }

func betaBinomialMean(params []float64) float64 { return params[0] * betaMean(params[1:]) }

// countMean is for a family whose first parameter is its mean, on the log scale.
func countMean(params []float64) float64 { return math.Exp(params[0]) }

// orderedMean is 1, plus the chance of being above each cut.
func orderedMean(params []float64) float64 {
	eta, cuts := params[0], params[1:]
	mean := 1.0
	for _, cut := range cuts {
		mean += InvLogit(eta - cut)
	}
	return mean
}
