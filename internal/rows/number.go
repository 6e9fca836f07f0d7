package rows

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"mixwell/internal/words"
)

var (
	groupedByCommas = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)
	groupedByPoints = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)
	groupedBySpaces = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}([ '\x{a0}\x{202f}]\d{3})+([.,]\d*)?$`)
	eitherWay       = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
	notANumber      = regexp.MustCompile(`(?i)^([+-]?(nan|nan\(\w*\)|1\.#(IND|QNAN|SNAN)0*)|NA|N/A|#N/A|#NUM!|<NA>|\*{3,})$`)
	infinite        = regexp.MustCompile(`(?i)^[+-]?(1\.#INF0*|∞)$`)
	spaces          = strings.NewReplacer(" ", "", "'", "", "\u00a0", "", "\u202f", "")
)

// numbers reads the cells of one file, which has one decimal mark throughout.
type numbers struct {
	mark      byte // '.' or ',', or 0 while no cell has shown which
	semicolon bool // files separated by semicolons have decimal commas, unless they show otherwise
}

// Number reads a cell. NA and the like are NaN, true is 1 and false 0; a blank cell is an error.
func (n *numbers) Number(cell []byte) (float64, error) {
	if n.mark == '.' {
		if x, err := parsePlain(string(cell)); err == nil {
			return x, nil
		}
	}
	text := strings.ReplaceAll(string(bytes.TrimSpace(cell)), "−", "-")
	n.learn(text)
	plain := text
	switch {
	case text == "":
		return 0, errors.New("the cell is empty")
	case strings.ContainsAny(text, " '\u00a0\u202f") && groupedBySpaces.MatchString(text):
		plain = spaces.Replace(text)
	case n.mark == 0 && strings.Contains(text, ",") && eitherWay.MatchString(text):
		if !n.semicolon {
			return 0, fmt.Errorf("the comma in %s could mark decimals or thousands: save the file with decimal points and no grouping", text)
		}
		n.mark = ','
	case n.mark == 0 && eitherWay.MatchString(text):
		n.mark = '.'
	case n.mark == '.' && strings.Contains(text, ",") && groupedByCommas.MatchString(text):
		plain = strings.ReplaceAll(text, ",", "")
	case n.mark == ',' && strings.Contains(text, ".") && groupedByPoints.MatchString(text):
		plain = strings.ReplaceAll(text, ".", "")
	}
	if n.mark == ',' && !strings.Contains(plain, "#") {
		if strings.Contains(plain, ".") {
			return 0, fmt.Errorf("%s has a point, but the file's other numbers have decimal commas", quote(text))
		}
		plain = strings.Replace(plain, ",", ".", 1)
	}
	switch x, err := parsePlain(fortranExponent(plain)); {
	case err == nil || errors.Is(err, strconv.ErrRange):
		return x, nil
	case strings.EqualFold(text, "true"):
		return 1, nil
	case strings.EqualFold(text, "false"):
		return 0, nil
	case notANumber.MatchString(text):
		return math.NaN(), nil
	case infinite.MatchString(text) && text[0] == '-':
		return math.Inf(-1), nil
	case infinite.MatchString(text):
		return math.Inf(1), nil
	}
	return 0, fmt.Errorf("%s is not a number", quote(text))
}

// parsePlain is strconv.ParseFloat, but for Go's own spelling 1_000: a label such as 3_5 is not 35.
func parsePlain(text string) (float64, error) {
	if strings.IndexByte(text, '_') >= 0 {
		return 0, strconv.ErrSyntax
	}
	return strconv.ParseFloat(text, 64)
}

// fortranExponent writes an exponent with E. Fortran has D or Q for higher precision,
// and drops the letter to make room for a third digit: 1.5D-03 and 1.5-103.
func fortranExponent(text string) string {
	if i := strings.IndexAny(text, "DdQq"); i > 0 {
		if mantissa := text[:i]; strings.Trim(mantissa, "+-.0123456789") == "" {
			return mantissa + "E" + text[i+1:]
		}
	}
	const exponent = len("-103")
	if i := len(text) - exponent; i > 1 && (text[i] == '+' || text[i] == '-') {
		if mantissa := text[:i]; strings.Contains(mantissa, ".") && !strings.ContainsAny(mantissa, "Ee") {
			return mantissa + "E" + text[i:]
		}
	}
	return text
}

// learn takes the decimal mark from the first number that leaves no doubt.
func (n *numbers) learn(text string) {
	last := strings.LastIndexAny(text, ".,")
	if n.mark != 0 || last < 0 || eitherWay.MatchString(text) {
		return
	}
	switch _, err := parsePlain(fortranExponent(strings.Replace(spaces.Replace(text), ",", ".", 1))); {
	case groupedByCommas.MatchString(text):
		n.mark = '.'
	case groupedByPoints.MatchString(text):
		n.mark = ','
	case err == nil:
		n.mark = text[last]
	}
}

// numeric reports whether a cell is a number under either decimal mark.
func numeric(cell []byte) bool {
	if _, err := parsePlain(string(cell)); err == nil {
		return true
	}
	_, err := (&numbers{semicolon: true}).Number(cell)
	return err == nil
}

func countNumeric(cells [][]byte) (n int) {
	for _, cell := range cells {
		if numeric(cell) {
			n++
		}
	}
	return n
}

func quote(text string) string {
	const most = 30
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "..."
	}
	return `"` + words.Plain(Name([]byte(text))) + `"`
}
