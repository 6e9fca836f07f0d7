package plot

import "math"

// Axis is the range of values that a figure must show, and how to label it.
type Axis struct {
	Lo, Hi float64
	Origin float64 // the value that is labelled zero; the other labels count from it
	Dense  bool    // its ticks may be as close as their labels allow
	Count  bool    // its values are whole numbers
	Log    bool    // equal ratios are equally far apart; Lo must be positive
	Hidden bool    // it has no ticks, and if it is an x axis, no line
	Name   string  // shown in pictures, and beside a value under the pointer
	// Categories, unless it is nil, labels an x axis in place of numbers.
	Categories *Categories

	// The rest is for a Lens.
	LogLo    float64 // where it should begin if it is made logarithmic; zero if that is unknown
	LogHi    float64 // where it should then end, if that is above Hi
	Key      string  // axes that share one are zoomed together; the default is the panel's own
	Moves    bool    // its range moves on as data arrive, and so should a part that is zoomed into
	IsHeight bool    // it rises from zero, and stays as it is when a whole figure is zoomed
	IsList   bool    // it runs through the items of a List, and is never zoomed
}

// share returns how far along the axis a value is: 0 at Lo, and 1 at Hi.
func (a *Axis) share(value float64) float64 {
	if a.Log {
		const farBelow = -100 // where zero and negative values go
		return max(math.Log(max(value, 0)/a.Lo)/math.Log(a.Hi/a.Lo), farBelow)
	}
	return (value - a.Lo) / (a.Hi - a.Lo)
}

// valueAt returns the value that is a share of the way along the axis.
func (a *Axis) valueAt(share float64) float64 {
	if a.Log {
		return a.Lo * math.Pow(a.Hi/a.Lo, share)
	}
	return a.Lo + share*(a.Hi-a.Lo)
}

// EvenlySpaced returns n values, at equal distances from one end of the axis to the other.
func (a *Axis) EvenlySpaced(n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = a.valueAt(float64(i) / float64(n-1))
	}
	return values
}

// widened returns a linear axis whose range is so many times as long, about the same centre.
func (a Axis) widened(times float64) Axis {
	extra := (a.Hi - a.Lo) * (times - 1) / 2
	a.Lo -= extra
	a.Hi += extra
	return a
}

// Round returns an axis from lo to hi, widened a little to round ends. Such an axis stays the
// same from frame to frame while the data change slightly.
func Round(lo, hi float64) Axis {
	a := Axis{Lo: lo, Hi: hi}.drawable()
	step := roundStep((a.Hi - a.Lo) / 16)
	return Axis{
		Lo: tolerantFloor(a.Lo/step) * step,
		Hi: tolerantCeil(a.Hi/step) * step,
	}
}

// drawable returns the axis with a finite range of positive length, which is safe to divide by.
func (a Axis) drawable() Axis {
	if math.IsNaN(a.Lo) || math.IsNaN(a.Hi) || a.Lo > a.Hi {
		a.Lo, a.Hi = 0, 1
	}
	const largest = math.MaxFloat64 / 16 // leaves room to widen the range without overflow
	a.Lo = clamp(a.Lo, -largest, largest)
	a.Hi = clamp(a.Hi, -largest, largest)

	magnitude := max(-a.Lo, a.Hi)
	lostInRounding := a.Hi-a.Lo <= 1e-14*magnitude
	nearUnderflow := a.Hi-a.Lo < 1e-290
	if !lostInRounding && !nearUnderflow {
		return a
	}

	// The range is in effect one value, so show some room on each side of it.
	padding := 1.0
	if magnitude > 1e-280 && !a.Count {
		padding = magnitude / 2
	}
	padding = max(padding, magnitude*1e-9)
	a.Lo -= padding
	a.Hi += padding
	return a
}

// fitRows returns the range and the ticks of a y axis that is so many rows high. It widens the
// range as little as it can so that round ticks fall exactly on rows.
func (a Axis) fitRows(rows int) (Axis, []Tick) {
	a = a.drawable()
	if rows < 2 {
		return a, nil
	}
	if a.Log {
		return a, a.ticksUp(rows)
	}
	if a.Hidden {
		// An axis's ends are at the centres of its end rows. With no ticks to line up, move them
		// in by just under half a row, so that the data reach the outer edges of those rows.
		return a.widened(1 - 0.98/float64(rows)), nil
	}
	fitted, step, ok := a.bestFit(float64(rows - 1))
	if !ok {
		return a, nil
	}
	return fitted, fitted.ticksEvery(step)
}

// bestFit tries several round steps between ticks, each at several numbers of rows apart. It
// returns the range and step that waste the least room. The top row is height rows above the
// bottom one.
func (a Axis) bestFit(height float64) (best Axis, bestStep float64, ok bool) {
	const stepsToTry = 8
	minRowsPerTick := min(max(2, math.Floor(height/7)), math.Ceil(height/4))
	maxRowsPerTick := max(min(height, 3), math.Floor(height*0.55))

	leastCost := math.Inf(1)
	step := roundStep((a.Hi - a.Lo) / 20)
	for range stepsToTry {
		if a.Count && step < 1 {
			step = nextRoundStep(step)
			continue
		}
		for rowsPerTick := maxRowsPerTick; rowsPerTick >= minRowsPerTick; rowsPerTick-- {
			perRow := step / rowsPerTick
			fit := a.alignedToRows(perRow, height)
			// The cost is the length of the range, raised a little if the ticks are far apart.
			cost := (fit.Hi - fit.Lo) * (1 + rowsPerTick/height/4)
			if tolerantFloor(fit.Hi/step) <= tolerantCeil(fit.Lo/step) {
				cost *= 2 // a scale cannot be read from fewer than two ticks
			}
			coversData := fit.Hi >= a.Hi-perRow/4
			if coversData && cost < leastCost {
				best = fit
				bestStep = step
				leastCost = cost
			}
		}
		step = nextRoundStep(step)
	}
	return best, bestStep, bestStep != 0
}

// alignedToRows returns the axis with a range in which the rows are at successive multiples of
// perRow. If there are rows to spare, they are shared between the bottom and the top, except that
// a range that starts at or above zero is never extended below zero.
func (a Axis) alignedToRows(perRow, height float64) Axis {
	lo := tolerantFloor(a.Lo/perRow) * perRow
	spareBelow := math.Floor((lo + height*perRow - a.Hi) / perRow / 2)
	if spareBelow > 0 && a.Lo != 0 {
		lo -= spareBelow * perRow
		if a.Lo > 0 {
			lo = max(lo, 0)
		}
	}
	a.Lo = lo
	a.Hi = lo + height*perRow
	return a
}

// roundStep returns the least of ... 0.5, 1, 2, 5, 10, 20 ... that is not below x.
func roundStep(x float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, digit := range []float64{1, 2, 5} {
		if digit*unit >= x*(1-1e-9) {
			return digit * unit
		}
	}
	return 10 * unit
}

// nextRoundStep returns the round step that follows another: 2 after 1, 5 after 2, 10 after 5.
func nextRoundStep(step float64) float64 { return roundStep(1.5 * step) }

// tolerance is how far rounding error may have moved a quotient from a whole number.
const tolerance = 1e-6

// tolerantFloor rounds down, but takes 2.9999999 to be 3.
func tolerantFloor(x float64) float64 { return math.Floor(x + tolerance) }

// tolerantCeil rounds up, but takes 3.0000001 to be 3.
func tolerantCeil(x float64) float64 { return math.Ceil(x - tolerance) }

// clamp returns the value from lo to hi that is nearest to x. NaN stays NaN.
func clamp(x, lo, hi float64) float64 { return max(lo, min(x, hi)) }
