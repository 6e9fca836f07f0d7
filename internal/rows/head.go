package rows

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
)

// The head of a file is its first lines, which are read ahead to learn the shape of the table.
// From the top, they are any titles and comments, perhaps a header, and then rows of data.

// headLine is one line of the head.
type headLine struct {
	text   []byte
	number int // in the file, from 1
	// ignored is set for a comment or a quoted empty cell. Neither shows the table's shape.
	ignored bool
	cells   [][]byte // set once the separator is known

	blanksAbove int // the blank lines just above it
}

// readHead reads the first lines that are not empty. See NewReader for onGrowingLine.
func (r *Reader) readHead(onGrowingLine func(line []byte)) ([]headLine, error) {
	var head []headLine
	tableLines, size := 0, 0
	blanks := 0
	for !isEnoughHead(tableLines, size) {
		text, err := r.lines.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		size += len(text) + 1
		if size > maxHeadBytes {
			return nil, fmt.Errorf("there is no table in its first %d MB", maxHeadBytes/megabyte)
		}
		if bytes.IndexByte(text, 0) >= 0 {
			return nil, errors.New(
				"it is a binary file, not a table in text: save or export it as CSV")
		}
		if IsBlank(text) || isBlankRow(text) {
			blanks++
			continue
		}
		if hasNoContent(text) && !isQuotedEmptyCell(text) {
			blanks = 0
			continue
		}

		_, isComment := parseComment(text)
		line := headLine{
			text:    bytes.Clone(text),
			number:  r.lines.number,
			ignored: isComment || isQuotedEmptyCell(text),

			blanksAbove: blanks,
		}
		blanks = 0
		head = append(head, line)
		if !line.ignored {
			tableLines++
		}
		if onGrowingLine != nil {
			onGrowingLine(text)
			if !line.ignored && isSurelyData(line) {
				break
			}
		}
	}
	return head, nil
}

// isEnoughHead reports whether so many lines, of that size in bytes, will show a table's shape.
func isEnoughHead(lines, size int) bool {
	const (
		enoughLines     = 200
		enoughLongLines = 4
	)
	return lines >= enoughLines || (lines >= enoughLongLines && size >= megabyte)
}

// isSurelyData reports whether a line can only be a row of numbers, and not a title or a header.
func isSurelyData(line headLine) bool {
	cells := splitCells(line.text, detectSeparator([]headLine{line}))
	twoThirdsNumeric := 3*countNumbers(cells) >= 2*filledWidth(cells)
	// A header that is split inside a name such as a[1 2 3] has numbers among its cells.
	isInsideName := bytes.Count(cells[0], []byte("[")) > bytes.Count(cells[0], []byte("]"))
	return !isInsideName && !IsBlank(cells[0]) && twoThirdsNumeric && !areColumnNumbers(cells)
}

// learnShape finds the separator, the decimal mark, the kinds of the columns, the header and
// the comments above the data. It returns the part of the head that is data.
func (r *Reader) learnShape(head []headLine) ([]headLine, error) {
	lines := withoutIgnored(head)
	if len(lines) == 0 {
		return nil, nil
	}
	r.separator = detectSeparator(lines)
	if r.forModel {
		r.separator = separatorOfData(lines, r.separator)
	}
	// A table of one column may have this separator without using it, which shows nothing.
	hasSemicolon := func(l headLine) bool { return bytes.IndexByte(l.text, ';') >= 0 }
	laterLines := lines[len(lines)/2:] // these are unlikely to be titles or headings
	r.prefersDecimalComma = r.separator == ';' && slices.ContainsFunc(laterLines, hasSemicolon)
	for i := range lines {
		lines[i].cells = splitCells(lines[i].text, r.separator)
	}
	r.Numeric = numericColumns(laterLines)

	firstRow := r.findFirstRow(lines)
	if r.forModel {
		firstRow = firstRowOfData(lines, firstRow)
	}
	aboveData, data := lines[:firstRow], lines[firstRow:]
	dataStart := len(head) // an index of head, whereas firstRow is one of lines
	if len(data) > 0 {
		dataStart = indexOfLine(head, data[0])
	} else {
		r.Numeric = nil
	}
	r.surveyCells(data)

	header, found := r.findHeader(head[:dataStart], aboveData, data)
	if found && r.ignoredLinesMayBeRows() {
		dataStart = indexOfLine(head, header) + 1
	}
	if r.Header == nil {
		if err := refuseSeveralHeaders(aboveData, data); err != nil {
			return nil, err
		}
	}
	for _, line := range head[:dataStart] {
		if text, isComment := parseComment(line.text); isComment {
			r.Comments = append(r.Comments, text)
		}
	}
	return head[dataStart:], nil
}

func withoutIgnored(head []headLine) []headLine {
	return slices.DeleteFunc(slices.Clone(head), func(l headLine) bool { return l.ignored })
}

// ignoredLinesMayBeRows reports whether a line that was ignored could be a row after all. In a
// table of one column, "" is a row. If the first column is text, a row may begin with #.
func (r *Reader) ignoredLinesMayBeRows() bool {
	return len(r.Numeric) == 1 || r.firstColumnIsText()
}

func (r *Reader) firstColumnIsText() bool { return len(r.Numeric) > 0 && !r.Numeric[0] }

func indexOfLine(lines []headLine, wanted headLine) int {
	return slices.IndexFunc(lines, func(l headLine) bool { return l.number == wanted.number })
}

// numericColumns reports, for each column, whether at least half of its filled cells are numbers.
func numericColumns(lines []headLine) []bool {
	type cellCounts struct{ numbers, texts int }
	var columns []cellCounts
	for _, line := range lines {
		for i, cell := range line.cells {
			if i == len(columns) {
				columns = append(columns, cellCounts{})
			}
			if IsNumber(cell) {
				columns[i].numbers++
			} else if !IsBlank(cell) {
				columns[i].texts++
			}
		}
	}
	isNumeric := make([]bool, len(columns))
	for i, counts := range columns {
		isNumeric[i] = counts.numbers > 0 && counts.numbers >= counts.texts
	}
	return isNumeric
}

// findFirstRow returns the index of the first line of data.
func (r *Reader) findFirstRow(lines []headLine) int {
	first := slices.IndexFunc(lines, func(l headLine) bool { return r.isCompleteRow(l.cells) })
	if first < 0 {
		hasNumber := func(l headLine) bool { return r.countExpectedNumbers(l.cells) > 0 }
		first = slices.IndexFunc(lines, hasNumber)
	}
	if first < 0 {
		// There are no numbers at all, so the widest line is taken for the header.
		widest := slices.MaxFunc(lines, func(a, b headLine) int {
			return filledWidth(a.cells) - filledWidth(b.cells)
		})
		first = indexOfLine(lines, widest) + 1
	}
	if first == 0 && hasNumberedHeadings(lines) {
		return 1
	}
	// Rows with missing or bad cells may come before the first complete one.
	for first > 1 && r.continuesTable(lines[first-1].cells, lines[first-2].cells) {
		first--
	}
	return first
}

// unitCell matches a unit of measurement, such as (kg), [m] or %.
var unitCell = regexp.MustCompile(`^\s*(-|%|[(\[].*[)\]])\s*$`)

// continuesTable reports whether a line that is not all numbers is a row under the previous line,
// and so is not the header. It may be a row with a missing cell. It may also be a second line of
// headings, which is taken as a row so that reading it gives an error with its line number.
func (r *Reader) continuesTable(cells, previous [][]byte) bool {
	if filledWidth(previous) < filledWidth(cells) {
		return false
	}
	if r.countExpectedNumbers(cells) > 0 {
		return true
	}
	looksLikeHeadings := filledWidth(cells) > 2 || slices.ContainsFunc(cells, unitCell.Match)
	return looksLikeHeadings && !slices.ContainsFunc(previous, IsBlank)
}

// hasNumberedHeadings reports whether the first line is a header of 0, 1, 2 and so on, as pandas
// writes for unnamed columns. If a later line begins with a whole number, it could be data instead.
func hasNumberedHeadings(lines []headLine) bool {
	if len(lines) < 2 || !areColumnNumbers(lines[0].cells) {
		return false
	}
	beginsWithWholeNumber := func(l headLine) bool { return !bytes.ContainsAny(l.cells[0], ".,eE") }
	return !slices.ContainsFunc(lines[1:], beginsWithWholeNumber)
}

// areColumnNumbers reports whether the cells count up by 1. One or two cells must start at 0.
// Three or more may start anywhere, as years do.
func areColumnNumbers(cells [][]byte) bool {
	cells = cells[:filledWidth(cells)]
	first := 0
	if len(cells) > 2 {
		first, _ = strconv.Atoi(string(cells[0])) // a cell that is no integer fails below
	}
	for i, cell := range cells {
		if string(cell) != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// surveyCells notes which columns hold anything, and learns the decimal mark.
func (r *Reader) surveyCells(data []headLine) {
	r.Filled = make([]bool, len(r.Numeric))
	for _, line := range data {
		for i := range min(len(line.cells), len(r.Numeric)) {
			cell := line.cells[i]
			if !IsBlank(cell) {
				r.Filled[i] = true
			}
			if r.Numeric[i] {
				r.learnDecimalMark(string(bytes.TrimSpace(cell)))
			}
		}
	}
}

// countExpectedNumbers counts the numbers that a row has in the numeric columns.
func (r *Reader) countExpectedNumbers(cells [][]byte) int {
	count := 0
	for i := range min(len(cells), len(r.Numeric)) {
		if r.Numeric[i] && IsNumber(cells[i]) {
			count++
		}
	}
	return count
}

// isCompleteRow reports whether a row has a number in every numeric column that it reaches.
// It may be shorter than other rows, but not as short as a title.
func (r *Reader) isCompleteRow(cells [][]byte) bool {
	const minCells = 3
	if len(cells) < min(len(r.Numeric), minCells) {
		return false
	}
	expected := 0
	for i := range min(len(cells), len(r.Numeric)) {
		if r.Numeric[i] {
			expected++
		}
	}
	return expected > 0 && r.countExpectedNumbers(cells) == expected
}
