package ui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/plot"
)

// helpPage lists the keys, from the same bindings that act on them.
type helpPage struct {
	m      *Model
	scroll int
}

func (h *helpPage) update(msg tea.Msg) tea.Cmd {
	press, _ := msg.(tea.KeyPressMsg)
	switch press.String() {
	case "j", "pgdown":
		h.scroll++
	case "k", "pgup":
		h.scroll--
	case "?", "esc", "enter":
		h.m.overlay = nil
	default: // a key that has just been looked up does its job
		h.m.overlay = nil
		return h.m.press(press)
	}
	return nil
}

var glossary = [][2]string{
	{"draw", "where the chain is after one step; a rejection repeats the last"},
	{"ESS", "effective sample size: how many independent draws these are worth"},
	{"R-hat", "compares chains, and their halves; converged is at most 1.01"},
	{"MCSE", "how far chance alone is likely to have put the mean"},
	{"marks", "× rejected  ◆ divergent  ▲▼ off the scale  ┊ step size changed"},
}

func (h *helpPage) draw(c *plot.Canvas, body plot.Rect) string {
	const entryWidth = 37
	var entries []plot.Line
	for _, b := range h.m.bindings {
		if help := b.Help(); help.Key != "" {
			entries = append(entries, plot.Line{{Text: fmt.Sprintf("%7s  ", help.Key), Ink: plot.Accent}, {Text: fmt.Sprintf("%-*s", entryWidth-9, help.Desc)}})
		}
	}
	columns := max(min((body.W-4)/entryWidth, 2), 1)
	lines := make([]plot.Line, (len(entries)+columns-1)/columns+1)
	for i, entry := range entries {
		lines[i%(len(lines)-1)] = append(lines[i%(len(lines)-1)], entry...)
	}
	for _, term := range glossary {
		lines = append(lines, plot.Wrap(plot.Span{Text: fmt.Sprintf("%7s  ", term[0]), Ink: plot.Strong}, term[1], plot.Faint, body.W-4)...)
	}
	panel := plot.Panel{Rect: body, Title: "Keys"}
	scrollText(&panel, lines, &h.scroll)
	c.Draw(&panel)
	return h.m.hints("?", "close", "q", "quit")
}

// scrollText fills a panel from a line on, which it keeps in range.
func scrollText(panel *plot.Panel, lines []plot.Line, from *int) {
	hidden := max(len(lines)-(panel.H-2), 0)
	*from = max(min(*from, hidden), 0)
	if panel.Lines = lines[*from:]; hidden > 0 {
		panel.Note = "j k scroll"
	}
}

// pageOf returns the rows to show of a list, so that the chosen one is among them.
func pageOf(chosen, total, rows int) (from, to int) {
	rows = max(rows, 1)
	from = max(min(chosen-rows/2, total-rows), 0)
	return from, min(from+rows, total)
}
