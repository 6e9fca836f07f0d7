package dist

import (
	"math"
	"math/rand/v2"
)

// drawer returns one random x, given the parameters. All are on the scales of their links.
type drawer func(random *rand.Rand, params []float64) float64

// eachDraw returns the Draw of a family of one number.
func eachDraw(draw drawer) func(*rand.Rand, *Pass) {
	return func(random *rand.Rand, p *Pass) {
		params := make([]float64, len(p.Args)-1)
		for i := range p.Out {
			for k := range params {
				params[k] = valueAt(p.Args[k+1], i)
			}
			p.Out[i] = draw(random, params)
		}
	}
}

// openUniform returns a uniform draw that is neither 0 nor 1.
func openUniform(random *rand.Rand) float64 {
	const cells = 1 << 52
	return (float64(random.Uint64N(cells)) + 0.5) / cells
}

// DrawWithin returns a draw from a continuous family of one number, cut to a range. The
// parameters, the range and the result are on the scales of their links. The result is NaN if the
// parameters are impossible, or if the range has none of the mass.
func (f *Family) DrawWithin(random *rand.Rand, params []float64, within Range) float64 {
	x := []float64{0}
	pass := &Pass{Terms: 1, Args: [][]float64{x}, Out: []float64{0}}
	for k := range params {
		pass.Args = append(pass.Args, params[k:k+1])
	}
	// Most ranges hold much of the mass, and a few plain draws cost less than inverting the CDF.
	const plainDraws = 8
	for range plainDraws {
		f.Draw(random, pass)
		draw := pass.Out[0]
		if math.IsNaN(draw) || within.Lo <= draw && draw <= within.Hi {
			return draw
		}
	}

	// Invert the tail that is the smaller over the range, since it has the more digits.
	tail := f.LogCDF()
	logTail := func(at float64) float64 {
		x[0] = at
		return tail.Eval(pass)
	}
	outer, inner := within.Lo, within.Hi
	if logTail(within.Lo) > -math.Ln2 {
		tail = f.LogSurvival()
		outer, inner = inner, outer
	}
	least, greatest := logTail(outer), logTail(inner)
	hasMass := greatest > -inf && within.Lo <= within.Hi
	if !hasMass {
		return math.NaN()
	}
	target := greatest + math.Log1p(openUniform(random)*math.Expm1(least-greatest))
	return bisect(outer, inner, func(at float64) bool { return logTail(at) >= target })
}

// bisect returns the first number, going from one end to the other, at which reached is true.
// It halves the count of float64s that are left, so it takes 64 steps at most for any ends.
func bisect(from, to float64, reached func(float64) bool) float64 {
	short, far := rankOf(from), rankOf(to)
	for {
		middle := short>>1 + far>>1 + short&far&1 // their mean, without overflow
		if middle == short || middle == far {
			return ofRank(far)
		}
		if reached(ofRank(middle)) {
			far = middle
		} else {
			short = middle
		}
	}
}

// rankOf numbers the float64s in order, with 0 for zero.
func rankOf(x float64) int64 {
	rank := int64(math.Float64bits(math.Abs(x)))
	if x < 0 {
		return -rank
	}
	return rank
}

// ofRank undoes rankOf.
func ofRank(rank int64) float64 {
	if rank < 0 {
		return -ofRank(-rank)
	}
	return math.Float64frombits(uint64(rank))
}
