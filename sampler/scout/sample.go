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
	Transform    sampler.Transform // of the target
	Columns      [][]float64       // one for each variable
	LogDensities []float64
	ESS          float64 // of the whole run
}

// Missed returns the heaviest of the modes that the draws have missed, and the share of all the
// mass that the missed modes hold. isScattered is set if other peaks hold much of that mass.
// The modes must be sorted heaviest first, as Find returns them.
//
// If they hold too little to matter, or to be sure of, Missed looks among them for one that lies
// so far out that it would move a mean. It returns that mode and its share, or else a nil mode.
func (s Sample) Missed(modes []Mode) (heaviest *Mode, share float64, isScattered bool) {
	const (
		// A few draws may stray into the edge of a mode that no chain enters. So a mode counts
		// as missed if it has fewer draws than its mass calls for by this factor.
		shortfall = 20
		minShare  = 0.01
		// A share that would get fewer effective draws than this may be missed by chance.
		minExpectedDraws = 5
	)
	if len(modes) == 0 {
		return nil, 0, false
	}
	points, meanLogDensity, allInside := s.unconstrained()
	if !allInside {
		// Some draws have been rounded to a bound, so how far out they went is not known.
		modes = slices.DeleteFunc(slices.Clone(modes), func(m Mode) bool {
			return m.IsShell() || !s.Transform.Unconstrain(m.X, make([]float64, len(m.X)))
		})
	}
	n, _ := points.Dims()
	ess := min(s.ESS, float64(n))
	visits := visitShares(modes, points)

	// The mass that the chains cover is at most what a normal density of their spread would give.
	logCovered := meanLogDensity + normalEntropy(points, ess)
	logCovered = min(logCovered, logCoveredFromPeak(modes, visits))
	// shareOf returns mass/(mass + covered), where mass includes what lies outside the ellipsoid.
	shareOf := func(logMass float64) float64 {
		return logistic(logMass - math.Log(ellipsoidShare) - logCovered)
	}

	var missed []*Mode
	logMasses := []float64{math.Inf(-1)} // LogSumExp needs at least one term
	for k := range modes {
		if visits[k] < shareOf(modes[k].LogMass)/shortfall {
			missed = append(missed, &modes[k])
			logMasses = append(logMasses, modes[k].LogMass)
		}
	}
	share = shareOf(floats.LogSumExp(logMasses))
	if len(missed) > 0 && share >= max(minShare, minExpectedDraws/ess) {
		return missed[0], share, areScattered(missed)
	}
	for _, m := range missed {
		if !m.IsShell() && s.wouldMoveAMean(m.X, shareOf(m.LogMass)) {
			return m, shareOf(m.LogMass), false
		}
	}
	return nil, 0, false
}

// areScattered reports whether the other peaks weigh much beside the first mode.
// A shell is not counted, since it may be part of that one.
func areScattered(modes []*Mode) bool {
	const much = 1.0 / 3
	others := 0.0
	for _, m := range modes[1:] {
		if !m.IsShell() {
			others += math.Exp(m.LogMass - modes[0].LogMass)
		}
	}
	return others > much
}

// logCoveredFromPeak estimates the log of the mass that the chains cover, as the mass of the
// heaviest peak that they visit divided by its share of the draws. It returns +Inf if that
// peak holds too few of the draws to tell.
func logCoveredFromPeak(modes []Mode, visits []float64) float64 {
	const (
		visitedShare  = 0.01
		reliableShare = 0.25
	)
	for k, m := range modes {
		visited := visits[k] > visitedShare
		if m.IsShell() || !visited {
			continue
		}
		if visits[k] > reliableShare && !math.IsInf(m.LogMass, -1) {
			return m.LogMass - math.Log(visits[k])
		}
		break
	}
	return math.Inf(1)
}

// visitShares returns the share of the points that lie in each mode.
func visitShares(modes []Mode, points *mat.Dense) []float64 {
	n, dim := points.Dims()
	shares := make([]float64, len(modes))
	scratch := make([]float64, dim)
	for k := range modes {
		for i := range n {
			if modes[k].contains(points.RawRowView(i), scratch) {
				shares[k] += 1 / float64(n)
			}
		}
	}
	return shares
}

// Distances returns how far a point is from the draws' mean in each variable,
// in standard deviations of the draws.
func (s Sample) Distances(x []float64) []float64 {
	distances := make([]float64, len(x))
	for v, values := range s.Columns {
		mean, sd := stat.MeanStdDev(values, nil)
		distances[v] = math.Abs(x[v]-mean) / sd
	}
	return distances
}

// wouldMoveAMean reports whether a small share of the mass at x matters all the same,
// because it lies so far from the draws.
func (s Sample) wouldMoveAMean(x []float64, share float64) bool {
	const (
		minShare    = 1e-6
		minDistance = 20  // in standard deviations
		minShift    = 0.2 // of the mean, in standard deviations
	)
	distance := floats.Max(s.Distances(x))
	return share > minShare && distance > minDistance && share*distance > minShift
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// unconstrained returns the draws as rows in unbounded coordinates,
// and their mean log density in those coordinates. It reports whether all are off the bounds.
func (s Sample) unconstrained() (points *mat.Dense, meanLogDensity float64, allInside bool) {
	allInside = true
	n := len(s.LogDensities)
	points = mat.NewDense(n, len(s.Columns), nil)
	total := floats.Sum(s.LogDensities)
	x := make([]float64, len(s.Columns))
	for i := range n {
		for v, column := range s.Columns {
			x[v] = column[i]
		}
		q := points.RawRowView(i)
		allInside = s.Transform.Unconstrain(x, q) && allInside
		total += s.Transform.Constrain(q, x)
	}
	return points, total / float64(n), allInside
}

// normalEntropy returns the entropy of a normal density with the points' covariance. No other
// density with that covariance has more.
//
// The determinant of an estimated covariance tends to be too small, and more so the fewer the
// effective draws. The result is corrected for that bias.
func normalEntropy(points *mat.Dense, ess float64) float64 {
	const minPointsPerVariable = 10 // for estimating correlations
	n, dim := points.Dims()
	entropy := float64(dim) * math.Log(2*math.Pi*math.E) / 2
	if dim <= maxCorrelatedVariables && n > minPointsPerVariable*dim {
		var covariance mat.SymDense
		stat.CovarianceMatrix(&covariance, points, nil)
		var cholesky mat.Cholesky
		if cholesky.Factorize(&covariance) {
			bias := float64(dim*(dim+1)) / (4 * ess)
			return entropy + cholesky.LogDet()/2 + bias
		}
	}
	// Without a usable covariance, the variables are taken as uncorrelated.
	biasPerVariable := 1 / (2 * ess)
	column := make([]float64, n)
	for v := range dim {
		sd := stat.StdDev(mat.Col(column, v, points), nil)
		entropy += math.Log(sd) + biasPerVariable
	}
	return entropy
}
