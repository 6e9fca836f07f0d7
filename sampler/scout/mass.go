package scout

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
)

// estimateLogMass returns the log of a mode's mass. It takes the median of three estimates,
// so that one lucky point cannot make the mode look heavy.
func (s *surface) estimateLogMass(m *Mode) float64 {
	const points = 40
	estimates := make([]float64, 3)
	for i := range estimates {
		estimates[i] = s.sampleLogMass(m, points)
	}
	slices.Sort(estimates)
	return estimates[1]
}

// sampleLogMass estimates the log of a mode's mass, by importance sampling from the normal
// density that fits it. For a shell, it also sets X to the point with the greatest weight.
func (s *surface) sampleLogMass(m *Mode, points int) float64 {
	if m.isTooNarrowToSample() {
		return math.Inf(-1)
	}
	logNormaliser := m.logNormaliser()
	q := make([]float64, len(m.center))
	scratch := make([]float64, len(m.center))
	logWeights := make([]float64, points)
	heaviest := math.Inf(-1)
	for i := range logWeights {
		distanceSquared := s.drawNormal(m, q)
		logWeights[i] = math.Inf(-1)
		if m.contains(q, scratch) {
			// The weight is the target's density divided by the normal one.
			logWeights[i] = s.logDensity(q, scratch) + distanceSquared/2 + logNormaliser
		}
		if m.IsShell() && logWeights[i] > heaviest {
			heaviest = logWeights[i]
			m.X = s.constrain(q)
		}
	}
	return floats.LogSumExp(logWeights) - math.Log(float64(points))
}

// drawNormal fills q with a draw from the normal density that fits a mode.
// It returns the draw's squared Mahalanobis distance from the center.
func (s *surface) drawNormal(m *Mode, q []float64) (distanceSquared float64) {
	for v := range q {
		q[v] = s.random.NormFloat64()
	}
	distanceSquared = floats.Dot(q, q)
	if m.cholesky != nil {
		blas64.Trsv(blas.NoTrans, m.cholesky.RawTriangular(), vectorOf(q))
	}
	floats.Mul(q, m.widths)
	floats.Add(q, m.center)
	return distanceSquared
}

// isTooNarrowToSample reports whether, in some variable, a hundredth of the width is lost in
// the rounding of the center.
func (m *Mode) isTooNarrowToSample() bool {
	for v, width := range m.widths {
		if m.center[v]+width/100 == m.center[v] {
			return true
		}
	}
	return false
}

// logNormaliser returns the log of √det(2πΣ), where Σ is the covariance of the normal density
// that fits the mode.
func (m *Mode) logNormaliser() float64 {
	sum := float64(len(m.center)) * math.Log(2*math.Pi) / 2
	for v, width := range m.widths {
		sum += math.Log(width)
		if m.cholesky != nil {
			sum -= math.Log(m.cholesky.At(v, v))
		}
	}
	return sum
}
