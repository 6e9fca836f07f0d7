package ui

import (
	"cmp"
	"io"

	"gonum.org/v1/plot/vg"

	"mixwell/internal/words"
	"mixwell/ui/plot"
	"mixwell/ui/view"
)

// Figure says how to draw the view on show, away from the screen.
type Figure struct {
	view.Framing
	Title *string // nil keeps the usual one

	Format        string   // png, svg, pdf or gif; empty for text
	Size          vg.Point // of a picture; zero is the one that suits it
	Columns, Rows int      // of text

	Notify func(note string) // as in plot.Picture

	cells plot.Rect // of a picture; zero is as many as suit it
}

// isForPaper reports whether a picture is to stand in a document, which has words of its own.
// It then goes without the run's title and figures.
func (f *Figure) isForPaper() bool { return f.Pane != "" || f.Title != nil || f.Format == "pdf" }

// Draw lays out a figure of the finished model, and returns the function that writes it.
func (m *Model) Draw(figure Figure) (func(io.Writer) error, error) {
	var text plot.Rect
	if figure.Format == "" {
		m.Still(figure.Columns, figure.Rows)
		text = m.screen.frame.Panes
	}
	if err := m.views.Frame(figure.Framing, text); err != nil {
		return nil, err
	}
	if figure.Limits != nil { // a limit may have changed the scale on which an estimate is made
		m.runOnce(m.views.Repeaters())
	}
	if figure.Format != "" {
		return m.picture(figure).Write, nil
	}
	m.title = figure.Title
	return func(w io.Writer) error {
		_, err := io.WriteString(w, m.Still(figure.Columns, figure.Rows))
		return err
	}, nil
}

// picture lays out the view on show. The result may be written on any goroutine.
func (m *Model) picture(figure Figure) *plot.Picture {
	focus := m.focus()
	focus.Still = true // whoever sees the picture has no keys to press
	description := m.source.Describe(focus)
	picture := &plot.Picture{
		Format:  figure.Format,
		Cells:   cmp.Or(figure.cells, m.views.PicturePage()),
		Size:    figure.Size,
		Title:   description.Title,
		Notify:  figure.Notify,
		Caption: description.Caption(),
	}
	if figure.isForPaper() {
		picture.Title = ""
		picture.Caption = description.BareCaption()
		picture.ForPrint = true
	}
	isOnePane := len(m.views.PicturePanels(picture.Cells)) == 1
	if figure.Title != nil && !isOnePane {
		picture.Title = words.Plain(*figure.Title)
	}
	if figure.Size != (vg.Point{}) {
		picture.FitCells()
	}
	picture.Panels = m.views.PicturePanels(picture.Cells)
	if figure.Title != nil && isOnePane {
		picture.Panels[0].Title = words.Plain(*figure.Title)
	}
	return picture
}
