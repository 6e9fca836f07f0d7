package plot

import (
	"errors"
	"image"
	"math"
)

// Lens is how the user has zoomed and panned axes, or made them logarithmic.
// The zero value changes nothing.
type Lens struct {
	windows map[string]window // by the axis's key
	flipped map[string]bool   // a linear axis is logarithmic, or the other way round
}

// window is the part of an axis that is shown. For an axis that moves, its ends are shares of the
// whole range. For any other, they are values.
type window struct {
	lo, hi  float64
	isExact bool // its ends were typed
}

// IsClear reports whether the lens changes nothing.
func (l *Lens) IsClear() bool { return len(l.windows) == 0 && len(l.flipped) == 0 }

// Flips reports whether the axes of a key are made logarithmic, or linear.
func (l *Lens) Flips(key string) bool { return l.flipped[key] }

// Apply changes the axes of some panels, and gives each a key if it has none.
func (l *Lens) Apply(panels []Panel) {
	for i := range panels {
		p := &panels[i]
		for j := range p.Figures {
			l.applyTo(&p.Figures[j].X, p.Title+", x")
			l.applyTo(&p.Figures[j].Y, p.Title+", y")
			p.Figures[j].Exact = p.Figures[j].Exact || l.isExact(&p.Figures[j])
		}
	}
}

func (l *Lens) applyTo(axis *Axis, defaultKey string) {
	if axis.Key == "" {
		axis.Key = defaultKey
	}
	*axis = l.Show(*axis)
}

// Show returns an axis as it is seen through the lens.
func (l *Lens) Show(axis Axis) Axis {
	if l.flipped[axis.Key] && axis.canFlip() {
		axis = axis.flip()
	}
	w, zoomed := l.windows[axis.Key]
	switch {
	case !zoomed:
	case axis.Moves:
		axis.Lo, axis.Hi = axis.valueAt(w.lo), axis.valueAt(w.hi)
	case w.lo > 0 || !axis.Log:
		axis.Lo, axis.Hi = w.lo, w.hi
	}
	return axis
}

// canFlip reports whether the axis is logarithmic or could be.
// It may reach a little below zero, as the margin round positive data does.
func (a Axis) canFlip() bool { return a.Hi > 0 && a.Lo > -a.Hi/4 && a.Origin == 0 }

func (a Axis) flip() Axis {
	const ratioFromZero = 1000 // of the ends of an axis that began at zero
	a.Log = !a.Log
	switch {
	case a.Log && a.LogLo > 0 && a.LogLo < a.Hi:
		a.Lo = a.LogLo
	case a.Lo <= 0:
		a.Lo = a.Hi / ratioFromZero
	}
	if a.Log {
		a.Hi = max(a.Hi, a.LogHi)
	}
	return a
}

// ToggleLog makes an axis logarithmic, or linear again.
func (l *Lens) ToggleLog(s Scale) error {
	switch {
	case l.flipped[s.Key]:
		delete(l.flipped, s.Key)
	case s.IsList:
		return errors.New("a list of names cannot be logarithmic")
	case !s.asked.canFlip():
		return errors.New("only an axis of positive values can be logarithmic; l is across, L up")
	default:
		l.flip(s.Key)
	}
	delete(l.windows, s.Key)
	return nil
}

func (l *Lens) flip(key string) {
	if l.flipped == nil {
		l.flipped = map[string]bool{}
	}
	l.flipped[key] = true
}

// Zoom magnifies a figure so many times, about a cell. A cell among an axis's labels zooms only
// that axis.
func (l *Lens) Zoom(a Area, cell image.Point, times float64) {
	x, y, inside := a.At(cell.X, cell.Y)
	zoom := func(s Scale, about float64) {
		share := clamp(s.asked.share(about), 0, 1)
		if s.IsHeight {
			share = 0
		}
		l.reframe(s, share-share/times, share+(1-share)/times)
	}
	onYLabels := cell.X < a.Plot.Min.X
	if inside && !a.X.IsHeight || !inside && !onYLabels {
		zoom(a.X, x)
	}
	if inside && !a.Y.IsHeight || onYLabels && !a.Y.IsList {
		zoom(a.Y, y)
	}
}

// Pan moves a figure's data by so many cells, to the right and down.
func (l *Lens) Pan(a Area, by image.Point) {
	pan := func(s Scale, cells int) {
		if cells != 0 && !s.IsHeight {
			shift := s.asked.share(s.value(float64(cells))) - s.asked.share(s.Lo)
			l.reframe(s, shift, 1+shift)
		}
	}
	pan(a.X, -by.X)
	pan(a.Y, by.Y)
}

// reframe shows the part of an axis between two shares of the range that it shows now.
func (l *Lens) reframe(s Scale, from, to float64) {
	w, zoomed := l.windows[s.Key] // it may have changed since the scale was drawn
	switch {
	case zoomed:
	case s.Moves:
		w = window{lo: 0, hi: 1}
	default:
		w = window{lo: s.asked.Lo, hi: s.asked.Hi}
	}
	now := Axis{Lo: w.lo, Hi: w.hi, Log: s.Log && !s.Moves}
	next := window{lo: now.valueAt(from), hi: now.valueAt(to)}
	if s.Moves {
		const leastShare = 1.0 / 32
		length := clamp(next.hi-next.lo, leastShare, 1)
		next.lo = clamp(next.lo, 0, 1-length)
		next.hi = next.lo + length
	}
	if !next.canBeDrawn(now.Log) {
		return
	}
	if l.windows == nil {
		l.windows = map[string]window{}
	}
	l.windows[s.Key] = next
}

// canBeDrawn reports whether a window is within the limits beyond which labels and arithmetic
// give out.
func (w window) canBeDrawn(isLog bool) bool {
	const finest, largest, widestRatio = 1e-9, 1e300, 1e100
	magnitude := max(math.Abs(w.lo), math.Abs(w.hi))
	if isLog && !(w.hi/w.lo < widestRatio) {
		return false
	}
	return w.hi-w.lo >= max(finest*magnitude, 1/largest) && magnitude <= largest
}
