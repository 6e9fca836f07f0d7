package model

import (
	"math"
	"slices"

	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// expr compiles an expression that must come to numbers.
func (c *compiler) expr(tree *syntax.Node) value { return c.asNumbers(c.exprOrText(tree)) }

func (c *compiler) asNumbers(v value) value {
	if v.text != nil && v.text.notNumbers != nil {
		return c.fail(v.text.notNumbers)
	}
	v.text = nil
	return v
}

// exprOrText compiles an expression that may also be text.
func (c *compiler) exprOrText(tree *syntax.Node) value {
	if known, ok := c.constants[tree]; ok {
		return known
	}
	if c.Err() != nil {
		return c.placeholder()
	}
	earlierOperands := len(c.operands)
	v := c.build(tree)
	if c.Err() != nil {
		return c.placeholder()
	}
	// Labels do not outlast a change of shape, as when one group's value meets a longer vector.
	v.rowLabels = v.rowLabels.ifCount(v.Rows)
	v.columnLabels = v.columnLabels.ifCount(v.Columns)
	if v.IsConstant() {
		c.constants[tree] = v
		c.operands = c.operands[:earlierOperands]
		if !c.counting {
			c.operands = append(c.operands, v.Values())
		}
	}
	return v
}

func (c *compiler) build(tree *syntax.Node) value {
	c.Position = tree.Position
	switch tree.Kind {
	case syntax.Number:
		return value{Node: c.Number(tree.Value)}
	case syntax.Label:
		label := &text{cells: []string{tree.Text}}
		label.notNumbers = tree.Errorf("a label is not a number: use it as in a[%q] or g == %[1]q",
			tree.Text)
		return value{Node: c.Number(1), text: label}
	case syntax.Name:
		return c.lookUp(tree)
	case syntax.Negate:
		negate := func(args ...*graph.Node) *graph.Node { return c.Negate(args[0]) }
		return c.elementwise(c.arguments(tree), negate)
	case syntax.Call:
		return c.call(tree)
	case syntax.Index:
		return c.index(tree)
	case syntax.List:
		return c.list(tree)
	default:
		return c.binaryOperator(tree)
	}
}

// arguments compiles a tree's arguments. It then makes the tree itself the current position,
// ready for the node that combines them.
func (c *compiler) arguments(tree *syntax.Node) []value {
	args := make([]value, len(tree.Args))
	for i, arg := range tree.Args {
		args[i] = c.expr(arg)
	}
	c.Position = tree.Position
	return args
}

func (c *compiler) binaryOperator(tree *syntax.Node) value {
	operator := tree.Text
	x, y := c.exprOrText(tree.Args[0]), c.exprOrText(tree.Args[1])
	c.Position = tree.Position
	if (operator == "==" || operator == "!=") && x.text != nil && y.text != nil {
		return c.compareText(operator, x, y)
	}
	x, y = c.asNumbers(x), c.asNumbers(y)
	if operator == "*" && (x.IsMatrix() || y.IsMatrix()) && x.Size() > 1 && y.Size() > 1 {
		return c.matrixProduct(x, y)
	}
	return c.elementwise([]value{x, y}, func(args ...*graph.Node) *graph.Node {
		switch operator {
		case "+":
			return c.Add(args[0], args[1])
		case "-":
			return c.Subtract(args[0], args[1])
		case "*", ".*":
			return c.Multiply(args[0], args[1])
		case "/", "./":
			return c.Divide(args[0], args[1])
		case "^":
			return c.Power(args[0], args[1])
		default:
			return c.keepingNaN(c.Compare(operator, args[0], args[1]), args...)
		}
	})
}

// list compiles [a, b]. An item that is a vector gives all its elements.
func (c *compiler) list(tree *syntax.Node) value {
	if len(tree.Args) == 0 {
		return c.fail(tree.Errorf("a list cannot be empty"))
	}
	items := c.arguments(tree)
	size := 0
	for i, item := range items {
		if item.IsMatrix() || tree.Args[i].Kind == syntax.List {
			c.Fail(tree.Args[i].Errorf("a list is a vector: for a matrix, write columns(x1, x2)"))
		}
		size += item.Size()
	}
	joined := c.join(graph.VectorOf(size), items)
	if joined.IsConstant() && joined.origin == nil {
		joined.origin = &origin{rows: size}
		return c.cutRows(joined)
	}
	return joined
}

func (c *compiler) join(shape graph.Shape, parts []value) value {
	joined := made(c.Join(shape, nodesOf(parts)...), parts...)
	isOther := func(part value) bool { return c.elementsOf[part.Node] == nil }
	if c.Err() == nil && !slices.ContainsFunc(parts, isOther) && c.Reserve(shape.Size()) {
		var elements []int
		for _, part := range parts {
			elements = append(elements, c.elementsOf[part.Node]...)
		}
		c.elementsOf[joined.Node] = elements
	}
	return joined
}

// constantNumber returns the value of an expression that must be one number, and must not
// depend on a parameter. If it is not, the error calls the expression by the given subject.
func (c *compiler) constantNumber(tree *syntax.Node, subject string) float64 {
	v := c.expr(tree)
	if !v.IsNumber() || math.IsNaN(v.Values()[0]) {
		v = c.fail(tree.Errorf("%s must be one number, which depends on no parameter", subject))
	}
	return v.Values()[0]
}
