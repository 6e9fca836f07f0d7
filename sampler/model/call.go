package model

import (
	"maps"
	"slices"
	"strings"

	"mixwell/internal/suggest"
	"mixwell/sampler/dist"
	"mixwell/sampler/syntax"
)

// specialCalls are the names that a formula may call besides the functions and the reductions.
// Each is mapped to what it takes, in words.
var specialCalls = map[string]string{
	"if":     "three arguments: if(condition, then, otherwise)",
	"length": "one vector",
	"sd":     "one vector",
}

// foreignFunctions maps the names of functions in other languages to how they are written here.
var foreignFunctions = map[string]string{
	"ln":        "log(x)",
	"pow":       "a^b",
	"ifelse":    "if(c, a, b)",
	"sigmoid":   "inv_logit(x)",
	"factorial": "gamma(n + 1)",
}

// call compiles a call of a function, of a reduction or of one of the specialCalls.
func (c *compiler) call(tree *syntax.Node) *node {
	for _, arg := range tree.Args {
		if arg.Keyword != "" {
			return c.fail(arg.Errorf("arguments have names only in a distribution after ~"))
		}
	}
	name := tree.Text
	if name == "log" && len(tree.Args) == 1 && mayOverflow(tree.Args[0]) {
		return c.logOf(tree.Args[0], logOfNegative)
	}
	args := c.arguments(tree)
	f := findFunction(functions, name)
	r := findReduction(name)
	switch {
	case r != nil && len(args) == 1:
		return c.reduce(r, args[0])
	case f != nil && len(args) == f.arity():
		return c.apply(f, args...)
	case f != nil && r != nil && len(args) > 2:
		// min, max and logsumexp are of both kinds, and take any number of arguments.
		return c.fold(f, args)
	case name == "if" && len(args) == 3:
		return c.choose(args[0], args[1], args[2])
	case name == "sd" && len(args) == 1 && args[0].size > 1:
		return c.standardDeviation(args[0])
	case name == "length" && len(args) == 1:
		return number(float64(args[0].size))
	}
	if expected := expectedArguments(name); expected != "" {
		return c.fail(tree.Errorf("%s takes %s", name, expected))
	}
	return c.fail(c.unknownFunction(tree))
}

// fold applies a function of two arguments to any number of them, from left to right.
func (c *compiler) fold(f *function, args []*node) *node {
	result := args[0]
	for _, arg := range args[1:] {
		result = c.apply(f, result, arg)
	}
	return result
}

func (c *compiler) standardDeviation(x *node) *node {
	n := float64(x.size)
	mean := c.divide(c.sum(x), number(n))
	deviations := c.subtract(x, mean)
	sumOfSquares := c.sum(c.multiply(deviations, deviations))
	variance := c.divide(sumOfSquares, number(n-1))
	return c.apply(sqrtFunc, variance)
}

// expectedArguments says in words what a call of the name takes.
// It returns "" if the name cannot be called.
func expectedArguments(name string) string {
	f := findFunction(functions, name)
	switch {
	case f != nil && f.arity() == 1:
		return "one argument"
	case f != nil:
		return "two arguments"
	case findReduction(name) != nil:
		return "one vector"
	}
	return specialCalls[name]
}

// unknownFunction returns the error for a call of a name that cannot be called.
// It tries to guess what was meant.
func (c *compiler) unknownFunction(call *syntax.Node) error {
	name := call.Text
	isDistribution := slices.ContainsFunc(dist.Families, func(family dist.Family) bool {
		return family.Name == name
	})
	switch {
	case c.hasMeaning(name):
		return call.Errorf("%s is not a function: to multiply, write %s*(...)", name, name)
	case foreignFunctions[name] != "":
		return call.Errorf("unknown function %q: write %s", name, foreignFunctions[name])
	case isDistribution:
		return call.Errorf(
			"%s is a distribution, not a function: use it after ~ in a model, or as a %s",
			name, c.options.Hints.Target)
	case strings.Contains(name, "."): // as in np.exp
		unqualified := name[strings.LastIndex(name, ".")+1:]
		return call.Errorf("unknown function %q: write just %s", name, unqualified)
	}
	return call.Errorf("%v", suggest.Unknown("function", name, callableNames()))
}

// callableNames lists everything that a formula may call, in alphabetical order.
func callableNames() []string {
	names := slices.Collect(maps.Keys(specialCalls))
	for _, f := range functions {
		names = append(names, f.name)
	}
	for _, r := range reductions {
		names = append(names, r.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
