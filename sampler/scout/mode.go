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

// ellipsoidShare is the share of a normal peak's mass that lies within its mode's ellipsoid.
const ellipsoidShare = 0.9

// Mode is a peak of the density, with the ellipsoid around it that would hold 90% of its mass if
// the peak were normal. It may also be a shell around such a peak: an ellipsoid with a hole.
type Mode struct {
	// X is the peak, in the target's own variables. For a shell, it is a point with much mass.
	X []float64
	// LogMass is the log of the mass within the ellipsoid, on the scale of the target's density.
	LogMass float64
	// Outermost is set for a shell beyond which no scout has looked.
	Outermost bool

	// The other fields describe the ellipsoid, in unbounded coordinates.
	center        []float64
	widths        []float64
	dxdq          []float64 // for each variable, roughly the derivative of x in q at the center
	radiusSquared float64   // in units of the widths
	// cholesky is the upper Cholesky factor of the precision matrix, in units of the widths.
	// It is nil if the variables are taken as uncorrelated.
	cholesky *mat.TriDense
	hole     *Mode // nil unless this is a shell
}

// Width returns how far one variable can move from the peak before the density falls off.
func (m *Mode) Width(v int) float64 { return m.widths[v] * math.Abs(m.dxdq[v]) }

// NormalFit returns the normal distribution that fits the peak, in unbounded coordinates.
func (m *Mode) NormalFit() (mean []float64, covariance *mat.SymDense) {
	dim := len(m.center)
	// A square root of the covariance is the widths times the inverse of the Cholesky factor.
	root := mat.DenseCopyOf(mat.NewDiagDense(dim, m.widths))
	if m.cholesky != nil {
		factor := m.cholesky.RawTriangular()
		blas64.Trsm(blas.Right, blas.NoTrans, 1, factor, root.RawMatrix())
	}
	covariance = mat.NewSymDense(dim, nil)
	covariance.SymOuterK(1, root)
	return m.center, covariance
}

// IsShell reports whether the mode is a shell around a peak.
func (m *Mode) IsShell() bool { return m.hole != nil }

// contains reports whether a point is in the ellipsoid, and not in its hole.
// It overwrites scratch.
func (m *Mode) contains(q, scratch []float64) bool {
	floats.SubTo(scratch, q, m.center)
	floats.Div(scratch, m.widths)
	if m.cholesky != nil {
		blas64.Trmv(blas.NoTrans, m.cholesky.RawTriangular(), vectorOf(scratch))
	}
	inEllipsoid := floats.Dot(scratch, scratch) < m.radiusSquared
	if inEllipsoid && m.IsShell() {
		return !m.hole.contains(q, scratch)
	}
	return inEllipsoid
}

func vectorOf(values []float64) blas64.Vector {
	return blas64.Vector{N: len(values), Data: values, Inc: 1}
}

// modesAt turns peaks, which must be sorted highest first, into distinct modes.
func (s *surface) modesAt(peaks []peak, limit int) []Mode {
	const (
		minTried = 3 // this many peaks are tried even past the limit
		maxTried = 24
		// No width could make up for a peak that is this far below the highest, in log density.
		maxDrop            = 100
		maxDropPerVariable = 10
	)
	dim := len(s.support)
	scratch := make([]float64, dim)
	var modes []Mode
	tried := 0
	for _, p := range peaks {
		tooLow := p.logDensity < peaks[0].logDensity-maxDrop-maxDropPerVariable*float64(dim)
		pastLimit := tried >= minTried && s.evaluations > limit
		if tooLow || pastLimit || tried == maxTried {
			break
		}
		known := slices.ContainsFunc(modes, func(m Mode) bool { return m.contains(p.q, scratch) })
		if known {
			continue
		}
		tried++
		if mode, ok := s.modeAt(p); ok {
			modes = append(modes, mode)
		}
	}
	return modes
}

// modeAt fits an ellipsoid to a peak, and estimates the mass within it.
// It fails if the peak turns out to lie on a slope.
func (s *surface) modeAt(p peak) (m Mode, ok bool) {
	widths, cholesky, ok := s.fitEllipsoid(p)
	if !ok {
		return Mode{}, false
	}
	dim := len(s.support)
	m = Mode{
		X:             s.constrain(p.q),
		center:        p.q,
		widths:        widths,
		dxdq:          make([]float64, dim),
		radiusSquared: distuv.ChiSquared{K: float64(dim)}.Quantile(ellipsoidShare),
		cholesky:      cholesky,
	}
	for v, support := range s.support {
		_, m.dxdq[v], _, _ = support.Constrain(support.Unconstrain(m.X[v]))
	}
	m.LogMass = s.estimateLogMass(&m)
	return m, true
}
