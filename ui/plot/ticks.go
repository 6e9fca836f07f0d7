package plot

import (
	"math"
	"strconv"
	"strings"

	"mixwell/internal/words"
)

// Tick is a labelled value on an axis.
type Tick struct {
	Value float64
	Label string
}

const (
	maxTicks       = 500
	minTickColumns = 7 // the least distance between ticks, unless the axis is Dense
	minLabelGap    = 2 // the least number of blank columns between labels
)

// ticksAcross returns round ticks for an x axis that is so many columns wide. They are far enough
// apart that their labels do not touch.
func (a Axis) ticksAcross(columns int) []Tick {
	if a.Categories != nil {
		return a.Categories.ticks(a, columns)
	}
	if a.isWideLog() {
		return a.logTicksAcross(columns, minTickColumns)
	}
	perColumn := (a.Hi - a.Lo) / float64(max(columns-1, 1))
	columnsPerTick := max(minTickColumns, float64(columns)/10)
	if a.Dense {
		columnsPerTick = 2
	}
	step := roundStep(columnsPerTick * perColumn)
	if a.Count {
		step = max(step, 1)
	}
	for {
		ticks := a.ticksEvery(step)
		leastApart := float64(widestLabel(ticks)+minLabelGap) * perColumn
		if len(ticks) < 2 || step >= leastApart {
			return ticks
		}
		step = nextRoundStep(step)
		first, last := ticks[0], ticks[len(ticks)-1]
		if a.Dense && len(a.ticksEvery(step)) < 2 && last.Value-first.Value >= leastApart {
			return []Tick{first, last}
		}
	}
}

func widestLabel(ticks []Tick) int {
	widest := 0
	for _, tick := range ticks {
		widest = max(widest, len(tick.Label))
	}
	return widest
}

// ticksUp returns the ticks of a logarithmic y axis that is so many rows high.
func (a Axis) ticksUp(rows int) []Tick {
	const minTickRows = 2
	if a.Hidden {
		return nil
	}
	most := float64(rows) / minTickRows
	if a.isWideLog() {
		return a.logTicksWithin(most)
	}
	return a.ticksEvery(roundStep(2 * (a.Hi - a.Lo) / most))
}

// ticksEvery returns a tick at each multiple of step, counting from the axis's origin.
func (a Axis) ticksEvery(step float64) []Tick {
	labelled := a // the range as the labels give it
	labelled.Lo -= a.Origin
	labelled.Hi -= a.Origin
	first := tolerantCeil(labelled.Lo / step)

	var ticks []Tick
	for i := range maxTicks {
		value := (first+float64(i))*step + 0 // adding zero turns -0 into 0
		if math.IsNaN(value) || value > labelled.Hi+step*tolerance {
			break
		}
		ticks = append(ticks, Tick{Value: value + a.Origin, Label: labelled.label(value, step)})
	}
	return ticks
}

// label writes a tick's value with just enough digits to tell it from ticks a step away.
func (a Axis) label(value, step float64) string {
	if value == 0 {
		return "0"
	}
	if a.Count {
		return a.countLabel(value, step)
	}
	decimals := -decimalExponent(step)
	magnitude := max(-a.Lo, a.Hi)
	tiny := magnitude < 1e-3
	huge := magnitude >= 1e6 && step >= 1e4
	if !tiny && !huge {
		return strconv.FormatFloat(value, 'f', max(decimals, 0), 64)
	}
	mantissaDecimals := max(decimalExponent(math.Abs(value))+decimals, 0)
	return shortExponent.Replace(strconv.FormatFloat(value, 'e', mantissaDecimals, 64))
}

// shortExponent turns 1e+06 into 1e6, and 1e-06 into 1e-6.
var shortExponent = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-")

// decimalExponent returns the power of ten of a positive number's first digit: 2 for 345.
func decimalExponent(x float64) int { return int(math.Floor(math.Log10(x) + 1e-9)) }

var countUnits = []struct {
	size   float64
	suffix string
}{
	{size: 1e9, suffix: "G"},
	{size: 1e6, suffix: "M"},
	{size: 1e3, suffix: "k"},
}

// countLabel writes a whole number. On a long axis it uses the largest unit that needs no more
// than one decimal, as in 20k or 1.5M.
func (a Axis) countLabel(value, step float64) string {
	if a.Hi >= 10_000 && step >= 1000 {
		for _, unit := range countUnits {
			if a.Hi >= unit.size && step >= unit.size/10 {
				return words.Number(value/unit.size, 12) + unit.suffix
			}
		}
	}
	return words.Whole(value)
}
