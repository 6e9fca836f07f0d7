package diag

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// centeredChains is chains of equal length, each with its own mean subtracted.
type centeredChains struct {
	values   []float64 // one chain after another
	length   int       // of each chain
	means    []float64 // that were subtracted
	variance float64   // the average within a chain, with length as the divisor
	allLags  []float64 // the autocovariance at every lag; nil until a long lag is needed
}

// center splits values into chains of the given length, and subtracts each chain's mean in place.
func center(values []float64, length int) *centeredChains {
	c := &centeredChains{values: values, length: length}
	for chain := range slices.Chunk(values, length) {
		// Subtracting the first draw first makes a constant chain come out as exact zeros.
		origin := chain[0]
		floats.AddConst(-origin, chain)
		mean := floats.Sum(chain) / float64(length)
		floats.AddConst(-mean, chain)
		c.means = append(c.means, origin+mean)
	}
	c.variance = c.autocovariance(0)
	return c
}

// firstLagByFFT is the lag from which one transform costs less than a sum for each lag.
const firstLagByFFT = 256

// autocovariance returns the average over the chains at one lag. Well-mixed chains need
// only a few lags, for which dot products are far cheaper than a Fourier transform.
func (c *centeredChains) autocovariance(lag int) float64 {
	if lag >= firstLagByFFT && c.allLags == nil {
		c.allLags = c.autocovariancesByFFT(c.length)
	}
	if c.allLags != nil {
		return c.allLags[lag]
	}
	total := 0.0
	for chain := range slices.Chunk(c.values, c.length) {
		total += floats.Dot(chain[lag:], chain[:c.length-lag])
	}
	return total / float64(len(c.values))
}

// autocovariancesByFFT returns the autocovariance at so many lags, as the inverse transform of
// the power spectrum. Each chain is padded with zeros, so that its end does not wrap around.
func (c *centeredChains) autocovariancesByFFT(lags int) []float64 {
	t := transformOfSize(1 << bits.Len(uint(c.length+lags-1)))
	defer spareTransforms.Put(t)
	clear(t.power)
	clear(t.padded[c.length:])
	for chain := range slices.Chunk(c.values, c.length) {
		copy(t.padded, chain)
		for i, z := range t.Coefficients(t.coefficients, t.padded) {
			t.power[i] += complex(real(z)*real(z)+imag(z)*imag(z), 0)
		}
	}
	sums := t.Sequence(t.padded, t.power)[:lags]
	scale := 1 / (float64(len(t.padded)) * float64(len(c.values)))
	return floats.ScaleTo(make([]float64, lags), scale, sums)
}

// transform is an FFT of one size, with its buffers. Making one costs as much as using it.
type transform struct {
	*fourier.FFT
	padded              []float64
	coefficients, power []complex128
}

var spareTransforms sync.Pool

func transformOfSize(size int) *transform {
	spare, isThere := spareTransforms.Get().(*transform)
	if isThere && spare.Len() == size {
		return spare
	}
	return &transform{
		FFT:          fourier.NewFFT(size),
		padded:       make([]float64, size),
		coefficients: make([]complex128, size/2+1),
		power:        make([]complex128, size/2+1),
	}
}

// withinVariance is the unbiased variance within a chain: W in the paper.
func (c *centeredChains) withinVariance() float64 {
	n := float64(c.length)
	return c.variance * n / (n - 1)
}

// totalVariance adds the variance between the chains to that within them: var⁺ in the paper.
func (c *centeredChains) totalVariance() float64 {
	return c.variance + stat.Variance(c.means, nil)
}

func (c *centeredChains) rhat() float64 {
	return math.Sqrt(c.totalVariance() / c.withinVariance())
}

func (c *centeredChains) ess() float64 {
	return c.essGivenVariance(c.totalVariance())
}

// essGivenVariance returns the ESS of draws that are taken to have the given variance.
// It sums the autocorrelations in pairs while the pairs stay positive, and never lets
// a pair exceed the one before (Geyer 1992).
func (c *centeredChains) essGivenVariance(variance float64) float64 {
	if c.length < 3 || !isPositive(variance) {
		return math.NaN()
	}
	within := c.withinVariance()
	correlation := func(lag int) float64 {
		return 1 - (within-c.autocovariance(lag))/variance
	}

	const unusedLags = 5 // the longest lags have too few terms to be of use
	lag := 0
	even, odd := 1.0, correlation(1)
	smallestPair := math.Inf(1)
	sum := 0.0
	for lag < c.length-unusedLags && even+odd > 0 {
		smallestPair = min(smallestPair, even+odd)
		sum += smallestPair
		lag += 2
		even, odd = correlation(lag), correlation(lag+1)
	}
	if lag == 0 {
		sum = 1 // R's posterior counts lag 0 even when it has summed no pair
	}
	if even+odd < 0 {
		even = max(even, 0)
	}
	autocorrelationTime := 2*sum - 1 + even

	// The ESS of antithetic chains is capped at draws·log₁₀(draws).
	draws := float64(len(c.values))
	return draws / max(autocorrelationTime, 1/math.Log10(draws))
}

// Autocorrelation returns the correlation of a draw with the one 0, 1, ... lags-1
// draws later, averaged over chains. It is nil for constant or too few draws.
func Autocorrelation(chains [][]float64, lags int) []float64 {
	length := shortestLength(chains)
	if length < 2 {
		return nil
	}
	centered := center(slices.Concat(lastDraws(chains, length)...), length)
	if !isPositive(centered.variance) {
		return nil
	}
	correlations := make([]float64, min(lags, length))
	if len(correlations) > firstLagByFFT {
		centered.allLags = centered.autocovariancesByFFT(len(correlations))
	}
	for lag := range correlations {
		correlations[lag] = centered.autocovariance(lag) / centered.variance
	}
	return correlations
}

// EBFMI is the energy Bayesian fraction of missing information of one chain
// (Betancourt 2016). It is low when drawing a fresh momentum changes the energy
// by little, compared with the spread of the energies over the whole chain.
func EBFMI(energies []float64) float64 {
	if len(energies) < 3 {
		return math.NaN()
	}
	jumpNorm := floats.Distance(energies[1:], energies[:len(energies)-1], 2)
	meanSquaredJump := jumpNorm * jumpNorm / float64(len(energies))
	return meanSquaredJump / stat.Variance(energies, nil)
}

// isPositive is false for NaN, so its negation catches more than x <= 0 does.
func isPositive(x float64) bool { return x > 0 }
