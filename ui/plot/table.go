package plot

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// columnGap is the number of spaces between the columns of a table.
const columnGap = 2

// Table aligns rows of cells, the first of which holds the headings. The first and last columns
// are aligned to the left, and the others to the right.
//
// While the table is wider than width, the columns whose headings are listed in optional are left
// out, in that order. An entry such as "5%,95%" leaves out several columns together.
func Table(rows [][]string, width int, optional ...string) []string {
	widths := columnWidths(rows, width, optional)
	last := len(widths) - 1
	lines := make([]string, len(rows))
	for i, row := range rows {
		name := ansi.Truncate(row[0], widths[0], "…")
		line := name + spaces(max(widths[0]-Width(name), 0))
		for column := 1; column < last; column++ {
			if widths[column] > 0 {
				line += spaces(columnGap+widths[column]-Width(row[column])) + row[column]
			}
		}
		line += spaces(columnGap) + row[last]
		lines[i] = strings.TrimRight(line, " ")
	}
	return lines
}

// columnWidths returns the width of each column of a table, or zero if it is left out.
func columnWidths(rows [][]string, tableWidth int, optional []string) []int {
	const (
		minNameWidth    = 8  // the first column is cut to a third of the table, but not below this
		maxLastReserved = 10 // no column is left out to show more of the last one than this
	)
	headings := rows[0]
	widths := make([]int, len(headings))
	for _, row := range rows {
		for column, text := range row {
			widths[column] = max(widths[column], Width(text))
		}
	}
	widths[0] = min(widths[0], max(tableWidth/3, minNameWidth))

	last := len(widths) - 1
	total := min(widths[last], maxLastReserved)
	for _, width := range widths[:last] {
		total += width + columnGap
	}
	for _, group := range optional {
		if total <= tableWidth {
			break
		}
		for heading := range strings.SplitSeq(group, ",") {
			if column := slices.Index(headings, heading); column >= 0 {
				total -= widths[column] + columnGap
				widths[column] = 0
			}
		}
	}
	return widths
}
