package sampler_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

// exactDraw draws from a target without a Markov chain, from its definition.
func exactDraw(name string, p *target.Problem, r *rand.Rand) []float64 {
	z := r.NormFloat64
	switch name {
	case "gaussian":
		x := z()
		return []float64{x, 0.9*x + math.Sqrt(1-0.81)*z()}
	case "banana":
		x := z()
		return []float64{x, (x*x-1)/2 + 0.7*z()}
	case "funnel":
		y := 3 * z()
		return []float64{math.Exp(y/2) * z(), y}
	case "mixture":
		center := [][2]float64{{-3, -2}, {3, -1}, {0, 3}}[[]int{0, 0, 0, 0, 0, 1, 1, 1, 2, 2}[r.IntN(10)]]
		return []float64{center[0] + 0.6*z(), center[1] + 0.6*z()}
	case "donut":
		for { // a circle's length grows with its radius
			if radius, angle := 3+0.3*z(), 2*math.Pi*r.Float64(); 6*r.Float64() < radius {
				return []float64{radius * math.Cos(angle), radius * math.Sin(angle)}
			}
		}
	}
	return []float64{p.Truth[0].Quantile(r.Float64())}
}

// drift starts many chains at exact draws and makes a few transitions. It returns
// √n times the greatest Kolmogorov distance of any marginal from the truth.
func drift(t *testing.T, p *target.Problem, moved sampler.Target, starts [][]float64, config sampler.Config) (distance, movedShare float64) {
	shares := make([][]float64, len(p.Support))
	for i, start := range starts {
		config.Start, config.Stream = start, uint64(i)
		chain, err := sampler.NewChain(moved, config)
		if err != nil {
			t.Fatal(err)
		}
		draw(t, chain, 8)
		for v, x := range chain.X() {
			shares[v] = append(shares[v], p.Truth[v].CDF(x))
		}
		if !slices.Equal(chain.X(), start) {
			movedShare += 1 / float64(len(starts))
		}
	}
	for _, u := range shares {
		distance = max(distance, kolmogorov(u))
	}
	return distance, movedShare
}

func exactStarts(name string, p *target.Problem) [][]float64 {
	r, starts := rand.New(rand.NewPCG(1, 2)), make([][]float64, 2500)
	for i := range starts {
		starts[i] = exactDraw(name, p, r)
	}
	return starts
}

func TestKernelsLeaveTheirTargetUnchanged(t *testing.T) {
	for _, entry := range target.Gallery {
		t.Run(entry.Name, func(t *testing.T) {
			t.Parallel()
			p := problem(t, entry.Name)
			starts := exactStarts(entry.Name, p)
			for _, algorithm := range sampler.Algorithms {
				if algorithm.Name == "tempering" {
					continue // its hot copies have no exact draws to start from; the test below covers it
				}
				config := sampler.Config{Algorithm: algorithm.Name, StepSize: 0.4, Center: starts[0], MaxDepth: 5}
				if distance, moved := drift(t, p, p.New(), starts, config); distance > kolmogorovLimit || moved < 0.02 {
					t.Errorf("%s: distance %.2f from the truth, with %.0f%% of chains moved", algorithm.Name, distance, 100*moved)
				}
			}
		})
	}
}

// withoutJacobian cancels the term that the transform of a positive variable adds.
type withoutJacobian struct{ sampler.Differentiable }

func (w withoutJacobian) LogDensity(x []float64) float64 {
	return w.LogDensityGradient(x, make([]float64, 1))
}

func (w withoutJacobian) LogDensityGradient(x, gradient []float64) float64 {
	logDensity := w.Differentiable.LogDensityGradient(x, gradient)
	gradient[0] -= 1 / x[0]
	return logDensity - math.Log(x[0])
}

func TestBatteryCatchesBrokenKernels(t *testing.T) {
	p := problem(t, "gamma")
	starts := exactStarts("gamma", p)
	for name, config := range map[string]sampler.Config{
		"lognormal":   {Algorithm: "mh", Mistake: sampler.NoHastings},
		"independent": {Algorithm: "mh", Mistake: sampler.NoHastings, Proposal: "independent", Center: []float64{3}},
		"hmc":         {Algorithm: "hmc"}, "nuts": {Algorithm: "nuts"}, "mala": {Algorithm: "mala"},
	} {
		moved := p.New()
		if config.StepSize = 0.4; config.Mistake == "" {
			moved = withoutJacobian{moved.(sampler.Differentiable)}
		}
		if distance, _ := drift(t, p, moved, starts, config); distance < 2*kolmogorovLimit {
			t.Errorf("broken %s went unnoticed: distance %.2f", name, distance)
		}
	}
}

// beyond lists what a kernel is not meant to manage in a short run.
func beyond(algorithm, name string) bool {
	switch name {
	case "bimodal", "mixture":
		return algorithm != "tempering"
	case "funnel", "cauchy":
		return algorithm != "slice" && algorithm != "gibbs"
	case "gaussian(dim=50)", "donut":
		return !slices.Contains([]string{"gibbs", "hmc", "nuts", "slice"}, algorithm)
	}
	return false
}

func TestKernelsConvergeFromABadStart(t *testing.T) {
	for _, preset := range target.Presets() {
		t.Run(preset.Text, func(t *testing.T) {
			t.Parallel()
			p := problem(t, preset.Text)
			start := make([]float64, len(p.Support))
			for v, truth := range p.Truth {
				start[v] = min(truth.Window.Hi+truth.Window.Width()/2, p.Support[v].Hi-1e-4)
			}
			for _, algorithm := range sampler.Algorithms {
				if beyond(algorithm.Name, preset.Text) {
					continue
				}
				chain := newChain(t, p, sampler.Config{Algorithm: algorithm.Name, Start: start, Warmup: 1500, Seed: 3})
				draw(t, chain, 1500)
				columns, _ := draw(t, chain, 40_000/(1+len(start)/5))
				for v, column := range columns[:min(len(columns), 3)] {
					// Through the CDF the truth is uniform, whose first two moments always exist.
					shares, squares := make([]float64, len(column)/4), make([]float64, len(column)/4)
					for i := range shares {
						shares[i] = p.Truth[v].CDF(column[4*i])
						squares[i] = (shares[i] - 0.5) * (shares[i] - 0.5)
					}
					expectMean(t, algorithm.Name, shares, 0.5)
					expectMean(t, algorithm.Name+" (spread)", squares, 1.0/12)
				}
			}
		})
	}
}

func TestMCSECoversTheTruth(t *testing.T) {
	const seeds = 200
	p := problem(t, target.Default)
	for _, algorithm := range sampler.Algorithms {
		t.Run(algorithm.Name, func(t *testing.T) {
			t.Parallel()
			var w diag.Workspace
			covered := 0
			for seed := range uint64(seeds) {
				chain := newChain(t, p, sampler.Config{Algorithm: algorithm.Name, Start: []float64{2}, Warmup: 500, Seed: seed})
				draw(t, chain, 500)
				columns, _ := draw(t, chain, 4000)
				if s := w.Summarise("x", columns); math.Abs(s.Mean-4) < 1.96*s.MCSE {
					covered++
				}
			}
			t.Logf("covered in %d of %d", covered, seeds)
			if math.Abs(float64(covered)-0.95*seeds) > 3*math.Sqrt(seeds*0.95*0.05) {
				t.Fail()
			}
		})
	}
}

func TestKernelsDoNotAllocate(t *testing.T) {
	for _, name := range []string{"gamma", "gaussian", "banana"} {
		for _, algorithm := range sampler.Algorithms {
			p := problem(t, name)
			chain := newChain(t, p, sampler.Config{Algorithm: algorithm.Name, Start: slices.Repeat([]float64{1}, len(p.Support)), Warmup: 300})
			draw(t, chain, 301)
			var move sampler.Transition
			if allocations := testing.AllocsPerRun(1, func() {
				for range 200 {
					chain.Step(&move)
				}
			}); allocations > 0 {
				t.Errorf("%s on %s: %v allocations", algorithm.Name, name, allocations)
			}
		}
	}
}

func TestWatchingAndCheckpointsChangeNoDraw(t *testing.T) {
	p := problem(t, "banana")
	for _, algorithm := range sampler.Algorithms {
		config := sampler.Config{Algorithm: algorithm.Name, Start: []float64{1, 1}, Warmup: 150, Seed: 9}
		want, _ := draw(t, newChain(t, p, config), 200)
		chain := newChain(t, p, config)
		for i := range 200 {
			checkpoint := chain.Checkpoint()
			draw(t, chain, 3)
			chain.Restore(checkpoint)
			if d := chain.Watch(); d.To[0] != want[0][i] || d.To[1] != want[1][i] {
				t.Fatalf("%s: draw %d is %v", algorithm.Name, i, d.To)
			}
		}
	}
}

func TestWildStepsNeitherCrashNorHang(t *testing.T) {
	for _, name := range []string{"gamma", "beta", "funnel", "cauchy", "mixture"} {
		p := problem(t, name)
		for _, algorithm := range sampler.Algorithms {
			for _, step := range []float64{1e-300, 1e3, 1e300} {
				start := slices.Repeat([]float64{0.5}, len(p.Support))
				columns, _ := draw(t, newChain(t, p, sampler.Config{Algorithm: algorithm.Name, Start: start, StepSize: step, MaxDepth: 4}), 50)
				if slices.ContainsFunc(columns[0], func(x float64) bool { return math.IsInf(x, 0) || !p.Support[0].Contains(x) }) {
					t.Errorf("%s on %s at step %g left the support", algorithm.Name, name, step)
				}
			}
		}
	}
}
