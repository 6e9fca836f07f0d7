// Package plot draws figures in terminal cells, and as pictures. It knows nothing of MCMC.
//
// A [Panel] only describes what to show, so the screen and a saved picture come from the same
// series. [Canvas.Draw] draws a panel in cells, and [WritePicture] draws panels as PNG or SVG.
package plot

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

// Panel is a titled box that holds figures, one above another, or lines of text.
type Panel struct {
	Rect
	Title   string // written on the top border
	Note    string // written on the bottom border
	Figures []Figure
	Lines   []Line
	Empty   string // if set, this message is shown in place of the figures and lines
}

// Figure is layers on one pair of axes. Later layers cover earlier ones.
type Figure struct {
	X, Y   Axis
	Layers []Layer
	// Rows is the figure's height, with its x axis. Figures that leave it zero share the rows
	// that the panel has left.
	Rows int
	// Label is written to the left of the y axis. It is meant for an axis that has no ticks.
	Label string
	// If Dim is set, everything to the left of x = DimBefore is drawn faint.
	DimBefore float64
	Dim       bool
	// Margins are small plots outside the figure: first one of x along the top, then one of y
	// along the right. Their layers are of kind Fill or Curve.
	Margins [2][]Layer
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
	Curve   Kind = iota // Func: the graph of a function
	Series              // X, Y: a line through points, in increasing X
	Fill                // Func: the region between a function's graph and zero
	Band                // X, Y, Y2: the region from Y up to Y2, from each X to the next
	Bars                // X, Y, Width: bars from zero to Y
	Dots                // X, Y: a small dot at each point
	Path                // X, Y: a fine line through points, in any direction
	Marks               // X, Y, Mark: a character at each point
	Whisker             // X, Y, Y2: vertical error bars from Y to Y2
	Level               // Y: dashed horizontal lines
	Post                // X: dashed vertical lines
	Heat                // Field: a heat map of values from 0 to 1
)

// Layer is one set of data and the way to draw it. Its Kind says which fields are used.
type Layer struct {
	Kind     Kind
	Ink      Ink
	Name     string // listed in the legend, if not empty
	X, Y, Y2 []float64
	Func     func(xs []float64) []float64
	Field    func(x, y float64) float64
	Mark     rune
	Width    float64 // of each bar, in the units of X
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
