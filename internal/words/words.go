// Package words writes numbers and names for people to read.
package words

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
)

// Missing stands for a figure that is undefined.
const Missing = "-"

// Count writes a whole number with its thousands marked.
func Count(n int) string { return humanize.Comma(int64(n)) }

// Plural writes a count and its noun.
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Roughly writes a positive count to two figures.
func Roughly(x float64) string {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(math.Ceil(x), 'e', 1, 64), 64)
	return Whole(x)
}

// Whole writes x as a count.
func Whole(x float64) string {
	if !(math.Abs(x) < 1e15) {
		return Number(x, 2)
	}
	return Count(int(math.Round(x)))
}

// Exact writes the shortest text that reads back as x.
func Exact(x float64) string {
	if size := math.Abs(x); size >= 1e-4 && size < 1e15 {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return shortExponent(strconv.FormatFloat(x, 'g', -1, 64))
}

// Number writes x to so many significant figures, without trailing zeros.
func Number(x float64, figures int) string {
	if math.IsNaN(x) {
		return Missing
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', figures-1, 64), 64)
	if math.Abs(x) >= 1e6*math.Pow10(max(figures-4, 0)) {
		return shortExponent(strconv.FormatFloat(rounded, 'e', -1, 64))
	}
	return Exact(rounded + 0)
}

// Beside writes x with the decimals that show scale to three figures, so that
// a mean of 1000000.3 is not rounded away beside a standard deviation of 1.
func Beside(x, scale float64) string {
	if !(scale > 0 && scale < math.MaxFloat64) || math.IsNaN(x-x) {
		return Number(x, 4)
	}
	decimals := 2 - int(math.Floor(math.Log10(0.7*scale))) // not at 1, where scales often hover
	if decimals > 7 || max(math.Abs(x), scale) >= 1e12 {
		return Number(x, min(max(3+int(math.Log10(math.Abs(x)/scale+1)), 3), 16))
	}
	text := strconv.FormatFloat(x, 'f', max(decimals, 0), 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// Estimate is Beside, but with at least two significant figures. The 5% point
// of a skewed variable can be thousands of times smaller than its spread.
func Estimate(x, scale float64) string {
	text := Beside(x, scale)
	significant := strings.TrimLeft(text, "-0.")
	if x != 0 && len(significant) < 2 {
		return Number(x, 2)
	}
	return text
}

// Trimmed is Beside without trailing zeros, for a figure that is exact.
func Trimmed(x, scale float64) string {
	text := Beside(x, scale)
	if strings.Contains(text, ".") && !strings.Contains(text, "e") {
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

var exponent = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-", "+Inf", "inf", "-Inf", "-inf")

func shortExponent(text string) string { return exponent.Replace(text) }

// Rhat writes an R-hat. One that is over the limit of 1.01 never shows as on it.
func Rhat(rhat float64) string { return RhatOver(rhat, 1.01) }

// RhatOver is Rhat for another limit, which has three decimals.
func RhatOver(rhat, limit float64) string {
	const last = 0.001
	switch {
	case rhat > limit && rhat < limit+last:
		return strconv.FormatFloat(limit+last, 'f', 3, 64)
	case rhat < 1.1:
		return strconv.FormatFloat(rhat, 'f', 3, 64)
	case rhat < 100:
		return strconv.FormatFloat(rhat, 'f', 2, 64)
	}
	return Number(rhat, 2)
}

// Percent writes a share, and never rounds some to none or most to all.
func Percent(share float64) string {
	switch {
	case math.IsNaN(share):
		return Missing
	case share > 0 && share < 0.001:
		return "<0.1%"
	case share > 0.999 && share < 1:
		return ">99.9%"
	case share > 0 && share < 0.01 || share > 0.99 && share < 1:
		return fmt.Sprintf("%.1f%%", 100*share)
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// Duration writes seconds in the one unit that suits them.
func Duration(seconds float64) string {
	switch {
	case seconds < 90:
		return Roughly(max(seconds, 1)) + " s"
	case seconds < 90*60:
		return Roughly(seconds/60) + " min"
	case seconds < 48*3600:
		return Roughly(seconds/3600) + " h"
	}
	return Roughly(seconds/86400) + " days"
}

// List joins a few names, and counts the rest.
func List(names []string) string {
	const most = 4
	switch n := len(names); {
	case n > most:
		return strings.Join(names[:most-1], ", ") + " and " + Count(n-most+1) + " more"
	case n > 1:
		return strings.Join(names[:n-1], ", ") + " and " + names[n-1]
	}
	return strings.Join(names, "")
}

// Plain makes text from outside safe to show: whatever a terminal might obey becomes a question mark.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsPrint(r):
			return '?'
		}
		return r
	}, text)
}

var shellSafe = regexp.MustCompile(`^[\w./:,=+@%-]+$`)

// Quoted makes text one word of a POSIX shell command.
func Quoted(text string) string {
	if shellSafe.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(Plain(text), "'", `'\''`) + "'"
}
