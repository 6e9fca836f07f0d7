package model

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"mixwell/internal/suggest"
	"mixwell/internal/words"
	"mixwell/sampler/dist"
	"mixwell/sampler/syntax"
)

var constants = map[string]float64{"pi": math.Pi, "π": math.Pi, "inf": math.Inf(1)}

// expr turns a tree into a node.
func (c *compiler) expr(n *syntax.Node) *node {
	if built, ok := c.built[n]; ok {
		return built
	}
	built := c.build(n)
	c.built[n] = built
	return built
}

func (c *compiler) build(n *syntax.Node) *node {
	if n.Kind == syntax.Call {
		return c.call(n)
	}
	args := c.exprs(n)
	switch n.Kind {
	case syntax.Number:
		return number(n.Value)
	case syntax.Name:
		return c.lookUp(n)
	case syntax.Negate:
		return c.negate(args[0])
	case syntax.Index:
		return c.index(n, args[0], args[1])
	case syntax.List:
		var data []float64
		for _, arg := range n.Args {
			data = append(data, c.fixedNumber(arg, "each item of a list"))
		}
		if data == nil {
			return c.fail(n.Errorf("a list cannot be empty"))
		}
		return vector(data)
	}
	switch n.Text {
	case "+":
		return c.add(args[0], args[1])
	case "-":
		return c.subtract(args[0], args[1])
	case "*":
		return c.multiply(args[0], args[1])
	case "/":
		return c.divide(args[0], args[1])
	case "^":
		return c.power(args[0], args[1])
	}
	return c.apply(comparisons[slices.IndexFunc(comparisons, func(f *function) bool { return f.name == n.Text })], args...)
}

// exprs builds a tree's arguments, and points mistakes from here on at the tree itself.
func (c *compiler) exprs(n *syntax.Node) []*node {
	args := make([]*node, len(n.Args))
	for i, arg := range n.Args {
		args[i] = c.expr(arg)
	}
	c.at = n.Position
	return args
}

// fixedNumber returns the value of an expression that must not depend on a parameter.
func (c *compiler) fixedNumber(n *syntax.Node, what string) float64 {
	value := c.expr(n)
	if !value.isNumber() || math.IsNaN(value.data[0]) {
		c.fail(n.Errorf("%s must be one number, which depends on no parameter", what))
		return 1
	}
	return value.data[0]
}

func (c *compiler) lookUp(n *syntax.Node) *node {
	if value, ok := c.names[n.Text]; ok {
		return value
	}
	if value, ok := constants[n.Text]; ok {
		return number(value)
	}
	if c.Data != nil && c.Data.Has(n.Text) {
		column, err := c.Data.Column(n.Text)
		if err != nil {
			return c.fail(err)
		}
		c.names[n.Text] = vector(column)
		return c.names[n.Text]
	}
	known := slices.Clone(c.order)
	hint := "declare it above with `param " + n.Text + "`, or give it as a column of --data"
	if c.Data != nil {
		known = append(known, c.Data.Names()...)
		hint += ", which has " + words.Plain(words.List(c.Data.Names()))
	}
	if nearest := suggest.Nearest(n.Text, known); nearest != "" {
		hint = "did you mean " + nearest + "? If not, " + hint
	}
	return c.fail(n.Errorf("unknown name %s: %s", n.Text, hint))
}

func (c *compiler) index(n *syntax.Node, from, positions *node) *node {
	if positions.kind != constant {
		return c.fail(n.Args[1].Errorf("an index cannot depend on a parameter"))
	}
	index := make([]int, positions.size)
	for i, position := range positions.data {
		if !(position >= 1 && position <= float64(from.size)) || position != math.Trunc(position) {
			return c.fail(n.Args[1].Errorf("index %g%s is out of range: use whole numbers from 1 to %d", position, inRow(positions, i), from.size))
		}
		index[i] = int(position) - 1
	}
	if from.kind == parameter && len(index) == 1 {
		return &node{kind: parameter, size: 1, offset: from.offset + index[0], nonNegative: from.nonNegative}
	}
	return c.make(&node{kind: gather, size: len(index), index: index, args: []*node{from}, nonNegative: from.nonNegative})
}

func (c *compiler) call(n *syntax.Node) *node {
	if i := slices.IndexFunc(n.Args, func(arg *syntax.Node) bool { return arg.Keyword != "" }); i >= 0 {
		return c.fail(n.Args[i].Errorf("arguments have names only in a distribution after ~"))
	}
	if n.Text == "log" && len(n.Args) == 1 && mayOverflow(n.Args[0]) {
		return c.logOf(n.Args[0], negativeLog)
	}
	args := c.exprs(n)
	wanted := ""
	for _, r := range reductions {
		if r.name == n.Text {
			if wanted = "one vector"; len(args) == 1 {
				return c.reduce(r, args[0])
			}
		}
	}
	for _, f := range functions {
		if f.name != n.Text {
			continue
		}
		if len(args) == f.arity {
			return c.apply(f, args...)
		}
		if wanted != "" && len(args) > 2 { // min, max and logsumexp take any number
			result := args[0]
			for _, arg := range args[1:] {
				result = c.apply(f, result, arg)
			}
			return result
		}
		wanted = [...]string{1: "one argument", 2: "two arguments"}[f.arity]
	}
	switch {
	case n.Text == "if" && len(args) == 3:
		return c.choose(args[0], args[1], args[2])
	case n.Text == "sd" && len(args) == 1 && args[0].size > 1:
		size := float64(args[0].size)
		deviations := c.subtract(args[0], c.divide(c.reduce(total, args[0]), number(size)))
		return c.apply(squareRoot, c.divide(c.reduce(total, c.multiply(deviations, deviations)), number(size-1)))
	case n.Text == "length" && len(args) == 1:
		return number(float64(args[0].size))
	}
	if wanted = cmp.Or(wanted, otherCalls[n.Text]); wanted != "" {
		return c.fail(n.Errorf("%s takes %s", n.Text, wanted))
	}
	return c.fail(c.unknownFunction(n))
}

var otherCalls = map[string]string{"if": "three arguments: if(condition, then, otherwise)", "length": "one vector", "sd": "one vector"}

// borrowed gives the spelling here of what other languages call by these names.
var borrowed = map[string]string{"ln": "log(x)", "pow": "a^b", "ifelse": "if(c, a, b)", "sigmoid": "inv_logit(x)", "factorial": "gamma(n + 1)"}

func (c *compiler) unknownFunction(n *syntax.Node) error {
	_, isConstant := constants[n.Text]
	switch {
	case c.names[n.Text] != nil || isConstant:
		return n.Errorf("%s is not a function: to multiply, write %s*(...)", n.Text, n.Text)
	case borrowed[n.Text] != "":
		return n.Errorf("unknown function %q: write %s", n.Text, borrowed[n.Text])
	case slices.ContainsFunc(dist.Families, func(f dist.Family) bool { return f.Name == n.Text }):
		return n.Errorf("%s is a distribution, not a function: use it after ~ in a model, or as a --target", n.Text)
	case strings.Contains(n.Text, "."):
		return n.Errorf("unknown function %q: write just %s", n.Text, n.Text[strings.LastIndex(n.Text, ".")+1:])
	}
	return n.Errorf("%v", suggest.Unknown("function", n.Text, functionNames()))
}

// functionNames lists everything that a formula may call.
func functionNames() []string {
	names := slices.Concat(
		suggest.Names(functions, func(f *function) string { return f.name }),
		suggest.Names(reductions, func(r *reduction) string { return r.name }),
		slices.Collect(maps.Keys(otherCalls)))
	slices.Sort(names)
	return slices.Compact(names)
}
