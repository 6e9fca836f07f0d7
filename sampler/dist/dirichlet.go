package dist

import (
	"math"
	"math/rand/v2"
)

// Dirichlet is the family of vectors of shares that add up to 1. It divides x by its sum, which
// takes out rounding error, and the slopes in log(x) allow for that division.
var Dirichlet = &Family{
	Name:       "dirichlet",
	Variate:    Argument{Name: "x", Domain: Probability, Link: LogLink, Vector: true},
	Params:     []Argument{{Name: "alpha", Domain: Positive, Link: LogLink, Vector: true}},
	Support:    unitInterval,
	LogDensity: func() Evaluator { return new(dirichletDensity) },
	Draw:       dirichletDraw,
}

// simplexTolerance is how far from 1 the sum of x may be.
const simplexTolerance = 1e-3

// dirichletDensity is the log density. With total the sum of alpha, it is the sum of the
// gamma(alpha[k], total) log densities of x[k], minus peak(total).
type dirichletDensity struct {
	x     softmax
	alpha []positive
	total positive
}

// setAlpha brings d.alpha and d.total up to date, and reports whether they are possible.
func (d *dirichletDensity) setAlpha(logAlpha []float64) (valid bool) {
	if len(d.alpha) != len(logAlpha) {
		d.alpha = make([]positive, len(logAlpha))
	}
	sum := 0.0
	for k, log := range logAlpha {
		if !d.alpha[k].holdsLog(log) {
			d.alpha[k].setLog(log)
		}
		if !d.alpha[k].isShape() {
			return false
		}
		sum += d.alpha[k].value
	}
	if sum < tiny {
		logSum := -inf
		for _, log := range logAlpha {
			logSum = LogSumExp(logSum, log)
		}
		d.total.set(sum, logSum)
	} else if sum != d.total.value {
		d.total.setValue(sum)
	}
	return d.total.isShape()
}

// alphaWithout returns the sum of all the elements of alpha but one.
func (d *dirichletDensity) alphaWithout(skipped int) (sum float64) {
	for k := range d.alpha {
		if k != skipped {
			sum += d.alpha[k].value
		}
	}
	return sum
}

// Eval implements Evaluator.
func (d *dirichletDensity) Eval(p *Pass) float64 {
	logX := p.Args[0]
	d.x.prepare(logX)
	onSimplex := math.Abs(d.x.logTop+d.x.logScale) < simplexTolerance
	if !d.setAlpha(p.Args[1]) || !onSimplex {
		p.record(0, -inf)
		return -inf
	}
	weight := 1.0
	if p.Weights != nil {
		weight = p.Weights[0]
	}
	dLogX, dLogAlpha := p.adjoint(0), p.adjoint(1)
	total := &d.total
	value := -total.peak()
	for k, share := range d.x.shares {
		alpha := &d.alpha[k]
		y := total.value * share
		gap := y - alpha.value
		rest := total.value - alpha.value
		if k == d.x.top {
			// Both of those cancel if this share is close to 1, so they come from the others.
			rest = d.alphaWithout(k)
			gap = rest*share - alpha.value*d.x.others
		}
		logGamma, logPower := gammaTerm(alpha, total.log, d.x.logShare(logX[k]), y, gap)
		value += logGamma
		if dLogX != nil && weight != 0 {
			dLogX[k] += weight * (float64(len(logX))*share - 1 - gap)
		}
		if dLogAlpha != nil && weight != 0 {
			dLogAlpha[k] += weight * (logPower + peakFall(alpha, total, rest))
		}
	}
	if math.IsNaN(value) {
		value = -inf // of two shares that are 0, one gave +Inf and the other -Inf
	}
	p.record(0, value)
	return value
}

// dirichletDraw divides gamma draws by their sum.
func dirichletDraw(random *rand.Rand, p *Pass) {
	logAlpha := p.Args[1]
	for k := range p.Out {
		p.Out[k] = logGammaDraw(random, logAlpha[k])
	}
	var weights softmax
	weights.prepare(p.Out)
	if weights.logTop == -inf {
		// Every alpha is so small that x is at a corner, chosen in proportion to alpha.
		weights.prepare(logAlpha)
		p.Out[weights.draw(random)] = 0
		return
	}
	for k, logWeight := range p.Out {
		p.Out[k] = weights.logShare(logWeight)
	}
}
