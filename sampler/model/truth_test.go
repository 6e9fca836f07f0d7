package model_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler/model"
)

var (
	unbounded = model.Options{}
	positive  = withBounds(0, math.Inf(1))
	zeroToOne = withBounds(0, 1)
)

// knownMoments lists densities with the mean and sd of their last variable.
// A moment that does not exist is NaN.
var knownMoments = []struct {
	density  string
	options  model.Options
	mean, sd float64
}{
	{
		density: "1/(gamma(2)*2**2) * x**(2-1) * exp(-x/2)",
		options: positive,
		mean:    4,
		sd:      math.Sqrt(8),
	},
	{
		density: "x^600 * (1-x)^1400",
		options: zeroToOne,
		mean:    601.0 / 2002,
		sd:      math.Sqrt(601*1401/2003.0) / 2002,
	},
	{density: "exp(-(x-500)^2/2)", mean: 500, sd: 1},
	{density: "exp(-(x-1e9)^2/2)", mean: 1e9, sd: 1},
	{density: "exp(-(x/1e-20)^2/2)", mean: 0, sd: 1e-20},
	{density: "exp(-(x/1e20)^2/2)", mean: 0, sd: 1e20},
	{density: "exp(-x^2/2) + exp(-(x-60)^2/2)", mean: 30, sd: math.Sqrt(901)},
	{density: "exp(-x^2/2) + 3*exp(-(x-3000)^2/2)", mean: 2250, sd: math.Sqrt(1687501)},
	{
		density: "exp(-x^2/2) + 10*exp(-(2*x-274)^2/0.08)",
		mean:    68.5,
		sd:      math.Sqrt(68.5*68.5 + 0.505),
	},
	{
		density: "exp(-(x^2+y^2)/2) + exp(-((x-300)^2+(y+700)^2)/2)",
		mean:    -350,
		sd:      math.Sqrt(350*350 + 1),
	},
	{density: "(x > 2) * (x < 5)", mean: 3.5, sd: math.Sqrt(0.75)},
	{density: "1/sqrt(x*(1-x))", options: zeroToOne, mean: 0.5, sd: math.Sqrt(0.125)},
	{density: "1", options: withBounds(-1, 1), mean: 0, sd: math.Sqrt(1.0 / 3)},
	{density: "1/(1+x^2)", mean: math.NaN(), sd: math.NaN()},
	{density: "1/(1+x^2/2)^1.5", mean: 0, sd: math.NaN()},
	{density: "exp(-(1-x)^2/20 - 5*(y-x^2)^2)", mean: 11, sd: math.Sqrt(240.1)},
	{density: "exp(-(x-100)^2/2 - (y-x)^2/2e-4)", mean: 100, sd: math.Sqrt(1.0001)},
	{density: "exp(-(sqrt(x^2+y^2)-3)^2/0.18)", mean: 0, sd: math.Sqrt((9 + 3*0.09) / 2)},
	// This has two slivers, each of mass 1.826, at ±√30.
	{density: "exp(-x^2/2) + 1e4*(abs(x*x - 30) < 1e-3)", mean: 0, sd: 4.2656},
	{
		density: "exp(-x^2/2-y^2/2) + exp(-((x+y-600)^2+(x-y-140)^2)/4)",
		mean:    115,
		sd:      math.Sqrt(115*115 + 1),
	},
	{density: "x + y < 1", options: zeroToOne, mean: 1.0 / 3, sd: math.Sqrt(1.0 / 18)},
}

// agrees reports whether two numbers are within a tolerance of each other, or are both NaN.
func agrees(got, want, tolerance float64) bool {
	if math.IsNaN(want) {
		return math.IsNaN(got)
	}
	return math.Abs(got-want) <= tolerance
}

func TestNumericalTruth(t *testing.T) {
	for _, c := range knownMoments {
		p, err := model.Density(c.density, c.options)
		if err != nil || p.Truth == nil || p.Truth[0].Searched {
			t.Errorf("%s has no proved truth: %v, %+v", c.density, err, p)
			continue
		}
		tolerance := 2e-3
		if !math.IsNaN(c.sd) {
			tolerance *= c.sd
		}
		got := p.Truth[len(p.Truth)-1]
		if !agrees(got.Mean, c.mean, tolerance) || !agrees(got.SD, c.sd, tolerance) {
			t.Errorf("%s: mean %v and sd %v, want %v and %v",
				c.density, got.Mean, got.SD, c.mean, c.sd)
		}
	}
}

func TestImproperDensitiesAreRecognised(t *testing.T) {
	improper := map[string]model.Options{
		"1":                          unbounded,
		"exp(x)":                     unbounded,
		"1/x":                        zeroToOne,
		"1/(1-x)":                    zeroToOne,
		"1/(1+x)":                    positive,
		"exp(x^2)":                   unbounded,
		"exp(-x^2) + 0*y":            unbounded,
		"exp(-(x-y)^2)":              unbounded,
		"exp(-x^2)/x^2":              unbounded,
		"1 + sin(x)":                 unbounded,
		"exp(-x^2)/abs(x^2-2)":       unbounded,
		"exp(-x^2/2-y^2/2)/abs(x-y)": unbounded,
	}
	for text, options := range improper {
		p, err := model.Density(text, options)
		if err != nil || !p.Improper || p.Truth != nil {
			t.Errorf("%s is not reported as improper: %v, %+v", text, err, p)
		}
	}
}

func TestBarelyProperDensitiesAreNotCalledImproper(t *testing.T) {
	for _, text := range []string{"x^-0.999 * exp(-x)", "(1+x)^-1.001"} {
		p, err := model.Density(text, positive)
		if err != nil || p.Improper {
			t.Errorf("%s is reported as improper: %v, %+v", text, err, p)
		}
	}
}

func TestACurveThatCannotBeBoundedSaysSo(t *testing.T) {
	// Its mass is finite, but no box around the pole has a ceiling.
	p, err := model.Density("exp(-x^2)/sqrt(abs(x-1))", unbounded)
	if err != nil {
		t.Fatal(err)
	}
	if p.Truth == nil || !p.Truth[0].Searched || !strings.Contains(p.Note, "comes from a search") {
		t.Errorf("the curve is not marked as coming from a search: %+v", p)
	}
}

func TestAMomentThatIsNotFoundMayStillExist(t *testing.T) {
	meanExists := map[string]bool{"1/(1+x)^2": false, "exp(-log(x)^2/32)/x": true}
	for text, exists := range meanExists {
		p, err := model.Density(text, positive)
		if err != nil {
			t.Fatal(err)
		}
		if got := p.Truth[0]; !math.IsNaN(got.Mean) || got.MomentsUnfound != exists {
			t.Errorf("%s: got %+v, want no mean and MomentsUnfound %v", text, got, exists)
		}
	}
}

// With flat priors on mu and log(s), mu is Student's t, and s² is a scaled inverse chi-squared.
func TestTruthOfOneSmoothPeak(t *testing.T) {
	const text = "param mu, s > 0\nlogp += -log(s)\ny ~ normal(mu, s)"
	for _, rows := range []float64{4, 60, 100_000} {
		options := randomRows(int(rows))
		y, _ := options.Data.Column("y")
		mean, sd := stat.MeanStdDev(y, nil)
		df := rows - 1
		mu := distuv.StudentsT{Mu: mean, Sigma: sd / math.Sqrt(rows), Nu: df}
		chiSquared := distuv.ChiSquared{K: df}
		for _, skipProof := range []bool{false, true} {
			options.SkipProof = skipProof
			truth := mustCompile(t, text, options).Truth
			if truth == nil {
				t.Fatalf("%v rows: there is no curve", rows)
			}
			// The tails of four rows are too heavy for the grid, so those get a survey.
			wantProof := rows == 4 || (rows == 60 && !skipProof)
			if truth[0].Searched == wantProof {
				t.Errorf("%v rows, skipping %v: proved is %v", rows, skipProof, !wantProof)
			}
			for _, p := range []float64{0.01, 0.3, 0.5, 0.95} {
				s := sd * math.Sqrt(df/chiSquared.Quantile(1-p))
				ofMu, ofS := truth[0].CDF(mu.Quantile(p)), truth[1].CDF(s)
				tolerance := 1e-5
				if rows == 4 {
					tolerance = 1e-3
				}
				if math.Abs(ofMu-p) > tolerance || math.Abs(ofS-p) > tolerance {
					t.Errorf("%v rows: the CDFs are %v and %v, want %v", rows, ofMu, ofS, p)
				}
			}
		}
	}
}

// Six nearly equal values give this mixture a spike, far from the broad peak that scouts find.
func TestASpikeInAMixtureIsNotMissed(t *testing.T) {
	const spike = -2.123
	random := rand.New(rand.NewPCG(7, 1))
	var y []float64
	for i := range 100 {
		switch {
		case i < 6:
			y = append(y, spike+1e-6*random.NormFloat64())
		case i < 36:
			y = append(y, 2.2+0.8*random.NormFloat64())
		default:
			y = append(y, 3*random.NormFloat64())
		}
	}
	const text = `param m, s > 0; m ~ normal(0, 10); s ~ lognormal(0, 4)
logp += log_mix(0.3, normal_lpdf(y, m, s), normal_lpdf(y, 0, 3))`
	truth := mustCompile(t, text, model.Options{Data: table{"y": y}, SkipProof: true}).Truth
	if truth == nil || math.Abs(truth[0].Mean-spike) > 0.01 {
		t.Errorf("there is no curve, or the mean of m is not %v", spike)
	}
}
