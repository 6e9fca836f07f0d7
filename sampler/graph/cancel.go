package graph

import (
	"cmp"
	"math"
	"slices"
)

// This file rewrites differences that would lose their precision. If p is inv_logit(60), then
// 1 - p comes out as 0, but it is also inv_logit(-60), which is exact.
//
// A sum is multiplied out into a polynomial, whose like terms may cancel exactly. Each
// probability p in it has a complement q = 1 - p that can be worked out by itself. Multiplying
// terms by p + q, which is 1, gives them all the same degree in p and q, and then more may cancel:
//
//	1 - (0.2 + 0.8·p)  =  0.8·(p + q) - 0.8·p  =  0.8·q
//
// If no subtraction is left, nothing can be lost.

// Limits on the work that is spent on one sum.
const (
	maxMonomials = 32
	maxDegree    = 6
	maxVisits    = 100 // nodes multiplied out
)

// monomial is a weight times a product of nodes.
type monomial struct {
	weight  float64
	gross   float64 // what the weight would be if none of the terms that made it had cancelled
	factors []*Node // sorted by id
}

type polynomial []monomial

func constantPolynomial(x float64) polynomial {
	return polynomial{{weight: x, gross: math.Abs(x)}}
}

func polynomialOf(n *Node) polynomial {
	return polynomial{{weight: 1, gross: 1, factors: []*Node{n}}}
}

// expansion is the work of multiplying out one sum.
type expansion struct {
	*Builder
	visits    int
	tooLarge  bool
	cancelled bool // some terms have cancelled exactly
}

// withoutCancellation returns a form of a sum in which nothing cancels, or nil if it finds none.
func (b *Builder) withoutCancellation(sum *Node) *Node {
	return b.rewriteSum(sum, func(p polynomial) bool {
		// The complement of an exp may be negative, but a polynomial in just those two cancels
		// only near its own roots.
		isOfOneExp := len(p) > 0 && len(p[0].factors) > 0 && b.hasOnlyThePairOf(p, p[0].factors[0])
		return p.cannotCancel() || (isOfOneExp && p.hasOneSign())
	})
}

func (b *Builder) hasOnlyThePairOf(p polynomial, n *Node) bool {
	complement := b.complement(n)
	isOfPair := func(factor *Node) bool { return factor == n || factor == complement }
	return complement != nil && p.everyFactor(isOfPair)
}

// betweenProbabilities returns a form of a difference such as p - r that is precise when both are
// near 1, as well as near 0. That is p·(1 - r) - r·(1 - p). It returns nil for any other sum.
func (b *Builder) betweenProbabilities(sum *Node) *Node {
	return b.rewriteSum(sum, func(p polynomial) bool {
		return p.everyFactor(func(n *Node) bool { return n.Within(0, 1) })
	})
}

// rewriteSum multiplies out a sum. If something cancels and the result is acceptable, it returns
// that result, and otherwise nil.
func (b *Builder) rewriteSum(sum *Node, acceptable func(polynomial) bool) *Node {
	if sum.op == nil {
		return nil
	}
	e := &expansion{Builder: b}
	p := e.expand(sum)
	if !e.cancelled || !p.cannotCancel() {
		for _, n := range e.factorsToPair(p) {
			p = e.homogenise(p, n)
		}
	}
	if e.tooLarge || !e.cancelled || !acceptable(p) {
		return nil
	}
	return b.Broadcast(b.nodeOf(p), sum.Shape)
}

// simplestForm returns the one factor that a node comes to when it is multiplied out, as
// erfc(-z/√2)/2 comes to Phi(z). If there is more to it than that, it returns the node.
func (b *Builder) simplestForm(n *Node) *Node {
	if n.isCallOf(invLogitFunc) || n.isCallOf(normalCDFFunc) {
		return n // it may be a complement, which would be multiplied out as 1 less another
	}
	e := &expansion{Builder: b}
	p := e.expand(n)
	if e.tooLarge || len(p) != 1 || p[0].weight != 1 || len(p[0].factors) != 1 {
		return n
	}
	return b.Broadcast(p[0].factors[0], n.Shape)
}

// cannotCancel reports whether the terms all have the same sign.
func (p polynomial) cannotCancel() bool {
	return len(p) <= 1 || (p.hasOneSign() && p.everyFactor((*Node).isNonNegative))
}

// hasOneSign reports whether the weights all have the same sign.
func (p polynomial) hasOneSign() bool {
	differs := func(m monomial) bool { return (m.weight > 0) != (p[0].weight > 0) }
	return !slices.ContainsFunc(p, differs)
}

func (p polynomial) everyFactor(holds func(*Node) bool) bool {
	for _, m := range p {
		for _, factor := range m.factors {
			if !holds(factor) {
				return false
			}
		}
	}
	return true
}

func (b *Builder) nodeOf(p polynomial) *Node {
	sum := b.Number(0)
	for _, m := range p {
		product := b.one()
		for _, factor := range m.factors {
			product = b.Multiply(product, factor)
		}
		sum = b.plainSum(sum, b.Scale(product, m.weight))
	}
	return sum
}

// expand multiplies a node out. A complement is written as 1 less its original.
func (e *expansion) expand(n *Node) polynomial {
	e.visits++
	if e.visits > maxVisits || e.tooLarge {
		e.tooLarge = true
		return nil
	}
	if n.isPlainNumber() && (n.equals(0) || isNormal(n.values[0])) {
		return constantPolynomial(n.values[0])
	}
	if original := e.originals[n]; original != nil {
		return e.affine(1, -1, original)
	}
	switch op := n.op.(type) {
	case sumOfProducts:
		return e.expandSum(n)
	case *Selection:
		return e.expandSelection(n.args[0], op)
	case *Function:
		x := n.args[0]
		switch op {
		case expm1Func:
			return e.affine(-1, 1, e.Exp(x))
		case tanhFunc:
			return e.affine(-1, 2, e.InvLogit(e.Scale(x, 2)))
		case erfFunc:
			return e.affine(-1, 2, e.apply(normalCDFFunc, e.Scale(x, math.Sqrt2)))
		case erfcFunc:
			return e.affine(0, 2, e.apply(normalCDFFunc, e.Scale(x, -math.Sqrt2)))
		}
	}
	e.complement(n) // so that the complement is known for one, should it come later in the sum
	return polynomialOf(n)
}

// affine multiplies out offset + slope·n.
func (e *expansion) affine(offset, slope float64, n *Node) polynomial {
	return e.add(constantPolynomial(offset), e.multiply(constantPolynomial(slope), e.expand(n)))
}

func (e *expansion) expandSum(n *Node) polynomial {
	var sum polynomial
	for t := range n.eachTerm {
		if e.tooLarge { // the rest of a long sum would be work for nothing
			return nil
		}
		if !isNormal(t.weight) {
			return polynomialOf(n)
		}
		product := constantPolynomial(t.weight)
		for _, factor := range []*Node{t.a, t.b} {
			if !factor.equals(1) {
				product = e.multiply(product, e.expand(factor))
			}
		}
		sum = e.add(sum, product)
	}
	return sum
}

// expandSelection multiplies out a node, and then picks from each of its factors.
func (e *expansion) expandSelection(from *Node, s *Selection) polynomial {
	var sum polynomial
	for _, m := range e.expand(from) {
		picked := polynomial{{weight: m.weight, gross: m.gross}}
		for _, factor := range m.factors {
			picked = e.multiply(picked, polynomialOf(e.selectUnlessScalar(factor, s)))
		}
		sum = e.add(sum, picked)
	}
	return sum
}

// add returns p + q, with like terms gathered. It may overwrite p.
func (e *expansion) add(p, q polynomial) polynomial {
	const rounding = 0x1p-51 // as in 1 - 0.02 - 0.98
	for _, m := range q {
		isLike := func(other monomial) bool { return slices.Equal(other.factors, m.factors) }
		i := slices.IndexFunc(p, isLike)
		if i < 0 {
			p = append(p, m)
			continue
		}
		p[i].weight += m.weight
		p[i].gross += m.gross
		if math.Abs(p[i].weight) <= rounding*p[i].gross {
			p[i].weight = 0
			e.cancelled = true
		}
	}
	e.tooLarge = e.tooLarge || len(p) > maxMonomials
	return slices.DeleteFunc(p, func(m monomial) bool { return m.weight == 0 })
}

func (e *expansion) multiply(p, q polynomial) polynomial {
	var product polynomial
	for _, m := range p {
		for _, n := range q {
			factors := slices.Concat(m.factors, n.factors)
			slices.SortFunc(factors, func(a, b *Node) int { return cmp.Compare(a.id, b.id) })
			both := monomial{
				weight:  m.weight * n.weight,
				gross:   m.gross * n.gross,
				factors: factors,
			}
			if len(factors) > maxDegree || !isNormal(both.weight) || e.tooLarge {
				e.tooLarge = true
				return nil
			}
			product = e.add(product, polynomial{both})
		}
	}
	return product
}

// factorsToPair returns the factors that are worth writing together with their complements:
// the probabilities, or else a lone factor such as the exp(x) in 1 - exp(x).
func (e *expansion) factorsToPair(p polynomial) []*Node {
	var paired []*Node
	for _, m := range p {
		for _, factor := range m.factors {
			if !slices.Contains(paired, factor) && e.complement(factor) != nil {
				paired = append(paired, factor)
			}
		}
	}
	if len(paired) == 1 {
		return paired
	}
	return slices.DeleteFunc(paired, func(n *Node) bool { return !e.isProbability(n) })
}

// isProbability reports whether neither n nor its complement can be negative.
func (b *Builder) isProbability(n *Node) bool {
	return n.isNonNegative() && b.complement(n).isNonNegative()
}

// homogenise gives every term the same degree in a factor and its complement together.
func (e *expansion) homogenise(p polynomial, n *Node) polynomial {
	degreeOf := func(m monomial) (degree int) {
		for _, factor := range m.factors {
			degree += int(indicator(factor == n))
		}
		return degree
	}
	highest := 0
	for _, m := range p {
		highest = max(highest, degreeOf(m))
	}
	unity := append(polynomialOf(n), polynomialOf(e.complement(n))...)
	var sum polynomial
	for _, m := range p {
		raised := polynomial{m}
		for range highest - degreeOf(m) {
			raised = e.multiply(raised, unity)
		}
		sum = e.add(sum, raised)
	}
	return sum
}
