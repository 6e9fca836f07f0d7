package diag_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler/diag"
)

// runSize is the size of a simulated run.
type runSize struct{ chains, length, variables int }

func (s runSize) String() string { return fmt.Sprintf("%dx%dx%d", s.chains, s.length, s.variables) }

// judgeIndependent gives the verdict on a run of independent normal draws.
// The offset is added to the first variable, v0, in the last chain.
func judgeIndependent(size runSize, random *rand.Rand, offset float64) diag.Verdict {
	evidence := &diag.Evidence{Chains: size.chains, Length: size.length, EBFMI: math.NaN()}
	var w diag.Workspace
	draws := make([]float64, size.chains*size.length)
	chains := slices.Collect(slices.Chunk(draws, size.length))
	for v := range size.variables {
		for i := range draws {
			draws[i] = random.NormFloat64()
		}
		if v == 0 {
			floats.AddConst(offset, chains[size.chains-1])
		}
		evidence.Variables = append(evidence.Variables, w.Summarise(fmt.Sprintf("v%d", v), chains))
	}
	return diag.Judge(evidence, diag.Remedies{})
}

func passes(v diag.Verdict) bool { return v.Level == diag.Converged }

func fails(v diag.Verdict) bool { return !passes(v) }

// missesTheOffset reports whether a verdict fails to name both v0 and the last of four chains.
func missesTheOffset(v diag.Verdict) bool {
	namesVariable := strings.Contains(v.Text, " v0 ")
	namesChain := strings.Contains(strings.ToLower(v.Text), "chain 4 ")
	return !namesVariable || !namesChain
}

func TestGoodRunsSeldomFail(t *testing.T) {
	t.Parallel()
	const (
		runs        = 40
		allowedRate = 0.02
		expected    = runs * allowedRate
	)
	random := rand.New(rand.NewPCG(1, 1))
	// With a limit of 1.01 for any number of variables, a third of these would fail.
	sizes := []runSize{
		{chains: 4, length: 250, variables: 200},
		{chains: 1, length: 1000, variables: 200},
	}
	for _, size := range sizes {
		failures := 0.0
		for range runs {
			if fails(judgeIndependent(size, random, 0)) {
				failures++
			}
		}
		if failures > expected+3*math.Sqrt(expected) {
			t.Errorf("%v: %v of %d failed", size, failures, runs)
		}
	}
}

func TestOneChainOffInOneVariableIsNamed(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(2, 1))
	for range 10 {
		verdict := judgeIndependent(runSize{chains: 4, length: 250, variables: 300}, random, 0.7)
		if passes(verdict) || missesTheOffset(verdict) {
			t.Error(verdict.Text)
		}
	}
}

// R-hat stays under 1.01 here, since it averages over the chains.
func TestOneChainOffAmongDozensIsNamed(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(4, 1))
	for _, chains := range []int{16, 64} {
		size := runSize{chains: chains, length: 2000, variables: 3}
		verdict := judgeIndependent(size, random, 0.55)
		want := fmt.Sprintf("Chain %d is stuck apart from the rest in v0", chains)
		if verdict.Level != diag.Failing || !strings.HasPrefix(verdict.Text, want) {
			t.Errorf("%v: %s", size, verdict.Text)
		}
		size.length, size.variables = 200, 100
		if verdict := judgeIndependent(size, random, 0); verdict.Level == diag.Failing {
			t.Errorf("%v, with no offset: %s", size, verdict.Text)
		}
	}
}

// judgeDrawn gives the verdict on one variable, whose draws depend on the number of the chain.
func judgeDrawn(chains, length int, draw func(chain int) float64) diag.Verdict {
	draws := make([][]float64, chains)
	for c := range draws {
		for range length {
			draws[c] = append(draws[c], draw(c))
		}
	}
	evidence := &diag.Evidence{Chains: chains, Length: length, EBFMI: math.NaN()}
	evidence.Variables = []diag.Summary{new(diag.Workspace).Summarise("z", draws)}
	return diag.Judge(evidence, diag.Remedies{})
}

func TestAChainIsStuckOnlyIfItShouldHaveMoved(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 1))
	event := func(chance float64) float64 { return math.Floor(random.Float64() + chance) }
	for _, chains := range []int{4, 16, 64} {
		// About a third of these chains see no event.
		if v := judgeDrawn(chains, 1000, func(int) float64 { return event(0.001) }); fails(v) {
			t.Errorf("%d chains with a rare event: %s", chains, v.Text)
		}
		chances := slices.Repeat([]float64{0.1}, chains)
		chances[2] = 0
		exceptThird := func(chain int) float64 { return event(chances[chain]) }
		if v := judgeDrawn(chains, 1000, exceptThird); !strings.HasPrefix(v.Text, "Chain 3 ") {
			t.Errorf("%d chains, of which one is frozen: %s", chains, v.Text)
		}
	}
}

func TestOneNarrowChainAmongDozensIsNamed(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(6, 1))
	sds := slices.Repeat([]float64{1}, 64)
	sds[2] = 0.3
	v := judgeDrawn(len(sds), 1000, func(c int) float64 { return sds[c] * random.NormFloat64() })
	if !strings.HasPrefix(v.Text, "Chain 3 differs from the rest in the spread of z") {
		t.Error(v.Text)
	}
}

// BenchmarkCalibration reports how often the verdict is wrong, in -benchtime runs of each size.
func BenchmarkCalibration(b *testing.B) {
	reportRate := func(name string, size runSize, offset float64, isWrong func(diag.Verdict) bool) {
		b.Run(fmt.Sprintf("%s/%v", name, size), func(b *testing.B) {
			random := rand.New(rand.NewPCG(3, uint64(size.variables)))
			wrong := 0.0
			for b.Loop() {
				if isWrong(judgeIndependent(size, random, offset)) {
					wrong++
				}
			}
			b.ReportMetric(100*wrong/float64(b.N), "%")
		})
	}
	goodSizes := []runSize{
		{chains: 4, length: 250},
		{chains: 4, length: 1000},
		{chains: 1, length: 1000},
	}
	for _, size := range goodSizes {
		for _, variables := range []int{1, 10, 100, 2000} {
			size.variables = variables
			reportRate("failed", size, 0, fails)
		}
	}
	for _, length := range []int{250, 1000} {
		size := runSize{chains: 4, length: length, variables: 300}
		reportRate("passed", size, 0.7, passes)
		reportRate("unnamed", size, 0.7, missesTheOffset)
	}
}
