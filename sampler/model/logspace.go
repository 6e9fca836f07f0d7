package model

import (
	"math"

	"mixwell/sampler/dist"
	"mixwell/sampler/syntax"
)

// This file compiles the logarithm of an expression without working out the expression itself.
// For example, x^600·(1-x)^1400 underflows, but its logarithm is an ordinary sum.

// signedLog is a value written as sign·exp(log).
type signedLog struct {
	log  *node // the logarithm of the absolute value
	sign *node // nil if the value is never negative
}

func (v signedLog) signOrOne() *node {
	if v.sign == nil {
		return number(1)
	}
	return v.sign
}

// The functions that only this file uses. A formula cannot call them, so they have no names.
var (
	logAbsFunc = &function{
		unary:      func(x float64) float64 { return dist.Log(math.Abs(x)) },
		derivative: func(x, _ float64) float64 { return 1 / x },
		rangeRule:  lowestAt(0),
	}
	// signFunc is -1 for a negative number, and otherwise 1.
	signFunc = &function{
		unary: func(x float64) float64 { return math.Copysign(1, withoutNegativeZero(x)) },
	}
	// gammaSignFunc is the sign of the gamma function.
	gammaSignFunc = &function{unary: gammaSign, rangeRule: gammaSignRange}
	// logPowerFunc is the logarithm of a power, given the exponent and the log of the base.
	logPowerFunc = &function{
		binary:    logPower,
		partials:  func(a, b, _ float64) (da, db float64) { return b, a },
		rangeRule: productRange,
	}
)

func gammaSign(x float64) float64 {
	_, sign := math.Lgamma(x)
	return float64(sign)
}

func gammaSignRange(_ *function, x, _ interval) interval {
	if x.Lo > 0 {
		return pointInterval(1)
	}
	return interval{Lo: -1, Hi: 1}
}

func logPower(exponent, logBase float64) float64 {
	if exponent == 0 {
		return 0 // even 0^0 is 1
	}
	return exponent * logBase
}

// newCheckedLogFunc returns the function that turns the log and the sign of a signedLog into an
// ordinary logarithm. That is NaN for a negative value, which the domain error explains.
func newCheckedLogFunc(domainError string) *function {
	return &function{
		binary:      checkedLog,
		partials:    func(_, _, _ float64) (dLog, dSign float64) { return 1, 0 },
		domainError: domainError,
		rangeRule:   checkedLogRange,
	}
}

func checkedLog(log, sign float64) float64 {
	isZero := math.IsInf(log, -1)
	if sign > 0 || isZero {
		return log
	}
	return math.NaN()
}

func checkedLogRange(_ *function, log, sign interval) interval {
	if sign.Hi > 0 {
		return log
	}
	return pointInterval(-infinity)
}

// isOperator reports whether a tree is a use of the binary operator.
func isOperator(tree *syntax.Node, operator string) bool {
	return tree.Kind == syntax.Binary && tree.Text == operator
}

// isCall reports whether a tree is a call of the name, with that many arguments. A call whose
// first argument is named does not count, so that it is left for compiler.call to refuse.
func isCall(tree *syntax.Node, name string, arity int) bool {
	if tree.Kind != syntax.Call || tree.Text != name {
		return false
	}
	return len(tree.Args) == arity && tree.Args[0].Keyword == ""
}

// mayOverflow reports whether an expression has a part that grows or shrinks fast enough to
// need logarithms.
func mayOverflow(tree *syntax.Node) bool {
	found := false
	tree.Walk(func(part *syntax.Node) {
		found = found || growsFast(part)
	})
	return found
}

// growsFast reports whether a tree is a call of exp or gamma, or a power that may be high.
func growsFast(tree *syntax.Node) bool {
	const highestSafeExponent = 4
	if isOperator(tree, "^") {
		exponent := tree.Args[1]
		return exponent.Kind != syntax.Number || exponent.Value > highestSafeExponent
	}
	return tree.Kind == syntax.Call && (tree.Text == "exp" || tree.Text == "gamma")
}

// logOf compiles the logarithm of an expression. Where the expression is negative the result
// is NaN, which the domain error explains.
func (c *compiler) logOf(tree *syntax.Node, domainError string) *node {
	v := c.signedLogOf(tree)
	if v.sign == nil {
		return v.log
	}
	c.position = tree.Position
	return c.apply(newCheckedLogFunc(domainError), v.log, v.sign)
}

// signedLogOf compiles an expression as a signedLog.
func (c *compiler) signedLogOf(tree *syntax.Node) signedLog {
	v := c.applyLogRule(tree)
	if v.sign != nil && v.sign.equals(1) {
		v.sign = nil
	}
	return v
}

// applyLogRule uses the rule of logarithms that fits the outermost operation of a tree.
// If none does, it compiles the tree as usual and takes the logarithm of the result.
func (c *compiler) applyLogRule(tree *syntax.Node) signedLog {
	// operand compiles one of the tree's arguments as a signedLog.
	operand := func(i int) signedLog {
		v := c.signedLogOf(tree.Args[i])
		c.position = tree.Position
		return v
	}
	switch {
	case tree.Kind == syntax.Negate:
		return c.logNegate(operand(0))
	case isOperator(tree, "*"):
		return c.logMultiply(operand(0), operand(1))
	case isOperator(tree, "/"):
		return c.logDivide(operand(0), operand(1))
	case isOperator(tree, "^"):
		exponent := c.expr(tree.Args[1])
		return c.logRaise(operand(0), exponent)
	case isOperator(tree, "+") && mayOverflow(tree):
		return c.logAdd(operand(0), operand(1))
	case isOperator(tree, "-") && mayOverflow(tree):
		return c.logAdd(operand(0), c.logNegate(operand(1)))
	case isCall(tree, "sqrt", 1):
		return c.logSqrt(operand(0))
	case isCall(tree, "exp", 1):
		return signedLog{log: c.expr(tree.Args[0])}
	case isCall(tree, "abs", 1):
		return signedLog{log: operand(0).log}
	case isCall(tree, "gamma", 1):
		x := c.arguments(tree)[0]
		return signedLog{log: c.apply(lgammaFunc, x), sign: c.apply(gammaSignFunc, x)}
	case isCall(tree, "if", 3):
		condition := c.expr(tree.Args[0])
		return c.logChoose(condition, operand(1), operand(2))
	}
	return c.toSignedLog(c.expr(tree))
}

// toSignedLog converts an ordinary value.
func (b *builder) toSignedLog(x *node) signedLog {
	v := signedLog{log: b.apply(logAbsFunc, x)}
	if x.equals(1) {
		v.log = number(0) // dist.Log(1) is not exactly 0
	}
	if !x.nonNegative {
		v.sign = b.apply(signFunc, x)
	}
	return v
}

func (b *builder) logNegate(x signedLog) signedLog {
	return signedLog{log: x.log, sign: b.negate(x.signOrOne())}
}

func (b *builder) logMultiply(x, y signedLog) signedLog {
	return signedLog{
		log:  b.add(x.log, y.log),
		sign: b.multiply(x.signOrOne(), y.signOrOne()),
	}
}

func (b *builder) logDivide(x, y signedLog) signedLog {
	return signedLog{
		log:  b.subtract(x.log, y.log),
		sign: b.multiply(x.signOrOne(), y.signOrOne()),
	}
}

func (b *builder) logSqrt(x signedLog) signedLog {
	return signedLog{
		log:  b.multiply(x.log, number(0.5)),
		sign: b.apply(sqrtFunc, x.signOrOne()), // NaN for a negative x, as it should be
	}
}

func (b *builder) logChoose(condition *node, then, otherwise signedLog) signedLog {
	return signedLog{
		log:  b.choose(condition, then.log, otherwise.log),
		sign: b.choose(condition, then.signOrOne(), otherwise.signOrOne()),
	}
}

func (b *builder) logRaise(base signedLog, exponent *node) signedLog {
	var v signedLog
	if exponent.isNumber() && !exponent.equals(0) {
		v.log = b.multiply(base.log, exponent)
	} else {
		v.log = b.apply(logPowerFunc, exponent, base.log)
	}
	isEven := exponent.isNumber() && math.Mod(exponent.values[0], 2) == 0
	if base.sign != nil && !isEven {
		v.sign = b.power(base.sign, exponent)
	}
	return v
}

func (b *builder) logAdd(x, y signedLog) signedLog {
	if x.sign == nil && y.sign == nil {
		return signedLog{log: b.apply(logSumExpFunc, x.log, y.log)}
	}
	// Both terms are divided by the larger, so that they can be added as ordinary numbers.
	// Its log is kept finite, or two zeros would give -Inf - (-Inf), which is NaN.
	logLarger := b.apply(maxFunc, x.log, y.log)
	logLarger = b.apply(maxFunc, logLarger, number(-math.MaxFloat64))
	scaled := func(v signedLog) *node {
		size := b.apply(expFunc, b.subtract(v.log, logLarger))
		return b.multiply(v.signOrOne(), size)
	}
	scaledSum := b.toSignedLog(b.add(scaled(x), scaled(y)))
	return signedLog{log: b.add(logLarger, scaledSum.log), sign: scaledSum.sign}
}
