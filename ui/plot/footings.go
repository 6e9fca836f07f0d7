package plot

import (
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Footing is a row of text under a figure. It stands in for an x axis of the values 1, 2 and so on.
type Footing struct {
	Name  string // at its left
	Texts []Span // one for each value
}

// widestFooting returns the width of the longest name.
func (f *Figure) widestFooting() (cells int) {
	for _, footing := range f.Footings {
		cells = max(cells, Width(footing.Name))
	}
	return cells
}

// footedValues returns those that have their texts written. If not all would fit,
// they are evenly spaced back from the last.
func (p *placed) footedValues() []int {
	count, widest := 0, 0
	for _, footing := range p.Footings {
		count = max(count, len(footing.Texts))
		for _, span := range footing.Texts {
			widest = max(widest, Width(span.Text))
		}
	}
	columnsEach := p.across.position(2) - p.across.position(1)
	every := max(nearest(math.Ceil(float64(widest+1)/columnsEach)), 1)
	var values []int
	for value := count; value >= 1; value -= every {
		if column := p.across.position(float64(value)); column >= 0 && column < float64(p.W) {
			values = append(values, value)
		}
	}
	return values
}

func (c *Canvas) printFootings(p *placed) {
	values := p.footedValues()
	for i, footing := range p.Footings {
		row := p.Rect.Y + p.H + i
		c.Print(p.labelsFrom, row, p.Rect.X-p.labelsFrom, Span{Text: footing.Name, Ink: Faint})
		for _, value := range values {
			span := footing.Texts[value-1]
			width := Width(span.Text)
			centred := p.columnOf(Tick{Value: float64(value)}) - width/2
			c.Print(min(centred, p.Rect.X+p.W+1-width), row, width, span)
		}
	}
}

func (pic *picture) drawFootings(p *placed) {
	values := p.footedValues()
	for i, footing := range p.Footings {
		row := p.Rect.Y + p.H + i
		pic.writeText(footing.Name, pic.leftOf(p.labelsFrom, row), captionStyle())
		for _, value := range values {
			span := footing.Texts[value-1]
			style := textStyle("Sans", textFontSize, span.Ink)
			style.XAlign = text.XCenter
			across := vg.Length(p.across.position(float64(value))+0.5) * cellWidth
			pic.writeText(span.Text, pic.leftOf(p.Rect.X, row).Add(vg.Point{X: across}), style)
		}
	}
}
