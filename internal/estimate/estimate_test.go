package estimate_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"mixwell/internal/estimate"
	"mixwell/internal/run"
	"mixwell/sampler/diag"
)

func finished(t testing.TB, settings run.Settings, seed, draws int) *run.Session {
	t.Helper()
	settings.Seed = strconv.Itoa(seed)
	plan, err := settings.Plan(run.ToWatch)
	if err != nil {
		t.Fatal(err)
	}
	s, err := run.NewSession(plan)
	if err != nil || s.RunTo(plan.Warmup+draws) != nil {
		t.Fatal(err)
	}
	return s
}

func judge(s *run.Session) diag.Verdict {
	return estimate.DiagnoseRun(s.Record, s.Plan, s.StepSize()).Judge(s.Plan.Problem, diag.Remedies{})
}

func TestTheTruthTakesTheHeadlineOnlyWhenItMust(t *testing.T) {
	for want, settings := range map[string]run.Settings{
		"the mean of x is 4": {Target: "bimodal", Chains: "4", Start: "4"},
		"of x is below":      {Target: "normal", Mistake: "drop-rejections", StepSize: "20"},
	} {
		if v := judge(finished(t, settings, 1, 20_000)); v.Level != diag.Failing || !strings.Contains(v.Text, want) {
			t.Errorf("got %q, want %q", v.Text, want)
		}
	}
	for seed := range 60 {
		for _, name := range []string{"gamma", "lognormal", "gaussian(dim=5)"} {
			if v := judge(finished(t, run.Settings{Target: name, Sampler: "slice"}, seed, 200+50*seed)); strings.Contains(v.Text, "wrong") {
				t.Errorf("a false alarm on %s with seed %d: %s", name, seed, v.Text)
			}
		}
	}
}

func TestTrialMarginsCoverTheTruth(t *testing.T) {
	const seeds, efficiency, acceptance = 200, 0.157, 0.409 // on the Gamma at step 6
	var missed [2]float64
	for seed := range seeds {
		s := finished(t, run.Settings{StepSize: "6"}, seed, 3000)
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
	s := finished(t, run.Settings{StepSize: "6", Chains: "2"}, 1, 1<<20)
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
