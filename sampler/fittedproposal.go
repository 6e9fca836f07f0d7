package sampler

import (
	"math"
	"slices"
)

// fittedProposal is the independent proposal of the fitted sampler. It is a Student t
// distribution, in coordinates that make the draws as nearly normal as they can.
// It never changes once made.
type fittedProposal struct {
	studentT
	// coordinates has a variable's bounds if it is proposed on their unbounded scale,
	// and the whole line if it is proposed as it is.
	coordinates Box
	// score is the mean log density of the draws, up to a constant, under a normal distribution
	// with the same centre and shape.
	score float64
}

// newFittedProposal returns a proposal that resembles the points, or nil if none can be fitted.
//
// The unbounded scale suits a skewed variable, but it bends a straight ridge that runs into a
// bound. So it is tried for all variables and for none, and then each is tried the other way.
func newFittedProposal(points [][]float64, support []Interval) *fittedProposal {
	best := fitInCoordinates(points, slices.Repeat(Box{RealLine()}, len(support)))
	if best == nil {
		return nil
	}
	try := func(coordinates Box) {
		other := fitInCoordinates(points, coordinates)
		if other != nil && other.score > best.score {
			best = other
		}
	}
	try(support)
	for v, bounds := range support {
		if bounds == RealLine() {
			continue
		}
		coordinates := slices.Clone(best.coordinates)
		if coordinates[v] == bounds {
			coordinates[v] = RealLine()
		} else {
			coordinates[v] = bounds
		}
		try(coordinates)
	}
	return best
}

// fitInCoordinates matches the points' mean and covariance. It returns nil if it cannot.
func fitInCoordinates(points [][]float64, coordinates Box) *fittedProposal {
	// Sweeps look after the tails, so these can be lighter than those of mh. On a logarithmic
	// scale, very heavy ones would propose numbers at which many programs overflow.
	const degreesOfFreedom = 5

	dim := len(coordinates)
	draws := newMoments(dim)
	q, x := make([]float64, dim), make([]float64, dim)
	score := 0.0
	for _, point := range points {
		coordinates.Unconstrain(point, q)
		draws.add(q)
		score -= coordinates.Constrain(q, x) / float64(len(points))
	}
	if !draws.enoughForCovariance() {
		return nil
	}
	scale := make([]float64, dim)
	for i := range scale {
		scale[i] = math.Sqrt(draws.variance(i))
		if !isPositiveAndFinite(scale[i]) {
			return nil
		}
	}
	shape := newDenseMetric(draws.scaledCovariance(scale), scale)
	if shape == nil {
		return nil
	}
	for i, row := range shape.rows {
		score -= math.Log(row[i])
	}
	return &fittedProposal{
		studentT: studentT{
			degreesOfFreedom: degreesOfFreedom,
			center:           draws.mean,
			scale:            1,
			shape:            shape,
		},
		coordinates: coordinates,
		score:       score,
	}
}

// step proposes a point, and accepts or rejects it. It overwrites q.
func (p *fittedProposal) step(s *State, t *Transition, q []float64) {
	// The density of proposing a point is that of its coordinates, less the Jacobian term.
	// Until the proposal is made, its place is scratch space.
	p.coordinates.Unconstrain(s.X, q)
	logBack := p.logDensity(q, s.Proposal) - p.coordinates.Constrain(q, s.Proposal)
	logForth := p.draw(&s.Random, q) - p.coordinates.Constrain(q, s.Proposal)
	logHastings := logBack - logForth
	if !p.coordinates.Surrounds(s.X) || !p.coordinates.Surrounds(s.Proposal) {
		logHastings = logZero // a point on a bound has no coordinates, so only sweeps visit it
	}
	if s.Detail != nil {
		s.Detail.ProposalDensity = p.variableDensity
	}
	acceptOrReject(s, t, logHastings)
}

// variableDensity returns the density of proposing a value for variable i.
func (p *fittedProposal) variableDensity(i int, value float64) float64 {
	bounds := p.coordinates[i]
	if !bounds.Surrounds(value) {
		return 0
	}
	q := bounds.Unconstrain(value)
	_, slope, _, _ := bounds.Constrain(q)
	return p.marginal(i, q) / slope
}
