package calibration_test

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

type distribution interface {
	draw(random *rand.Rand) float64
	logDensity(y float64) float64
}

var standardLogistic = distuv.Logistic{Mu: 0, S: 1}

type normal struct{ mean, sd float64 }

func (d normal) draw(random *rand.Rand) float64 {
	return d.mean + d.sd*random.NormFloat64()
}

func (d normal) logDensity(y float64) float64 {
	return distuv.Normal{Mu: d.mean, Sigma: d.sd}.LogProb(y)
}

type bernoulliLogit struct{ logit float64 }

func (d bernoulliLogit) draw(random *rand.Rand) float64 {
	return distuv.Bernoulli{P: standardLogistic.CDF(d.logit), Src: random}.Rand()
}

func (d bernoulliLogit) logDensity(y float64) float64 {
	if y == 1 {
		return -math.Log1p(math.Exp(-d.logit))
	}
	return -math.Log1p(math.Exp(d.logit))
}

// negativeBinomial is a Poisson count whose rate is drawn from a gamma.
type negativeBinomial struct{ mean, dispersion float64 }

func (d negativeBinomial) draw(random *rand.Rand) float64 {
	rate := distuv.Gamma{Alpha: d.dispersion, Beta: d.dispersion / d.mean, Src: random}.Rand()
	return distuv.Poisson{Lambda: rate, Src: random}.Rand()
}

func (d negativeBinomial) logDensity(y float64) float64 {
	logWays := -mathext.Lbeta(d.dispersion, y+1) - math.Log(d.dispersion+y)
	p := d.mean / (d.mean + d.dispersion)
	return logWays + y*math.Log(p) + d.dispersion*math.Log1p(-p)
}

// orderedLogistic is 1 plus the number of cuts that lie below eta plus logistic noise.
type orderedLogistic struct {
	eta  float64
	cuts []float64
}

func (d orderedLogistic) draw(random *rand.Rand) float64 {
	hidden := d.eta + standardLogistic.Quantile(random.Float64())
	category := 1.0
	for _, cut := range d.cuts {
		if cut < hidden {
			category++
		}
	}
	return category
}

func (d orderedLogistic) logDensity(y float64) float64 {
	return math.Log(d.atMost(int(y)) - d.atMost(int(y)-1))
}

// atMost is the probability of that category or a lower one.
func (d orderedLogistic) atMost(category int) float64 {
	switch {
	case category < 1:
		return 0
	case category > len(d.cuts):
		return 1
	default:
		return standardLogistic.CDF(d.cuts[category-1] - d.eta)
	}
}

type mixture struct {
	shareOfFirst  float64
	first, second distribution
}

func (d mixture) draw(random *rand.Rand) float64 {
	if random.Float64() < d.shareOfFirst {
		return d.first.draw(random)
	}
	return d.second.draw(random)
}

func (d mixture) logDensity(y float64) float64 {
	return floats.LogSumExp([]float64{
		math.Log(d.shareOfFirst) + d.first.logDensity(y),
		math.Log1p(-d.shareOfFirst) + d.second.logDensity(y),
	})
}
