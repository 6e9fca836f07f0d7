package model

import (
	"errors"
	"math"
	"slices"
	"strings"

	"mixwell/internal/words"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// maxDerived limits the values that definitions add to each draw.
const maxDerived = 200_000

// Derivation works out new variables from the columns of a draw.
type Derivation struct {
	// Inputs has the index of each column that it needs. A column may be there more than once.
	Inputs []int
	// Names has a name for each value that it makes, such as gap or odds[2].
	Names []string
	// Compares says for each value whether it depends on the draws only through comparisons.
	Compares []bool

	program *graph.Program
}

// Derive compiles definitions, as [syntax.ParseDefinition] gives them. Their names stand for the
// columns, for vectors and matrices of those, and for earlier definitions.
func Derive(definitions []syntax.Statement, columns []string) (*Derivation, error) {
	hints := Hints{Target: "built-in target"}
	c := newCompilation(Options{Hints: hints}).newPass(variablesPass)
	c.drawn = newDrawnColumns(columns)
	c.DividesExactly = true // or 3/10 > 0.3 would hold

	d := &Derivation{}
	var results []*graph.Node
	compares := map[string]bool{}
	for _, s := range definitions {
		v := c.expr(s.Right)
		if len(d.Names)+v.Size() > maxDerived {
			c.Fail(s.Left.Errorf("this makes more than the limit of %d variables", maxDerived))
		}
		c.defineDerived(s.Left, v)
		if c.Err() != nil {
			return nil, adviseQuoting(c.Err(), columns)
		}
		name := s.Left.Text
		compares[name] = onlyCompares(s.Right, compares)
		results = append(results, v.Node)
		d.Names = append(d.Names, c.namesOfValues(words.Plain(name), v)...)
		d.Compares = append(d.Compares, slices.Repeat([]bool{compares[name]}, v.Size())...)
	}
	d.Inputs = c.drawn.inputs
	d.program = graph.NewProgram(len(d.Inputs), results...)
	c.CheckSize(d.program)
	return d, c.Err()
}

// NewEvaluator returns a function that takes the values of the Inputs, and appends those that
// the Names stand for. The function is not safe for concurrent use.
func (d *Derivation) NewEvaluator() func(into, inputs []float64) []float64 {
	machine := d.program.NewMachine(nil)
	return func(into, inputs []float64) []float64 {
		machine.Evaluate(inputs)
		for k := range d.program.Results() {
			into = append(into, machine.Result(k)...)
		}
		return into
	}
}

func (c *compiler) defineDerived(name *syntax.Node, v value) {
	switch {
	case c.drawn.has(name.Text) || slices.Contains(c.defined, name.Text):
		c.Fail(name.Errorf("%s is a variable already: choose another name", name.Text))
	case strings.Contains(name.Text, "["):
		c.Fail(name.Errorf("a new name cannot have a [: to make a vector, write name = [a, b]"))
	default:
		c.define(name, v)
	}
}

// onlyCompares reports whether an expression depends on the draws only through comparisons,
// given the names that are known to.
func onlyCompares(tree *syntax.Node, compares map[string]bool) bool {
	switch {
	case tree.IsComparison():
		return true
	case tree.Kind == syntax.Name:
		return compares[tree.Text]
	}
	doesMore := func(arg *syntax.Node) bool { return !onlyCompares(arg, compares) }
	return !slices.ContainsFunc(tree.Args, doesMore)
}

// keepingNaN makes a derived result NaN wherever one of the operands that decide it is.
// A missing draw would otherwise count as false in a comparison, and so bias a probability.
func (c *compiler) keepingNaN(result *graph.Node, operands ...*graph.Node) *graph.Node {
	if c.drawn == nil {
		return result
	}
	for _, operand := range operands {
		isNumber := c.Compare("==", operand, operand)
		if !isNumber.IsConstant() || !isNumber.Within(1, 1) {
			result = c.Choose(isNumber, result, c.Number(math.NaN()))
		}
	}
	return result
}

// adviseQuoting rewords an error that lies inside the name of a column, as in pi(A).
func adviseQuoting(err error, columns []string) error {
	mistake, isInText := errors.AsType[*syntax.Error](err)
	if !isInText {
		return err
	}
	text := mistake.Source.Text
	for _, column := range columns {
		// Only a name that the scanner splits can have been misread.
		from := max(mistake.Offset-len(column)+1, 0)
		to := min(mistake.Offset+len(column), len(text))
		if strings.Contains(text[from:to], column) && !syntax.IsName(column) &&
			!strings.Contains(text, "`"+column+"`") {
			return mistake.Errorf("for the variable %s, write `%[1]s`, in backticks", column)
		}
	}
	return err
}
