package plot

import (
	"image"
	"math"
	"slices"
)

// List makes a figure a list of named items, with intervals along its X axis: a forest plot.
// Its first row has the heading. The figure's Y axis must be [NamedRows], and its layers only
// make the legend. If one figure of a panel is a list, they must all be.
type List struct {
	ListLayout
	Heading string   // stands above the names
	Columns []string // stand above the numbers
	Items   []Item
	// AxisNames are those by which the user may ask for its X axis, which many variables share.
	AxisNames []string
	// Read returns what to say when the pointer is on one of an item's intervals.
	// The interval is -1 if the item has none.
	Read func(item, interval int) Line

	cross *image.Point // the cell of a pointer that must be drawn
}

// ListLayout is the room that the parts of a list take, in cells.
// The lists of one panel should have the same, so that they line up.
type ListLayout struct {
	Pitch       int // the rows of each item
	Gap         int // the blank rows under the list; a picture needs one, for the axis
	NameWidth   int
	LabelWidth  int // of the intervals' labels
	NumberWidth int // of each column of numbers, with the space before it
	Numbers     int // how many such columns there are
}

// NamedRows is the Y axis of a list.
var NamedRows = Axis{Hi: 1, Hidden: true, IsHeight: true, IsList: true}

// Item is one named thing in a list. Its intervals are spread over its rows, from the top down.
type Item struct {
	Name      Line
	Intervals []Interval
	// Numbers has a row of numbers for the item, or else one for each of its intervals.
	Numbers   [][]Span
	Note      string  // is written in place of intervals
	Reference float64 // a value to mark for comparison; NaN is none
}

// Interval is a thin bar, a thick one over it, and a point. One whose Point is NaN leaves a gap.
type Interval struct {
	Thin, Thick Range
	Point       float64
	Ink         Ink
	Label       string // is written to its left
}

// Range is the values from Lo to Hi.
type Range struct{ Lo, Hi float64 }

// The mark of an item's Reference, and its ink.
const (
	ReferenceMark = '│'
	ReferenceInk  = TruthLine
)

// RowsFor returns the pitch for items of so many intervals, where there are so many rows in all.
// In cells, each of a few intervals has a row. More than that share rows, as lines of dots.
func (r Resolution) RowsFor(intervals, room int) int {
	halfTheRoom := max(room/2, 1)
	switch {
	case r != cellResolution:
		return min(int(math.Round(math.Sqrt(float64(intervals)))), halfTheRoom)
	case intervals <= fewIntervals && intervals <= room:
		return intervals
	}
	return min((intervals+dotsUp-1)/dotsUp, halfTheRoom)
}

// fewIntervals is one for each ink of a series, and one more to compare them with.
const fewIntervals = seriesCount + 1

// Height returns the rows that so many lists take, with so many items among them.
func (l ListLayout) Height(lists, items int) int { return lists*(1+l.Gap) + items*l.Pitch }

// PlotWidth returns the columns that are left for the intervals, in a panel of this size.
func (l ListLayout) PlotWidth(panel Rect) int {
	return panel.Inside().W - l.gutter() - l.Numbers*l.NumberWidth
}

// gutter returns the columns to the left of the intervals.
func (l ListLayout) gutter() int { return l.NameWidth + l.LabelWidth + yAxisColumns }

func (p *Panel) holdsLists() bool { return len(p.Figures) > 0 && p.Figures[0].List != nil }

// stackLists places the panel's lists one below another. It leaves out any that have no room.
func (p *Panel) stackLists() []placed {
	var lists []placed
	free := p.Inside()
	for i := range p.Figures {
		figure := &p.Figures[i]
		list := figure.List
		height := list.Height(1, len(list.Items))
		f := placed{Figure: figure, labelsFrom: free.X}
		f.Rect = Rect{X: free.X + list.gutter(), Y: free.Y, W: list.PlotWidth(p.Rect)}
		f.H = height - list.Gap
		if f.W < 2 || f.H > free.H {
			break
		}
		f.across = Scale{Axis: figure.X.drawable(), cells: f.W, asked: figure.X.drawable()}
		f.up = Scale{Axis: figure.Y, cells: f.H, asked: figure.Y}
		lists = append(lists, f)
		_, free = free.Top(height)
	}
	return lists
}

// WheelScrolls reports whether a cell is on a list's items, where the wheel scrolls. On the axis
// above them, it zooms.
func (a Area) WheelScrolls(cell image.Point) bool {
	isOnAxis := cell.In(a.Plot) && cell.Y == a.Plot.Min.Y
	return a.Y.IsList && !isOnAxis
}

// middleOf returns the middle of the i'th of n equal parts of an item,
// in rows from the middle of the item's first row.
func (l *List) middleOf(i, n int) float64 {
	return (float64(i)+0.5)*float64(l.Pitch)/float64(n) - 0.5
}

// topOf returns the row of the canvas on which an item of a list begins.
func (p *placed) topOf(item int) int { return p.Rect.Y + 1 + item*p.List.Pitch }

// listText is text beside a list's intervals.
type listText struct {
	Line
	column int     // where it starts, or if it is aligned to the right, where it has ended
	row    float64 // of the canvas; it may be between two
	room   int
	right  bool // it is aligned to the right
}

// listTexts returns all the text of a list, but for the labels of its axis.
func (p *placed) listTexts() []listText {
	list := p.List
	var texts []listText
	addLeft := func(line Line, column int, row float64, room int) {
		texts = append(texts, listText{Line: line, column: column, row: row, room: room})
	}
	addRight := func(span Span, end int, row float64, room int) {
		text := listText{Line: Line{span}, column: end, row: row, room: room, right: true}
		texts = append(texts, text)
	}
	addNumber := func(span Span, nth int, row float64) {
		addRight(span, p.Rect.X+p.W+(nth+1)*list.NumberWidth, row, list.NumberWidth-1)
	}

	heading := Line{{Text: list.Heading, Ink: Strong}}
	addLeft(heading, p.labelsFrom, float64(p.Rect.Y), list.gutter()-1)
	for nth, column := range list.Columns {
		addNumber(Span{Text: column, Ink: Faint}, nth, float64(p.Rect.Y))
	}
	for i, item := range list.Items {
		top := float64(p.topOf(i))
		nameRow := top + list.middleOf(0, max(len(item.Numbers), 1))
		addLeft(item.Name, p.labelsFrom, nameRow, list.NameWidth)
		if item.Note != "" {
			addLeft(Line{{Text: item.Note, Ink: Faint}}, p.Rect.X, nameRow, p.W)
		}
		for k, interval := range item.Intervals {
			if interval.Label != "" {
				row := top + list.middleOf(k, len(item.Intervals))
				label := Span{Text: interval.Label, Ink: interval.Ink}
				addRight(label, p.Rect.X-1, row, list.LabelWidth)
			}
		}
		for k, numbers := range item.Numbers {
			for nth, number := range numbers {
				addNumber(number, nth, top+list.middleOf(k, len(item.Numbers)))
			}
		}
	}
	return texts
}

// listReadout returns the figures of the interval under the pointer. Where several share its row,
// that is the one whose point is nearest.
func (p *placed) listReadout(cell image.Point) Line {
	list := p.List
	x, _, _ := p.area().At(cell.X, cell.Y)
	if cell.Y == p.Rect.Y {
		return reading("", p.across.format(x), Plain)
	}
	item := (cell.Y - p.topOf(0)) / list.Pitch
	intervals := list.Items[item].Intervals
	nearestInterval, least := -1, math.Inf(1)
	for i, interval := range intervals {
		row := p.topOf(item) + rowOfText(list.middleOf(i, len(intervals)))
		isOnRow := row == cell.Y || len(intervals) < list.Pitch
		if distance := math.Abs(interval.Point - x); isOnRow && distance < least {
			nearestInterval, least = i, distance
		}
	}
	return slices.Concat(Line{{Text: " "}}, list.Read(item, nearestInterval), Line{{Text: " "}})
}

// withCross returns a list's figure with the pointer marked, if the terminal does not show it.
func (f *Figure) withCross(pointer Pointer) *Figure {
	if !pointer.Drawn {
		return f
	}
	marked, list := *f, *f.List
	list.cross = &pointer.Cell
	marked.List = &list
	return &marked
}

// rowOfText rounds a fractional row. One that is half way between two goes to the upper.
func rowOfText(row float64) int { return int(math.Ceil(row - 0.5)) }

// zeroPosition returns where zero falls on a list's axis, and whether it is on the axis at all.
func (p *placed) zeroPosition() (position float64, isShown bool) {
	return p.across.position(0), p.across.Lo <= 0 && p.across.Hi >= 0
}
