package plot

import (
	"math"
	"strconv"
)

// NextRound returns the round value that follows another along the axis, in the direction 1 or -1.
// Such values are at most a twenty-fifth of a linear axis apart. From beyond an end of the axis,
// it comes straight back to that end.
func (a Axis) NextRound(value float64, direction int) float64 {
	a = a.drawable()
	sign := float64(direction)
	if sign > 0 && value < a.Lo || sign < 0 && value > a.Hi || a.Log && value <= 0 {
		return a.NearestRound(clamp(value, a.Lo, a.Hi))
	}
	step := a.stepAt(value * (1 + sign*tolerance)) // 10 is followed by 20, and comes after 9
	return multipleOf(step, sign*(tolerantFloor(sign*value/step)+1))
}

// NearestRound returns the nearest of those values.
func (a Axis) NearestRound(value float64) float64 {
	step := a.drawable().stepAt(value)
	return multipleOf(step, math.Round(value/step))
}

// RoundInCell returns a round value that is within half a cell of another.
func (s Scale) RoundInCell(value float64) float64 {
	const mostRaised = 2.5 // by roundStep
	perCell := s.value(s.position(value)+1) - value
	step := roundStep(perCell / mostRaised)
	return multipleOf(step, math.Round(value/step))
}

func (a Axis) stepAt(value float64) float64 {
	const leastShare = 1.0 / 64 // a round step is up to 2.5 times this
	step := roundStep(leastShare * (a.Hi - a.Lo))
	if a.Log {
		step = min(step, math.Pow10(decimalExponent(value)))
	}
	if a.Count {
		return max(step, 1)
	}
	return step
}

// multipleOf returns so many steps without rounding error: 0.3, and not 0.30000000000000004.
func multipleOf(step, count float64) float64 {
	const figures = 15
	value, _ := strconv.ParseFloat(strconv.FormatFloat(count*step, 'g', figures, 64), 64)
	return value + 0 // adding zero turns -0 into 0
}
