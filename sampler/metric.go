package sampler

import "gonum.org/v1/gonum/floats"

// Metric is the shape of a step. It is a matrix L for which L·Lᵀ is near the target's covariance.
// Multiplying by L turns a step that is the same in all directions into one that is long where
// the target is wide, and short where it is narrow.
//
// L takes whichever of three forms is cheapest to multiply by:
//
//   - diagonal: it multiplies each variable by its scale;
//   - low-rank plus diagonal: it first stretches a step along a few axes;
//   - lower triangular, which can hold any covariance.
//
// Only samplers that follow the gradient are given the low-rank form.
// A Metric never changes once made. The nil Metric is the identity.
type Metric struct {
	scale []float64   // of each variable; without axes, it is the standard deviation
	axes  []axis      // at right angles to one another; nil unless L is low-rank
	rows  [][]float64 // of L, each up to the diagonal; nil unless L is triangular
	// warps change some coordinates before L applies. Only gradient samplers are given any.
	warps []warp
}

// axis is a direction in which the target is wider or narrower than its variables' scales suggest.
type axis struct {
	direction []float64 // of length 1, in units of the scales
	stretch   float64   // the target's width in that direction, in the same units
}

func (a axis) isNarrow() bool { return a.stretch < 1 }

// stretchBy multiplies the part of v that lies along the axis by a factor.
func (a axis) stretchBy(factor float64, v []float64) {
	floats.AddScaled(v, (factor-1)*floats.Dot(a.direction, v), a.direction)
}

// Dense reports whether the metric allows for correlation.
func (m *Metric) Dense() bool { return m != nil && (m.rows != nil || m.axes != nil) }

func (m *Metric) allWarps() []warp {
	if m == nil {
		return nil
	}
	return m.warps
}

// sd returns the standard deviation of variable i in a step of size 1.
func (m *Metric) sd(i int) float64 {
	if m == nil {
		return 1
	}
	return m.scale[i]
}

// shape replaces v by L·v. It is kept small so that the identity costs no call.
func (m *Metric) shape(v []float64) {
	if m != nil {
		m.multiply(v)
	}
}

// shapeJump shapes the jump between two points, by moving the second.
func (m *Metric) shapeJump(from, to []float64) {
	floats.Sub(to, from)
	m.shape(to)
	floats.Add(to, from)
}

func (m *Metric) multiply(v []float64) {
	if m.rows == nil {
		for _, a := range m.axes {
			a.stretchBy(a.stretch, v)
		}
		for i, scale := range m.scale {
			v[i] *= scale
		}
		return
	}
	// Row i reads only v[0] to v[i], so working from the last row upwards needs no copy.
	for i := len(v) - 1; i >= 0; i-- {
		v[i] = floats.Dot(m.rows[i], v[:i+1])
	}
}

// shapeGradient sets force to Lᵀ·gradient. By the chain rule, that is the gradient
// with respect to a step before it is shaped.
func (m *Metric) shapeGradient(force, gradient []float64) {
	if m == nil {
		copy(force, gradient)
		return
	}
	if m.rows == nil {
		for i, scale := range m.scale {
			force[i] = scale * gradient[i]
		}
		for _, a := range m.axes {
			a.stretchBy(a.stretch, force)
		}
		return
	}
	clear(force)
	for i, row := range m.rows {
		floats.AddScaled(force[:i+1], gradient[i], row)
	}
}

// column returns column i of a triangular L from the diagonal down, in the given buffer.
func (m *Metric) column(i int, buffer []float64) []float64 {
	buffer = buffer[:0]
	for _, row := range m.rows[i:] {
		buffer = append(buffer, row[i])
	}
	return buffer
}

// unshape undoes shape: it replaces v by L⁻¹·v, by forward substitution.
// L must be diagonal or triangular.
func (m *Metric) unshape(v []float64) {
	for i := range v {
		if m.Dense() {
			v[i] = (v[i] - floats.Dot(m.rows[i][:i], v[:i])) / m.rows[i][i]
		} else {
			v[i] /= m.sd(i)
		}
	}
}
