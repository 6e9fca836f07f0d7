package dist

import (
	"math"
	"math/rand/v2"
)

// OrderedLogistic is the family in which P(X ≤ k) = InvLogit(cuts[k] - eta), for k from 1 up.
var OrderedLogistic = &Family{
	Name:        "ordered_logistic",
	Variate:     countArgument("x"),
	Params:      []Argument{realArgument("eta"), {Name: "cuts", Domain: Increasing, Vector: true}},
	Discrete:    true,
	Support:     orderedSupport,
	LogDensity:  func() Evaluator { return &rowLoop{formula: new(orderedDensity)} },
	LogCDF:      func() Evaluator { return &rowLoop{formula: &orderedTail{side: below}} },
	LogSurvival: func() Evaluator { return &rowLoop{formula: &orderedTail{side: above}} },
	Draw:        orderedDraw,
	Mean:        orderedMean,
}

func orderedSupport(params []float64) Range { return Range{Lo: 1, Hi: knownOr(params[1], inf) + 1} }

// areInOrder reports whether no cut is NaN or is below the one before.
func areInOrder(cuts []float64) bool {
	previous := -inf
	for _, cut := range cuts {
		inOrder := cut >= previous
		if !inOrder {
			return false
		}
		previous = cut
	}
	return true
}

// orderedDensity is the log density. Between cuts lo and hi, the difference of two CDFs is
// InvLogit(hi - eta) · InvLogit(eta - lo) · (1 - exp(lo - hi)), in which nothing cancels.
type orderedDensity struct {
	valid bool
	gaps  []cutGap // gaps[k] is between cuts k - 1 and k
}

// cutGap holds log(1 - exp(lo - hi)), and its slope in hi.
type cutGap struct{ value, slope float64 }

func (d *orderedDensity) prepare(cuts []float64) {
	if len(d.gaps) != len(cuts) {
		d.gaps = make([]cutGap, len(cuts))
	}
	d.valid = areInOrder(cuts)
	for k := 1; k < len(cuts); k++ {
		width := cuts[k] - cuts[k-1]
		d.gaps[k] = cutGap{value: Log1mExp(-width), slope: 1 / math.Expm1(width)}
	}
}

func (d *orderedDensity) term(x, eta float64, r *row) (value, dEta float64) {
	cuts := r.values
	if !d.valid || !isCategory(x, len(cuts)+1) {
		return -inf, 0
	}
	hi := int(x) - 1
	lo := hi - 1
	var gap cutGap
	if lo >= 0 && hi < len(cuts) {
		gap = d.gaps[hi]
	}
	value = gap.value
	if hi < len(cuts) {
		below := chanceOf(cuts[hi] - eta)
		value += below.logP
		dEta -= below.q
		r.addSlope(hi, below.q+gap.slope)
	}
	if lo >= 0 {
		above := chanceOf(eta - cuts[lo])
		value += above.logP
		dEta += above.q
		r.addSlope(lo, -above.q-gap.slope)
	}
	return value, dEta
}

// orderedTail is the log of a tail.
type orderedTail struct {
	side  side
	valid bool
}

func (o *orderedTail) prepare(cuts []float64) { o.valid = areInOrder(cuts) }

func (o *orderedTail) term(x, eta float64, r *row) (value, dEta float64) {
	switch {
	case !o.valid || math.IsNaN(x):
		return -inf, 0
	case x < 1:
		return o.side.given(above), 0
	case x >= float64(len(r.values)+1):
		return o.side.given(below), 0
	}
	k := int(x) - 1
	sign := float64(o.side)
	value, slope := LogLogisticCDF(sign * (r.values[k] - eta))
	r.addSlope(k, sign*slope)
	return value, -sign * slope
}

// orderedDraw counts the cuts that are below a logistic draw around eta.
func orderedDraw(random *rand.Rand, p *Pass) {
	var cuts row
	for i := range p.Out {
		cuts.read(p.Args[2], p.Width, i)
		latent := valueAt(p.Args[1], i) + standardLogisticDraw(random)
		if !areInOrder(cuts.values) || math.IsNaN(latent) {
			p.Out[i] = math.NaN()
			continue
		}
		p.Out[i] = 1
		for _, cut := range cuts.values {
			if cut < latent {
				p.Out[i]++
			}
		}
	}
}
