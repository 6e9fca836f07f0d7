package view

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/ui/event"
	"mixwell/ui/plot"
	"mixwell/ui/pointer"
)

var tableKind = kind{
	name:    "table",
	suits:   ofOneRun,
	open:    func() view { return &tableView{} },
	scrolls: true,
}

// tableView is the summary of every variable, the worst first.
type tableView struct {
	defaults
	// The variables that were last on screen, and the cells of their rows.
	shown []int
	rows  plot.Rect
}

const headingRows = 1

// What stands before a row of a table, and before the chosen one.
const unmarkedRow, markedRow = "  ", "› "

func (t *tableView) panes(s *shared, r plot.Rect) []pane {
	if s.Report == nil {
		return []pane{messagePane(r, tableTitle, s.whyNoEstimate())}
	}
	rows := headingRows + len(s.tableOrder())
	panes := s.listPanes(r, rows, t.tablePanel)
	panes[0].page = tablePage(rows)
	return panes
}

// tablePage is the size of a picture of a table alone, which has so many rows.
func tablePage(rows int) plot.Rect {
	frameRows := plot.Page.H - plot.Page.Inside().H
	return plot.Rect{W: plot.Page.W, H: frameRows + min(rows, mostPictureRows)}
}

const tableTitle = "Variables, worst first"

func (t *tableView) tablePanel(s *shared, r plot.Rect) plot.Panel {
	table := plot.Panel{Rect: r, Title: tableTitle, Note: s.Report.Caveats()}
	order := s.tableOrder()
	_, rows := r.Inside().Top(headingRows)
	from, to := rowsAround(slices.Index(order, s.variable), len(order), rows.H)
	table.Lines = tableLines(s, order[from:to], rows.W)
	if to-from < len(order) {
		table.Title += fmt.Sprintf(": %s to %s of %s",
			words.Count(from+1), words.Count(to), words.Count(len(order)))
	}
	if !s.forPicture {
		t.shown = order[from:to]
		t.rows = rows
	}
	return table
}

func (t *tableView) update(s *shared, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		t.shown = nil
	case pointer.Click:
		row := msg.Cell.Y - t.rows.Y
		if msg.Area.Plot.Empty() && t.rows.Contains(msg.Cell) && row < len(t.shown) {
			return event.ShowVariable{Variable: t.shown[row]}
		}
	case pointer.Scroll:
		if t.rows.Contains(msg.Cell) {
			return s.scrollVariables(msg.Rows)
		}
	}
	return nil
}

// rowsAround returns the part of a list that fits so many rows, with the chosen one in the middle.
func rowsAround(chosen, total, rows int) (from, to int) {
	rows = max(rows, 1)
	from = max(min(chosen-rows/2, total-rows), 0)
	return from, min(from+rows, total)
}

// tableLines is a line of headings, and a line for each of the variables.
func tableLines(s *shared, variables []int, width int) []plot.Line {
	cells := [][]string{estimate.Headings(s.Truths())}
	for _, v := range variables {
		row := make([]string, len(cells[0]))
		row[0] = s.Record.Name(v) // a statistic has only that, until it has been summarised
		if summary := s.summaryOf(v); summary != nil {
			row = s.Report.CellsOf(summary, v, s.Truths())
		}
		cells = append(cells, row)
	}
	leastNeeded := []string{"5%,95%", "median", "ESS tail", "sd", "error", "MCSE"}
	texts := plot.Table(cells, width-len(unmarkedRow), leastNeeded...)

	line := func(mark, text string, ink plot.Ink) plot.Line {
		return plot.Line{{Text: mark, Ink: plot.Accent}, {Text: text, Ink: ink}}
	}
	lines := []plot.Line{line(unmarkedRow, texts[0], plot.Faint)}
	for i, v := range variables {
		mark := unmarkedRow
		if v == s.variable && !s.forPicture {
			mark = markedRow
		}
		ink := plot.Plain
		if !s.Record.IsStatistic(v) && s.Report.Fails(v) {
			ink = plot.Warn
		}
		lines = append(lines, line(mark, texts[i+1], ink))
	}
	return lines
}
