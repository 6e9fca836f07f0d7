package overlay

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// Help lists the keys that apply, from the same bindings that act on them, and a short glossary.
type Help struct {
	InLesson    bool // so there is no call to suggest lessons
	HasMouse    bool
	DropsChains bool // a click in a density moves the chain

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

type entry struct{ term, meaning string }

var glossary = []entry{
	{"draw", "where the chain is after one step; a rejection repeats the last"},
	{"ESS", "effective sample size: how many independent draws these are worth"},
	{"R-hat", "compares chains, and their halves; converged is at most 1.01"},
	{"MCSE", "how far chance alone is likely to have put the mean"},
	{"marks", "× rejected  ◆ divergent  ▲▼ off the scale  ┊ step size changed"},
}

// entries returns the glossary, after the uses of the mouse.
func (h *Help) entries() []entry {
	if !h.HasMouse {
		return glossary
	}
	uses := "hover to read; wheel to zoom; drag to pan; click a tab, or a title to enlarge its pane"
	if h.DropsChains {
		uses += "; click a density to drop the chain there"
	}
	return append([]entry{{"mouse", uses}}, glossary...)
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
	const widthForLessons = 52 // of a bottom line that suggests them
	width := r.Inside().W
	lines := append(h.keyLines(width), nil)
	for _, entry := range h.entries() {
		lead := term(entry.term, plot.Strong)
		lines = append(lines, plot.Wrap(lead, entry.meaning, plot.Faint, width)...)
	}
	panel := plot.Panel{Rect: r, Title: "Keys"}
	h.scroll = ScrollText(&panel, lines, h.scroll)
	c.Draw(panel)
	hints := []keys.Hint{{Label: "?", Text: "close"}, {Label: "q", Text: "quit"}}
	if !h.InLesson && c.Width >= widthForLessons {
		hints = append(hints, keys.Hint{Label: "mixwell learn", Text: "has lessons in MCMC"})
	}
	return keys.HintLine(c.Theme, hints...), nil
}

// sections returns the lines of each heading and its keys. All are of one width.
func (h *Help) sections() [][]plot.Line {
	var sections [][]plot.Line
	heading := ""
	for _, binding := range h.bindings {
		if binding.Group == keys.Program {
			continue
		}
		if binding.Group.Heading() != heading {
			heading = binding.Group.Heading()
			title := plot.Span{Text: fmt.Sprintf("%-*s", meaningWidth, heading), Ink: plot.Strong}
			sections = append(sections, []plot.Line{{term("", plot.Plain), title}})
		}
		meaning := plot.Span{Text: fmt.Sprintf("%-*s", meaningWidth, binding.Help)}
		latest := &sections[len(sections)-1]
		*latest = append(*latest, plot.Line{term(binding.Label, plot.Accent), meaning})
	}
	return sections
}

// keyLines sets the sections in up to three columns. Each goes to the shortest column so far.
func (h *Help) keyLines(width int) []plot.Line {
	const columnWidth, mostColumns = termWidth + meaningWidth, 3
	blank := plot.Line{{Text: strings.Repeat(" ", columnWidth)}}
	byLength := func(a, b []plot.Line) int { return len(a) - len(b) }
	columns := make([][]plot.Line, max(min(width/columnWidth, mostColumns), 1))
	for _, section := range h.sections() {
		shortest := &columns[0]
		for i := range columns {
			if len(columns[i]) < len(*shortest) {
				shortest = &columns[i]
			}
		}
		if len(*shortest) > 0 {
			*shortest = append(*shortest, blank)
		}
		*shortest = append(*shortest, section...)
	}

	lines := make([]plot.Line, len(slices.MaxFunc(columns, byLength)))
	for _, column := range columns {
		for row := range lines {
			part := blank
			if row < len(column) {
				part = column[row]
			}
			lines[row] = append(lines[row], part...)
		}
	}
	for _, line := range lines { // padding that ran past the border would be marked as cut
		last := &line[len(line)-1]
		last.Text = strings.TrimRight(last.Text, " ")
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
