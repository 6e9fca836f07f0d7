package ui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"mixwell/internal/words"
	"mixwell/ui/plot"
)

type choice struct{ name, about string }

// picker is a list to choose from, which typing narrows.
type picker struct {
	m       *Model
	title   string
	choices []choice
	shown   []int
	cursor  int
	input   textinput.Model
	// choose is given the choice's index, or -1 and the typed text if that matched nothing.
	choose    func(i int, typed string) tea.Cmd
	searching bool // every letter is for typing
	required  bool // there is nothing behind it, so to leave it is to quit
}

func (m *Model) newInput(prompt string) textinput.Model {
	input, theme := textinput.New(), m.screen.theme
	input.Prompt = prompt
	input.SetStyles(textinput.Styles{Focused: textinput.StyleState{Prompt: theme.Style(plot.Accent)}})
	input.KeyMap.Paste.SetEnabled(false) // the terminal's own paste works, over ssh too
	input.Focus()
	return input
}

func (m *Model) openPicker(title string, choices []choice, current int, choose func(int, string) tea.Cmd) *picker {
	p := &picker{m: m, title: title, choices: choices, input: m.newInput(" › "), choose: choose}
	p.narrow()
	p.cursor, m.overlay = max(current, 0), p
	return p
}

// narrow keeps the choices whose names hold the typed text, those that begin with it first.
func (p *picker) narrow() {
	typed := strings.ToLower(strings.TrimSpace(p.input.Value()))
	var others []int
	p.shown, p.cursor = nil, 0
	for i, c := range p.choices {
		switch name := strings.ToLower(c.name); {
		case name == typed:
			p.shown = slices.Insert(p.shown, 0, i)
		case strings.HasPrefix(name, typed):
			p.shown = append(p.shown, i)
		case strings.Contains(name, typed):
			others = append(others, i)
		}
	}
	p.shown = append(p.shown, others...)
}

func (p *picker) update(msg tea.Msg) tea.Cmd {
	pressed := ""
	if press, ok := msg.(tea.KeyPressMsg); ok && (len(press.Text) == 0 || !p.searching && p.input.Value() == "") {
		pressed = press.String()
	}
	page := max(p.m.screen.height-5, 1)
	if rows, moves := map[string]int{"down": 1, "j": 1, "tab": 1, "up": -1, "k": -1, "shift+tab": -1, "pgdown": page, "pgup": -page}[pressed]; moves {
		p.cursor = max(0, min(p.cursor+rows, len(p.shown)-1))
		return nil
	}
	switch {
	case pressed == "q" || pressed == "esc" && p.required:
		return p.m.quit()
	case pressed == "esc":
		p.m.overlay = nil
	case pressed == "enter" && len(p.shown) > 0:
		p.m.overlay = nil
		return p.choose(p.shown[p.cursor], "")
	case pressed == "enter" && !p.required:
		p.m.overlay = nil
		return p.choose(-1, p.input.Value())
	default:
		p.input, _ = p.input.Update(msg)
		p.narrow()
	}
	return nil
}

func (p *picker) draw(c *plot.Canvas, body plot.Rect) string {
	panel := plot.Panel{Rect: body, Title: p.title}
	from, to := pageOf(p.cursor, len(p.shown), body.H-2)
	widest := 0
	for _, i := range p.shown[from:to] {
		widest = max(widest, plot.Width(p.choices[i].name))
	}
	for row, i := range p.shown[from:to] {
		mark, ink, about := "  ", plot.Plain, plot.Faint
		if from+row == p.cursor {
			mark, ink, about = "› ", plot.Accent, plot.Plain
		}
		name := p.choices[i].name
		panel.Lines = append(panel.Lines, plot.Line{
			{Text: mark + name + strings.Repeat(" ", widest-plot.Width(name)+2), Ink: ink}, {Text: p.choices[i].about, Ink: about},
		})
	}
	if to-from < len(p.choices) {
		panel.Note = fmt.Sprintf("%s of %s", words.Count(to-from), words.Count(len(p.choices)))
	}
	if c.Draw(&panel); p.input.Value() != "" {
		p.input.SetWidth(body.W - 5)
		return p.input.View()
	}
	leave := []string{"esc", "back"}
	if p.required {
		leave = []string{"q", "quit"}
	}
	return p.m.hints(append([]string{"↑↓", "move", "enter", "choose", "type", "to search"}, leave...)...)
}

func (m *Model) pickVariable() tea.Cmd {
	if m.record == nil {
		return nil
	}
	report, names := m.report, m.record.Names
	choices, order := make([]choice, len(names)), make([]int, len(names))
	for i := range names {
		if order[i] = i; report == nil {
			choices[i].name = names[i]
			continue
		}
		s := &report.Variables[report.Order[i]]
		order[i], choices[i] = report.Order[i], choice{s.Name, fmt.Sprintf("R-hat %-6s  ESS %s", words.Rhat(s.Rhat), words.Whole(s.LeastESS()))}
	}
	epoch := m.epoch
	m.openPicker("Variables, worst first", choices, slices.Index(order, m.variable), func(i int, typed string) tea.Cmd {
		if i < 0 || epoch != m.epoch {
			return m.say("No variable matches " + words.Plain(typed) + ".")
		}
		m.variable = order[i]
		m.hurry()
		return nil
	}).searching = true
	return nil
}
