package plot

import "math"

// The room that the parts of a panel take, in cells.
const (
	borderRows         = 2 // the top and bottom borders
	sideColumns        = 2 // on each side, the border and a space
	yAxisColumns       = 2 // after the tick labels, a space and the axis line
	topMarginRows      = 3
	rightMarginColumns = 7
)

// medium is what the layout must know of where a panel will be drawn.
type medium struct {
	// smooth is set for pixels and pictures. Their lines can cross without tangling,
	// and their x axes need no row of their own.
	smooth    bool
	cellShape float64 // a cell's height over its width
	namesAxes bool    // an axis's name is written beside its labels
}

var cellMedium = medium{cellShape: 2}

// placed is a figure, with the rectangle inside its axes and the scales that place data in it.
type placed struct {
	Rect
	*Figure
	across, up Scale
	yTicks     []Tick
	labelsFrom int  // the first column that the labels of the y axis may use
	axisLine   bool // the x axis has a row for its line, above its labels
	role       role
	// In a grid, only the figures at the edges label their ticks.
	hidesXLabels, hidesYLabels bool
	headingRoom                int // the columns that its Label may take there
}

// role says what a placed figure is to the figure that the panel was given.
type role int

const (
	whole  role = iota
	lane        // one group of its layers
	margin      // one of its margins, which has no axes
	inGrid      // one of a corner plot
)

// scales returns the scales of the figure's X and of its Y.
func (p *placed) scales() (x, y *Scale) {
	if p.Sideways {
		return &p.up, &p.across
	}
	return &p.across, &p.up
}

// position returns where a data point falls, in cells from the centre of the bottom left one.
func (p *placed) position(x, y float64) (column, row float64) {
	if p.Sideways {
		x, y = y, x
	}
	return p.across.position(x), p.up.position(y)
}

// axes returns the figure's axes as they lie on the screen.
func (f *Figure) axes() (across, up Axis) {
	if f.Sideways {
		return f.Y, f.X
	}
	return f.X, f.Y
}

// Columns returns the width that the panel leaves for the data of its first figure. The figures
// need only have their Y axes for this, so it can be used to decide how much data to put in them.
func (p *Panel) Columns() int { return max(p.stack(cellMedium)[0].W, 2) }

// layOut places the panel's figures, their lanes and their margins.
// It leaves out any that have no room.
func (p *Panel) layOut(m medium) []placed {
	if p.holdsLists() {
		return p.stackLists()
	}
	place := p.stack
	if p.Corner {
		place = p.corner
	}
	var all []placed
	for _, figure := range place(m) {
		if figure.W < 2 || figure.H < 1 {
			continue
		}
		if figure.SameScale && !figure.Exact {
			figure.equaliseScales(m.cellShape)
		}
		if m.smooth {
			all = append(all, figure)
		} else {
			all = append(all, figure.lanes()...)
		}
		all = append(all, figure.margins()...)
	}
	return all
}

// stack places the panel's figures one above another, with their y axes in the same column.
func (p *Panel) stack(m medium) []placed {
	figures := make([]placed, len(p.Figures))
	sharedHeight, leftOver := p.shareRows(m)

	top := p.Y + 1 + len(p.Lines) + leftOver
	labelWidth := 2
	for i := range figures {
		f := &figures[i]
		f.Figure = &p.Figures[i]
		f.axisLine = p.hasAxisLines(m)
		f.Rect.Y = top
		f.H = sharedHeight
		if f.Rows != 0 {
			f.H = f.Rows
		}
		top += f.H + p.axisRows(f.Figure, m)
		if f.Margins[topMargin] != nil {
			f.Rect.Y += topMarginRows
			f.H -= topMarginRows
		}
		_, up := f.axes()
		f.fitUp(up)
		labelWidth = max(labelWidth, Width(f.Label.Text), widestLabel(f.yTicks), f.widestFooting())
		if up.IsHeight && !up.Hidden { // so that the figure holds still as 0.1 gives way to 0.10
			labelWidth = max(labelWidth, len("0.10"))
		}
	}

	// The columns can be placed only now that the widest label is known.
	labelsFrom := p.Inside().X
	if m.namesAxes {
		labelsFrom += 2
	}
	for i := range figures {
		f := &figures[i]
		f.labelsFrom = labelsFrom
		f.Rect.X = labelsFrom + min(labelWidth, p.W/2) + yAxisColumns
		f.W = p.X + p.W - sideColumns - f.Rect.X
		if f.Margins[rightMargin] != nil {
			f.W -= rightMarginColumns
		}
		across, _ := f.axes()
		f.across = Scale{Axis: across.drawable(), cells: f.W, asked: across.drawable()}
	}
	return figures
}

// fitUp gives the figure its upright scale, and that scale's ticks.
func (p *placed) fitUp(axis Axis) {
	p.up = Scale{cells: p.H, asked: axis.drawable()}
	p.up.Axis, p.yTicks = axis.fitRows(p.H)
	if (p.Exact || p.Snug) && !axis.Hidden && p.H > 1 {
		p.up.Axis = p.up.asked
		p.yTicks = p.up.ticksApart(p.H)
	}
}

// shareRows divides the panel's free rows equally among the figures that have no fixed height.
// It returns the height of each, without its x axis, and the number of rows left over.
func (p *Panel) shareRows(m medium) (height, leftOver int) {
	free := p.H - borderRows - len(p.Lines)
	sharing := 0
	for i := range p.Figures {
		figure := &p.Figures[i]
		free -= figure.Rows + p.axisRows(figure, m)
		if figure.Rows == 0 {
			sharing++
		}
	}
	if sharing == 0 {
		return 0, 0
	}
	return free / sharing, max(free, 0) % sharing
}

// hasAxisLines reports whether the panel can spare a row for the line of each x axis.
func (p *Panel) hasAxisLines(m medium) bool {
	const leastRows = 22
	return !m.smooth && p.H >= leastRows
}

// axisRows returns the number of rows that a figure's x axis takes.
func (p *Panel) axisRows(f *Figure, m medium) int {
	across, _ := f.axes()
	switch {
	case across.Hidden:
		return len(f.Footings)
	case p.hasAxisLines(m), m.namesAxes && across.Name != "":
		return 2
	}
	return 1
}

// equaliseScales widens one axis, so that a unit is as long across as it is up.
func (p *placed) equaliseScales(cellShape float64) {
	const mostUnequal = 1.6 // ranges that differ by more are probably not in the same units
	width := p.across.Hi - p.across.Lo
	height := p.up.asked.Hi - p.up.asked.Lo
	if p.across.Log || p.up.Log || max(width/height, height/width) > mostUnequal {
		return
	}
	shape := cellShape * p.up.length() / p.across.length() // the plot's height over its width
	if asked := p.up.asked; width*shape > height {
		p.fitUp(asked.widened(width * shape / height))
		p.up.asked = asked
	}
	p.across.Axis = p.across.widened((p.up.Hi - p.up.Lo) / shape / width)
}

// margins places the small plots along the figure's top and right edges.
func (p *placed) margins() []placed {
	var margins []placed
	if top := marginFigure(p.Margins[topMargin], p.across); top != nil {
		above := Rect{X: p.Rect.X, Y: p.Rect.Y - topMarginRows, W: p.W, H: topMarginRows}
		m := placed{Rect: above, Figure: top, across: p.across, role: margin}
		m.fitUp(top.Y)
		margins = append(margins, m)
	}
	if right := marginFigure(p.Margins[rightMargin], p.up); right != nil {
		const gap = 2
		right.Sideways = true
		beside := Rect{X: p.Rect.X + p.W + gap, Y: p.Rect.Y, W: rightMarginColumns - gap, H: p.H}
		m := placed{Rect: beside, Figure: right, up: p.up, role: margin}
		m.across = Scale{Axis: right.Y, cells: beside.W}
		margins = append(margins, m)
	}
	return margins
}

// marginFigure puts functions on one scale. It returns nil if none of them is ever positive.
func marginFigure(layers []Layer, x Scale) *Figure {
	xs := x.sample(x.cells, 0, 1)
	tallest := 0.0
	for _, layer := range layers {
		for _, height := range layer.Func(xs) {
			if height < math.MaxFloat64 {
				tallest = max(tallest, height)
			}
		}
	}
	if tallest == 0 {
		return nil
	}
	const headroom = 1.05 // for a peak between two of the samples
	return &Figure{X: x.Axis, Y: Axis{Hi: headroom * tallest, Hidden: true}, Layers: layers}
}
