package sampler

import "gonum.org/v1/gonum/floats"

// Metric is the shape of a step. It is a lower triangular matrix L for which L·Lᵀ is near
// the target's covariance. Multiplying by L turns a step that is the same in all directions
// into one that is long where the target is wide, and short where it is narrow.
//
// A Metric never changes once made. The nil Metric is the identity.
type Metric struct {
	scale []float64   // the standard deviation of each variable
	rows  [][]float64 // of L, each up to the diagonal; nil when L is diagonal
}

// Dense reports whether the metric allows for correlation.
func (m *Metric) Dense() bool { return m != nil && m.rows != nil }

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
		return
	}
	clear(force)
	for i, row := range m.rows {
		floats.AddScaled(force[:i+1], gradient[i], row)
	}
}

// column returns column i of a dense L from the diagonal down, in the given buffer.
func (m *Metric) column(i int, buffer []float64) []float64 {
	buffer = buffer[:0]
	for _, row := range m.rows[i:] {
		buffer = append(buffer, row[i])
	}
	return buffer
}

// unshape undoes shape: it replaces v by L⁻¹·v, by forward substitution.
func (m *Metric) unshape(v []float64) {
	for i := range v {
		if m.Dense() {
			v[i] = (v[i] - floats.Dot(m.rows[i][:i], v[:i])) / m.rows[i][i]
		} else {
			v[i] /= m.sd(i)
		}
	}
}
