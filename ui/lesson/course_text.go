package lesson

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"mixwell/ui/overlay"
	"mixwell/ui/plot"
)

// This file lays out the text of a page.

// layout is where the text was last drawn.
type layout struct {
	place   plot.Rect
	choices []plot.Rect // nil unless they are on offer
}

func (l *layout) choiceAt(cell image.Point) int {
	return slices.IndexFunc(l.choices, func(r plot.Rect) bool { return r.Contains(cell) })
}

// labelWidth is that of the words that stand before a question's paragraphs.
const labelWidth = 9

func label(text string, ink plot.Ink) plot.Span {
	return plot.Span{Text: fmt.Sprintf("%-*s", labelWidth, text), Ink: ink}
}

func paragraph(lead plot.Span, text string, width int) []plot.Line {
	const longestReadableLine = 100
	if text == "" {
		return nil
	}
	return plot.Wrap(lead, text, plot.Plain, min(width, longestReadableLine))
}

// question is the page's text before its explanation is asked for, wrapped to a width.
// What to try is held back until the learner has committed to an answer.
// The rectangles are those of any choices, from the top left of the text.
func (p *Page) question(v visit, width int) ([]plot.Line, []plot.Rect) {
	var lines []plot.Line
	for _, warning := range p.Warnings {
		lines = append(lines, paragraph(plot.Span{Text: "! ", Ink: plot.Warn}, warning, width)...)
	}
	lines = slices.Concat(lines,
		paragraph(plot.Span{}, p.Say, width),
		paragraph(label("Predict", plot.Warn), p.Predict, width),
	)
	switch {
	case v.answer != nil:
		lines = append(lines, paragraph(label("You say", plot.Accent), v.answer.Text, width)...)
	case p.Choices != nil:
		return p.withChoices(lines, width)
	case p.Number != nil:
		typing := plot.Line{label("You say", plot.Accent), {Text: v.typed + "_", Ink: plot.Strong}}
		if !strings.HasSuffix(v.typed, "%") {
			typing = append(typing, plot.Span{Text: p.Number.unit()})
		}
		hint := plot.Span{Text: "  type a number, then enter", Ink: plot.Faint}
		return append(lines, append(typing, hint)), nil
	}
	if p.Goal != nil {
		lines = append(lines, paragraph(label("Goal", plot.Warn), p.Goal.String(), width)...)
	}
	lines = append(lines, paragraph(label("Try", plot.Good), p.Try, width)...)
	return append(lines, v.standing.lines(width)...), nil
}

// withChoices adds them side by side as far as they fit, each after its digit.
func (p *Page) withChoices(lines []plot.Line, width int) ([]plot.Line, []plot.Rect) {
	const gap = "   "
	indent := label("", plot.Plain)
	var places []plot.Rect
	mayJoin := false // the last line is one of choices
	for i, choice := range p.Choices {
		digit := plot.Span{Text: strconv.Itoa(i+1) + ") ", Ink: plot.Accent}
		wrapped := plot.Wrap(digit, choice.Say, plot.Plain, width-labelWidth)
		last := len(lines) - 1
		mayJoin = mayJoin && len(wrapped) == 1
		if mayJoin && lines[last].Width()+len(gap)+wrapped[0].Width() <= width {
			x := lines[last].Width() + len(gap)
			places = append(places, plot.Rect{X: x, Y: last, W: wrapped[0].Width(), H: 1})
			lines[last] = slices.Concat(lines[last], plot.Line{{Text: gap}}, wrapped[0])
			continue
		}
		place := plot.Rect{X: labelWidth, Y: len(lines), H: len(wrapped)}
		for _, line := range wrapped {
			place.W = max(place.W, line.Width())
			lines = append(lines, slices.Insert(line, 0, indent))
		}
		places = append(places, place)
		mayJoin = len(wrapped) == 1
	}
	return lines, places
}

func (s standing) lines(width int) []plot.Line {
	switch {
	case s.isMet:
		return paragraph(label("✓ Met:", plot.Good), s.text(), width)
	case s.isMissed:
		return paragraph(plot.Span{Text: "✗ Missed: ", Ink: plot.Bad}, s.text(), width)
	case s.figures == "":
		return paragraph(label("Next", plot.Faint), s.text(), width)
	}
	return paragraph(label("So far", plot.Faint), s.text(), width)
}

// explanation begins with the response to the learner's own answer, or to their run.
func (p *Page) explanation(v visit, width int) []plot.Line {
	var lines []plot.Line
	respond := func(isGood bool, text string) {
		mark := plot.Span{Text: "✗ ", Ink: plot.Bad}
		if isGood {
			mark = plot.Span{Text: "✓ ", Ink: plot.Good}
		}
		lines = append(lines, paragraph(mark, text, width)...)
	}
	if v.answer != nil {
		respond(v.answer.IsRight, v.answer.Reply)
	}
	switch {
	case v.standing.isMet:
		respond(true, "You met the goal: "+v.standing.figures+".")
	case v.metBefore != "":
		respond(true, "You met the goal before: "+v.metBefore+".")
	case p.Goal != nil:
		respond(false, "You have not met the goal yet. N goes back to it.")
	}
	return append(lines, paragraph(plot.Span{}, p.Explain, width)...)
}

// longestText returns the most lines that the page can come to need.
func (p *Page) longestText(width int) (most int) {
	visits := []visit{{}}
	for i := range p.Choices {
		visits = append(visits, visit{answer: p.choose(i)})
	}
	if n := p.Number; n != nil {
		for _, reply := range []string{n.Right, n.TooLow, n.TooHigh} {
			usual := &Answer{Text: "1,000", Reply: "1,000 is close enough. " + reply}
			visits = append(visits, visit{answer: usual})
		}
	}
	for _, v := range visits {
		if p.Goal != nil {
			v.standing = standing{figures: "ESS"}
		}
		question, _ := p.question(v, width)
		most = max(most, len(question), len(p.explanation(v, width)))
	}
	return most
}

// Rows fits the longest of the page's texts, so that the scene holds still between them.
// The scene always keeps the larger part of the screen.
func (c *Course) Rows(body plot.Rect) int {
	if !c.HasScene() {
		return body.H
	}
	ruled := plot.Panel{Rect: body, Ruled: true}
	inside := ruled.Inside()
	return min(c.current().longestText(inside.W)+body.H-inside.H, body.H*2/5)
}

// Panel returns the page's text.
func (c *Course) Panel(r plot.Rect) plot.Panel {
	l, page := c.lessons[c.lesson], c.current()
	title := fmt.Sprintf("%s · page %d of %d", l.Title, c.page+1, len(l.Pages))
	p := plot.Panel{Rect: r, Title: title, Note: c.nextKeyNote(), Ruled: c.HasScene()}
	inside := p.Inside()
	lines, choices := page.question(c.visit, inside.W)
	if c.explaining {
		lines, choices = page.explanation(c.visit, inside.W), nil
	}
	c.scroll = overlay.ScrollText(&p, lines, c.scroll)
	for i := range choices {
		choices[i].X += inside.X
		choices[i].Y += inside.Y - c.scroll
	}
	c.layout = layout{place: r, choices: choices}
	return p
}

func (c *Course) nextKeyNote() string {
	page := c.current()
	switch {
	case !c.explaining && page.takesAnswer() && c.answer == nil:
		return "answer first, or n to be told"
	case !c.explaining && c.answer != nil:
		return "n: were you right, and why"
	case !c.explaining && page.hasExplanation():
		return "n: what happened, and why"
	case c.page+1 < len(c.lessons[c.lesson].Pages):
		return "n: next page"
	}
	return "n: back to the menu"
}
