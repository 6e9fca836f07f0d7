package dist_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mixwell/internal/numeric"
	"mixwell/sampler/dist"
)

var inf = math.Inf(1)

// width is the length of every vector argument in these tests.
const width = 3

// point is x and the parameters of one term, on the scales of their links, with vectors spread out.
type point []float64

// with returns a copy of the point in which one number is changed.
func (p point) with(k int, value float64) point {
	changed := slices.Clone(p)
	changed[k] = value
	return changed
}

func argumentsOf(family *dist.Family) []dist.Argument {
	return append([]dist.Argument{family.Variate}, family.Params...)
}

// layoutOf returns the argument to which each number of a point belongs.
func layoutOf(family *dist.Family) (layout []dist.Argument) {
	for _, argument := range argumentsOf(family) {
		layout = append(layout, slices.Repeat([]dist.Argument{argument}, lengthOf(argument))...)
	}
	return layout
}

func lengthOf(argument dist.Argument) int {
	if argument.Vector {
		return width
	}
	return 1
}

// split cuts a point into a slice for each argument. They share the point's memory.
func split(family *dist.Family, at point) (args [][]float64) {
	for _, argument := range argumentsOf(family) {
		args = append(args, at[:lengthOf(argument)])
		at = at[lengthOf(argument):]
	}
	return args
}

// function is one of the three functions of a family.
type function struct {
	family    *dist.Family
	name      string
	evaluator dist.Evaluator
}

// functionsOf returns the log density, and then the log CDF and the log survival if there are any.
func functionsOf(family *dist.Family) []function {
	functions := []function{{family, "density", family.LogDensity()}}
	if family.Variate.Vector {
		return functions
	}
	return append(functions,
		function{family, "cdf", family.LogCDF()},
		function{family, "survival", family.LogSurvival()},
	)
}

func (f function) value(at point) float64 {
	return f.evaluator.Eval(&dist.Pass{Terms: 1, Width: width, Args: split(f.family, at)})
}

func (f function) gradient(at point) (value float64, slopes point) {
	slopes = make(point, len(at))
	pass := &dist.Pass{Terms: 1, Width: width, Args: split(f.family, at)}
	pass.Adjoints = split(f.family, slopes)
	if f.family.Discrete {
		pass.Adjoints[0] = nil
	}
	return f.evaluator.Eval(pass), slopes
}

// forEachFamily runs a test for every family, with random numbers of its own.
func forEachFamily(t *testing.T, test func(*testing.T, *dist.Family, *rand.Rand)) {
	for i, family := range dist.Families {
		t.Run(family.Name, func(t *testing.T) {
			test(t, family, rand.New(rand.NewPCG(1, uint64(i))))
		})
	}
}

// draws returns values of x for the parameters of a point.
func draws(family *dist.Family, random *rand.Rand, at point, count int) []float64 {
	pass := &dist.Pass{Terms: count, Width: width, Args: split(family, at)}
	pass.Out = make([]float64, count*lengthOf(family.Variate))
	family.Draw(random, pass)
	return pass.Out
}

// randomPoint returns possible parameters, and an x that is drawn from them. The logs of the sizes
// of the parameters are between -spread and spread.
func randomPoint(family *dist.Family, random *rand.Rand, spread float64) point {
	var at point
	for _, argument := range layoutOf(family) {
		value := spread * (2*random.Float64() - 1)
		switch {
		case argument.Name == "n":
			value = math.Ceil(math.Exp(min(math.Abs(value), 30)))
		case argument.Link == dist.IdentityLink && !family.Discrete:
			value = math.Exp(value) * random.NormFloat64()
		}
		at = append(at, value)
	}
	switch family {
	case dist.Uniform:
		slices.Sort(at[1:])
	case dist.OrderedLogistic:
		slices.Sort(at[2:])
	}
	copy(at, draws(family, random, at, 1))
	return at
}

// isNear reports whether two numbers are equal, both NaN, or within a tolerance of each other.
func isNear(got, want, tolerance float64) bool {
	if !numeric.IsFinite(want) {
		return got == want || math.IsNaN(got) && math.IsNaN(want)
	}
	return math.Abs(got-want) <= tolerance
}
