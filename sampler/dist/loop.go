package dist

import "sync"

// maxArguments is the most that any family takes, counting x.
const maxArguments = 4

// formula works out one term from t.args, and fills t.slopes, which start at zero.
//
// Formulas test that their arguments are valid, and not that they are invalid. A NaN fails every
// comparison, so it then counts as invalid too.
type formula func(t *term) float64

// term holds the arguments and the derivatives of one term, on the scales of their links.
type term struct {
	args   [maxArguments]float64
	slopes [maxArguments]float64
	wanted [maxArguments]bool // a formula may skip a slope that is not wanted

	// The rest is kept from term to term and from call to call, to save working it out again.
	index      int                      // which term of the pass this is
	positives  [maxArguments][]positive // for each element of each argument
	lastLogit  float64
	lastChance chance
	student    studentShape
	beta       betaConstant
	shapeSum   positive // of a beta-binomial
	width      positive // of a uniform
	sums       [3]sumTable
}

// element returns the place in which this term's element of argument k is kept.
func (t *term) element(k int) *positive {
	elements := t.positives[k]
	return &elements[t.index&indexMask(len(elements))]
}

// positive returns argument k, which has the log link.
func (t *term) positive(k int) *positive {
	element := t.element(k)
	if !element.holdsLog(t.args[k]) {
		element.setLog(t.args[k])
	}
	return element
}

// count returns argument k, which has the identity link and is not negative.
func (t *term) count(k int) *positive {
	element := t.element(k)
	if element.value != t.args[k] || element.inverse == 0 {
		element.setValue(t.args[k])
	}
	return element
}

// chance returns argument k, which has the logit link.
func (t *term) chance(k int) chance { return t.chanceAt(t.args[k]) }

// chanceAt returns the chance that has the given logit.
func (t *term) chanceAt(logit float64) chance {
	if logit != t.lastLogit || t.lastChance.p == 0 {
		t.lastLogit = logit
		t.lastChance = chanceOf(logit)
	}
	return t.lastChance
}

// sumTable keeps sums of a shape and a count. Data repeat a few counts many times, so each count
// has a place of its own. Its length is a power of two.
type sumTable []positive

func newSumTable(terms int) sumTable {
	const places = 64
	if terms == 1 {
		return make(sumTable, 1)
	}
	return make(sumTable, places)
}

// of returns shape + count.
func (s sumTable) of(shape, count *positive) *positive {
	sum := &s[int(count.value)&(len(s)-1)]
	sum.setSum(shape, count)
	return sum
}

// indexMask returns a mask such that i&mask is i for a vector of the given length, and is 0 if
// the length is 1. That spares a loop a branch for each element.
func indexMask(length int) int {
	if length == 1 {
		return 0
	}
	return -1 // all bits set
}

// loop is the Evaluator that applies a formula to each term in turn.
type loop struct {
	formula formula
	term    term
}

// eachTerm returns a maker of evaluators for a formula.
func eachTerm(f formula) func() Evaluator {
	return func() Evaluator { return &loop{formula: f} }
}

// reserve makes room to keep each element of the arguments.
func (t *term) reserve(args [][]float64) {
	for k, arg := range args {
		t.positives[k] = make([]positive, len(arg))
	}
	for k := range t.sums {
		t.sums[k] = newSumTable(len(args[0]))
	}
}

// Eval implements Evaluator.
func (l *loop) Eval(p *Pass) (sum float64) {
	t := &l.term

	// Most arguments serve all the terms, and most adjoints are not wanted. List the others.
	var varyingRoom, wantedRoom [maxArguments]int
	varying := varyingRoom[:0]
	wanted := wantedRoom[:0]
	for k, arg := range p.Args {
		if len(arg) != len(t.positives[k]) {
			t.reserve(p.Args)
		}
		if len(arg) == 1 {
			t.args[k] = arg[0]
		} else {
			varying = append(varying, k)
		}
		t.wanted[k] = p.adjoint(k) != nil
		if t.wanted[k] {
			wanted = append(wanted, k)
		}
	}

	for i := range p.Terms {
		for _, k := range varying {
			t.args[k] = p.Args[k][i]
		}
		t.index = i
		t.slopes = [maxArguments]float64{}
		value := l.formula(t)
		sum += value
		weight := p.record(i, value)
		if weight == 0 {
			continue
		}
		for _, k := range wanted {
			addAt(p.Adjoints[k], i, weight*t.slopes[k])
		}
	}
	return sum
}

// adjoint returns the adjoint of argument k, or nil if it is not wanted.
func (p *Pass) adjoint(k int) []float64 {
	if k < len(p.Adjoints) {
		return p.Adjoints[k]
	}
	return nil
}

// record puts term i in Out, if that is wanted, and returns the term's weight.
func (p *Pass) record(i int, value float64) (weight float64) {
	if p.Out != nil {
		p.Out[i] = value
	}
	if p.Weights != nil {
		return p.Weights[i]
	}
	return 1
}

// valueAt returns the value that an argument has for term i.
func valueAt(arg []float64, i int) float64 { return arg[i&indexMask(len(arg))] }

// addAt adds to the element of an adjoint that belongs to term i.
func addAt(adjoint []float64, i int, slope float64) { adjoint[i&indexMask(len(adjoint))] += slope }

// spareTerms holds terms for single uses of a formula, so that those need not allocate.
var spareTerms = sync.Pool{New: func() any {
	t := new(term)
	t.reserve([][]float64{{0}, {0}, {0}, {0}})
	return t
}}

// at returns the value of a formula for one set of arguments.
func (f formula) at(args ...float64) float64 {
	t, _ := spareTerms.Get().(*term)
	defer spareTerms.Put(t)
	copy(t.args[:], args)
	t.slopes = [maxArguments]float64{}
	return f(t)
}
