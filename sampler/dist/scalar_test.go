package dist_test

import (
	"math"
	"math/rand/v2"
	"testing"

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
