package plot

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// itemsOnly returns the figure of some of a list's items, without the row of its heading.
func (p *placed) itemsOnly(from, to int) *placed {
	list := *p.List
	list.Items = list.Items[from:to]
	part := *p
	part.Figure = &Figure{List: &list}
	part.Rect.Y = p.topOf(from)
	part.H = len(list.Items) * list.Pitch
	return &part
}

// paintItems paints a figure that itemsOnly has made.
func (s *sheet) paintItems(figure *placed) {
	cells := s.rectangle(figure.Rect)
	p := painter{placed: figure, sheet: s, step: s.cell}
	p.origin = cells.Min.Add(s.cell.Scale(0.5))
	p.clip.Rectangle = cells

	for _, tick := range p.xTicks() {
		p.paintUpright(tick.Value, cells.Min.Y, cells.Max.Y, p.unit, p.color(Frame, 0.3))
	}
	if _, isShown := p.zeroPosition(); isShown {
		p.paintUpright(0, cells.Min.Y, cells.Max.Y, p.unit, p.color(Faint, 0.8))
	}
	height := vg.Length(p.List.Pitch) * s.cell.Y
	for i, item := range p.List.Items {
		top := cells.Max.Y - vg.Length(i)*height
		if i > 0 && len(item.Intervals) > 1 && p.List.Pitch > 1 {
			p.paintLevel(Range{Lo: p.across.Lo, Hi: p.across.Hi}, top, p.unit, p.color(Frame, 0.3))
		}
		p.paintItem(item, top, height)
	}
	if cross := p.List.cross; cross != nil && p.Contains(*cross) {
		cell := s.rectangle(Rect{X: cross.X, Y: cross.Y, W: 1, H: 1})
		centre := cell.Min.Add(cell.Max).Scale(0.5)
		p.stamp(symbol('+', p.unit), []vg.Point{centre}, p.color(Accent, 1))
	}
}

// paintItem paints an item's intervals a little closer to one another than to the next item's.
func (p *painter) paintItem(item Item, top, height vg.Length) {
	const filled = 0.84 // the share of its height
	margin := height * (1 - filled) / 2
	bottom := top - height + margin
	top -= margin
	p.paintUpright(item.Reference, bottom, top, 2*p.unit, p.color(ReferenceInk, 1))
	spacing := (top - bottom) / vg.Length(max(len(item.Intervals), 1))
	for i, interval := range item.Intervals {
		if !math.IsNaN(interval.Point) {
			p.paintInterval(interval, top-(vg.Length(i)+0.5)*spacing, spacing)
		}
	}
}

// paintInterval paints an interval at a height. The closer its neighbours are, the finer it is.
func (p *painter) paintInterval(interval Interval, y, spacing vg.Length) {
	ink := p.color(interval.Ink, 1)
	if interval.Label != "" { // it is to stand out, even in a crowd
		spacing = max(spacing, 7*p.unit)
	}
	unit := min(p.unit, spacing/10)
	thin, thick := p.inPixels(1.45*unit), p.inPixels(5*unit)
	y = p.snap(vg.Point{Y: y}).Y + p.pixel/2
	if isCrowded := spacing < 4*p.unit; isCrowded {
		p.paintLevel(interval.Thin, y, thin, p.color(interval.Ink, 0.5))
		p.paintLevel(interval.Thick, y, p.inPixels(spacing*0.7), ink)
		p.paintUpright(interval.Point, y-spacing/2, y+spacing/2, 2*p.unit, p.color(Strong, 1))
		return
	}
	p.paintLevel(interval.Thin, y, thin, ink)
	p.paintLevel(interval.Thick, y, thick, ink)

	stamp := func(shape []outline, x vg.Length, c color.NRGBA) {
		// A stamp is centred on a corner of a pixel, and the bars on the middle of one.
		for i := range shape[0] {
			shape[0][i].Y += p.pixel / 2
		}
		p.stamp(shape, []vg.Point{{X: x, Y: y - p.pixel/2}}, c)
	}
	if x := p.xOf(interval.Point); p.clip.ContainsX(x) {
		stamp(symbol(pointGlyph, 1.15*unit), x, ink)
		stamp(symbol(pointGlyph, 0.55*unit), x, p.paper())
	}
	if p.xOf(interval.Thin.Lo) < p.clip.Min.X {
		stamp(symbol('◀', 1.3*unit), p.clip.Min.X, ink)
	}
	if p.xOf(interval.Thin.Hi) > p.clip.Max.X {
		stamp(symbol('▶', 1.3*unit), p.clip.Max.X, ink)
	}
}

// xOf returns how far across the surface a value falls.
func (p *painter) xOf(value float64) vg.Length { return p.at(p.across.position(value), 0).X }

// inPixels rounds a width to an odd number of pixels, so that bars can share a centre.
func (p *painter) inPixels(width vg.Length) vg.Length {
	return vg.Length(2*int(width/p.pixel/2)+1) * p.pixel
}

// paintLevel paints a crisp bar over a range of values, as far as that is within the figure.
func (p *painter) paintLevel(r Range, y, width vg.Length, c color.NRGBA) {
	from := p.inside(vg.Point{X: p.xOf(r.Lo), Y: y - width/2})
	to := p.inside(vg.Point{X: p.xOf(r.Hi), Y: y + width/2})
	p.box(vg.Rectangle{Min: p.snap(from), Max: p.snap(to)}, c)
}

// paintUpright paints a crisp upright line at a value, if that is within the figure.
func (p *painter) paintUpright(value float64, bottom, top, width vg.Length, c color.NRGBA) {
	if x := p.xOf(value); p.clip.ContainsX(x) {
		from, to := vg.Point{X: x - width/2, Y: bottom}, vg.Point{X: x + width/2, Y: top}
		p.box(vg.Rectangle{Min: p.snap(from), Max: p.snap(to)}, c)
	}
}

// drawList draws a list in a picture, where its axis is underneath.
func (pic *picture) drawList(f *placed) {
	list := f.List
	// Stripes lead the eye from a name to its interval, and on to its numbers.
	stripe := Rect{X: f.labelsFrom, H: list.Pitch}
	stripe.W = list.gutter() + f.W + list.Numbers*list.NumberWidth + 1
	for i := 1; i < len(list.Items); i += 2 {
		stripe.Y = f.topOf(i)
		pic.box(pic.rectangle(stripe), pic.color(Faint, 0.07))
	}
	pic.paintItems(f.itemsOnly(0, len(list.Items)))

	plot := pic.rectangle(f.Rect)
	axis := painter{sheet: &pic.sheet}
	axis.rule(plot.Min, vg.Point{X: plot.Max.X, Y: plot.Min.Y}, pic.color(Faint, 1))
	for _, tick := range f.xTicks() {
		foot := plot.Min.Add(vg.Point{X: vg.Length(f.across.position(tick.Value)+0.5) * cellWidth})
		axis.rule(foot, foot.Sub(vg.Point{Y: tickLength * pic.unit}), pic.color(Faint, 1))
		style := textStyle("Sans", labelFontSize, Faint)
		style.XAlign = text.XCenter
		pic.writeText(tick.Label, foot.Sub(vg.Point{Y: 0.55 * cellHeight}), style)
	}
	for _, t := range f.listTexts() {
		pic.writeListText(t)
	}
}

func (pic *picture) writeListText(t listText) {
	at := pic.leftOf(t.column, 0).Add(vg.Point{Y: -vg.Length(t.row) * cellHeight})
	for _, span := range t.Line {
		style := textStyle("Sans", labelFontSize, span.Ink)
		if span.Ink == Strong {
			style.Font.Size = headingFontSize
		}
		if t.right {
			style.XAlign = text.XRight
		}
		written := pictureText.Replace(span.Text)
		pic.writeText(written, at, style)
		at.X += style.Width(written)
	}
}
