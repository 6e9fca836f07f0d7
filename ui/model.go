// Package ui is the screen: a Bubble Tea model that shows a source of draws through one of several views.
//
// The model only routes. A source (a sampler, files or a race) adds draws to a
// record; the analyst makes estimates from the record; panes draw the estimates.
// All that takes time runs off the update loop, and comes back as a [done].
package ui

import (
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"mixwell/internal/fault"
	"mixwell/ui/plot"
)

// Options say how a live view opens.
type Options struct {
	View     string
	Variable string
	Speed    float64 // draws a second; zero rises by itself, and +Inf is flat out
	Paused   bool
	Glyphs   plot.Glyphs
}

// source is where draws come from.
type source interface {
	// pump starts whatever work is due. It is called after every message.
	pump() tea.Cmd
	// rate is the speed that suits this moment, if the user has not chosen one. It is zero for a source with its own pace.
	rate() float64
	// complete does at once all the work that a still picture needs.
	complete() error
	bindings() []binding
	describe() description
	// farewell is printed after quitting.
	farewell() string
}

// description is the words around the panes.
type description struct {
	title     string
	seed      string
	state     string      // empty leaves it to the clock
	status    []plot.Line // of the run
	figures   []plot.Line // of the chosen variable
	details   []plot.Line // more items, on lines of their own
	sentences []sentence
}

type sentence struct {
	mark string
	ink  plot.Ink
	text string
}

// done is the result of work off the update loop, as what to do with it.
type done func() tea.Cmd

// Model is the root Bubble Tea model.
type Model struct {
	scene
	source  source
	clock   clock
	analyst analyst
	screen  screen
	saver   saver
	course  *course // nil outside lessons

	bindings []binding
	overlay  overlay // takes the keys while it is open
	notice   sentence
	notices  int
	err      error // ends the program
}

// overlay is something that opens over the panes.
type overlay interface {
	update(msg tea.Msg) tea.Cmd
	// draw draws in the body, and returns the bottom line.
	draw(c *plot.Canvas, body plot.Rect) string
}

func newModel(options Options) *Model {
	m := &Model{clock: clock{speed: options.Speed, paused: options.Paused}}
	m.glyphs, m.reveal = options.Glyphs, 1
	m.screen.theme = &plot.Theme{Dark: true, Profile: colorprofile.NoTTY}
	m.analyst = newAnalyst()
	return m
}

// use switches to another source.
func (m *Model) use(s source) {
	m.source, m.clock.owed = s, 0
	m.bindings = m.allBindings()
}

// Init implements tea.Model.
func (m *Model) Init() tea.Cmd { return tea.Batch(tea.RequestBackgroundColor, m.keepGoing()) }

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (model tea.Model, cmd tea.Cmd) {
	defer fault.Catch(func(err error) { model, cmd = m, m.fail(err) })
	switch msg := msg.(type) {
	case done:
		cmd = msg()
	case tea.WindowSizeMsg:
		m.screen.width, m.screen.height, m.screen.urgent = msg.Width, msg.Height, true
	case tea.BackgroundColorMsg:
		m.screen.restyle(msg.IsDark(), m.screen.theme.Profile)
	case tea.ColorProfileMsg:
		m.screen.restyle(m.screen.theme.Dark, msg.Profile)
	case tea.KeyPressMsg:
		cmd, m.screen.urgent = m.press(msg), true
	case tea.PasteMsg:
		if m.overlay != nil {
			cmd, m.screen.urgent = m.overlay.update(msg), true
		}
	}
	return m, tea.Batch(cmd, m.keepGoing(), m.redraw())
}

func (m *Model) press(msg tea.KeyPressMsg) tea.Cmd {
	m.notice = sentence{}
	defer m.saver.expireQuestion()
	if m.overlay != nil && !key.Matches(msg, interrupt, suspend) {
		return m.overlay.update(msg)
	}
	for _, b := range m.bindings {
		if key.Matches(msg, b.Binding) {
			return b.do(b.direction(msg))
		}
	}
	return nil
}

func (m *Model) keepGoing() tea.Cmd { return tea.Batch(m.source.pump(), m.tick(), m.analyse()) }

// View implements tea.Model.
func (m *Model) View() tea.View {
	view := tea.NewView(m.screen.frame)
	view.AltScreen, view.Cursor = true, m.screen.cursor
	return view
}

func (m *Model) fail(err error) tea.Cmd {
	m.err = err
	return tea.Quit
}

// background runs work off the update loop.
func (m *Model) background(work func() done) tea.Cmd {
	return func() (msg tea.Msg) {
		defer fault.Catch(func(err error) { msg = done(func() tea.Cmd { return m.fail(err) }) })
		return work()
	}
}

func after(wait time.Duration, then done) tea.Cmd {
	return tea.Tick(wait, func(time.Time) tea.Msg { return then })
}

// say shows a message for a few seconds, or until the next key.
func (m *Model) say(text string) tea.Cmd { return m.announce(sentence{"›", plot.Accent, text}) }

func (m *Model) complain(err error) tea.Cmd {
	return m.announce(sentence{"✗", plot.Bad, err.Error()})
}

func (m *Model) announce(s sentence) tea.Cmd {
	m.notices++
	m.notice, m.screen.stale = s, true
	own := m.notices
	return after(6*time.Second, func() tea.Cmd {
		if m.notices == own && m.notice != (sentence{}) {
			m.notice, m.screen.stale = sentence{}, true
		}
		return nil
	})
}
