package overlay

import (
	"errors"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"mixwell/internal/config"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler/syntax"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// The editor's fields.
const (
	formulaField = iota
	boundsField
	fieldCount
)

// Editor is the form for typing a density. The chain runs on behind it.
type Editor struct {
	fields  [fieldCount]textinput.Model
	focused int
	isLog   bool     // the formula is of the log density
	data    []string // the files that the formula may take data from
	rows    int      // of those data

	waiting     bool // for the density to be tried
	closed      bool
	errorText   string
	errorColumn int // in the formula, from 1; zero if the error is not at one place
}

// DensityTyped is the message that the editor sends on enter. Whoever
// tries the density answers with the editor's Reject, or with a Close message.
type DensityTyped struct {
	Editor  *Editor
	Density config.Density
}

// NewEditor returns the form, filled in with the current density if that is a formula.
func NewEditor(current config.Density) *Editor {
	e := &Editor{isLog: current.Kind == config.LogFormula}
	for i := range e.fields {
		e.fields[i] = newInput("")
	}
	if current.IsFormula() {
		e.fields[formulaField].SetValue(current.Text)
		e.fields[boundsField].SetValue(strings.Join(current.BoundsText(), " "))
		e.data = current.Data
		e.rows = current.Rows
	}
	return e
}

// Closed reports whether the user has left the editor, and so no longer wants what was typed.
func (e *Editor) Closed() bool { return e.closed }

// Update implements Overlay.
func (e *Editor) Update(msg tea.Msg) tea.Msg {
	if _, isMouse := msg.(tea.MouseMsg); isMouse {
		return nil
	}
	switch keyName(msg) {
	case "esc":
		e.closed = true
		return Close{}
	case "tab", "shift+tab", "up", "down":
		e.focused = keys.Cycle(e.focused, 1, fieldCount)
	case "ctrl+l":
		e.isLog = !e.isLog
	case "enter":
		return e.submit()
	default:
		e.fields[e.focused], _ = e.fields[e.focused].Update(msg)
		e.errorText = ""
		e.errorColumn = 0
	}
	return nil
}

func (e *Editor) submit() tea.Msg {
	formula := e.fields[formulaField].Value()
	density := config.Density{Kind: config.Formula, Text: formula, Data: e.data, Rows: e.rows}
	if e.waiting || strings.TrimSpace(density.Text) == "" {
		return nil
	}
	if e.isLog {
		density.Kind = config.LogFormula
	}
	bounds := strings.ReplaceAll(e.fields[boundsField].Value(), ",", " ")
	for text := range strings.FieldsSeq(bounds) {
		bound, err := config.ParseBound(text)
		if err != nil {
			e.Reject(usage.InFlag("bounds", err))
			return nil
		}
		density.Bounds = append(density.Bounds, bound)
	}
	e.waiting = true
	return DensityTyped{Editor: e, Density: density}
}

// flagsAsFields rewords an error's advice for someone who is at this form.
var flagsAsFields = strings.NewReplacer("--bounds", "bounds", "--log-density", "ctrl+l")

// Reject shows why the density does not work, and moves to the field that is at fault.
func (e *Editor) Reject(err error) {
	e.waiting = false
	e.focused = formulaField
	message := err.Error()
	if flagErr, ok := errors.AsType[*usage.FlagError](err); ok {
		message = flagErr.Err.Error()
		if flagErr.Flag == "bounds" {
			e.focused = boundsField
		}
	}
	if syntaxErr, ok := errors.AsType[*syntax.Error](err); ok {
		message = syntaxErr.Message
		_, e.errorColumn = syntaxErr.LineColumn()
		if e.formulaScrolls() { // a caret could not be lined up with it, so the cursor points
			e.fields[formulaField].SetCursor(e.errorColumn - 1)
		}
	}
	e.errorText = flagsAsFields.Replace(words.Plain(message))
}

func (e *Editor) formulaScrolls() bool {
	formula := &e.fields[formulaField]
	return plot.Width(formula.Value()) > formula.Width()
}

// Rows implements Overlay.
func (*Editor) Rows(int) int { return 7 }

// labelWidth is the columns to the left of each field.
const labelWidth = 14

// Draw implements Overlay.
func (e *Editor) Draw(c *plot.Canvas, r plot.Rect) (string, *tea.Cursor) {
	formulaLabel := "density"
	e.fields[formulaField].Placeholder = "such as exp(-x^2) * (2 + sin(5*x))"
	if e.isLog {
		formulaLabel = "log density"
		e.fields[formulaField].Placeholder = "such as -x^2/2"
	}
	e.fields[boundsField].Placeholder = "none; or 0:inf, or x=0:1 y=0:inf"

	inside := r.Inside()
	left := inside.X + labelWidth
	rowOf := func(field int) int { return inside.Y + 2*field }
	for i := range e.fields {
		fitInput(&e.fields[i], c.Theme, inside.W-labelWidth-1)
		c.Paste(left, rowOf(i), e.fields[i].View())
	}

	panel := plot.Panel{Rect: r, Title: "Type a density"}
	panel.Lines = []plot.Line{
		e.label(formulaField, formulaLabel),
		e.caret(),
		e.label(boundsField, "bounds"),
	}
	if e.errorText != "" {
		mark := plot.Span{Text: "✗ ", Ink: plot.Bad}
		panel.Lines = append(panel.Lines, plot.Wrap(mark, e.errorText, plot.Plain, inside.W)...)
	} else if e.waiting {
		panel.Note = "working"
	}
	c.Draw(panel)

	hints := keys.HintLine(c.Theme,
		keys.Hint{Label: "enter", Text: "run"},
		keys.Hint{Label: "tab", Text: "next field"},
		keys.Hint{Label: "ctrl+l", Text: "log or not"},
		keys.Hint{Label: "esc", Text: "back"},
	)
	return hints, cursorAt(&e.fields[e.focused], left, rowOf(e.focused))
}

func (e *Editor) label(field int, text string) plot.Line {
	if field == e.focused {
		return plot.Line{{Text: "› " + text, Ink: plot.Accent}}
	}
	return plot.Line{{Text: "  " + text, Ink: plot.Faint}}
}

// caret is the line under the formula that points at its error.
func (e *Editor) caret() plot.Line {
	if e.errorColumn == 0 || e.formulaScrolls() {
		return nil
	}
	return plot.Line{{Text: strings.Repeat(" ", labelWidth+e.errorColumn-1) + "^", Ink: plot.Bad}}
}
