package dist_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mixwell/sampler/dist"
)

// table is the terms of one pass. Bit k of varying is set if argument k has a value for each term.
type table struct {
	family  *dist.Family
	points  []point
	varying int
}

func randomTable(family *dist.Family, random *rand.Rand, terms, varying int) table {
	first := randomPoint(family, random, 2)
	points := []point{first}
	for len(points) < terms {
		next := randomPoint(family, random, 2)
		for k, arg := range split(family, next) {
			if varying>>k&1 == 0 {
				copy(arg, split(family, first)[k])
			}
		}
		if varying&1 == 1 {
			copy(next, draws(family, random, next, 1))
		}
		points = append(points, next)
	}
	return table{family: family, points: points, varying: varying}
}

// columns lays out a point for each term as a Pass takes them. For an argument that serves all the
// terms it gives the first term's values, or else the sum of them all.
func (tb table) columns(points []point, sum bool) (args [][]float64) {
	for k, argument := range argumentsOf(tb.family) {
		var arg []float64
		for element := range lengthOf(argument) {
			for i, at := range points {
				value := split(tb.family, at)[k][element]
				if i == 0 || tb.varying>>k&1 == 1 {
					arg = append(arg, value)
				} else if sum {
					arg[element] += value
				}
			}
		}
		args = append(args, arg)
	}
	return args
}

// pass returns a pass for the terms, with the adjoints that have their bit set in wanted.
func (tb table) pass(wanted int) *dist.Pass {
	pass := &dist.Pass{Terms: len(tb.points), Width: width, Args: tb.columns(tb.points, false)}
	pass.Adjoints = make([][]float64, len(pass.Args))
	for k, arg := range pass.Args {
		if wanted>>k&1 == 1 && (k > 0 || !tb.family.Discrete) {
			pass.Adjoints[k] = make([]float64, len(arg))
		}
	}
	return pass
}

func TestPassesAgainstSingleTerms(t *testing.T) {
	forEachFamily(t, func(t *testing.T, family *dist.Family, random *rand.Rand) {
		terms := 5
		if family.Variate.Vector {
			terms = 1
		}
		patterns := 1 << len(argumentsOf(family))
		// One evaluator serves for all the passes, so that anything stale in it shows.
		for which, f := range functionsOf(family) {
			for i := range 4 * patterns {
				tb := randomTable(family, random, terms, i%patterns)
				pass := tb.pass(random.IntN(patterns))
				if i/patterns%2 == 1 {
					pass.Weights = []float64{-1.5, 0, 1, 2, 0.25}[:terms]
				}
				if i/patterns >= 2 {
					pass.Out = make([]float64, terms)
				}
				checkPass(t, f, functionsOf(family)[which], tb, pass)
			}
		}
	})
}

func checkPass(t *testing.T, f, single function, tb table, pass *dist.Pass) {
	var values []float64
	var slopes []point
	wantSum := 0.0
	for i, at := range tb.points {
		value, gradient := single.gradient(at)
		if pass.Weights != nil {
			for k := range gradient {
				gradient[k] *= pass.Weights[i]
			}
		}
		values = append(values, value)
		slopes = append(slopes, gradient)
		wantSum += value
	}
	sum := f.evaluator.Eval(pass)
	if sum != wantSum || sum != f.evaluator.Eval(tb.pass(0)) {
		t.Fatalf("%s of %v: the sum is %v, want %v", f.name, pass.Args, sum, wantSum)
	}
	if pass.Out != nil && !slices.Equal(pass.Out, values) {
		t.Fatalf("%s of %v: the terms are %v, want %v", f.name, pass.Args, pass.Out, values)
	}
	for k, want := range tb.columns(slopes, true) {
		for i, got := range pass.Adjoints[k] {
			if !isNear(got, want[i], 1e-12*(1+math.Abs(want[i]))) {
				t.Fatalf("%s of %v: adjoint %d is %v, want %v", f.name, pass.Args, k, got, want[i])
			}
		}
	}
	allocations := testing.AllocsPerRun(1, func() { f.evaluator.Eval(pass) })
	if allocations > 0 {
		t.Fatalf("%s allocates", f.name)
	}
}

func TestAdjointsMayShareMemory(t *testing.T) {
	forEachFamily(t, func(t *testing.T, family *dist.Family, random *rand.Rand) {
		const all = -1
		for _, f := range functionsOf(family) {
			tb := randomTable(family, random, 1, 0)
			apart, together := tb.pass(all), tb.pass(all)
			f.evaluator.Eval(apart)
			shared := []float64{10, 10, 10}
			want := 10.0
			for k, adjoint := range apart.Adjoints {
				if adjoint != nil {
					together.Adjoints[k] = shared[:len(adjoint)]
					want += adjoint[0]
				}
			}
			f.evaluator.Eval(together)
			if !isNear(shared[0], want, 1e-12) {
				t.Errorf("%s: the shared adjoint is %v, want %v", f.name, shared[0], want)
			}
		}
	})
}

func TestZeroWeightHidesAnySlope(t *testing.T) {
	forEachFamily(t, func(t *testing.T, family *dist.Family, random *rand.Rand) {
		for _, f := range functionsOf(family) {
			for k := range layoutOf(family) {
				tb := randomTable(family, random, 1, 0)
				tb.points[0][k] = math.NaN()
				pass := tb.pass(-1)
				pass.Weights = []float64{0}
				f.evaluator.Eval(pass)
				if slices.ContainsFunc(slices.Concat(pass.Adjoints...), math.IsNaN) {
					t.Errorf("%s of %v has adjoints %v", f.name, pass.Args, pass.Adjoints)
				}
			}
		}
	})
}

// BenchmarkDensity times the log density and its gradient. In a regression the first parameter
// that is not a count or a df has a value for each term, and x is data.
func BenchmarkDensity(b *testing.B) {
	for _, family := range dist.Families {
		predictor := 1
		if name := family.Params[0].Name; name == "n" || name == "df" {
			predictor = 2
		}
		wanted := -1 << predictor
		b.Run(family.Name+"/single", func(b *testing.B) { timePass(b, family, 1, 0, wanted|1) })
		if family.Variate.Vector {
			continue
		}
		b.Run(family.Name+"/sample", func(b *testing.B) { timePass(b, family, 1000, 1, wanted) })
		b.Run(family.Name+"/regression", func(b *testing.B) {
			timePass(b, family, 1000, 1|1<<predictor, wanted)
		})
	}
}

// timePass moves the parameters between calls, as a sampler does.
func timePass(b *testing.B, family *dist.Family, terms, varying, wanted int) {
	pass := randomTable(family, rand.New(rand.NewPCG(1, 1)), terms, varying).pass(wanted)
	here, there := pass.Args, slices.Clone(pass.Args)
	for k, adjoint := range pass.Adjoints {
		there[k] = slices.Clone(here[k])
		for i := range adjoint {
			there[k][i] += 1e-6
		}
	}
	evaluator := family.LogDensity()
	for b.Loop() {
		here, there = there, here
		pass.Args = here
		evaluator.Eval(pass)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*terms), "ns/term")
}

// BenchmarkNormal times the passes of the normal that its plainest loop does not take.
func BenchmarkNormal(b *testing.B) {
	const terms, x, mean, sd = 1000, 1 << 0, 1 << 1, 1 << 2
	random := rand.New(rand.NewPCG(1, 1))
	mixture := randomTable(dist.Normal, random, terms, x).pass(mean | sd)
	mixture.Out = make([]float64, terms)
	mixture.Weights = slices.Repeat([]float64{0.5}, terms)
	cases := []struct {
		name string
		pass *dist.Pass
	}{
		{"mixture", mixture},
		{"known sds", randomTable(dist.Normal, random, terms, x|mean|sd).pass(mean)},
		{"single with a known sd", randomTable(dist.Normal, random, 1, 0).pass(x)},
	}
	for _, c := range cases {
		b.Run(c.name, func(b *testing.B) {
			evaluator := dist.Normal.LogDensity()
			for b.Loop() {
				evaluator.Eval(c.pass)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*c.pass.Terms), "ns/term")
		})
	}
}
