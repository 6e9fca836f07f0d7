package ui

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"mixwell/ui/plot"
)

// The least size at which there is anything to see.
const (
	MinWidth  = 40
	MinHeight = 14
)

// sideBySide is the width below which panes stack.
const sideBySide = 72

// screen is the terminal, and the frame on it.
type screen struct {
	width, height int
	theme         *plot.Theme
	still         bool // nobody is at the keys

	frame         string
	cursor        *tea.Cursor // nil is hidden
	drawn         time.Time
	stale, urgent bool // urgent does not wait its turn
	queued        bool

	sent     func() int64 // bytes written to the terminal so far; may be nil
	lastSent int64
	gap      time.Duration

	footer, footerFor string
}

func (s *screen) restyle(dark bool, profile colorprofile.Profile) {
	s.theme, s.urgent, s.footerFor = &plot.Theme{Dark: dark, Profile: profile}, true, ""
}

// redraw renders a frame if one is due, or else sees that it soon will be.
func (m *Model) redraw() tea.Cmd {
	s := &m.screen
	wait := s.gap - time.Since(s.drawn)
	switch {
	case s.urgent || s.stale && wait <= 0:
		s.frame, s.drawn, s.stale, s.urgent = m.render(), time.Now(), false, false
		s.pace()
	case s.stale && !s.queued:
		s.queued = true
		return after(wait, func() tea.Cmd { s.queued = false; return nil })
	}
	return nil
}

// pace spaces frames so that they never queue up on a slow link, where a key would have to wait behind them.
func (s *screen) pace() {
	const bytesPerSecond = 90_000 // under three quarters of 1 Mbit/s
	s.gap = frameTime * 9 / 10
	if s.sent != nil {
		sent := s.sent()
		s.gap = max(s.gap, min(time.Duration(sent-s.lastSent)*time.Second/bytesPerSecond, time.Second/2))
		s.lastSent = sent
	}
}

func (m *Model) render() string {
	s := &m.screen
	if s.cursor = nil; s.width <= 0 || s.height <= 0 {
		return ""
	}
	c := plot.NewCanvas(s.width, s.height, s.theme, m.glyphs)
	if s.width < MinWidth || s.height < MinHeight {
		c.Print(0, 0, s.width, plot.Span{Text: fmt.Sprintf("Needs %d×%d; this is %d×%d.", MinWidth, MinHeight, s.width, s.height)})
		return c.String()
	}
	d := m.source.describe()
	m.drawHeader(c, &d)

	_, body := plot.Rect{W: s.width, H: s.height}.Top(1)
	if !s.still {
		body.H--
	}
	if _, editing := m.overlay.(*editor); editing {
		above, _ := body.Top(body.H - editorRows)
		m.drawPanels(c, above)
	} else if m.overlay == nil {
		m.drawBody(c, &d, body)
	}
	if m.overlay != nil {
		c.Paste(s.height-1, m.overlay.draw(c, body))
	} else if !s.still {
		c.Paste(s.height-1, m.keyHints())
	}
	return c.String()
}

func (m *Model) drawBody(c *plot.Canvas, d *description, body plot.Rect) {
	lines := m.captions(d, body)
	if m.course != nil {
		var page plot.Rect
		body, page = body.Top(body.H - m.course.height(body))
		c.Draw(m.course.panel(page))
	}
	body.H -= len(lines)
	for i, line := range lines {
		c.Print(1, body.Y+body.H+i, body.W-1, line...)
	}
	m.drawPanels(c, body)
}

func (m *Model) drawPanels(c *plot.Canvas, r plot.Rect) {
	panels := m.panels(r)
	for i := range panels {
		c.Draw(&panels[i])
	}
}

func (m *Model) drawHeader(c *plot.Canvas, d *description) {
	var right plot.Line
	if !m.screen.still {
		right = plot.Line{{Text: cmp.Or(d.state, m.clockState("draw")) + " ", Ink: plot.Accent}}
	}
	left := plot.Line{{Text: " mixwell  ", Ink: plot.Accent}, {Text: d.title, Ink: plot.Strong}}
	if _, inMenu := m.overlay.(*picker); inMenu && m.course != nil && !m.course.started {
		c.Print(0, 0, c.Width, left[0], plot.Span{Text: "learn", Ink: plot.Strong})
		return
	}
	if seed := (plot.Span{Text: " · seed " + d.seed, Ink: plot.Faint}); d.seed != "" && left.Width()+plot.Width(seed.Text)+right.Width() < c.Width {
		left = append(left, seed)
	} else if d.seed != "" {
		d.figures = append(d.figures, figure("seed", d.seed))
	}
	var tabs plot.Line
	for i, v := range m.views {
		if i == m.view {
			tabs = append(tabs, plot.Span{Text: "‹" + v.name + "›", Ink: plot.Strong})
		} else {
			tabs = append(tabs, plot.Span{Text: " " + v.name + " ", Ink: plot.Faint})
		}
	}
	const stateWidth = 20 // so that the tabs hold still while the speed changes
	if x := c.Width - stateWidth - tabs.Width(); len(tabs) > 1 && right != nil && left.Width()+2 <= x && right.Width() < stateWidth {
		c.Print(x, 0, tabs.Width(), tabs...)
	}
	c.Print(0, 0, c.Width-right.Width()-1, left...)
	c.Print(c.Width-right.Width(), 0, right.Width(), right...)
}

// captions returns the lines under the panes. Their number depends only on the size, so the panes do not jump.
func (m *Model) captions(d *description, body plot.Rect) []plot.Line {
	width, statusRows, sentenceRows := body.W-2, 1, 2
	switch inLesson := m.course != nil; {
	case width < sideBySide-2 && body.H >= 26:
		statusRows, sentenceRows = 3, 3
	case width < 112 && body.H >= 18:
		statusRows = 2
		if inLesson && body.H < 28 {
			sentenceRows = 0
		}
	case inLesson && body.H < 28:
		sentenceRows = 0
	}
	fit := func(lines []plot.Line, rows int) []plot.Line {
		return append(lines, make([]plot.Line, rows)...)[:rows]
	}
	var lines []plot.Line
	switch {
	case m.lanes != nil:
		lines, sentenceRows = plot.Flow(d.status, width)[:1], min(sentenceRows, 1)
	case statusRows == 1:
		lines = plot.Flow(slices.Concat(d.status, d.figures), width)[:1]
	default:
		lines = fit(slices.Concat(plot.Flow(d.status, width), plot.Flow(d.figures, width)), statusRows)
	}
	details := plot.Flow(d.details, width)
	lines = append(lines, details[:min(len(details), body.H/10)]...)

	var said []plot.Line
	if m.notice != (sentence{}) {
		d.sentences = slices.Insert(d.sentences, 0, m.notice)
	}
	for _, s := range d.sentences {
		wrapped := plot.Wrap(plot.Span{Text: s.mark + " ", Ink: s.ink}, s.text, plot.Plain, width)
		if m.screen.still {
			sentenceRows = max(sentenceRows, len(said)+len(wrapped))
		}
		if len(said)+1 == sentenceRows { // on the last row it is cut, with an ellipsis
			wrapped = []plot.Line{{wrapped[0][0], {Text: s.text}}}
		}
		said = append(said, wrapped...)
	}
	if sentenceRows == 0 && m.notice != (sentence{}) {
		lines[len(lines)-1] = said[0]
	}
	return append(lines, fit(said, sentenceRows)...)
}
