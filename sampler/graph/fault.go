package graph

import (
	"math"
	"slices"

	"mixwell/internal/numeric"
	"mixwell/sampler/syntax"
)

// Fault is the operation at which a result first stopped being a finite number.
type Fault struct {
	Position syntax.Position
	Row      int     // of the element, counted from 1; zero for a scalar
	Value    float64 // of that element
	// DomainError is set if a function was given a finite argument outside its domain.
	DomainError string
	// Family is set if a distribution gave the value.
	Family string
	// Constant is set if the fault is there whatever the inputs.
	Constant bool
}

// Fault follows the first result of the last evaluation back to its cause. That result must be a
// scalar that is NaN or infinite.
func (m *Machine) Fault() Fault {
	return faultOf(m.program.results[0], 0, func(n *Node) []float64 { return m.slotOf(n).values })
}

// Fault finds the cause of a constant's element that is NaN or infinite.
func (n *Node) Fault(element int) Fault {
	return faultOf(n, element, (*Node).Values)
}

func faultOf(n *Node, element int, valuesOf func(*Node) []float64) Fault {
	for {
		value := valuesOf(n)[element]
		size := n.Size()
		op := n.op
		if d, ok := op.(density); ok && d.summed {
			element = d.firstFaultyTerm(n, valuesOf)
			size = d.terms
			d.summed = false
			op = d
		}
		arg, argElement := faultyArgument(n, op, element, value, valuesOf)
		if arg != nil {
			n, element = arg, argElement
			continue
		}
		fault := Fault{Position: n.position, Value: value, Constant: n.IsConstant()}
		if size > 1 {
			fault.Row = element + 1
		}
		switch op := op.(type) {
		case density:
			fault.Family = op.family.Name
		case *Function:
			fault.DomainError = op.domainErrorAt(n, element, valuesOf)
		}
		return fault
	}
}

// faultyArgument returns the argument that brought a fault to an element of n, and which element
// of that argument it was. The argument is nil if the fault began at n.
func faultyArgument(
	n *Node, op operation, element int, value float64, valuesOf func(*Node) []float64,
) (arg *Node, argElement int) {
	if op == nil {
		return nil, 0
	}
	untaken := untakenBranch(n, element, valuesOf)
	find := func(isFaulty func(k int, x float64) bool) {
		op.reads(n, element, func(k, from, to int) {
			isLiteral := n.args[k].op == nil
			if arg != nil || k == untaken || isLiteral {
				return
			}
			values := valuesOf(n.args[k])[from:to]
			i := slices.IndexFunc(values, func(x float64) bool { return isFaulty(k, x) })
			if i >= 0 {
				arg, argElement = n.args[k], from+i
			}
		})
	}
	find(func(_ int, x float64) bool { return math.IsNaN(x) })
	find(func(k int, x float64) bool {
		// A NaN that comes of infinities is only an overflow, unless one of them is constant.
		mayBeCause := !math.IsNaN(value) || n.args[k].IsConstant()
		return mayBeCause && math.IsInf(x, 0) && !argumentIsLimit(op, k, x)
	})
	return arg, argElement
}

// argumentIsLimit reports whether an infinite argument of a density only stands, on the scale of
// its link, for an ordinary value such as 0.
func argumentIsLimit(op operation, k int, value float64) bool {
	d, ok := op.(density)
	return ok && numeric.IsFinite(d.family.Argument(k).Link.Invert(value))
}

// untakenBranch returns the argument that a choice has passed over, or -1 for any other node.
func untakenBranch(n *Node, element int, valuesOf func(*Node) []float64) int {
	if n.op != operation(choice{}) {
		return -1
	}
	condition := valuesOf(n.args[0])
	if condition[min(element, len(condition)-1)] == 0 {
		return 1
	}
	return 2
}

func (d density) firstFaultyTerm(n *Node, valuesOf func(*Node) []float64) int {
	var args []slot
	for _, arg := range n.args {
		args = append(args, newSlot(valuesOf(arg)))
	}
	pass := d.newPass(args)
	pass.Out = make([]float64, d.terms)
	sum := d.newEvaluator().Eval(&pass)
	isCause := func(term float64) bool { return term == sum || math.IsNaN(term) }
	return max(slices.IndexFunc(pass.Out, isCause), 0)
}

// domainErrorAt returns the function's domain error, if that is what an element of n shows.
func (f *Function) domainErrorAt(n *Node, element int, valuesOf func(*Node) []float64) string {
	applies := math.IsNaN(valuesOf(n)[element])
	f.reads(n, element, func(k, from, _ int) {
		applies = applies && numeric.IsFinite(valuesOf(n.args[k])[from])
	})
	if !applies {
		return ""
	}
	return f.domainError
}
