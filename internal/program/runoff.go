package program

import "math"

// runOffCauses are the usual mistakes that make a chain run off.
const runOffCauses = "the program may be printing the density and not its log, or minus the log"

// runOffWatch notices a chain that runs off, from the answers of one copy of a program.
//
// Warm-up tries points far out on any density, but finds next to nothing there.
// A chain has run off if the density far out is about as high as any near the start.
type runOffWatch struct{ highestNearStart float64 }

func newRunOffWatch() runOffWatch { return runOffWatch{highestNearStart: math.Inf(-1)} }

// shows takes note of an answer, and reports whether it shows that a chain has run off.
func (w *runOffWatch) shows(start, x []float64, logDensity float64) bool {
	const smallDrop = 10 // in the log density
	if !isFarFrom(start, x) {
		w.highestNearStart = max(w.highestNearStart, logDensity)
		return false
	}
	hasBeenNear := !math.IsInf(w.highestNearStart, -1)
	return hasBeenNear && logDensity > w.highestNearStart-smallDrop
}

func isFarFrom(start, x []float64) bool {
	const far = 1e15 // times the size of the start
	for v, value := range x {
		if math.Abs(value) > far*max(math.Abs(start[v]), 1) {
			return true
		}
	}
	return false
}

// runOff implements target.Problem.RunOff.
func (p *Program) runOff() (causes string, found bool) { return runOffCauses, p.ranOff.Load() }
