package estimate_test

import (
	"math"
	"strings"
	"testing"

	"mixwell/internal/config"
	"mixwell/internal/config/configtest"
	"mixwell/internal/estimate"
	"mixwell/internal/run"
	"mixwell/sampler/diag"
)

// finished runs the flags with a seed, to so many draws after warm-up.
func finished(t testing.TB, flags string, seed, draws int) *run.Session {
	t.Helper()
	spec := configtest.Spec(t, flags)
	spec.Seed = config.Some(uint64(seed))
	return finishedSpec(t, spec, draws)
}

func finishedSpec(t testing.TB, spec config.Spec, draws int) *run.Session {
	t.Helper()
	plan, err := run.NewPlan(spec, config.ToWatch)
	if err != nil {
		t.Fatal(err)
	}
	s, err := run.NewSession(plan)
	if err != nil {
		t.Fatal(err)
	}
	if err := s.RunTo(plan.Warmup + draws); err != nil {
		t.Fatal(err)
	}
	return s
}

func judge(s *run.Session) diag.Verdict {
	report := estimate.DiagnoseRun(s.Record, s.Plan, s.StepSize())
	return report.Judge(s.Plan.Problem, diag.Remedies{})
}

func TestTheTruthTakesTheHeadlineOnlyWhenItMust(t *testing.T) {
	for want, flags := range map[string]string{
		"the mean of x is 4": "--target bimodal --chains 4 --start 4",
		"of x is below":      "--target normal --mistake drop-rejections --step-size 20",
	} {
		v := judge(finished(t, flags, 1, 20_000))
		if v.Level != diag.Failing || !strings.Contains(v.Text, want) {
			t.Errorf("got %q, want %q", v.Text, want)
		}
	}
	for seed := range 60 {
		for _, name := range []string{"gamma", "lognormal", "gaussian(dim=5)"} {
			v := judge(finished(t, "--target "+name+" --sampler slice", seed, 200+50*seed))
			if strings.Contains(v.Text, "wrong") {
				t.Errorf("a false alarm on %s with seed %d: %s", name, seed, v.Text)
			}
		}
	}
}

func TestTrialMarginsCoverTheTruth(t *testing.T) {
	const seeds, efficiency, acceptance = 200, 0.157, 0.409 // on the Gamma at step 6
	var missed [2]float64
	for seed := range seeds {
		s := finished(t, "--step-size 6", seed, 3000)
		trial, _ := estimate.Diagnose(s.Record).Trial(6, s.Record.Tally())
		covered := [2]bool{
			math.Abs(trial.Efficiency-efficiency) < trial.EfficiencyMargin,
			math.Abs(trial.Acceptance-acceptance) < trial.AcceptanceMargin,
		}
		for i := range covered {
			if !covered[i] {
				missed[i]++
			}
		}
	}
	t.Log(missed)
	// Margins of two standard errors should miss about one time in twenty.
	allowed := 0.05*seeds + 3*math.Sqrt(seeds*0.05*0.95)
	if max(missed[0], missed[1]) > allowed {
		t.Errorf("missed %v times in %d", missed, seeds)
	}
}

func TestTheRunningMeanCountsEveryDraw(t *testing.T) {
	s := finished(t, "--step-size 6 --chains 2", 1, 1<<20)
	m := estimate.MixingOf(s.Record, 0)
	all, _, _ := s.Record.Moments(0)
	if m.Basis == "" {
		t.Error("the draws were not thinned")
	}
	last := len(m.Mean.At) - 1
	length, mean := m.Mean.At[last], m.Mean.Values[last]
	if length != 1<<20 || math.Abs(mean-all.Mean) > 1e-9 {
		t.Errorf("it ends at %v after %v draws, but the mean is %v", mean, length, all.Mean)
	}
}
