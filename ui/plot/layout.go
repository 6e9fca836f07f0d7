package plot

// The room that the parts of a panel take, in cells.
const (
	borderRows         = 2 // the top and bottom borders
	sideColumns        = 2 // on each side, the border and a space
	yAxisColumns       = 2 // after the tick labels, a space and the axis line
	xAxisRows          = 2 // the axis line and its labels
	topMarginRows      = 3
	rightMarginColumns = 7
)

// figureLayout is the rectangle inside a figure's axes, and the scales that place data in it.
type figureLayout struct {
	Rect
	x, y   Scale
	yTicks []Tick
}

// Columns returns the width that the panel leaves for the data of its first figure. The figures
// need only have their Y axes for this, so it can be used to decide how much data to put in them.
func (p *Panel) Columns() int { return max(p.layOut()[0].W, 2) }

// layOut places the panel's figures one above another, with their y axes in the same column.
func (p *Panel) layOut() []figureLayout {
	layouts := make([]figureLayout, len(p.Figures))
	sharedHeight, leftOver := p.shareRows()

	top := p.Y + 1 + leftOver
	labelWidth := 2
	for i := range p.Figures {
		figure, layout := &p.Figures[i], &layouts[i]
		layout.Y = top
		layout.H = sharedHeight
		if figure.Rows != 0 {
			layout.H = figure.Rows - figure.axisRows()
		}
		top += layout.H + figure.axisRows()
		if figure.Margins[topMargin] != nil {
			layout.Y += topMarginRows
			layout.H -= topMarginRows
		}
		yAxis, yTicks := figure.Y.fitRows(layout.H)
		layout.y = Scale{Axis: yAxis, cells: layout.H}
		layout.yTicks = yTicks
		labelWidth = max(labelWidth, Width(figure.Label), widestLabel(yTicks))
	}

	// The columns can be placed only now that the widest label is known.
	labelWidth = min(labelWidth, p.W/2)
	for i := range p.Figures {
		figure, layout := &p.Figures[i], &layouts[i]
		layout.X = p.X + sideColumns + labelWidth + yAxisColumns
		layout.W = p.X + p.W - sideColumns - layout.X
		if figure.Margins[rightMargin] != nil {
			layout.W -= rightMarginColumns
		}
		layout.x = Scale{Axis: figure.X.drawable(), cells: layout.W}
	}
	return layouts
}

// shareRows divides the panel's free rows equally among the figures that have no fixed height.
// It returns the height of each, without its x axis, and the number of rows left over.
func (p *Panel) shareRows() (height, leftOver int) {
	free := p.H - borderRows
	sharing := 0
	for i := range p.Figures {
		figure := &p.Figures[i]
		if figure.Rows != 0 {
			free -= figure.Rows
			continue
		}
		sharing++
		free -= figure.axisRows()
	}
	if sharing == 0 {
		return 0, 0
	}
	return free / sharing, max(free, 0) % sharing
}

// axisRows returns the number of rows that the figure's x axis takes.
func (f *Figure) axisRows() int {
	if f.X.Hidden {
		return 0
	}
	return xAxisRows
}
