package overlay

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// Help lists the keys, from the same bindings that act on them, and a short glossary.
type Help struct {
	InLesson bool // so there is no call to suggest lessons

	bindings []keys.Binding
	scroll   int
}

// NewHelp returns the help for a set of bindings.
func NewHelp(bindings []keys.Binding) *Help { return &Help{bindings: keys.Listed(bindings)} }

// Update implements Overlay.
func (h *Help) Update(msg tea.Msg) tea.Msg {
	if mouse, ok := msg.(tea.MouseMsg); ok {
		h.scroll += keys.WheelRows(mouse.Mouse().Button)
		return nil
	}
	switch keyName(msg) {
	case "j", "pgdown":
		h.scroll++
	case "k", "pgup":
		h.scroll--
	case "?", "esc", "enter":
		return Close{}
	default: // a key that has just been looked up does its job
		return event.All{Close{}, msg}
	}
	return nil
}

var glossary = []struct{ term, meaning string }{
	{"mouse", "hover to read; wheel to zoom; drag to pan; click a density to drop the chain " +
		"there, a title to enlarge its pane, or a tab"},
	{"draw", "where the chain is after one step; a rejection repeats the last"},
	{"ESS", "effective sample size: how many independent draws these are worth"},
	{"R-hat", "compares chains, and their halves; converged is at most 1.01"},
	{"MCSE", "how far chance alone is likely to have put the mean"},
	{"marks", "× rejected  ◆ divergent  ▲▼ off the scale  ┊ step size changed"},
}

// The widths of the two parts of an entry.
const (
	termWidth    = 9
	meaningWidth = 28
)

func term(text string, ink plot.Ink) plot.Span {
	return plot.Span{Text: fmt.Sprintf("%*s  ", termWidth-2, text), Ink: ink}
}

// Rows implements Overlay.
func (*Help) Rows(available int) int { return available }

// Draw implements Overlay.
func (h *Help) Draw(c *plot.Canvas, r plot.Rect) (string, *tea.Cursor) {
	width := r.Inside().W
	var lines []plot.Line
	if !h.InLesson {
		lead := term("new?", plot.Strong)
		lines = plot.Wrap(lead, "Run mixwell learn for short lessons in MCMC.", plot.Plain, width)
	}
	lines = append(lines, h.keyLines(width)...)
	lines = append(lines, nil)
	for _, entry := range glossary {
		lead := term(entry.term, plot.Strong)
		lines = append(lines, plot.Wrap(lead, entry.meaning, plot.Faint, width)...)
	}
	panel := plot.Panel{Rect: r, Title: "Keys"}
	h.scroll = ScrollText(&panel, lines, h.scroll)
	c.Draw(panel)
	return keys.HintLine(c.Theme,
		keys.Hint{Label: "?", Text: "close"},
		keys.Hint{Label: "q", Text: "quit"},
	), nil
}

// keyLines sets the bindings in up to three columns.
func (h *Help) keyLines(width int) []plot.Line {
	columns := max(min(width/(termWidth+meaningWidth), 3), 1)
	lines := make([]plot.Line, (len(h.bindings)+columns-1)/columns)
	for i, binding := range h.bindings {
		meaning := plot.Span{Text: fmt.Sprintf("%-*s", meaningWidth, binding.Help)}
		row := i % len(lines)
		lines[row] = append(lines[row], term(binding.Label, plot.Accent), meaning)
	}
	return lines
}

// ScrollText fills a panel with lines, from the given one on.
// It returns that line's number, moved back into range if it has gone past an end.
func ScrollText(panel *plot.Panel, lines []plot.Line, from int) int {
	hidden := max(len(lines)-panel.Inside().H, 0)
	from = max(min(from, hidden), 0)
	panel.Lines = lines[from:]
	if hidden > 0 {
		panel.Note = "j k scroll"
	}
	return from
}
