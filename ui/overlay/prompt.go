package overlay

import (
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"mixwell/internal/words"
	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// Prompt asks for one short value.
type Prompt struct {
	title     string
	input     textinput.Model
	accept    func(text string) (tea.Msg, error)
	errorText string
}

// NewPrompt returns a prompt that shows an example until something is typed. On enter, accept
// turns the text into a message for the root. If it returns an error, the prompt stays open.
func NewPrompt(title, example string, accept func(text string) (tea.Msg, error)) *Prompt {
	p := &Prompt{title: title, input: newInput("› "), accept: accept}
	p.input.Placeholder = "such as " + example
	return p
}

// Update implements Overlay.
func (p *Prompt) Update(msg tea.Msg) tea.Msg {
	if _, isMouse := msg.(tea.MouseMsg); isMouse {
		return nil
	}
	switch keyName(msg) {
	case "esc":
		return Close{}
	case "enter":
		return p.submit()
	}
	p.input, _ = p.input.Update(msg)
	p.errorText = ""
	return nil
}

func (p *Prompt) submit() tea.Msg {
	text := strings.TrimSpace(p.input.Value())
	if text == "" {
		return Close{}
	}
	answer, err := p.accept(text)
	if err != nil {
		p.errorText = words.Plain(err.Error())
		return nil
	}
	return event.All{Close{}, answer}
}

// Rows implements Overlay.
func (*Prompt) Rows(int) int { return 4 }

// Draw implements Overlay.
func (p *Prompt) Draw(c *plot.Canvas, r plot.Rect) (string, *tea.Cursor) {
	inside := r.Inside()
	fitInput(&p.input, c.Theme, inside.W-plot.Width(p.input.Prompt)-1)
	c.Paste(inside.X, inside.Y, p.input.View())
	panel := plot.Panel{Rect: r, Title: p.title}
	if p.errorText != "" {
		panel.Lines = []plot.Line{nil, {{Text: "✗ ", Ink: plot.Bad}, {Text: p.errorText}}}
	}
	c.Draw(panel)
	hints := keys.HintLine(c.Theme,
		keys.Hint{Label: "enter", Text: "set"},
		keys.Hint{Label: "esc", Text: "back"},
	)
	return hints, cursorAt(&p.input, inside.X, inside.Y)
}
