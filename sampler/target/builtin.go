package target

import (
	"math"
	"slices"

	"mixwell/sampler"
	"mixwell/sampler/dist"
)

var halfLine = sampler.Interval{Lo: 0, Hi: math.Inf(1)}

// builtin is what the gallery's targets have in common.
type builtin struct{ support []sampler.Interval }

func (b *builtin) Support() []sampler.Interval { return b.support }

func unboundedIn(dim int) builtin {
	return builtin{slices.Repeat([]sampler.Interval{sampler.RealLine()}, dim)}
}

// Explain finds no fault: a built-in density is NaN only by overflow.
func (*builtin) Explain([]float64) error { return nil }

// family is a target of one variable: a distribution with its parameters fixed.
type family struct {
	builtin
	density dist.Density
	a, b, c float64
}

func (f *family) LogDensity(x []float64) float64 {
	logDensity, _, _, _, _ := f.density.Eval(x[0], f.a, f.b, f.c)
	return logDensity
}

func (f *family) LogDensityGradient(x, gradient []float64) (logDensity float64) {
	logDensity, gradient[0], _, _, _ = f.density.Eval(x[0], f.a, f.b, f.c)
	return logDensity
}

func single(density dist.Density, args []float64, support sampler.Interval, mean, sd float64, cdf func(float64) float64) *Problem {
	var padded [3]float64
	copy(padded[:], args)
	f := &family{builtin{[]sampler.Interval{support}}, density, padded[0], padded[1], padded[2]}
	// One evaluation fills the density's cache, after which chains only read it.
	inside, _, _, _ := support.Constrain(0)
	f.LogDensity([]float64{inside})
	pdf := func(x float64) float64 { return math.Exp(f.LogDensity([]float64{x})) }
	within := func(x float64) float64 { return cdf(max(support.Lo, min(x, support.Hi))) }
	return shared(f, NewMarginal(mean, sd, pdf, within, support))
}

// shared makes a problem of a target that all chains may use at once.
func shared(t sampler.Target, truth ...*Marginal) *Problem {
	names := []string{"x", "y"}[:min(len(truth), 2)]
	if len(truth) > 2 {
		names = Indexed("x", len(truth))
	}
	return &Problem{Names: names, Support: t.Support(), New: func() sampler.Target { return t }, Truth: truth}
}
