package sampler

// span is what the U-turn test of NUTS needs to know about a stretch of path.
// It has one entry for each variable.
type span []spanMomentum

// spanMomentum is one variable's momentum at each end of a span, and summed over all its points.
type spanMomentum struct{ first, last, sum float64 }

func newSpan(dim int) span {
	return make(span, dim, dim+floatsPerCacheLine) // the spare capacity is padding
}

// setToPoint makes the span a single point with the given momentum.
func (s span) setToPoint(momentum []float64) {
	for i, p := range momentum {
		s[i] = spanMomentum{first: p, last: p, sum: p}
	}
}

// setToPair makes the span two neighbouring points. It reports false if they make a U-turn.
func (s span) setToPair(first, last []float64) (noUTurn bool) {
	// Cutting these to one length spares the bounds checks in the loop.
	first = first[:len(s)]
	last = last[:len(s)]
	var atFirst, atLast float64 // the dot products that extend describes
	for i := range s {
		sum := first[i] + last[i]
		atFirst += sum * first[i]
		atLast += sum * last[i]
		s[i].first, s[i].last, s[i].sum = first[i], last[i], sum
	}
	return atFirst > 0 && atLast > 0
}

// reverse swaps the span's ends.
func (s span) reverse() {
	for i := range s {
		s[i].first, s[i].last = s[i].last, s[i].first
	}
}

// extend adds the next span to the end of this one. It reports false if the result has a U-turn.
//
// The summed momentum points from one end of a stretch to the other. There is no U-turn as long as
// the momentum at each end still has a positive dot product with that sum.
//
// Besides the whole, each of the two parts is tested together with the nearest point of the other.
// Without that, a turn that falls on the seam is missed, and the path circles a round target
// until it reaches the depth limit.
func (s span) extend(next span) (noUTurn bool) {
	// The dot products, at the first and the last point of each of the three stretches.
	var wholeFirst, wholeLast float64
	var leftFirst, leftLast float64
	var rightFirst, rightLast float64
	for i, right := range next[:len(s)] {
		left := &s[i]

		wholeSum := left.sum + right.sum
		wholeFirst += wholeSum * left.first
		wholeLast += wholeSum * right.last

		leftSum := left.sum + right.first
		leftFirst += leftSum * left.first
		leftLast += leftSum * right.first

		rightSum := left.last + right.sum
		rightFirst += rightSum * left.last
		rightLast += rightSum * right.last

		left.sum = wholeSum
		left.last = right.last
	}
	return wholeFirst > 0 && wholeLast > 0 &&
		leftFirst > 0 && leftLast > 0 &&
		rightFirst > 0 && rightLast > 0
}
