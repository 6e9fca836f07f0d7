package estimate_test

import (
	"math"
	"strings"
	"testing"

	"mixwell/internal/estimate"
	"mixwell/internal/run"
	"mixwell/sampler/diag"
)

// alarms follows the opening screen's run as it grows, and counts the verdicts that call it wrong.
func alarms(t testing.TB, seed, longest int) (count int) {
	s := finished(t, run.Settings{}, seed, diag.FewDraws)
	for n := diag.FewDraws; n <= longest; n += n/16 + 1 {
		if err := s.RunTo(n); err != nil {
			t.Fatal(err)
		}
		if strings.Contains(judge(s).Text, "wrong") {
			count++
		}
	}
	return count
}

func TestAShortRunIsNotCalledWrong(t *testing.T) {
	t.Parallel()
	// The first seed stays out of the tail for so long that its ESS looks good.
	for seed := 627_755; seed < 627_755+100; seed++ {
		if alarms(t, seed, 1000) > 0 {
			t.Errorf("seed %d is called wrong", seed)
		}
	}
}

// BenchmarkFalseAlarms tries -benchtime seeds, and counts those whose run is ever called wrong.
func BenchmarkFalseAlarms(b *testing.B) {
	seed, count := 0, 0
	for b.Loop() {
		seed++
		count += min(alarms(b, seed, 20_000), 1)
	}
	b.ReportMetric(float64(count), "seeds")
}

func TestScoutsFindWhatTheChainsMiss(t *testing.T) {
	t.Parallel()
	const home = "exp(-x^2-y^2-z^2)"
	for want, settings := range map[string]run.Settings{
		"near x = 14,":                   {Density: home + " + 9*exp(-(x-14)^2-y^2-z^2)"},
		"near y = -300":                  {Density: home + " + exp(-x^2-(y+300)^2-z^2)"},
		"near z = 8,":                    {Density: home + " + 1000*exp(-100*(x^2+y^2+(z-8)^2))"},
		"near x = 900,":                  {Density: home + " + 1e-6*exp(-((x-900)^2+y^2+z^2)/1e4)"},
		"near x = 30 and y = 30,":        {Density: home + " + exp(-(x+y-60)^2-(x-y)^2-z^2)"},
		"near x = 90,":                   {Density: "exp(-abs(x)-abs(y)-abs(z)) + exp(-abs(x-90)-abs(y)-abs(z))"},
		"near x = 40,":                   {Density: "exp(-x^2/2) + exp(-(x-40)^2/2)", Start: "0"},
		"near m = 25,":                   {ModelText: "param m, z[150]\nz ~ normal(0, 1)\nlogp += logsumexp(-m^2/2, 1-(m-25)^2/2)"},
		"near x = 100,":                  {Density: home + " + 0.005*exp(-(x-100)^2-y^2-z^2)"},
		"near x = 5, y = -7 and z = 9,":  {Density: home + " + 1000*exp(-100*((x-5)^2+(y+7)^2+(z-9)^2))"},
		"A mode is missed":               {Density: home + " + 1e-15*exp(-(x^2+y^2+z^2)/1e10)"},
		"% of the mass near z":           {Density: "exp(-x^2-y^2) * (exp(-z^2) + 1e-5*exp(-z^2/1e10))"},
		"seems improper":                 {Density: home + " + 1e-9"},
		"move the mean near x = 100000,": {Density: "exp(-x^2/2) + 5e-5*exp(-(x-1e5)^2/2)"},
		"nearly all of the mass":         {Density: home + " + 1e5*exp(-(x-40)^2-y^2-z^2)"},
		"Converged, light":               {Density: home + " + 0.001*exp(-(x-20)^2-y^2-z^2)"},
		"Converged, joined":              {Density: home + " + exp(-(x-3)^2-y^2-z^2)"},
		"Converged, curved":              {Density: "exp(-z^2-(sqrt(x^2+y^2)-2)^2)"},
		"Converged, heavy tails":         {Density: "1/((1+x^2)*(1+y^2)*(1+z^2))"},
		"Converged, many ripples":        {Density: home + "*(2+sin(9*x)+cos(7*y))"},
		"Converged, a sharp point":       {Density: "exp(-abs(x)^0.5-y^2-z^2)"},
	} {
		settings.Chains = "2"
		draws := 800
		if settings.ModelText == "" {
			settings.Sampler, draws = "slice", 4000
		}
		if strings.HasPrefix(want, "Converged") {
			want = "Converged"
		} else if settings.Start == "" {
			settings.Start = "0.1"
		}
		if v := judge(finished(t, settings, 1, draws)); !strings.Contains(v.Text, want) {
			t.Errorf("%s%s: got %q, want %q", settings.Density, settings.ModelText, v.Text, want)
		}
	}
}

func TestAScoutWeighsAMode(t *testing.T) {
	// The far mode has 4 times the height and 1/8 of the volume, so a third of the mass.
	s := finished(t, run.Settings{Density: "exp(-x^2-y^2-z^2) + 4*exp(-4*((x-50)^2+y^2+z^2))", Sampler: "slice", Start: "0"}, 1, 2000)
	// Each mode's mass is estimated from 40 points, of which a tenth fall outside it.
	// That gives an error of 5% in the mass, or 0.015 in the share.
	missed := estimate.DiagnoseRun(s.Record, s.Plan, 0).Missed
	if missed == nil || math.Abs(missed.Share-1.0/3) > 4*0.015 {
		t.Errorf("%+v", missed)
	}
}

func TestASearchedCurveCountsOnlyAgainstARun(t *testing.T) {
	settings := run.Settings{Density: "exp(-x^2)/abs(x-1)^0.1", Sampler: "slice"}
	s := finished(t, settings, 1, 4000)
	report, truth := estimate.DiagnoseRun(s.Record, s.Plan, 0), s.Plan.Problem.Truth
	verdict := report.Judge(s.Plan.Problem, diag.Remedies{Brief: true})
	if !strings.Contains(verdict.Text, diag.OneChain) {
		t.Errorf("the warning about one chain is dropped on the word of a search: %s", verdict.Text)
	}
	hasErrorSentence := estimate.ActualError(&report.Variables[0], truth[0]) != ""
	hasErrorColumn := len(report.Cells(0, truth)) != len(estimate.Headings(nil))
	if hasErrorSentence || hasErrorColumn {
		t.Error("an error is measured against the search")
	}
	settings.Sampler, settings.Mistake, settings.StepSize = "metropolis", "drop-rejections", "20"
	if v := judge(finished(t, settings, 1, 20_000)); !strings.Contains(v.Text, "differ from a search") {
		t.Error(v.Text)
	}
}

func TestReturningPathsAreNamed(t *testing.T) {
	// On a standard normal, ten leapfrog steps of 2·sin(π/10) make one whole swing.
	for step, returns := range map[string]bool{"0.618": true, "0.3129": true, "0.62": true, "0.45": false, "0.005": false} {
		v := judge(finished(t, run.Settings{Target: "normal", Sampler: "hmc", StepSize: step, Chains: "4"}, 1, 500))
		if strings.Contains(v.Text, "return to their start in x") != returns {
			t.Errorf("at step %s: %s", step, v.Text)
		}
	}
	// Only y swings in time with the paths.
	settings := run.Settings{LogDensity: "-x^2/8 - y^2/2 - z^2/3", Sampler: "hmc", StepSize: "0.618", Chains: "4"}
	if v := judge(finished(t, settings, 1, 500)); !strings.Contains(v.Text, "return to their start in y") {
		t.Error(v.Text)
	}
}
