package model

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/mat"

	"mixwell/sampler"
	"mixwell/sampler/scout"
	"mixwell/sampler/target"
)

// Given a few dozen rows of data, a posterior of two variables is usually one smooth peak. An even
// grid around that peak then finds its marginals in a fiftieth of the evaluations of a survey,
// since the trapezoid rule is almost exact for a smooth function that has died away at both ends.

// The grid is in unbounded coordinates, and is sheared to follow their correlation.
const (
	gridStep  = 0.5 // in standard deviations
	gridReach = 24  // steps on each side of the peak
	gridSide  = 2*gridReach + 1

	gridEvaluations = 2 * gridSide * gridSide
)

// marginalsAroundPeak returns the marginals of a density of two variables, and the log of its mass.
// It returns nil unless the scouts' modes are one smooth peak that the grid can hold.
func marginalsAroundPeak(
	t sampler.Target, modes []scout.Mode,
) (marginals []*target.Marginal, logMass float64) {
	const logNegligible = -10 // of a mode's mass, relative to the peak's
	if len(modes) == 0 || modes[0].IsShell() {
		return nil, 0
	}
	center, covariance := modes[0].NormalFit()
	for v := range center {
		qs, logHeights := gridMarginal(t, v, center, covariance)
		if qs == nil {
			return nil, 0
		}
		support := t.Support()[v]
		for _, m := range modes[1:] {
			q := support.Unconstrain(m.X[v])
			isOnGrid := m.IsShell() && q > qs[0] && q < qs[len(qs)-1]
			if !isOnGrid && m.LogMass > modes[0].LogMass+logNegligible {
				return nil, 0
			}
		}
		marginal := smoothMarginal(qs, logHeights, support)
		if marginal == nil {
			return nil, 0
		}
		marginals = append(marginals, marginal)
		logMass = floats.LogSumExp(logHeights) + math.Log(qs[1]-qs[0])
	}
	return marginals, logMass
}

// gridMarginal returns the log density of the coordinate of variable v, at even steps.
// It returns nil if the density has not died away at the grid's edge, or is too rough for its step.
func gridMarginal(
	t sampler.Target, v int, center []float64, covariance mat.Symmetric,
) (qs, logHeights []float64) {
	const (
		logEdgeShare = -16  // of the mass, at the most
		tolerance    = 1e-4 // between the logs of the masses of the grid and of a coarser one
	)
	other := 1 - v
	slope := covariance.At(v, other) / covariance.At(v, v)
	step := gridStep * math.Sqrt(covariance.At(v, v))
	otherStep := gridStep * math.Sqrt(covariance.At(other, other)-slope*covariance.At(v, other))

	x := make([]float64, len(center))
	setCoordinate := func(variable int, q float64) (logJacobian float64) {
		x[variable], _, logJacobian, _ = t.Support()[variable].Constrain(q)
		return logJacobian
	}
	// Each of these has the log density of some of the grid's points, times the other's step.
	var coarse, edge []float64
	for i := -gridReach; i <= gridReach; i++ {
		shift := float64(i) * step
		logScale := setCoordinate(v, center[v]+shift) + math.Log(otherStep)
		var line []float64
		for j := -gridReach; j <= gridReach; j++ {
			logJacobian := setCoordinate(other, center[other]+slope*shift+float64(j)*otherStep)
			logHeight := t.LogDensity(x) + logJacobian + logScale
			line = append(line, logHeight)
			if i%2 == 0 && j%2 == 0 {
				coarse = append(coarse, logHeight)
			}
			if max(i, -i, j, -j) == gridReach {
				edge = append(edge, logHeight)
			}
		}
		qs = append(qs, center[v]+shift)
		logHeights = append(logHeights, floats.LogSumExp(line))
	}

	// A NaN fails both tests.
	logTotal := floats.LogSumExp(logHeights)
	hasDiedAway := floats.LogSumExp(edge) < logTotal+logEdgeShare
	isSmooth := math.Abs(floats.LogSumExp(coarse)+math.Log(4)-logTotal) < tolerance
	if !hasDiedAway || !isSmooth {
		return nil, nil
	}
	return qs, logHeights
}

// smoothMarginal joins up the log density of a coordinate with a spline, and returns the
// distribution of its variable. It returns nil if the density is zero at some of the points, or
// if the tails beyond them could matter to the variable's mean or sd.
func smoothMarginal(qs, logHeights []float64, support sampler.Interval) *target.Marginal {
	const (
		pointsPerStep = 40
		maxEdgeShare  = 1e-6 // of the variance, in one step at either end
	)
	var spline interp.NaturalCubic
	if math.IsInf(floats.Min(logHeights), -1) || spline.Fit(qs, logHeights) != nil {
		return nil
	}
	logTotal := floats.LogSumExp(logHeights)
	last := len(qs) - 1
	var xs, heights []float64
	for _, q := range floats.Span(make([]float64, pointsPerStep*last+1), qs[0], qs[last]) {
		x, _, logJacobian, _ := support.Constrain(q)
		if len(xs) > 0 && x <= xs[len(xs)-1] {
			return nil // the variable is too near a bound to tell the points apart
		}
		xs = append(xs, x)
		heights = append(heights, math.Exp(spline.Predict(q)-logTotal-logJacobian))
	}
	m := target.Tabulated(xs, heights, support)
	for _, end := range []int{0, last} {
		z := (xs[pointsPerStep*end] - m.Mean) / m.SD
		isNegligible := z*z*math.Exp(logHeights[end]-logTotal) < maxEdgeShare
		if !isNegligible {
			return nil
		}
	}
	return m
}
