// Package plot draws figures in terminal cells, and as pictures. It knows nothing of MCMC.
//
// A [Panel] only describes what to show, so the screen and a saved picture come from the same series.
package plot

import "mixwell/internal/suggest"

// Rect is an area of cells.
type Rect struct{ X, Y, W, H int }

// Left cuts a rectangle into its first w columns and the rest.
func (r Rect) Left(w int) (left, rest Rect) {
	return Rect{r.X, r.Y, w, r.H}, Rect{r.X + w, r.Y, r.W - w, r.H}
}

// Top cuts a rectangle into its first h rows and the rest.
func (r Rect) Top(h int) (top, rest Rect) {
	return Rect{r.X, r.Y, r.W, h}, Rect{r.X, r.Y + h, r.W, r.H - h}
}

// Panel is a titled box with figures one above another, or with text.
type Panel struct {
	Rect
	Title   string
	Note    string // on the bottom edge
	Figures []Figure
	Lines   []Line
	Empty   string // shown alone, in place of all else
}

// Span is text in one ink.
type Span struct {
	Text string
	Ink  Ink
}

// Line is a line of text.
type Line []Span

// Figure is layers on one pair of axes. Later layers cover earlier ones.
type Figure struct {
	X, Y   Axis
	Layers []Layer
	Rows   int    // its height, axis included; zero shares what is left
	Label  string // in the left margin, in place of ticks
	// DimBefore fades all that lies left of this x, if it is above X.Lo and Dim is set.
	DimBefore float64
	Dim       bool
	// Margins are curves along the top and the right: an Area, a Curve or both on each.
	Margins [2][]Layer
}

// Kind is a way of drawing a layer.
type Kind int

// The kinds of layer, with the fields that each uses.
const (
	Curve   Kind = iota // Func
	Series              // X, Y: a line, in increasing X
	Area                // Func, filled down to zero
	Band                // X, Y, Y2: filled between two heights, each from its X to the next
	Bars                // X, Y, Width
	Dots                // X, Y
	Path                // X, Y: a fine line, in any direction
	Marks               // X, Y, Mark
	Whisker             // X, Y, Y2: upright error bars
	Level               // Y: dashed lines across
	Post                // X: dashed lines up
	Heat                // Field, from 0 to 1
)

// Layer is one set of marks.
type Layer struct {
	Kind     Kind
	Ink      Ink
	Name     string // in the legend, if not empty
	X, Y, Y2 []float64
	Func     func(xs []float64) []float64
	Field    func(x, y float64) float64
	Mark     rune
	Width    float64
}

// Each makes a Func of a function of one value.
func Each(f func(float64) float64) func([]float64) []float64 {
	return func(xs []float64) []float64 {
		ys := make([]float64, len(xs))
		for i, x := range xs {
			ys[i] = f(x)
		}
		return ys
	}
}

// Glyphs is a style of drawing.
type Glyphs int

// The styles.
const (
	Lines Glyphs = iota
	Braille
	ASCII
)

// GlyphStyles lists the styles.
var GlyphStyles = []Glyphs{Lines, Braille, ASCII}

func (g Glyphs) String() string { return [...]string{"lines", "braille", "ascii"}[g] }

// ParseGlyphs finds a style by name.
func ParseGlyphs(name string) (Glyphs, error) {
	return suggest.Find("glyph style", name, GlyphStyles, Glyphs.String)
}
