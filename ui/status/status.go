// Package status holds the words around the panes: the title, the figures and the sentences.
package status

import (
	"slices"
	"strings"

	"mixwell/sampler/diag"
	"mixwell/ui/plot"
)

// Description is what a source says about its draws.
type Description struct {
	Title string
	// Scope is what a picture without that title must still say, such as that it is of the prior.
	Scope           string
	Seed            string // empty if there is none
	State           string // such as "paused"
	RunFigures      []plot.Line
	VariableFigures []plot.Line // of the chosen variable
	Details         []plot.Line // more items, on lines of their own
	Sentences       []Sentence
	// Compact asks for only one line of the run's figures and one sentence.
	Compact bool
	// IsPruned is set by KeepFigures. No room is then kept for other figures, or for the seed.
	IsPruned bool
}

// KeepFigures leaves only those with the given names.
func (d *Description) KeepFigures(names []string) {
	isUnwanted := func(item plot.Line) bool {
		return !slices.Contains(names, strings.TrimSpace(item[0].Text))
	}
	d.RunFigures = slices.DeleteFunc(d.RunFigures, isUnwanted)
	var variable plot.Line // its name, which may stand before its first figure
	if all := d.VariableFigures; len(all) > 0 && all[0][0].Ink != plot.Faint {
		variable, all[0] = all[0][:1], all[0][1:]
	}
	d.VariableFigures = slices.DeleteFunc(d.VariableFigures, isUnwanted)
	if len(d.VariableFigures) > 0 {
		d.VariableFigures[0] = slices.Concat(variable, d.VariableFigures[0])
	}
	d.IsPruned = true
}

// FiguresText returns the figures and the seed as one line of plain text.
func (d Description) FiguresText() string {
	var items []string
	for _, item := range slices.Concat(d.RunFigures, d.VariableFigures) {
		items = append(items, item.String())
	}
	if d.Seed != "" {
		items = append(items, "seed "+d.Seed)
	}
	return strings.Join(items, plot.ItemGap)
}

// Caption is the text under a saved picture.
func (d Description) Caption() []string {
	return append([]string{d.FiguresText()}, d.Warnings()...)
}

// BareCaption is the text under a picture that has neither the title nor the figures.
func (d Description) BareCaption() []string {
	if d.Scope == "" {
		return d.Warnings()
	}
	return append([]string{d.Scope}, d.Warnings()...)
}

// Warnings are what even the barest picture must say: that its draws are not yet to be trusted.
func (d Description) Warnings() []string {
	var warnings []string
	for _, sentence := range d.Sentences {
		if sentence.Ink == plot.Bad || sentence.Mark == pendingMark {
			warnings = append(warnings, sentence.Text)
		}
	}
	return warnings
}

// Item is a named value. Any asides follow it in brackets.
func Item(name, value string, asides ...string) plot.Line {
	line := plot.Line{{Text: name + " ", Ink: plot.Faint}, {Text: value, Ink: plot.Strong}}
	for _, aside := range asides {
		line = append(line, plot.Span{Text: " (" + aside + ")", Ink: plot.TruthLine})
	}
	return line
}

// Meter is a small progress bar.
func Meter(done float64) string {
	const cells = 8
	full := max(min(int(done*cells), cells), 0)
	return strings.Repeat("█", full) + strings.Repeat("░", cells-full)
}

// Sentence is a statement under the panes, after a mark in the ink of its news.
type Sentence struct {
	Mark string
	Ink  plot.Ink
	Text string
}

// Good is a sentence of good news.
func Good(text string) Sentence { return Sentence{Mark: "✓", Ink: plot.Good, Text: text} }

// Bad is a sentence of bad news.
func Bad(text string) Sentence { return Sentence{Mark: "✗", Ink: plot.Bad, Text: text} }

const pendingMark = "…"

// Pending is a sentence about something that has yet to finish.
func Pending(text string) Sentence {
	return Sentence{Mark: pendingMark, Ink: plot.Warn, Text: text}
}

// Remark is a sentence that is neither good nor bad.
func Remark(text string) Sentence { return Sentence{Mark: "·", Ink: plot.Faint, Text: text} }

// Verdict is the sentence that gives a verdict.
func Verdict(verdict diag.Verdict) Sentence {
	switch verdict.Level {
	case diag.Converged:
		return Good(verdict.Text)
	case diag.Failing:
		return Bad(verdict.Text)
	default:
		return Pending(verdict.Text)
	}
}
