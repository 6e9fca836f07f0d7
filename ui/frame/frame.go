// Package frame lays out one screen: the header, the panes, the captions and the bottom line.
package frame

import (
	"fmt"
	"image"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/overlay"
	"mixwell/ui/plot"
	"mixwell/ui/status"
)

// The least size at which there is anything to see.
const (
	MinWidth  = 40
	MinHeight = 14
)

// Content is what a frame shows.
type Content struct {
	Description status.Description
	Notice      status.Sentence // the zero value is none
	Tabs        []string
	CurrentTab  int
	// Panels lays out the view in a rectangle.
	Panels  func(plot.Rect) []plot.Panel
	Page    Page            // nil outside lessons
	Overlay overlay.Overlay // nil if none is open
	Hints   string          // the bottom line, already styled
	// Still is set if nobody is at the keys. There is then no bottom line, and no sentence is cut.
	Still bool
	// IsStage is set if the view should get every row that can be spared.
	IsStage bool
}

// Page is the text of a lesson, which goes under the captions.
type Page interface {
	// Rows returns how many rows of the body it needs.
	Rows(body plot.Rect) int
	Panel(r plot.Rect) plot.Panel
	// WithholdsFigures reports whether the captions must stay blank, lest they give an answer away.
	WithholdsFigures() bool
}

// Frame is a screen as it was drawn. It keeps where everything went,
// so that a position can be mapped back to a tab, or to a pane and a value.
type Frame struct {
	Text   string
	Cursor *tea.Cursor // nil is hidden
	Tabs   []Tab       // those that had room
	Panes  plot.Rect   // the cells that the view was given
	Areas  []plot.Area

	scene scene
	// The rows of captions that have been needed in this scene.
	figureRows, sentenceRows int
}

// scene is what must stay the same for the panes to hold still.
type scene struct {
	size  image.Point
	tab   int
	title string

	isStage bool
}

// Tab is where the name of a view was drawn.
type Tab struct {
	Name string
	plot.Rect
}

// Draw draws the content on a blank canvas. The panes keep the size that they had in the last
// frame, unless they must shrink, or the screen, the view or the run is another.
func Draw(c *plot.Canvas, content Content, last *Frame) Frame {
	f := Frame{scene: scene{
		size:  image.Pt(c.Width, c.Height),
		tab:   content.CurrentTab,
		title: content.Description.Title,

		isStage: content.IsStage,
	}}
	if last.scene == f.scene {
		f.figureRows = last.figureRows
		f.sentenceRows = last.sentenceRows
	}
	if c.Width < MinWidth || c.Height < MinHeight {
		text := fmt.Sprintf("Needs %d×%d; this is %d×%d.", MinWidth, MinHeight, c.Width, c.Height)
		c.Print(0, 0, c.Width, plot.Span{Text: text})
		f.Text = c.String()
		return f
	}
	_, body := plot.Rect{W: c.Width, H: c.Height}.Top(f.drawHeader(c, &content))
	if !content.Still {
		body.H--
	}
	bottomLine := content.Hints
	if content.Overlay == nil {
		f.drawBody(c, &content, body)
	} else {
		above, covered := body.Top(body.H - content.Overlay.Rows(body.H))
		if above.H > 0 {
			f.drawPanels(c, content.Panels(above)...)
		}
		bottomLine, f.Cursor = content.Overlay.Draw(c, covered)
	}
	if !content.Still {
		c.Paste(0, c.Height-1, bottomLine)
	}
	f.Text = c.String()
	return f
}

func (f *Frame) drawBody(c *plot.Canvas, content *Content, body plot.Rect) {
	lines := f.captions(content, body)
	if content.Page != nil {
		above, below := body.Top(body.H - content.Page.Rows(body))
		if above.H == 0 {
			f.drawTextPage(c, content, body)
			return
		}
		f.drawPanels(c, content.Page.Panel(below))
		body = above
	}
	f.Panes = printAtFoot(c, body, lines)
	f.drawPanels(c, content.Panels(f.Panes)...)
}

// drawTextPage is for a page with no scene, whose only caption is any notice.
func (f *Frame) drawTextPage(c *plot.Canvas, content *Content, body plot.Rect) {
	const mostRows = 2
	if content.Notice != (status.Sentence{}) {
		notice := wrapAll([]status.Sentence{content.Notice}, body.W-2, mostRows)
		body = printAtFoot(c, body, notice)
	}
	f.drawPanels(c, content.Page.Panel(body))
}

// printAtFoot returns what the lines leave of a rectangle.
func printAtFoot(c *plot.Canvas, r plot.Rect, lines []plot.Line) plot.Rect {
	above, below := r.Top(r.H - len(lines))
	for i, line := range lines {
		c.Print(1, below.Y+i, below.W-1, line...)
	}
	return above
}

func (f *Frame) drawPanels(c *plot.Canvas, panels ...plot.Panel) {
	f.Areas = append(f.Areas, c.Draw(panels...)...)
}
