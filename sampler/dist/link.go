package dist

import "math"

// Apply returns a value on the scale of the link. It is NaN if the link does not take the value.
func (l Link) Apply(value float64) float64 {
	switch l {
	case LogLink:
		return exactLog(value)
	case LogitLink:
		if value > 0.25 && value < 0.75 {
			return math.Log1p((2*value - 1) / (1 - value)) // keeps the digits of a logit near 0
		}
		return exactLog(value / (1 - value))
	default:
		return value
	}
}

// Invert undoes Apply.
func (l Link) Invert(linked float64) float64 {
	switch l {
	case LogLink:
		return math.Exp(linked)
	case LogitLink:
		return InvLogit(linked)
	default:
		return linked
	}
}
