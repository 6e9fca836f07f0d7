package target

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/numeric"
	"mixwell/internal/suggest"
	"mixwell/sampler/syntax"
)

// ErrNotAName is wrapped in the error that Parse returns for text, such as the formula "x^2",
// that is neither a name nor a name with arguments.
var ErrNotAName = errors.New("not the name of a target")

// Parse builds the target that text names, as in "beta(a=2, b=5)". It also returns the text in
// full, with the name and value of every argument.
func Parse(text string) (problem *Problem, spelled string, err error) {
	call, err := syntax.ParseExpr(text)
	if err != nil {
		return nil, "", err
	}
	if call.Kind != syntax.Name && call.Kind != syntax.Call {
		return nil, "", fmt.Errorf("%q is %w", text, ErrNotAName)
	}
	entry, err := suggest.Find("target", call.Text, Gallery, func(e Entry) string { return e.Name })
	if err != nil {
		return nil, "", err
	}
	if entry.buildList != nil {
		problem, spelled, err = entry.buildList(call.Args)
		if err != nil {
			return nil, "", err
		}
		problem.Title = entry.Title
		return problem, spelled, nil
	}
	args, err := entry.readArguments(call)
	if err != nil {
		return nil, "", err
	}

	values := make([]float64, len(args))
	for i, arg := range args {
		values[i] = arg.paramValue()
	}
	problem, err = entry.build(values)
	if err != nil {
		return nil, "", err
	}
	width := problem.Truth[0].Window.Width()
	representable := width > 0 && width < math.MaxFloat64
	if !representable {
		return nil, "", fmt.Errorf("%s is too narrow or too wide for floating-point numbers", text)
	}
	problem.Title = entry.Title + formatArguments(args, " ")
	return problem, entry.Name + formatArguments(args, "="), nil
}

// argument is what was given for a parameter, or else its default.
type argument struct {
	param   string
	value   float64
	isScale bool // the parameter is a rate, but value is a scale
}

func (a argument) name() string {
	if a.isScale {
		return "scale"
	}
	return a.param
}

// paramValue returns the value of the parameter itself.
func (a argument) paramValue() float64 {
	if a.isScale {
		return 1 / a.value
	}
	return a.value
}

// formatArguments writes a list such as "(a=2, b=5)", with separator after each name. It returns
// "" if there are no arguments.
func formatArguments(args []argument, separator string) string {
	if len(args) == 0 {
		return ""
	}
	parts := make([]string, len(args))
	for i, arg := range args {
		parts[i] = arg.name() + separator + strconv.FormatFloat(arg.value, 'g', -1, 64)
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// readArguments returns an argument for each of the entry's parameters.
func (e Entry) readArguments(call *syntax.Node) ([]argument, error) {
	names := suggest.Names(e.Params, func(p Param) string { return p.Name })
	given, err := call.Arguments(names)
	if err != nil {
		return nil, err
	}
	isGiven := func(name string) bool {
		i := slices.Index(names, name)
		return i >= 0 && given[i] != nil
	}

	args := make([]argument, len(e.Params))
	for i, param := range e.Params {
		if given[i] == nil {
			args[i] = argument{param: param.Name, value: param.Default, isScale: param.AsScale}
			if isGiven(param.ZeroWith) {
				args[i].value = 0
			}
			continue
		}
		args[i], err = param.read(given[i])
		if err != nil {
			return nil, err
		}
	}
	return args, nil
}

// read evaluates and checks the expression that was given for a parameter.
func (p Param) read(expr *syntax.Node) (argument, error) {
	arg := argument{param: p.Name, isScale: p.Name == "rate" && expr.Keyword == "scale"}
	if arg.isScale {
		expr = expr.Args[1] // Arguments has turned scale=s into the expression 1/s
	}
	arg.value = constantValue(expr)
	if !numeric.IsFinite(arg.value) {
		return argument{}, expr.Errorf("%s must be a finite number", arg.name())
	}
	if p.Positive && arg.value <= 0 {
		return argument{}, expr.Errorf("%s must be above zero, not %g", arg.name(), arg.value)
	}
	return arg, nil
}

// constantValue returns the value of a signed number or fraction, and NaN for anything else.
func constantValue(expr *syntax.Node) float64 {
	switch {
	case expr.Kind == syntax.Number:
		return expr.Value
	case expr.Kind == syntax.Negate:
		return -constantValue(expr.Args[0])
	case expr.Kind == syntax.Binary && expr.Text == "/":
		return constantValue(expr.Args[0]) / constantValue(expr.Args[1])
	default:
		return math.NaN()
	}
}
