package run_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"mixwell/internal/config"
	"mixwell/internal/estimate"
	"mixwell/sampler/diag"
)

func diagnoseModel(t *testing.T, text string, seed uint64, draws int) *estimate.Report {
	t.Helper()
	spec := modelSpec(text, seed)
	spec.Draws = draws
	return estimate.Diagnose(written(t, planOf(t, spec, config.ToKeep)))
}

// hasMean is false for a mean or an MCSE that is NaN.
func hasMean(s diag.Summary, want float64) bool { return math.Abs(s.Mean-want) < 4.5*s.MCSE }

// With flat priors, a regression's posterior mean is its least-squares fit.
func TestBadlyScaledRegressions(t *testing.T) {
	list := func(values []float64) string {
		return strings.ReplaceAll(fmt.Sprint(values), " ", ",")
	}
	for _, c := range []struct{ firstX, xStep, firstY, yScale float64 }{
		{1.7e9, 3600, 20, 1},
		{0, 1, 1e12, 1e11},
		{1990, 1, 1e-9, 1e-10},
	} {
		var xs, ys []float64
		for i := range 40 {
			noise := math.Sin(float64(i * i))
			xs = append(xs, c.firstX+c.xStep*float64(i))
			ys = append(ys, c.firstY+c.yScale*(float64(i)/20+noise))
		}
		model := "param a, b, s > 0\n" + list(ys) + " ~ normal(a + b*" + list(xs) + ", s)"
		report := diagnoseModel(t, model, 1, 2000)
		_, slope := stat.LinearRegression(xs, ys, nil, false)
		b := report.Variables[1]
		if !hasMean(b, slope) || b.ESSBulk < 2000 || report.Divergent > 0 {
			t.Errorf("%+v: %+v, want a mean of %v", c, b, slope)
		}
	}
}

// With flat priors and a mean for each of three groups, each mean's posterior is Gamma(count, 1).
func TestLargePredictorsInsideExp(t *testing.T) {
	const model = `param a, b, c
year = [1970, 1995, 2020]
mean = exp(a + b*year + c*(year - 1995)^2)
[20, 50, 300] ~ poisson(mean)
report mean`
	for seed := range uint64(6) {
		lastMean := diagnoseModel(t, model, seed, 1000).Variables[5]
		if !hasMean(lastMean, 300) || lastMean.ESSBulk < 400 {
			t.Errorf("seed %d: %+v", seed, lastMean)
		}
	}
}

func TestEachElementHasItsOwnUniformBounds(t *testing.T) {
	report := diagnoseModel(t, "param a[3]; a ~ uniform([0, 10, 100], [1, 11, 101])", 1, 1000)
	for v, want := range []float64{0.5, 10.5, 100.5} {
		if a := report.Variables[v]; !hasMean(a, want) || report.Divergent > 0 {
			t.Errorf("%+v, want a mean of %v", a, want)
		}
	}
}
