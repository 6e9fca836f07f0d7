// Package ui is the screen's root model. It routes keys and messages, and paces frames.
//
// A source makes or reads draws, and hands out snapshots of them. Views turn a snapshot into
// panels, and a frame draws those. The parts hold no pointer to the root: each answers a key or a
// message by returning another message, which may be a job to run off the update loop.
package ui

import (
	"cmp"
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/fault"
	"mixwell/internal/usage"
	"mixwell/ui/display"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/keys"
	"mixwell/ui/lesson"
	"mixwell/ui/overlay"
	"mixwell/ui/pointer"
	"mixwell/ui/save"
	"mixwell/ui/source"
	"mixwell/ui/status"
	"mixwell/ui/view"
)

// Model is the root Bubble Tea model.
type Model struct {
	source  source.Source
	views   *view.Set
	course  *lesson.Course  // nil outside lessons
	overlay overlay.Overlay // takes the keys while it is open
	pointer pointer.Pointer
	saver   save.Saver
	notice  notice
	screen  screen

	firstViews view.Options // for the source that follows a source.Opening

	title    *string // shown in place of the source's, if it is not nil
	noMouse  bool
	still    bool      // nobody is at the keys, so jobs run at once and timers never
	commands []tea.Cmd // for Bubble Tea, gathered while one message is routed
	err      error     // ends the program
}

// Options say how the terminal is used. The zero value makes the most of it.
type Options struct {
	Style   display.Style
	NoMouse bool
}

func newModel(options Options) *Model {
	return &Model{screen: screen{Display: display.New(options.Style)}, noMouse: options.NoMouse}
}

// New returns the screen for a source. The model owns the source from then on,
// and New closes it if the options are wrong.
func New(from source.Source, views view.Options, options Options) (*Model, error) {
	m := newModel(options)
	if _, isOpening := from.(*source.Opening); isOpening {
		m.firstViews = views
		views = view.Options{}
	}
	return m, m.use(from, views)
}

// NewCourse returns the screen for lessons.
// It opens on the lesson at index first, or on the menu if that is -1.
func NewCourse(course *lesson.Course, first int, options Options) (*Model, error) {
	m := newModel(options)
	m.course = course
	m.route(m.course.Start(first))
	return m, m.err
}

// use switches to a source, with fresh views.
func (m *Model) use(next source.Source, options view.Options) error {
	views, err := view.NewSet(next.Snapshot(), options)
	if err != nil {
		return errors.Join(err, next.Close())
	}
	old := m.source
	m.source = next
	m.views = views
	if old == nil || old == next {
		return nil
	}
	return old.Close()
}

// Init implements tea.Model.
func (m *Model) Init() tea.Cmd {
	_, start := m.Update(nil)
	return tea.Batch(tea.RequestBackgroundColor, start)
}

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (model tea.Model, cmd tea.Cmd) {
	defer fault.Catch(func(err error) {
		m.err = err
		model, cmd = m, tea.Quit
	})
	m.route(msg)
	if m.err == nil {
		m.startDueWork()
	}
	m.route(m.screen.redraw(m.draw))

	cmd = tea.Batch(m.commands...)
	m.commands = nil
	return m, cmd
}

// View implements tea.Model.
func (m *Model) View() tea.View {
	shown := tea.NewView(m.screen.frame.Text)
	shown.AltScreen = true
	shown.Cursor = m.screen.frame.Cursor
	shown.Images = m.screen.images
	if !m.noMouse {
		shown.MouseMode = tea.MouseModeAllMotion
	}
	return shown
}

// route delivers a message, and every answer to it, before it returns.
func (m *Model) route(msg tea.Msg) {
	switch msg := msg.(type) {
	case nil:
	case event.All:
		for _, each := range msg {
			m.route(each)
		}
	case job.Job:
		m.startJob(msg)
	case job.Timer:
		m.commands = append(m.commands, msg.Command())
	case tea.Cmd:
		m.commands = append(m.commands, msg)
	case tea.KeyPressMsg:
		m.press(msg)
	case tea.MouseMsg:
		m.useMouse(msg)
	case tea.PasteMsg:
		m.paste(msg)
	case overlay.Open:
		m.overlay = msg.Overlay
	case overlay.Close:
		m.overlay = nil
	case lesson.SceneOpened:
		m.route(event.FatalIf(m.use(cmp.Or(msg.Source, m.source), msg.Views)))
	case source.Opened:
		m.route(event.All{event.FatalIf(m.use(msg.Source, m.firstViews)), event.Redraw{}})
	case event.Failed:
		m.complain(msg.Err)
	case event.Fatal:
		m.err = cmp.Or(m.err, msg.Err) // later errors only follow from the first
		m.commands = append(m.commands, tea.Quit)
	case tea.QuitMsg:
		m.commands = append(m.commands, tea.Quit)
	default:
		m.broadcast(msg)
	}
}

// broadcast offers a message to the parts, in the order in which data flows through them.
// An overlay gets only keys, pasted text and the mouse.
func (m *Model) broadcast(msg tea.Msg) {
	m.route(m.screen.update(msg))
	answer := m.source.Update(msg)
	m.showSnapshot()
	m.route(answer)
	m.route(m.views.Update(msg))
	for _, repeater := range m.repeaters() {
		m.route(repeater.Update(msg))
	}
	if m.course != nil {
		m.route(m.course.Update(msg, m.onScreen()))
	}
	m.route(m.saver.Update(msg))
	m.route(m.notice.update(msg))
}

// showSnapshot hands the views the source's draws. It follows anything that may have changed
// those, so that no message finds the views with a snapshot that is out of date.
func (m *Model) showSnapshot() { m.route(m.views.Show(m.source.Snapshot())) }

func (m *Model) press(msg tea.KeyPressMsg) {
	m.notice.clear()
	m.screen.urgent = true
	if m.overlay != nil && !slices.Contains(keysOverOverlays, msg.String()) {
		m.route(m.overlay.Update(msg))
	} else {
		answer := keys.Press(m.keys(m.focus()), msg)
		m.showSnapshot()
		m.route(answer)
	}
	m.saver.KeyHandled()
}

func (m *Model) useMouse(msg tea.MouseMsg) {
	_, isMotion := msg.(tea.MouseMotionMsg)
	m.screen.urgent = m.screen.urgent || !isMotion
	if _, isPress := msg.(tea.MouseClickMsg); isPress {
		m.notice.clear()
	}
	if m.overlay == nil {
		m.route(m.pointer.Update(msg, &m.screen.frame))
		return
	}
	m.screen.stale = m.screen.stale || msg.Mouse().Button != tea.MouseNone
	m.route(m.overlay.Update(msg))
}

func (m *Model) paste(msg tea.PasteMsg) {
	if m.overlay != nil {
		m.screen.urgent = true
		m.route(m.overlay.Update(msg))
	}
}

func (m *Model) complain(err error) {
	if m.still {
		m.route(event.Fatal{Err: err})
		return
	}
	if inFlag, ok := errors.AsType[*usage.FlagError](err); ok {
		err = inFlag.Err // a key made this setting, so no flag was typed
	}
	m.route(event.Notice{Sentence: status.Bad(err.Error())})
}

func (m *Model) startJob(j job.Job) {
	if m.still {
		m.route(j.Run())
	} else {
		m.commands = append(m.commands, job.Command(j))
	}
}

// startDueWork keeps the draws coming and the estimates up to date.
func (m *Model) startDueWork() {
	m.route(m.source.Due())
	version := m.source.Snapshot().Version
	for _, repeater := range m.repeaters() {
		m.route(repeater.Due(version))
	}
}

func (m *Model) repeaters() []*job.Repeater {
	return slices.Concat(m.source.Repeaters(), m.views.Repeaters())
}

// focus is what the source needs to know of the screen.
func (m *Model) focus() source.Focus {
	focus := m.views.Focus()
	focus.Width = m.screen.Width
	focus.Still = m.still
	focus.HasMouse = !m.noMouse
	return focus
}

// onScreen is what a lesson needs to know of the screen.
func (m *Model) onScreen() lesson.OnScreen {
	player, _ := m.source.(source.Player)
	return lesson.OnScreen{
		Player:          player,
		ViewWasChanged:  m.views.WasChanged(),
		Snapshot:        m.source.Snapshot(),
		ViewScrolls:     m.views.Scrolls(),
		ViewExperiments: m.views.Experiments(),
	}
}
