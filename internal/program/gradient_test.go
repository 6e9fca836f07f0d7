//go:build unix

package program_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"testing"

	"mixwell/internal/program"
	"mixwell/sampler"
)

// gradientCase is a program with a gradient. Its lp is that of normals with means of 1 and 0.
type gradientCase struct {
	wrongIn string // empty if the gradient is right
	answer  func(lp, a, b float64) (logDensity, inA, inB float64)
}

func single(x float64) float64 { return float64(float32(x)) }

var gradients = map[string]gradientCase{
	"wrong-sign": {"b", func(lp, a, b float64) (_, _, _ float64) { return lp, 1 - a, b }},
	"wrong-size": {"a", func(lp, a, b float64) (_, _, _ float64) { return lp, 2 - 2*a, -b }},
	"offset":     {"b", func(lp, a, b float64) (_, _, _ float64) { return lp, 1 - a, 5 - b }},
	"unused":     {"b", func(_, a, _ float64) (_, _, _ float64) { return -a * a / 2, -a, -5 }},
	"no-prior":   {"b", func(_, a, b float64) (_, _, _ float64) { return -a * a / 2, -a, -b }},
	"echo":       {"[ab]", func(lp, a, b float64) (_, _, _ float64) { return a, b, lp - 3 }},
	"no-cross-term": {"[ab]", func(lp, a, b float64) (_, _, _ float64) {
		return lp - a*b/2, 1 - a, -b
	}},

	"noisy-density": {"", func(lp, a, b float64) (_, _, _ float64) {
		return lp + rand.NormFloat64()/10, 1 - a, -b
	}},
	"noisy-gradient": {"", func(lp, a, b float64) (_, _, _ float64) {
		return lp, 1 - a + rand.NormFloat64(), -b + rand.NormFloat64()
	}},
	"whole-numbers": {"", func(lp, a, b float64) (_, _, _ float64) {
		return math.Round(lp), 1 - a, -b
	}},
	"float32": {"", func(lp, a, b float64) (_, _, _ float64) {
		return single(lp - 1e6), single(1 - a), single(-b)
	}},
	"partly-float32": {"", func(lp, a, b float64) (_, _, _ float64) {
		return single(lp-1e5) - a*a/2, 1 - 2*a, -b
	}},
	"differences": {"", func(lp, a, b float64) (_, _, _ float64) {
		return lp, 1 - a - 0.005, -b - 0.005 // as forward differences give
	}},
	"kink": {"", func(_, a, b float64) (_, _, _ float64) {
		return -math.Abs(a) - math.Abs(b), -math.Copysign(1, a), -math.Copysign(1, b)
	}},
	"flat": {"", func(_, a, _ float64) (_, _, _ float64) { return -a * a / 2, -a, 0 }},
}

// This test is not parallel, since the check gives up on a program that is kept waiting.
func TestOnlyAWrongGradientIsRefused(t *testing.T) {
	line := sampler.Interval{Lo: math.Inf(-1), Hi: math.Inf(1)}
	for behaviour, c := range gradients {
		for _, start := range [][]float64{{0, 0}, {1, 0}, {1, 1}, {0.5, -3}} {
			p := program.New(program.Spec{
				Command: newChild(t, behaviour).command,
				Names:   []string{"a", "b"},
				Support: []sampler.Interval{line, line},
				Start:   start,
			})
			_, err := p.Problem()
			check(t, p.Close())
			want := "^<nil>$"
			if c.wrongIn != "" {
				want = "gradient is wrong in " + c.wrongIn
			}
			if !regexp.MustCompile(want).MatchString(fmt.Sprint(err)) {
				t.Errorf("%s from %v: %v", behaviour, start, err)
			}
		}
	}
}
