package estimate_test

import (
	"math"
	"strings"
	"testing"

	"mixwell/internal/config"
	"mixwell/internal/config/configtest"
	"mixwell/internal/estimate"
	"mixwell/sampler/diag"
)

// alarms follows the opening screen's run as it grows, and counts the verdicts that call it wrong.
func alarms(t testing.TB, seed, longest int) (count int) {
	s := finished(t, "", seed, diag.FewDraws)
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

// home is a mode of three variables at the origin.
const home = "exp(-x^2-y^2-z^2)"

// expectVerdict runs four slice samplers on a formula, and looks for a phrase in their verdict.
func expectVerdict(t *testing.T, formula, start, want string) {
	t.Helper()
	flags := "--sampler slice --chains 4 --density '" + formula + "' --start " + start
	if v := judge(finished(t, flags, 1, 4000)); !strings.Contains(v.Text, want) {
		t.Errorf("%s: got %q, want %q", formula, v.Text, want)
	}
}

func TestScoutsFindWhatTheChainsMiss(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ formula, want string }{
		{home + " + 9*exp(-(x-14)^2-y^2-z^2)", "near x = 14,"},
		{home + " + exp(-x^2-(y+300)^2-z^2)", "near y = -300"},
		{home + " + 1000*exp(-100*(x^2+y^2+(z-8)^2))", "near z = 8,"},
		{home + " + 1e-6*exp(-((x-900)^2+y^2+z^2)/1e4)", "near x = 900,"},
		{home + " + exp(-(x+y-60)^2-(x-y)^2-z^2)", "near x = 30 and y = 30,"},
		{"exp(-abs(x)-abs(y)-abs(z)) + exp(-abs(x-90)-abs(y)-abs(z))", "near x = 90,"},
		{home + " + 0.005*exp(-(x-100)^2-y^2-z^2)", "near x = 100,"},
		{home + " + 1000*exp(-100*((x-5)^2+(y+7)^2+(z-9)^2))", "near x = 5, y = -7 and z = 9,"},
		{home + " + 1e-15*exp(-(x^2+y^2+z^2)/1e10)", "A mode is missed"},
		{"exp(-x^2-y^2) * (exp(-z^2) + 1e-5*exp(-z^2/1e10))", "% of the mass near z"},
		{home + " + 2*exp(-(x-14)^2-y^2-z^2) + exp(-(x+30)^2-y^2-z^2)", "x = 14 and elsewhere,"},
		{home + " + 1e-9", "seems improper"},
		{"exp(-x^2/2) + 5e-5*exp(-(x-1e5)^2/2)", "move the mean near x = 100000,"},
		{home + " + 1e5*exp(-(x-40)^2-y^2-z^2)", "nearly all of the mass"},
	} {
		expectVerdict(t, c.formula, "0.1", c.want)
	}
	expectVerdict(t, "exp(-x^2/2) + exp(-(x-40)^2/2)", "0", "near x = 40,")
}

func TestScoutsFindAModeAmongManyVariables(t *testing.T) {
	t.Parallel()
	const model = "param m, z[150]\nz ~ normal(0, 1)\nlogp += logsumexp(-m^2/2, 1-(m-25)^2/2)"
	spec := configtest.Spec(t, "--chains 4 --start 0.1")
	spec.Density = config.Density{Kind: config.Model, Text: model}
	if v := judge(finishedSpec(t, spec, 800)); !strings.Contains(v.Text, "near m = 25,") {
		t.Error(v.Text)
	}
}

func TestScoutsRaiseNoFalseAlarm(t *testing.T) {
	t.Parallel()
	for _, formula := range []string{
		home + " + 0.001*exp(-(x-20)^2-y^2-z^2)", // a mode too light to matter
		home + " + exp(-(x-3)^2-y^2-z^2)",        // two modes that join
		"exp(-z^2-(sqrt(x^2+y^2)-2)^2)",          // a curved ridge
		"1/((1+x^2)*(1+y^2)*(1+z^2))",            // heavy tails
		home + "*(2+sin(9*x)+cos(7*y))",          // many ripples
		"exp(-abs(x)^0.5-y^2-z^2)",               // a sharp point
	} {
		expectVerdict(t, formula, "spread", "Converged")
	}
}

func TestAScoutWeighsAMode(t *testing.T) {
	// The far mode has 4 times the height and 1/8 of the volume, so a third of the mass.
	const formula = home + "+4*exp(-4*((x-50)^2+y^2+z^2))"
	s := finished(t, "--sampler slice --start 0 --density "+formula, 1, 2000)
	// Each mode's mass is estimated from 40 points, of which a tenth fall outside it.
	// That gives an error of 5% in the mass, or 0.015 in the share.
	missed := estimate.DiagnoseRun(s.Record, s.Plan, 0).Missed
	if missed == nil || math.Abs(missed.Share-1.0/3) > 4*0.015 {
		t.Errorf("%+v", missed)
	}
}

func TestASearchedCurveCountsOnlyAgainstARun(t *testing.T) {
	const density = "--density exp(-x^2)/abs(x-1)^0.1"
	s := finished(t, density+" --sampler slice", 1, 4000)
	report := estimate.DiagnoseRun(s.Record, s.Plan, 0)
	truth := s.Plan.Problem.Truth
	verdict := report.Judge(s.Plan.Problem, diag.Remedies{Brief: true})
	if !strings.Contains(verdict.Text, diag.OneChain) {
		t.Errorf("the warning about one chain is dropped on the word of a search: %s", verdict.Text)
	}
	hasErrorSentence := estimate.ActualError(&report.Variables[0], truth[0]) != ""
	hasErrorColumn := len(report.Cells(0, truth)) != len(estimate.Headings(nil))
	if hasErrorSentence || hasErrorColumn {
		t.Error("an error is measured against the search")
	}
	v := judge(finished(t, density+" --mistake drop-rejections --step-size 20", 1, 20_000))
	if !strings.Contains(v.Text, "differ from a search") {
		t.Error(v.Text)
	}
}

func TestReturningPathsAreNamed(t *testing.T) {
	// On a standard normal, ten leapfrog steps of 2·sin(π/10) make one whole swing.
	const hmc = "--sampler hmc --chains 4 --step-size "
	returnsAt := map[string]bool{
		"0.618": true, "0.3129": true, "0.62": true, "0.45": false, "0.005": false,
	}
	for step, returns := range returnsAt {
		v := judge(finished(t, hmc+step+" --target normal", 1, 500))
		if strings.Contains(v.Text, "return to their start in x") != returns {
			t.Errorf("at step %s: %s", step, v.Text)
		}
	}
	// Only y swings in time with the paths.
	v := judge(finished(t, hmc+"0.618 --log-density '-x^2/8 - y^2/2 - z^2/3'", 1, 500))
	if !strings.Contains(v.Text, "return to their start in y") {
		t.Error(v.Text)
	}
}

func TestARunThatPassesWithFarTooSmallAnSDSaysSo(t *testing.T) {
	const sentence = "not 9.5: its far tails are missed." // the sd of x is exp(9/4)
	funnel := judge(finished(t, "--target funnel --chains 1", 1, 20_000))
	if !strings.HasPrefix(funnel.Text, "Converged") || !strings.HasSuffix(funnel.Text, sentence) {
		t.Error(funnel.Text)
	}
	gamma := judge(finished(t, "--sampler exact --chains 1", 1, 2000))
	if strings.Contains(gamma.Text, "tails") {
		t.Error(gamma.Text)
	}
}
