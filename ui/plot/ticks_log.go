package plot

import (
	"math"

	"mixwell/internal/words"
)

// isWideLog reports whether the axis is so far from linear that even steps would crowd at its top.
// It then has at least two of the values 1, 2, 5, 10 and so on.
func (a Axis) isWideLog() bool { return a.Log && a.Hi >= 5*a.Lo }

// logTicksAcross returns ticks for a wide logarithmic x axis, about so many columns apart or as
// much more as keeps their labels from touching.
func (a Axis) logTicksAcross(columns, apart int) []Tick {
	for ; ; apart++ {
		ticks := a.logTicksWithin(float64(max(columns, 1)) / float64(apart))
		if a.labelsAreApart(ticks, columns) {
			return ticks
		}
		if apart >= columns {
			return ticks[:1]
		}
	}
}

// labelsAreApart reports whether there is a gap between each two labels of an x axis.
func (a Axis) labelsAreApart(ticks []Tick, columns int) bool {
	for i := 1; i < len(ticks); i++ {
		before, tick := ticks[i-1], ticks[i]
		apart := float64(columns-1) * (a.share(tick.Value) - a.share(before.Value))
		if apart < float64(len(before.Label)+len(tick.Label))/2+1 {
			return false
		}
	}
	return true
}

// logTicksWithin is like logTicks, but has two ticks even if fewer were asked for,
// since a scale cannot be read from one.
func (a Axis) logTicksWithin(most float64) []Tick {
	if ticks := a.logTicks(most); len(ticks) >= 2 {
		return ticks
	}
	ticks := a.logTicksAt([]float64{1}, 1)
	if len(ticks) < 2 {
		ticks = a.logTicksAt([]float64{1, 2, 5}, 1)
	}
	if len(ticks) < 2 {
		return ticks
	}
	return []Tick{ticks[0], ticks[len(ticks)-1]}
}

// logTicks returns about as many ticks as asked for at most: at powers of ten, and at 2 and 5
// times those if there is room.
func (a Axis) logTicks(most float64) []Tick {
	powersPerTick := (math.Log10(a.Hi) - math.Log10(a.Lo)) / most
	if powersPerTick <= 0.42 { // a little over the distance from 2 to 5
		return a.logTicksAt([]float64{1, 2, 5}, 1)
	}
	return a.logTicksAt([]float64{1}, math.Ceil(powersPerTick))
}

// logTicksAt returns ticks at some digits times powers of ten, which are so many powers apart.
func (a Axis) logTicksAt(digits []float64, powersApart float64) []Tick {
	first := tolerantCeil(math.Log10(a.Lo))
	if len(digits) > 1 {
		first-- // its later digits may be on the axis
	}
	var ticks []Tick
	for power := first; power <= math.Log10(a.Hi)+tolerance; power += powersApart {
		for _, digit := range digits {
			value := digit * math.Pow(10, power)
			if share := a.share(value); share >= -tolerance && share <= 1+tolerance {
				ticks = append(ticks, Tick{Value: value, Label: words.Number(value, 1)})
			}
		}
	}
	return ticks
}
