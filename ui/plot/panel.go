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

// Draw draws panels, and returns an Area for each figure or lane that it drew.
//
// A panel that shows no figure gives one Area with an empty Plot, so that it can still be found.
// A panel that is too small to draw at all gives none.
func (c *Canvas) Draw(panels ...Panel) []Area {
	layouts := make([][]placed, len(panels))
	for i := range panels {
		if panels[i].Empty == "" {
			layouts[i] = panels[i].layOut(c.medium())
		}
	}
	c.fineLines = c.needsFineLines(slices.Concat(layouts...))

	var areas []Area
	for i := range panels {
		if p := &panels[i]; p.W >= minPanelWidth && p.H >= minPanelHeight {
			areas = append(areas, c.drawPanel(p, layouts[i])...)
		}
	}
	return areas
}

func (c *Canvas) drawPanel(p *Panel, figures []placed) []Area {
	if p.Empty != "" {
		c.drawEmptyMessage(p)
	} else {
		c.drawLines(p)
	}
	var areas []Area
	var note Line
	if p.Note != "" {
		note = Line{{Text: " " + p.Note + " ", Ink: Faint}}
	}
	for i := range figures {
		figure := &figures[i]
		if figure.role != margin {
			area := figure.area()
			area.Title = p.Title
			area.Panel = p.bounds()
			areas = append(areas, area)
			if c.Pointer != nil && c.Pointer.Cell.In(area.Plot) {
				note, figure.Figure = figure.readout(*c.Pointer, c.medium())
			}
		}
		c.drawFigure(figure)
	}

	if p.Ruled {
		c.drawRule(p, note)
	} else {
		c.drawBorder(p.Rect)
		c.drawBorderText(p, note, figures)
	}
	if areas == nil {
		return []Area{{Title: p.Title, Panel: p.bounds()}}
	}
	return areas
}

func (p *placed) area() Area {
	return Area{Plot: p.bounds(), X: p.across, Y: p.up, Tag: p.Tag}
}

func (c *Canvas) drawFigure(p *placed) {
	if p.List != nil {
		c.drawList(p)
		return
	}
	c.printLabels(p)
	c.printFootings(p)
	if c.Pixels != nil {
		c.Tiles = append(c.Tiles, c.Pixels.paint(p, c.Theme)...)
		return
	}
	d := drawer{placed: p, canvas: c}
	d.drawFigure()
}

func inLanes(figures []placed) bool { return len(figures) > 0 && figures[0].role == lane }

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

// drawRule draws a line along the top of a panel, with its title and its note.
func (c *Canvas) drawRule(p *Panel, note Line) {
	for x := range p.W {
		c.set(p.X+x, p.Y, '─', Frame)
	}
	room := p.W - 2
	if note.Width() < room/2 || Width(p.Title)+note.Width()+2 < room {
		room -= note.Width()
		c.Print(p.X+1+room, p.Y, note.Width(), note...)
	}
	c.Print(p.X, p.Y, room, Span{Text: " " + p.Title + " ", Ink: Strong})
}

// drawBorderText writes the title at the top left, the legend at the top right and the note at
// the bottom right.
func (c *Canvas) drawBorderText(p *Panel, note Line, figures []placed) {
	left := p.X + 1
	right := p.X + p.W - sideColumns
	betweenCorners := p.W - 2
	if p.Title != "" {
		c.Print(left, p.Y, betweenCorners, Span{Text: " " + p.Title + " ", Ink: Strong})
	}
	if len(figures) > 0 {
		const reserved = 6 // the corners, the spaces round the title and some border between
		legend := c.legend(p, p.W-Width(p.Title)-reserved, figures)
		c.Print(right-legend.Width(), p.Y, p.W, legend...)
	}
	c.Print(max(right-note.Width(), left), p.Y+p.H-1, betweenCorners, note...)
}

// legend returns a symbol and a name for as many of the named layers as fit.
// A lane has its own label, and so needs no entry.
func (c *Canvas) legend(p *Panel, room int, figures []placed) Line {
	var legend Line
	if inLanes(figures) {
		legend = Line{{Text: " " + laneRange(figures[0].up.asked) + " ", Ink: Faint}}
		if legend.Width() > room {
			return nil
		}
	}
	for _, layer := range p.namedLayers() {
		entry := Line{
			{Text: " " + string(c.legendSymbol(layer)), Ink: layer.Ink},
			{Text: " " + layer.Name + " ", Ink: Faint},
		}
		isLabelled := inLanes(figures) && layer.Lane != "" && layer.Kind == Series
		isHidden := layer.Kind == Pile && c.Pixels == nil && layer.Unit == 0
		if isLabelled || isHidden {
			continue
		}
		if legend.Width()+entry.Width() > room {
			break
		}
		legend = append(legend, entry...)
	}
	return legend
}

// legendLateness puts some kinds last. A pile least needs naming, and a shade's name may be long.
var legendLateness = map[Kind]int{Pile: 1, Shade: 2}

// namedLayers returns the first layer of each name.
func (p *Panel) namedLayers() []*Layer {
	var named []*Layer
	for _, figure := range p.Figures {
		for i := range figure.Layers {
			layer := &figure.Layers[i]
			sameName := func(other *Layer) bool { return other.Name == layer.Name }
			if layer.Name != "" && !layer.Unlisted && !slices.ContainsFunc(named, sameName) {
				named = append(named, layer)
			}
		}
	}
	byLateness := func(a, b *Layer) int { return legendLateness[a.Kind] - legendLateness[b.Kind] }
	slices.SortStableFunc(named, byLateness)
	return named
}

// legendSymbol returns the character that stands for a layer.
func (c *Canvas) legendSymbol(l *Layer) rune {
	switch l.Kind {
	case Marks, Crowd, Pins, Rug, Sprite:
		return l.Mark
	case Arrow:
		return '→'
	case Patch:
		return '◌'
	case Bars:
		return '▌'
	case Fill, Heat, Band, Boxes:
		if c.solidFills() || c.Pixels != nil {
			return '█'
		}
		return '░'
	case Pile:
		return '•'
	case Fine:
		if c.Pixels == nil {
			return '⠒'
		}
		return '─'
	case Dashed:
		return '┄'
	case Thread:
		if c.isDotted(l) {
			return l.Mark
		}
		return '─'
	case Spans:
		return '━'
	case Level:
		return '╌'
	case Post:
		return '┊'
	case Dots, Specks:
		return '·'
	default:
		return '─'
	}
}

// Inside returns the cells that a panel of this size has for text, within its border.
func (r Rect) Inside() Rect {
	return Rect{X: r.X + sideColumns, Y: r.Y + 1, W: r.W - 2*sideColumns, H: r.H - borderRows}
}

// Inside returns the cells that the panel has for text.
func (p *Panel) Inside() Rect {
	if p.Ruled {
		return Rect{X: p.X + 1, Y: p.Y + 1, W: p.W - 2, H: p.H - 1}
	}
	return p.Rect.Inside()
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
