package target

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler"
)

// component is one normal distribution in a mixture.
type component struct{ weight, mean, sd float64 }

// density leaves out the weight. It is evaluated for every frame, so it avoids distuv.Normal's
// Prob, which takes a logarithm.
func (c component) density(x float64) float64 {
	const negligibleSquare = 1400 // beyond this, exp(-z²/2) is about to underflow
	z := (x - c.mean) / c.sd
	if z*z < negligibleSquare {
		return math.Exp(-z*z/2) / (c.sd * math.Sqrt2 * math.SqrtPi)
	}
	return 0
}

func normalMarginal(mean, sd float64) *Marginal {
	return normalMixture([]component{{weight: 1, mean: mean, sd: sd}})
}

// normalMixture returns the marginal that is a weighted sum of normals. The weights sum to one.
func normalMixture(components []component) *Marginal {
	var mean, variance float64
	for _, c := range components {
		mean += c.weight * c.mean
	}
	for _, c := range components {
		variance += c.weight * (c.sd*c.sd + (c.mean-mean)*(c.mean-mean))
	}
	density := func(x float64) (total float64) {
		for _, c := range components {
			total += c.weight * c.density(x)
		}
		return total
	}
	cdf := func(x float64) (total float64) {
		for _, c := range components {
			total += c.weight * distuv.Normal{Mu: c.mean, Sigma: c.sd}.CDF(x)
		}
		return total
	}
	return NewMarginal(mean, math.Sqrt(variance), density, cdf, sampler.RealLine())
}

// averagedNormal returns the marginal of a variable that is normal once a standard normal z is
// given. It integrates over z by the trapezoid rule, which is as accurate as floating point
// allows for so smooth an integrand.
func averagedNormal(given func(z float64) (mean, sd float64)) *Marginal {
	const (
		spacing       = 0.125
		nodesEachSide = 64 // so z runs from -8 to 8
	)
	var components []component
	for i := -nodesEachSide; i <= nodesEachSide; i++ {
		z := spacing * float64(i)
		weight := spacing * distuv.UnitNormal.Prob(z)
		mean, sd := given(z)
		components = append(components, component{weight: weight, mean: mean, sd: sd})
	}
	return normalMixture(components)
}
