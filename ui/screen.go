package ui

import (
	tea "charm.land/bubbletea/v2"

	"mixwell/internal/words"
	"mixwell/ui/display"
	"mixwell/ui/event"
	"mixwell/ui/frame"
	"mixwell/ui/job"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// screen is the terminal and the frame on it. It decides when the next frame is drawn.
type screen struct {
	*display.Display
	frame  frame.Frame
	images []tea.Image
	footer keys.Footer

	stale     bool // the frame is out of date
	urgent    bool // and the user is waiting for the next, so it is drawn out of turn
	timerIsOn bool // a frameDue is on its way
}

// frameDue is the timer's message that the gap between frames is over.
type frameDue struct{}

func (s *screen) update(msg tea.Msg) tea.Msg {
	switch msg.(type) {
	case event.Redraw, event.Refresh:
		s.stale = true
	case frameDue:
		s.timerIsOn = false
	case display.Changed:
		s.urgent = true
	}
	return s.Update(msg)
}

// redraw draws a frame if one is due. If one will be, it returns the timer for that.
func (s *screen) redraw(draw func()) tea.Msg {
	if !s.stale && !s.urgent {
		return nil
	}
	wait := s.Wait(s.urgent)
	switch {
	case wait <= 0:
		draw()
		s.stale = false
		s.urgent = false
	case !s.timerIsOn:
		s.timerIsOn = true
		return job.Timer{Wait: wait, Then: frameDue{}}
	}
	return nil
}

// draw gathers what each part has to show, and draws it as the screen's frame.
func (m *Model) draw() {
	s := &m.screen
	if s.Width <= 0 || s.Height <= 0 {
		s.frame, s.images = frame.Frame{}, nil
		return
	}
	canvas := s.NewCanvas()
	if m.overlay == nil {
		canvas.Pointer = m.pointer.OnCanvas()
	}
	focus := m.focus()
	panels := func(r plot.Rect) []plot.Panel { return m.views.Panels(r, canvas.Resolution()) }
	content := frame.Content{
		Description: m.source.Describe(focus),
		Notice:      m.notice.sentence,
		Panels:      panels,
		Overlay:     m.overlay,
		Hints:       s.footer.Line(canvas, m.keys(focus)),
		Still:       m.still,
		IsStage:     m.views.IsStage(),
	}
	content.Tabs, content.CurrentTab = m.views.Tabs()
	if m.title != nil {
		content.Description.Title = words.Plain(*m.title)
	}
	if m.course != nil {
		content.Page = m.course
		m.course.ChooseFigures(&content.Description)
	}
	s.frame = frame.Draw(canvas, content, &s.frame)
	s.images = s.Show(canvas)
}
