package dist

import "math"

// chance is a probability p and its complement q, with their logs. Each has all its digits.
type chance struct{ p, q, logP, logQ float64 }

func chanceOf(logit float64) chance {
	smallerOdds := Exp(-math.Abs(logit))
	larger := 1 / (1 + smallerOdds)
	logLarger := -Log1p(smallerOdds)
	if logit < 0 {
		return chance{p: smallerOdds * larger, q: larger, logP: logit + logLarger, logQ: logLarger}
	}
	return chance{p: larger, q: smallerOdds * larger, logP: logLarger, logQ: logLarger - logit}
}

// complement swaps p and q.
func (c chance) complement() chance { return chance{p: c.q, q: c.p, logP: c.logQ, logQ: c.logP} }
