package dist

import (
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// softmax holds weights, given as logs, after they are divided by their sum.
type softmax struct {
	shares   []float64
	top      int     // which weight is greatest
	logTop   float64 // the log of that weight
	others   float64 // the sum of the other shares
	logScale float64 // the log of the sum of the weights, minus logTop
}

// reserve makes room for a number of weights.
func (s *softmax) reserve(width int) {
	if cap(s.shares) < width {
		s.shares = make([]float64, width)
	}
	s.shares = s.shares[:width]
}

// prepare divides the weights by their sum.
func (s *softmax) prepare(logWeights []float64) {
	s.reserve(len(logWeights))
	s.top, s.logTop = 0, -inf
	for k, logWeight := range logWeights {
		if logWeight > s.logTop || math.IsNaN(logWeight) {
			s.top, s.logTop = k, logWeight
		}
	}
	others := 0.0
	for k, logWeight := range logWeights {
		s.shares[k] = 1
		if k != s.top {
			s.shares[k] = Exp(logWeight - s.logTop)
			others += s.shares[k]
		}
	}
	topShare := 1 / (1 + others)
	for k := range s.shares {
		s.shares[k] *= topShare
	}
	s.others = others * topShare
	s.logScale = Log1p(others)
}

// isValid reports whether the weights had a sum that is finite and above zero.
func (s *softmax) isValid() bool { return numeric.IsFinite(s.logTop) }

// logShare returns the log of the share that one of the weights has.
func (s *softmax) logShare(logWeight float64) float64 { return logWeight - s.logTop - s.logScale }

// logSum returns the log of the sum of the weights.
func (s *softmax) logSum() float64 {
	if s.logTop == -inf {
		return -inf
	}
	return s.logTop + s.logScale
}

// draw returns the index of a weight, chosen in proportion to the weights.
func (s *softmax) draw(random *rand.Rand) int {
	left := random.Float64()
	for k, share := range s.shares {
		left -= share
		if left < 0 {
			return k
		}
	}
	return s.top // rounding left the shares a little short of 1
}
