package plot

import (
	"errors"
	"math"
)

// isExact reports whether an axis that a layout might widen has limits that the user has given.
func (l *Lens) isExact(f *Figure) bool {
	across, up := f.axes()
	return l.windows[up.Key].isExact || f.SameScale && l.windows[across.Key].isExact
}

// Limit makes the lens show an axis from lo to hi, as its labels count.
// An infinite end stays where it is. A logarithmic axis that is to reach zero becomes linear.
func (l *Lens) Limit(axis Axis, lo, hi float64) error {
	w := window{lo: lo + axis.Origin, hi: hi + axis.Origin}
	if math.IsInf(lo, 0) {
		w.lo = axis.Lo
	}
	if math.IsInf(hi, 0) {
		w.hi = axis.Hi
	}
	if axis.Log && w.lo <= 0 {
		axis.Log = false
		l.flip(axis.Key)
	}
	switch {
	case !(w.lo < w.hi):
		return errors.New("that limit is beyond the other end of the axis; give both")
	case !w.canBeDrawn(axis.Log):
		return errors.New("those limits are too close together, or too far apart, to draw")
	case axis.Moves:
		w = window{lo: axis.share(w.lo), hi: axis.share(w.hi)}
	}
	if l.windows == nil {
		l.windows = map[string]window{}
	}
	w.isExact = true
	l.windows[axis.Key] = w
	return nil
}
