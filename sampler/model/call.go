package model

import (
	"slices"
	"strings"

	"mixwell/internal/suggest"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// composite is a function that is built from the graph's own.
type composite struct {
	name  string
	takes string // in words
	// compile returns a value with no node if the arguments are not what it takes.
	compile func(c *compiler, args []value) value
}

var composites = []composite{
	{
		name:  "if",
		takes: "three arguments: if(condition, then, otherwise)",
		compile: ofThree(func(c *compiler, condition, then, otherwise *graph.Node) *graph.Node {
			return c.keepingNaN(c.Choose(condition, then, otherwise), condition)
		}),
	},
	{
		name:    "log_mix",
		takes:   "three arguments: log_mix(p, log density with chance p, the other log density)",
		compile: ofThree((*compiler).logMix),
	},
	{name: "mean", takes: "one vector", compile: ofVector((*compiler).mean)},
	{name: "sd", takes: "one vector", compile: ofVector((*compiler).standardDeviation)},
	{name: "cumsum", takes: "one vector or matrix", compile: ofOne((*compiler).cumulativeSum)},
	{name: "transpose", takes: "one matrix", compile: ofOne((*compiler).transpose)},
	{
		name:  "outer",
		takes: "two vectors",
		compile: func(c *compiler, args []value) value {
			if len(args) != 2 || args[0].IsMatrix() || args[1].IsMatrix() {
				return value{}
			}
			return c.outer(args[0], args[1])
		},
	},
	{name: "softmax", takes: "one vector or matrix", compile: ofOne((*compiler).softmax)},
	{
		name:  "columns",
		takes: "one or more vectors",
		compile: func(c *compiler, args []value) value {
			if len(args) == 0 {
				return value{}
			}
			return c.columns(args)
		},
	},
}

// ofOne is for a function of one value.
func ofOne(f func(*compiler, value) value) func(*compiler, []value) value {
	return func(c *compiler, args []value) value {
		if len(args) != 1 {
			return value{}
		}
		return f(c, args[0])
	}
}

// ofVector is for a function that makes one number from a vector. It may return nil.
func ofVector(f func(*compiler, *graph.Node) *graph.Node) func(*compiler, []value) value {
	return ofOne(func(c *compiler, v value) value { return made(f(c, v.Node), v) })
}

// ofThree is for a function of three arguments that works element by element.
func ofThree(f func(c *compiler, x, y, z *graph.Node) *graph.Node) func(*compiler, []value) value {
	return func(c *compiler, args []value) value {
		if len(args) != 3 {
			return value{}
		}
		return c.elementwise(args, func(x ...*graph.Node) *graph.Node {
			return f(c, x[0], x[1], x[2])
		})
	}
}

func (c *compiler) mean(x *graph.Node) *graph.Node {
	return c.Divide(c.Sum(x), c.Number(float64(x.Size())))
}

func (c *compiler) standardDeviation(x *graph.Node) *graph.Node {
	if x.Size() == 1 {
		return nil
	}
	deviations := c.Subtract(x, c.mean(x))
	sumOfSquares := c.Sum(c.Multiply(deviations, deviations))
	return c.Sqrt(c.Divide(sumOfSquares, c.Number(float64(x.Size()-1))))
}

// logMix returns log(p·exp(a) + (1 - p)·exp(b)).
func (c *compiler) logMix(p, a, b *graph.Node) *graph.Node {
	const outside = "the p of log_mix is outside 0 to 1"
	logP := c.Log(p, outside)
	logComplement := c.Log(c.Subtract(c.Number(1), p), outside)
	return c.LogSumExp(c.Add(logP, a), c.Add(logComplement, b))
}

// call compiles a call of any function.
func (c *compiler) call(tree *syntax.Node) value {
	name := tree.Text
	if family, measure := findDensityFunction(name); family != nil {
		return c.densityFunction(tree, family, measure)
	}
	for _, arg := range tree.Args {
		if arg.Keyword != "" {
			return c.fail(arg.Errorf("only the arguments of a distribution have names"))
		}
	}
	if name == "levels" {
		_, count, columns := c.levelsIn(tree)
		return made(c.Number(float64(count)), columns...)
	}
	if name == "length" { // text has a length too
		if len(tree.Args) != 1 {
			return c.fail(tree.Errorf("length takes one vector"))
		}
		column := c.exprOrText(tree.Args[0])
		return made(c.Number(float64(column.Size())), column)
	}
	f := graph.FindFunction(graph.Functions, name)
	r := graph.FindReduction(name)
	i := slices.IndexFunc(composites, func(other composite) bool { return other.name == name })
	if f == nil && r == nil && i < 0 {
		return c.fail(c.unknownFunction(tree))
	}

	args := c.arguments(tree)
	takes := "one vector"
	switch {
	case c.Err() != nil:
		return c.placeholder()
	case i >= 0:
		if v := composites[i].compile(c, args); v.Node != nil {
			return v
		}
		takes = composites[i].takes
	case r != nil && len(args) == 1:
		return made(c.Reduce(r, args[0].Node), args...)
	case f != nil && (len(args) == f.Arity() || (r != nil && len(args) > 2)):
		// min, max and logsumexp are of both kinds, and take any number of arguments.
		return c.elementwise(args, func(x ...*graph.Node) *graph.Node { return c.fold(f, x) })
	case f != nil:
		takes = [...]string{1: "one argument", 2: "two arguments"}[f.Arity()]
	}
	return c.fail(tree.Errorf("%s takes %s", name, takes))
}

// fold applies a function to its arguments. One of two arguments takes any more from left to right.
func (c *compiler) fold(f *graph.Function, args []*graph.Node) *graph.Node {
	result := c.Apply(f, args[:f.Arity()]...)
	for _, arg := range args[f.Arity():] {
		result = c.Apply(f, result, arg)
	}
	return result
}

// unknownFunction returns the error for a call of a name that cannot be called.
// It tries to guess what was meant.
func (c *compiler) unknownFunction(call *syntax.Node) error {
	name := call.Text
	_, isValue := c.scope[name]
	_, isBuiltin := builtinConstants[name]
	switch {
	case isValue || isBuiltin:
		return call.Errorf("%s is not a function: to multiply, write %s*(...)", name, name)
	case adviceOnForeign(name) != "":
		return call.Errorf("unknown function %q: %s", name, adviceOnForeign(name))
	case findFamily(name) != nil:
		return call.Errorf("%s is a distribution, not a function: write %[1]s_lpdf for its "+
			"log density, or use it after ~ in a model, or as a %s", name, c.options.Hints.Target)
	case strings.Contains(name, "."): // as in np.exp
		unqualified := name[strings.LastIndex(name, ".")+1:]
		return call.Errorf("unknown function %q: write just %s", name, unqualified)
	}
	if nearest := suggest.Nearest(name, densityFunctionNames()); nearest != "" {
		return call.Errorf("unknown function %q: did you mean %s?", name, nearest)
	}
	return call.Errorf("%v", suggest.Unknown("function", name, callableNames()))
}

// callableNames lists what a formula may call, apart from densities, in alphabetical order.
func callableNames() []string {
	names := slices.Concat(
		[]string{"length", "levels"},
		suggest.Names(composites, func(c composite) string { return c.name }),
		suggest.Names(graph.Functions, func(f *graph.Function) string { return f.Name }),
		suggest.Names(graph.Reductions, func(r *graph.Reduction) string { return r.Name }),
	)
	slices.Sort(names)
	return slices.Compact(names)
}
