package plot

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Wrap breaks text into lines of one ink. The first starts with lead, and the rest are indented as far.
func Wrap(lead Span, text string, ink Ink, width int) (lines []Line) {
	indent := Width(lead.Text)
	for line := range strings.SplitSeq(Fold(text, width-indent), "\n") {
		lines, lead = append(lines, Line{lead, {line, ink}}), Span{Text: strings.Repeat(" ", indent)}
	}
	return lines
}

// Fold breaks text at spaces. Hyphens are hidden meanwhile, or a flag such as --step-size would be split.
func Fold(text string, width int) string {
	const unbreakable = "\u2011"
	return strings.ReplaceAll(ansi.Wrap(strings.ReplaceAll(text, "-", unbreakable), max(width, 1), ""), unbreakable, "-")
}

// Flow sets items side by side on as few lines as they fit.
func Flow(items []Line, width int) (lines []Line) {
	const gap = "   "
	for _, item := range items {
		if last := len(lines) - 1; last >= 0 && lines[last].Width()+len(gap)+item.Width() <= width {
			lines[last] = append(append(lines[last], Span{Text: gap}), item...)
		} else {
			lines = append(lines, slices.Clone(item))
		}
	}
	return lines
}

// Table aligns rows of cells: the first and last columns to the left, the others to the right.
// While it is wider than width, the columns with the headings in spare are left out, in that order.
// Headings joined by a comma go together.
func Table(rows [][]string, width int, spare ...string) []string {
	const gap = 2
	widths, last := make([]int, len(rows[0])), len(rows[0])-1
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], Width(cell))
		}
	}
	widths[0] = min(widths[0], max(width/3, 8))
	total := min(widths[last], 10)
	for _, w := range widths[:last] {
		total += w + gap
	}
	for ; len(spare) > 0 && total > width; spare = spare[1:] {
		for heading := range strings.SplitSeq(spare[0], ",") {
			if i := slices.Index(rows[0], heading); i >= 0 {
				total, widths[i] = total-widths[i]-gap, 0
			}
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		name := ansi.Truncate(row[0], widths[0], "…")
		line := name + strings.Repeat(" ", max(widths[0]-Width(name), 0))
		for i := 1; i < last; i++ {
			if widths[i] > 0 {
				line += strings.Repeat(" ", gap+widths[i]-Width(row[i])) + row[i]
			}
		}
		lines[r] = strings.TrimRight(line+strings.Repeat(" ", gap)+row[last], " ")
	}
	return lines
}
