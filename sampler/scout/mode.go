package scout

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// mostCorrelated is the most variables whose correlations are worked out.
const mostCorrelated = 100

// Mode is a peak of the density, and the ellipsoid around it that would hold 90% of a normal one.
// It may also be a shell around such a peak: an ellipsoid with a hole.
type Mode struct {
	X       []float64 // the peak, or a weighty point of the shell, in the target's own variables
	LogMass float64   // within the ellipsoid, on the scale of the target's density
	// Outermost is set for a shell beyond which no scout has looked.
	Outermost bool

	height         float64 // the log density at the center
	center, widths []float64
	slopes         []float64 // of X against center
	// factor is the Cholesky factor of the precision, in units of the widths.
	// It is nil if the variables are taken as uncorrelated.
	factor *mat.TriDense
	radius float64 // squared
	hole   *Mode   // nil for a peak
}

// Width returns how far one variable can move from the peak before the density falls off.
func (m *Mode) Width(v int) float64 { return m.widths[v] * math.Abs(m.slopes[v]) }

// contains reports whether a point is in the ellipsoid. It overwrites scratch.
func (m *Mode) contains(q, scratch []float64) bool {
	floats.SubTo(scratch, q, m.center)
	floats.Div(scratch, m.widths)
	if m.factor != nil {
		blas64.Trmv(blas.NoTrans, m.factor.RawTriangular(), vectorOf(scratch))
	}
	return floats.Dot(scratch, scratch) < m.radius && (m.hole == nil || !m.hole.contains(q, scratch))
}

func vectorOf(values []float64) blas64.Vector {
	return blas64.Vector{N: len(values), Data: values, Inc: 1}
}

// weighAll turns peaks, highest first, into distinct modes, until a count of evaluations is reached.
func (s *surface) weighAll(peaks []peak, deadline int) (modes []Mode) {
	const fewest, most = 3, 24
	dim := len(s.support)
	scratch, radius := make([]float64, dim), distuv.ChiSquared{K: float64(dim)}.Quantile(0.9)
	tried := 0
	for _, p := range peaks {
		// No width could make up for so great a drop.
		tooLow := p.height < peaks[0].height-100-10*float64(dim)
		if tooLow || tried == most || tried >= fewest && s.evaluations > deadline {
			break
		}
		if slices.ContainsFunc(modes, func(m Mode) bool { return m.contains(p.q, scratch) }) {
			continue
		}
		tried++
		m := Mode{height: p.height, center: p.q, radius: radius, X: make([]float64, dim), slopes: make([]float64, dim)}
		for v, in := range s.support {
			m.X[v], m.slopes[v], _, _ = in.Constrain(p.q[v])
		}
		if s.measure(&m) {
			m.LogMass = s.weigh(&m)
			modes = append(modes, m)
		}
	}
	return modes
}

// measure finds a mode's widths and correlations, from the gradients on each side of it.
// It fails if there is plainly higher ground there, since the scout then stopped on a slope.
func (s *surface) measure(m *Mode) bool {
	const mostProbes = 256
	dim := len(m.center)
	m.widths = make([]float64, dim)
	for v, q := range m.center {
		m.widths[v] = 1e-3 * (1 + math.Abs(q))
	}
	// With very many variables, each probe moves several of them.
	probes := min(dim, mostProbes)
	var curvature []float64
	for probe := range probes {
		row, highest := s.fitWidths(m, probe, probes)
		if highest > m.height+0.3 {
			return false
		}
		if dim <= mostCorrelated {
			curvature = append(curvature, row...)
		}
	}
	if curvature == nil {
		return true
	}
	precision := mat.NewSymDense(dim, nil)
	for i := range dim {
		for j := i; j < dim; j++ {
			precision.SetSym(i, j, (curvature[i*dim+j]*m.widths[j]+curvature[j*dim+i]*m.widths[i])/2)
		}
	}
	var cholesky mat.Cholesky
	if cholesky.Factorize(precision) && cholesky.Cond() < 1e14 {
		m.factor = new(mat.TriDense)
		cholesky.UTo(m.factor)
	}
	return true
}

// fitWidths seeks, for every so many'th variable, the distance at which the slope times that distance
// is 1. For a normal density that is its sd, and unlike a second derivative it also suits a corner or a
// plateau. It returns how much the gradient falls over that distance, and the higher log density there.
func (s *surface) fitWidths(m *Mode, first, every int) (fall []float64, highest float64) {
	const rounds = 12
	dim := len(m.center)
	q, below, above := slices.Clone(m.center), make([]float64, dim), make([]float64, dim)
	side := func(direction float64, gradient []float64) float64 {
		for v := first; v < dim; v += every {
			q[v] = m.center[v] + direction*m.widths[v]
		}
		height := s.at(q, gradient)
		if math.IsInf(height, -1) {
			clear(gradient)
		}
		return height
	}
	for round := range rounds {
		highest = max(side(-1, below), side(1, above))
		floats.Sub(below, above)
		floats.Scale(0.5, below)
		settled := true
		for v := first; v < dim && round < rounds-1; v += every {
			// Later rounds take smaller steps, so that the search cannot swing for ever.
			most := math.Pow(1000, 1/float64(1+round/2))
			change := min(max(1/math.Sqrt(max(below[v]*m.widths[v], 0)), 1/most), most)
			if math.IsInf(highest, -1) { // both sides are off the edge
				change = 1 / most
			}
			if change < 0.8 || change > 1.25 {
				m.widths[v], settled = m.widths[v]*change, false
			}
		}
		if settled {
			break
		}
	}
	return below, highest
}

// weigh returns the log of a mode's mass. The median of three estimates keeps one lucky point from making it look heavy.
func (s *surface) weigh(m *Mode) float64 {
	const points = 40
	estimates := []float64{s.sampleMass(m, points), s.sampleMass(m, points), s.sampleMass(m, points)}
	slices.Sort(estimates)
	return estimates[1]
}

// sampleMass estimates the log of a mode's mass, by importance sampling from the normal density that fits it.
func (s *surface) sampleMass(m *Mode, points int) float64 {
	dim := len(m.center)
	logVolume := float64(dim) * math.Log(2*math.Pi) / 2
	for v, width := range m.widths {
		if m.center[v]+width/100 == m.center[v] { // too narrow for floating point to say
			return math.Inf(-1)
		}
		logVolume += math.Log(width)
		if m.factor != nil {
			logVolume -= math.Log(m.factor.At(v, v))
		}
	}
	q, scratch := make([]float64, dim), make([]float64, dim)
	logWeights, heaviest := slices.Repeat([]float64{math.Inf(-1)}, points), math.Inf(-1)
	for i := range logWeights {
		for v := range q {
			q[v] = s.random.NormFloat64()
		}
		squared := floats.Dot(q, q)
		if m.factor != nil {
			blas64.Trsv(blas.NoTrans, m.factor.RawTriangular(), vectorOf(q))
		}
		floats.Mul(q, m.widths)
		floats.Add(q, m.center)
		if m.contains(q, scratch) {
			logWeights[i] = s.at(q, scratch) + squared/2 + logVolume
		}
		if m.hole != nil && logWeights[i] > heaviest {
			m.X, heaviest = s.constrain(q), logWeights[i]
		}
	}
	return floats.LogSumExp(logWeights) - math.Log(float64(points))
}
