package graph

import (
	"math"
	"slices"
)

// This file takes the logarithm of a node without working out the node itself.
// For example, x^600·(1-x)^1400 underflows, but its logarithm is an ordinary sum.

// signedLog is a value written as sign·exp(log).
type signedLog struct {
	log  *Node // the logarithm of the absolute value
	sign *Node // the number 1 if the value is never negative
}

// Log returns log(x). Where x is negative the result is NaN, which the domain error explains.
func (b *Builder) Log(x *Node, domainError string) *Node {
	if x.growth == gentle || b.signedLogOf(x).log == b.logAbs(x) {
		f := logFunc
		if !x.IsConstant() {
			f = fastLogFunc
		}
		return b.apply(b.withDomainError(f, domainError), x)
	}
	return b.LogOfProduct(x, domainError)
}

// LogOfProduct is like Log, but takes apart even factors of ordinary size, since very many of
// them may overflow together.
func (b *Builder) LogOfProduct(x *Node, domainError string) *Node {
	v := b.signedLogOf(x)
	if v.sign.equals(1) {
		return b.Broadcast(v.log, x.Shape)
	}
	checked := b.apply(b.withDomainError(checkedLogFunc, domainError), v.log, v.sign)
	return b.Broadcast(checked, x.Shape)
}

// withDomainError returns a copy of a function that gives another explanation of its NaNs.
func (b *Builder) withDomainError(f *Function, domainError string) *Function {
	key := variantKey{original: f, domainError: domainError}
	if b.variants[key] == nil {
		variant := *f
		variant.domainError = domainError
		b.variants[key] = &variant
	}
	return b.variants[key]
}

type variantKey struct {
	original    *Function
	domainError string
}

// logChances is the logs of a chance p and of its complement q.
type logChances struct{ p, q *Node }

// Logit returns log(p/(1 - p)). Outside 0 to 1 the result is NaN, which the domain error explains.
func (b *Builder) Logit(p *Node, domainError string) *Node {
	switch simplest := b.simplestForm(p); {
	case simplest.isCallOf(invLogitFunc):
		return simplest.args[0]
	case simplest.isCallOf(normalCDFFunc):
		z := simplest.args[0]
		logit := b.apply(logitOfNormalCDFFunc, z)
		if !z.IsConstant() {
			b.logChances[logit] = logChances{
				p: b.apply(logNormalCDFFunc, z),
				q: b.apply(logNormalCDFFunc, b.Negate(z)),
			}
		}
		return logit
	}
	if s, ok := p.op.(*Selection); ok && isWorthDoingFirst(p) {
		return b.Select(b.Logit(p.args[0], domainError), s)
	}
	complement := b.oneMinus(p)
	logs := logChances{q: b.Log(complement, domainError), p: b.Log(p, domainError)}
	logit := b.minus(logs.p, logs.q)
	// A quick form may use just one of the logs, and so would not notice if the other had no value.
	if p.isNonNegative() && complement.isNonNegative() {
		b.logChances[logit] = logs
	}
	return logit
}

// isWorthDoingFirst reports whether a logarithm should be taken before a selection, and not after.
func isWorthDoingFirst(selected *Node) bool {
	from := selected.args[0]
	return from.growth != gentle || from.Size() <= selected.Size()
}

func (b *Builder) signedLogOf(n *Node) signedLog {
	v, ok := b.signedLogs[n]
	if !ok {
		// What is built here belongs to the text of n, and not to that of its logarithm.
		position := b.Position
		if n.op != nil {
			b.Position = n.position
		}
		v = b.applyLogRule(n)
		b.Position = position
		b.signedLogs[n] = v
	}
	return v
}

// applyLogRule uses the rule of logarithms that fits a node's operation.
// If none does, it takes the logarithm of the node's value.
func (b *Builder) applyLogRule(n *Node) signedLog {
	switch op := n.op.(type) {
	case sumOfProducts:
		return b.logOfSum(n)
	case *Function:
		return b.logOfCall(op, n)
	case choice:
		then, otherwise := b.signedLogOf(n.args[1]), b.signedLogOf(n.args[2])
		v := signedLog{log: b.Choose(n.args[0], then.log, otherwise.log), sign: b.one()}
		if !then.sign.equals(1) || !otherwise.sign.equals(1) {
			v.sign = b.Choose(n.args[0], then.sign, otherwise.sign)
		}
		return v
	case *Selection:
		if isWorthDoingFirst(n) {
			from := b.signedLogOf(n.args[0])
			return signedLog{
				log:  b.selectUnlessScalar(from.log, op),
				sign: b.selectUnlessScalar(from.sign, op),
			}
		}
	case *joining:
		if n.growth != gentle {
			return b.logOfParts(n)
		}
	case *Reduction:
		if op == sumReduction && n.growth == steep && b.signedLogOf(n.args[0]).sign.equals(1) {
			return b.positive(b.Reduce(logSumExpReduction, b.Log(n.args[0], "")))
		}
	}
	return b.toSignedLog(n)
}

// toSignedLog converts an ordinary value.
func (b *Builder) toSignedLog(x *Node) signedLog {
	return signedLog{log: b.logAbs(x), sign: b.signOf(x)}
}

func (b *Builder) logAbs(x *Node) *Node {
	if x.IsConstant() {
		return b.apply(exactLogAbsFunc, x)
	}
	return b.apply(logAbsFunc, x)
}

func (b *Builder) signOf(x *Node) *Node {
	if x.isNonNegative() {
		return b.one()
	}
	return b.apply(signFunc, x)
}

func (b *Builder) positive(log *Node) signedLog { return signedLog{log: log, sign: b.one()} }

func (b *Builder) logOfParts(joined *Node) signedLog {
	allPositive := true
	v := b.positive(b.mapParts(joined, func(part *Node) *Node {
		allPositive = allPositive && b.signedLogOf(part).sign.equals(1)
		return b.signedLogOf(part).log
	}))
	if !allPositive {
		v.sign = b.mapParts(joined, func(part *Node) *Node { return b.signedLogOf(part).sign })
	}
	return v
}

func (b *Builder) logOfCall(f *Function, n *Node) signedLog {
	x := n.args[0]
	switch f {
	case expFunc:
		return b.positive(x)
	case invLogitFunc:
		return b.positive(b.apply(logInvLogitFunc, x))
	case normalCDFFunc:
		return b.positive(b.apply(logNormalCDFFunc, x))
	case erfcFunc:
		logCDF := b.apply(logNormalCDFFunc, b.Scale(x, -math.Sqrt2))
		return b.positive(b.plainSum(logCDF, b.Number(math.Ln2)))
	case expm1Func:
		return b.logOfExpm1(x)
	case gammaFunc:
		return signedLog{log: b.apply(lgammaFunc, x), sign: b.gammaSignOf(x)}
	case maxFunc, minFunc:
		first, second := b.signedLogOf(x), b.signedLogOf(n.args[1])
		if n.growth == steep && first.sign.equals(1) && second.sign.equals(1) {
			return b.positive(b.apply(f, first.log, second.log))
		}
	case absFunc:
		return b.logOfSize(b.signedLogOf(x))
	case sqrtFunc:
		v := b.signedLogOf(x)
		// The sign is NaN for a negative x, as it should be.
		return signedLog{log: b.Scale(v.log, 0.5), sign: b.Sqrt(v.sign)}
	case divideFunc:
		divisor := b.signedLogOf(n.args[1])
		return b.logMultiply(b.signedLogOf(x), signedLog{b.Negate(divisor.log), divisor.sign})
	case powerFunc:
		return b.logRaise(b.signedLogOf(x), n.args[1])
	}
	return b.toSignedLog(n)
}

// logOfSize drops a value's sign, unless that may be a NaN that stands for a domain error.
func (b *Builder) logOfSize(v signedLog) signedLog {
	if v.sign.isCallOf(signFunc) {
		return b.positive(v.log)
	}
	return signedLog{log: v.log, sign: b.apply(absFunc, v.sign)}
}

func (b *Builder) gammaSignOf(x *Node) *Node {
	if x.isNonNegative() {
		return b.one()
	}
	return b.apply(gammaSignFunc, x)
}

// logOfExpm1 gives exp(x) - 1, which has the sign of x.
func (b *Builder) logOfExpm1(x *Node) signedLog {
	v := signedLog{log: b.apply(logAbsExpm1Func, x), sign: b.signOf(x)}
	if x.Within(-infinity, 0) {
		v.sign = b.Number(-1)
	}
	if x.growth == steep {
		// Where x itself may have underflowed, it is the same as exp(x) - 1.
		const logNegligible = -40
		small := b.signedLogOf(x)
		isSmall := b.Compare("<", small.log, b.Number(logNegligible))
		return signedLog{log: b.Choose(isSmall, small.log, v.log), sign: small.sign}
	}
	return v
}

func (b *Builder) logOfSum(sum *Node) signedLog {
	terms := sum.terms()
	switch {
	case len(terms) == 1:
		return b.logOfTerm(terms[0])
	case sum.growth == gentle || sum.Within(smallestOrdinary, largestOrdinary):
		return b.logOfOrdinarySum(sum)
	}
	if precise := b.betweenProbabilities(sum); precise != nil && precise.terms() != nil {
		sum = precise
		terms = precise.terms()
	}
	if sum.growth != steep {
		return b.logOfOrdinarySum(sum)
	}
	total := b.logOfTerm(terms[0])
	for _, t := range terms[1:] {
		total = b.logAdd(total, b.logOfTerm(t))
	}
	return total
}

// logOfOrdinarySum keeps the precision of a sum that is 1 and a little more or less.
func (b *Builder) logOfOrdinarySum(sum *Node) signedLog {
	terms := sum.terms()
	one := slices.IndexFunc(terms, term.isOne)
	if len(terms) != 2 || one < 0 {
		return b.toSignedLog(sum)
	}
	excess := b.sumOf(terms[1-one])
	return signedLog{log: b.apply(logAbs1pFunc, excess), sign: b.signOf(sum)}
}

func (b *Builder) logOfTerm(t term) signedLog {
	product := b.logMultiply(b.signedLogOf(t.a), b.signedLogOf(t.b))
	if isSquare := t.a == t.b; isSquare {
		product.sign = b.logOfSize(b.signedLogOf(t.a)).sign
	}
	return b.logMultiply(product, b.toSignedLog(b.Number(t.weight)))
}

func (b *Builder) logMultiply(x, y signedLog) signedLog {
	return signedLog{log: b.plainSum(x.log, y.log), sign: b.Multiply(x.sign, y.sign)}
}

func (b *Builder) logRaise(base signedLog, exponent *Node) signedLog {
	v := b.positive(b.Multiply(base.log, exponent))
	if !exponent.IsConstant() {
		v.log = b.apply(logPowerFunc, exponent, base.log)
	}
	isEven := exponent.IsNumber() && math.Mod(exponent.values[0], 2) == 0
	if !base.sign.equals(1) && !isEven {
		v.sign = b.Power(base.sign, exponent)
	}
	return v
}

func (b *Builder) logAdd(x, y signedLog) signedLog {
	if x.sign == y.sign && x.sign.IsNumber() {
		return signedLog{log: b.LogSumExp(x.log, y.log), sign: x.sign}
	}
	// Both terms are divided by the larger, so that they can be added as ordinary numbers.
	// Its log is kept finite, or two zeros would give -Inf - (-Inf), which is NaN.
	logLarger := b.Max(b.Max(x.log, y.log), b.Number(-math.MaxFloat64))
	scaled := func(v signedLog) *Node {
		return b.Multiply(v.sign, b.Exp(b.plainSum(v.log, b.Negate(logLarger))))
	}
	scaledSum := b.plainSum(scaled(x), scaled(y))
	// The logs have been rounded. That must not make a difference of equal terms seem negative.
	const rounding = 1e-15
	allowance := b.Scale(b.plainSum(b.apply(absFunc, logLarger), b.one()), rounding)
	return signedLog{
		log:  b.plainSum(logLarger, b.logAbs(scaledSum)),
		sign: b.signOf(b.plainSum(scaledSum, allowance)),
	}
}
