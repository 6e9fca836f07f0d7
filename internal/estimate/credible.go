package estimate

import (
	"fmt"
	"strconv"
	"strings"

	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/diag"
)

// Credible is a kind of credible interval. The zero value is none.
type Credible struct {
	Mass    float64 // above 0 and under 1
	Highest bool    // it is the highest-density interval, and not the central one
}

// DefaultCredible is the interval from the 5% quantile to the 95% one, as in a summary.
var DefaultCredible = Credible{Mass: 0.9}

// Of returns the interval of some draws. They must be sorted and finite, and at least one.
func (c Credible) Of(sorted []float64) sampler.Interval {
	var interval sampler.Interval
	if c.Highest {
		interval.Lo, interval.Hi = diag.HDI(sorted, c.Mass)
		return fullestAsWideAs(interval, sorted)
	}
	interval.Lo, interval.Hi = diag.CentralInterval(sorted, c.Mass)
	return interval
}

// fullestAsWideAs returns, of the intervals of just that width, the one with the most draws.
// Among whole numbers several are equally short, and the lowest may leave out the tallest bar.
func fullestAsWideAs(interval sampler.Interval, sorted []float64) sampler.Interval {
	width := interval.Width()
	most, end := 0, 0
	for first, lo := range sorted {
		for end < len(sorted) && sorted[end]-lo <= width {
			end++
		}
		if hi := sorted[end-1]; hi-lo == width && end-first > most {
			interval = sampler.Interval{Lo: lo, Hi: hi}
			most = end - first
		}
	}
	return interval
}

// String names the interval, as in "94% HDI".
func (c Credible) String() string {
	const figures = 10 // enough for any mass that is typed, and too few to show its rounding
	percent := strconv.FormatFloat(100*c.Mass, 'g', figures, 64)
	if c.Highest {
		return percent + "% HDI"
	}
	return percent + "% interval"
}

// ParseMass reads the mass of an interval, such as 0.94 or 94%.
func ParseMass(text string) (float64, error) {
	number, isPercent := strings.CutSuffix(strings.TrimSpace(text), "%")
	if isPercent {
		number = strings.TrimSpace(number) + "e-2" // dividing by 100 could round differently
	}
	mass, err := strconv.ParseFloat(number, 64)
	if inRange := mass > 0 && mass < 1; err != nil || !inRange {
		return 0, fmt.Errorf("must be between 0 and 1, such as 0.94 or 94%%, not %s",
			words.Quoted(text))
	}
	return mass, nil
}
