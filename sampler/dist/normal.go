package dist

import (
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// Normal is the normal family.
var Normal = &Family{
	Name:        "normal",
	Variate:     realArgument("x"),
	Params:      []Argument{realArgument("mean"), positiveArgument("sd")},
	Support:     realLine,
	LogDensity:  func() Evaluator { return &normalLoop{general: loop{formula: normalDensity}} },
	LogCDF:      below.of(normalTail),
	LogSurvival: above.of(normalTail),
	Draw:        eachDraw(normalDraw),
	Ceiling:     ceiling(normalCeiling).continuous,
}

// normalTerm returns the log density, -z²/2 - log(sd·√(2π)) with z = (x - mean)/sd, and its slopes.
func normalTerm(x, mean float64, sd *positive) (logDensity, dMean, dLogSD float64) {
	z := (x - mean) * sd.inverse
	square := z * z
	return -0.5*square - (sd.log + logRootTwoPi), z * sd.inverse, square - 1
}

func normalDensity(t *term) (logDensity float64) {
	sd := t.positive(2)
	if !numeric.IsFinite(sd.log) {
		return -inf
	}
	logDensity, t.slopes[1], t.slopes[2] = normalTerm(t.args[0], t.args[1], sd)
	t.slopes[0] = -t.slopes[1]
	return logDensity
}

// normalLoop is a quicker loop for the normal density, on which most models spend their time.
type normalLoop struct {
	sds     []positive
	general loop // for impossible sds
}

// setSDs brings l.sds up to date, and reports whether they are all possible.
func (l *normalLoop) setSDs(logSDs []float64) (valid bool) {
	for i, logSD := range logSDs {
		if l.sds[i].holdsLog(logSD) {
			continue
		}
		if !numeric.IsFinite(logSD) {
			return false
		}
		l.sds[i].setLog(logSD)
	}
	return true
}

// Eval implements Evaluator.
func (l *normalLoop) Eval(p *Pass) float64 {
	if len(l.sds) != len(p.Args[2]) {
		l.sds = make([]positive, len(p.Args[2]))
	}
	if !l.setSDs(p.Args[2]) {
		return l.general.Eval(p)
	}
	isPlain := len(p.Args[0]) == p.Terms && p.Out == nil && p.Weights == nil
	if isPlain && len(p.adjoint(2)) <= 1 {
		return sumNormals(p, l.sds)
	}
	x, mean, sds := p.Args[0], p.Args[1], l.sds
	dX, dMean, dLogSD := p.adjoint(0), p.adjoint(1), p.adjoint(2)
	sum := 0.0
	for i := range p.Terms {
		sd := &sds[i&indexMask(len(sds))]
		value, meanSlope, sdSlope := normalTerm(valueAt(x, i), valueAt(mean, i), sd)
		sum += value
		weight := p.record(i, value)
		if weight == 0 {
			continue
		}
		if dX != nil {
			addAt(dX, i, -weight*meanSlope)
		}
		if dMean != nil {
			addAt(dMean, i, weight*meanSlope)
		}
		if dLogSD != nil {
			addAt(dLogSD, i, weight*sdSlope)
		}
	}
	return sum
}

// sumNormals is Eval for the commonest pass: an x for each term, no Out or Weights, and one sd or
// else sds whose slopes are not wanted.
func sumNormals(p *Pass, sds []positive) (sum float64) {
	sdMask := indexMask(len(sds))
	mean := p.Args[1]
	dX, dMean := p.adjoint(0), p.adjoint(1)
	var meanTotal, sdTotal float64
	for i, x := range p.Args[0] {
		value, meanSlope, sdSlope := normalTerm(x, valueAt(mean, i), &sds[i&sdMask])
		sum += value
		meanTotal += meanSlope
		sdTotal += sdSlope
		if i < len(dX) {
			dX[i] -= meanSlope
		}
		if len(dMean) > 1 {
			dMean[i] += meanSlope
		}
	}
	if len(dMean) == 1 {
		dMean[0] += meanTotal
	}
	if p.adjoint(2) != nil {
		p.Adjoints[2][0] += sdTotal
	}
	return sum
}

func normalTail(t *term, s side) float64 { return standard(LogNormalCDF).tail(t, s) }

func normalDraw(random *rand.Rand, params []float64) float64 {
	return scaledDraw(random.NormFloat64(), params[0], params[1])
}

func normalCeiling(args []Range) float64 { return scaleCeiling(args, 1, centered(normalDensity)) }
