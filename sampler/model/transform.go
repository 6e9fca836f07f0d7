package model

import (
	"math"
	"slices"

	"mixwell/sampler"
	"mixwell/sampler/dist"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// transform relates the value of a parameter to its variables, and to their unbounded coordinates.
//
// The value is built as part of the graph. So the graph's own rules find that the logarithm of a
// positive parameter is its coordinate, and what 1 - p is when p has been rounded to 1.
type transform interface {
	// freeSize returns the number of variables in a parameter with so many elements.
	freeSize(elements int) int
	// support returns that of each variable, given that of each element.
	support(elements []sampler.Interval) []sampler.Interval
	// fromVariables builds the value, and a node that is 0 where the constraint is broken.
	fromVariables(b *graph.Builder, p *parameter) (value, inside *graph.Node)
	// fromCoordinates builds the value, and the Jacobian term.
	fromCoordinates(b *graph.Builder, p *parameter) (value, logJacobian *graph.Node)
	// unconstrain finds the coordinates of the parameter's variables, as [sampler.Transform] does.
	unconstrain(p *parameter, x, q []float64) (inside bool)
}

var transforms = map[syntax.Constraint]transform{
	"":             separate{},
	syntax.Ordered: ordered{},
	syntax.Simplex: simplex{},
}

var unitInterval = sampler.Interval{Lo: 0, Hi: 1}

// variablesOf returns a parameter's variables as inputs.
func variablesOf(b *graph.Builder, p *parameter, shape graph.Shape) *graph.Node {
	hull := p.support[0]
	for _, support := range p.support {
		hull = hull.Hull(support)
	}
	return b.Input(p.firstVariable, shape, hull.Lo, hull.Hi)
}

// coordinatesOf returns consecutive coordinates of a parameter as inputs.
func coordinatesOf(b *graph.Builder, p *parameter, first int, shape graph.Shape) *graph.Node {
	return b.Input(p.firstVariable+first, shape, -infinity, infinity)
}

// separate is the transform of elements that are each bounded on their own.
type separate struct{}

func (separate) freeSize(elements int) int { return elements }

func (separate) support(elements []sampler.Interval) []sampler.Interval { return elements }

func (separate) fromVariables(b *graph.Builder, p *parameter) (value, inside *graph.Node) {
	return variablesOf(b, p, p.shape), b.Number(1)
}

// fromCoordinates treats together each run of elements that have the same kind of bounds.
func (separate) fromCoordinates(b *graph.Builder, p *parameter) (value, logJacobian *graph.Node) {
	var parts, logJacobians []*graph.Node
	for first := 0; first < len(p.support); {
		end := first + 1
		for end < len(p.support) && sidesOf(p.support[end]) == sidesOf(p.support[first]) {
			end++
		}
		q := coordinatesOf(b, p, first, graph.VectorOf(end-first))
		part, logJacobian := constrain(b, q, p.support[first:end])
		parts = append(parts, part)
		logJacobians = append(logJacobians, logJacobian)
		first = end
	}
	return b.Join(p.shape, parts...), b.Total(logJacobians...)
}

func (separate) unconstrain(p *parameter, x, q []float64) (inside bool) {
	return sampler.Box(p.support).Unconstrain(x, q)
}

// sides says which ends of an interval are finite.
type sides struct{ lo, hi bool }

func sidesOf(in sampler.Interval) sides {
	return sides{lo: in.Lo > -infinity, hi: in.Hi < infinity}
}

// constrain is [sampler.Interval.Constrain] as a graph, for intervals that have the same sides.
func constrain(
	b *graph.Builder, q *graph.Node, support []sampler.Interval,
) (x, logJacobian *graph.Node) {
	lo, hi := endsOf(b, q.Shape, support)
	switch sidesOf(support[0]) {
	case sides{lo: true, hi: true}:
		// Each bound has a weight of its own, which keeps x precise next to either.
		x = b.Number(0)
		if !lo.Within(0, 0) {
			x = b.Multiply(lo, b.OfOrdinarySize(b.InvLogit(b.Negate(q))))
		}
		x = b.Total(x, b.Multiply(hi, b.OfOrdinarySize(b.InvLogit(q))))
		// The slope of inv_logit is the density of the standard logistic distribution.
		logSlopes := b.Density(dist.Logistic, graph.LogDensity, q, b.Number(0), b.Number(0))
		logWidths := b.Broadcast(b.Log(b.Subtract(hi, lo), ""), q.Shape)
		return x, b.Total(b.Sum(logSlopes), b.Sum(logWidths))
	case sides{lo: true}:
		return b.Total(lo, b.OfOrdinarySize(b.Exp(q))), b.Sum(q)
	case sides{hi: true}:
		return b.Total(hi, b.Negate(b.OfOrdinarySize(b.Exp(b.Negate(q))))), b.Negate(b.Sum(q))
	}
	return q, b.Number(0)
}

// endsOf returns the lower and the upper ends of some intervals. Ends that are all the same are
// given as one number.
func endsOf(
	b *graph.Builder, shape graph.Shape, intervals []sampler.Interval,
) (lo, hi *graph.Node) {
	var lower, upper []float64
	for _, in := range intervals {
		lower = append(lower, in.Lo)
		upper = append(upper, in.Hi)
	}
	constant := func(ends []float64) *graph.Node {
		if slices.Min(ends) == slices.Max(ends) {
			return b.Number(ends[0])
		}
		return b.Constant(shape, ends)
	}
	return constant(lower), constant(upper)
}

// ordered is the transform of an increasing vector. On the scale where it has no bounds, its
// coordinates are the first element and the logs of the gaps.
type ordered struct{}

func (ordered) freeSize(elements int) int { return elements }

func (ordered) support(elements []sampler.Interval) []sampler.Interval {
	shared := sampler.Interval{Lo: elements[0].Lo, Hi: elements[len(elements)-1].Hi}
	return slices.Repeat([]sampler.Interval{shared}, len(elements))
}

func (ordered) fromVariables(b *graph.Builder, p *parameter) (value, inside *graph.Node) {
	x := variablesOf(b, p, p.shape)
	if x.Size() == 1 {
		return x, b.Number(1)
	}
	return x, b.Least(b.Compare("<", b.Slice(x, 0, x.Size()-1), b.Slice(x, 1, x.Size())))
}

func (ordered) fromCoordinates(b *graph.Builder, p *parameter) (value, logJacobian *graph.Node) {
	increasing := coordinatesOf(b, p, 0, graph.VectorOf(1))
	logJacobian = b.Number(0)
	if gaps := p.shape.Size() - 1; gaps > 0 {
		logGaps := coordinatesOf(b, p, 1, graph.VectorOf(gaps))
		increasing = b.CumulativeSum(b.Join(p.shape, increasing, b.Exp(logGaps)))
		logJacobian = b.Sum(logGaps)
	}
	value, ofBounds := constrain(b, increasing, p.support)
	return value, b.Total(logJacobian, ofBounds)
}

func (ordered) unconstrain(p *parameter, x, q []float64) (inside bool) {
	inside = sampler.Box(p.support).Unconstrain(x, q)
	for i := 1; i < len(x); i++ {
		inside = inside && x[i-1] < x[i]
	}
	toLogGaps(q)
	return inside
}

// toLogGaps replaces each element of an increasing vector but the first by the log of its gap.
func toLogGaps(increasing []float64) {
	for i := len(increasing) - 1; i > 0; i-- {
		increasing[i] = math.Log(max(increasing[i]-increasing[i-1], smallestFloat))
	}
}

// simplex is the transform of shares that add up to 1. It breaks a stick: each coordinate is the
// logit of the part that one element takes of what is left, measured from an equal share.
type simplex struct{}

func (simplex) freeSize(elements int) int { return elements - 1 }

func (simplex) support(elements []sampler.Interval) []sampler.Interval {
	return slices.Repeat([]sampler.Interval{unitInterval}, len(elements)-1)
}

func (simplex) fromVariables(b *graph.Builder, p *parameter) (value, inside *graph.Node) {
	x := variablesOf(b, p, graph.VectorOf(len(p.support)))
	last := b.Subtract(b.Number(1), b.Sum(x))
	zero := b.Number(0)
	return b.Join(p.shape, x, b.Max(last, zero)), b.Compare(">", last, zero)
}

func (simplex) fromCoordinates(b *graph.Builder, p *parameter) (value, logJacobian *graph.Node) {
	free := graph.VectorOf(len(p.support))
	equalLogits := make([]float64, free.Size())
	for k := range equalLogits {
		equalLogits[k] = logitOfEqualShare(k, p.shape.Size())
	}
	logits := b.Total(coordinatesOf(b, p, 0, free), b.Constant(free, equalLogits))
	logTaken := b.Log(b.InvLogit(logits), "")
	logLeft := b.CumulativeSum(b.Log(b.InvLogit(b.Negate(logits)), ""))
	// The first element breaks a whole stick, and the last takes all that is left.
	zero := b.Number(0)
	logShares := b.Total(b.Join(p.shape, zero, logLeft), b.Join(p.shape, logTaken, zero))
	return b.OfOrdinarySize(b.Exp(logShares)), b.Sum(logShares)
}

// logitOfEqualShare is the logit of the part that element k takes when all the shares are equal.
func logitOfEqualShare(k, elements int) float64 { return -math.Log(float64(elements - 1 - k)) }

func (simplex) unconstrain(_ *parameter, x, q []float64) (inside bool) {
	var logShares []float64
	last := 1.0
	for _, share := range x {
		logShares = append(logShares, math.Log(max(share, smallestFloat)))
		last -= share
	}
	const rounding = 1e-16
	breakStick(append(logShares, math.Log(max(last, rounding))), q)
	return slices.Min(x) > 0 && last > rounding
}

// breakStick finds the coordinates of a simplex from the logs of all its shares.
func breakStick(logShares, q []float64) {
	logLater := logShares[len(q)]
	for k := len(q) - 1; k >= 0; k-- {
		q[k] = logShares[k] - logLater - logitOfEqualShare(k, len(logShares))
		logLater = dist.LogSumExp(logLater, logShares[k])
	}
}
