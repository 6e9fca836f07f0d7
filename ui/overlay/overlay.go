// Package overlay has what opens over the panes and takes the keys and the mouse: pickers,
// the editor, the sketchpad and help.
package overlay

import (
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"mixwell/ui/plot"
)

// Overlay is open from an Open message until a Close message.
type Overlay interface {
	// Update takes a key, pasted text or a mouse event, and returns a message for the root or nil.
	Update(msg tea.Msg) tea.Msg
	// Rows returns how many of the rows available it covers, from the bottom up.
	Rows(available int) int
	// Draw draws it in r. It returns the screen's bottom line, and the cursor or nil.
	Draw(c *plot.Canvas, r plot.Rect) (bottomLine string, cursor *tea.Cursor)
}

// Open is the message that opens an overlay.
type Open struct{ Overlay Overlay }

// Close is the message that closes the overlay.
type Close struct{}

// keyName returns the name of the key that a message is about, or "" if it is not a key.
func keyName(msg tea.Msg) string {
	if press, ok := msg.(tea.KeyPressMsg); ok {
		return press.String()
	}
	return ""
}

func newInput(prompt string) textinput.Model {
	input := textinput.New()
	input.Prompt = prompt
	input.SetVirtualCursor(false)
	input.KeyMap.Paste.SetEnabled(false) // the terminal's own paste works, over ssh too
	input.Focus()
	return input
}

// fitInput gives an input the theme's colours, and room for so many characters.
func fitInput(input *textinput.Model, theme *plot.Theme, width int) {
	style := textinput.StyleState{
		Prompt:      theme.Style(plot.Accent),
		Placeholder: theme.Style(plot.Frame),
	}
	cursor := textinput.CursorStyle{Blink: true}
	input.SetStyles(textinput.Styles{Focused: style, Blurred: style, Cursor: cursor})
	input.SetWidth(width)
	input.SetCursor(input.Position()) // this scrolls the text for the new width
}

// cursorAt returns the cursor of an input that is drawn from the given cell.
func cursorAt(input *textinput.Model, x, y int) *tea.Cursor {
	cursor := input.Cursor()
	cursor.X += x
	cursor.Y += y
	return cursor
}
