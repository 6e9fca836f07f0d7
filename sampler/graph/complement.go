package graph

// complement returns a form of 1 - n that keeps its precision when n is near 1.
// It returns nil if it knows of none.
func (b *Builder) complement(n *Node) *Node {
	if known, ok := b.complements[n]; ok {
		return known
	}
	b.complements[n] = nil // a rule may come back to n
	c := b.applyComplementRule(n)
	if c == nil || c == n {
		return nil
	}
	b.complements[n] = c
	if _, isOriginal := b.complements[c]; !isOriginal && c.op != nil {
		b.complements[c] = n
		b.originals[c] = n
	}
	return c
}

func (b *Builder) oneMinus(n *Node) *Node { return b.Subtract(b.one(), n) }

func (b *Builder) applyComplementRule(n *Node) *Node {
	switch op := n.op.(type) {
	case input:
		// An input is exact, and so is the difference.
		if n.Within(0, 1) {
			return b.plainSum(b.one(), b.Negate(n))
		}
	case *Selection:
		if c := b.complement(n.args[0]); c != nil {
			return b.Select(c, op)
		}
	case *joining:
		if n.growth != gentle {
			return b.mapParts(n, b.oneMinus)
		}
	case choice:
		if n.growth != gentle {
			return b.Choose(n.args[0], b.oneMinus(n.args[1]), b.oneMinus(n.args[2]))
		}
	case *Function:
		return b.complementOfCall(op, n)
	}
	return nil
}

func (b *Builder) complementOfCall(f *Function, n *Node) *Node {
	x := n.args[0]
	switch {
	case f == invLogitFunc || f == normalCDFFunc:
		return b.applyWithGrowth(f, n.growth, b.Negate(x))
	case f == maxFunc && n.growth != gentle:
		return b.Min(b.oneMinus(x), b.oneMinus(n.args[1]))
	case f == minFunc && n.growth != gentle:
		return b.Max(b.oneMinus(x), b.oneMinus(n.args[1]))
	case f == expFunc:
		return b.oneMinusExp(x)
	case f == powerFunc && x.isNonNegative():
		return b.complementOfPower(n, n.args[1])
	case f == sqrtFunc && x.isNonNegative():
		return b.complementOfPower(n, b.Number(0.5))
	case f == divideFunc:
		denominator := n.args[1]
		if rest := b.withoutCancellation(b.plainSum(denominator, b.Negate(x))); rest != nil {
			return b.apply(divideFunc, rest, denominator)
		}
	}
	return nil
}

// complementOfPower returns 1 - p^k. Where 1 - p is tiny that is k·(1 - p), whose logarithm is
// known even if it has underflowed.
func (b *Builder) complementOfPower(power, k *Node) *Node {
	const negligible = 1e-100
	c := b.oneMinusExp(b.Log(power, ""))
	p := power.args[0]
	if p.growth != steep || !p.Within(0, 1) {
		return c
	}
	rest := b.oneMinus(p)
	firstOrder := b.Multiply(k, rest)
	isTiny := b.Compare("<", b.Max(rest, b.apply(absFunc, firstOrder)), b.Number(negligible))
	return b.Choose(isTiny, firstOrder, c)
}

// oneMinusExp returns 1 - exp(x). If x is the log of one tail of a family, that is the other tail.
func (b *Builder) oneMinusExp(x *Node) *Node {
	tail, isDensity := x.op.(density)
	switch {
	case isDensity && !tail.summed && tail.measure == LogCDF:
		return b.Exp(b.Density(tail.family, LogSurvival, x.args...))
	case isDensity && !tail.summed && tail.measure == LogSurvival:
		return b.Exp(b.Density(tail.family, LogCDF, x.args...))
	}
	return b.Negate(b.apply(expm1Func, x))
}
