package view

import (
	"fmt"
	"slices"

	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/ui/plot"
)

var tableKind = kind{
	name:    "table",
	suits:   ofOneRun,
	open:    func() view { return &tableView{} },
	scrolls: true,
}

// tableView is the summary of every variable, the worst first.
type tableView struct{ defaults }

func (*tableView) panels(s *shared, r plot.Rect) []plot.Panel {
	table := plot.Panel{Rect: r, Title: "Variables, worst first"}
	if s.Report == nil {
		table.Empty = "Too few draws."
		return []plot.Panel{table}
	}
	order := s.Report.Order
	const headingRows = 1
	from, to := rowsAround(slices.Index(order, s.variable), len(order), r.Inside().H-headingRows)
	table.Lines = tableLines(s, order[from:to], r.Inside().W)
	table.Note = s.Report.Caveats()
	if to-from < len(order) {
		table.Title += fmt.Sprintf(": %s to %s of %s",
			words.Count(from+1), words.Count(to), words.Count(len(order)))
	}

	// A short table leaves room to see the chosen variable.
	const leastPaneRows = 10
	spare := r.Inside().H - len(table.Lines)
	if spare < leastPaneRows {
		return []plot.Panel{table}
	}
	above, below := r.Top(r.H - spare)
	table.Rect = above
	left, right := below.Left(below.W * 11 / 20)
	return []plot.Panel{table, s.tracePanel(left, s.variable), s.densityPanel(right, s.variable)}
}

// rowsAround returns the part of a list that fits so many rows, with the chosen one in the middle.
func rowsAround(chosen, total, rows int) (from, to int) {
	rows = max(rows, 1)
	from = max(min(chosen-rows/2, total-rows), 0)
	return from, min(from+rows, total)
}

// tableLines is a line of headings, and a line for each of the variables.
func tableLines(s *shared, variables []int, width int) []plot.Line {
	const unmarked, marked = "  ", "› "
	cells := [][]string{estimate.Headings(s.Truths())}
	for _, v := range variables {
		cells = append(cells, s.Report.Cells(v, s.Truths()))
	}
	leastNeeded := []string{"5%,95%", "median", "ESS tail", "sd", "error", "MCSE"}
	texts := plot.Table(cells, width-len(unmarked), leastNeeded...)

	line := func(mark, text string, ink plot.Ink) plot.Line {
		return plot.Line{{Text: mark, Ink: plot.Accent}, {Text: text, Ink: ink}}
	}
	lines := []plot.Line{line(unmarked, texts[0], plot.Faint)}
	for i, v := range variables {
		mark := unmarked
		if v == s.variable {
			mark = marked
		}
		ink := plot.Plain
		if s.Report.Variables[v].Trouble(s.Report.Chains) > 1 {
			ink = plot.Warn
		}
		lines = append(lines, line(mark, texts[i+1], ink))
	}
	return lines
}
