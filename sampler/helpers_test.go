package sampler_test

import (
	"math"
	"slices"
	"testing"

	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

// problem returns the built-in target of that name.
func problem(t testing.TB, name string) *target.Problem {
	t.Helper()
	p, _, err := target.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// testChain is a chain of any sampler. For an ensemble it is the first walker, and brings the
// others along with it.
type testChain struct {
	*sampler.Chain
	others   []*sampler.Chain
	ensemble *sampler.Ensemble
}

// newChain gives any other walkers the same start.
func newChain(t testing.TB, density sampler.Target, config sampler.Config) *testChain {
	t.Helper()
	others := sampler.FewestWalkers(len(config.Start)) + 3
	return newChainAmong(t, density, config, slices.Repeat([][]float64{config.Start}, others))
}

// newChainAmong takes the starts of the other walkers, which only an ensemble uses.
func newChainAmong(
	t testing.TB, density sampler.Target, config sampler.Config, otherStarts [][]float64,
) *testChain {
	t.Helper()
	first, err := sampler.NewChain(density, config)
	if err != nil {
		t.Fatal(err)
	}
	if algorithm, _ := sampler.Find(config.Algorithm); !algorithm.Ensemble {
		return &testChain{Chain: first}
	}
	walkers := []*sampler.Chain{first}
	for _, start := range otherStarts {
		config.Start = start
		config.Stream += 1 << 32
		walker, err := sampler.NewChain(density, config)
		if err != nil {
			t.Fatal(err)
		}
		walkers = append(walkers, walker)
	}
	ensemble, err := sampler.Couple(walkers)
	if err != nil {
		t.Fatal(err)
	}
	return &testChain{Chain: first, others: walkers[1:], ensemble: ensemble}
}

// stepOthers moves every walker but the first, whose turn always comes last.
func (c *testChain) stepOthers(move *sampler.Transition) {
	if c.ensemble == nil {
		return
	}
	for _, half := range c.ensemble.Halves() {
		for _, i := range half {
			if i > 0 {
				c.others[i-1].Step(move)
			}
		}
	}
}

func (c *testChain) Step(move *sampler.Transition) {
	c.stepOthers(move)
	c.Chain.Step(move)
}

func (c *testChain) Watch() *sampler.Detail {
	c.stepOthers(new(sampler.Transition))
	return c.Chain.Watch()
}

func (c *testChain) Checkpoint() []sampler.Checkpoint {
	checkpoints := []sampler.Checkpoint{c.Chain.Checkpoint()}
	for _, walker := range c.others {
		checkpoints = append(checkpoints, walker.Checkpoint())
	}
	return checkpoints
}

func (c *testChain) Restore(checkpoints []sampler.Checkpoint) {
	c.Chain.Restore(checkpoints[0])
	for i, walker := range c.others {
		walker.Restore(checkpoints[i+1])
	}
}

// stepper is a *sampler.Chain or a *testChain.
type stepper interface {
	Step(*sampler.Transition)
	X() []float64
	Err() error
}

// stepAbove returns the step size that is so far above the least that a sampler allows.
func stepAbove(algorithm sampler.Algorithm, step float64) float64 {
	return max(algorithm.StepFloor+step, math.Nextafter(algorithm.StepFloor, math.Inf(1)))
}

// startAt returns a start at which every variable of the target has the same value.
func startAt(x float64, density sampler.Target) []float64 {
	return slices.Repeat([]float64{x}, len(density.Support()))
}

// forEachAlgorithm runs a subtest for every sampler, so that a new one is tested with no edit.
func forEachAlgorithm(t *testing.T, test func(*testing.T, sampler.Algorithm)) {
	t.Helper()
	for _, algorithm := range sampler.Algorithms {
		t.Run(algorithm.Name, func(t *testing.T) { test(t, algorithm) })
	}
}

// draw returns n draws of each variable, and how each went.
func draw(t testing.TB, chain stepper, n int) ([][]float64, []sampler.Transition) {
	t.Helper()
	columns := make([][]float64, len(chain.X()))
	moves := make([]sampler.Transition, n)
	for i := range moves {
		chain.Step(&moves[i])
		for v, x := range chain.X() {
			columns[v] = append(columns[v], x)
		}
	}
	if err := chain.Err(); err != nil {
		t.Fatal(err)
	}
	return columns, moves
}

// kolmogorovLimit is exceeded by chance about once in 100,000 tries.
const kolmogorovLimit = 2.47

// kolmogorov returns √n times the distance of values from the uniform distribution.
// It sorts the values.
func kolmogorov(values []float64) float64 {
	slices.Sort(values)
	n := float64(len(values))
	distance := 0.0
	for i, value := range values {
		expected := (float64(i) + 0.5) / n
		distance = max(distance, math.Abs(value-expected))
	}
	return distance * math.Sqrt(n)
}

// expectMean checks a chain's mean to within four and a half Monte Carlo standard errors.
// The chain must also have mixed well enough for that error to be estimated.
func expectMean(t *testing.T, what string, values []float64, want float64) {
	t.Helper()
	summary := new(diag.Workspace).Summarise(what, [][]float64{values})
	closeEnough := math.Abs(summary.Mean-want) < 4.5*summary.MCSE
	mixed := summary.ESSBulk > 100
	if !closeEnough || !mixed {
		t.Errorf("%s: mean %.5g ± %.2g with ESS %.0f, want %.5g",
			what, summary.Mean, summary.MCSE, summary.ESSBulk, want)
	}
}

// squaredDistances returns the square of each value's distance from a centre.
func squaredDistances(values []float64, center float64) []float64 {
	squares := make([]float64, len(values))
	for i, value := range values {
		squares[i] = (value - center) * (value - center)
	}
	return squares
}
