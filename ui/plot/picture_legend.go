package plot

import "gonum.org/v1/plot/vg"

const sampleWidth = 2 * cellWidth

// legendEntry is a layer's sample and its name, or else a note, in the legend of a picture.
type legendEntry struct {
	layer *Layer // nil for a note
	text  string
	row   int       // from 1, under the heading
	left  vg.Length // from the start of the row
}

// hasNoteInLegend reports whether the panel's note is kept out of its heading.
// A panel with no figures has no legend.
func (p *Panel) hasNoteInLegend(forPrint bool) bool {
	return forPrint && p.Note != "" && p.Empty == "" && len(p.Figures) > 0
}

// legendEntries lays out the named layers, and then any note, in rows.
func (p *Panel) legendEntries(forPrint bool) []legendEntry {
	const gap = 2 * cellWidth
	var entries []legendEntry
	for _, layer := range p.namedLayers() {
		entries = append(entries, legendEntry{layer: layer, text: layer.Name})
	}
	if p.hasNoteInLegend(forPrint) {
		entries = append(entries, legendEntry{text: p.Note})
	}
	row, left := 1, vg.Length(0)
	for i := range entries {
		entry := &entries[i]
		width := entry.indent() + captionStyle().Width(entry.text)
		if left > 0 && left+width > vg.Length(p.Inside().W)*cellWidth {
			row++
			left = 0
		}
		entry.row, entry.left = row, left
		left += width + gap
	}
	return entries
}

// indent returns the room that the sample takes before the text.
func (e *legendEntry) indent() vg.Length {
	if e.layer == nil {
		return 0
	}
	return sampleWidth + cellWidth/2
}

// legendRows returns the rows that a panel keeps for its legend. That is at least one,
// and the same for panels side by side, so that their figures are level.
func (p *Picture) legendRows(panel *Panel) int {
	rows := 1
	for i := range p.Panels {
		beside := &p.Panels[i]
		entries := beside.legendEntries(p.ForPrint)
		if beside.Y == panel.Y && len(entries) > 0 {
			rows = max(rows, entries[len(entries)-1].row)
		}
	}
	return rows
}

func (pic *picture) drawLegend(p *Panel) {
	inside := p.Inside()
	for _, entry := range p.legendEntries(pic.forPrint) {
		at := pic.leftOf(inside.X, p.Y+entry.row).Add(vg.Point{X: entry.left})
		if entry.layer != nil {
			pic.drawSample(entry.layer, at, at.Add(vg.Point{X: sampleWidth}))
		}
		room := vg.Length(inside.W)*cellWidth - entry.indent()
		pic.writeWithin(entry.text, at.Add(vg.Point{X: entry.indent()}), room, captionStyle())
	}
}

// drawSample draws what stands for a layer in the legend, between two points.
func (pic *picture) drawSample(l *Layer, left, right vg.Point) {
	switch l.Kind {
	case Marks, Crowd, Pins, Rug, Dots, Specks, Sprite:
		centre := left.Add(right).Scale(0.5)
		pic.stamp(symbol(l.Mark, pic.unit), []vg.Point{centre}, pic.color(l.Ink, 1))
	case Dashed:
		pic.stroke(pic.dashesOf([]vg.Point{left, right}), 2*pic.unit, pic.color(l.Ink, 1))
	case Fill, Shade, Band, Bars, Pile, Heat, Boxes, Patch:
		half := vg.Point{Y: cellHeight / 4}
		pic.box(between(left.Sub(half), right.Add(half)), pic.color(l.Ink, swatchOpacity(l)))
	case Bracket:
		rise := vg.Point{Y: cellHeight / 5}
		outline := []vg.Point{left.Add(rise), left.Sub(rise), right.Sub(rise), right.Add(rise)}
		pic.stroke([][]vg.Point{outline}, 2*pic.unit, pic.color(l.Ink, 1))
	case Spans:
		pic.stroke([][]vg.Point{{left, right}}, 5*pic.unit, pic.color(l.Ink, 1))
	default:
		pic.stroke([][]vg.Point{{left, right}}, 2*pic.unit, pic.color(l.Ink, 1))
	}
}
