package rows

import (
	"bytes"
	"regexp"
	"slices"
)

// separatorOf picks the separator of a table, from its first lines without their comments.
func separatorOf(body []line) byte {
	// Titles and headings come first, so the later lines are the likeliest to be data.
	sample := body[max(len(body)/2, len(body)-10):]
	if mixesTabsAndSpaces(body, sample) {
		return space
	}
	// These hardly ever come inside a cell, so any number that they set apart is proof.
	for _, separator := range []byte{'\t', ';', '|'} {
		if share, splits := numericShare(sample, separator); splits && share > 0 {
			return separator
		}
	}
	best, bestShare := byte(','), -1.0
	for _, separator := range []byte{'\t', ';', '|', ',', space} {
		if share, splits := numericShare(sample, separator); splits && share > bestShare {
			best, bestShare = separator, share
		}
	}
	if best == ',' && oneColumnOfDecimalCommas(body) {
		return ';'
	}
	return best
}

// numericShare cuts lines at a separator. It returns the share of their cells
// that are numbers, and whether most of the lines have the separator at all.
func numericShare(lines []line, separator byte) (share float64, splits bool) {
	split := 0
	for _, l := range lines {
		cells := cutAt(separator, l.text)
		if len(cells) < 2 {
			continue
		}
		split++
		cells = slices.DeleteFunc(cells, Blank)
		share += float64(countNumeric(cells)) / float64(max(len(cells), 1))
	}
	return share / float64(len(lines)), 2*split > len(lines)
}

// mixesTabsAndSpaces reports whether both separate the numbers, as in MontePython's
// files. Otherwise a space in a tab-separated row is part of a cell.
func mixesTabsAndSpaces(body, sample []line) bool {
	byTabs, hasTabs := numericShare(sample, '\t')
	bySpaces, _ := numericShare(sample, space)
	if !hasTabs || byTabs == 1 || bySpaces < 1 {
		return false
	}
	// Any header must have one word for each number, too.
	width := len(cutAt(space, sample[0].text))
	return !slices.ContainsFunc(body[:len(body)-1], func(l line) bool {
		return bytes.IndexByte(bytes.TrimSpace(l.text), '\t') >= 0 && len(cutAt(space, l.text)) != width
	})
}

var decimalComma = regexp.MustCompile(`^[+-]?\d+(,\d+)?([eE][+-]?\d+)?$`)

// oneColumnOfDecimalCommas reports whether lines such as 1,5 stand under a single heading.
func oneColumnOfDecimalCommas(body []line) bool {
	isNumber := func(l line) bool { return decimalComma.Match(l.text) }
	first := slices.IndexFunc(body, isNumber)
	if first <= 0 || bytes.Contains(body[first-1].text, []byte(",")) {
		return false
	}
	return !slices.ContainsFunc(body[first:], func(l line) bool { return !isNumber(l) })
}
