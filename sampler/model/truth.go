package model

import (
	"math"
	"slices"
	"sync"

	"mixwell/internal/fault"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/graph"
	"mixwell/sampler/scout"
	"mixwell/sampler/target"
)

// maxTruthVariables is the most variables for which the true marginals are worked out.
const maxTruthVariables = 2

// The notes that say why a problem has no sure truth.
const (
	tooCostlyNote = "No true curve: there is too much data to integrate at once."
	notFoundNote  = "No true curve: the density's mass could not be found."
	unprovedNote  = "The curve comes from a search, which may have missed mass. " +
		"It can count against a run, but not for it."
)

// findTruth sets a problem's Truth, Note, Improper and Modes. It searches for the marginals by
// quadrature, and then tries to prove with a covering of boxes that they miss nothing.
// The work is counted, not timed, so every computer gets the same answer.
func (m *compiledModel) findTruth(p *target.Problem, skipProof bool) {
	var places [][]float64
	findModes := func() []scout.Mode { return m.findModes(places) }
	p.Modes = sync.OnceValue(findModes)
	// The quadrature needs each variable to have an interval of its own.
	hasJointVariables := slices.ContainsFunc(m.parameters, (*parameter).hasJointVariables)
	if hasJointVariables || len(p.Support) > maxTruthVariables {
		return
	}
	if m.findTruthAroundPeak(p, skipProof) {
		return
	}
	places = surveyTruth(p, m.natural.logDensity)
	p.Surveyed = p.Truth != nil && !p.Truth[0].Searched
	if places != nil {
		p.Modes = sync.OnceValue(findModes) // any scouts so far did not know of the places
	}
}

// findTruthAroundPeak is a quick way for a model of two variables, where a survey would take
// several times as long as a run. It reports whether it has found the curves.
func (m *compiledModel) findTruthAroundPeak(p *target.Problem, skipProof bool) (found bool) {
	const (
		maxWork = 30_000_000 // elements worked on
		// A covering needs more boxes the more rows there are, and with more it could not finish.
		maxCostToProve = 300
	)
	quick, logDensity := m.natural.quick, m.natural.logDensity
	if len(p.Support) != 2 || quick == nil || quick.Cost()*gridEvaluations > maxWork {
		return false
	}
	if !logDensity.IsRegular() { // scouts may miss a spike that a survey would find
		return false
	}
	marginals, logMass := marginalsAroundPeak(p.New(), p.Modes())
	if marginals == nil {
		return false
	}
	proved := false
	if !skipProof && logDensity.Cost() <= maxCostToProve {
		boxes := cover(logDensity, p.New(), momentWeight(marginals))
		if boxes.placesMissedBy(marginals, logMass) != nil {
			return false
		}
		proved = boxes.complete && boxes.agreesWith(logMass)
	}
	p.Truth = marginals
	if !proved {
		markUnproved(p)
	}
	return true
}

// surveyTruth is the way for any density of one or two variables.
// It returns any places at which the boxes held mass that the first search had missed.
func surveyTruth(p *target.Problem, logDensity *graph.Program) (places [][]float64) {
	const maxSearches = 3
	if isTooCostlyToSearch(logDensity) {
		p.Note = tooCostlyNote
		return nil
	}
	landmarks := logDensity.Landmarks()
	logMass := search(p, landmarks, nil)
	if p.Improper {
		return nil
	}
	boxes := cover(logDensity, p.New(), momentWeight(p.Truth))

	// If the boxes hold mass that the search has missed, it is run again and told where to look.
	missed := boxes.placesMissedBy(p.Truth, logMass)
	for range maxSearches - 1 {
		if missed == nil {
			break
		}
		places = append(places, missed...)
		logMass = search(p, landmarks, places)
		if p.Improper {
			return places
		}
		missed = boxes.placesMissedBy(p.Truth, logMass)
	}

	proved := p.Truth != nil && boxes.complete && missed == nil && boxes.agreesWith(logMass)
	if proved {
		return places
	}
	if hasPoleOfInfiniteMass(p) {
		markImproper(p)
	} else if p.Truth != nil {
		markUnproved(p)
	}
	return places
}

// isTooCostlyToSearch reports whether a search would take more than a second or so.
func isTooCostlyToSearch(logDensity *graph.Program) bool {
	const maxWork = 300_000_000 // elements worked on, for each variable
	typicalEvaluations := 5000
	if logDensity.Inputs() == 2 {
		typicalEvaluations = 100_000
	}
	return logDensity.Cost()*typicalEvaluations > maxWork
}

// coveringEvaluations returns how many evaluations a covering may make. It may work on far fewer
// elements than a search, since bounding one costs several times as much as evaluating it.
func coveringEvaluations(logDensity *graph.Program) int {
	const (
		maxWork        = 8_000_000 // elements worked on
		maxEvaluations = 150_000
	)
	return min(maxWork/(logDensity.Cost()+1), maxEvaluations)
}

func markImproper(p *target.Problem) {
	p.Truth = nil
	p.Improper = true
	variables := words.List(p.Names[:len(p.Support)])
	p.Note = "The density of " + variables + " is improper: its mass is infinite, " +
		"so no chain can converge. Bound it, or make it fall off."
}

func markUnproved(p *target.Problem) {
	p.Note = unprovedNote
	for _, marginal := range p.Truth {
		marginal.Searched = true
	}
}

// search surveys each variable's marginal, and looks at the landmarks and places on the way.
// It sets the problem's Truth, or else its Note. It returns the log of the mass that it finds.
func search(p *target.Problem, landmarks []float64, places [][]float64) (logMass float64) {
	const (
		// These two are shares of the mass that lie at the edge of what a survey can see.
		improperEdgeShare = 0.004 // with more than this, the mass may be infinite
		maxEdgeShare      = 0.002 // with less than this, the marginal can be trusted
		// Every marginal must have the same mass, to within this difference of the logs.
		massTolerance = 0.01
	)
	profiles := make([]*profile, len(p.Support))
	var group fault.Group
	for v := range profiles {
		group.Go(func() { profiles[v] = surveyMarginal(p.New(), v, landmarks, places) })
	}
	group.Wait()

	logMass = profiles[0].logMass()
	var marginals []*target.Marginal
	for _, profile := range profiles {
		edgeShare := profile.edgeShare(farDecades)
		if edgeShare > improperEdgeShare && profile.hasEndOfInfiniteMass() {
			markImproper(p)
			return logMass
		}
		if edgeShare < maxEdgeShare && math.Abs(profile.logMass()-logMass) < massTolerance {
			marginals = append(marginals, profile.marginal())
		}
	}
	if len(marginals) < len(profiles) {
		p.Truth = nil
		p.Note = notFoundNote
	} else {
		p.Truth = marginals
		p.Note = ""
	}
	return logMass
}

// surveyMarginal surveys variable v. If there is another variable, it is integrated out.
func surveyMarginal(t sampler.Target, v int, landmarks []float64, places [][]float64) *profile {
	// withHints adds to a plan the landmarks, and the places' values of one variable.
	withHints := func(plan surveyPlan, variable int) surveyPlan {
		plan.landmarks = landmarks
		for _, place := range places {
			plan.places = append(plan.places, place[variable])
		}
		return plan
	}
	support := t.Support()
	x := make([]float64, len(support))
	if len(support) == 1 {
		return survey(alongVariable(t, x, v), support[v], withHints(singlePlan, v))
	}
	other := 1 - v
	alongOther := alongVariable(t, x, other)
	otherPlan := withHints(innerPlan, other)
	logMarginal := func(value float64) float64 {
		x[v] = value
		return survey(alongOther, support[other], otherPlan).logMass()
	}
	return survey(logMarginal, support[v], withHints(outerPlan, v))
}

// alongVariable returns the log density as a function of variable v alone.
// Each call overwrites x[v], and takes any other variable from x as it is then.
func alongVariable(t sampler.Target, x []float64, v int) func(float64) float64 {
	return func(value float64) float64 {
		x[v] = value
		return t.LogDensity(x)
	}
}

// marginal returns the normalised distribution. It gives no mean or sd that the far tails would
// decide, since that one is either infinite or too slow to find.
func (p *profile) marginal() *target.Marginal {
	xs := make([]float64, len(p.points))
	heights := make([]float64, len(p.points))
	for i, at := range p.points {
		xs[i] = at.x
		heights[i] = p.height(at)
	}
	m := target.Tabulated(xs, heights, p.support)
	// However little mass a heavy tail holds, it can make a moment infinite.
	if infinite := p.hasInfiniteMoment(2); infinite || !p.momentConverges(2, m.Window) {
		m.SD = math.NaN()
		m.MomentsUnfound = !infinite
	}
	if infinite := p.hasInfiniteMoment(1); infinite || !p.momentConverges(1, m.Window) {
		m.Mean = math.NaN()
		m.MomentsUnfound = !infinite
	}
	return m
}

// momentConverges reports whether the far tails add next to nothing to the mean of a power of
// the distance from the window's centre.
func (p *profile) momentConverges(power float64, window sampler.Interval) bool {
	const (
		tailStart    = 300 // in widths of the window
		maxTailShare = 0.003
	)
	center := midpoint(window.Lo, window.Hi)
	momentBeyond := func(minDistance float64) float64 {
		return p.weightedMass(func(lo, hi float64) float64 {
			distance := math.Abs(midpoint(lo, hi)-center) / window.Width()
			if distance >= minDistance {
				return math.Pow(distance, power)
			}
			return 0
		})
	}
	return momentBeyond(tailStart) < maxTailShare*momentBeyond(0)
}
