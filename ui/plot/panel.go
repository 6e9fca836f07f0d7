package plot

import (
	"slices"
	"strings"
	"unicode/utf8"

	"charm.land/lipgloss/v2"
)

// The size of the smallest panel that is drawn.
const (
	minPanelWidth  = 6
	minPanelHeight = 2
)

// Draw draws a panel, and returns an Area for each figure that it drew, from the top down.
//
// A panel that shows no figure gives one Area with an empty Plot, so that it can still be found.
// A panel that is too small to draw at all gives none.
func (c *Canvas) Draw(p *Panel) []Area {
	if p.W < minPanelWidth || p.H < minPanelHeight {
		return nil
	}
	c.drawBorder(p.Rect)
	c.drawBorderText(p)

	var areas []Area
	if p.Empty != "" {
		c.drawEmptyMessage(p)
	} else {
		c.drawLines(p)
		areas = c.drawFigures(p)
	}
	if len(areas) == 0 {
		return []Area{{Title: p.Title, Panel: p.bounds()}}
	}
	return areas
}

func (c *Canvas) drawBorder(r Rect) {
	border := lipgloss.RoundedBorder()
	set := func(x, y int, part string) {
		glyph, _ := utf8.DecodeRuneInString(part)
		c.set(x, y, glyph, Frame)
	}
	right := r.X + r.W - 1
	bottom := r.Y + r.H - 1
	for x := r.X; x <= right; x++ {
		set(x, r.Y, border.Top)
		set(x, bottom, border.Bottom)
	}
	for y := r.Y; y <= bottom; y++ {
		set(r.X, y, border.Left)
		set(right, y, border.Right)
	}
	set(r.X, r.Y, border.TopLeft)
	set(right, r.Y, border.TopRight)
	set(r.X, bottom, border.BottomLeft)
	set(right, bottom, border.BottomRight)
}

// drawBorderText writes the title at the top left, the legend at the top right and the note at
// the bottom right.
func (c *Canvas) drawBorderText(p *Panel) {
	left := p.X + 1
	right := p.X + p.W - sideColumns
	betweenCorners := p.W - 2
	if p.Title != "" {
		c.Print(left, p.Y, betweenCorners, Span{Text: " " + p.Title + " ", Ink: Strong})
	}
	if p.Empty == "" {
		const reserved = 6 // the corners, the spaces round the title and some border between
		legend := c.legend(p, p.W-Width(p.Title)-reserved)
		c.Print(right-legend.Width(), p.Y, p.W, legend...)
	}
	if p.Note != "" {
		note := Span{Text: " " + p.Note + " ", Ink: Faint}
		c.Print(max(right-Width(note.Text), left), p.Y+p.H-1, betweenCorners, note)
	}
}

// legend returns a symbol and a name for each named layer, leaving out those that do not fit.
func (c *Canvas) legend(p *Panel, room int) Line {
	var legend Line
	for _, layer := range p.namedLayers() {
		entry := Line{
			{Text: " " + string(c.legendSymbol(layer)), Ink: layer.Ink},
			{Text: " " + layer.Name + " ", Ink: Faint},
		}
		if legend.Width()+entry.Width() <= room {
			legend = append(legend, entry...)
		}
	}
	return legend
}

// namedLayers returns the first layer of each name.
func (p *Panel) namedLayers() []*Layer {
	var named []*Layer
	for _, figure := range p.Figures {
		for i := range figure.Layers {
			layer := &figure.Layers[i]
			sameName := func(other *Layer) bool { return other.Name == layer.Name }
			if layer.Name != "" && !slices.ContainsFunc(named, sameName) {
				named = append(named, layer)
			}
		}
	}
	return named
}

func (c *Canvas) legendSymbol(l *Layer) rune {
	switch l.Kind {
	case Marks:
		return l.Mark
	case Fill, Heat, Band:
		if c.solidFills() {
			return '█'
		}
		return '░'
	case Level:
		return '╌'
	case Post:
		return '┊'
	case Dots, Path:
		return '·'
	default:
		return '─'
	}
}

// Inside returns the cells that a panel of this size has for text, within its border.
func (r Rect) Inside() Rect {
	return Rect{X: r.X + sideColumns, Y: r.Y + 1, W: r.W - 2*sideColumns, H: r.H - borderRows}
}

// drawEmptyMessage centres p.Empty in the panel.
func (c *Canvas) drawEmptyMessage(p *Panel) {
	interior := p.Inside()
	lines := strings.Split(Fold(p.Empty, interior.W), "\n")
	lines = lines[:min(len(lines), interior.H)]
	top := interior.Y + (interior.H-len(lines))/2
	for i, line := range lines {
		left := interior.X + max(interior.W-Width(line), 0)/2
		c.Print(left, top+i, interior.W, Span{Text: line, Ink: Faint})
	}
}

func (c *Canvas) drawLines(p *Panel) {
	interior := p.Inside()
	for i, line := range p.Lines[:min(len(p.Lines), interior.H)] {
		c.Print(interior.X, interior.Y+i, interior.W, line...)
	}
}

// drawFigures draws the figures that have room, and returns where they went.
func (c *Canvas) drawFigures(p *Panel) []Area {
	areas := make([]Area, 0, len(p.Figures))
	for i, layout := range p.layOut() {
		if layout.W < 2 || layout.H < 1 {
			continue
		}
		d := drawer{Rect: layout.Rect, x: layout.x, y: layout.y, canvas: c}
		d.drawFigure(&p.Figures[i], layout.yTicks, p)
		areas = append(areas, Area{
			Title: p.Title,
			Panel: p.bounds(),
			Plot:  d.bounds(),
			X:     d.x,
			Y:     d.y,
		})
	}
	return areas
}
