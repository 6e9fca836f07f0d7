package target

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler"
	"mixwell/sampler/dist"
)

var halfLine = sampler.Interval{Lo: 0, Hi: math.Inf(1)}

var gammaEntry = Entry{
	Name: "gamma", Title: "Gamma", Teaches: "a skewed density with a wall at zero: the classic first test",
	Params: []Param{{Name: "shape", Default: 2, Positive: true}, {Name: "rate", Default: 2, Positive: true, AsScale: true}},
	build: func(a []float64) (*Problem, error) {
		truth := distuv.Gamma{Alpha: a[0], Beta: a[1]}
		return single(new(dist.Gamma), a, halfLine, truth.Mean(), truth.StdDev(), truth.CDF), nil
	},
}

// builtin is what the gallery's targets have in common.
type builtin struct{ support []sampler.Interval }

func (b *builtin) Support() []sampler.Interval { return b.support }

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
	return shared(f, []string{"x"}, NewMarginal(mean, sd, pdf, within, support))
}

// shared makes a problem of a target that all chains may use at once.
func shared(t sampler.Target, names []string, truth ...*Marginal) *Problem {
	return &Problem{Names: names, Support: t.Support(), New: func() sampler.Target { return t }, Truth: truth}
}
