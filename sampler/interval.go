package sampler

import (
	"fmt"
	"math"
)

// Interval is a closed range of values. Either end may be infinite.
type Interval struct{ Lo, Hi float64 }

// RealLine returns the interval that holds every number.
func RealLine() Interval { return Interval{Lo: math.Inf(-1), Hi: math.Inf(1)} }

// Contains reports whether x lies in the interval.
func (in Interval) Contains(x float64) bool { return in.Lo <= x && x <= in.Hi }

// Surrounds reports whether x lies in the interval, and on neither of its ends.
func (in Interval) Surrounds(x float64) bool { return in.Lo < x && x < in.Hi }

// Interior returns the interval without its two ends.
func (in Interval) Interior() Interval {
	return Interval{Lo: math.Nextafter(in.Lo, in.Hi), Hi: math.Nextafter(in.Hi, in.Lo)}
}

// Nearest returns the value in the interval that is nearest to x.
func (in Interval) Nearest(x float64) float64 { return min(max(x, in.Lo), in.Hi) }

// Intersect returns the part that two intervals share.
func (in Interval) Intersect(other Interval) Interval {
	return Interval{Lo: max(in.Lo, other.Lo), Hi: min(in.Hi, other.Hi)}
}

// Hull returns the least interval that holds both.
func (in Interval) Hull(other Interval) Interval {
	return Interval{Lo: min(in.Lo, other.Lo), Hi: max(in.Hi, other.Hi)}
}

// Width returns the length of the interval.
func (in Interval) Width() float64 { return in.Hi - in.Lo }

// String writes the interval as LO:HI.
func (in Interval) String() string { return fmt.Sprintf("%g:%g", in.Lo, in.Hi) }
