package dist

import "math"

// Bernoulli has the parameter p, the chance of a 1.
type Bernoulli struct{}

// Eval implements Density.
func (Bernoulli) Eval(x, p, _, _ float64) (logDensity, _, dp, _, _ float64) {
	switch {
	case !(p >= 0 && p <= 1):
		return impossible()
	case x == 1:
		return math.Log(p), 0, 1 / p, 0, 0
	}
	return math.Log1p(-p), 0, -1 / (1 - p), 0, 0
}

// BernoulliLogit has as parameter the log odds of a 1.
type BernoulliLogit struct{}

// Eval implements Density.
func (BernoulliLogit) Eval(x, logit, _, _ float64) (logDensity, _, dLogit, _, _ float64) {
	sign := 2*x - 1
	odds := sign * logit // in favour of what happened
	e := math.Exp(-math.Abs(odds))
	against := 1 / (1 + e)
	if odds > 0 {
		against *= e
	}
	return min(odds, 0) - Log(1+e), 0, sign * against, 0, 0
}

// Binomial has parameters n, the number of trials, and p.
type Binomial struct{}

// Eval implements Density.
func (Binomial) Eval(x, n, p, _ float64) (logDensity, _, _, dp, _ float64) {
	if !(p >= 0 && p <= 1 && x <= n) {
		return impossible()
	}
	hits, hitSlope := powerTerm(x, p, math.Log(p))
	misses, missSlope := powerTerm(n-x, 1-p, math.Log1p(-p))
	return logFactorial(n) - logFactorial(x) - logFactorial(n-x) + hits + misses, 0, 0, hitSlope - missSlope, 0
}

// Poisson has the parameter rate, its mean.
type Poisson struct{}

// Eval implements Density.
func (Poisson) Eval(x, rate, _, _ float64) (logDensity, _, dRate, _, _ float64) {
	if !(rate >= 0 && rate < inf) {
		return impossible()
	}
	power, slope := powerTerm(x, rate, math.Log(rate))
	return power - rate - logFactorial(x), 0, slope - 1, 0, 0
}

// smallFactorials spares a call of Lgamma for each row of data.
var smallFactorials = func() (table [256]float64) {
	for n := range table {
		table[n] = lgamma(float64(n + 1))
	}
	return table
}()

func logFactorial(n float64) float64 {
	if n >= 0 && n < float64(len(smallFactorials)) {
		return smallFactorials[int(n)]
	}
	return lgamma(n + 1)
}
