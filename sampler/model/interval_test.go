package model

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"mixwell/internal/numeric"
	"mixwell/sampler/dist"
	"mixwell/sampler/syntax"
)

func pick[T any](r *rand.Rand, choices []T) T { return choices[r.IntN(len(choices))] }

// randomFormula returns a formula in x and y. It may use every function and reduction, so one
// that is added without the right range rule fails the test.
func randomFormula(r *rand.Rand, depth int) string {
	if depth == 0 {
		return pick(r, []string{"x", "y", "x", "y", "2", "0.5", "3"})
	}
	part := func() string { return randomFormula(r, r.IntN(depth)) }
	switch r.IntN(8) {
	case 0, 1, 2:
		operator := pick(r, strings.Fields("+ - * / ^ + - * < >= == !="))
		return fmt.Sprintf("(%s %s %s)", part(), operator, part())
	case 3:
		return fmt.Sprintf("if(%s < 1, %s, %s)", part(), part(), part())
	case 4:
		return fmt.Sprintf("%s([1, -2] * %s)", pick(r, reductions).name, part())
	}
	f := pick(r, functions)
	if f.arity() == 2 {
		return fmt.Sprintf("%s(%s, %s)", f.name, part(), part())
	}
	return fmt.Sprintf("%s(%s)", f.name, part())
}

func randomInterval(r *rand.Rand) interval {
	lo := r.NormFloat64() * pick(r, []float64{0.5, 3, 30})
	width := math.Exp(3*r.NormFloat64() - 1)
	return interval{Lo: lo, Hi: lo + width}
}

// randomValueIn returns a value in an interval. One time in six, it is exactly one of the ends.
func randomValueIn(r *rand.Rand, side interval) float64 {
	fraction := min(max(1.2*r.Float64()-0.1, 0), 1)
	return min(side.Lo+(side.Hi-side.Lo)*fraction, side.Hi)
}

// roundingAllowance is how far a value may exceed its ceiling, since ceilings ignore rounding.
func roundingAllowance(value float64) float64 { return 1e-6 * (1 + math.Abs(value)) }

// compileInXY compiles a formula in x and y, or else its logarithm.
func compileInXY(t *testing.T, text string, takeLog bool) *program {
	t.Helper()
	tree, err := syntax.ParseExpr(text)
	if err != nil {
		t.Fatal(err)
	}
	c := newCompiler(Options{})
	c.declareScalar("x", tree.Position)
	c.declareScalar("y", tree.Position)
	if takeLog {
		return newProgram(2, c.logOf(tree, negativeDensity))
	}
	return newProgram(2, c.expr(tree))
}

func TestNoPointIsAboveItsBoxsCeiling(t *testing.T) {
	const (
		formulas        = 6000
		boxesPerFormula = 6
		pointsPerBox    = 10
	)
	r := rand.New(rand.NewPCG(1, 1))
	finiteCeilings := 0
	for i := range formulas {
		text := randomFormula(r, 3)
		if i%4 >= 2 {
			text = "-" + text // the ceiling then depends on the lower end of the formula's range
		}
		takeLog := i%2 == 0
		p := compileInXY(t, text, takeLog)
		points := newMachine(p)
		intervals := newIntervalMachine(p)
		for range boxesPerFormula {
			sides := []interval{randomInterval(r), randomInterval(r)}
			ceiling := intervals.ceiling(sides)
			if !math.IsInf(ceiling, 0) {
				finiteCeilings++
			}
			for range pointsPerBox {
				x := []float64{randomValueIn(r, sides[0]), randomValueIn(r, sides[1])}
				points.evaluate(x)
				value := points.result()
				// A ceiling that is NaN bounds nothing.
				bounded := value <= ceiling+roundingAllowance(value)
				if numeric.IsFinite(value) && !bounded {
					t.Fatalf("case %d: %s is %v at %v, over the ceiling %v of %v",
						i, text, value, x, ceiling, sides)
				}
			}
		}
	}
	if finiteCeilings < formulas*boxesPerFormula/2 {
		t.Errorf("only %d ceilings were finite", finiteCeilings)
	}
}

// randomArguments returns intervals for a family's x and parameters. About half are points.
func randomArguments(r *rand.Rand, family dist.Family) (args [maxArguments]interval) {
	for k := range args {
		args[k] = randomInterval(r)
		if r.IntN(2) == 0 {
			args[k] = pointInterval(args[k].Lo)
		}
	}
	if family.Discrete {
		count := min(float64(r.IntN(4)), family.Hi)
		args[0] = pointInterval(count)
	}
	return args
}

func TestNoDensityIsAboveItsCeiling(t *testing.T) {
	const (
		boxesPerFamily = 3000
		pointsPerBox   = 5
	)
	r := rand.New(rand.NewPCG(2, 1))
	for _, family := range dist.Families {
		density := family.New()
		bounded, ok := density.(dist.Bounded)
		if !ok {
			t.Fatalf("%s has no Ceiling method", family.Name)
		}
		finiteCeilings := 0
		for range boxesPerFamily {
			args := randomArguments(r, family)
			ceiling := bounded.Ceiling(args[0], args[1], args[2], args[3])
			if !math.IsInf(ceiling, 0) {
				finiteCeilings++
			}
			for range pointsPerBox {
				var at [maxArguments]float64
				for k := range at {
					at[k] = randomValueIn(r, args[k])
				}
				value, _, _, _, _ := density.Eval(at[0], at[1], at[2], at[3])
				if value > ceiling+roundingAllowance(value) {
					t.Fatalf("%s is %v, over the ceiling %v of %v",
						family.Name, value, ceiling, args)
				}
			}
		}
		if finiteCeilings == 0 {
			t.Errorf("%s has no finite ceiling", family.Name)
		}
	}
}
