package dist

import (
	"math"
	"math/rand/v2"
)

// Categorical is the family in which x is k, from 1 up, with a chance in proportion to p[k].
var Categorical = &Family{
	Name:        "categorical",
	Variate:     countArgument("x"),
	Params:      []Argument{{Name: "p", Domain: NonNegative, Link: LogLink, Vector: true}},
	Discrete:    true,
	Support:     func(params []float64) Range { return Range{Lo: 1, Hi: knownOr(params[0], inf)} },
	LogDensity:  func() Evaluator { return &rowLoop{formula: new(categoricalDensity)} },
	LogCDF:      func() Evaluator { return &rowLoop{formula: &categoricalTail{side: below}} },
	LogSurvival: func() Evaluator { return &rowLoop{formula: &categoricalTail{side: above}} },
	Draw:        categoricalDraw,
}

// isCategory reports whether x is one of 1, 2, …, categories.
func isCategory(x float64, categories int) bool {
	return x >= 1 && x <= float64(categories) && x == math.Floor(x)
}

type categoricalDensity struct{ softmax }

func (d *categoricalDensity) term(x, _ float64, r *row) (value, _ float64) {
	if !isCategory(x, len(r.values)) || !d.isValid() {
		return -inf, 0
	}
	chosen := int(x) - 1
	if r.adjoint != nil {
		for k, share := range d.shares {
			switch {
			case k != chosen:
				r.addSlope(k, -share)
			case k == d.top:
				r.addSlope(k, d.others) // 1 - share, which could cancel
			default:
				r.addSlope(k, 1-share)
			}
		}
	}
	return d.logShare(r.values[chosen]), 0
}

// categoricalTail is the log of a tail, whose odds are its weights over the rest.
type categoricalTail struct {
	softmax
	side         side
	lower, upper softmax
}

func (c *categoricalTail) prepare(logWeights []float64) {
	c.softmax.prepare(logWeights)
	c.lower.reserve(len(logWeights))
	c.upper.reserve(len(logWeights))
}

func (c *categoricalTail) term(x, _ float64, r *row) (value, _ float64) {
	switch {
	case !c.isValid() || math.IsNaN(x):
		return -inf, 0
	case x < 1:
		return c.side.given(above), 0
	case x >= float64(len(r.values)):
		return c.side.given(below), 0
	}
	split := int(x)
	c.lower.prepare(r.values[:split])
	c.upper.prepare(r.values[split:])
	sign := float64(c.side)
	tail := chanceOf(sign * (c.lower.logSum() - c.upper.logSum()))
	if c.lower.isValid() && c.upper.isValid() {
		for k, share := range c.lower.shares {
			r.addSlope(k, sign*tail.q*share)
		}
		for k, share := range c.upper.shares {
			r.addSlope(split+k, -sign*tail.q*share)
		}
	}
	return tail.logP, 0
}

func categoricalDraw(random *rand.Rand, p *Pass) {
	var logWeights row
	var weights softmax
	for i := range p.Out {
		if i == 0 || len(p.Args[1]) > p.Width {
			logWeights.read(p.Args[1], p.Width, i)
			weights.prepare(logWeights.values)
		}
		p.Out[i] = math.NaN()
		if weights.isValid() {
			p.Out[i] = float64(weights.draw(random) + 1)
		}
	}
}
