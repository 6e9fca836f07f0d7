package run

import (
	"fmt"
	"math"
	"strconv"
	"sync"
)

// roundSteps lists 1, 1.5, 2, 3, 4, 6 and 8 times each power of ten in a wide range, in order.
var roundSteps = sync.OnceValue(func() []float64 {
	const smallestPower, largestPower = -30, 30
	var steps []float64
	for power := smallestPower; power <= largestPower; power++ {
		for _, digits := range []string{"1", "1.5", "2", "3", "4", "6", "8"} {
			// Multiplying by a power of ten would give 0.30000000000000004.
			step, _ := strconv.ParseFloat(fmt.Sprintf("%se%d", digits, power), 64)
			steps = append(steps, step)
		}
	}
	return steps
})

// NextStep is RoundStep for the plan's sampler: it rounds the part of a step above its floor.
func (p *Plan) NextStep(step float64, direction int) float64 {
	floor := p.Algorithm.StepFloor
	next := floor + RoundStep(step-floor, direction)
	if next == floor { // the difference is lost in rounding
		return step
	}
	return next
}

// RoundStep returns the next round number above step, or below it if the direction is negative.
// One that is within 2% of step is passed over. If there is none, it returns step.
func RoundStep(step float64, direction int) float64 {
	below := step
	for _, round := range roundSteps() {
		switch {
		case math.Abs(round-step) < 0.02*step:
		case direction > 0 && round > step:
			return round
		case direction < 0 && round < step:
			below = round
		}
	}
	return below
}
