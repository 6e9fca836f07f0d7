package plot

import (
	"math"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
)

// The room that a figure's parts take, in cells.
const (
	axisRows    = 2
	marginRows  = 3
	marginWidth = 7
)

// area is where a figure's data goes, and the scales that lead there.
type area struct {
	Rect
	*Canvas
	x, y  Axis
	ticks []Tick // of y
}

// column returns the cell that x falls in, counting from the left; whole numbers are the cells' centres.
func (a *area) column(x float64) float64 { return (x - a.x.Lo) / (a.x.Hi - a.x.Lo) * float64(a.W-1) }

// row is like column, counting from the bottom.
func (a *area) row(y float64) float64 {
	return (y - a.y.Lo) / (a.y.Hi - a.y.Lo) * max(float64(a.H-1), 0.5)
}

func (a *area) xAt(column float64) float64 {
	return a.x.Lo + column/float64(max(a.W-1, 1))*(a.x.Hi-a.x.Lo)
}

func (a *area) yAt(row float64) float64 { return a.y.Lo + row/float64(max(a.H-1, 1))*(a.y.Hi-a.y.Lo) }

func (a *area) cell(column, row int) *cell {
	if column < 0 || column >= a.W || row < 0 || row >= a.H {
		return &a.spare
	}
	return a.at(a.X+column, a.Y+a.H-1-row)
}

// areas shares a panel out among its figures, which have one left margin.
func (p *Panel) areas() []area {
	free, sharing := p.H-2, 0
	for _, f := range p.Figures {
		if free -= f.Rows; f.Rows == 0 {
			if sharing++; !f.X.Hidden {
				free -= axisRows
			}
		}
	}
	areas, top, margin := make([]area, len(p.Figures)), p.Y+1+max(free, 0)%max(sharing, 1), 2
	for i, f := range p.Figures {
		a := &areas[i]
		a.Y, a.H = top, f.Rows
		if f.Rows == 0 {
			a.H = free / sharing
		} else if !f.X.Hidden {
			a.H -= axisRows
		}
		if top += a.H; !f.X.Hidden {
			top += axisRows
		}
		if f.Margins[0] != nil {
			a.Y, a.H = a.Y+marginRows, a.H-marginRows
		}
		a.x = f.X.sound()
		a.y, a.ticks = f.Y.upward(a.H)
		margin = max(margin, Width(f.Label))
		for _, tick := range a.ticks {
			margin = max(margin, len(tick.Label))
		}
	}
	margin = min(margin, p.W/2)
	for i, f := range p.Figures {
		areas[i].X, areas[i].W = p.X+margin+4, p.W-margin-6
		if f.Margins[1] != nil {
			areas[i].W -= marginWidth
		}
	}
	return areas
}

// Columns returns the width that the panel leaves for data. It depends only on the Y axes.
func (p *Panel) Columns() int { return max(p.areas()[0].W, 2) }

// Draw draws a panel.
func (c *Canvas) Draw(p *Panel) {
	if p.W < 6 || p.H < 2 {
		return
	}
	c.box(p)
	if p.Empty != "" {
		lines := strings.Split(Fold(p.Empty, p.W-4), "\n")
		for i, line := range lines[:min(len(lines), p.H-2)] {
			c.Print(p.X+max(p.W-Width(line), 4)/2, p.Y+max(p.H-len(lines), 2)/2+i, p.W-4, Span{line, Faint})
		}
		return
	}
	for i, line := range p.Lines[:min(len(p.Lines), p.H-2)] {
		c.Print(p.X+2, p.Y+1+i, p.W-4, line...)
	}
	for i, a := range p.areas() {
		if a.Canvas = c; a.W < 2 || a.H < 1 {
			continue
		}
		f := &p.Figures[i]
		a.axes(f, p)
		for k := range f.Layers {
			a.layer(&f.Layers[k])
		}
		a.margins(f.Margins)
		for column := 0; f.Dim && column < a.W && a.xAt(float64(column)) < f.DimBefore; column++ {
			for row := range a.H {
				a.cell(column, row).fg = Faint
			}
		}
	}
}

func (c *Canvas) box(p *Panel) {
	border := lipgloss.RoundedBorder()
	glyph := func(text string) rune { return []rune(text)[0] }
	right, bottom, across, up := p.X+p.W-1, p.Y+p.H-1, glyph(border.Top), glyph(border.Left)
	for x := p.X; x <= right; x++ {
		c.set(x, p.Y, across, Frame)
		c.set(x, bottom, across, Frame)
	}
	for y := p.Y; y <= bottom; y++ {
		c.set(p.X, y, up, Frame)
		c.set(right, y, up, Frame)
	}
	c.set(p.X, p.Y, glyph(border.TopLeft), Frame)
	c.set(right, p.Y, glyph(border.TopRight), Frame)
	c.set(p.X, bottom, glyph(border.BottomLeft), Frame)
	c.set(right, bottom, glyph(border.BottomRight), Frame)

	if p.Title != "" {
		c.Print(p.X+1, p.Y, p.W-2, Span{" " + p.Title + " ", Strong})
	}
	var legend Line
	for _, layer := range p.legend() {
		entry := Line{{" " + string(c.swatch(layer)), layer.Ink}, {" " + layer.Name + " ", Faint}}
		if p.Empty == "" && legend.Width()+entry.Width() <= p.W-Width(p.Title)-6 {
			legend = append(legend, entry...)
		}
	}
	c.Print(right-1-legend.Width(), p.Y, p.W, legend...)
	if p.Note != "" {
		c.Print(max(right-3-Width(p.Note), p.X+1), bottom, p.W-2, Span{" " + p.Note + " ", Faint})
	}
}

func (p *Panel) legend() (named []*Layer) {
	for _, f := range p.Figures {
		for i, layer := range f.Layers {
			if layer.Name != "" && !slices.ContainsFunc(named, func(other *Layer) bool { return other.Name == layer.Name }) {
				named = append(named, &f.Layers[i])
			}
		}
	}
	return named
}

func (c *Canvas) swatch(l *Layer) rune {
	switch l.Kind {
	case Marks:
		return l.Mark
	case Area, Heat, Band:
		if c.fills() {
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

func (a *area) axes(f *Figure, p *Panel) {
	for row := range a.H {
		a.set(a.X-1, a.Y+row, '│', Frame)
	}
	margin := a.X - p.X - 4
	if f.Label != "" {
		a.Print(max(a.X-2-Width(f.Label), p.X+2), a.Y+(a.H-1)/2, margin, Span{f.Label, Faint})
	}
	for _, tick := range a.ticks {
		y := a.Y + a.H - 1 - int(math.Round(a.row(tick.Value)))
		a.set(a.X-1, y, '┤', Frame)
		a.Print(max(a.X-2-len(tick.Label), p.X+2), y, margin, Span{tick.Label, Faint})
	}
	if a.x.Hidden {
		return
	}
	y, free := a.Y+a.H, p.X+1
	a.set(a.X-1, y, '└', Frame)
	for column := range a.W {
		a.set(a.X+column, y, '─', Frame)
	}
	for _, tick := range a.x.across(a.W) {
		x := a.X + int(math.Round(a.column(tick.Value)))
		a.set(x, y, '┬', Frame)
		// A label may lean away from the border, but only while it still covers its tick.
		if from := min(x-(len(tick.Label)-1)/2, p.X+p.W-1-len(tick.Label)); from >= free {
			a.Print(from, y+1, p.W, Span{tick.Label, Faint})
			free = from + len(tick.Label) + 1
		}
	}
}
