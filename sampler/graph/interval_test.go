package graph

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"mixwell/internal/numeric"
)

func pick[T any](r *rand.Rand, choices []T) T { return choices[r.IntN(len(choices))] }

// randomFormula returns a formula in x and y, and its text. It may use every function and
// reduction, so one that is added without the right range rule fails the test.
func randomFormula(r *rand.Rand, b *Builder, x, y *Node, depth int) (*Node, string) {
	if depth == 0 {
		i := r.IntN(8)
		leaves := []*Node{x, y, x, y, b.Number(2), b.Number(0.5), b.Number(3), b.one()}
		return leaves[i], strings.Fields("x y x y 2 0.5 3 1")[i]
	}
	u, uText := randomFormula(r, b, x, y, r.IntN(depth))
	v, vText := randomFormula(r, b, x, y, r.IntN(depth))
	switch r.IntN(8) {
	case 0, 1, 2:
		operator := pick(r, strings.Fields("+ - * / ^ + - * < >= == !="))
		arithmetic := map[string]func(u, v *Node) *Node{
			"+": b.Add, "-": b.Subtract, "*": b.Multiply, "/": b.Divide, "^": b.Power,
		}
		text := fmt.Sprintf("(%s %s %s)", uText, operator, vText)
		if operate := arithmetic[operator]; operate != nil {
			return operate(u, v), text
		}
		return b.Compare(operator, u, v), text
	case 3:
		w, wText := randomFormula(r, b, x, y, r.IntN(depth))
		text := fmt.Sprintf("if(%s < 1, %s, %s)", uText, vText, wText)
		return b.Choose(b.Compare("<", u, b.one()), v, w), text
	case 4:
		reduction := pick(r, Reductions)
		text := fmt.Sprintf("%s(cumsum([%s, %s]))", reduction.Name, uText, vText)
		return b.Reduce(reduction, b.CumulativeSum(b.Join(VectorOf(2), u, v))), text
	}
	f := pick(r, Functions)
	if f.Arity() == 2 {
		return b.Apply(f, u, v), fmt.Sprintf("%s(%s, %s)", f.Name, uText, vText)
	}
	return b.Apply(f, u), fmt.Sprintf("%s(%s)", f.Name, uText)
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

func TestNoPointIsAboveItsBoxsCeiling(t *testing.T) {
	const (
		formulas        = 6000
		boxesPerFormula = 6
		pointsPerBox    = 10
	)
	r := rand.New(rand.NewPCG(1, 1))
	finiteCeilings := 0
	for i := range formulas {
		b := NewBuilder()
		x := b.Input(0, scalar, -infinity, infinity)
		y := b.Input(1, scalar, -infinity, infinity)
		formula, text := randomFormula(r, b, x, y, 3)
		if i%4 >= 2 { // the ceiling then depends on the lower end of the formula's range
			formula, text = b.Negate(formula), "-"+text
		}
		if i%2 == 0 {
			formula, text = b.LogOfProduct(formula, "negative"), "log of "+text
		}
		p := NewProgram(2, formula)
		points := p.NewMachine(nil)
		intervals := p.NewIntervalMachine()
		for range boxesPerFormula {
			sides := []interval{randomInterval(r), randomInterval(r)}
			ceiling := intervals.Ceiling(sides)
			if !math.IsInf(ceiling, 0) {
				finiteCeilings++
			}
			for range pointsPerBox {
				x := []float64{randomValueIn(r, sides[0]), randomValueIn(r, sides[1])}
				points.Evaluate(x)
				value := points.Result(0)[0]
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
