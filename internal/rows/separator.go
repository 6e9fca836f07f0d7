package rows

import (
	"bytes"
	"regexp"
	"slices"
)

var separators = []byte{'\t', ';', '|', ',', whitespace}

// detectSeparator picks the separator of a table, from its first lines without their comments.
func detectSeparator(lines []headLine) byte {
	// Titles and headings come first, so the later lines are the likeliest to be data.
	const maxSample = 10
	sample := lines[max(len(lines)/2, len(lines)-maxSample):]
	if mixesTabsAndSpaces(lines, sample) {
		return whitespace
	}
	// These hardly ever occur inside a cell, so one that splits off any number is the separator.
	for _, separator := range []byte{'\t', ';', '|'} {
		if share, splitsMost := numericShare(sample, separator); splitsMost && share > 0 {
			return separator
		}
	}
	// Otherwise it is the one that turns the largest share of the cells into numbers.
	best, bestShare := byte(','), -1.0
	for _, separator := range separators {
		if share, splitsMost := numericShare(sample, separator); splitsMost && share > bestShare {
			best, bestShare = separator, share
		}
	}
	if best == ',' && isOneColumnOfDecimalCommas(lines) {
		return ';' // it splits nothing, and makes the commas decimal marks
	}
	return best
}

// evidentWidth returns the fewest columns that a very wide table can have, without reading any
// number. It is zero if the lines are short, or no separator splits them evenly.
func evidentWidth(head []headLine) int {
	lines := withoutIgnored(head)
	lines = lines[len(lines)/2:] // these are unlikely to be titles
	if len(lines) == 0 || len(lines[0].text) < MaxColumns {
		return 0
	}
	var widths []int
	for _, separator := range separators {
		if splitsEvenly(lines, separator) {
			widths = append(widths, len(splitCells(lines[0].text, separator)))
		}
	}
	if widths == nil {
		return 0
	}
	return slices.Min(widths)
}

// numericShare splits lines at a separator. It returns the share of their cells
// that are numbers, and whether most of the lines have the separator at all.
func numericShare(lines []headLine, separator byte) (share float64, splitsMost bool) {
	splitLines := 0
	sumOfShares := 0.0
	for _, line := range lines {
		cells := splitCells(line.text, separator)
		if len(cells) < 2 {
			continue
		}
		splitLines++
		cells = slices.DeleteFunc(cells, IsBlank)
		sumOfShares += float64(countNumbers(cells)) / float64(max(len(cells), 1))
	}
	return sumOfShares / float64(len(lines)), 2*splitLines > len(lines)
}

// mixesTabsAndSpaces reports whether both tabs and spaces separate the numbers, as they do in
// MontePython's files. Otherwise a space in a tab-separated row is part of a cell.
func mixesTabsAndSpaces(lines, sample []headLine) bool {
	shareByTabs, hasTabs := numericShare(sample, '\t')
	shareByWhitespace, _ := numericShare(sample, whitespace)
	if !hasTabs || shareByTabs == 1 || shareByWhitespace < 1 {
		return false
	}
	// Every line with a tab in it, such as the header, must have one word for each number.
	// The last line is not checked, since it may be cut short.
	width := len(splitCells(sample[0].text, whitespace))
	for _, line := range lines[:len(lines)-1] {
		hasTab := bytes.IndexByte(bytes.TrimSpace(line.text), '\t') >= 0
		if hasTab && len(splitCells(line.text, whitespace)) != width {
			return false
		}
	}
	return true
}

var numberWithDecimalComma = regexp.MustCompile(`^[+-]?\d+(,\d+)?([eE][+-]?\d+)?$`)

// isOneColumnOfDecimalCommas reports whether lines such as 1,5 stand under a single heading.
func isOneColumnOfDecimalCommas(lines []headLine) bool {
	isOneNumber := func(l headLine) bool { return numberWithDecimalComma.Match(l.text) }
	firstRow := slices.IndexFunc(lines, isOneNumber)
	if firstRow <= 0 {
		return false
	}
	header := lines[firstRow-1]
	if bytes.Contains(header.text, []byte(",")) {
		return false
	}
	for _, line := range lines[firstRow:] {
		if !isOneNumber(line) {
			return false
		}
	}
	return true
}
