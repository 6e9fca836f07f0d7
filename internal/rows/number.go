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

// Numbers whose digits are grouped in threes: 1,234.5 and 1.234,5 and 1 234,5 or 1'234.5.
var (
	groupedByCommas = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)
	groupedByPoints = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)
	groupedBySpaces = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}([ '\x{a0}\x{202f}]\d{3})+([.,]\d*)?$`)
	// ambiguousMark matches 1,234 and 1.234, whose mark may set off either decimals or thousands.
	ambiguousMark = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
)

// groupingSpaces are a space, an apostrophe and two kinds of no-break space.
const groupingSpaces = " '\u00a0\u202f"

var groupingSpaceRemover = strings.NewReplacer(" ", "", "'", "", "\u00a0", "", "\u202f", "")

// The ways in which C, R, pandas, Fortran and spreadsheets write numbers that are not finite.
var (
	nanSpelling = regexp.MustCompile(
		`(?i)^([+-]?(nan|nan\(\w*\)|1\.#(IND|QNAN|SNAN)0*)|NA|N/A|#N/A|#NUM!|<NA>|\*{3,})$`)
	infinitySpelling = regexp.MustCompile(`(?i)^[+-]?(1\.#INF0*|∞)$`)
)

// unknownMark is the decimal mark of a file until one of its cells has shown which it uses.
const unknownMark = 0

// numberParser reads the numbers in one file, which must use one decimal mark throughout.
type numberParser struct {
	decimalMark byte // '.', ',' or unknownMark
	// prefersDecimalComma reads 1,234 as a fraction while the mark is unknown. It is set for files
	// that are separated by semicolons.
	prefersDecimalComma bool
}

// Number reads a cell. NA and the like are NaN, true is 1 and false is 0. A blank cell is an error.
func (p *numberParser) Number(cell []byte) (float64, error) {
	if p.decimalMark == '.' { // the usual case, and the fast one
		if x, err := parseFloat(string(cell)); err == nil {
			return x, nil
		}
	}
	written := string(bytes.TrimSpace(cell)) // errors quote this
	if written == "" {
		return 0, errors.New("the cell is empty")
	}
	text := strings.ReplaceAll(written, "−", "-")
	p.learnDecimalMark(text)
	if !p.guessDecimalMark(text) {
		return 0, fmt.Errorf("the comma in %s could mark decimals or thousands: "+
			"save the file with decimal points and no grouping", written)
	}
	standard, hasWrongMark := p.withDecimalPoint(text)
	x, err := parseFloat(fixFortranExponent(standard))
	isNumber := err == nil || errors.Is(err, strconv.ErrRange) // one that is too large is infinite
	if isNumber && hasWrongMark {
		return 0, fmt.Errorf("%s has a point, but the file's other numbers have decimal commas",
			QuoteCell(written))
	}
	if !isNumber {
		x, isNumber = parseWord(text)
	}
	if !isNumber {
		return 0, fmt.Errorf("%s is not a number", QuoteCell(written))
	}
	return x, nil
}

// learnDecimalMark takes the decimal mark from a number, if the mark is still unknown and the
// number leaves no doubt.
func (p *numberParser) learnDecimalMark(text string) {
	lastMark := strings.LastIndexAny(text, ".,")
	if p.decimalMark != unknownMark || lastMark < 0 || ambiguousMark.MatchString(text) {
		return
	}
	switch {
	case groupedByCommas.MatchString(text):
		p.decimalMark = '.'
	case groupedByPoints.MatchString(text):
		p.decimalMark = ','
	default:
		withPoint := strings.Replace(groupingSpaceRemover.Replace(text), ",", ".", 1)
		if _, err := parseFloat(fixFortranExponent(withPoint)); err == nil {
			p.decimalMark = text[lastMark]
		}
	}
}

// guessDecimalMark settles the decimal mark when a number such as 1.234 or 1,234 has to be read
// before any other has shown it. It returns false where a guess would be unsafe.
func (p *numberParser) guessDecimalMark(text string) bool {
	if p.decimalMark != unknownMark || !ambiguousMark.MatchString(text) {
		return true
	}
	switch {
	case !strings.Contains(text, ","):
		p.decimalMark = '.'
	case p.prefersDecimalComma:
		p.decimalMark = ','
	default:
		return false
	}
	return true
}

// WeighPoint says what a cell tells of the points in a file that is separated by semicolons, which
// may set off thousands. 1.234 leaves that in doubt, and 0.5 or 2,5 settles it.
func (p *numberParser) WeighPoint(cell []byte) (isInDoubt, settles bool) {
	if !p.prefersDecimalComma {
		return false, true
	}
	if !bytes.ContainsAny(cell, ".,") || !IsNumber(cell) {
		return false, false
	}
	isInDoubt = ambiguousMark.Match(cell) && bytes.ContainsRune(cell, '.')
	return isInDoubt, !isInDoubt
}

// withDecimalPoint rewrites a number with a decimal point and no grouping.
// It also reports whether the number has a point where the file's mark is a comma.
func (p *numberParser) withDecimalPoint(text string) (standard string, hasWrongMark bool) {
	ungrouped := p.withoutGrouping(text)
	if p.decimalMark != ',' {
		return ungrouped, false
	}
	if strings.Contains(ungrouped, ".") {
		return ungrouped, true
	}
	return strings.Replace(ungrouped, ",", ".", 1), false
}

// withoutGrouping removes the marks between groups of three digits. Each case tries a quick
// search before its slower pattern.
func (p *numberParser) withoutGrouping(text string) string {
	switch {
	case strings.ContainsAny(text, groupingSpaces) && groupedBySpaces.MatchString(text):
		return groupingSpaceRemover.Replace(text)
	case p.decimalMark == '.' && strings.Contains(text, ",") && groupedByCommas.MatchString(text):
		return strings.ReplaceAll(text, ",", "")
	case p.decimalMark == ',' && strings.Contains(text, ".") && groupedByPoints.MatchString(text):
		return strings.ReplaceAll(text, ".", "")
	}
	return text
}

// parseWord reads a word that stands for a number: true, false, or a spelling of NaN or infinity.
func parseWord(text string) (x float64, isNumber bool) {
	switch {
	case strings.EqualFold(text, "true"):
		return 1, true
	case strings.EqualFold(text, "false"):
		return 0, true
	case nanSpelling.MatchString(text):
		return math.NaN(), true
	case infinitySpelling.MatchString(text) && text[0] == '-':
		return math.Inf(-1), true
	case infinitySpelling.MatchString(text):
		return math.Inf(1), true
	}
	return 0, false
}

// parseFloat is strconv.ParseFloat, except that it refuses underscores. Go allows them between
// digits, but a label such as 3_5 is not 35.
func parseFloat(text string) (float64, error) {
	if strings.IndexByte(text, '_') >= 0 {
		return 0, strconv.ErrSyntax
	}
	return strconv.ParseFloat(text, 64)
}

// fixFortranExponent rewrites an exponent with the letter E. Fortran writes D or Q for higher
// precision, as in 1.5D-03, and drops the letter to make room for a third digit, as in 1.5-103.
func fixFortranExponent(text string) string {
	if letter := strings.IndexAny(text, "DdQq"); letter > 0 {
		mantissa := text[:letter]
		if strings.Trim(mantissa, "+-.0123456789") == "" {
			return mantissa + "E" + text[letter+1:]
		}
	}
	sign := len(text) - len("-103")
	if sign > 1 && (text[sign] == '+' || text[sign] == '-') {
		mantissa := text[:sign]
		if strings.Contains(mantissa, ".") && !strings.ContainsAny(mantissa, "Ee") {
			return mantissa + "E" + text[sign:]
		}
	}
	return text
}

// IsNumber reports whether a cell is a number under either decimal mark.
func IsNumber(cell []byte) bool {
	if _, err := parseFloat(string(cell)); err == nil {
		return true
	}
	parser := numberParser{prefersDecimalComma: true}
	_, err := parser.Number(cell)
	return err == nil
}

func countNumbers(cells [][]byte) int {
	count := 0
	for _, cell := range cells {
		if IsNumber(cell) {
			count++
		}
	}
	return count
}

// QuoteCell prepares the text of a cell for a message: shortened, safe to print and in quotes.
func QuoteCell(text string) string {
	const maxRunes = 30
	if runes := []rune(text); len(runes) > maxRunes {
		text = string(runes[:maxRunes]) + "..."
	}
	return `"` + words.Plain(DecodeName([]byte(text))) + `"`
}
