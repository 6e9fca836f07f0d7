package plot

import "math"

// label is text at a cell of the canvas.
type label struct {
	column, row int
	Span
}

// yLabels returns the figure's own label and those of its y ticks, each ending beside the axis.
func (p *placed) yLabels() []label {
	var labels []label
	add := func(text Span, row int) {
		column := max(p.Rect.X-yAxisColumns-Width(text.Text), p.labelsFrom)
		labels = append(labels, label{column: column, row: row, Span: text})
	}
	if p.hidesYLabels {
		return nil
	}
	if p.Label.Text != "" {
		add(p.Label, p.Rect.Y+(p.H-1)/2)
	}
	for _, tick := range p.yTicks {
		add(Span{Text: tick.Label, Ink: Faint}, p.rowOf(tick))
	}
	return labels
}

// rowOf returns the row of the canvas on which a y tick falls.
func (p *placed) rowOf(tick Tick) int {
	return p.Rect.Y + p.H - 1 - int(math.Round(p.up.position(tick.Value)))
}

// columnOf returns the column of the canvas in which an x tick falls.
func (p *placed) columnOf(tick Tick) int {
	return p.Rect.X + int(math.Round(p.across.position(tick.Value)))
}

// xTicks returns the ticks of the x axis, or none if it is not shown.
func (p *placed) xTicks() []Tick {
	if p.across.Hidden || p.role == margin {
		return nil
	}
	ticksOf := Axis.ticksAcross
	if p.role == inGrid {
		ticksOf = Axis.ticksInGrid
	}
	ticks := ticksOf(p.across.Axis, p.W)
	if len(ticks) >= 2 { // a scale cannot be read from fewer
		return ticks
	}
	dense := p.across.Axis
	dense.Dense = true
	if closer := dense.ticksAcross(p.W); len(closer) >= 2 {
		return closer
	}
	return ticks
}

// xLabels returns the labels of the x ticks. Each is centred on its tick, or moved left to clear
// the border. One that would touch the label before it is left out.
func (p *placed) xLabels() []label {
	if p.hidesXLabels {
		return nil
	}
	row := p.Rect.Y + p.H
	if p.axisLine {
		row++
	}
	firstFree := p.labelsFrom
	end := p.Rect.X + p.W + 1
	var labels []label
	for _, tick := range p.xTicks() {
		width := Width(tick.Label)
		start := min(p.columnOf(tick)-(width-1)/2, end-width)
		if start >= firstFree {
			text := Span{Text: tick.Label, Ink: Faint}
			labels = append(labels, label{column: start, row: row, Span: text})
			firstFree = start + width + 1
		}
	}
	return labels
}

// printLabels writes the text along a figure's axes.
func (c *Canvas) printLabels(p *placed) {
	if p.role == inGrid && p.Label.Text != "" {
		c.Print(p.Rect.X, p.Rect.Y-1, p.headingRoom, p.heading()...)
	}
	for _, l := range p.yLabels() {
		c.Print(l.column, l.row, p.Rect.X-yAxisColumns-l.column, l.Span)
	}
	for _, l := range p.xLabels() {
		c.Print(l.column, l.row, len(l.Text), l.Span)
	}
}

// drawAxisLines draws the lines and ticks of the axes in cells.
func (d *drawer) drawAxisLines() {
	c := d.canvas
	left, top, bottom := d.Rect.X-1, d.Rect.Y, d.Rect.Y+d.H-1
	ink := Frame
	if d.role == lane {
		ink = d.Label.Ink
	}
	for row := top; row <= bottom; row++ {
		c.set(left, row, '│', ink)
	}
	for _, tick := range d.yTicks {
		c.set(left, d.rowOf(tick), '┤', ink)
	}
	if d.role == lane { // a bracket, which shows where one lane ends and the next begins
		c.set(left, top, '╭', ink)
		c.set(left, bottom, '╰', ink)
	}
	if !d.axisLine || d.across.Hidden {
		return
	}
	if d.role != lane {
		c.set(left, bottom+1, '└', Frame)
	}
	for column := range d.W {
		c.set(d.Rect.X+column, bottom+1, '─', Frame)
	}
	for _, tick := range d.xTicks() {
		c.set(d.columnOf(tick), bottom+1, '┬', Frame)
	}
}
