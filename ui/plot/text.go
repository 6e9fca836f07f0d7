package plot

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Span is text in one ink.
type Span struct {
	Text string
	Ink  Ink
}

// Line is a line of text.
type Line []Span

// Width returns the number of cells that the line takes.
func (l Line) Width() (cells int) {
	for _, span := range l {
		cells += Width(span.Text)
	}
	return cells
}

// String returns the line's text.
func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Width returns the number of cells that text takes.
func Width(text string) (cells int) {
	for _, r := range text {
		cells += runeWidth(r)
	}
	return cells
}

func runeWidth(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	return ansi.StringWidth(string(r))
}

func spaces(n int) string { return strings.Repeat(" ", n) }

// Wrap breaks text into lines of one ink. The first line starts with lead, and the others are
// indented by the width of lead.
func Wrap(lead Span, text string, ink Ink, width int) []Line {
	indent := Width(lead.Text)
	var lines []Line
	for line := range strings.SplitSeq(Fold(text, width-indent), "\n") {
		lines = append(lines, Line{lead, {Text: line, Ink: ink}})
		lead = Span{Text: spaces(indent)}
	}
	return lines
}

// Fold puts line breaks in text so that it fits in a width. It breaks at spaces but not at
// hyphens, so that a flag such as --step-size stays whole.
func Fold(text string, width int) string {
	const nonBreakingHyphen = "\u2011"
	text = strings.ReplaceAll(text, "-", nonBreakingHyphen)
	text = ansi.Wrap(text, max(width, 1), "")
	return strings.ReplaceAll(text, nonBreakingHyphen, "-")
}

// Flow sets items side by side, and starts a new line whenever the next one does not fit.
func Flow(items []Line, width int) []Line {
	const gap = "   "
	var lines []Line
	for _, item := range items {
		last := len(lines) - 1
		fits := last >= 0 && lines[last].Width()+len(gap)+item.Width() <= width
		if fits {
			lines[last] = append(lines[last], Span{Text: gap})
			lines[last] = append(lines[last], item...)
		} else {
			lines = append(lines, slices.Clone(item))
		}
	}
	return lines
}
