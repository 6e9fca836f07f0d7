package graph

import (
	"math"

	"mixwell/internal/numeric"
	"mixwell/sampler/dist"
)

// A plain form is a family's textbook formula, in operations on whole vectors. Its arguments are
// x and the parameters, on the scales of their links. It may return nil for some of them.
// A family with no plain form is still evaluated, one row at a time.
type plainFormula func(b *Builder, args []*Node) *Node

// cancelling says whether a formula's terms may be huge beside their sum. Such a formula can be
// used only where each term goes straight into the result, which is checked for that.
type cancelling bool

const (
	mayCancel     cancelling = true
	mustNotCancel cancelling = false
)

type plainKey struct {
	family  *dist.Family
	measure Measure
}

type plainEntry struct {
	formula plainFormula
	cancelling
}

var plainForms = map[plainKey]plainEntry{
	{dist.Normal, LogDensity}:          {formula: plainNormal},
	{dist.Normal, LogCDF}:              {formula: plainNormalTail(1)},
	{dist.Normal, LogSurvival}:         {formula: plainNormalTail(-1)},
	{dist.LogNormal, LogDensity}:       {formula: plainLogNormal},
	{dist.LogNormal, LogCDF}:           {formula: plainNormalTail(1)},
	{dist.LogNormal, LogSurvival}:      {formula: plainNormalTail(-1)},
	{dist.StudentT, LogDensity}:        {formula: plainStudent},
	{dist.Cauchy, LogDensity}:          {formula: plainCauchy},
	{dist.Laplace, LogDensity}:         {formula: plainLaplace},
	{dist.Logistic, LogDensity}:        {formula: plainLogistic},
	{dist.Exponential, LogDensity}:     {formula: plainExponential},
	{dist.Exponential, LogSurvival}:    {formula: plainExponentialSurvival},
	{dist.Weibull, LogDensity}:         {formula: plainWeibull},
	{dist.Weibull, LogSurvival}:        {formula: plainWeibullSurvival},
	{dist.Bernoulli, LogDensity}:       {formula: plainBernoulli},
	{dist.BernoulliLogit, LogDensity}:  {formula: plainBernoulli},
	{dist.Binomial, LogDensity}:        {formula: plainBinomial},
	{dist.BinomialLogit, LogDensity}:   {formula: plainBinomial},
	{dist.Poisson, LogDensity}:         {formula: plainPoisson},
	{dist.PoissonLog, LogDensity}:      {formula: plainPoisson},
	{dist.OrderedLogistic, LogDensity}: {formula: plainOrderedLogistic},
	{dist.Categorical, LogDensity}:     {formula: plainCategorical, cancelling: mayCancel},
	{dist.Gamma, LogDensity}:           {formula: plainGamma, cancelling: mayCancel},
	{dist.InvGamma, LogDensity}:        {formula: plainInvGamma, cancelling: mayCancel},
	{dist.Beta, LogDensity}:            {formula: plainBeta, cancelling: mayCancel},
	{dist.NegBinomial, LogDensity}:     {formula: plainNegBinomial, cancelling: mayCancel},
}

// plainForm returns the plain form of a node that evaluates a family term by term, or else nil.
// The result is a scalar if the terms are all the same.
func (b *Builder) plainForm(n *Node, allowed cancelling) *Node {
	d, isDensity := n.op.(density)
	entry, hasForm := plainForms[plainKey{family: d.family, measure: d.measure}]
	if !isDensity || !hasForm || (entry.cancelling == mayCancel && allowed == mustNotCancel) {
		return nil
	}
	for k, arg := range n.args {
		// A constant that underflowed in the formula would remove a term, and no check could tell.
		const largestLog = 200
		hasLink := d.family.Argument(k).Link != dist.IdentityLink
		if hasLink && arg.IsConstant() && !arg.Within(-largestLog, largestLog) {
			return nil
		}
	}
	return entry.formula(b, n.args)
}

// standardise returns (x - location)/scale.
func (b *Builder) standardise(x, location, logScale *Node) *Node {
	inverse := b.Exp(b.Negate(logScale))
	if x.IsConstant() && inverse.isRowwise() {
		// Apart from x itself, rows with the same location and scale are then the same.
		return b.minus(b.Multiply(x, inverse), b.Multiply(location, inverse))
	}
	return b.Multiply(b.minus(x, location), inverse)
}

func (b *Builder) square(x *Node) *Node { return b.sumOf(term{weight: 1, a: x, b: x}) }

func plainNormal(b *Builder, args []*Node) *Node {
	x, mean, logSD := args[0], args[1], args[2]
	logRootTwoPi := math.Log(2*math.Pi) / 2
	var zSquared *Node
	if logSD.Size() == 1 {
		zSquared = b.Multiply(b.square(b.minus(x, mean)), b.Exp(b.Scale(logSD, -2)))
	} else {
		zSquared = b.square(b.standardise(x, mean, logSD))
	}
	return b.Total(b.Negate(logSD), b.Number(-logRootTwoPi), b.Scale(zSquared, -0.5))
}

func plainLogNormal(b *Builder, args []*Node) *Node {
	logX := args[0]
	return b.minus(plainNormal(b, args), logX)
}

// plainNormalTail gives the CDF for a side of 1, and its complement for -1.
func plainNormalTail(side float64) plainFormula {
	return func(b *Builder, args []*Node) *Node {
		z := b.standardise(args[0], args[1], args[2])
		return b.apply(logNormalCDFFunc, b.Scale(z, side))
	}
}

func plainStudent(b *Builder, args []*Node) *Node {
	x, logDF, location, logScale := args[0], args[1], args[2], args[3]
	if x.IsConstant() && location.IsConstant() && x.Size() == 1 {
		return nil // such as the peak, below
	}
	zero := b.Number(0)
	peak := b.Density(dist.StudentT, LogDensity, zero, logDF, zero, zero)
	z := b.standardise(x, location, b.Total(logScale, b.Scale(logDF, 0.5)))
	power := b.Scale(b.Total(b.Exp(logDF), b.one()), -0.5)
	return b.Total(peak, b.Negate(logScale), b.Multiply(power, b.apply(log1pSquareFunc, z)))
}

func plainCauchy(b *Builder, args []*Node) *Node {
	logDF := b.Number(0)
	return plainStudent(b, []*Node{args[0], logDF, args[1], args[2]})
}

func plainLaplace(b *Builder, args []*Node) *Node {
	z, logScale := b.standardise(args[0], args[1], args[2]), args[2]
	return b.Negate(b.Total(b.Number(math.Ln2), logScale, b.apply(absFunc, z)))
}

func plainLogistic(b *Builder, args []*Node) *Node {
	z, logScale := b.standardise(args[0], args[1], args[2]), args[2]
	return b.minus(b.Scale(b.apply(logInvLogitFunc, z), 2), b.Total(logScale, z))
}

func plainExponential(b *Builder, args []*Node) *Node {
	logRate := args[1]
	if logSurvival := plainExponentialSurvival(b, args); logSurvival != nil {
		return b.Total(logRate, logSurvival)
	}
	return nil
}

func plainExponentialSurvival(b *Builder, args []*Node) *Node {
	x, logRate := args[0], args[1]
	if !x.isNonNegative() {
		return nil
	}
	return b.Negate(b.Multiply(x, b.Exp(logRate)))
}

func weibullLogHazard(b *Builder, args []*Node) *Node {
	logX, logShape, logScale := args[0], args[1], args[2]
	return b.Multiply(b.Exp(logShape), b.minus(logX, logScale))
}

func plainWeibull(b *Builder, args []*Node) *Node {
	logX, logShape := args[0], args[1]
	logHazard := weibullLogHazard(b, args)
	return b.Total(logShape, b.Negate(logX), logHazard, plainWeibullSurvival(b, args))
}

func plainWeibullSurvival(b *Builder, args []*Node) *Node {
	return b.Negate(b.Exp(weibullLogHazard(b, args)))
}

func plainGamma(b *Builder, args []*Node) *Node {
	logX, shape, logRate := args[0], b.Exp(args[1]), args[2]
	logY := b.Total(logRate, logX)
	logKernel := b.minus(b.Multiply(shape, logY), b.Exp(logY))
	return b.minus(logKernel, b.Total(b.apply(quickLogGammaFunc, shape), logX))
}

func plainInvGamma(b *Builder, args []*Node) *Node {
	logX := args[0]
	ofReciprocal := plainGamma(b, []*Node{b.Negate(logX), args[1], args[2]})
	return b.minus(ofReciprocal, b.Scale(logX, 2))
}

func plainBeta(b *Builder, args []*Node) *Node {
	logit, alpha, beta := args[0], b.Exp(args[1]), b.Exp(args[2])
	logP, logQ := b.apply(logInvLogitFunc, logit), b.apply(logInvLogitFunc, b.Negate(logit))
	return b.Total(
		b.apply(quickLogGammaFunc, b.Total(alpha, beta)),
		b.Negate(b.apply(quickLogGammaFunc, alpha)),
		b.Negate(b.apply(quickLogGammaFunc, beta)),
		b.Multiply(b.minus(alpha, b.one()), logP),
		b.Multiply(b.minus(beta, b.one()), logQ),
	)
}

// areSmallCounts reports whether x is data that are too small for count·log(count) to swamp the
// digits of a log density.
func areSmallCounts(x *Node) bool { return x.IsConstant() && x.Within(0, 1e8) }

// minusLogFactorial returns -log(x!), which is -Inf if x is not a count.
func minusLogFactorial(b *Builder, x *Node) *Node {
	logRate := b.Number(0)
	return b.Total(b.Density(dist.Poisson, LogDensity, x, logRate), b.one())
}

func plainPoisson(b *Builder, args []*Node) *Node {
	x, logRate := args[0], args[1]
	if !areSmallCounts(x) {
		return nil
	}
	return b.Total(minusLogFactorial(b, x), b.Multiply(x, logRate), b.Negate(b.Exp(logRate)))
}

// logPowers returns log(p^successes · (1 - p)^failures), given the logit of p.
func logPowers(b *Builder, successes, failures, logit *Node) *Node {
	if logs, ok := b.logChances[logit]; ok {
		return b.Total(b.Multiply(successes, logs.p), b.Multiply(failures, logs.q))
	}
	// With log(1 - p) = log(p) - logit, each row needs just one logarithm.
	logP := b.apply(logInvLogitFunc, logit)
	return b.minus(b.Multiply(b.Total(failures, successes), logP), b.Multiply(failures, logit))
}

func plainBinomial(b *Builder, args []*Node) *Node {
	x, trials, logit := args[0], args[1], args[2]
	if !areSmallCounts(x) || !areSmallCounts(trials) {
		return nil
	}
	// This is -Inf if x cannot come of so many trials.
	atEvenOdds := b.Density(dist.Binomial, LogDensity, x, trials, b.Number(0))
	logOrders := b.Total(atEvenOdds, b.Scale(trials, math.Ln2))
	return b.Total(logOrders, logPowers(b, x, b.minus(trials, x), logit))
}

func plainBernoulli(b *Builder, args []*Node) *Node {
	return plainBinomial(b, []*Node{args[0], b.one(), args[1]})
}

func plainNegBinomial(b *Builder, args []*Node) *Node {
	x, logMean, logDispersion := args[0], args[1], args[2]
	if !areSmallCounts(x) {
		return nil
	}
	dispersion := b.Exp(logDispersion)
	return b.Total(
		minusLogFactorial(b, x),
		b.Negate(b.apply(quickLogGammaFunc, dispersion)),
		b.apply(quickLogGammaFunc, b.Total(x, dispersion)),
		logPowers(b, dispersion, x, b.minus(logDispersion, logMean)),
	)
}

// plainOrderedLogistic is the log of inv_logit(hi - eta)·inv_logit(eta - lo)·(1 - exp(lo - hi)),
// for the cuts lo and hi on either side of x. The end categories have just one of the factors.
func plainOrderedLogistic(b *Builder, args []*Node) *Node {
	x, eta, cuts := args[0], args[1], args[2]
	last := cuts.Size()
	categories := categoriesIn(x, last+1)
	if cuts.IsMatrix() || categories == 0 || x.Size() == 1 {
		return nil
	}
	pickByX := func(from *Node, offset int) *Node {
		s := &Selection{Shape: x.Shape}
		for _, category := range x.values {
			s.Indices = append(s.Indices, min(max(int(category)+offset, 0), from.Size()-1))
		}
		return b.Select(from, s)
	}
	hasHi := b.Compare("<=", x, b.Number(float64(last)))
	hasLo := b.Compare(">", x, b.one())
	belowHi := b.apply(logInvLogitFunc, b.minus(pickByX(cuts, -1), eta))
	aboveLo := b.apply(logInvLogitFunc, b.minus(eta, pickByX(cuts, -2)))
	logChance := b.Total(b.Multiply(hasHi, belowHi), b.Multiply(hasLo, aboveLo))
	if last == 1 {
		return logChance
	}
	gaps := b.minus(b.Slice(cuts, 0, last-1), b.Slice(cuts, 1, last))
	if categories <= last {
		// The cuts of a category that is not in the data must be in order too.
		inOrder := b.Least(b.Compare("<=", gaps, b.Number(0)))
		logChance = b.Total(logChance, b.apply(logFunc, inOrder))
	}
	logShares := b.apply(logFunc, b.Negate(b.apply(expm1Func, gaps)))
	return b.Total(logChance, b.Multiply(b.Multiply(hasHi, hasLo), pickByX(logShares, -2)))
}

// plainCategorical is for a matrix, with the logs of each term's weights in a row.
func plainCategorical(b *Builder, args []*Node) *Node {
	x, logWeights := args[0], args[1]
	if !logWeights.IsMatrix() || categoriesIn(x, logWeights.Columns) == 0 {
		return nil
	}
	// The weights are taken relative to the first. Any softmax in them then drops out.
	first := b.columnOf(logWeights, 0)
	chosen, logTotal := b.Number(0), b.Number(0)
	for k := 1; k < logWeights.Columns; k++ {
		relative := b.minus(b.columnOf(logWeights, k), first)
		chosen = b.Total(chosen, b.Multiply(b.Compare("==", x, b.Number(float64(k+1))), relative))
		logTotal = b.LogSumExp(logTotal, relative)
	}
	return b.minus(chosen, logTotal)
}

// categoriesIn counts the different values of x, if it is data that are all whole numbers from 1
// to the last category. Otherwise it returns 0.
func categoriesIn(x *Node, last int) int {
	seen := map[float64]bool{}
	for _, category := range x.values {
		if !numeric.IsWhole(category) || category < 1 || category > float64(last) {
			return 0
		}
		seen[category] = true
	}
	return len(seen)
}
