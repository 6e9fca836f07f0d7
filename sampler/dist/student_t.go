package dist

import (
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// StudentT is Student's t family.
var StudentT = &Family{
	Name:    "student_t",
	Variate: realArgument("x"),
	Params: []Argument{
		positiveArgument("df"), realArgument("location"), positiveArgument("scale"),
	},
	Support:     realLine,
	LogDensity:  eachTerm(studentDensity),
	LogCDF:      below.of(studentTail),
	LogSurvival: above.of(studentTail),
	Draw:        eachDraw(studentDraw),
	Mean:        meanAt(1),
	Ceiling:     ceiling(studentCeiling).continuous,
}

// studentShape holds what depends only on the degrees of freedom.
type studentShape struct {
	df       positive
	logNorm  float64 // log Γ((df + 1)/2) - log Γ(df/2) - log √(π·df)
	dLogNorm float64 // its slope in log(df), if that was wanted
	hasSlope bool
}

func newStudentShape(df *positive, wantSlope bool) studentShape {
	half := newPositive(df.value/2, df.log-math.Ln2)
	total := positiveOf(half.value + 0.5)
	logRatio := total.log - half.log
	shortfall, _ := deviance(half.value, 0.5, logRatio)
	shape := studentShape{df: *df, hasSlope: wantSlope}
	shape.logNorm = half.peak() - total.peak() + logRatio/2 - shortfall - logRootTwoPi
	if wantSlope {
		shape.dLogNorm = peakFall(&half, &total, 0.5) - shortfall
	}
	return shape
}

// studentLogit returns log(z²/df), where z = difference/scale, for any z however large.
func studentLogit(difference, logDF, logScale float64) float64 {
	return 2*(exactLog(math.Abs(difference))-logScale) - logDF
}

// at returns the log density, logNorm - log(scale) - (df + 1)/2 · log(1 + z²/df), and its slope
// in x. For the other slopes it returns the chance whose odds are z²/df, without its logP.
func (s *studentShape) at(difference float64, scale *positive) (value, dx float64, far chance) {
	power := s.df.value + 1
	z := difference * scale.inverse
	odds := z * z * s.df.inverse
	if odds < huge && scale.isModerate() && s.df.isModerate() {
		far.q = 1 / (1 + odds)
		far.p = odds * far.q
		far.logQ = -Log1p(odds)
		dx = -power * s.df.inverse * far.q * z * scale.inverse
	} else {
		far = chanceOf(studentLogit(difference, s.df.log, scale.log))
		dx = -numeric.Times(power*far.p, 1/difference)
	}
	return s.logNorm - scale.log + power/2*far.logQ, dx, far
}

func studentDensity(t *term) float64 {
	df, scale := t.positive(1), t.positive(3)
	valid := df.log > -inf && numeric.IsFinite(scale.log)
	if !valid {
		return -inf
	}
	if df.log > logHuge {
		value, dLocation, dLogScale := normalTerm(t.args[0], t.args[2], scale)
		t.slopes = [...]float64{-dLocation, 0, dLocation, dLogScale}
		return value
	}
	shape := &t.student
	if !shape.df.holdsLog(df.log) || shape.hasSlope != t.wanted[1] {
		*shape = newStudentShape(df, t.wanted[1])
	}
	value, dx, far := shape.at(t.args[0]-t.args[2], scale)
	t.slopes[0] = dx
	t.slopes[2] = -dx
	t.slopes[3] = shape.scaleSlope(far)
	if t.wanted[1] {
		t.slopes[1] = shape.dfSlope(far)
	}
	return value
}

// scaleSlope and dfSlope are the slopes in the logs of those, given the chance from at.
func (s *studentShape) scaleSlope(far chance) float64 { return s.df.value*far.p - far.q }

func (s *studentShape) dfSlope(far chance) float64 {
	half := s.df.value / 2
	shortfall, _ := deviance(half, -half*far.p, far.logQ)
	return s.dLogNorm + far.p/2 - shortfall
}

func studentTail(t *term, s side) float64 {
	value, slopes, dLogDF := studentTailAt(t.args[0]-t.args[2], t.positive(1), t.positive(3), s)
	t.slopes = [...]float64{slopes.dX, dLogDF, -slopes.dX, slopes.dLogScale}
	return value
}

// studentTailAt returns the log of a tail, where difference = x - location. The smaller tail is
// half the chance that a beta(½, df/2) variable is above z²/(df + z²).
func studentTailAt(
	difference float64, df, scale *positive, s side,
) (value float64, slopes scaleSlopes, dLogDF float64) {
	valid := df.log > -inf && numeric.IsFinite(scale.log)
	z := difference * scale.inverse
	const nearlyNormal = 1e8
	switch {
	case !valid:
		return -inf, slopes, 0
	case math.IsNaN(difference):
		return difference, slopes, 0
	case df.log > logHuge || math.IsInf(difference, 0):
		value, slopes = standard(LogNormalCDF).tailAt(difference, scale, s)
		return value, slopes, 0
	case difference == 0:
		slopes.dX = 2 * float64(s) * math.Exp(newStudentShape(df, false).logNorm-scale.log)
		return -math.Ln2, slopes, 0
	case df.value > nearlyNormal*(1+z*z)*(1+z*z):
		return nearlyNormalTail(z, df.value, scale, s)
	}
	a := exactPositive(0.5)
	b := newPositive(df.value/2, df.log-math.Ln2)
	smaller := side(math.Copysign(1, -difference))
	twoTails := incompleteBeta(&a, &b, studentLogit(difference, df.log, scale.log), above)
	tail := s.from(smaller, twoTails.shifted(-math.Ln2))
	slopes = scaleSlopes{dX: 2 * tail.dX / difference, dLogScale: -2 * tail.dX}
	return tail.value, slopes, tail.dB - tail.dX
}

// nearlyNormalTail is studentTailAt for a df so large that its slope there would be lost in
// rounding. The CDF is then the normal one, minus the normal density times (z³ + z)/(4·df).
func nearlyNormalTail(
	z, df float64, scale *positive, s side,
) (value float64, slopes scaleSlopes, dLogDF float64) {
	z *= float64(s)
	value, slope := LogNormalCDF(z)
	correction := -slope * (z*z + 1) * z / (4 * df)
	slope -= correction*(z+slope) + slope*(3*z*z+1)/(4*df)
	slopes = scaleSlopes{dX: float64(s) * slope * scale.inverse, dLogScale: -slope * z}
	return value + correction, slopes, -correction
}

// studentDraw divides a normal draw by the root of a gamma draw whose mean is 1.
func studentDraw(random *rand.Rand, params []float64) float64 {
	logHalf := min(params[0], logHuge) - math.Ln2
	logPrecision := logGammaDraw(random, logHalf) - logHalf
	return scaledDraw(random.NormFloat64()*math.Exp(-logPrecision/2), params[1], params[2])
}

// studentCeiling uses the least df. Raising log(df) by w raises logNorm by at most w/2. It also
// divides z²/df by exp(w), as would raising log(scale) by w/2, but without costing that w/2.
func studentCeiling(args []Range) float64 {
	df := args[1]
	scale := args[3].plus(Range{Lo: df.width() / 2, Hi: df.width() / 2})
	at := func(x, logScale float64) float64 {
		return formula(studentDensity).at(x, df.Lo, 0, logScale)
	}
	return scaleCeiling([]Range{args[0], args[2], scale}, 1, at) + df.width()
}
