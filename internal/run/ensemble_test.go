package run_test

import (
	"math"
	"runtime"
	"testing"

	"gonum.org/v1/gonum/stat"

	"mixwell/internal/config"
	"mixwell/internal/config/configtest"
	"mixwell/internal/estimate"
	"mixwell/internal/run"
)

func TestAnEnsembleIsTheSameOnAnyNumberOfCores(t *testing.T) {
	// This density is slow enough for its walkers to be shared out among the cores.
	const flags = "--sampler ensemble --chains 64 --warmup 30 --draws 30 " +
		"--model ../../examples/mixture.model --data ../../examples/mixture.csv"
	plan := planOf(t, configtest.Spec(t, flags), config.ToKeep)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	onOne := firstVariable(written(t, plan))
	runtime.GOMAXPROCS(8)
	if firstVariable(written(t, plan)) != onOne {
		t.Error("the draws differ")
	}
}

// Over independent runs, the errors of the mean should be about as large as the MCSE says.
func TestTheMCSEOfAnEnsembleIsHonest(t *testing.T) {
	const runs = 100
	const flags = "--sampler ensemble --target banana --chains 8 --warmup 300 --draws 800"
	spec := configtest.Spec(t, flags)
	var squaredErrors, variances []float64
	for seed := range uint64(runs) {
		spec.Seed = config.Some(seed)
		s, err := run.NewSession(planOf(t, spec, config.ToKeep))
		if err != nil {
			t.Fatal(err)
		}
		runTo(t, s, s.Warmup()+s.Plan.Draws)
		x := estimate.Diagnose(s.Record).Variables[0]
		squaredErrors = append(squaredErrors, x.Mean*x.Mean) // the true mean is zero
		variances = append(variances, x.MCSE*x.MCSE)
	}
	ratio := math.Sqrt(stat.Mean(squaredErrors, nil) / stat.Mean(variances, nil))
	if math.Abs(ratio-1) > 4/math.Sqrt(2*runs) {
		t.Errorf("the errors are %.2f times the MCSE", ratio)
	}
}

func TestTheStretchScaleStaysAboveOne(t *testing.T) {
	plan := planOf(t, configtest.Spec(t, "--sampler ensemble"), config.ToWatch)
	step := plan.Config.StepSize
	if up, down := plan.NextStep(step, 1), plan.NextStep(step, -1); up != 2.5 || down != 1.8 {
		t.Errorf("from %g, the next are %g and %g", step, up, down)
	}
	for range 200 {
		step = plan.NextStep(step, -1)
	}
	if step <= 1 {
		t.Errorf("it fell to %g", step)
	}
}
