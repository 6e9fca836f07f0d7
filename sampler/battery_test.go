package sampler_test

// This file has the checks that every sampler in sampler.Algorithms must pass.

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"mixwell/internal/fault"
	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

// hardTargets lists, for each hard target, the only Markov chains that are expected to manage it
// in a short run. Every sampler must manage every other target.
var hardTargets = map[string][]string{
	"bimodal":          {"tempering"},
	"mixture":          {"tempering"},
	"funnel":           {"gibbs", "walnuts", "slice"},
	"cauchy":           {"gibbs", "walnuts", "slice"},
	"gaussian(dim=50)": {"gibbs", "hmc", "nuts", "walnuts", "slice"},
	"donut":            {"gibbs", "hmc", "nuts", "walnuts", "slice"},
}

func TestKernelsConvergeFromABadStart(t *testing.T) {
	const (
		warmup        = 1500
		mostVariables = 3 // to check, of each target
	)
	for _, preset := range target.Presets() {
		t.Run(preset.Text, func(t *testing.T) {
			t.Parallel()
			p := problem(t, preset.Text)
			if p.Islands > 0 {
				t.Skip("whole numbers are tested in hop_test.go")
			}
			start := farStart(p)
			draws := 40_000 / (1 + len(start)/5) // fewer where each costs more
			capable, isHard := hardTargets[preset.Text]
			for _, algorithm := range sampler.Algorithms {
				if isHard && !algorithm.Independent && !slices.Contains(capable, algorithm.Name) {
					continue
				}
				chain := newChain(t, p.New(), sampler.Config{
					Algorithm: algorithm.Name,
					Start:     start,
					Warmup:    warmup,
					Seed:      3,
				})
				draw(t, chain, warmup)
				columns, _ := draw(t, chain, draws)
				for v := range min(len(columns), mostVariables) {
					expectMarginal(t, algorithm.Name, columns[v], p.Truth[v])
				}
			}
		})
	}
}

// farStart returns a point well above the body of every variable, but inside its bounds.
func farStart(p *target.Problem) []float64 {
	start := make([]float64, len(p.Support))
	for v, truth := range p.Truth {
		farAbove := truth.Window.Hi + truth.Window.Width()/2
		justInside := p.Support[v].Hi - 1e-4
		start[v] = min(farAbove, justInside)
	}
	return start
}

// expectMarginal checks one variable's draws against the truth. Put through the true CDF they
// should be uniform, so they have a known mean and variance even if the target has none.
func expectMarginal(t *testing.T, what string, draws []float64, truth *target.Marginal) {
	t.Helper()
	const thinning = 4
	uniform := make([]float64, len(draws)/thinning)
	for i := range uniform {
		uniform[i] = truth.CDF(draws[thinning*i])
	}
	expectMean(t, what, uniform, 0.5)
	expectMean(t, what+" (spread)", squaredDistances(uniform, 0.5), 1.0/12)
}

func TestMCSECoversTheTruth(t *testing.T) {
	const (
		seeds    = 200
		warmup   = 500
		trueMean = 4
		coverage = 0.95 // of an interval of 1.96 standard errors each way
	)
	p := problem(t, target.Default)
	forEachAlgorithm(t, func(t *testing.T, algorithm sampler.Algorithm) {
		t.Parallel()
		var workspace diag.Workspace
		covered := 0
		for seed := range uint64(seeds) {
			chain := newChain(t, p.New(), sampler.Config{
				Algorithm: algorithm.Name,
				Start:     []float64{2},
				Warmup:    warmup,
				Seed:      seed,
			})
			draw(t, chain, warmup)
			columns, _ := draw(t, chain, 4000)
			summary := workspace.Summarise("x", columns)
			if math.Abs(summary.Mean-trueMean) < 1.96*summary.MCSE {
				covered++
			}
		}
		t.Logf("covered in %d of %d", covered, seeds)
		binomialSD := math.Sqrt(seeds * coverage * (1 - coverage))
		if math.Abs(float64(covered)-coverage*seeds) > 3*binomialSD {
			t.Errorf("want about %g covered", coverage*seeds)
		}
	})
}

func TestKernelsDoNotAllocate(t *testing.T) {
	const warmup = 300
	forEachAlgorithm(t, func(t *testing.T, algorithm sampler.Algorithm) {
		for _, name := range []string{"gamma", "gaussian", "banana"} {
			density := problem(t, name).New()
			chain := newChain(t, density, sampler.Config{
				Algorithm: algorithm.Name,
				Start:     startAt(1, density),
				Warmup:    warmup,
			})
			draw(t, chain, warmup+1)
			var move sampler.Transition
			allocations := testing.AllocsPerRun(1, func() {
				for range 200 {
					chain.Step(&move)
				}
			})
			if allocations > 0 {
				t.Errorf("%s: %v allocations", name, allocations)
			}
		}
	})
}

func TestWatchingAndCheckpointsChangeNoDraw(t *testing.T) {
	const draws = 200
	p := problem(t, "banana")
	forEachAlgorithm(t, func(t *testing.T, algorithm sampler.Algorithm) {
		config := sampler.Config{
			Algorithm: algorithm.Name,
			Start:     []float64{1, 1},
			Warmup:    150,
			Seed:      9,
		}
		columns, _ := draw(t, newChain(t, p.New(), config), draws)

		chain := newChain(t, p.New(), config)
		for i := range draws {
			checkpoint := chain.Checkpoint()
			draw(t, chain, 3)
			chain.Restore(checkpoint)
			got := chain.Watch().To
			want := []float64{columns[0][i], columns[1][i]}
			if !slices.Equal(got, want) {
				t.Fatalf("draw %d is %v, want %v", i, got, want)
			}
		}
	})
}

func TestWildStepsNeitherCrashNorHang(t *testing.T) {
	for _, name := range []string{"gamma", "beta", "funnel", "cauchy", "mixture"} {
		p := problem(t, name)
		isOutside := func(x float64) bool { return math.IsInf(x, 0) || !p.Support[0].Contains(x) }
		for _, algorithm := range sampler.Algorithms {
			for _, stepSize := range []float64{1e-300, 1e3, 1e300} {
				density := p.New()
				chain := newChain(t, density, sampler.Config{
					Algorithm: algorithm.Name,
					Start:     startAt(0.5, density),
					StepSize:  stepAbove(algorithm, stepSize),
					MaxDepth:  4,
				})
				columns, _ := draw(t, chain, 50)
				if slices.ContainsFunc(columns[0], isOutside) {
					t.Errorf("%s on %s at step %g left the support", algorithm.Name, name, stepSize)
				}
			}
		}
	}
}

func TestTargetWithoutAGradient(t *testing.T) {
	const warmup = 2000
	// The scales are far from the default step size and from each other,
	// so a sampler mixes well only if it has tuned both its step size and its metric.
	sds := []float64{0.01, 100}
	logDensity := func(x []float64) float64 {
		sum := 0.0
		for v, value := range x {
			z := value / sds[v]
			sum -= z * z / 2
		}
		return sum
	}
	forEachAlgorithm(t, func(t *testing.T, algorithm sampler.Algorithm) {
		for dim := 1; dim <= len(sds); dim++ {
			support := slices.Repeat([]sampler.Interval{sampler.RealLine()}, dim)
			density := sampler.Func(logDensity, support...)
			config := sampler.Config{
				Algorithm: algorithm.Name,
				Start:     make([]float64, dim),
				Warmup:    warmup,
				Seed:      1,
			}
			_, err := sampler.NewChain(density, config)
			if algorithm.Independent {
				if !errors.Is(err, sampler.ErrNoExactDraws) {
					t.Errorf("got %v, want ErrNoExactDraws", err)
				}
				continue
			}
			if algorithm.Gradient {
				if !errors.Is(err, sampler.ErrNoGradient) {
					t.Errorf("got %v, want ErrNoGradient", err)
				}
				continue
			}

			chain := newChain(t, density, config)
			untuned := chain.StepSize()
			draw(t, chain, warmup)
			if chain.StepSize() == untuned && !algorithm.Ensemble {
				t.Errorf("%d variables: warm-up left the step size at %g", dim, untuned)
			}
			columns, _ := draw(t, chain, 10_000)
			for v, column := range columns {
				what := fmt.Sprintf("variable %d of %d", v+1, dim)
				expectMean(t, what, column, 0)
				expectMean(t, what+" (spread)", squaredDistances(column, 0), sds[v]*sds[v])
			}
		}
	})
}

var errBrokenDown = errors.New("the target has broken down")

// fallibleNormal is a standard normal on two variables, and a sampler.Fallible.
// It breaks down when it is asked for more values than it has left.
type fallibleNormal struct{ valuesLeft int }

func (*fallibleNormal) Support() []sampler.Interval {
	return []sampler.Interval{sampler.RealLine(), sampler.RealLine()}
}

func (f *fallibleNormal) LogDensity(x []float64) float64 {
	f.valuesLeft--
	if f.Err() != nil {
		return math.NaN()
	}
	return -(x[0]*x[0] + x[1]*x[1]) / 2
}

func (f *fallibleNormal) LogDensityGradient(x, gradient []float64) float64 {
	for i := range x {
		gradient[i] = -x[i]
	}
	return f.LogDensity(x)
}

func (f *fallibleNormal) Draw(random *rand.Rand, x, _ []float64) float64 {
	for i := range x {
		x[i] = random.NormFloat64()
	}
	return f.LogDensity(x)
}

func (f *fallibleNormal) Err() error {
	if f.valuesLeft < 0 {
		return errBrokenDown
	}
	return nil
}

func TestTargetThatBreaksDown(t *testing.T) {
	const warmup = 100
	forEachAlgorithm(t, func(t *testing.T, algorithm sampler.Algorithm) {
		for _, goodDraws := range []int{0, warmup / 2, 2 * warmup} {
			// A few more values put the breakdown at different places inside a transition.
			for _, moreValues := range []int{0, 1, 2, 7} {
				density := &fallibleNormal{valuesLeft: math.MaxInt}
				chain := newChain(t, density, sampler.Config{
					Algorithm: algorithm.Name,
					Start:     startAt(1, density),
					Warmup:    warmup,
				})
				draw(t, chain, goodDraws)
				density.valuesLeft = moreValues

				err := runWithDeadline(t, chain.Chain, 2*warmup)
				if !errors.Is(err, errBrokenDown) || !errors.Is(chain.Err(), errBrokenDown) {
					t.Errorf("after %d draws and %d more values: Run gave %v, and Err gives %v",
						goodDraws, moreValues, err, chain.Err())
				}
			}
		}
	})
}

// runWithDeadline returns the error from Chain.Run, and fails the test if that hangs.
func runWithDeadline(t *testing.T, chain *sampler.Chain, draws int) error {
	t.Helper()
	width := len(chain.X()) + 1
	result := make(chan error, 1)
	go func() {
		defer fault.Catch(func(err error) { result <- err })
		result <- chain.Run(make([]float64, width*draws), width, make([]sampler.Transition, draws))
	}()
	select {
	case err := <-result:
		return err
	case <-time.After(time.Minute):
		t.Fatal("the chain hangs")
		return nil
	}
}

func TestEveryDrawHasAWorkedStep(t *testing.T) {
	// Between them, these give exact conditionals and slices, on round and on tilted axes.
	targets := []string{"gamma", "banana", "gaussian(rho=0.99)", "gaussian(dim=3)"}
	const warmup = 150
	forEachAlgorithm(t, func(t *testing.T, algorithm sampler.Algorithm) {
		for _, name := range targets {
			density := problem(t, name).New()
			chain := newChain(t, density, sampler.Config{
				Algorithm: algorithm.Name,
				Start:     startAt(1, density),
				Warmup:    warmup,
			})
			names := []string{"x", "y", "z"}[:len(chain.X())]
			for i := range warmup + 50 {
				working := sampler.Working{
					Detail:   chain.Watch(),
					Names:    names,
					Variable: i % len(names),
					Value:    formatValue,
				}
				algorithm.WorkedStep(&working)
				if len(working.Lines) < 2 {
					t.Fatalf("%s, draw %d: want at least two lines, got %v", name, i, working.Lines)
				}
			}
		}
	})
}

func formatValue(_ int, x float64) string { return strconv.FormatFloat(x, 'g', 3, 64) }
