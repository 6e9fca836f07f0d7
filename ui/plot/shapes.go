package plot

import (
	"slices"
	"sort"
)

// segment is a part of one column, from the end of the segment before it up to a number of eighths
// of a cell.
type segment struct {
	top int
	ink Ink
}

// drawShape draws a Fill, with a Curve as a rim over it, and any Shades. Either may be nil.
//
// A cell has only two colours, so a line of characters would bite holes in the shape's edge. The
// rim is made of the same blocks as the shape, and where the two agree it is simply that edge.
func (d *drawer) drawShape(fill, rim *Layer) {
	rimEighths, mostRimEighths := 3, 8
	if d.Sideways { // a cell is half as wide as it is tall
		rimEighths = 6
	}
	var fillInk Ink
	if fill != nil {
		fillInk = fill.Ink
	}
	fillTops, rimTops := d.tops(fill), d.tops(rim)
	shadings := d.shadings()
	for column, fillTop := range fillTops {
		shading := shadings[column]
		if fill != nil { // where the curve is above the shape, that must still show
			shading.top = min(shading.top, fillTop)
		}
		if rim == nil {
			d.drawSegments(column, []segment{shading, {top: fillTop, ink: fillInk}}, Plain)
			continue
		}
		// On a slope the rim reaches down towards its neighbour, so that it looks like a line.
		lowest := slices.Min(withNeighbours(rimTops, column))
		rimBottom := rimTops[column] - max(rimEighths, min(rimTops[column]-lowest, mostRimEighths))
		d.drawSegments(column, []segment{
			{top: min(shading.top, rimBottom), ink: shading.ink},
			{top: min(fillTop, rimBottom), ink: fillInk},
			{top: rimBottom, ink: Wash},
			{top: rimTops[column], ink: rim.Ink},
			{top: fillTop, ink: fillInk},
		}, rim.Ink)
	}
}

// withNeighbours returns the height in a column, with those on each side of it.
func withNeighbours(tops []int, column int) []int {
	return tops[max(column-1, 0):min(column+2, len(tops))]
}

// tops returns the height of a function in each column, in eighths of a cell from the figure's
// edge. They are all zero for a nil layer.
func (d *drawer) tops(l *Layer) []int {
	xScale, yScale := d.scales()
	tops := make([]int, xScale.cells)
	if l == nil {
		return tops
	}
	base := yScale.position(0)
	for column, y := range l.Func(xScale.sample(xScale.cells, 0, 1)) {
		length := fillLength(base, yScale.position(y))
		tops[column] = max(nearest(8*min(length, float64(yScale.cells+1))), 0)
	}
	return tops
}

// drawSegments fills a column. In a cell that more than two segments cross, the shortest give
// way, but never one in the ink that is to be kept.
func (d *drawer) drawSegments(column int, segments []segment, keep Ink) {
	_, yScale := d.scales()
	highest := slices.MaxFunc(segments, func(a, b segment) int { return a.top - b.top }).top
	for row := 0; row < yScale.cells && 8*row < highest; row++ {
		parts := partsOfCell(segments, row)
		for len(parts) > 2 {
			parts = withoutShortest(parts, keep)
		}
		d.drawParts(d.cellAt(column, row), parts)
	}
}

// partsOfCell returns the segments that cross a row, measured from its bottom, up to its top.
func partsOfCell(segments []segment, row int) []segment {
	parts := make([]segment, 0, 6)
	reached := 0
	for _, s := range segments {
		if top := min(s.top-8*row, 8); top > reached {
			parts = append(parts, segment{top: top, ink: s.ink})
			reached = top
		}
	}
	if reached < 8 {
		parts = append(parts, segment{top: 8, ink: Plain})
	}
	return parts
}

// withoutShortest gives the shortest part's room to a neighbour.
func withoutShortest(parts []segment, keep Ink) []segment {
	shortest, least := 0, 9
	bottom := 0
	for i, part := range parts {
		if length := part.top - bottom; length < least && (part.ink != keep || keep == Plain) {
			shortest, least = i, length
		}
		bottom = part.top
	}
	if shortest == len(parts)-1 {
		parts[shortest-1].top = 8
	}
	return slices.Delete(parts, shortest, shortest+1)
}

// drawParts draws a cell of one or two parts. A glyph that is drawn there later keeps the larger
// part as its background.
func (d *drawer) drawParts(into *cell, parts []segment) {
	lower, upper := parts[0], parts[len(parts)-1]
	larger := upper.ink
	if lower.top >= 4 {
		larger = lower.ink
	}
	switch {
	case !d.canvas.solidFills():
		if larger != Plain && larger != Wash {
			into.draw(texture(larger), larger)
		}
	case lower.top == 8:
		*into = cell{bg: lower.ink, backdrop: lower.ink}
	default:
		*into = cell{glyph: d.blocks()[lower.top], fg: lower.ink, bg: upper.ink, backdrop: larger}
	}
}

// drawPile draws a dot in each cell that counters reach. Of a histogram it draws only a spike that
// is too thin for the curve to show, since elsewhere the two have the same shape.
func (d *drawer) drawPile(l *Layer) {
	const spikeRatio, leastSpikeRows = 3, 3
	xScale, yScale := d.scales()
	curveTops := d.tops(d.firstLayer(Curve))
	for column, x := range xScale.sample(xScale.cells, 0, 1) {
		bin := max(sort.SearchFloat64s(l.X, x)-1, 0)
		if x < l.X[0] || bin >= len(l.Y) || l.Y[bin] == 0 {
			continue
		}
		rows := max(nearest(yScale.position(l.Y[bin])), 1)
		// A bin is wider than a column, so on a steep slope it is above the curve at its low end.
		curveTop := slices.Max(withNeighbours(curveTops, column))
		isSpike := rows >= leastSpikeRows && 8*rows > spikeRatio*curveTop
		if l.Unit == 0 && !isSpike {
			continue
		}
		for row := range min(rows, yScale.cells) {
			into := d.cellAt(column, row)
			isEdge := into.glyph != 0 && into.glyph != texture(into.fg) || into.bg == l.Ink
			if !isEdge {
				into.draw('•', l.Ink)
			}
		}
	}
}
