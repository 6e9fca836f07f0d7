package model

import (
	"math"

	"mixwell/sampler/dist"
	"mixwell/sampler/syntax"
)

// signedLog is a value as the logarithm of its size, and a number with its sign.
// In that form x^600·(1-x)^1400 is an ordinary sum, where the product itself underflows.
type signedLog struct {
	log  *node
	sign *node // nil if the value is never negative
}

var (
	logSize = &function{
		name: "log", arity: 1, ranger: valley(0),
		value:  func(x, _ float64) float64 { return dist.Log(math.Abs(x)) },
		slopes: func(x, _, _ float64) (float64, float64) { return 1 / x, 0 },
	}
	signOf    = &function{arity: 1, ranger: everywhereMonotone, value: func(x, _ float64) float64 { return math.Copysign(1, x+0) }}
	gammaSign = &function{arity: 1, ranger: gammaSignRange, value: func(x, _ float64) float64 {
		_, sign := math.Lgamma(x)
		return float64(sign)
	}}
	// scaledLog is exponent·log, in which 0^0 is 1.
	scaledLog = binary("^", func(exponent, log float64) float64 {
		if exponent == 0 {
			return 0
		}
		return exponent * log
	}, func(exponent, log, _ float64) (float64, float64) { return log, exponent }).
		ranged(func(_ *function, exponent, log interval) interval { return productOf(exponent, log) })
)

func gammaSignRange(_ *function, x, _ interval) interval {
	if x.Lo > 0 {
		return interval{Lo: 1, Hi: 1}
	}
	return interval{Lo: -1, Hi: 1}
}

// checkedLogRange is the range of a logarithm that has a value only where its sign is positive.
func checkedLogRange(_ *function, log, sign interval) interval {
	if sign.Hi > 0 {
		return log
	}
	return interval{Lo: -infinity, Hi: -infinity}
}

// mayOverflow reports whether an expression has parts that grow or shrink fast enough to need logarithms.
func mayOverflow(n *syntax.Node) (found bool) {
	n.Walk(func(part *syntax.Node) {
		switch {
		case part.Kind == syntax.Call:
			found = found || part.Text == "exp" || part.Text == "gamma"
		case part.Kind == syntax.Binary && part.Text == "^":
			found = found || part.Args[1].Kind != syntax.Number || part.Args[1].Value > 4
		}
	})
	return found
}

// logOf returns the logarithm of an expression. Where the expression is negative it is NaN, for the given reason.
func (c *compiler) logOf(n *syntax.Node, reason string) *node {
	v := c.signedLog(n)
	if v.sign == nil {
		return v.log
	}
	c.at = n.Position
	return c.apply(binary("log", func(log, sign float64) float64 {
		if sign > 0 || math.IsInf(log, -1) {
			return log
		}
		return math.NaN()
	}, func(_, _, _ float64) (float64, float64) { return 1, 0 }).undefined(reason).ranged(checkedLogRange), v.log, v.sign)
}

func (c *compiler) signedLog(n *syntax.Node) signedLog {
	v := c.rewrite(n)
	if v.sign != nil && v.sign.is(1) {
		v.sign = nil
	}
	return v
}

func (c *compiler) rewrite(n *syntax.Node) signedLog {
	part := func(i int) signedLog {
		v := c.signedLog(n.Args[i])
		c.at = n.Position
		return v
	}
	is := func(kind syntax.Kind, text string, arity int) bool {
		return n.Kind == kind && n.Text == text && len(n.Args) == arity && n.Args[0].Keyword == ""
	}
	switch {
	case n.Kind == syntax.Negate:
		v := part(0)
		return signedLog{v.log, c.negate(v.signOrOne())}
	case is(syntax.Binary, "*", 2):
		a, b := part(0), part(1)
		return signedLog{c.add(a.log, b.log), c.multiply(a.signOrOne(), b.signOrOne())}
	case is(syntax.Binary, "/", 2):
		a, b := part(0), part(1)
		return signedLog{c.subtract(a.log, b.log), c.multiply(a.signOrOne(), b.signOrOne())}
	case is(syntax.Binary, "^", 2):
		exponent := c.expr(n.Args[1])
		return c.raise(part(0), exponent)
	case is(syntax.Call, "sqrt", 1):
		v := part(0)
		return signedLog{c.multiply(v.log, number(0.5)), c.apply(squareRoot, v.signOrOne())}
	case is(syntax.Call, "exp", 1):
		return signedLog{log: c.expr(n.Args[0])}
	case is(syntax.Call, "abs", 1):
		return signedLog{log: part(0).log}
	case is(syntax.Call, "gamma", 1):
		x := c.exprs(n)[0]
		return signedLog{c.apply(logGamma, x), c.apply(gammaSign, x)}
	case is(syntax.Call, "if", 3):
		condition, a, b := c.expr(n.Args[0]), part(1), part(2)
		return signedLog{c.choose(condition, a.log, b.log), c.choose(condition, a.signOrOne(), b.signOrOne())}
	case is(syntax.Binary, "+", 2) && mayOverflow(n):
		return c.addLogs(part(0), part(1))
	case is(syntax.Binary, "-", 2) && mayOverflow(n):
		a, b := part(0), part(1)
		return c.addLogs(a, signedLog{b.log, c.negate(b.signOrOne())})
	}
	return c.split(c.expr(n))
}

func (v signedLog) signOrOne() *node {
	if v.sign == nil {
		return number(1)
	}
	return v.sign
}

func (c *compiler) split(x *node) signedLog {
	v := signedLog{log: c.apply(logSize, x)}
	if x.is(1) {
		v.log = number(0)
	}
	if !x.nonNegative {
		v.sign = c.apply(signOf, x)
	}
	return v
}

func (c *compiler) raise(base signedLog, exponent *node) signedLog {
	var v signedLog
	if exponent.isNumber() && !exponent.is(0) {
		v.log = c.multiply(base.log, exponent)
	} else {
		v.log = c.apply(scaledLog, exponent, base.log)
	}
	if even := exponent.isNumber() && math.Mod(exponent.data[0], 2) == 0; base.sign != nil && !even {
		v.sign = c.power(base.sign, exponent)
	}
	return v
}

func (c *compiler) addLogs(a, b signedLog) signedLog {
	if a.sign == nil && b.sign == nil {
		return signedLog{log: c.apply(logSum, a.log, b.log)}
	}
	larger := c.apply(maximum, c.apply(maximum, a.log, b.log), number(-math.MaxFloat64))
	share := func(v signedLog) *node {
		return c.multiply(v.signOrOne(), c.apply(exponential, c.subtract(v.log, larger)))
	}
	sum := c.split(c.add(share(a), share(b)))
	return signedLog{c.add(larger, sum.log), sum.sign}
}
