package scout

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"mixwell/sampler"
)

// Sample is some of a run's draws, to be compared with the modes.
type Sample struct {
	Support      []sampler.Interval
	Columns      [][]float64 // by variable
	LogDensities []float64
	ESS          float64 // of the whole run
}

// Missed returns the heaviest of the modes that the draws have missed, and the share of all
// the mass that those hold. The mode is nil if they hold too little to matter, or to be sure of.
func (s Sample) Missed(modes []Mode) (heaviest *Mode, share float64) {
	if len(modes) == 0 {
		return nil, 0
	}
	points, meanLogDensity := s.unbounded()
	n, _ := points.Dims()
	ess := min(s.ESS, float64(n))
	visits := visitsTo(modes, points)

	// The mass that the chains cover is at most what a normal density of their spread would give.
	// The heaviest peak that they visit tells it more closely, if it holds many of the draws.
	covered := meanLogDensity + normalEntropy(points, ess)
	for k, m := range modes {
		if m.hole == nil && visits[k] > 0.01 {
			if visits[k] > 0.25 && !math.IsInf(m.LogMass, -1) {
				covered = min(covered, m.LogMass-math.Log(visits[k]))
			}
			break
		}
	}

	const heldByEllipsoid, weighty, expectedDraws = 0.9, 0.01, 5
	shareOf := func(logMass float64) float64 { return logistic(logMass - math.Log(heldByEllipsoid) - covered) }
	missed := []float64{math.Inf(-1)}
	var far *Mode
	for k := range modes {
		m := &modes[k]
		// A few draws may stray into the edge of a mode that no chain enters.
		if visits[k] < shareOf(m.LogMass)/20 {
			missed, heaviest = append(missed, m.LogMass), cmp.Or(heaviest, m)
			if far == nil && m.hole == nil && s.wouldMoveAMean(m.X, shareOf(m.LogMass)) {
				far = m
			}
		}
	}
	if share = shareOf(floats.LogSumExp(missed)); share >= max(weighty, expectedDraws/ess) {
		return heaviest, share
	}
	if far != nil {
		return far, shareOf(far.LogMass)
	}
	return nil, 0
}

// visitsTo returns the share of the points that lie in each mode.
func visitsTo(modes []Mode, points *mat.Dense) []float64 {
	n, dim := points.Dims()
	visits, scratch := make([]float64, len(modes)), make([]float64, dim)
	for k := range modes {
		for i := range n {
			if modes[k].contains(points.RawRowView(i), scratch) {
				visits[k] += 1 / float64(n)
			}
		}
	}
	return visits
}

// Distances returns how far a point is from the draws' mean in each variable, in their standard deviations.
func (s Sample) Distances(x []float64) []float64 {
	distances := make([]float64, len(x))
	for v, values := range s.Columns {
		mean, sd := stat.MeanStdDev(values, nil)
		distances[v] = math.Abs(x[v]-mean) / sd
	}
	return distances
}

// wouldMoveAMean reports whether a light mode matters all the same, for lying so far from the draws.
func (s Sample) wouldMoveAMean(x []float64, share float64) bool {
	const far, shift, noticeable = 20, 0.2, 1e-6
	distance := floats.Max(s.Distances(x))
	return share > noticeable && distance > far && share*distance > shift
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// unbounded returns the draws as rows in unbounded coordinates, and their mean log density there.
func (s Sample) unbounded() (points *mat.Dense, meanLogDensity float64) {
	n := len(s.LogDensities)
	points = mat.NewDense(n, len(s.Support), nil)
	total := floats.Sum(s.LogDensities)
	for v, in := range s.Support {
		for i, x := range s.Columns[v] {
			q := in.Unconstrain(x)
			_, _, logJacobian, _ := in.Constrain(q)
			points.Set(i, v, q)
			total += logJacobian
		}
	}
	return points, total / float64(n)
}

// normalEntropy is that of a normal density with the points' covariance, which no other density's exceeds.
// A covariance from so many effective draws has too small a determinant, which is allowed for.
func normalEntropy(points *mat.Dense, ess float64) float64 {
	n, dim := points.Dims()
	entropy := float64(dim) * math.Log(2*math.Pi*math.E) / 2
	if dim <= mostCorrelated && n > 10*dim {
		var covariance mat.SymDense
		var cholesky mat.Cholesky
		stat.CovarianceMatrix(&covariance, points, nil)
		if cholesky.Factorize(&covariance) {
			return entropy + cholesky.LogDet()/2 + float64(dim*(dim+1))/(4*ess)
		}
	}
	column := make([]float64, n)
	for v := range dim {
		entropy += math.Log(stat.StdDev(mat.Col(column, v, points), nil)) + 1/(2*ess)
	}
	return entropy
}
