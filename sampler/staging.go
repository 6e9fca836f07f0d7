package sampler

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// This file has the parts of a [Detail] that only a picture of the transition needs.

// Ellipse gives the contours of a proposal, in the plane of two variables. It returns the point
// that is so many standard deviations from the centre, at an angle.
type Ellipse func(x, y int, radius, angle float64) (atX, atY float64)

// ellipseOf returns that of a jump from a centre, with a step size and a shape.
func ellipseOf(center []float64, step float64, shape *Metric) Ellipse {
	return func(x, y int, radius, angle float64) (atX, atY float64) {
		sin, cos := math.Sincos(angle)
		rho := shape.correlation(x, y)
		along := rho*cos + math.Sqrt(max(1-rho*rho, 0))*sin
		reach := radius * step
		return center[x] + reach*shape.sd(x)*cos, center[y] + reach*shape.sd(y)*along
	}
}

// correlation returns that of two variables in a step. L must be diagonal or triangular.
func (m *Metric) correlation(i, j int) float64 {
	if m == nil || m.rows == nil {
		return 0
	}
	first, second := m.rows[min(i, j)], m.rows[max(i, j)]
	covariance := floats.Dot(first, second[:len(first)])
	return covariance / (floats.Norm(first, 2) * floats.Norm(second, 2))
}

// Push is the momentum with which a Hamiltonian path began.
type Push struct {
	Velocity []float64 // that it gave each variable
	Strength float64   // the root mean square of the momentum, which is about 1
}

// recordPush notes the puck's momentum, by finding where a very short glide would take it.
func (h *hamiltonian) recordPush(s *State) {
	const instant = 1e-6
	puck := h.puck
	move := slices.Clone(puck.momentum)
	floats.Scale(instant, move)
	s.Metric.shape(move)
	q := floats.AddTo(make([]float64, len(move)), puck.q, move)
	for k, w := range s.Metric.allWarps() {
		q[w.variable] = w.at(puck.warped[k] + move[w.variable]).q
	}
	velocity := make([]float64, len(q))
	h.unbounded.Constrain(q, velocity)
	floats.Sub(velocity, puck.x)
	floats.Scale(1/instant, velocity)
	strength := floats.Norm(puck.momentum, 2) / math.Sqrt(float64(len(q)))
	s.Detail.Push = &Push{Velocity: velocity, Strength: strength}
}

// Doubling is the steps that were added to one end of a NUTS path.
type Doubling struct {
	Points    [][]float64 // from the old end of the path on
	Backward  bool        // in time
	Discarded bool        // it diverged, or turned back on itself, so none of it could be drawn
}

// recordDoubling notes that the path has grown since it had so many points.
func (d *Detail) recordDoubling(pointsBefore int, backward, discarded bool) {
	if d != nil {
		points := slices.Clone(d.Path[pointsBefore-1:])
		d.Doublings = append(d.Doublings,
			Doubling{Points: points, Backward: backward, Discarded: discarded})
	}
}

// HotCopy is what one of tempering's copies did.
type HotCopy struct {
	Temperature float64
	From, Moved []float64 // before and after its Metropolis move, which comes before any swap
}

// recordHotCopy notes where a copy is, before its move.
func (d *Detail) recordHotCopy(temperature float64, x []float64) {
	if d != nil {
		at := slices.Clone(x)
		d.HotCopies = append(d.HotCopies, HotCopy{Temperature: temperature, From: at, Moved: at})
	}
}

// recordHotMove notes that the latest copy's proposal was accepted.
func (d *Detail) recordHotMove(to []float64) {
	if d != nil {
		d.HotCopies[len(d.HotCopies)-1].Moved = slices.Clone(to)
	}
}
