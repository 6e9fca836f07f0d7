package estimate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
	"mixwell/sampler/target"
)

// MostLatticePoints limits the work of a grid approximation.
const MostLatticePoints = 100_000

// Lattice is a grid approximation: the density at the centre of every cell of a regular grid,
// summed over all the variables but one.
type Lattice struct {
	Variable     int
	Side, Points int       // how many points it has along each variable, and in all
	Centres      []float64 // of the cells along that variable
	Width        float64   // of each
	Heights      []float64 // the density there; all zero if no point had any
}

// LatticeSide returns the most points along each of some variables that a budget pays for.
func LatticeSide(budget, variables int) int {
	const slack = 1e-9 // so that the root of a perfect power is not rounded down
	root := math.Pow(float64(min(budget, MostLatticePoints)), 1/float64(variables))
	return max(int(root+slack), 1)
}

// LatticeOf lays a grid over the windows of a problem's truth.
func LatticeOf(density sampler.Target, truth []*target.Marginal, variable, side int) *Lattice {
	centre := func(v, cell int) float64 {
		window := truth[v].Window
		return window.Lo + window.Width()*(float64(cell)+0.5)/float64(side)
	}
	l := &Lattice{Variable: variable, Side: side, Heights: make([]float64, side)}
	l.Points = int(math.Round(math.Pow(float64(side), float64(len(truth)))))
	l.Width = truth[variable].Window.Width() / float64(side)
	for cell := range side {
		l.Centres = append(l.Centres, centre(variable, cell))
	}

	logDensities := make([]float64, l.Points)
	cells := make([]int, l.Points) // of each point, along the variable
	x := make([]float64, len(truth))
	for point := range l.Points {
		digits := point // in base side, with one for each variable
		for v := range x {
			x[v] = centre(v, digits%side)
			if v == variable {
				cells[point] = digits % side
			}
			digits /= side
		}
		logDensities[point] = math.Inf(-1)
		if logDensity := density.LogDensity(x); logDensity < math.MaxFloat64 {
			logDensities[point] = logDensity
		}
	}
	highest := slices.Max(logDensities)
	if math.IsInf(highest, -1) {
		return l
	}
	for point, logDensity := range logDensities {
		l.Heights[cells[point]] += math.Exp(logDensity - highest)
	}
	floats.Scale(1/(floats.Sum(l.Heights)*l.Width), l.Heights)
	return l
}

// At returns the approximate density, which is level within each cell.
func (l *Lattice) At(x float64) float64 {
	cell := math.Round((x - l.Centres[0]) / l.Width)
	if cell < 0 || cell >= float64(l.Side) {
		return 0
	}
	return l.Heights[int(cell)]
}
