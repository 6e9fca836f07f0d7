package sampler_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"mixwell/sampler"
	"mixwell/sampler/target"
)

// For any smooth density that vanishes far out, the mean of x[i] times the slope of the log
// density in x[j] is -1 if i is j, and otherwise 0. That checks what the marginals cannot:
// how the variables go together.
func TestExactDrawsHaveTheRightJointDistribution(t *testing.T) {
	const draws = 20_000
	for _, entry := range target.Gallery {
		density, ok := problem(t, entry.Name).New().(sampler.Differentiable)
		if !ok || len(density.Support()) != 2 {
			continue
		}
		config := sampler.Config{Algorithm: "exact", Start: startAt(1, density)}
		columns, _ := draw(t, newChain(t, density, config), draws)
		var products [2][2][]float64
		gradient := make([]float64, 2)
		for n := range draws {
			x := []float64{columns[0][n], columns[1][n]}
			density.LogDensityGradient(x, gradient)
			for i := range 2 {
				for j := range 2 {
					products[i][j] = append(products[i][j], x[i]*gradient[j])
				}
			}
		}
		for i := range 2 {
			expectMean(t, entry.Name, products[i][i], -1)
			expectMean(t, entry.Name, products[i][1-i], 0)
		}
	}
}

// logNormalDrawer is a target with unbounded coordinates of its own.
type logNormalDrawer struct {
	sampler.Target
	sampler.Unbounded
}

func (d logNormalDrawer) Draw(random *rand.Rand, x, q []float64) float64 {
	q[0] = random.NormFloat64()
	d.Constrain(q, x)
	return d.LogDensity(x)
}

func TestExactKeepsUnboundedCoordinates(t *testing.T) {
	density, ok := problem(t, "lognormal").New().(sampler.Differentiable)
	if !ok {
		t.Fatal("lognormal has no gradient")
	}
	drawer := logNormalDrawer{Target: density, Unbounded: sampler.NewUnbounded(density)}
	chain := newChain(t, drawer, sampler.Config{Algorithm: "exact", Start: []float64{1}})
	for range 2 {
		draw(t, chain, 3)
		if math.Exp(chain.Q()[0]) != chain.X()[0] {
			t.Errorf("q is %v, and x is %v", chain.Q(), chain.X())
		}
		if err := chain.MoveTo([]float64{2}); err != nil {
			t.Fatal(err)
		}
	}
}
