package ui

import (
	"cmp"
	"errors"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"mixwell/internal/run"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler/syntax"
	"mixwell/ui/plot"
)

const editorRows = 7

// editor is the form for typing a density. The chain runs on behind it, and is replaced only by a formula that works.
type editor struct {
	s       *sampling
	fields  [2]textinput.Model // the formula, and the bounds
	focus   int
	log     bool
	fault   string
	caret   int // the column of the fault in the formula, from 1; 0 is none
	working bool
}

func (s *sampling) openEditor() tea.Cmd {
	given := s.session.Plan.Given
	e := &editor{s: s, log: given.LogDensity != "", fields: [2]textinput.Model{s.m.newInput(""), s.m.newInput("")}}
	if formula := cmp.Or(given.Density, given.LogDensity); formula != "" {
		e.fields[0].SetValue(formula)
		e.fields[1].SetValue(strings.Join(given.Bounds, " "))
	}
	s.m.overlay = e
	return nil
}

func (e *editor) update(msg tea.Msg) tea.Cmd {
	press, _ := msg.(tea.KeyPressMsg)
	switch press.String() {
	case "esc":
		e.s.m.overlay = nil
	case "tab", "shift+tab", "up", "down":
		e.focus = 1 - e.focus
	case "ctrl+l":
		e.log = !e.log
	case "enter":
		return e.submit()
	default:
		e.fields[e.focus], _ = e.fields[e.focus].Update(msg)
		e.fault, e.caret = "", 0
	}
	return nil
}

func (e *editor) submit() tea.Cmd {
	m, old := e.s.m, e.s.session.Plan
	formula := e.fields[0].Value()
	if e.working || strings.TrimSpace(formula) == "" {
		return nil
	}
	settings := old.WithoutDensity()
	if settings.Density = formula; e.log {
		settings.Density, settings.LogDensity = "", formula
	}
	if settings.Bounds = strings.Fields(strings.ReplaceAll(e.fields[1].Value(), ",", " ")); old.Given.Source() != "model" {
		settings.Data = old.Given.Data
	}
	e.working = true
	return m.background(func() done {
		session, err := newSession(settings.Plan(run.ToWatch))
		if err == nil {
			err = session.Plan.Rehearse()
		}
		return func() tea.Cmd {
			e.working, m.screen.stale = false, true
			if m.overlay == e && err != nil {
				e.blame(err)
			} else if m.overlay == e {
				m.overlay = nil
				e.s.replace(session)
			}
			return nil
		}
	})
}

func (e *editor) blame(err error) {
	e.fault, e.focus = err.Error(), 0
	if flag, ok := errors.AsType[*usage.FlagError](err); ok {
		if e.fault = flag.Err.Error(); flag.Flag == "bounds" {
			e.focus = 1
		}
	}
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		_, e.caret = mistake.LineColumn()
		e.fault = mistake.Message
	}
	e.fault = strings.NewReplacer("--bounds", "bounds", "--log-density", "ctrl+l").Replace(words.Plain(e.fault))
}

func (e *editor) draw(c *plot.Canvas, body plot.Rect) string {
	const labelWidth = 14
	_, form := body.Top(body.H - editorRows)
	labels, examples := [2]string{"density", "bounds"}, [2]string{"such as exp(-x^2) * (2 + sin(5*x))", "none; or 0:inf, or x=0:1 y=0:inf"}
	if e.log {
		labels[0], examples[0] = "log density", "such as -x^2/2"
	}
	panel := plot.Panel{Rect: form, Title: "Type a density", Lines: make([]plot.Line, 3)}
	room := form.W - labelWidth - 5
	for i := range e.fields {
		text, cursor := []rune(words.Plain(e.fields[i].Value())), e.fields[i].Position()
		from := max(cursor-room+2, 0)
		line := plot.Line{{Text: "  " + labels[i] + strings.Repeat(" ", labelWidth-2-len(labels[i])), Ink: plot.Faint}, {Text: string(text[from:])}}
		if len(text) == 0 {
			line[1] = plot.Span{Text: examples[i], Ink: plot.Frame}
		}
		if i == e.focus {
			line[0] = plot.Span{Text: "›" + line[0].Text[1:], Ink: plot.Accent}
			e.s.m.screen.cursor = tea.NewCursor(form.X+2+labelWidth+plot.Width(string(text[from:cursor])), form.Y+1+2*i)
		}
		if panel.Lines[2*i] = line; i == 0 && e.caret > from {
			panel.Lines[1] = plot.Line{{Text: strings.Repeat(" ", labelWidth+e.caret-1-from) + "^", Ink: plot.Bad}}
		}
	}
	if e.fault != "" {
		panel.Lines = append(panel.Lines, plot.Wrap(plot.Span{Text: "✗ ", Ink: plot.Bad}, e.fault, plot.Plain, form.W-4)...)
	} else if e.working {
		panel.Note = "working"
	}
	c.Draw(&panel)
	return e.s.m.hints("enter", "run", "tab", "next field", "ctrl+l", "log or not", "esc", "back")
}
