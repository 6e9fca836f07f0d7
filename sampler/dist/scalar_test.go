package dist_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"

	"mixwell/sampler/dist"
)

func TestScalarHelpers(t *testing.T) {
	cases := []struct {
		name      string
		got, want float64
	}{
		{"InvLogit(-700)", dist.InvLogit(-700), math.Exp(-700)},
		{"InvLogit(log 3)", dist.InvLogit(math.Log(3)), 0.75},
		{"LogLogisticCDF(50)", valueOf(dist.LogLogisticCDF(50)), -math.Exp(-50)},
		{"LogLogisticCDF(4)", valueOf(dist.LogLogisticCDF(4)), -math.Log1p(math.Exp(-4))},
		{"LogLogisticCDF(-1000)", valueOf(dist.LogLogisticCDF(-1000)), -1000},
		{"LogSumExp(0, -50)", dist.LogSumExp(0, -50), math.Exp(-50)},
		{"LogSumExp(-Inf, -Inf)", dist.LogSumExp(-inf, -inf), -inf},
		{"Log1mExp(-1e-20)", dist.Log1mExp(-1e-20), math.Log(1e-20)},
		{"Log1mExp(-50)", dist.Log1mExp(-50), -math.Exp(-50)},
		{"log(5e-324)", dist.LogLink.Apply(5e-324), -1074 * math.Ln2},
		{"logit(1)", dist.LogitLink.Apply(1), inf},
		{"logit(1.5)", dist.LogitLink.Apply(1.5), math.NaN()},
		{"logit(0.6)", dist.LogitLink.Apply(0.6), math.Log(1.5)},
	}
	for _, c := range cases {
		if !isNear(c.got, c.want, 2e-14*math.Abs(c.want)) {
			t.Errorf("%s = %v, want %v", c.name, c.got, c.want)
		}
	}
}

func TestLog(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	spreads := []float64{0.01, 1, 100}
	for i := range 200_000 {
		x := math.Exp(random.NormFloat64() * spreads[i%len(spreads)])
		want := math.Log(x)
		tolerance := 7e-16 * max(1, math.Abs(want))
		if got := dist.Log(x); math.Abs(got-want) > tolerance {
			t.Fatalf("Log(%v) = %v, want %v", x, got, want)
		}
	}
	if got := dist.Log(0); !math.IsInf(got, -1) {
		t.Errorf("Log(0) = %v, want -Inf", got)
	}
	if got := dist.Log(-1); !math.IsNaN(got) {
		t.Errorf("Log(-1) = %v, want NaN", got)
	}
	if got := dist.Log(math.Inf(1)); !math.IsInf(got, 1) {
		t.Errorf("Log(+Inf) = %v, want +Inf", got)
	}
}

func valueOf(value, _ float64) float64 { return value }

func TestExp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	xs := []float64{0, 700, -700, 709.7, -745, 710, -746, inf, -inf, math.NaN()}
	for i := range 200_000 {
		xs = append(xs, random.NormFloat64()*[]float64{1e-3, 1, 200}[i%3])
	}
	together := make([]float64, len(xs))
	dist.Exps(xs, together)
	for i, x := range xs {
		want := math.Exp(x) // which may itself be off by a unit in the last place
		if got := dist.Exp(x); !isNear(got, want, 7e-16*want) || !isNear(got, together[i], 0) {
			t.Fatalf("Exp(%v) = %v, and %v in a vector; want %v", x, got, together[i], want)
		}
	}
}

func TestLogGammaAndSlope(t *testing.T) {
	for k := 1e-9; k < 1e12; k *= 1.07 {
		value, digamma := dist.LogGammaAndSlope(k)
		wantValue, wantDigamma := dist.LogGamma(k), mathext.Digamma(k)
		if !isNear(value, wantValue, 3e-14*max(1, wantValue)) ||
			!isNear(digamma, wantDigamma, 1e-9*max(1, -wantDigamma)) {
			t.Fatalf("at %v: %v and %v, want %v and %v", k, value, digamma, wantValue, wantDigamma)
		}
	}
}

// Each sum is of more rows than share one logarithm, and keeps its digits even when it is tiny.
func TestSummers(t *testing.T) {
	logLogistic := func(x float64) float64 { return min(x, 0) - math.Log1p(math.Exp(-math.Abs(x))) }
	log1pSquare := func(x float64) float64 { return math.Log1p(x * x) }
	cases := []struct {
		name   string
		summer dist.Summer
		f      func(float64) float64
		lo, hi float64
	}{
		{"log", dist.SumLog, math.Log, 1, 1e300},
		{"log", dist.SumLog, math.Log, 1e-300, 1e-290},
		{"log1p square", dist.SumLog1pSquare, log1pSquare, -5, 5},
		{"log1p square", dist.SumLog1pSquare, log1pSquare, -1e-9, 1e-9},
		{"log logistic", dist.SumLogLogisticCDF, logLogistic, -5, 5},
		{"log logistic", dist.SumLogLogisticCDF, logLogistic, 40, 50},
		{"log logistic", dist.SumLogLogisticCDF, logLogistic, -2000, 2000},
	}
	const rows = 2500
	for _, c := range cases {
		xs := floats.Span(make([]float64, rows), c.lo, c.hi)
		slopes := make([]float64, rows)
		got := c.summer(xs, slopes, make([]float64, rows))
		want := 0.0
		for i, x := range xs {
			want += c.f(x)
			step := 1e-6 * x
			slope := (c.f(x+step) - c.f(x-step)) / (2 * step)
			if !isNear(slopes[i], slope, 1e-6*math.Abs(slope)+1e-300) {
				t.Fatalf("%s: the slope at %v is %v, want %v", c.name, x, slopes[i], slope)
			}
		}
		if !isNear(got, want, 1e-12*math.Abs(want)) {
			t.Errorf("%s from %v to %v: the sum is %v, want %v", c.name, c.lo, c.hi, got, want)
		}
	}
}
