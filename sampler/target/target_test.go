package target_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"

	"mixwell/sampler"
	"mixwell/sampler/target"
)

func parse(t *testing.T, text string) *target.Problem {
	t.Helper()
	p, _, err := target.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// integrate stretches each end of the range, so that heavy tails and narrow peaks are both covered.
func integrate(f func(float64) float64, in sampler.Interval, pieces int) (total float64) {
	const scale = 1e-3
	lo, hi := max(math.Asinh(in.Lo/scale), -25), min(math.Asinh(in.Hi/scale), 25)
	stretched := func(u float64) float64 { return f(scale*math.Sinh(u)) * scale * math.Cosh(u) }
	for i := range pieces {
		total += quad.Fixed(stretched, lo+(hi-lo)*float64(i)/float64(pieces), lo+(hi-lo)*float64(i+1)/float64(pieces), 8, nil, 0)
	}
	return total
}

func TestTruthsAgainstQuadrature(t *testing.T) {
	for _, entry := range target.Gallery {
		t.Run(entry.Name, func(t *testing.T) {
			t.Parallel()
			p := parse(t, entry.Name)
			for v, truth := range p.Truth {
				support, point := p.Support[v], make([]float64, len(p.Support))
				marginal := func(x float64) float64 {
					if point[v] = x; len(point) == 1 {
						return math.Exp(p.New().LogDensity(point))
					}
					return integrate(func(y float64) float64 { point[1-v] = y; return math.Exp(p.New().LogDensity(point)) }, sampler.RealLine(), 400)
				}
				moment := func(power float64) float64 {
					return integrate(func(x float64) float64 { return math.Pow(x, power) * truth.Density(x) }, support, 600)
				}
				median := truth.Quantile(0.7)
				checks := [][2]float64{
					{moment(0), 1},
					{integrate(truth.Density, sampler.Interval{Lo: support.Lo, Hi: median}, 600), 0.7},
					{marginal(truth.Quantile(0.1)) / marginal(median), truth.Density(truth.Quantile(0.1)) / truth.Density(median)},
				}
				if entry.Name != "cauchy" {
					checks = append(checks, [2]float64{moment(1), truth.Mean}, [2]float64{math.Sqrt(moment(2) - moment(1)*moment(1)), truth.SD})
				}
				for i, check := range checks {
					if !(math.Abs(check[0]-check[1]) < 2e-4*max(1, math.Abs(check[1]))) {
						t.Errorf("%s, check %d: quadrature gives %v, the truth %v", p.Names[v], i, check[0], check[1])
					}
				}
			}
		})
	}
}

func TestGradientsAndConditionals(t *testing.T) {
	for _, preset := range append(target.Presets(), target.Preset{Text: "gaussian(rho=-0.6, dim=4)"}) {
		p := parse(t, preset.Text)
		density, x := p.New().(sampler.Differentiable), make([]float64, len(p.Support))
		for v := range x {
			x[v] = p.Truth[v].Quantile(0.2 + 0.15*float64(v%5))
		}
		gradient := make([]float64, len(x))
		value := density.LogDensityGradient(x, gradient)
		want := fd.Gradient(nil, density.LogDensity, x, &fd.Settings{Formula: fd.Central})
		if value != density.LogDensity(x) || !floats.EqualApprox(gradient, want, 1e-6) {
			t.Errorf("%s: gradient %v, want %v", preset.Text, gradient, want)
		}
		conditionals, ok := density.(sampler.Conditional)
		for v := 0; ok && v < len(x); v++ {
			mean, sd, exact := conditionals.Conditional(v, x)
			at := func(value float64) float64 { y := slices.Clone(x); y[v] = value; return density.LogDensity(y) }
			if exact && (math.Abs(at(mean+sd)-at(mean)+0.5) > 1e-9 || math.Abs(at(mean-2*sd)-at(mean)+2) > 1e-9) {
				t.Errorf("%s: variable %d is not normal(%g, %g) given the rest", preset.Text, v, mean, sd)
			}
		}
	}
}

func TestParse(t *testing.T) {
	normal := parse(t, "normal(0, 2)").New()
	if got := normal.LogDensity([]float64{2}) - normal.LogDensity([]float64{0}); math.Abs(got+0.5) > 1e-15 {
		t.Errorf("with variance 4, log p(2) - log p(0) = %v", got)
	}
	if mean := parse(t, "Gamma(3, rate=1/2)").Truth[0].Mean; mean != 6 {
		t.Errorf("mean %v, want 6", mean)
	}
	for text, want := range map[string]string{
		"gama": "did you mean gamma", "gamma(shpe=2)": "did you mean shape", "gamma(2, 2)": "rate= or scale=",
		"normal(sd=-1)": "above zero", "uniform(2, 1)": "below", "gaussian(rho=1)": "between", "x^2": "--density",
	} {
		if _, _, err := target.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
