package ui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"mixwell/ui/plot"
)

// binding is a key or a pair of opposite keys: what they do, and what help says of them.
type binding struct {
	key.Binding
	brief string // for the bottom line; empty keeps it off there
	pair  bool
	do    func(direction int) tea.Cmd
}

func bind(shown, brief, full string, do func(int) tea.Cmd, keys ...string) binding {
	return binding{Binding: key.NewBinding(key.WithKeys(keys...), key.WithHelp(shown, full)), brief: brief, do: do}
}

// bindPair takes keys two by two: one that goes forward, then one that goes back.
func bindPair(shown, brief, full string, do func(direction int) tea.Cmd, keys ...string) binding {
	b := bind(shown, brief, full, do, keys...)
	b.pair = true
	return b
}

func (b binding) direction(msg tea.KeyPressMsg) int {
	if b.pair && slices.Index(b.Keys(), msg.String())%2 == 1 {
		return -1
	}
	return 1
}

// simply makes an action of one that starts no work.
func (m *Model) simply(do func(direction int)) func(int) tea.Cmd {
	return func(direction int) tea.Cmd {
		do(direction)
		m.hurry()
		return nil
	}
}

var (
	interrupt = key.NewBinding(key.WithKeys("ctrl+c"))
	suspend   = key.NewBinding(key.WithKeys("ctrl+z"))
)

func cycle(i, direction, n int) int { return ((i+direction)%n + n) % n }

func (m *Model) allBindings() []binding {
	var bindings []binding
	if m.course != nil {
		bindings = m.course.bindings()
	}
	bindings = slices.Concat(bindings, m.source.bindings(), []binding{
		bindPair("tab", "view", "next view; shift+tab: back", m.simply(func(d int) { m.view = cycle(m.view, d, len(m.views)) }), "tab", "shift+tab"),
		bindPair("v V", "", "next, previous variable", m.simply(m.nextVariable), "v", "V"),
		bind("/", "", "search the variables", func(int) tea.Cmd { return m.pickVariable() }, "/"),
		bindPair("j k", "", "scroll; also pgdn pgup", m.simply(m.scroll), "j", "k"),
		bindPair("", "", "", m.simply(func(d int) { m.scroll(d * max(m.screen.height-10, 1)) }), "pgdown", "pgup"),
		bind("z", "", "trace: both, latest, whole", m.simply(func(int) { m.zoom = (m.zoom + 1) % zooms }), "z"),
		bind("h", "", "histogram", m.simply(func(int) { m.histogram = !m.histogram }), "h"),
		bind("g", "", "lines, braille or ascii", m.simply(func(int) { m.glyphs = plot.GlyphStyles[cycle(int(m.glyphs), 1, len(plot.GlyphStyles))] }), "g"),
		bind("p", "", "save a picture", func(int) tea.Cmd { return m.savePicture() }, "p"),
		bind("ctrl+z", "", "suspend", func(int) tea.Cmd { return m.suspend() }, "ctrl+z"),
		bind("?", "help", "this help", m.simply(func(int) { m.overlay = &helpPage{m: m} }), "?"),
		bind("q", "quit", "quit; also ctrl+c", func(int) tea.Cmd { return m.quit() }, "q", "ctrl+c"),
	})
	return slices.DeleteFunc(bindings, func(b binding) bool { return m.lanes != nil && (b.Keys()[0] == "tab" || b.Keys()[0] == "z") })
}

func (m *Model) nextVariable(direction int) {
	if m.record != nil {
		m.variable = cycle(m.variable, direction, len(m.record.Names))
	}
}

// scroll moves down the lesson's text, or else down the variables from worst to best.
func (m *Model) scroll(rows int) {
	if m.course != nil && m.viewName() != "table" {
		m.course.scroll += rows
	} else if m.report != nil {
		order := m.report.Order
		m.variable = order[max(0, min(slices.Index(order, m.variable)+rows, len(order)-1))]
	}
}

func (m *Model) helper() help.Model {
	h, theme := help.New(), m.screen.theme
	h.ShortSeparator, h.Styles = "  ", help.Styles{ShortKey: theme.Style(plot.Strong), ShortDesc: theme.Style(plot.Faint)}
	return h
}

func (m *Model) hints(pairs ...string) string {
	var bindings []key.Binding
	for pair := range slices.Chunk(pairs, 2) {
		bindings = append(bindings, key.NewBinding(key.WithKeys(pair[0]), key.WithHelp(pair[0], pair[1])))
	}
	return " " + m.helper().ShortHelpView(bindings)
}

var arrowNames = strings.NewReplacer("←→", "left/right", "↑↓", "up/down", "→", "right")

// keyName spells out arrows in ASCII, where < and > are keys of their own.
func (m *Model) keyName(b binding) string {
	if m.glyphs == plot.ASCII {
		return arrowNames.Replace(b.Help().Key)
	}
	return b.Help().Key
}

// keyHints is the bottom line. Where it is short of room, help and quit are the last to go.
func (m *Model) keyHints() string {
	var pairs []string
	for _, b := range m.bindings {
		if b.brief != "" {
			pairs = append(pairs, m.keyName(b), b.brief)
		}
	}
	s := &m.screen
	if wanted := fmt.Sprint(s.width, pairs); s.footerFor != wanted {
		for s.footer, s.footerFor = m.hints(pairs...), wanted; lipgloss.Width(s.footer) > s.width && len(pairs) > 4; s.footer = m.hints(pairs...) {
			last := len(pairs) - 6
			if pairs[last] == "tab" && last > 4 {
				last -= 2
			}
			pairs = slices.Delete(pairs, last, last+2)
		}
	}
	return s.footer
}
