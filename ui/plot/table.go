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
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = strings.TrimRight(strings.Join(padCells(row, widths), ""), " ")
	}
	return lines
}

// InkedTable is Table for cells that each have an ink.
func InkedTable(rows [][]Span, width int, optional ...string) []Line {
	texts := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			texts[i] = append(texts[i], cell.Text)
		}
	}
	widths := columnWidths(texts, width, optional)
	lines := make([]Line, len(rows))
	for i, row := range rows {
		for column, text := range padCells(texts[i], widths) {
			lines[i] = append(lines[i], Span{Text: text, Ink: row[column].Ink})
		}
	}
	return lines
}

// padCells adds the spaces that align a row's cells. A cell that is left out becomes empty.
func padCells(row []string, widths []int) []string {
	last := len(widths) - 1
	padded := make([]string, len(widths))
	name := ansi.Truncate(row[0], widths[0], "…")
	padded[0] = name + spaces(max(widths[0]-Width(name), 0))
	for column := 1; column < last; column++ {
		if widths[column] > 0 {
			padded[column] = spaces(columnGap+widths[column]-Width(row[column])) + row[column]
		}
	}
	padded[last] = spaces(columnGap) + row[last]
	return padded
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
