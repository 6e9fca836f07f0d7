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

// arguments are those of Eval: x, and then up to three parameters.
type arguments [4]float64

// references gives each family a point to test, and gonum's version of the same distribution.
var references = map[string]struct {
	at    arguments
	gonum distuv.LogProber
}{
	"normal": {
		at:    arguments{1.3, -0.4, 2},
		gonum: distuv.Normal{Mu: -0.4, Sigma: 2},
	},
	"student_t": {
		at:    arguments{1.3, 3.5, -0.4, 2},
		gonum: distuv.StudentsT{Nu: 3.5, Mu: -0.4, Sigma: 2},
	},
	"cauchy": {
		at:    arguments{1.3, -0.4, 2},
		gonum: distuv.StudentsT{Nu: 1, Mu: -0.4, Sigma: 2},
	},
	"lognormal": {
		at:    arguments{1.3, -0.4, 2},
		gonum: distuv.LogNormal{Mu: -0.4, Sigma: 2},
	},
	"exponential":     {at: arguments{1.3, 0.7}, gonum: distuv.Exponential{Rate: 0.7}},
	"gamma":           {at: arguments{1.3, 2.5, 0.7}, gonum: distuv.Gamma{Alpha: 2.5, Beta: 0.7}},
	"beta":            {at: arguments{0.3, 2.5, 0.7}, gonum: distuv.Beta{Alpha: 2.5, Beta: 0.7}},
	"uniform":         {at: arguments{1.3, -0.4, 2}, gonum: distuv.Uniform{Min: -0.4, Max: 2}},
	"bernoulli":       {at: arguments{0, 0.3}, gonum: distuv.Bernoulli{P: 0.3}},
	"bernoulli_logit": {at: arguments{1, math.Log(3)}, gonum: distuv.Bernoulli{P: 0.75}},
	"binomial":        {at: arguments{130, 400, 0.3}, gonum: distuv.Binomial{N: 400, P: 0.3}},
	"poisson":         {at: arguments{3, 1.7}, gonum: distuv.Poisson{Lambda: 1.7}},
}

func eval(density dist.Density, at arguments) (logDensity float64, derivatives [4]float64) {
	logDensity, dx, da, db, dc := density.Eval(at[0], at[1], at[2], at[3])
	return logDensity, [4]float64{dx, da, db, dc}
}

// alongArgument returns the log density as a function of argument i, with the others held fixed.
func alongArgument(density dist.Density, at arguments, i int) func(float64) float64 {
	return func(value float64) float64 {
		at[i] = value
		logDensity, _ := eval(density, at)
		return logDensity
	}
}

func TestEveryFamilyAgainstGonumAndFiniteDifferences(t *testing.T) {
	for _, family := range dist.Families {
		reference := references[family.Name]
		density := family.New()
		logDensity, derivatives := eval(density, reference.at)
		want := reference.gonum.LogProb(reference.at[0])
		if !scalar.EqualWithinAbs(logDensity, want, 1e-11) {
			t.Errorf("%s: log density %v, want %v", family.Name, logDensity, want)
		}
		for i := range 1 + len(family.Params) {
			isCount := family.Discrete && (i == 0 || family.Params[i-1] == "n")
			if isCount {
				continue
			}
			along := alongArgument(density, reference.at, i)
			want := fd.Derivative(along, reference.at[i], &fd.Settings{Formula: fd.Central})
			if !scalar.EqualWithinAbsOrRel(derivatives[i], want, 1e-6, 1e-6) {
				t.Errorf("%s: derivative %d is %v, want %v", family.Name, i, derivatives[i], want)
			}
			mustBePositive := i > 0 && family.Positive[i-1]
			if mustBePositive && !math.IsInf(along(-1), -1) {
				t.Errorf("%s allows a negative %s", family.Name, family.Params[i-1])
			}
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
