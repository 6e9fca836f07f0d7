package kde

import "math"

// Lattice reports whether all the draws are multiples of one spacing from an origin, as counts
// and rounded numbers are. If not, or if it is too fine to be told, the spacing is zero.
func (s sample) Lattice() (origin, spacing float64) {
	const (
		fewestValues = 8
		mostSteps    = 2000
		tolerance    = 1e-3 // of a step
	)
	if len(s.cells) < fewestValues {
		return 0, 0
	}
	origin = s.cells[0].center
	span := s.cells[len(s.cells)-1].center - origin
	sameValue := tolerance * span / mostSteps
	spacing = span
	for i := 1; i < len(s.cells); i++ {
		if gap := s.cells[i].center - s.cells[i-1].center; gap > sameValue {
			spacing = min(spacing, gap)
		}
	}
	steps := math.Round(span / spacing)
	if !(steps >= fewestValues-1 && steps <= mostSteps) {
		return 0, 0
	}
	spacing = span / steps
	for _, c := range s.cells {
		if math.Abs(math.Remainder(c.center-origin, spacing)) > tolerance*spacing {
			return 0, 0
		}
	}
	return origin, spacing
}
