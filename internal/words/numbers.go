package words

import (
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"mixwell/internal/numeric"
)

// Missing is written in place of a number that is undefined.
const Missing = "-"

// maxInFull is the size from which a number is always written with an exponent.
const maxInFull = 1e15

// Count writes a whole number with commas between its thousands.
func Count(n int) string { return humanize.Comma(int64(n)) }

// Short writes a count in at most five characters, as in 9999, 12.3k and 4.56M.
func Short(count float64) string {
	const longestPlain = 9999
	if math.Round(count) <= longestPlain {
		return strconv.Itoa(int(math.Round(count)))
	}
	value, prefix := humanize.ComputeSI(roundToFigures(count, 3))
	return strconv.FormatFloat(value, 'g', 3, 64) + prefix
}

// Whole rounds x and writes it like Count, unless it is huge or NaN.
func Whole(x float64) string {
	if math.Abs(x) < maxInFull {
		return Count(int(math.Round(x)))
	}
	return Number(x, 2)
}

// Roughly writes a positive count to two significant figures, as in "1,200".
func Roughly(x float64) string { return Whole(roundToFigures(math.Ceil(x), 2)) }

// Exact writes the shortest text that reads back as x.
func Exact(x float64) string {
	if size := math.Abs(x); size >= 1e-4 && size < maxInFull {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return shorten.Replace(strconv.FormatFloat(x, 'g', -1, 64))
}

// Number writes x to so many significant figures, without trailing zeros.
func Number(x float64, figures int) string {
	if math.IsNaN(x) {
		return Missing
	}
	rounded := roundToFigures(x, figures)
	// An exponent is used from a million, or from further up if more than four figures are wanted.
	if math.Abs(x) >= 1e6*math.Pow10(max(figures-4, 0)) {
		return shorten.Replace(strconv.FormatFloat(rounded, 'e', -1, 64))
	}
	return Exact(rounded + 0) // adding zero turns -0 into 0
}

// Beside writes x as precisely as it is worth showing beside a scale, such as its standard
// deviation: with the decimals that show the scale to about three figures. A mean of 1000000.3
// thus keeps its fraction when the standard deviation is 1.
func Beside(x, scale float64) string {
	usableScale := scale > 0 && scale < math.MaxFloat64
	if !usableScale || !numeric.IsFinite(x) {
		return Number(x, 4)
	}
	// Many scales hover around 1. The factor 0.7 moves the point at which a decimal is dropped to
	// about 1.4, so that the number of decimals does not flicker.
	decimals := 2 - int(math.Floor(math.Log10(0.7*scale)))
	tooLong := decimals > 7 || max(math.Abs(x), scale) >= 1e12
	if tooLong {
		const minFigures, maxFigures = 3, 16
		figuresAboveScale := int(math.Log10(math.Abs(x)/scale + 1))
		return Number(x, min(max(minFigures+figuresAboveScale, minFigures), maxFigures))
	}
	text := withDecimals(x, max(decimals, 0))
	if roundedToZero := strings.Trim(text, "-0.") == ""; roundedToZero {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// Estimate is like Beside, but gives at least two significant figures. The 5% point of a skewed
// variable can be thousands of times smaller than its spread, and would otherwise show as zero.
func Estimate(x, scale float64) string {
	text := Beside(x, scale)
	significant := strings.TrimLeft(text, "-0.")
	if x != 0 && len(significant) < 2 {
		return Number(x, 2)
	}
	return text
}

// Trimmed is like Beside, but drops trailing zeros. It suits a number that is known exactly.
func Trimmed(x, scale float64) string {
	text := Beside(x, scale)
	if strings.Contains(text, ".") && !strings.Contains(text, "e") {
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// TrimmedEstimate is like Trimmed, but has two significant figures or more, as Estimate has.
func TrimmedEstimate(x, scale float64) string {
	if text := Estimate(x, scale); text != Beside(x, scale) {
		return text
	}
	return Trimmed(x, scale)
}

// Rhat writes an R-hat. One that is over the usual limit of 1.01 is never rounded down to it.
func Rhat(rhat float64) string { return RhatOver(rhat, 1.01) }

// RhatOver is like Rhat, for another limit. The limit must have at most three decimals.
func RhatOver(rhat, limit float64) string {
	const lastDecimal = 0.001
	switch {
	case rhat > limit && rhat < limit+lastDecimal:
		return withDecimals(limit+lastDecimal, 3)
	case rhat < 1.1:
		return withDecimals(rhat, 3)
	case rhat < 100:
		return withDecimals(rhat, 2)
	default:
		return Number(rhat, 2)
	}
}

// Percent writes a share as a percentage. It is 0% or 100% only if the share is exactly 0 or 1.
func Percent(share float64) string {
	nearlyNone := share > 0 && share < 0.01
	nearlyAll := share > 0.99 && share < 1
	switch {
	case math.IsNaN(share):
		return Missing
	case nearlyNone && share < 0.001:
		return "<0.1%"
	case nearlyAll && share > 0.999:
		return ">99.9%"
	case nearlyNone || nearlyAll:
		return withDecimals(100*share, 1) + "%"
	default:
		return withDecimals(100*share, 0) + "%"
	}
}

// Duration writes a number of seconds roughly, in seconds, minutes, hours or days.
func Duration(seconds float64) string {
	const (
		minute = 60
		hour   = 60 * minute
		day    = 24 * hour
	)
	switch {
	case seconds < 90:
		return Roughly(max(seconds, 1)) + " s"
	case seconds < 90*minute:
		return Roughly(seconds/minute) + " min"
	case seconds < 2*day:
		return Roughly(seconds/hour) + " h"
	default:
		return Roughly(seconds/day) + " days"
	}
}

func withDecimals(x float64, decimals int) string {
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

// roundToFigures rounds x to so many significant decimal figures.
func roundToFigures(x float64, figures int) float64 {
	// The only possible error is rounding up past the largest float64, which gives an infinity.
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', figures-1, 64), 64)
	return rounded
}

// shorten tidies strconv's output: 1e+06 becomes 1e6, 1e-06 becomes 1e-6 and +Inf becomes inf.
var shorten = strings.NewReplacer(
	"e+0", "e",
	"e+", "e",
	"e-0", "e-",
	"+Inf", "inf",
	"-Inf", "-inf",
)
