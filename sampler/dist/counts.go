package dist

import "math"

// This file has the discrete families. Their x is always data, so they give no derivative in it.

// Bernoulli has the parameter p, the chance of a 1.
type Bernoulli struct{}

// Eval implements Density.
func (Bernoulli) Eval(x, p, _, _ float64) (logDensity, _, dp, _, _ float64) {
	if !isProbability(p) {
		return zeroDensity()
	}
	if x == 1 {
		return math.Log(p), 0, 1 / p, 0, 0
	}
	return math.Log1p(-p), 0, -1 / (1 - p), 0, 0
}

// BernoulliLogit has as parameter the log odds of a 1.
type BernoulliLogit struct{}

// Eval implements Density. With t the log odds of the outcome x, the log density is
// -log(1 + exp(-t)). It is worked out from exp(-|t|), which cannot overflow.
func (BernoulliLogit) Eval(x, logit, _, _ float64) (logDensity, _, dLogit, _, _ float64) {
	sign := 2*x - 1 // +1 for a 1, and -1 for a 0
	t := sign * logit
	smallerOdds := math.Exp(-math.Abs(t))
	chanceOfOther := 1 / (1 + smallerOdds) // of the outcome that is not x
	if t > 0 {
		chanceOfOther *= smallerOdds
	}
	logDensity = min(t, 0) - Log(1+smallerOdds)
	dLogit = sign * chanceOfOther
	return logDensity, 0, dLogit, 0, 0
}

// Binomial has parameters n, the number of trials, and p.
type Binomial struct{}

// Eval implements Density. The log density is log(n choose x) + x·log(p) + (n - x)·log(1 - p).
func (Binomial) Eval(x, n, p, _ float64) (logDensity, _, _, dp, _ float64) {
	valid := isProbability(p) && x <= n
	if !valid {
		return zeroDensity()
	}
	successTerm, dSuccessTerm := logPower(x, p, math.Log(p))
	failureTerm, dFailureTerm := logPower(n-x, 1-p, math.Log1p(-p))
	logChoose := logFactorial(n) - logFactorial(x) - logFactorial(n-x)

	logDensity = logChoose + successTerm + failureTerm
	dp = dSuccessTerm - dFailureTerm
	return logDensity, 0, 0, dp, 0
}

// Poisson has the parameter rate, its mean.
type Poisson struct{}

// Eval implements Density. The log density is x·log(rate) - rate - log(x!).
func (Poisson) Eval(x, rate, _, _ float64) (logDensity, _, dRate, _, _ float64) {
	valid := rate >= 0 && rate < inf
	if !valid {
		return zeroDensity()
	}
	power, dPower := logPower(x, rate, math.Log(rate))
	logDensity = power - rate - logFactorial(x)
	dRate = dPower - 1
	return logDensity, 0, dRate, 0, 0
}

// smallLogFactorials holds log(n!) for small n, which spares a call of Lgamma for each row of data.
var smallLogFactorials = func() (table [256]float64) {
	for n := range table {
		table[n] = lgamma(float64(n + 1))
	}
	return table
}()

func logFactorial(n float64) float64 {
	if n >= 0 && n < float64(len(smallLogFactorials)) {
		return smallLogFactorials[int(n)]
	}
	return lgamma(n + 1)
}
