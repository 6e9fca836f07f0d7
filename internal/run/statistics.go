package run

import (
	"slices"

	"mixwell/internal/draws"
)

// The names of the statistics that every sampler has. Like the rest, they are Stan's.
const (
	LogDensityName = "lp__"
	AcceptanceName = "accept_stat__"
)

// PathStatistics are the further statistics of a gradient sampler.
var PathStatistics = []string{
	"stepsize__", "treedepth__", "n_leapfrog__", "divergent__", "energy__",
}

// statistics names those that a live run keeps. The log density ends each row of a block's
// values, and appendPathStatistics gives the rest.
func (p *Plan) statistics() []string {
	if !p.Algorithm.Gradient {
		return []string{LogDensityName}
	}
	return slices.Concat([]string{LogDensityName, AcceptanceName}, PathStatistics)
}

// appendPathStatistics appends a row for each move: its acceptance, and then its PathStatistics.
func appendPathStatistics(rows []float64, moves []draws.Move) []float64 {
	for i := range moves {
		move := &moves[i]
		divergent := 0.0
		if move.Divergent {
			divergent = 1
		}
		rows = append(rows, move.AcceptStat(), move.StepSize,
			float64(move.Depth), float64(move.Evaluations), divergent, move.Energy)
	}
	return rows
}
