package model

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"mixwell/sampler"
	"mixwell/sampler/dist"
	"mixwell/sampler/syntax"
)

// randomFormula may use every function and operator, so one that is added without its range fails here.
func randomFormula(r *rand.Rand, depth int) string {
	if depth == 0 {
		return []string{"x", "y", "x", "y", "2", "0.5", "3"}[r.IntN(7)]
	}
	part := func() string { return randomFormula(r, r.IntN(depth)) }
	switch r.IntN(8) {
	case 0, 1, 2:
		operator := strings.Fields("+ - * / ^ + - * < >= == !=")[r.IntN(12)]
		return "(" + part() + " " + operator + " " + part() + ")"
	case 3:
		return "if(" + part() + " < 1, " + part() + ", " + part() + ")"
	case 4:
		return reductions[r.IntN(len(reductions))].name + "([1, -2] * " + part() + ")"
	}
	f := functions[r.IntN(len(functions))]
	if f.arity == 2 {
		return f.name + "(" + part() + ", " + part() + ")"
	}
	return f.name + "(" + part() + ")"
}

func randomSide(r *rand.Rand) interval {
	center := r.NormFloat64() * []float64{0.5, 3, 30}[r.IntN(3)]
	return interval{Lo: center, Hi: center + math.Exp(3*r.NormFloat64()-1)}
}

func within(r *rand.Rand, side interval) float64 {
	return min(side.Lo+(side.Hi-side.Lo)*min(max(1.2*r.Float64()-0.1, 0), 1), side.Hi)
}

func TestNoPointIsAboveItsBoxsCeiling(t *testing.T) {
	r, finite := rand.New(rand.NewPCG(1, 1)), 0
	for i := range 6000 {
		text := randomFormula(r, 3)
		tree, err := syntax.ParseExpr([]string{"", "-"}[i/2%2] + text)
		if err != nil {
			t.Fatal(err)
		}
		c := newCompiler(Options{})
		for _, name := range []string{"x", "y"} {
			c.declare(&syntax.Node{Position: tree.Position, Text: name}, []string{name}, sampler.RealLine())
		}
		result := c.expr(tree)
		if i%2 == 0 {
			result = c.logOf(tree, negativeDensity)
		}
		program := newProgram(2, result)
		m, bound := program.machine(), program.enclosure()
		for range 6 {
			box := []interval{randomSide(r), randomSide(r)}
			ceiling := bound.ceiling(box)
			if !math.IsInf(ceiling, 0) {
				finite++
			}
			for range 10 {
				x := []float64{within(r, box[0]), within(r, box[1])}
				m.forward(x, false)
				value := m.results[0][0]
				if !math.IsNaN(value) && !math.IsInf(value, 0) && !(value <= ceiling+1e-6*(1+math.Abs(value))) {
					t.Fatalf("case %d: %s is %v at %v, over the ceiling %v of %v", i, text, value, x, ceiling, box)
				}
			}
		}
	}
	if finite < 6000*6/2 {
		t.Errorf("only %d ceilings were finite", finite)
	}
}

func TestNoDensityIsAboveItsCeiling(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 1))
	for _, family := range dist.Families {
		density, finite := family.New(), 0
		for range 3000 {
			var sides [4]interval
			for k := range sides {
				sides[k] = randomSide(r)
				if r.IntN(2) == 0 {
					sides[k].Hi = sides[k].Lo
				}
			}
			if family.Discrete {
				count := min(float64(r.IntN(4)), family.Hi)
				sides[0] = interval{Lo: count, Hi: count}
			}
			ceiling := density.(dist.Bounded).Ceiling(sides[0], sides[1], sides[2], sides[3])
			if !math.IsInf(ceiling, 0) {
				finite++
			}
			for range 5 {
				value, _, _, _, _ := density.Eval(within(r, sides[0]), within(r, sides[1]), within(r, sides[2]), within(r, sides[3]))
				if value > ceiling+1e-6*(1+math.Abs(value)) {
					t.Fatalf("%s is %v, over the ceiling %v of %v", family.Name, value, ceiling, sides)
				}
			}
		}
		if finite == 0 {
			t.Errorf("%s has no finite ceiling", family.Name)
		}
	}
}
