package frame

import (
	"slices"

	"mixwell/ui/plot"
	"mixwell/ui/status"
)

// captions returns the lines under the panes: the figures, then any details, then the sentences.
// On a live screen their number depends only on the size, so that the panes do not jump.
func captions(content *Content, body plot.Rect) []plot.Line {
	d := &content.Description
	width := body.W - 2
	figureRows, sentenceRows := captionRows(body, content.Page != nil)

	var lines []plot.Line
	switch {
	case d.Compact:
		lines = plot.Flow(d.RunFigures, width)[:1]
		sentenceRows = min(sentenceRows, 1)
	case figureRows == 1:
		lines = plot.Flow(slices.Concat(d.RunFigures, d.VariableFigures), width)[:1]
	default:
		both := slices.Concat(plot.Flow(d.RunFigures, width), plot.Flow(d.VariableFigures, width))
		lines = exactly(figureRows, both)
	}
	details := plot.Flow(d.Details, width)
	lines = append(lines, details[:min(len(details), body.H/10)]...)

	sentences := d.Sentences
	hasNotice := content.Notice != (status.Sentence{})
	if hasNotice {
		sentences = slices.Concat([]status.Sentence{content.Notice}, sentences)
	}
	if content.Still {
		sentenceRows = max(sentenceRows, len(wrapAll(sentences, width, 0)))
	}
	wrapped := wrapAll(sentences, width, sentenceRows)
	if hasNotice && sentenceRows == 0 { // a notice must be seen, so it covers the last line
		lines[len(lines)-1] = wrapped[0]
	}
	return append(lines, exactly(sentenceRows, wrapped)...)
}

// captionRows shares out the rows. A narrow screen needs more, and a tall one can spare them.
func captionRows(body plot.Rect, inLesson bool) (figures, sentences int) {
	const widthForOneLine = 114
	if body.W < plot.SideBySideWidth && body.H >= 26 {
		return 3, 3
	}
	figures = 1
	if body.W < widthForOneLine && body.H >= 18 {
		figures = 2
	}
	if inLesson && body.H < 28 { // the lesson's own text needs the room
		return figures, 0
	}
	return figures, 2
}

// wrapAll wraps sentences. One that begins on the last of the rows is left on
// one line, so that it is drawn with an ellipsis instead of seeming to end there.
func wrapAll(sentences []status.Sentence, width, rows int) []plot.Line {
	var lines []plot.Line
	for _, sentence := range sentences {
		mark := plot.Span{Text: sentence.Mark + " ", Ink: sentence.Ink}
		if len(lines)+1 == rows {
			lines = append(lines, plot.Line{mark, {Text: sentence.Text}})
		} else {
			lines = append(lines, plot.Wrap(mark, sentence.Text, plot.Plain, width)...)
		}
	}
	return lines
}

// exactly cuts lines to so many rows, or adds empty ones.
func exactly(rows int, lines []plot.Line) []plot.Line {
	return append(lines, make([]plot.Line, rows)...)[:rows]
}
