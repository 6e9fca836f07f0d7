package scout

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
)

// Clues are what a model knows that helps scouts to check a run's starts.
type Clues struct {
	// Constants are the vectors of data and the single numbers that the density uses.
	// They suggest the sizes of its variables.
	Constants [][]float64
	// Parameters lists the variables of each scalar or vector.
	Parameters [][]int
	// Cost is the number of elements worked on in one evaluation.
	Cost int
	// HasFunnel is set for a centred hierarchy. Its density is highest in the neck, where the
	// groups are all alike, and a climb ends there even though that holds next to no mass.
	HasFunnel bool
}

// Rescue checks that each start leads uphill to a fair share of the mass that scouts can find, and
// is not absurdly far from it. If so, it returns the starts as they are. If not, it returns new
// ones, spread wide around the heavy modes.
//
// Its work is counted, not timed, so the result depends on nothing but its arguments.
func Rescue(
	target sampler.Differentiable, clues Clues, starts [][]float64, random *rand.Rand,
) [][]float64 {
	const (
		work                      = 16_000_000 // elements worked on
		maxEvaluations            = 16_000
		minEvaluationsPerVariable = 30
	)
	dim := len(target.Support())
	budget := min(work/(clues.Cost+1), maxEvaluations)
	if dim > maxCorrelatedVariables || budget < minEvaluationsPerVariable*dim {
		return starts
	}
	if clues.HasFunnel {
		return starts
	}
	s := &search{
		surface:    newSurface(target),
		parameters: clues.Parameters,
		columns:    columnsOf(clues.Constants),
		gradient:   make([]float64, dim),
	}
	s.random = random
	ends := s.followStarts(starts, budget/2)
	if ends == nil {
		return starts
	}
	s.look(ends, budget)
	anyIsLower := slices.ContainsFunc(ends, s.isBelowBest)
	anyIsRemote := slices.ContainsFunc(starts, s.isRemote)
	if !anyIsLower && !anyIsRemote {
		return starts
	}
	s.tryMirrors(s.evaluations + budget/8)
	modes := s.heavyModes(s.evaluations + budget/8)
	if len(modes) == 0 {
		return starts
	}
	homes := s.homesOf(ends, modes)
	newHomes := shareOut(homes, len(modes))
	if !anyIsRemote && slices.Equal(homes, newHomes) {
		return starts
	}
	// The chains that keep their home move too, since warm-up might not follow a scout's path.
	moved := slices.Clone(starts)
	for chain, home := range newHomes {
		if home != elsewhere {
			moved[chain] = s.startAround(&modes[home])
		}
	}
	return moved
}

// followStarts climbs from each start, and returns where each climb ends.
// It returns nil if one runs away, since the height of a peak then says nothing of its mass.
func (s *search) followStarts(starts [][]float64, limit int) []peak {
	var ends []peak
	for _, x := range starts {
		start := newSite(s.unconstrain(x))
		s.starts = append(s.starts, start)
		end, _ := s.climbInUnits(start, min(60+4*len(x), limit/len(starts)))
		atBest := s.best.q != nil && math.Abs(end.logDensity-s.best.logDensity) < sameHeight
		if !atBest {
			end = s.settle(end, limit)
			if s.hasRunAway(end.q) {
				return nil
			}
			s.record(end)
		}
		ends = append(ends, end)
	}
	return ends
}

// look sends scouts to find a higher peak than the ends of the starts' own climbs.
// It spends the whole budget only on a clear sign of trouble.
func (s *search) look(ends []peak, budget int) {
	const stageEvaluations = 1000
	nextStage := func() int { return min(s.evaluations+stageEvaluations, budget) }
	s.tryEachParameter(min(nextStage(), s.evaluations+budget/3)) // a small budget is shared
	hasExtremeData := slices.ContainsFunc(s.vectorColumns(), column.isExtreme)
	if hasExtremeData || slices.ContainsFunc(s.peaks, s.isBelowBest) {
		s.tryEachPair(nextStage())
	}
	unknown := slices.DeleteFunc(s.scalars(), func(v int) bool { return !s.isUnknown(v) })
	s.scanFrequencies(unknown, nextStage())

	mayBeOnAPlateau := hasExtremeData && len(unknown) > 0
	if !mayBeOnAPlateau && !slices.ContainsFunc(ends, s.isBelowBest) {
		return
	}
	// Each tactic gets a share of what is left of the budget, and the last gets all of it.
	share := func(parts int) int { return s.evaluations + (budget-s.evaluations)/parts }
	for range 2 {
		s.tryEachPair(share(3))
		s.tryEachParameter(share(6))
		s.scanFrequencies(s.scalars(), share(3))
		s.tryAtRandom(share(4))
	}
	s.tryAtRandom(budget)
}

// isUnknown reports whether the best peak leaves even the size of a variable in doubt.
// A coefficient that may well be zero is vague, but unless it is very wide it is not unknown.
func (s *search) isUnknown(v int) bool {
	const veryWide = 1000
	return s.isVague(v) && (s.support[v] != sampler.RealLine() || s.best.units[v] > veryWide)
}

// isRemote reports whether x is so many widths from the best peak that warm-up might not arrive.
func (s *search) isRemote(x []float64) bool {
	const maxWidths = 1e6
	center := s.constrain(s.best.q)
	q := make([]float64, len(x))
	floats.AddTo(q, s.best.q, s.best.units)
	for v, oneWidthAway := range s.constrain(q) {
		if math.Abs(x[v]-center[v]) > maxWidths*math.Abs(oneWidthAway-center[v]) {
			return true
		}
	}
	return false
}
