package program

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/charmbracelet/x/ansi"

	"mixwell/internal/words"
)

// anyCount allows an answer with or without a gradient. The first answer settles which it is.
const anyCount = 0

// longestLine is the most bytes in an answer. Some programs print a number with 300 digits.
func longestLine(dim int) int { return 4096 + 400*dim }

// appendPoint writes the line for a point, in the shortest text that reads back exactly.
func appendPoint(line []byte, x []float64) []byte {
	for _, value := range x {
		line = strconv.AppendFloat(line, value, 'g', -1, 64)
		line = append(line, ' ')
	}
	line[len(line)-1] = '\n'
	return line
}

// parseAnswer reads a line about a point of dim variables, into the room that answer has.
// The line must have count numbers, unless the log density is -Inf: then the gradient is zero.
func parseAnswer(line []byte, answer []float64, dim, count int) ([]float64, error) {
	answer = answer[:0]
	for field := range bytes.FieldsFuncSeq(withoutRIndex(line), isSeparator) {
		if string(field) == "np.float64" { // NumPy prints a number in a list as np.float64(1.5)
			continue
		}
		number, err := strconv.ParseFloat(string(field), 64)
		if err != nil && !errors.Is(err, strconv.ErrRange) && !isOtherNaN(field) {
			return nil, fmt.Errorf("the program answered %s, which is not a number: "+
				"print anything else to standard error", quote(line))
		}
		if isOtherNaN(field) {
			number = math.NaN()
		}
		answer = append(answer, number)
	}

	switch {
	case len(answer) == 0:
		return nil, fmt.Errorf("the program answered %s, with no number in it", quote(line))
	case math.IsInf(answer[0], -1):
		return append(answer[:1], make([]float64, max(count-1, 0))...), nil
	case slices.ContainsFunc(answer, math.IsNaN):
		return nil, fmt.Errorf("the program answered %s, which is not a number: "+
			"answer -inf where there is no density, or set --bounds", quote(line))
	case math.IsInf(answer[0], 1):
		return nil, fmt.Errorf("the program answered %s, an infinite density: "+
			"is its sign right?", quote(line))
	case count == anyCount && len(answer) != 1 && len(answer) != 1+dim:
		return nil, fmt.Errorf("the program answered with %d numbers, %s: for %s it takes 1, "+
			"or %d with the gradient",
			len(answer), quote(line), words.Plural(dim, "variable"), 1+dim)
	case count != anyCount && len(answer) != count:
		return nil, fmt.Errorf("the program answered with %s, %s, but at first with %d",
			words.Plural(len(answer), "number"), quote(line), count)
	}
	return answer, nil
}

func isSeparator(r rune) bool {
	switch r {
	case ' ', '\t', '\r', '\n', ',', '[', ']', '(', ')':
		return true
	}
	return false
}

// isOtherNaN recognises the spellings of R and C that Go does not.
func isOtherNaN(field []byte) bool { return string(field) == "NA" || string(field) == "-nan" }

// withoutRIndex drops the [1] with which R starts a line. It is a number in its own right
// if nothing follows it, or if more brackets do.
func withoutRIndex(line []byte) []byte {
	rest, found := bytes.CutPrefix(bytes.TrimSpace(line), []byte("[1] "))
	if found && !bytes.ContainsAny(rest, "[,") {
		return rest
	}
	return line
}

// quote shows the start of a line of output.
func quote(line []byte) string {
	const longest = 40
	return `"` + ansi.Truncate(words.Plain(string(bytes.TrimSpace(line))), longest, "…") + `"`
}
