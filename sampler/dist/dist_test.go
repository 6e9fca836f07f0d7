package dist_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler/dist"
)

var cases = map[string]struct {
	at   [4]float64
	want distuv.LogProber
}{
	"normal":          {[4]float64{1.3, -0.4, 2}, distuv.Normal{Mu: -0.4, Sigma: 2}},
	"student_t":       {[4]float64{1.3, 3.5, -0.4, 2}, distuv.StudentsT{Nu: 3.5, Mu: -0.4, Sigma: 2}},
	"cauchy":          {[4]float64{1.3, -0.4, 2}, distuv.StudentsT{Nu: 1, Mu: -0.4, Sigma: 2}},
	"lognormal":       {[4]float64{1.3, -0.4, 2}, distuv.LogNormal{Mu: -0.4, Sigma: 2}},
	"exponential":     {[4]float64{1.3, 0.7}, distuv.Exponential{Rate: 0.7}},
	"gamma":           {[4]float64{1.3, 2.5, 0.7}, distuv.Gamma{Alpha: 2.5, Beta: 0.7}},
	"beta":            {[4]float64{0.3, 2.5, 0.7}, distuv.Beta{Alpha: 2.5, Beta: 0.7}},
	"uniform":         {[4]float64{1.3, -0.4, 2}, distuv.Uniform{Min: -0.4, Max: 2}},
	"bernoulli":       {[4]float64{0, 0.3}, distuv.Bernoulli{P: 0.3}},
	"bernoulli_logit": {[4]float64{1, math.Log(3)}, distuv.Bernoulli{P: 0.75}},
	"binomial":        {[4]float64{130, 400, 0.3}, distuv.Binomial{N: 400, P: 0.3}},
	"poisson":         {[4]float64{3, 1.7}, distuv.Poisson{Lambda: 1.7}},
}

func TestEveryFamilyAgainstGonumAndFiniteDifferences(t *testing.T) {
	for _, family := range dist.Families {
		c, density := cases[family.Name], family.New()
		eval := func(at [4]float64) (float64, [4]float64) {
			value, dx, da, db, dc := density.Eval(at[0], at[1], at[2], at[3])
			return value, [4]float64{dx, da, db, dc}
		}
		value, slopes := eval(c.at)
		if want := c.want.LogProb(c.at[0]); !scalar.EqualWithinAbs(value, want, 1e-11) {
			t.Errorf("%s: log density %v, want %v", family.Name, value, want)
		}
		for i := range 1 + len(family.Params) {
			if family.Discrete && (i == 0 || family.Params[i-1] == "n") {
				continue
			}
			along := func(x float64) float64 { at := c.at; at[i] = x; value, _ := eval(at); return value }
			if want := fd.Derivative(along, c.at[i], &fd.Settings{Formula: fd.Central}); !scalar.EqualWithinAbsOrRel(slopes[i], want, 1e-6, 1e-6) {
				t.Errorf("%s: slope %d is %v, want %v", family.Name, i, slopes[i], want)
			}
			if i > 0 && family.Positive[i-1] && !math.IsInf(along(-1), -1) {
				t.Errorf("%s allows a negative %s", family.Name, family.Params[i-1])
			}
		}
	}
}

func TestLog(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 200_000 {
		x := math.Exp(r.NormFloat64() * []float64{0.01, 1, 100}[i%3])
		if want := math.Log(x); math.Abs(dist.Log(x)-want) > 7e-16*max(1, math.Abs(want)) {
			t.Fatalf("Log(%v) = %v, want %v", x, dist.Log(x), want)
		}
	}
	if !math.IsInf(dist.Log(0), -1) || !math.IsNaN(dist.Log(-1)) || !math.IsInf(dist.Log(math.Inf(1)), 1) {
		t.Error("wrong at 0, -1 or infinity")
	}
}
