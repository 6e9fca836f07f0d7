package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"mixwell/ui/event"
	"mixwell/ui/frame"
	"mixwell/ui/job"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// screen is the terminal and the frame on it. It decides when the next frame is drawn.
type screen struct {
	width, height int
	theme         *plot.Theme
	glyphs        plot.Glyphs
	frame         frame.Frame
	footer        keys.Footer

	stale     bool // the frame is out of date
	urgent    bool // and the user is waiting for the next, so it is drawn out of turn
	timerIsOn bool // a frameDue is on its way
	drawnAt   time.Time
	gap       time.Duration // before the next frame

	bytesSent     func() int64 // to the terminal so far; may be nil
	sentAtDrawing int64
}

// frameDue is the timer's message that the gap between frames is over.
type frameDue struct{}

func newScreen(glyphs plot.Glyphs) screen {
	return screen{glyphs: glyphs, theme: &plot.Theme{Dark: true, Profile: colorprofile.NoTTY}}
}

func (s *screen) update(msg tea.Msg) {
	switch msg := msg.(type) {
	case event.Redraw, event.Refresh:
		s.stale = true
	case frameDue:
		s.timerIsOn = false
	case tea.WindowSizeMsg:
		s.width = msg.Width
		s.height = msg.Height
		s.urgent = true
	case tea.BackgroundColorMsg:
		s.restyle(msg.IsDark(), s.theme.Profile)
	case tea.ColorProfileMsg:
		s.restyle(s.theme.Dark, msg.Profile)
	}
}

func (s *screen) restyle(dark bool, profile colorprofile.Profile) {
	s.theme = &plot.Theme{Dark: dark, Profile: profile}
	s.urgent = true
}

func (s *screen) nextGlyphs() tea.Msg {
	s.glyphs = plot.GlyphStyles[keys.Cycle(int(s.glyphs), 1, len(plot.GlyphStyles))]
	return nil
}

// redraw draws a frame if one is due. If one will be, it returns the timer for that.
func (s *screen) redraw(draw func() frame.Frame) tea.Msg {
	wait := s.gap - time.Since(s.drawnAt)
	switch {
	case s.urgent || s.stale && wait <= 0:
		s.frame = draw()
		s.drawnAt = time.Now()
		s.stale = false
		s.urgent = false
		s.pace()
	case s.stale && !s.timerIsOn:
		s.timerIsOn = true
		return job.Timer{Wait: wait, Then: frameDue{}}
	}
	return nil
}

// pace spaces frames by the bytes that they send. Otherwise they
// would queue up on a slow link, and a key would have to wait behind them.
func (s *screen) pace() {
	const (
		bytesPerSecond = 90_000 // under three quarters of 1 Mbit/s
		longestGap     = time.Second / 2
	)
	s.gap = job.FrameTime * 9 / 10 // a little less, so that a frame is ready for each tick
	if s.bytesSent == nil {
		return
	}
	sent := s.bytesSent()
	timeToSend := time.Duration(sent-s.sentAtDrawing) * time.Second / bytesPerSecond
	s.gap = max(s.gap, min(timeToSend, longestGap))
	s.sentAtDrawing = sent
}

// draw gathers what each part has to show, and draws it as a frame.
func (m *Model) draw() frame.Frame {
	s := &m.screen
	if s.width <= 0 || s.height <= 0 {
		return frame.Frame{}
	}
	canvas := plot.NewCanvas(s.width, s.height, s.theme, s.glyphs)
	focus := m.focus()
	content := frame.Content{
		Description: m.source.Describe(focus),
		Notice:      m.notice.sentence,
		Panels:      func(r plot.Rect) []plot.Panel { return m.views.Panels(r, s.glyphs) },
		Overlay:     m.overlay,
		Hints:       s.footer.Line(canvas, m.keys(focus)),
		Still:       m.still,
	}
	content.Tabs, content.CurrentTab = m.views.Tabs()
	if m.course != nil {
		content.Page = m.course
		content.Description = m.course.Describe(content.Description)
	}
	return frame.Draw(canvas, content)
}
