// Package plot draws figures in a terminal's cells, in its pixels, and as pictures in files.
// It knows nothing of MCMC.
//
// A [Panel] only describes what to show, so all three come from the same series. [Canvas.Draw]
// draws panels on a screen, and a [Picture] draws them as PNG, SVG or PDF. Cells are the work of a
// drawer. Pixels and pictures are both the work of a painter, on different surfaces.
package plot

import "gonum.org/v1/gonum/floats"

// Rect is a rectangle of cells: its left column, top row, width and height.
type Rect struct{ X, Y, W, H int }

// SideBySideWidth is the fewest columns in which two panels read well side by side.
const SideBySideWidth = 72

// Left cuts a rectangle into its first w columns and the rest.
func (r Rect) Left(w int) (left, rest Rect) {
	left = Rect{X: r.X, Y: r.Y, W: w, H: r.H}
	rest = Rect{X: r.X + w, Y: r.Y, W: r.W - w, H: r.H}
	return left, rest
}

// Top cuts a rectangle into its first h rows and the rest.
func (r Rect) Top(h int) (top, rest Rect) {
	top = Rect{X: r.X, Y: r.Y, W: r.W, H: h}
	rest = Rect{X: r.X, Y: r.Y + h, W: r.W, H: r.H - h}
	return top, rest
}

// Panel is a titled box that holds lines of text, and then figures, one above another.
type Panel struct {
	Rect
	Title   string // written on the top border
	Note    string // written on the bottom border
	Figures []Figure
	// Corner lays out the figures as the lower triangle of a grid, row by row, and not in a stack.
	Corner bool
	// Ruled leaves out all of the border but its top, which then has the note too.
	// The lines of text may go on into the bottom row.
	Ruled bool
	Lines []Line
	Empty string // if set, this message is shown in place of the figures and lines
}

// Figure is layers on one pair of axes. Later layers cover earlier ones.
type Figure struct {
	X, Y   Axis
	Layers []Layer
	// Rows is the figure's height, without its x axis. Figures that leave it zero share the rows
	// that the panel has left.
	Rows int
	// Label is written to the left of the y axis. It is meant for an axis that has no ticks.
	// In a corner plot it is written above the figure, with the Aside if there is room.
	Label Span
	Aside string
	// Exact keeps the axes as they are given. Otherwise one may be widened, as to put its ticks
	// exactly on rows.
	Exact bool
	// Snug does not widen the upright axis for the sake of its ticks, so that the data fill it.
	Snug bool
	// If Dim is set, everything to the left of x = DimBefore is drawn faint.
	DimBefore float64
	Dim       bool
	// Sideways turns the figure, so that X runs up and Y runs to the right.
	// It does not suit layers of kind Series, Band or Heat.
	Sideways bool
	// SameScale widens one axis so that a circle is round, unless their ranges are very unequal.
	SameScale bool
	// Margins are small plots outside the figure: first one of x along the top, then one of y
	// along the right. Their layers are of kind Fill or Curve.
	Margins [2][]Layer
	// Footings go under a figure whose x axis is hidden.
	Footings []Footing
	// List, if set, is drawn in place of the layers.
	List *List
	// Tag is the caller's own. It comes back in the figure's Area.
	Tag int
}

// ScaleY multiplies the heights of the figure and of all its layers.
func (f *Figure) ScaleY(times float64) {
	scaled := func(ys []float64) []float64 {
		return floats.ScaleTo(make([]float64, len(ys)), times, ys)
	}
	f.Y.Lo *= times
	f.Y.Hi *= times
	for i := range f.Layers {
		l := &f.Layers[i]
		l.Y, l.Y2 = scaled(l.Y), scaled(l.Y2)
		l.Unit *= times
		if unscaled := l.Func; unscaled != nil {
			l.Func = func(xs []float64) []float64 { return scaled(unscaled(xs)) }
		}
	}
}

// The indices of Figure.Margins.
const (
	topMargin = iota
	rightMargin
)

// Kind is a way of drawing a layer.
type Kind int

// The kinds of layer, with the fields of Layer that each uses.
const (
	Curve   Kind = iota // Func: the graph of a function, to be compared with any Fill under it
	Series              // X, Y: a line through points, in increasing X
	Fill                // Func: the region between a function's graph and zero; one to a figure
	Shade               // Func, X: the same region, from X[0] to X[1] only, over any Fill
	Bracket             // X: a heavy line along the base, from X[0] to X[1]
	Fine                // Func: a second curve, which stays apart from the first and from a Fill
	Dashed              // Func: a quiet curve, behind the others
	Band                // X, Y, Y2, Mark: a pale region from Y up to Y2, under lines
	Bars                // X, Y, Width: bars from zero to Y
	Pile                // X, Y, Unit: a histogram, whose edges are X
	Dots                // X, Y: a small dot at each point
	Specks              // X, Y: like Dots, but finer and fainter
	Path                // X, Y: a fine line through points, in any direction
	Marks               // X, Y, Mark: a character at each point
	Crowd               // X, Y, Mark: like Marks, but it shows where many fall together
	Pins                // X, Y, Mark: a mark that stands on a curve, and does not break it
	Rug                 // X: a tick on the top edge for each
	Whisker             // X, Y, Y2: vertical error bars from Y to Y2
	Spans               // X, Y: a heavy level line from each even point to the next
	Level               // Y: dashed horizontal lines
	Post                // X: dashed vertical lines
	Heat                // Field, Levels: filled contours
	Contour             // Field, Levels: their lines alone
	Thread              // X, Y, Mark: a faint line, which is one of many
	Boxes               // X, Y, Y2, Width: pale boxes from Y up to Y2, for marks to be drawn over
	Stroke              // X, Y, Fade: like Path, but bolder, and cut off at the figure's edges
	Arrow               // X, Y, Fade: from the first point to the second
	Patch               // X, Y, Fade: the pale inside of a closed Stroke
	Sprite              // X, Y, Mark: like Marks, but larger where that can be
)

// Layer is one set of data and the way to draw it. Its Kind says which fields are used.
type Layer struct {
	Kind     Kind
	Ink      Ink
	Name     string // for the legend, and beside its value under the pointer
	Unlisted bool   // its name is left out of the legend
	X, Y, Y2 []float64
	Func     func(xs []float64) []float64 // xs are in increasing order
	Field    Field
	Levels   []float64 // of a Field, at which contours are drawn; nil is a finely graded set
	Mark     rune
	Width    float64 // of each bar, in the units of X
	Unit     float64 // if set, a Pile is made of counters of this height
	Fade     float64 // from 0 for its full strength, to 1 for none
	// Lane names the group that the layer belongs to. Where lines are too coarse to cross
	// without tangling, each group is drawn apart, with the layers that have no lane.
	Lane string
}

// Field gives a level from 0 to 1 at each point. It must never change, and must be comparable,
// as a pointer is: its picture is kept from one frame to the next.
type Field interface {
	At(x, y float64) float64
}

// MarkAt returns a layer with one mark.
func MarkAt(x, y float64, mark rune, ink Ink) Layer {
	return Layer{Kind: Marks, Mark: mark, Ink: ink, X: []float64{x}, Y: []float64{y}}
}

// Each turns a function of one value into a Layer's Func, which takes many values at once.
func Each(f func(float64) float64) func([]float64) []float64 {
	return func(xs []float64) []float64 {
		ys := make([]float64, len(xs))
		for i, x := range xs {
			ys[i] = f(x)
		}
		return ys
	}
}

// Resolution is how much data is worth putting in a figure.
type Resolution struct {
	CurvePointsPerColumn int     // at which a layer's Func is drawn
	PointsPerColumn      int     // of a Series
	DotsPerCell          float64 // of a scatter plot
}

var (
	cellResolution  = Resolution{PointsPerColumn: 1, CurvePointsPerColumn: 1, DotsPerCell: 0.7}
	pixelResolution = Resolution{PointsPerColumn: 2, CurvePointsPerColumn: 4, DotsPerCell: 4}
)
