package sampler

import "gonum.org/v1/gonum/floats"

// Metric is the shape of a step: a lower triangular L for which L·Lᵀ is near
// the target's covariance. It never changes once made. The nil Metric is the identity.
type Metric struct {
	scale []float64   // the standard deviations
	rows  [][]float64 // of L, each up to the diagonal; nil when L is diagonal
}

// Dense reports whether the metric allows for correlation.
func (m *Metric) Dense() bool { return m != nil && m.rows != nil }

func (m *Metric) sd(i int) float64 {
	if m == nil {
		return 1
	}
	return m.scale[i]
}

// shape replaces v by L·v, turning round noise into the target's shape.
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
	for i := len(v) - 1; i >= 0; i-- {
		v[i] = floats.Dot(m.rows[i], v[:i+1])
	}
}

// pull sets force to Lᵀ·gradient, the gradient as the round space feels it.
func (m *Metric) pull(force, gradient []float64) {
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

// unshape replaces v by L⁻¹·v.
func (m *Metric) unshape(v []float64) {
	for i := range v {
		if m.Dense() {
			v[i] = (v[i] - floats.Dot(m.rows[i][:i], v[:i])) / m.rows[i][i]
		} else {
			v[i] /= m.sd(i)
		}
	}
}
