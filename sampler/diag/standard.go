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
	// falseAlarmRate is the share of good runs in which chance may take some R-hat over its limit.
	falseAlarmRate = 0.002
	// highestRhatLimit caps that limit, however many variables there are.
	highestRhatLimit = 1.05
	// manyVariables is the number of variables above which each needs a little less ESS.
	manyVariables = 100
)

// AllowForChance adjusts each variable's limits to the number of variables. In nearly every good
// run of 1,000 draws, the worst of 2,000 R-hats is over 1.01. So the limit is raised by the
// difference between what chance can do to the worst of all the R-hats and to a single one.
// [Judge] calls it, and calling it again changes nothing.
func (e *Evidence) AllowForChance() {
	if e.limitsAdjusted {
		return
	}
	e.limitsAdjusted = true
	variables := float64(e.judgedCount())
	if variables < 2 {
		return
	}

	// In a good run, the variance between the means of the half chains, as a ratio to its expected
	// value, is a chi-squared variable divided by its degrees of freedom.
	chiSquared := distuv.ChiSquared{K: float64(2*e.Chains - 1)}
	// Each variable has two R-hats that can fail: that of its bulk, and that of its tails.
	const ratePerRhat = falseAlarmRate / 2
	ratioForOne := chiSquared.Quantile(1-ratePerRhat) / chiSquared.K
	ratioForAll := chiSquared.Quantile(1-ratePerRhat/variables) / chiSquared.K
	rhatLimit := func(half halfChain) float64 {
		excessOfOne := max(half.rhatAt(ratioForOne)-MaxRhat, 0)
		limit := min(half.rhatAt(ratioForAll)-excessOfOne, highestRhatLimit)
		return math.Round(1000*limit) / 1000
	}

	// An ESS is a noisy estimate too: the least of thousands can be under half of its true value.
	essNeeded := float64(ESSPerChain * e.Chains)
	essNoise := max(math.Log(variables/manyVariables), 0) / math.Sqrt(essNeeded)

	for i := range e.Variables {
		s := &e.Variables[i]
		s.essNoise = essNoise
		s.rhatLimit = rhatLimit(s.half)
		s.wholeRhatLimit = rhatLimit(s.wholeHalf)
	}
}

// halfChain is the length and the average ESS of the half chains that an R-hat compares.
// It is computed only for an R-hat over MaxRhat, and is zero otherwise.
type halfChain struct{ length, ess float64 }

// halfChainOf takes the ESS from the variance within the halves alone. Otherwise a chain that
// stands apart would lower the ESS, and so raise the limit that is meant to catch it.
func halfChainOf(halves *centeredChains) halfChain {
	totalESS := halves.essGivenVariance(halves.variance)
	return halfChain{
		length: float64(halves.length),
		ess:    totalESS / float64(len(halves.means)),
	}
}

// rhatAt returns the R-hat of such half chains when the variance between their means
// is ratio times its expected value in a good run.
func (h halfChain) rhatAt(ratio float64) float64 {
	if !isPositive(h.ess) {
		return 1
	}
	return math.Sqrt(1 - 1/h.length + ratio/max(h.ess, ESSPerChain/2))
}

// RhatLimit returns the highest R-hat with which the variable passes.
func (s *Summary) RhatLimit() float64 {
	if s.ofWalkers {
		return MaxWalkerRhat
	}
	return max(s.rhatLimit, MaxRhat)
}

func (s *Summary) hasHighRhat() bool { return s.Rhat > s.RhatLimit() }

// ESSNeeded returns the bulk and tail ESS that the variable must have.
func (s *Summary) ESSNeeded(chains int) float64 {
	if s.ofWalkers {
		const least = 4 * ESSPerChain // as for the usual four chains
		return float64(max(ESSPerWalker*chains, least))
	}
	return math.Round(ESSPerChain * float64(chains) / (1 + s.essNoise))
}

// Trouble measures how far the variable is from the standard of convergence. It is above 1 if
// R-hat or ESS fails, and is roughly the factor by which the chains must grow for both to pass.
// It is 0 for a variable that cannot be judged.
func (s *Summary) Trouble(chains int) float64 {
	if !s.Judged() {
		return 0
	}
	byRhat := (s.Rhat - 1) / (s.RhatLimit() - 1)
	byESS := s.ESSNeeded(chains) / s.LeastESS()
	if s.hasStray {
		const ofStray = 2 // no growth would mend it, so this only sets its place among the others
		return max(byRhat, byESS, ofStray)
	}
	return max(byRhat, byESS)
}

// Fails reports whether the variable's R-hat or ESS is short of the standard.
func (s *Summary) Fails(chains int) bool { return s.Trouble(chains) > 1 }
