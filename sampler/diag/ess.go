package diag

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// centered is chains of equal length, end to end, each less its own mean.
type centered struct {
	values   []float64
	length   int
	means    []float64
	variance float64   // within a chain, on average, dividing by length
	spectral []float64 // the autocovariance at every lag, once many are wanted
}

// center subtracts each chain's mean, in place.
func center(values []float64, length int) *centered {
	c := &centered{values: values, length: length}
	for chain := range slices.Chunk(values, length) {
		origin := chain[0] // so that a constant chain comes out as exact zeros
		floats.AddConst(-origin, chain)
		mean := floats.Sum(chain) / float64(length)
		floats.AddConst(-mean, chain)
		c.means = append(c.means, origin+mean)
	}
	c.variance = c.autocovariance(0)
	return c
}

// autocovariance averages over the chains. Well-mixed chains need only a few
// lags, for which dot products are far cheaper than a Fourier transform.
func (c *centered) autocovariance(lag int) float64 {
	const worthATransform = 256
	if lag >= worthATransform {
		if c.spectral == nil {
			c.transform()
		}
		return c.spectral[lag]
	}
	total := 0.0
	for chain := range slices.Chunk(c.values, c.length) {
		total += floats.Dot(chain[lag:], chain[:c.length-lag])
	}
	return total / float64(len(c.values))
}

func (c *centered) transform() {
	size := 1 << bits.Len(uint(2*c.length-1))
	fft := fourier.NewFFT(size)
	padded, coefficients, power := make([]float64, size), make([]complex128, size/2+1), make([]complex128, size/2+1)
	for chain := range slices.Chunk(c.values, c.length) {
		copy(padded, chain)
		for i, z := range fft.Coefficients(coefficients, padded) {
			power[i] += complex(real(z)*real(z)+imag(z)*imag(z), 0)
		}
	}
	c.spectral = fft.Sequence(padded, power)
	floats.Scale(1/(float64(size)*float64(len(c.values))), c.spectral)
}

// variances returns the unbiased variance within chains, and the estimate that adds the variance between them.
func (c *centered) variances() (within, total float64) {
	n := float64(c.length)
	return c.variance * n / (n - 1), c.variance + stat.Variance(c.means, nil)
}

func (c *centered) rhat() float64 {
	within, total := c.variances()
	return math.Sqrt(total / within)
}

func (c *centered) ess() float64 {
	_, total := c.variances()
	return c.essAgainst(total)
}

// essAgainst takes the variance of the draws as given. It sums autocorrelations in pairs
// while the pairs stay positive, and never lets a pair exceed the one before (Geyer 1992).
func (c *centered) essAgainst(total float64) float64 {
	within, _ := c.variances()
	if c.length < 3 || !(total > 0) {
		return math.NaN()
	}
	correlation := func(lag int) float64 { return 1 - (within-c.autocovariance(lag))/total }
	even, odd := 1.0, correlation(1)
	sum, ceiling, lag := 0.0, math.Inf(1), 0
	for lag < c.length-5 && even+odd > 0 {
		ceiling = min(ceiling, even+odd)
		sum += ceiling
		lag += 2
		even, odd = correlation(lag), correlation(lag+1)
	}
	if lag == 0 {
		sum = 1 // posterior counts lag 0 even when it has summed no pair
	}
	if even+odd < 0 {
		even = max(even, 0)
	}
	draws := float64(len(c.values))
	return draws / max(2*sum-1+even, 1/math.Log10(draws))
}

// Autocorrelation returns the correlation of a draw with the one 0, 1, ... lags-1
// draws later, averaged over chains. It is nil for constant or too few draws.
func Autocorrelation(chains [][]float64, lags int) []float64 {
	length := shortest(chains)
	if length < 2 {
		return nil
	}
	var values []float64
	for _, chain := range chains {
		values = append(values, chain[len(chain)-length:]...)
	}
	c := center(values, length)
	if !(c.variance > 0) {
		return nil
	}
	correlations := make([]float64, min(lags, length))
	for lag := range correlations {
		correlations[lag] = c.autocovariance(lag) / c.variance
	}
	return correlations
}

// EBFMI is the energy Bayesian fraction of missing information of one chain
// (Betancourt 2016): how well fresh momentum explores the energies.
func EBFMI(energies []float64) float64 {
	if len(energies) < 3 {
		return math.NaN()
	}
	jumps := floats.Distance(energies[1:], energies[:len(energies)-1], 2)
	return jumps * jumps / float64(len(energies)) / stat.Variance(energies, nil)
}

func shortest(chains [][]float64) int {
	if len(chains) == 0 {
		return 0
	}
	return len(slices.MinFunc(chains, func(a, b []float64) int { return len(a) - len(b) }))
}
