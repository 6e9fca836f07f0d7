package keys

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/key"
	"charm.land/lipgloss/v2"

	"mixwell/ui/plot"
)

// Hint is a key and a word or two on what it does.
type Hint struct {
	Label, Text string
	spared      bool // see Binding.SpareHint
}

// HintLine styles hints as a bottom line.
func HintLine(theme *plot.Theme, hints ...Hint) string {
	var bindings []key.Binding
	for _, hint := range hints {
		binding := key.NewBinding(key.WithKeys(hint.Label), key.WithHelp(hint.Label, hint.Text))
		bindings = append(bindings, binding)
	}
	line := help.New()
	line.ShortSeparator = "  "
	line.Styles = help.Styles{
		ShortKey:  theme.Style(plot.Strong),
		ShortDesc: theme.Style(plot.Faint),
	}
	return " " + line.ShortHelpView(bindings)
}

// Footer makes the bottom line from the bindings. It keeps the latest, since styling is slow.
type Footer struct {
	line  string
	hints []Hint
	theme *plot.Theme
	width int
}

// arrowNames spells out arrows for ASCII, where < and > would look like keys of their own.
var arrowNames = strings.NewReplacer("←→", "left/right", "↑↓", "up/down", "→", "right")

// Line returns the hints of as many bindings as fit a canvas.
func (f *Footer) Line(c *plot.Canvas, bindings []Binding) string {
	var hints []Hint
	for _, binding := range Listed(bindings) {
		if binding.Hint == "" {
			continue
		}
		hint := Hint{Label: binding.Label, Text: binding.Hint, spared: binding.SpareHint}
		if c.Glyphs == plot.ASCII {
			hint.Label = arrowNames.Replace(hint.Label)
		}
		hints = append(hints, hint)
	}
	if c.Theme != f.theme || c.Width != f.width || !slices.Equal(hints, f.hints) {
		*f = Footer{line: fit(c, slices.Clone(hints)), hints: hints, theme: c.Theme, width: c.Width}
	}
	return f.line
}

// fit drops hints from the right until the line fits. It never drops the last two,
// which are help and quit. A spared hint outlasts all but the first two.
func fit(c *plot.Canvas, hints []Hint) string {
	const alwaysKept, keptBeforeSpared = 2, 2
	for {
		line := HintLine(c.Theme, hints...)
		if lipgloss.Width(line) <= c.Width || len(hints) <= alwaysKept {
			return line
		}
		dropped := len(hints) - alwaysKept - 1
		if hints[dropped].spared && dropped > keptBeforeSpared {
			dropped--
		}
		hints = slices.Delete(hints, dropped, dropped+1)
	}
}
