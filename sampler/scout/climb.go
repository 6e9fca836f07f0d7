package scout

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

// peak is where a scout stopped.
type peak struct {
	q          []float64
	logDensity float64
	units      []float64 // for each coordinate, a step that suits the density here; may be nil
}

// climber is one scout on its way to a peak.
//
// gonum's optimiser minimises, so the F of each location is minus the log density, and its
// Gradient is negated too. A better point has a lower F.
type climber struct {
	surface *surface
	here    *optimize.Location // the best point so far
	trial   *optimize.Location // the point that the line search is trying
}

// climb goes uphill by L-BFGS until it gains no more.
// It gives up after the given number of evaluations, and then returns the point it has reached.
func (s *surface) climb(start []float64, evaluations int) (found peak, arrived bool) {
	const (
		lbfgsMemory  = 8
		minStepGain  = 1e-4 // in log density; a step that gains no more than this is a stall
		maxStalls    = 3    // in a row, before the variables are tried one at a time
		minSweepGain = 0.01 // if trying them gains less than this, the scout has arrived
	)
	limit := s.evaluations + evaluations
	c := climber{surface: s}
	c.here = c.newLocation(start)
	c.trial = c.newLocation(start)
	if math.IsInf(c.here.F, 1) {
		return c.peak(), false
	}
	lbfgs := optimize.LBFGS{Store: lbfgsMemory}
	direction := make([]float64, len(start))
	step := lbfgs.InitDirection(c.here, direction)
	stalls := 0
	for s.evaluations < limit {
		if gain := c.moveAlong(direction, step); gain > minStepGain {
			stalls = 0
		} else {
			stalls++
		}
		if stalls == maxStalls {
			if gain := c.sweepVariables(limit); gain < minSweepGain {
				return c.peak(), true
			}
			stalls = 0
		}
		step = lbfgs.NextDirection(c.here, direction)
		if !c.improves(direction) {
			// The surface curves the wrong way here, so what L-BFGS has learnt is of no use.
			step = lbfgs.InitDirection(c.here, direction)
		}
	}
	return c.peak(), false
}

func (c *climber) peak() peak { return peak{q: c.here.X, logDensity: -c.here.F} }

func (c *climber) newLocation(q []float64) *optimize.Location {
	location := &optimize.Location{X: slices.Clone(q), Gradient: make([]float64, len(q))}
	c.evaluate(location)
	return location
}

// evaluate fills in a location's F and Gradient.
func (c *climber) evaluate(location *optimize.Location) {
	location.F = -c.surface.logDensity(location.X, location.Gradient)
	floats.Scale(-1, location.Gradient)
}

// improves reports whether a small step in a direction leads to a better point.
// It is false if the direction holds a NaN.
func (c *climber) improves(direction []float64) bool {
	return floats.Dot(direction, c.here.Gradient) < 0
}

// sweepVariables moves along one variable at a time, and returns the gain in log density.
//
// That helps where a step in all the variables at once gets nowhere: at a corner in one of them,
// as from abs, or where a heavy tail's gentle slope lies beside the others' steep ones.
func (c *climber) sweepVariables(limit int) (gain float64) {
	const minGain = 0.01 // in log density
	before := c.here.F
	direction := make([]float64, len(c.here.X))
	for v := range direction {
		if c.surface.evaluations >= limit {
			break
		}
		steepness := math.Abs(c.here.Gradient[v])
		size := 1 + math.Abs(c.here.X[v])
		if steepness*size < minGain {
			continue // even a step as large as the variable itself would gain too little
		}
		direction[v] = -math.Copysign(1, c.here.Gradient[v])
		c.moveAlong(direction, minGain/steepness)
		direction[v] = 0
	}
	return before - c.here.F
}

// moveAlong moves to a better point in a direction, if it finds one.
// It returns the gain in log density.
func (c *climber) moveAlong(direction []float64, step float64) (gain float64) {
	if !c.lineSearch(direction, step) {
		return 0
	}
	gain = c.here.F - c.trial.F
	c.here, c.trial = c.trial, c.here
	return gain
}

// lineSearch looks along a direction for a better point, and leaves it in c.trial. It shortens a
// step that overshoots, and lengthens one that ends on nearly as steep a slope as it began.
//
// gonum's own line searches will not do, since they stop with an error where the density is zero.
func (c *climber) lineSearch(direction []float64, step float64) (found bool) {
	const (
		maxTries   = 30
		stepFactor = 4
		minGain    = 1e-6 // in log density; a step that promises less is not shortened again
		stillSteep = 0.9  // as a share of the slope at the start
	)
	if !c.improves(direction) {
		return false
	}
	slope := floats.Dot(direction, c.here.Gradient)
	overshot := false
	for range maxTries {
		floats.AddScaledTo(c.trial.X, c.here.X, step, direction)
		c.evaluate(c.trial)
		found = c.trial.F < c.here.F
		switch {
		case !found && -slope*step < minGain:
			return false
		case !found:
			overshot = true
			step /= stepFactor
		case !overshot && floats.Dot(direction, c.trial.Gradient) < stillSteep*slope:
			step *= stepFactor
		default:
			return true
		}
	}
	return found
}
