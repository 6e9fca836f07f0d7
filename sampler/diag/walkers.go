package diag

// This file has what differs for the walkers of an ensemble, which depend on one another.
//
// Once an ensemble has settled, its walkers are independent at any one time, and a walker's move
// leaves the target unchanged wherever its partners are. So the correlation between walkers is
// slight, and the usual ESS holds. Until then they move together, as when they grow from a ball.
// R-hat is nearly blind to that, because it compares the walkers with one another.

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// The standard of convergence for walkers, which are many and slow.
const (
	// ESSPerWalker makes each walker at least 20 autocorrelation times long.
	ESSPerWalker = 20
	// MaxWalkerRhat allows for that length: in a good run, R-hat is near 1 + 1/(ESS per walker).
	MaxWalkerRhat = 1.06
	// maxSharedMovement is the most that a variable may have and pass.
	maxSharedMovement = 2
)

// sharedMovement returns the factor by which the mean of all the walkers moves more than it would
// if they were independent, as far as that is beyond chance. It is at least 1, and the ESS is
// divided by it. The values are those of walkers of the given length, one after another.
//
// It cuts the run into periods, and makes a two-way analysis of variance of each walker's mean
// in each period. The factor is the lower 99% confidence limit of the F ratio for periods.
func sharedMovement(values []float64, length int) float64 {
	const periods, confidence = 20, 0.99
	walkers := len(values) / length
	if walkers < 2 || length < FewDraws {
		return 1
	}
	byPeriod := make([][]float64, periods) // each walker's mean there, less its overall mean
	for walker := range slices.Chunk(values, length) {
		var means [periods]float64
		for p := range means {
			means[p] = stat.Mean(walker[p*length/periods:(p+1)*length/periods], nil)
		}
		overall := floats.Sum(means[:]) / periods
		for p, mean := range means {
			byPeriod[p] = append(byPeriod[p], mean-overall)
		}
	}
	var shared, own float64
	for _, means := range byPeriod {
		mean, variance := stat.MeanVariance(means, nil)
		shared += float64(walkers) * mean * mean
		own += variance
	}
	if !isPositive(own) {
		return 1
	}
	byChance := distuv.F{D1: periods - 1, D2: float64((periods - 1) * (walkers - 1))}
	return max(shared/own/byChance.Quantile(confidence), 1)
}

// sharedMovementOf is sharedMovement for values that are cut into half chains.
// It is 1 unless the chains are walkers.
func (w *Workspace) sharedMovementOf(values []float64, halfLength int) float64 {
	if !w.Walkers {
		return 1
	}
	return sharedMovement(values, 2*halfLength)
}

// walkersStandApart reports whether some walkers keep away from the rest in a variable. A high
// R-hat does not show that by itself, since it is high until each walker has crossed the density.
func (s *Summary) walkersStandApart() bool {
	const fewestCrossings = 5 // the ESS of half a walker
	return math.IsInf(s.Rhat, 1) || s.Apart && s.half.ess >= fewestCrossings
}

// checkSharedMovement reports an ensemble that is still growing, shrinking or travelling.
func (j judge) checkSharedMovement() Verdict {
	var worst *Summary
	most := float64(maxSharedMovement)
	for i := range j.Variables {
		s := &j.Variables[i]
		if s.SharedMovement > most {
			worst, most = s, s.SharedMovement
		}
	}
	if worst == nil {
		return Verdict{}
	}
	remedy := cmp.Or(j.remedies.Burnin, "warm up for longer")
	return notConverged("the walkers are still spreading or drifting together in " +
		worst.Name + "; " + remedy)
}
