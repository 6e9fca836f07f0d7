package rows

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// line is one of the first lines of a file, kept until its layout is known.
type line struct {
	text   []byte
	number int
	aside  bool // a comment or a lone empty cell, which says nothing of the layout
}

var separators = []byte{'\t', ';', '|', ',', space}

// separatorOf picks the separator that the last lines share and that gives the most numbers.
func separatorOf(body []line) byte {
	sample := body[max(len(body)/2, len(body)-10):]
	shares := map[byte]float64{}
	for _, separator := range separators {
		cutter := cutter{separator: separator}
		split, share := 0, 0.0
		for _, l := range sample {
			if cells := cutter.cut(l.text); len(cells) > 1 {
				split++
				share += float64(countNumeric(cells)) / float64(max(len(slices.DeleteFunc(cells, Blank)), 1))
			}
		}
		if 2*split > len(sample) {
			shares[separator] = share
		}
	}
	best := byte(',')
	for _, separator := range slices.Backward(separators) {
		// Commas and spaces also come inside cells, and the others hardly do. MontePython mixes tabs with spaces.
		share, splits := shares[separator]
		outright := share > 0 && separator != ',' && separator != space && (separator != '\t' || shares[space] < float64(len(sample)))
		if splits && (outright || share >= shares[best]) {
			best = separator
		}
	}
	if best == ',' && oneColumnOfDecimalCommas(body) {
		return ';'
	}
	return best
}

var unit = regexp.MustCompile(`^\s*(-|%|[(\[].*[)\]])\s*$`)

var decimalComma = regexp.MustCompile(`^[+-]?\d+(,\d+)?([eE][+-]?\d+)?$`)

func oneColumnOfDecimalCommas(body []line) bool {
	first := slices.IndexFunc(body, func(l line) bool { return decimalComma.Match(l.text) })
	return first > 0 && !bytes.Contains(body[first-1].text, []byte(",")) &&
		!slices.ContainsFunc(body[first:], func(l line) bool { return !decimalComma.Match(l.text) })
}

func countNumeric(cells [][]byte) (n int) {
	for _, cell := range cells {
		if numeric(cell) {
			n++
		}
	}
	return n
}

// surelyData reports whether a line can only be a row of numbers.
func surelyData(l line) bool {
	cells := (&cutter{separator: separatorOf([]line{l})}).cut(l.text)
	return !Blank(cells[0]) && 3*countNumeric(cells) >= 2*filled(cells) && !countsUp(cells)
}

// countsUp reports whether a row is 0, 1, 2 and so on: the headings that pandas gives to unnamed columns.
func countsUp(cells [][]byte) bool {
	for i, cell := range cells[:filled(cells)] {
		if string(cell) != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

// findLayout sets the separator, the numeric columns and the header, and returns the number of the first line of data.
func (r *Reader) findLayout(head []line) int {
	body := slices.DeleteFunc(slices.Clone(head), func(l line) bool { return l.aside })
	if len(body) == 0 {
		return r.lines.number + 1
	}
	r.separator = separatorOf(body)
	r.semicolon = r.separator == ';'
	table := make([][][]byte, len(body))
	for i, l := range body {
		table[i] = slices.Clone(r.cut(l.text))
	}
	r.findNumeric(table[len(table)/2:])

	first := slices.IndexFunc(table, r.fits)
	if first < 0 {
		first = slices.IndexFunc(table, func(cells [][]byte) bool { return r.numericCells(cells) > 0 })
	}
	if first < 0 { // no numbers at all: the widest line is a header
		widest := slices.MaxFunc(table, func(a, b [][]byte) int { return filled(a) - filled(b) })
		first = 1 + slices.IndexFunc(table, func(cells [][]byte) bool { return filled(cells) == filled(widest) })
	}
	if first == 0 && countsUp(table[0]) && len(table) > 1 && !slices.ContainsFunc(table[1:], wholeNumbers) {
		first = 1
	}
	// A first row with a hole in it is still a row, and so is a second line of headings.
	for first > 1 && filled(table[first-2]) >= filled(table[first-1]) &&
		(r.numericCells(table[first-1]) > 0 || (filled(table[first-1]) > 2 || slices.ContainsFunc(table[first-1], unit.Match)) && !slices.ContainsFunc(table[first-2], Blank)) {
		first--
	}
	firstLine, width := r.lines.number+1, 0
	if first < len(body) {
		firstLine, width = body[first].number, filled(table[first])
	} else {
		r.Numeric = nil
	}
	r.Filled = make([]bool, len(r.Numeric))
	for _, cells := range table[first:] {
		for i, cell := range cells[:min(len(cells), len(r.Numeric))] {
			if r.Filled[i] = r.Filled[i] || !Blank(cell); r.Numeric[i] {
				r.learn(string(bytes.TrimSpace(cell)))
			}
		}
	}

	above := head[:len(head)-countFrom(head, firstLine)]
	if first == 0 || filled(table[first-1]) != width {
		r.headerFromComment(above, width)
	}
	if title := first > 0 && filled(table[first-1]) == 1 && width > 2; first > 0 && !title && r.Header == nil {
		r.setHeader(table[first-1])
		if len(r.Numeric) > 0 && !r.Numeric[0] || len(r.Numeric) == 1 { // the first rows may only look like asides
			firstLine = body[first-1].number + 1
		}
		if len(r.Header) == width-1 && (body[first].text[0] == '"' || numbered(table[first:])) { // R writes no heading over its row names
			r.Header = slices.Insert(r.Header, 0, "")
		}
		above = slices.DeleteFunc(slices.Clone(above), func(l line) bool { return l.number == body[first-1].number })
	}
	for _, l := range above {
		if text, ok := comment(l.text); ok {
			r.Comments = append(r.Comments, text)
		}
	}
	return firstLine
}

// numbered reports whether several rows of one width begin with their own numbers, from 0 or 1.
func numbered(table [][][]byte) bool {
	from, _ := strconv.Atoi(string(table[0][0]))
	for i, cells := range table {
		if len(cells) != len(table[0]) || string(cells[0]) != strconv.Itoa(from+i) {
			return false
		}
	}
	return from <= 1 && len(table) > 3
}

// wholeNumbers reports whether a row's first cell is written without a fraction, as an index would be.
func wholeNumbers(cells [][]byte) bool { return !bytes.ContainsAny(cells[0], ".,eE") }

func countFrom(lines []line, number int) int {
	if i := slices.IndexFunc(lines, func(l line) bool { return l.number >= number }); i >= 0 {
		return len(lines) - i
	}
	return 0
}

// findNumeric marks the columns in which at least half of the filled cells are numbers.
func (r *Reader) findNumeric(table [][][]byte) {
	var numbers, texts []int
	for _, cells := range table {
		for i, cell := range cells {
			if i == len(numbers) {
				numbers, texts = append(numbers, 0), append(texts, 0)
			}
			if numeric(cell) {
				numbers[i]++
			} else if !Blank(cell) {
				texts[i]++
			}
		}
	}
	for i := range numbers {
		r.Numeric = append(r.Numeric, numbers[i] > 0 && numbers[i] >= texts[i])
	}
}

func (r *Reader) numericCells(cells [][]byte) (n int) {
	for i, cell := range cells[:min(len(cells), len(r.Numeric))] {
		if r.Numeric[i] && numeric(cell) {
			n++
		}
	}
	return n
}

// fits reports whether a row is of a likely width, and has a number wherever it should.
func (r *Reader) fits(cells [][]byte) bool {
	wanted := 0
	for _, isNumeric := range r.Numeric[:min(len(cells), len(r.Numeric))] {
		if isNumeric {
			wanted++
		}
	}
	return wanted > 0 && r.numericCells(cells) == wanted && len(cells) >= min(len(r.Numeric), 3)
}

func (r *Reader) setHeader(cells [][]byte) {
	for _, cell := range cells[:filled(cells)] {
		r.Header = append(r.Header, strings.TrimSpace(ansi.Strip(string(cell))))
	}
}

// headerFromComment takes names from a # line just above the data, as NumPy and Cobaya write them.
func (r *Reader) headerFromComment(above []line, width int) {
	if width == 0 || len(above) == 0 || !above[len(above)-1].aside {
		return
	}
	text := bytes.Replace(above[len(above)-1].text, []byte("#"), nil, 1)
	cells := r.cut(text)
	if filled(cells) == width+1 && Blank(cells[0]) {
		cells = cells[1:]
	}
	if filled(cells) != width {
		cells = bytes.Fields(text)
	}
	if filled(cells) == width && countNumeric(cells) == 0 {
		r.setHeader(cells)
	}
}
