package model

import (
	"slices"

	"mixwell/sampler/dist"
	"mixwell/sampler/scout"
)

// findModes sends scouts to look for the density's modes, beginning at the given places.
// Their work is a small share of a run's. It is counted, not timed, so every computer gets the
// same answer.
func (m *compiledModel) findModes(places [][]float64) []scout.Mode {
	const (
		work           = 200_000_000 // elements worked on
		minEvaluations = 400
		maxEvaluations = 4000
	)
	evaluations := min(max(work/(m.natural.logDensity.Cost()+1), minEvaluations), maxEvaluations)
	evaluationsPerComponent := evaluations / 20

	// A narrow component of a mixture may be hidden under the slope of a wider one.
	// A scout that climbs that component alone will still reach it.
	for _, logDensity := range m.natural.logDensity.MixtureComponents() {
		component := newProgramTarget(programs{logDensity: logDensity}, m.support)
		if peak := scout.Peak(&component, evaluationsPerComponent); peak != nil {
			places = append(places, peak)
		}
	}
	hints := scout.Hints{Places: places, Landmarks: append(m.natural.logDensity.Landmarks(), 0)}
	return scout.Find(m.newTarget(), hints, evaluations)
}

// clues returns what scouts need in order to check a run's starts, given a pass over the text.
func (m *compiledModel) clues(c *compiler) *scout.Clues {
	clues := &scout.Clues{
		Constants: c.operands,
		Cost:      m.unbounded.logDensity.Cost(),
		HasFunnel: slices.ContainsFunc(c.terms, term.isCentredHierarchy),
	}
	for _, p := range m.parameters {
		variables := countFrom(p.firstVariable, p.firstVariable+p.freeSize())
		clues.Parameters = append(clues.Parameters, variables)
	}
	return clues
}

// isCentredHierarchy reports whether a term is the prior of several groups whose scale is unknown.
func (t term) isCentredHierarchy() bool {
	const fewestGroups = 3
	if t.prior == nil || len(t.prior.elements) < fewestGroups {
		return false
	}
	for k, param := range t.prior.params {
		if t.prior.family.Params[k].Link == dist.LogLink && !param.IsConstant() {
			return true
		}
	}
	return false
}
