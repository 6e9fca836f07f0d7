package model

import (
	"math"
	"slices"

	"mixwell/internal/suggest"
	"mixwell/internal/words"
	"mixwell/sampler/syntax"
)

var builtinConstants = map[string]float64{"pi": math.Pi, "π": math.Pi, "inf": math.Inf(1)}

// expr compiles an expression.
func (c *compiler) expr(tree *syntax.Node) *node {
	if n, ok := c.built[tree]; ok {
		return n
	}
	n := c.build(tree)
	c.built[tree] = n
	return n
}

func (c *compiler) build(tree *syntax.Node) *node {
	if tree.Kind == syntax.Call {
		return c.call(tree)
	}
	args := c.arguments(tree)
	switch tree.Kind {
	case syntax.Number:
		return number(tree.Value)
	case syntax.Name:
		return c.lookUp(tree)
	case syntax.Negate:
		return c.negate(args[0])
	case syntax.Index:
		return c.index(args[0], args[1], tree.Args[1].Position)
	case syntax.List:
		return c.list(tree)
	default:
		return c.binaryOperator(tree.Text, args[0], args[1])
	}
}

// arguments compiles a tree's arguments. It then makes the tree itself the current position,
// ready for the node that combines them.
func (c *compiler) arguments(tree *syntax.Node) []*node {
	args := make([]*node, len(tree.Args))
	for i, arg := range tree.Args {
		args[i] = c.expr(arg)
	}
	c.position = tree.Position
	return args
}

func (c *compiler) binaryOperator(operator string, x, y *node) *node {
	switch operator {
	case "+":
		return c.add(x, y)
	case "-":
		return c.subtract(x, y)
	case "*":
		return c.multiply(x, y)
	case "/":
		return c.divide(x, y)
	case "^":
		return c.power(x, y)
	default:
		return c.apply(findFunction(comparisons, operator), x, y)
	}
}

func (c *compiler) list(tree *syntax.Node) *node {
	if len(tree.Args) == 0 {
		return c.fail(tree.Errorf("a list cannot be empty"))
	}
	values := make([]float64, len(tree.Args))
	for i, item := range tree.Args {
		values[i] = c.constantNumber(item, "each item of a list")
	}
	return vector(values)
}

// constantNumber returns the value of an expression that must be one number, and must not
// depend on a parameter. If it is not, the error calls the expression by the given subject.
func (c *compiler) constantNumber(tree *syntax.Node, subject string) float64 {
	n := c.expr(tree)
	if !n.isNumber() || math.IsNaN(n.values[0]) {
		c.fail(tree.Errorf("%s must be one number, which depends on no parameter", subject))
		return placeholder
	}
	return n.values[0]
}

// lookUp returns the value of a name: a definition, a built-in constant or a column of data.
func (c *compiler) lookUp(name *syntax.Node) *node {
	if n, ok := c.scope[name.Text]; ok {
		return n
	}
	if value, ok := builtinConstants[name.Text]; ok {
		return number(value)
	}
	if !c.isColumn(name.Text) {
		return c.fail(name.Errorf("unknown name %s: %s", name.Text, c.adviceOnName(name.Text)))
	}
	column, err := c.options.Data.Column(name.Text)
	if err != nil {
		return c.fail(err)
	}
	n := vector(column)
	c.scope[name.Text] = n
	return n
}

// hasMeaning reports whether a name is in scope or is a built-in constant.
func (c *compiler) hasMeaning(name string) bool {
	_, isBuiltin := builtinConstants[name]
	return isBuiltin || c.scope[name] != nil
}

func (c *compiler) isColumn(name string) bool {
	return c.options.Data != nil && c.options.Data.Has(name)
}

// adviceOnName says what to do about an unknown name.
func (c *compiler) adviceOnName(name string) string {
	if c.constantsOnly {
		return "a constant can use no names but pi and inf"
	}
	advice := "declare it above with `param " + name + "`, " +
		"or give it as a column of " + c.options.Hints.Data
	known := slices.Clone(c.defined)
	if data := c.options.Data; data != nil {
		known = append(known, data.Names()...)
		advice += ", which has " + words.Plain(words.List(data.Names()))
	}
	if nearest := suggest.Nearest(name, known); nearest != "" {
		advice = "did you mean " + nearest + "? If not, " + advice
	}
	return advice
}

// index compiles from[subscripts]. The subscripts count from 1, and are written at the position.
func (c *compiler) index(from, subscripts *node, position syntax.Position) *node {
	if subscripts.kind != constantNode {
		return c.fail(position.Errorf("an index cannot depend on a parameter"))
	}
	indices := make([]int, subscripts.size)
	for i, subscript := range subscripts.values {
		valid := isWhole(subscript) && subscript >= 1 && subscript <= float64(from.size)
		if !valid {
			return c.fail(position.Errorf(
				"index %g%s is out of range: use whole numbers from 1 to %d",
				subscript, rowLabel(subscripts, i), from.size))
		}
		indices[i] = int(subscript) - 1
	}
	if from.kind == parameterNode && len(indices) == 1 {
		// One element of a parameter is a parameter too, so a prior can bound it.
		return &node{
			kind:        parameterNode,
			size:        1,
			offset:      from.offset + indices[0],
			nonNegative: from.nonNegative,
		}
	}
	return c.gather(from, indices)
}

// isWhole reports whether x has no fractional part. It is false for NaN.
func isWhole(x float64) bool { return x == math.Trunc(x) }
