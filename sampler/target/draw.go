package target

import (
	"math"
	"math/rand/v2"
)

// This file makes every built-in target a sampler.Drawer.

// keepTruth lets a target draw from its true marginals.
func (b *builtin) keepTruth(truth []*Marginal) { b.truth = truth }

// drawByInversion draws the only variable, as the quantile of a uniform number.
func (b *builtin) drawByInversion(random *rand.Rand) float64 {
	share := random.Float64()
	for share == 0 { // its quantile may be infinite
		share = random.Float64()
	}
	// The density may be infinite on a bound, so a draw that rounds to one is kept just inside.
	return b.support[0].Interior().Nearest(b.truth[0].Quantile(share))
}

// Draw implements sampler.Drawer.
func (u *univariate) Draw(random *rand.Rand, x, _ []float64) float64 {
	x[0] = u.drawByInversion(random)
	return u.LogDensity(x)
}

// Draw implements sampler.Drawer.
func (s *sketch) Draw(random *rand.Rand, x, _ []float64) float64 {
	x[0] = s.drawByInversion(random)
	return s.LogDensity(x)
}

// Draw implements sampler.Drawer.
func (g *gaussian) Draw(random *rand.Rand, x, _ []float64) float64 {
	x[0] = g.mean + g.sd*random.NormFloat64()
	for i := 1; i < len(x); i++ {
		x[i] = g.mean + g.rho*(x[i-1]-g.mean) + g.innovationSD*random.NormFloat64()
	}
	return g.LogDensity(x)
}

// Draw implements sampler.Drawer.
func (m *mixture) Draw(random *rand.Rand, x, _ []float64) float64 {
	share := random.Float64()
	k := 0
	for k < len(m.modes)-1 && share >= m.modes[k].weight {
		share -= m.modes[k].weight
		k++
	}
	for i, center := range m.modes[k].center {
		x[i] = center + random.NormFloat64()/math.Sqrt(m.precision)
	}
	return m.LogDensity(x)
}

// Draw implements sampler.Drawer.
func (b *bivariate) Draw(random *rand.Rand, x, _ []float64) float64 {
	x[0], x[1] = b.draw(random)
	return b.LogDensity(x)
}
