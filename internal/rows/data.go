package rows

import (
	"bytes"
	"io"
	"regexp"
	"slices"
)

// A table of draws is mostly numbers, so they show its shape. A model's data may be mostly words,
// but always has a header. This file corrects the shape that the numbers suggest for such a table.

// NewDataReader is like NewReader, for a table of data for a model.
func NewDataReader(source io.Reader) (*Reader, error) {
	r := &Reader{lines: newLineReader(source), forModel: true}
	if err := r.start(nil); err != nil {
		return nil, err
	}
	return r, nil
}

// separatorOfData returns the separator of a table whose labels may hold other separators.
// The one that the numbers suggest stands unless the first line tells against it.
func separatorOfData(lines []headLine, suggested byte) byte {
	if suggested == whitespace && mixesTabsAndSpaces(lines, lines[len(lines)/2:]) {
		return suggested
	}
	if suggested != whitespace && splitsEvenly(lines, suggested) {
		return suggested
	}
	for _, separator := range []byte{'\t', ';', '|', ','} {
		if splitsEvenly(lines, separator) {
			return separator
		}
	}
	if suggested == whitespace && isOneColumnOfPhrases(lines) {
		return ','
	}
	return suggested
}

// splitsEvenly reports whether a separator splits every line into the same number of cells.
func splitsEvenly(lines []headLine, separator byte) bool {
	width := len(splitCells(lines[0].text, separator))
	differs := func(l headLine) bool { return len(splitCells(l.text, separator)) != width }
	return width > 1 && !slices.ContainsFunc(lines, differs)
}

// isOneColumnOfPhrases reports whether lines with spaces in them are labels, such as "Cook County"
// or "Site 1", and not rows of several cells.
func isOneColumnOfPhrases(lines []headLine) bool {
	if len(lines) < 2 || splitsEvenly(lines, whitespace) {
		return false
	}
	numbers, _ := numericShare(lines, whitespace)
	if numbers == 0 {
		return true
	}
	// If the first line were a title, the second would be a header, with no numbers.
	// If it were R's header, the second would begin with a row's number or its name in quotes.
	hasOneHeading := len(splitCells(lines[0].text, whitespace)) == 1
	second := splitCells(lines[1].text, whitespace)
	isHeader := countNumbers(second) == 0
	hasRowName := lines[1].text[0] == '"' || IsNumber(second[0])
	return hasOneHeading && !isHeader && !hasRowName
}

// firstRowOfData returns the index of the line under the header, given the one that the numbers
// suggest.
func firstRowOfData(lines []headLine, suggested int) int {
	if !slices.ContainsFunc(lines[len(lines)/2:], hasValue) {
		// The header of a table of words is the first line that is as wide as a typical row.
		widths := make([]int, len(lines))
		for i, line := range lines {
			widths[i] = filledWidth(line.cells)
		}
		median := slices.Sorted(slices.Values(widths))[len(widths)/2]
		return slices.IndexFunc(widths, func(width int) bool { return width >= median }) + 1
	}
	first := suggested
	for first > 1 && isRowOfBadCells(lines[first-1], lines[first-2]) {
		first--
	}
	return first
}

// spoiledNumber matches a number with something around it, such as <5, 12kg or "about 40".
var spoiledNumber = regexp.MustCompile(`^(\pL+ )?[^\pL\p{Nd}]*\p{Nd}`)

// isRowOfBadCells reports whether a line with no numbers is a row, though it could pass for a
// header under a title. It is if all its cells are missing, or it has one spoiled number
// straight under one word.
func isRowOfBadCells(line, above headLine) bool {
	isPresent := func(cell []byte) bool { return !IsMissing(string(bytes.TrimSpace(cell))) }
	if !slices.ContainsFunc(line.cells, isPresent) {
		return true
	}
	isUnderOneWord := line.blanksAbove == 0 && len(bytes.Fields(above.text)) == 1
	return isUnderOneWord && len(line.cells) == 1 && spoiledNumber.Match(line.text)
}

// hasValue reports whether a line has a number other than NA and the like.
func hasValue(line headLine) bool {
	return slices.ContainsFunc(line.cells, func(cell []byte) bool {
		return IsNumber(cell) && !nanSpelling.Match(bytes.TrimSpace(cell))
	})
}

// missingMark matches what databases, SAS, Stata, spreadsheets and people put for a missing value.
var missingMark = regexp.MustCompile(
	`(?i)^(|null|\\N|n\.a\.|NaT|[.?–—]|-+|#NAME\?|#[A-Z/0]+!)$`)

// IsMissing reports whether a trimmed cell is empty, or is one of the marks for a missing value.
func IsMissing(cell string) bool {
	return missingMark.MatchString(cell) || nanSpelling.MatchString(cell)
}

// These match, in a line of cells, a number that a comma separator would split in two.
var (
	splitThousands = regexp.MustCompile(`(^|,)\s*[+-]?[1-9]\d{0,2},\d{3}(\.\d*)?\s*(,|$)`)
	// The first cell is left out, since a row's number before a whole number would match too.
	splitDecimals = regexp.MustCompile(`,\s*[+-]?\d+,\d+\s*(,|$)`)
)

// mayHaveSplitNumbers reports whether a cell too many in each row could come from a number with a
// comma in it, and not from R's row names. A program that quotes headings would quote the number.
func mayHaveSplitNumbers(header headLine, data []headLine) bool {
	isIntact := func(l headLine) bool {
		return !splitThousands.Match(l.text) && !splitDecimals.Match(l.text)
	}
	return header.text[0] != '"' && !slices.ContainsFunc(data, isIntact)
}

// MayHoldSplitThousands reports whether two cells of a row could be one number, such as 1,200.
func (r *Reader) MayHoldSplitThousands(cells [][]byte) bool {
	return r.separator == ',' && splitThousands.Match(bytes.Join(cells, []byte(",")))
}
