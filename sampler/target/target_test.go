package target_test

import (
	"errors"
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
	problem, _, err := target.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return problem
}

// integrate integrates f in equal pieces of u, where x = scale sinh(u). The pieces are short near
// zero and long far from it, so that narrow peaks and heavy tails are both covered.
func integrate(f func(x float64) float64, over sampler.Interval, pieces int) float64 {
	const (
		scale         = 1e-3
		maxU          = 25
		nodesPerPiece = 8
	)
	lo := max(math.Asinh(over.Lo/scale), -maxU)
	hi := min(math.Asinh(over.Hi/scale), maxU)
	edge := func(i int) float64 { return lo + (hi-lo)*float64(i)/float64(pieces) }
	integrand := func(u float64) float64 { return f(scale*math.Sinh(u)) * scale * math.Cosh(u) }
	total := 0.0
	for i := range pieces {
		total += quad.Fixed(integrand, edge(i), edge(i+1), nodesPerPiece, nil, 0)
	}
	return total
}

// unnormalisedMarginal returns the density of variable v at x, from the target's own log density.
// If the problem has a second variable, it is integrated out.
func unnormalisedMarginal(problem *target.Problem, v int, x float64) float64 {
	point := make([]float64, len(problem.Support))
	point[v] = x
	if len(point) == 1 {
		return math.Exp(problem.New().LogDensity(point))
	}
	joint := func(other float64) float64 {
		point[1-v] = other
		return math.Exp(problem.New().LogDensity(point))
	}
	return integrate(joint, sampler.RealLine(), 400)
}

// checkTruth compares the true marginal of variable v with what quadrature gives.
func checkTruth(t *testing.T, problem *target.Problem, v int, hasMoments bool) {
	t.Helper()
	const pieces = 600
	truth, support := problem.Truth[v], problem.Support[v]
	check := func(what string, got, want float64) {
		t.Helper()
		agree := math.Abs(got-want) < 2e-4*max(1, math.Abs(want))
		if !agree {
			t.Errorf("%s of %s is %v by quadrature, not %v", what, problem.Names[v], got, want)
		}
	}
	moment := func(power float64) float64 {
		integrand := func(x float64) float64 { return math.Pow(x, power) * truth.Density(x) }
		return integrate(integrand, support, pieces)
	}

	check("total mass", moment(0), 1)
	q10, q70 := truth.Quantile(0.1), truth.Quantile(0.7)
	belowQ70 := sampler.Interval{Lo: support.Lo, Hi: q70}
	check("mass below the 70% point", integrate(truth.Density, belowQ70, pieces), 0.7)
	ratio := unnormalisedMarginal(problem, v, q10) / unnormalisedMarginal(problem, v, q70)
	check("density ratio", ratio, truth.Density(q10)/truth.Density(q70))
	if hasMoments {
		mean := moment(1)
		check("mean", mean, truth.Mean)
		check("sd", math.Sqrt(moment(2)-mean*mean), truth.SD)
	}
}

func TestTruthsAgainstQuadrature(t *testing.T) {
	for _, entry := range target.Gallery {
		t.Run(entry.Name, func(t *testing.T) {
			t.Parallel()
			problem := parse(t, entry.Name)
			if problem.Islands > 0 {
				t.Skip("whole numbers are summed in islands_test.go")
			}
			hasMoments := entry.Name != "cauchy"
			for v := range problem.Truth {
				checkTruth(t, problem, v, hasMoments)
			}
		})
	}
}

func checkGradient(t *testing.T, density sampler.Target, x []float64) {
	t.Helper()
	differentiable, ok := density.(sampler.Differentiable)
	if !ok {
		t.Fatal("the target has no gradient")
	}
	gradient := make([]float64, len(x))
	value := differentiable.LogDensityGradient(x, gradient)
	if want := density.LogDensity(x); value != want {
		t.Errorf("the log density is %v with the gradient, and %v without", value, want)
	}
	want := fd.Gradient(nil, density.LogDensity, x, &fd.Settings{Formula: fd.Central})
	if !floats.EqualApprox(gradient, want, 1e-6) {
		t.Errorf("gradient %v, want %v", gradient, want)
	}
}

// checkConditionals checks each conditional that the target says is normal. At z standard
// deviations from its mean, the log density must have fallen by z²/2.
func checkConditionals(t *testing.T, density sampler.Target, x []float64) {
	t.Helper()
	conditionals, ok := density.(sampler.Conditional)
	if !ok {
		return
	}
	for v := range x {
		mean, sd, normal := conditionals.Conditional(v, x)
		if !normal {
			continue
		}
		logDensityAt := func(z float64) float64 {
			moved := slices.Clone(x)
			moved[v] = mean + z*sd
			return density.LogDensity(moved)
		}
		for _, z := range []float64{1, -2} {
			fall := logDensityAt(0) - logDensityAt(z)
			if math.Abs(fall-z*z/2) > 1e-9 {
				t.Errorf("variable %d is not normal(%g, %g) given the rest", v, mean, sd)
			}
		}
	}
}

func TestGradientsAndConditionals(t *testing.T) {
	presets := append(target.Presets(), target.Preset{Text: "gaussian(rho=-0.6, dim=4)"})
	for _, preset := range presets {
		t.Run(preset.Text, func(t *testing.T) {
			problem := parse(t, preset.Text)
			if problem.Islands > 0 {
				t.Skip("whole numbers have no gradient")
			}
			x := make([]float64, len(problem.Support))
			for v := range x {
				x[v] = problem.Truth[v].Quantile(0.2 + 0.15*float64(v%5))
			}
			checkGradient(t, problem.New(), x)
			checkConditionals(t, problem.New(), x)
		})
	}
}

func TestParse(t *testing.T) {
	normal := parse(t, "normal(0, 2)").New()
	change := normal.LogDensity([]float64{2}) - normal.LogDensity([]float64{0})
	if math.Abs(change+0.5) > 1e-15 {
		t.Errorf("with variance 4, log p(2) - log p(0) = %v", change)
	}
	if mean := parse(t, "Gamma(3, rate=1/2)").Truth[0].Mean; mean != 6 {
		t.Errorf("mean %v, want 6", mean)
	}
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"gama":            "did you mean gamma",
		"gamma(shpe=2)":   "did you mean shape",
		"gamma(2, 2)":     "rate= or scale=",
		"normal(sd=-1)":   "above zero",
		"uniform(2, 1)":   "below",
		"gaussian(rho=1)": "between",
		"x^2":             `"x^2" is not the name of a target`,
	} {
		_, _, err := target.Parse(text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
		if isFormula := text == "x^2"; errors.Is(err, target.ErrNotAName) != isFormula {
			t.Errorf("%s: got %v; only a formula should give ErrNotAName", text, err)
		}
	}
}
