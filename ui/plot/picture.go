package plot

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	gonumplot "gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"mixwell/internal/words"
)

// The usual cells in which a picture's panels are laid out: for a view, and for one pane alone.
var (
	Page     = Rect{W: 130, H: 36}
	PanePage = Rect{W: 64, H: 23}
)

// PageResolution is how much data a picture can show.
var PageResolution = pixelResolution

// Sizes in a picture, in points.
const (
	cellWidth  vg.Length = 6.5
	cellHeight vg.Length = 12.5
	pageMargin           = cellHeight / 2
	titleRoom            = 2 * cellHeight

	titleFontSize   = 14
	headingFontSize = 11
	textFontSize    = 10
	labelFontSize   = 9
)

var pageMedium = medium{smooth: true, cellShape: float64(cellHeight / cellWidth), namesAxes: true}

func textStyle(variant font.Variant, size vg.Length, ink Ink) text.Style {
	const dark = false
	return text.Style{
		Color:   smoothColor(ink, dark),
		Font:    font.Font{Typeface: "Liberation", Variant: variant, Size: size},
		YAlign:  text.YCenter,
		Handler: gonumplot.DefaultTextHandler,
	}
}

// PictureFormat returns the format that a file's name asks for: "png", "svg", "pdf" or "gif".
func PictureFormat(path string) (string, error) {
	format := strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), ".")
	if !slices.Contains([]string{"png", "svg", "pdf", FilmFormat}, format) {
		const text = "a picture's name must end in .png, .svg, .pdf or .gif, unlike %q"
		return "", fmt.Errorf(text, path)
	}
	return format, nil
}

// Picture is panels to be saved as a file.
type Picture struct {
	Format string
	Cells  Rect // in which the panels were laid out
	Panels []Panel
	// Size is that of the page. If it is zero, the page fits the cells.
	Size     vg.Point
	Title    string   // goes above the panels
	Caption  []string // paragraphs that go below them
	ForPrint bool     // a PNG then has more pixels, and a heading is only a title
	// Notify, unless it is nil, is told of anything that Write cannot draw.
	Notify func(note string)
}

// FitCells sets Cells to as many as the picture's size leaves room for. So long as that leaves the
// panels enough, the caption is within the size too.
func (p *Picture) FitCells() {
	const leastRows = 9
	p.Cells = Rect{W: int(p.Size.X / cellWidth)}
	spare := p.Size.Y - p.top() - vg.Length(len(p.captionLines()))*cellHeight
	p.Cells.H = max(int(spare/cellHeight), leastRows)
}

// top returns the room above the panels.
func (p *Picture) top() vg.Length {
	if p.Title == "" {
		return pageMargin
	}
	return pageMargin + titleRoom
}

// textWidth returns the room that text has across the page.
func (p *Picture) textWidth() vg.Length { return vg.Length(p.Cells.Inside().W) * cellWidth }

func captionStyle() text.Style { return textStyle("Sans", labelFontSize, Faint) }

func (p *Picture) captionLines() []string {
	var lines []string
	for _, paragraph := range p.Caption {
		lines = append(lines, wrapTo(paragraph, p.textWidth(), captionStyle())...)
	}
	if p.Format != FilmFormat {
		return lines
	}
	const filmRows = 3 // every frame must be of one size
	if len(lines) > filmRows {
		lines[filmRows-1] += "…"
	}
	return append(lines, make([]string, filmRows)...)[:filmRows]
}

// ItemGap is the space between the items of a row of text. A caption breaks only there.
const ItemGap = "   "

// wrapTo breaks text into lines that are no wider than a length.
func wrapTo(paragraph string, width vg.Length, style text.Style) []string {
	gap := " "
	if strings.Contains(paragraph, ItemGap) {
		gap = ItemGap
	}
	lines := []string{""}
	for word := range strings.SplitAfterSeq(paragraph, gap) {
		last := &lines[len(lines)-1]
		if *last != "" && style.Width(*last+strings.TrimSpace(word)) > width {
			lines = append(lines, word)
		} else {
			*last += word
		}
	}
	return lines
}

// Write draws the picture.
func (p *Picture) Write(w io.Writer) error {
	const screenDotsPerInch, printDotsPerInch = 144, 300
	dotsPerInch := screenDotsPerInch
	if p.ForPrint {
		dotsPerInch = printDotsPerInch
	}
	size := p.pageSize()
	file := newDocument(p.Format, size, vg.Point{Y: size.Y - p.top()}, dotsPerInch)
	pic := picture{sheet: pageSheet(page{file}, dotsPerInch), letterer: file, forPrint: p.ForPrint}
	pic.figures = &pic.sheet
	pic.viewerHasFonts = p.Format == "svg"
	p.draw(&pic)
	_, err := file.WriteTo(w)
	return err
}

func (p *Picture) pageSize() vg.Point {
	return vg.Point{
		X: max(p.Size.X, vg.Length(p.Cells.W)*cellWidth),
		Y: max(p.Size.Y, p.top()+vg.Length(p.Cells.H+len(p.captionLines()))*cellHeight),
	}
}

// pageSheet measures a surface in points.
func pageSheet(on surface, dotsPerInch int) sheet {
	return sheet{
		surface: on,
		cell:    vg.Point{X: cellWidth, Y: cellHeight},
		pixel:   vg.Inch / vg.Length(dotsPerInch),
		unit:    0.7,
	}
}

func (p *Picture) draw(pic *picture) {
	left := p.Cells.Inside().X
	titleAt := pic.leftOf(left, -1).Add(vg.Point{Y: cellHeight / 2})
	pic.writeWithin(p.Title, titleAt, p.textWidth(), textStyle("Sans", titleFontSize, Plain))
	for _, panel := range p.Panels {
		pic.drawPanel(panel, p.legendRows(&panel))
	}
	for i, line := range p.captionLines() {
		raised := vg.Point{Y: pageMargin} // into the blank row in which panels end
		pic.writeText(line, pic.leftOf(left, p.Cells.H+i).Add(raised), captionStyle())
	}
	if pic.missingLetters != nil && p.Notify != nil {
		p.Notify("The font lacks " + words.Quoted(string(pic.missingLetters)) +
			", so the picture has boxes in their place. An SVG would keep them.")
	}
}

// picture is a page that is being drawn.
type picture struct {
	sheet
	figures  *sheet // the same surface, in the units in which figures are best painted on it
	letterer letterer
	forPrint bool

	viewerHasFonts bool // so the picture may have any letter
	missingLetters []rune
}

// leftOf returns the middle of a cell's left edge.
func (pic *picture) leftOf(column, row int) vg.Point {
	corner := pic.rectangle(Rect{X: column, Y: row, H: 1}).Min
	return corner.Add(vg.Point{Y: cellHeight / 2})
}

// drawPanel draws a panel's heading, then its legend on so many rows, and then the rest.
// A panel with no heading gives that row to the rest.
func (pic *picture) drawPanel(p Panel, legendRows int) {
	inside := p.Inside()
	heading := p.Title
	note := cmp.Or(p.Empty, p.Note)
	if note != "" && !p.hasNoteInLegend(pic.forPrint) {
		heading += "  (" + note + ")"
	}
	style := textStyle("Sans", headingFontSize, Plain)
	pic.writeWithin(heading, pic.leftOf(inside.X, p.Y), vg.Length(inside.W+1)*cellWidth, style)
	if heading == "" {
		p.Y--
		p.H++
	}
	if p.Empty != "" {
		return
	}
	pic.drawLegend(&p)
	lines := p
	if len(p.legendEntries(pic.forPrint)) > 0 { // they go under it
		_, lines.Rect = p.Top(legendRows)
	}
	pic.drawLines(&lines)
	_, p.Rect = p.Top(legendRows)
	for _, figure := range p.layOut(pageMedium) {
		if figure.List != nil {
			pic.drawList(&figure)
			continue
		}
		pic.figures.paint(&figure)
		if figure.role != margin {
			pic.drawLabels(&figure)
			pic.drawFootings(&figure)
		}
	}
}

// drawLabels writes the labels of a figure's ticks, and the names of its axes.
func (pic *picture) drawLabels(f *placed) {
	plot := pic.rectangle(f.Rect)
	centre := plot.Min.Add(plot.Max).Scale(0.5)
	styleOf := func(ink Ink, align text.XAlignment) text.Style {
		style := textStyle("Sans", labelFontSize, ink)
		style.XAlign = align
		return style
	}
	labelsEnd := plot.Min.X - cellWidth*4/5
	if f.role == inGrid && f.Label.Text != "" {
		pic.drawGridHeading(f)
	} else {
		at := vg.Point{X: labelsEnd, Y: centre.Y}
		pic.writeText(f.Label.Text, at, styleOf(f.Label.Ink, text.XRight))
	}

	if !f.hidesYLabels {
		for _, tick := range f.yTicks {
			y := plot.Min.Y + vg.Length(f.up.position(tick.Value)+0.5)*cellHeight
			pic.writeText(tick.Label, vg.Point{X: labelsEnd, Y: y}, styleOf(Faint, text.XRight))
		}
	}
	if !f.hidesYLabels && !f.up.Hidden {
		upright := styleOf(Plain, text.XCenter)
		upright.Rotation = math.Pi / 2
		beside := vg.Point{X: pic.leftOf(f.labelsFrom-1, 0).X, Y: centre.Y}
		name := nameWithin(f.up.Name, "", plot.Size().Y, upright)
		pic.writeWithin(name, beside, plot.Size().Y, upright)
	}
	if f.hidesXLabels || f.across.Hidden {
		return
	}
	ticks := f.xTicks()
	for _, tick := range ticks {
		x := plot.Min.X + vg.Length(f.across.position(tick.Value)+0.5)*cellWidth
		below := vg.Point{X: x, Y: plot.Min.Y - cellHeight/3}
		style := styleOf(Faint, text.XCenter)
		if f.across.Categories == nil {
			pic.writeText(tick.Label, below, style)
			continue
		}
		// A picture's letters are narrower than its cells, so more of a name fits.
		room := plot.Size().X/vg.Length(len(ticks)) - cellWidth/2
		name := f.across.Categories.nameAt(tick.Value)
		pic.writeWithin(nameWithin(name, "", room, style), below, room, style)
	}
	below := vg.Point{X: centre.X, Y: plot.Min.Y - cellHeight*5/4}
	level := styleOf(Plain, text.XCenter)
	name := nameWithin(f.across.Name, "", plot.Size().X, level)
	pic.writeWithin(name, below, plot.Size().X, level)
}

// drawGridHeading centres a figure's Label above it. One that is too wide runs on to the right,
// where a corner plot is empty.
func (pic *picture) drawGridHeading(f *placed) {
	plot := pic.rectangle(f.Rect)
	style := textStyle("Sans", labelFontSize, Plain)
	room := vg.Length(f.headingRoom) * cellWidth
	heading := nameWithin(f.Label.Text, "  "+f.Aside, room, style)
	indent := max(plot.Size().X-style.Width(heading), 0) / 2
	above := vg.Point{X: plot.Min.X + indent, Y: plot.Max.Y + cellHeight/2}
	pic.writeWithin(heading, above, room, style)
}
