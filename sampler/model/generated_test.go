package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/numeric"
	"mixwell/sampler/dist"
	"mixwell/sampler/model"
)

// generator writes random models. Its expressions are of size 1 or 3, and keep to a domain.
type generator struct{ *rand.Rand }

// generatedParameters has a parameter of each kind. The scale s is real, and goes through exp.
const generatedParameters = `param a, s, v[3], r > 0, w[3] > 0, p in (0, 1), h in (-2, 5)
param c[3] ordered, d[3] > 0 ordered, m[3] simplex, B[3, 2]
logp += 0*(a + s + r + p + h + sum(v + w + c + d + m) + sum(B))
p ~ beta(1, 1)
`

// forms lists, for each domain, ways to write a value in it. A capital letter in braces stands for
// a real (R), positive (P) or unit (U) expression. The first forms, which have none, are leaves.
var forms = map[byte][]string{
	'R': {
		"a", "v", "h", "c", "0.7", "[0, -1, 2]", "v[[3, 1, 1]]", "B[:, 2]", "c[2]",
		"({R} + {R})", "({R} - {P})", "{R}*{R}", "{R}/{P}", "log({P})", "logit({U})", "asinh({R})",
		"cumsum({R} + v)", "mean({R})", "logsumexp({R} + v)", "logsumexp({R}, {R})",
		"(B * [a, sum({R})])", "(cumsum(B + {R}) .* outer(v, [1, a]))[:, 2]",
		"(columns(1, {R} + v) * v[1:2])", "[sum({R}), v[2:3]]",
		"if([1, 0, 1], {R}, {R})", "log_mix({U}, {R}, {R})", "log1p({P})", "log(1 - {U})",
		"normal_lpdf(asinh({R}), 0, 1 + {U})", "logistic_lccdf({R}, {R}, 1)",
	},
	'P': {
		"r", "w", "d", "exp(s)", "exp(-s)", "2.5", "r*[1e-30, 1, 1e30]", "w[2]",
		"({P} + {P})", "{P}*{P}", "{P}/({P})", "sqrt({P})", "({P})^{U}", "exp(asinh({R}))", "{U}",
		"sum({P})", "-log({U})", "expm1({U})",
	},
	'U': {
		"p", "m", "0.3", "m[3]", "inv_logit(s)",
		"inv_logit({R})", "(1 - {U})", "({U}*{U})", "Phi(asinh({R}))", "(1/(1 + {P}))",
		"(0.1 + 0.9*{U})", "(1 - exp(-{U}))", "softmax(asinh({R}) + v)",
	},
}

func (g generator) expression(domain byte, depth int) string {
	choices := forms[domain]
	if depth == 0 {
		hasParts := func(form string) bool { return strings.Contains(form, "{") }
		choices = choices[:slices.IndexFunc(choices, hasParts)]
	}
	form := choices[g.IntN(len(choices))]
	var text strings.Builder
	for {
		before, after, found := strings.Cut(form, "{")
		text.WriteString(before)
		if !found {
			return text.String()
		}
		text.WriteString(g.expression(after[0], g.IntN(depth)))
		form = after[len("R}"):]
	}
}

func (g generator) argument(family *dist.Family, about dist.Argument) string {
	const depth = 2
	prefix := about.Name + "="
	switch {
	case about.Domain == dist.Increasing:
		return prefix + "c"
	case about.Vector:
		return prefix + "w*" + g.expression('P', depth)
	case about.Name == "n":
		return prefix + "3 + " + g.expression('P', depth)
	case family == dist.Uniform:
		sign := map[string]string{"lo": "-", "hi": ""}[about.Name]
		return prefix + sign + "(1 + " + g.expression('P', depth) + ")"
	case about.Domain == dist.Real:
		return prefix + g.expression('R', depth)
	case about.Domain == dist.Probability:
		return prefix + g.expression('U', depth)
	}
	return prefix + g.expression('P', depth)
}

// line returns a line that uses the family, after ~ or as a function with a weight.
func (g generator) line(family *dist.Family) string {
	var params []string
	for _, about := range family.Params {
		params = append(params, g.argument(family, about))
	}
	arguments := strings.Join(params, ", ")
	x := []string{"p", "m", "[0.2, 0.3, 0.5]"}[g.IntN(3)]
	switch {
	case family.Variate.Vector:
		return fmt.Sprintf("m ~ %s(%s)", family.Name, arguments)
	case family.Discrete:
		x = "1"
	}
	ending := []string{"", "", "_lpdf", "_lcdf", "_lccdf"}[g.IntN(5)]
	if ending == "" {
		return fmt.Sprintf("%s ~ %s(%s)", x, family.Name, arguments)
	}
	weight := g.expression('U', 0)
	return fmt.Sprintf("logp += %s*%s%s(%s, %s)", weight, family.Name, ending, x, arguments)
}

// slopeByDifferences estimates a derivative from two step sizes, and says how far off that may be.
func slopeByDifferences(f func(shift float64) float64) (slope, uncertainty float64) {
	const step, rounding = 1e-5, 1e-12
	size := 1.0
	difference := func(h float64) float64 {
		above, below := f(h), f(-h)
		size = max(size, math.Abs(above), math.Abs(below))
		return (above - below) / (2 * h)
	}
	fine, coarse := difference(step), difference(3*step)
	return fine, math.Abs(fine-coarse) + rounding*size/step + 1e-6*math.Abs(fine)
}

// The coordinates are spread up to ±300, so that the values span 260 orders of magnitude.
func TestGradientsOfGeneratedModels(t *testing.T) {
	const modelsPerFamily, pointsPerModel = 40, 3
	g := generator{rand.New(rand.NewPCG(13, 1))}
	checked, walls := 0, 0
	for i := range modelsPerFamily * len(dist.Families) {
		line := g.line(dist.Families[i%len(dist.Families)])
		problem := mustCompile(t, generatedParameters+line, model.Options{})
		density, quick := newTarget(t, problem), newTarget(t, problem)
		model.UseOnlyWrittenForm(density)
		dim := len(problem.Support)
		x, gradient, scratch := make([]float64, dim), make([]float64, dim), make([]float64, dim)
		for point := range pointsPerModel {
			spread := []float64{1, 20, 300}[point]
			q := make([]float64, dim)
			for v, name := range problem.Names[:dim] {
				q[v] = 2*g.Float64() - 1
				if !strings.ContainsAny(name, "avcdB") { // those add, and do not multiply
					q[v] *= spread
				}
			}
			logDensity, logJacobian := density.Evaluate(q, x, gradient)
			if spread == 1 {
				checkAgainstVariables(t, line, density, x, logDensity)
			}
			if math.Abs(logDensity+logJacobian) > 1e100 || math.IsNaN(logDensity) {
				walls++ // the true value may well overflow
				continue
			}
			got, _ := evaluateBothWays(quick, q)
			if want := append(evaluation{logDensity}, gradient...); !got.matches(want, 1e-6) {
				t.Errorf("%s at spread %v: the quick form is %v, not %v", line, spread, got, want)
			}
			for v := range q {
				want, uncertainty := slopeByDifferences(func(shift float64) float64 {
					shifted := slices.Clone(q)
					shifted[v] += shift
					logDensity, logJacobian := density.Evaluate(shifted, x, scratch)
					return logDensity + logJacobian
				})
				if numeric.IsFinite(want) && !agrees(gradient[v], want, uncertainty) {
					t.Errorf("%s at spread %v: the slope in %s is %v, want %v ± %.2g (value %g)",
						line, spread, problem.Names[v], gradient[v], want, uncertainty, logDensity)
					break
				}
			}
			checked++
		}
	}
	if walls > checked/10 {
		t.Errorf("%d points had no usable density, against %d that had", walls, checked)
	}
}

// checkAgainstVariables checks that the log density is the same, when it is worked out from the
// variables and not from their unbounded coordinates.
func checkAgainstVariables(
	t *testing.T, line string, density fullTarget, x []float64, want float64,
) {
	t.Helper()
	if got := density.LogDensity(x); got != want && !agrees(got, want, 1e-8*(1+math.Abs(want))) {
		t.Errorf("%s: %v from the variables, and %v from the coordinates", line, got, want)
	}
}
