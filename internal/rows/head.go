package rows

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// line is one of the first lines of a file, kept until the table's shape is known.
type line struct {
	text   []byte
	number int
	aside  bool     // a comment or a lone empty cell, which says nothing of the shape
	cells  [][]byte // once the separator is known
}

// readHead learns the shape of the table from its first lines. From the top, they are
// any titles and comments, perhaps a header, and then data. It returns the lines of data.
func (r *Reader) readHead(head []line) ([]line, error) {
	body := slices.DeleteFunc(slices.Clone(head), func(l line) bool { return l.aside })
	if len(body) == 0 {
		return nil, nil
	}
	r.separator = separatorOf(body)
	r.semicolon = r.separator == ';'
	for i := range body {
		body[i].cells = cutAt(r.separator, body[i].text)
	}
	r.Numeric = numericColumns(body[len(body)/2:])

	first := r.firstRow(body)
	above, data := body[:first], body[first:]
	start := len(head) // where the data begin in head
	if len(data) > 0 {
		start = indexOf(head, data[0])
	} else {
		r.Numeric = nil
	}
	r.surveyCells(data)

	if header, found := r.findHeader(head[:start], above, data); found {
		// Where a row may begin with text or be one empty cell, what looked like an aside is a row.
		if len(r.Numeric) == 1 || len(r.Numeric) > 1 && !r.Numeric[0] {
			start = indexOf(head, header) + 1
		}
	}
	if r.Header == nil && len(above) > 1 && len(data) > 0 {
		if k := slices.IndexFunc(above, func(l line) bool { return filled(l.cells) == filled(data[0].cells) }); k >= 0 {
			return nil, fmt.Errorf("line %d begins several rows of headings: give each column one name", above[k].number)
		}
	}
	for _, l := range head[:start] {
		if text, ok := comment(l.text); ok {
			r.Comments = append(r.Comments, text)
		}
	}
	return head[start:], nil
}

func indexOf(lines []line, wanted line) int {
	return slices.IndexFunc(lines, func(l line) bool { return l.number == wanted.number })
}

// numericColumns marks the columns in which at least half of the filled cells are numbers.
func numericColumns(lines []line) []bool {
	var numbers, texts []int
	for _, l := range lines {
		for i, cell := range l.cells {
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
	marks := make([]bool, len(numbers))
	for i := range marks {
		marks[i] = numbers[i] > 0 && numbers[i] >= texts[i]
	}
	return marks
}

// firstRow returns the index of the first line of data.
func (r *Reader) firstRow(body []line) int {
	first := slices.IndexFunc(body, func(l line) bool { return r.fits(l.cells) })
	if first < 0 {
		first = slices.IndexFunc(body, func(l line) bool { return r.numericCells(l.cells) > 0 })
	}
	if first < 0 { // with no numbers at all, the widest line is the header
		widest := slices.MaxFunc(body, func(a, b line) int { return filled(a.cells) - filled(b.cells) })
		first = indexOf(body, widest) + 1
	}
	if first == 0 && hasNumberedHeadings(body) {
		return 1
	}
	for first > 1 && r.isRowUnder(body[first-1].cells, body[first-2].cells) {
		first--
	}
	return first
}

var unit = regexp.MustCompile(`^\s*(-|%|[(\[].*[)\]])\s*$`)

// isRowUnder reports whether a line that is not all numbers belongs under the one before it.
// It may be a row with a hole, or a second line of headings, which is then refused by its number.
func (r *Reader) isRowUnder(cells, before [][]byte) bool {
	if filled(before) < filled(cells) {
		return false
	}
	if r.numericCells(cells) > 0 {
		return true
	}
	likeHeadings := filled(cells) > 2 || slices.ContainsFunc(cells, unit.Match)
	return likeHeadings && !slices.ContainsFunc(before, Blank)
}

// hasNumberedHeadings reports whether the first line is 0, 1, 2 and so on, which is
// how pandas heads unnamed columns. Above a column of whole numbers, it could be data.
func hasNumberedHeadings(body []line) bool {
	startsWhole := func(l line) bool { return !bytes.ContainsAny(l.cells[0], ".,eE") }
	return len(body) > 1 && countsUp(body[0].cells) && !slices.ContainsFunc(body[1:], startsWhole)
}

func countsUp(cells [][]byte) bool {
	from := 0
	if filled(cells) > 2 { // years, say
		from, _ = strconv.Atoi(string(cells[0]))
	}
	for i, cell := range cells[:filled(cells)] {
		if string(cell) != strconv.Itoa(from+i) {
			return false
		}
	}
	return true
}

// surelyData reports whether a line can only be a row of numbers.
func surelyData(l line) bool {
	cells := cutAt(separatorOf([]line{l}), l.text)
	return !Blank(cells[0]) && 3*countNumeric(cells) >= 2*filled(cells) && !countsUp(cells)
}

// surveyCells notes which columns hold anything, and learns the decimal mark.
func (r *Reader) surveyCells(data []line) {
	r.Filled = make([]bool, len(r.Numeric))
	for _, l := range data {
		for i, cell := range l.cells[:min(len(l.cells), len(r.Numeric))] {
			r.Filled[i] = r.Filled[i] || !Blank(cell)
			if r.Numeric[i] {
				r.learn(string(bytes.TrimSpace(cell)))
			}
		}
	}
}

// numericCells counts the numbers that a row has in the numeric columns.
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
