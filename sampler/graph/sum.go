package graph

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/numeric"
)

// sumOfProducts serves for all of +, - and ×, so that a whole linear predictor is one operation.
// Its node's arguments are the three parts of each term in turn.
type sumOfProducts struct {
	elementwise
	checked bool // see checkedSumOf
}

// term is weight·a·b. A factor that it lacks is the number 1, and is b before it is a.
type term struct {
	weight float64
	a, b   *Node
}

const partsOfTerm = 3

// maxTerms limits one sum. A longer one is a sum of sums, so that adding a term takes no longer.
const maxTerms = 32

func (t term) isNumber() bool { return t.a.equals(1) }

func (t term) isOne() bool { return t.isNumber() && t.weight == 1 }

// vectors returns how many of the factors are not scalars.
func (t term) vectors() int { return int(indicator(t.a.Size() > 1) + indicator(t.b.Size() > 1)) }

// terms returns the terms of a sum of products, and nil for any other node.
func (n *Node) terms() []term { return slices.Collect(n.eachTerm) }

// eachTerm yields the same terms without making a list of them.
func (n *Node) eachTerm(yield func(term) bool) {
	if _, isSum := n.op.(sumOfProducts); !isSum {
		return
	}
	for parts := range slices.Chunk(n.args, partsOfTerm) {
		if !yield(term{weight: parts[0].values[0], a: parts[1], b: parts[2]}) {
			return
		}
	}
}

// asTerm writes any node as one term.
func (b *Builder) asTerm(n *Node) term {
	if n.isPlainNumber() {
		return term{weight: n.values[0], a: b.one(), b: b.one()}
	}
	if terms := n.terms(); len(terms) == 1 && !n.IsConstant() {
		return terms[0]
	}
	return term{weight: 1, a: n, b: b.one()}
}

// sumOf returns the node that adds up the terms.
func (b *Builder) sumOf(terms ...term) *Node {
	if len(terms) == 1 && terms[0].weight == 1 && terms[0].b.equals(1) {
		return terms[0].a
	}
	var args []*Node
	span := pointInterval(0)
	for _, t := range terms {
		args = append(args, b.Number(t.weight), t.a, t.b)
		span = intervalSum(span, termRange(t.weight, t.a.span, t.b.span, t.a == t.b))
	}
	shape := b.CommonShape(args...)
	g := greatestGrowth(args...)
	if len(terms) == 2 && slices.ContainsFunc(terms, term.isOne) {
		g = max(g, mild) // the logarithm of 1 + x is best taken from x
	}
	return b.operate(sumOfProducts{}, shape, span, g, args...)
}

// Add returns x + y. If that may lose precision and has a form that cannot, it returns that form.
func (b *Builder) Add(x, y *Node) *Node {
	sum := b.plainSum(x, y)
	mayCancel := (x.span.Hi > 0 && y.span.Lo < 0) || (x.span.Lo < 0 && y.span.Hi > 0)
	if !mayCancel {
		return sum
	}
	if stable := b.withoutCancellation(sum); stable != nil {
		return stable
	}
	return sum
}

// plainSum returns x + y, added up in the order written.
func (b *Builder) plainSum(x, y *Node) *Node {
	switch {
	case x.equals(0):
		return y
	case y.equals(0):
		return x
	}
	terms := x.terms()
	last := b.asTerm(y)
	// A step adds the terms with fewer vectors first. That must not bring this one forward.
	comesLater := func(t term) bool { return t.vectors() > last.vectors() }
	isInOrder := len(terms) == 1 || !slices.ContainsFunc(terms, comesLater)
	if len(terms) == 0 || len(terms) == maxTerms || x.IsConstant() || !isInOrder {
		terms = []term{b.asTerm(x)}
	}
	return b.sumOf(append(terms, last)...)
}

// Total returns the sum of the parts, added up just as they are given.
func (b *Builder) Total(parts ...*Node) *Node {
	total := b.Number(0)
	for _, part := range parts {
		total = b.plainSum(total, part)
	}
	return total
}

// Subtract returns x - y.
func (b *Builder) Subtract(x, y *Node) *Node {
	if share := b.logShare(x, y); share != nil {
		return share
	}
	difference := b.Add(x, b.Negate(y))
	if x.equals(1) && y.op == nil && y.Size() > 1 && y.Within(0, 1) && b.originals[y] == nil {
		// A column of chances and its complement can then cancel in a later sum.
		b.complements[y] = difference
		b.complements[difference] = y
		b.originals[difference] = y
	}
	return difference
}

// Negate returns -x.
func (b *Builder) Negate(x *Node) *Node { return b.Scale(x, -1) }

// Scale returns x times a number.
func (b *Builder) Scale(x *Node, factor float64) *Node { return b.Multiply(x, b.Number(factor)) }

// Multiply returns x·y, element by element. A constant zero times anything is zero.
func (b *Builder) Multiply(x, y *Node) *Node {
	if x.isPlainNumber() {
		x, y = y, x
	}
	if y.isPlainNumber() {
		t := b.asTerm(x)
		weight := t.weight * y.values[0]
		if t.weight == 0 || y.equals(0) || isNormal(weight) {
			return b.sumOf(term{weight: weight, a: t.a, b: t.b})
		}
		// The two weights together would be out of range, so only logarithms can combine them.
		product := b.sumOf(term{weight: y.values[0], a: x, b: b.one()})
		if product.op != nil {
			product.growth = steep
		}
		return product
	}
	for _, pair := range [][2]*Node{{x, y}, {y, x}} {
		// In a·x·log(k·x), a zero in the constant x must multiply the infinite logarithm itself.
		t, other := b.asTerm(pair[0]), pair[1]
		switch {
		case x == y || t.b.equals(1) || !slices.Contains(t.a.values, 0):
		case other.IsConstant():
			return b.Scale(b.Multiply(b.Multiply(t.a, other), t.b), t.weight)
		default:
			return b.Scale(b.Multiply(t.a, b.Multiply(t.b, other)), t.weight)
		}
	}
	if y.IsConstant() || (!x.IsConstant() && y.id < x.id) {
		x, y = y, x // a constant goes first, and x·y is the same node as y·x
	}
	return b.sumOf(term{weight: 1, a: x, b: y})
}

// isNormal reports whether x is finite, and large enough to have all its precision.
func isNormal(x float64) bool {
	const smallestNormal = 0x1p-1022
	return math.Abs(x) >= smallestNormal && numeric.IsFinite(x)
}

func (sumOfProducts) cost(n *Node) int { return n.Size() * max(len(n.args)/partsOfTerm-1, 1) }

func (sumOfProducts) bound(s *intervalStep) {
	for i := range s.out {
		sum := pointInterval(0)
		for k := 0; k < len(s.args); k += partsOfTerm {
			a, b := s.arg(k+1, i), s.arg(k+2, i)
			s.mayBeNaN = s.mayBeNaN || isEmpty(a) || isEmpty(b)
			isSquare := s.node.args[k+1] == s.node.args[k+2]
			sum = intervalSum(sum, termRange(s.args[k][0].Lo, a, b, isSquare))
		}
		s.out[i] = sum
	}
}

func termRange(weight float64, a, b interval, isSquare bool) interval {
	product := a
	switch {
	case isSquare && !isEmpty(a):
		product = intervalSquare(a)
	case b != pointInterval(1):
		product = intervalProduct(a, b)
	}
	if weight == 1 {
		return product
	}
	return intervalProduct(product, pointInterval(weight))
}

// boundTerm is a term with the memory of its factors.
type boundTerm struct {
	weight float64
	a, b   slot
}

// sumStep sorts its terms by how many of their factors are vectors.
type sumStep struct {
	out      slot
	scalars  scalarTerms // none
	scaled   []boundTerm // a is a vector, and b is a scalar
	products []boundTerm // both
}

func (op sumOfProducts) newStep(memory binding) step {
	s := &sumStep{out: memory.out}
	for parts := range slices.Chunk(memory.args, partsOfTerm) {
		t := boundTerm{weight: parts[0].values[0], a: parts[1], b: parts[2]}
		if t.a.isScalar() && !t.b.isScalar() {
			t.a, t.b = t.b, t.a
		}
		switch {
		case t.weight == 0:
		case t.a.isScalar():
			s.scalars = append(s.scalars, newScalarTerm(t))
		case t.b.isScalar():
			s.scaled = append(s.scaled, t)
		default:
			s.products = append(s.products, t)
		}
	}
	switch {
	case op.checked:
		return &checkedSumStep{scalarSumStep{out: s.out, terms: s.scalars}}
	case s.out.isScalar():
		return &scalarSumStep{out: s.out, terms: s.scalars}
	}
	return s
}

func (s *sumStep) forward(bool) {
	out := s.out.values
	fill(out, s.scalars.sum())
	for i := range s.scaled {
		t := &s.scaled[i]
		factor := t.weight * t.b.values[0]
		if t.a.constant {
			addScaled(out, factor, t.a.values)
		} else {
			floats.AddScaled(out, factor, t.a.values)
		}
	}
	for i := range s.products {
		t := &s.products[i]
		if t.a.constant {
			addProducts(out, t.weight, t.a.values, t.b.values)
			continue
		}
		b := t.b.values[:len(out)]
		for j, a := range t.a.values[:len(out)] {
			out[j] += t.weight * (a * b[j])
		}
	}
}

func (s *sumStep) backward() {
	adjoints := s.out.adjoints
	if len(s.scalars) > 0 {
		s.scalars.backward(floats.Sum(adjoints))
	}
	for i := range s.scaled {
		t := &s.scaled[i]
		if t.a.adjoints != nil {
			addScaled(t.a.adjoints, t.weight*t.b.values[0], adjoints)
		}
		if t.b.adjoints != nil {
			t.b.adjoints[0] += t.weight * dot(t.a.values, adjoints)
		}
	}
	for i := range s.products {
		t := &s.products[i]
		if t.a.isSameAs(&t.b) && t.a.adjoints != nil {
			addProducts(t.a.adjoints, 2*t.weight, t.a.values, adjoints)
			continue
		}
		if t.a.adjoints != nil {
			addProducts(t.a.adjoints, t.weight, t.b.values, adjoints)
		}
		if t.b.adjoints != nil {
			addProducts(t.b.adjoints, t.weight, t.a.values, adjoints)
		}
	}
}

// scalarTerm is a term of scalars. Small formulas are little else, so it points straight at them.
type scalarTerm struct {
	weight             float64
	a, b               *float64
	aAdjoint, bAdjoint *float64 // nil for a constant
}

func newScalarTerm(t boundTerm) scalarTerm {
	s := scalarTerm{weight: t.weight, a: &t.a.values[0], b: &t.b.values[0]}
	if t.a.adjoints != nil {
		s.aAdjoint = &t.a.adjoints[0]
	}
	if t.b.adjoints != nil {
		s.bAdjoint = &t.b.adjoints[0]
	}
	return s
}

func (t *scalarTerm) value() float64 { return t.weight * (*t.a * *t.b) }

type scalarTerms []scalarTerm

func (terms scalarTerms) sum() float64 {
	sum := 0.0
	for i := range terms {
		sum += terms[i].value()
	}
	return sum
}

func (terms scalarTerms) backward(adjoint float64) {
	for i := range terms {
		t := &terms[i]
		if t.aAdjoint != nil {
			*t.aAdjoint += numeric.Times(adjoint, t.weight**t.b)
		}
		if t.bAdjoint != nil {
			*t.bAdjoint += numeric.Times(adjoint, t.weight**t.a)
		}
	}
}

type scalarSumStep struct {
	out   slot
	terms scalarTerms
}

func (s *scalarSumStep) forward(bool) { s.out.values[0] = s.terms.sum() }
func (s *scalarSumStep) backward()    { s.terms.backward(s.out.adjoints[0]) }

// fill sets every element to x.
func fill(elements []float64, x float64) {
	if x == 0 {
		clear(elements)
		return
	}
	for i := range elements {
		elements[i] = x
	}
}
