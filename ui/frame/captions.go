package frame

import (
	"slices"

	"mixwell/ui/plot"
	"mixwell/ui/status"
)

// widthForOneLine is the width that the figures of the opening screen take.
const widthForOneLine = 112

// captions returns the lines under the panes: the figures, then any details, then the sentences.
// The figures and the sentences start with as few rows as they need. They keep any more that they
// come to need, so that the panes do not jump to and fro.
func (f *Frame) captions(content *Content, body plot.Rect) []plot.Line {
	d := &content.Description
	width := body.W - 2
	figureRows, sentenceRows := captionRows(body, content.Page != nil)

	figures := slices.Concat(d.RunFigures, d.VariableFigures)
	if d.Compact {
		figures = d.RunFigures
		figureRows = 1
		sentenceRows = min(sentenceRows, 1)
	}
	if content.IsStage && !content.Still {
		sentenceRows = 0
	}
	lines := plot.Flow(figures, width)
	if width < widthForOneLine && !d.IsPruned { // it would soon need a second
		f.figureRows = max(f.figureRows, 2)
	}
	if figureRows > 1 && max(len(lines), f.figureRows) > 1 {
		lines = slices.Concat(plot.Flow(d.RunFigures, width), plot.Flow(d.VariableFigures, width))
	}
	f.figureRows = max(f.figureRows, len(lines))
	if !d.IsPruned {
		f.figureRows = max(f.figureRows, 1)
	}
	if content.Page != nil && content.Page.WithholdsFigures() {
		lines = nil
		d.Sentences = nil
	}
	lines = exactly(min(figureRows, f.figureRows), lines)
	details := plot.Flow(d.Details, width)
	lines = append(lines, details[:min(len(details), body.H/10)]...)

	sentences := d.Sentences
	needed := len(wrapAll(sentences, width, 0))
	if content.Still {
		sentenceRows = max(sentenceRows, needed)
	} else {
		f.sentenceRows = max(f.sentenceRows, needed, 1)
		sentenceRows = min(sentenceRows, f.sentenceRows)
	}
	if content.Notice != (status.Sentence{}) {
		sentences = slices.Concat([]status.Sentence{content.Notice}, sentences)
		// A notice must be seen, so it may cover the last line of the figures.
		covered := min(max(len(wrapAll(sentences[:1], width, 0))-sentenceRows, 0), 1)
		lines = lines[:max(len(lines)-covered, 0)]
		sentenceRows += covered
	}
	return append(lines, exactly(sentenceRows, wrapAll(sentences, width, sentenceRows))...)
}

// captionRows returns the most rows for each.
// A narrow screen needs more, and a tall one can spare them.
func captionRows(body plot.Rect, inLesson bool) (figures, sentences int) {
	if body.W < plot.SideBySideWidth && body.H >= 26 {
		return 3, 3
	}
	figures = 1
	if body.H >= 18 {
		figures = 2
	}
	if inLesson && body.H < 28 { // the lesson's own text needs the room
		return figures, 0
	}
	return figures, 2
}

// wrapAll wraps sentences. If rows is not zero, whatever does not fit in so many is left on the
// last, so that it is drawn with an ellipsis instead of seeming to end there.
func wrapAll(sentences []status.Sentence, width, rows int) []plot.Line {
	var lines []plot.Line
	for _, sentence := range sentences {
		mark := plot.Span{Text: sentence.Mark + " ", Ink: sentence.Ink}
		for i, line := range plot.Wrap(mark, sentence.Text, plot.Plain, width) {
			if i > 0 && len(lines) == rows {
				lines[rows-1] = append(lines[rows-1], plot.Span{Text: " " + line[1].Text})
			} else {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// exactly cuts lines to so many rows, or adds empty ones.
func exactly(rows int, lines []plot.Line) []plot.Line {
	return append(lines, make([]plot.Line, rows)...)[:rows]
}
