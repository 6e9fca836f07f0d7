package graph

import (
	"math"
	"slices"

	"mixwell/sampler/dist"
)

// Measure chooses one of a family's functions.
type Measure uint8

// The measures.
const (
	LogDensity Measure = iota
	LogCDF
	LogSurvival
)

// density is an operation that evaluates a family, term by term or summed.
// Its arguments are x and then the parameters, on the scales of their links.
type density struct {
	family  *dist.Family
	measure Measure
	terms   int
	width   int // of any vector argument
	summed  bool
}

// ToLink puts a value on the scale of a link. Where it has no value there, the result is NaN,
// which the domain error explains.
func (b *Builder) ToLink(link dist.Link, x *Node, domainError string) *Node {
	switch link {
	case dist.LogLink:
		return b.Log(x, domainError)
	case dist.LogitLink:
		return b.Logit(x, domainError)
	}
	return x
}

// Density returns a measure of a family for each term. The arguments are x and then the parameters,
// on the scales of their links.
func (b *Builder) Density(family *dist.Family, measure Measure, args ...*Node) *Node {
	shape, width := b.shapeOfTerms(family, args)
	d := density{family: family, measure: measure, terms: shape.Size(), width: width}
	return b.operate(d, shape, d.span(), gentle, args...)
}

func (b *Builder) sumOfDensity(d density, terms *Node) *Node {
	d.summed = true
	return b.operate(d, scalar, d.span(), gentle, terms.args...)
}

func (d density) span() interval {
	if d.measure == LogDensity && !d.family.Discrete {
		return wholeLine
	}
	return interval{Lo: -infinity, Hi: 0}
}

// shapeOfTerms returns the shape of a family's terms, and the width of any vector argument.
// A matrix in place of that vector has a row for each term.
func (b *Builder) shapeOfTerms(family *dist.Family, args []*Node) (shape Shape, width int) {
	var perTerm []*Node
	for k, arg := range args {
		switch {
		case !family.Argument(k).Vector:
			perTerm = append(perTerm, arg)
		case arg.IsMatrix():
			width = arg.Columns
			perTerm = append(perTerm, &Node{Shape: VectorOf(arg.Rows)})
		default:
			width = arg.Size()
		}
	}
	return b.CommonShape(perTerm...), width
}

func (d density) reads(n *Node, i int, visit func(arg, from, to int)) {
	for k, arg := range n.args {
		if d.summed || d.family.Argument(k).Vector {
			visit(k, 0, arg.Size())
			continue
		}
		element := min(i, arg.Size()-1)
		visit(k, element, element+1)
	}
}

func (d density) cost(*Node) int {
	const costOfCDF = 10
	if d.measure == LogDensity {
		return d.terms + d.width
	}
	return costOfCDF * (d.terms + d.width)
}

func (d density) newEvaluator() dist.Evaluator {
	switch d.measure {
	case LogCDF:
		return d.family.LogCDF()
	case LogSurvival:
		return d.family.LogSurvival()
	}
	return d.family.LogDensity()
}

func (d density) newPass(args []slot) dist.Pass {
	p := dist.Pass{Terms: d.terms, Width: d.width}
	for _, arg := range args {
		p.Args = append(p.Args, arg.values)
	}
	p.Adjoints = make([][]float64, len(args))
	return p
}

// densityStep has one pass that gives values, and one that gives derivatives as well.
type densityStep struct {
	evaluator      dist.Evaluator
	out            slot
	values, slopes dist.Pass
	// addsToResult is set if the step's adjoint is always 1. Its forward pass can then give the
	// derivatives, and share most of their work with the values.
	addsToResult bool
}

func (d density) newStep(memory binding) step {
	s := &densityStep{
		evaluator:    d.newEvaluator(),
		out:          memory.out,
		values:       d.newPass(memory.args),
		slopes:       d.newPass(memory.args),
		addsToResult: memory.addsToResult,
	}
	for k, arg := range memory.args {
		s.slopes.Adjoints[k] = arg.adjoints
	}
	if !s.out.isScalar() {
		s.values.Out = s.out.values
	}
	if !s.addsToResult && s.out.adjoints != nil {
		s.slopes.Weights = s.out.adjoints
		if d.summed {
			s.slopes.Weights = make([]float64, d.terms)
		}
	}
	return s
}

func (s *densityStep) forward(differentiate bool) {
	pass := &s.values
	if differentiate && s.addsToResult {
		pass = &s.slopes
	}
	sum := s.evaluator.Eval(pass)
	if s.out.isScalar() {
		s.out.values[0] = sum
	}
}

func (s *densityStep) backward() {
	if s.addsToResult {
		return
	}
	if s.out.isScalar() {
		for i := range s.slopes.Weights {
			s.slopes.Weights[i] = s.out.adjoints[0]
		}
	}
	s.evaluator.Eval(&s.slopes)
}

func (d density) bound(s *intervalStep) {
	sum := pointInterval(0)
	args := make([]interval, len(s.args))
	for i := range d.terms {
		for k := range args {
			args[k] = s.arg(k, i)
		}
		bounds := d.boundTerm(s, args)
		sum = intervalSum(sum, bounds)
		if !d.summed {
			s.out[i] = bounds
		}
	}
	if d.summed {
		s.out[0] = sum
	}
}

func (d density) boundTerm(s *intervalStep, args []interval) interval {
	bounds := d.span()
	switch {
	case d.width > 0:
	case d.measure == LogDensity && slices.ContainsFunc(args, isEmpty):
		bounds.Hi = -infinity
	case d.measure == LogDensity:
		if ceiling := d.family.Ceiling(args); !math.IsNaN(ceiling) {
			bounds.Hi = ceiling
		}
	case !d.family.Discrete && !s.mayBeNaN && !slices.ContainsFunc(args, isEmpty):
		return d.boundCDF(args)
	}
	return bounds
}

// boundCDF relies on the CDF of each continuous family being monotone in any one argument,
// so that its extremes are at the corners of a box.
func (d density) boundCDF(args []interval) interval {
	corner := make([]float64, len(args))
	pass := dist.Pass{Terms: 1, Adjoints: make([][]float64, len(args))}
	for k := range corner {
		pass.Args = append(pass.Args, corner[k:k+1])
	}
	evaluator := d.newEvaluator()
	bounds := emptyInterval
	var visit func(k int)
	visit = func(k int) {
		if k < len(args) {
			for _, end := range slices.Compact([]float64{args[k].Lo, args[k].Hi}) {
				corner[k] = end
				visit(k + 1)
			}
			return
		}
		value := evaluator.Eval(&pass)
		if math.IsNaN(value) || math.IsInf(value, -1) { // the parameters may be impossible there
			bounds = d.span()
		}
		bounds = union(bounds, spanning(value))
	}
	visit(0)
	return bounds
}
