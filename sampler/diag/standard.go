package diag

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// The standard of convergence for one variable, besides having no divergences.
const (
	MaxRhat     = 1.01
	ESSPerChain = 100
	MinEBFMI    = 0.3
)

const (
	// falseAlarms is the share of good runs in which chance may take some R-hat over its limit.
	falseAlarms = 0.002
	// highestLimit is the most that any number of variables can raise that limit to.
	highestLimit = 1.05
	// manyVariables is the number above which a little less ESS is asked of each.
	manyVariables = 100
)

// AllowForChance fits each variable's limits to the number of variables. The worst of
// 2,000 R-hats is over 1.01 in nearly every good run of 1,000 draws, so the limit
// rises by as much as the worst of so many strays further than a single one does.
// [Judge] calls it, and calling it again changes nothing.
func (e *Evidence) AllowForChance() {
	if e.allowed {
		return
	}
	e.allowed = true
	judged := 0.0
	for i := range e.Variables {
		if e.Variables[i].Judged() {
			judged++
		}
	}
	if judged < 2 {
		return
	}
	// Each variable has two chances to fail: by its bulk, and by its tails.
	halves := distuv.ChiSquared{K: float64(2*e.Chains - 1)}
	ofOne := halves.Quantile(1-falseAlarms/2) / halves.K
	ofAll := halves.Quantile(1-falseAlarms/2/judged) / halves.K
	limit := func(half halfChain) float64 {
		raised := half.rhat(ofAll) - max(half.rhat(ofOne)-MaxRhat, 0)
		return math.Round(1000*min(raised, highestLimit)) / 1000
	}
	// An ESS is a noisy estimate too, and the least of thousands can be under half of the truth.
	essNoise := max(math.Log(judged/manyVariables), 0) / math.Sqrt(float64(ESSPerChain*e.Chains))
	for i := range e.Variables {
		s := &e.Variables[i]
		s.essNoise = essNoise
		s.rhatLimit, s.wholeLimit = limit(s.half), limit(s.wholeHalf)
	}
}

// halfChain is a typical one of the halves that an R-hat compares. It is zero if R-hat is low.
type halfChain struct{ length, ess float64 }

// halfChainOf goes by the variance within the halves, so that a chain apart does not raise its own limit.
func halfChainOf(halves *centered) halfChain {
	return halfChain{float64(halves.length), halves.essAgainst(halves.variance) / float64(len(halves.means))}
}

// rhat returns the R-hat of halves whose means vary so many times as much as they do on average
// in a good run. There, that ratio is a chi-squared variable over its degrees of freedom.
func (h halfChain) rhat(ratio float64) float64 {
	if !(h.ess > 0) {
		return 1
	}
	return math.Sqrt(1 - 1/h.length + ratio/max(h.ess, ESSPerChain/2))
}

// RhatLimit returns the R-hat that the variable may have.
func (s *Summary) RhatLimit() float64 { return max(s.rhatLimit, MaxRhat) }

// ESSNeeded returns the bulk and tail ESS that the variable must have.
func (s *Summary) ESSNeeded(chains int) float64 {
	return math.Round(ESSPerChain * float64(chains) / (1 + s.essNoise))
}

// Trouble is above 1 for a variable that falls short of the standard, and greater the further it does.
func (s *Summary) Trouble(chains int) float64 {
	if !s.Judged() {
		return 0
	}
	return max((s.Rhat-1)/(s.RhatLimit()-1), s.ESSNeeded(chains)/s.LeastESS())
}
