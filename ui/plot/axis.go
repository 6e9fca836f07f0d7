package plot

import (
	"math"
	"strconv"
	"strings"

	"mixwell/internal/words"
)

// Axis is the range that a figure must show.
type Axis struct {
	Lo, Hi float64
	Origin float64 // the value that is labelled zero
	Dense  bool    // its ticks may be as close as their labels allow
	Count  bool    // its values are whole numbers
	Log    bool    // its values are powers of ten, and are labelled as such
	Hidden bool    // it has no line and no ticks
	Name   string  // for pictures, where there is room
}

// Tick is a labelled value.
type Tick struct {
	Value float64
	Label string
}

// sound returns an axis that can be divided by, whatever it was given.
func (a Axis) sound() Axis {
	const largest = math.MaxFloat64 / 16
	if !(a.Lo <= a.Hi) {
		a.Lo, a.Hi = 0, 1
	}
	a.Lo, a.Hi = max(-largest, min(a.Lo, largest)), max(-largest, min(a.Hi, largest))
	if size := max(-a.Lo, a.Hi); a.Hi-a.Lo <= 1e-14*size || a.Hi-a.Lo < 1e-290 {
		pad := 1.0
		if size > 1e-280 && !a.Count {
			pad = size / 2
		}
		a.Lo, a.Hi = a.Lo-max(pad, size*1e-9), a.Hi+max(pad, size*1e-9)
	}
	return a
}

// roundStep returns the least of 1, 2, 5, 10, 20 ... that is not below x.
func roundStep(x float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, digit := range []float64{1, 2, 5} {
		if digit*unit >= x*(1-1e-9) {
			return digit * unit
		}
	}
	return 10 * unit
}

// Round widens a range a little, to round ends, so that it holds still while its contents stir.
func Round(lo, hi float64) Axis {
	a := Axis{Lo: lo, Hi: hi}.sound()
	step := roundStep((a.Hi - a.Lo) / 16)
	return Axis{Lo: math.Floor(a.Lo/step+1e-6) * step, Hi: math.Ceil(a.Hi/step-1e-6) * step}
}

// ticks returns the multiples of step.
func (a Axis) ticks(step float64) (ticks []Tick) {
	a.Lo, a.Hi = a.Lo-a.Origin, a.Hi-a.Origin
	first := math.Ceil(a.Lo/step - 1e-6)
	for i := 0.0; (first+i)*step <= a.Hi+step*1e-6 && i < 500; i++ {
		value := (first+i)*step + 0
		ticks = append(ticks, Tick{value + a.Origin, a.label(value, step)})
	}
	return ticks
}

func (a Axis) label(value, step float64) string {
	if value == 0 {
		return "0"
	}
	if a.Count {
		for i, suffix := range []string{"G", "M", "k"} {
			if unit := math.Pow10(9 - 3*i); step >= unit/10 && a.Hi >= max(unit, 1e4) && step >= 1000 {
				return words.Number(value/unit, 12) + suffix
			}
		}
		return words.Whole(value)
	}
	decimals, size := -int(math.Floor(math.Log10(step)+1e-9)), max(-a.Lo, a.Hi)
	figures := max(int(math.Floor(math.Log10(math.Abs(value))+1e-9))+decimals+1, 1)
	if size < 1e-3 || size >= 1e6 && step >= 1e4 {
		text := strconv.FormatFloat(value, 'e', figures-1, 64)
		return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(text)
	}
	return strconv.FormatFloat(value, 'f', max(decimals, 0), 64)
}

// across returns as many round ticks as fit in so many cells with their labels apart.
func (a Axis) across(cells int) []Tick {
	perCell := (a.Hi - a.Lo) / float64(max(cells-1, 1))
	if a.Log {
		return a.logTicks(perCell)
	}
	step := roundStep(max(7, float64(cells)/10) * perCell)
	if a.Dense {
		step = roundStep(2 * perCell)
	}
	if a.Count {
		step = max(step, 1)
	}
	for ; ; step = roundStep(1.5 * step) {
		ticks, widest := a.ticks(step), 0
		for _, tick := range ticks {
			widest = max(widest, len(tick.Label))
		}
		if len(ticks) < 2 || step/perCell >= float64(widest+2) {
			return ticks
		}
	}
}

func (a Axis) logTicks(perCell float64) (ticks []Tick) {
	digits := []float64{1}
	if 0.3/perCell >= 5 {
		digits = []float64{1, 2, 5}
	}
	for power := math.Floor(a.Lo); power <= a.Hi; power += math.Ceil(7 * perCell) {
		for _, digit := range digits {
			if at := power + math.Log10(digit); at >= a.Lo && at <= a.Hi {
				ticks = append(ticks, Tick{at, words.Number(math.Pow(10, at), 1)})
			}
		}
	}
	return ticks
}

// upward widens the axis as little as it can so that round ticks fall exactly on rows.
func (a Axis) upward(rows int) (Axis, []Tick) {
	a = a.sound()
	if rows < 2 {
		return a, nil
	}
	if a.Hidden { // with no ticks to meet, it runs from edge to edge
		inset := (a.Hi - a.Lo) / float64(rows) * 0.49
		a.Lo, a.Hi = a.Lo+inset, a.Hi-inset
		return a, nil
	}
	gaps := float64(rows - 1)
	closest, furthest := min(max(2, math.Floor(gaps/7)), math.Ceil(gaps/4)), max(min(gaps, 3), math.Floor(gaps*0.55))
	best, bestStep, least := a, 0.0, math.Inf(1)
	step := roundStep((a.Hi - a.Lo) / 20)
	for range 8 {
		for apart := furthest; apart >= closest && (step >= 1 || !a.Count); apart-- {
			unit, fit := step/apart, a
			fit.Lo = math.Floor(a.Lo/unit+1e-6) * unit
			if spare := math.Floor((fit.Lo + gaps*unit - a.Hi) / unit / 2); a.Lo != 0 && spare > 0 {
				fit.Lo = max(fit.Lo-spare*unit, min(math.Copysign(math.Inf(1), a.Lo), 0))
			}
			fit.Hi = fit.Lo + gaps*unit
			// A little more room is worth giving for another tick or two.
			cost := (fit.Hi - fit.Lo) * (1 + apart/gaps/4)
			if math.Floor(fit.Hi/step+1e-6) <= math.Ceil(fit.Lo/step-1e-6) {
				cost *= 2 // one tick gives no scale
			}
			if fit.Hi >= a.Hi-unit/4 && cost < least {
				best, bestStep, least = fit, step, cost
			}
		}
		step = roundStep(1.5 * step)
	}
	if bestStep == 0 {
		return a, nil
	}
	return best, best.ticks(bestStep)
}
