package scout

import (
	"math"
	"slices"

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
	const weighty, expectedDraws = 0.01, 5
	if len(modes) == 0 {
		return nil, 0
	}
	points, meanLogDensity := s.unbounded()
	n, dim := points.Dims()
	visits, scratch := make([]float64, len(modes)), make([]float64, dim)
	for k := range modes {
		for i := range n {
			if modes[k].contains(points.RawRowView(i), scratch) {
				visits[k] += 1 / float64(n)
			}
		}
	}
	// The mass that the chains cover is at most what a normal density of their spread would give.
	// The heaviest mode that they visit tells it more closely, if it holds many of the draws.
	covered := meanLogDensity + normalEntropy(points, min(s.ESS, float64(n)))
	if home := slices.IndexFunc(visits, func(share float64) bool { return share > 0.01 }); home >= 0 && visits[home] > 0.25 {
		if logMass := modes[home].LogMass; !math.IsInf(logMass, -1) {
			covered = min(covered, logMass-math.Log(visits[home]))
		}
	}
	missed := []float64{math.Inf(-1)}
	for k := range modes {
		// A few draws may stray into the edge of a mode that no chain enters.
		if expected := logistic(modes[k].LogMass - covered); visits[k] < expected/20 {
			missed = append(missed, modes[k].LogMass)
			if heaviest == nil {
				heaviest = &modes[k]
			}
		}
	}
	const heldByEllipsoid = 0.9
	share = logistic(floats.LogSumExp(missed) - math.Log(heldByEllipsoid) - covered)
	if !(share >= max(weighty, expectedDraws/min(s.ESS, float64(n)))) {
		return nil, 0
	}
	return heaviest, share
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
