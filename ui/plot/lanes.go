package plot

import (
	"slices"

	"mixwell/internal/words"
)

// minLaneRows is the least height in which a lane shows the shape of a line.
const minLaneRows = 2

// lanes splits a figure into one for each group of its layers. They are stacked, in two columns
// if they would be too low in one. A figure with no groups, or with no room, is left whole.
func (p *placed) lanes() []placed {
	groups := p.groups()
	columns := 1
	if p.H < minLaneRows*len(groups) {
		columns = 2
	}
	perColumn := (len(groups) + columns - 1) / columns
	if len(groups) < 2 || p.H < minLaneRows*perColumn {
		return []placed{*p}
	}

	gutter := p.Rect.X - p.labelsFrom
	columnWidth := (p.W + gutter) / columns
	rows := p.H / perColumn
	pitch := rows + (p.H-rows*perColumn)/max(perColumn-1, 1) // spare rows may go between lanes
	top := p.Rect.Y + p.H - rows - pitch*(perColumn-1)
	lanes := make([]placed, len(groups))
	for i, label := range groups {
		column, row := i/perColumn, i%perColumn
		l := *p
		l.role = lane
		l.Figure = p.laneFigure(label)
		l.labelsFrom += column * columnWidth
		place := Rect{X: l.labelsFrom, Y: top + row*pitch, W: columnWidth, H: rows}
		_, l.Rect = place.Left(gutter)
		l.across.cells = l.W
		l.across.Hidden = p.across.Hidden || row < perColumn-1
		l.fitUp(l.Figure.Y)
		lanes[i] = l
	}
	return lanes
}

// groups returns the name of each group of layers, in the ink of its line.
func (f *Figure) groups() []Span {
	var groups []Span
	for i := range f.Layers {
		layer := &f.Layers[i]
		isListed := func(group Span) bool { return group.Text == layer.Lane }
		if layer.Lane != "" && !slices.ContainsFunc(groups, isListed) {
			groups = append(groups, Span{Text: layer.Lane, Ink: layer.Ink})
		}
	}
	return groups
}

// laneFigure returns the figure with only one group's layers, and those that are in no group.
func (f *Figure) laneFigure(label Span) *Figure {
	own := *f
	own.Label = label
	own.Y.Hidden = true
	own.Layers = nil
	for _, layer := range f.Layers {
		if layer.Lane == "" || layer.Lane == label.Text {
			own.Layers = append(own.Layers, layer)
		}
	}
	return &own
}

// laneRange says what each lane spans, since lanes have no room for ticks.
func laneRange(axis Axis) string {
	scale := (axis.Hi - axis.Lo) / 2
	return "each " + words.Trimmed(axis.Lo, scale) + " to " + words.Trimmed(axis.Hi, scale)
}
