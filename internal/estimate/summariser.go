package estimate

import (
	"math"

	"mixwell/internal/draws"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// summariser summarises the variables of a record one after another, and reuses its buffers.
type summariser struct {
	diag.Workspace
	chains [][]float64
}

// summarise describes the selected draws of variable v.
func (s *summariser) summarise(r *draws.Record, selection draws.Selection, v int) diag.Summary {
	s.chains = selection.Values(v, s.chains)
	s.Walkers = r.Walkers
	return s.Summarise(r.Name(v), s.chains)
}

// summariseAllDraws is summarise for a selection that stands for totalDraws draws.
func (s *summariser) summariseAllDraws(
	r *draws.Record, selection draws.Selection, v, totalDraws int,
) diag.Summary {
	summary := s.summarise(r, selection, v)
	if !selection.Whole() {
		s.extendToAllDraws(&summary, r, selection, v, totalDraws)
	}
	return summary
}

// extendToAllDraws corrects a summary that was made from a selection
// of a variable's draws, so that it describes all totalDraws of them.
func (s *summariser) extendToAllDraws(
	summary *diag.Summary, r *draws.Record, selection draws.Selection, v, totalDraws int,
) {
	// While thinned draws are still plainly correlated, thinning has not lowered their ESS.
	// Once they look independent, their ESS is capped by their number, and so is too low.
	looksIndependent := summary.ESSBulk > float64(summary.Draws)/2
	summary.Draws = totalDraws

	_, moments, momentsKnown := r.Moments(v)
	if !momentsKnown {
		moments, momentsKnown = r.WeightedMoments(v)
	}
	if looksIndependent || selection.Partial {
		latest := s.summarise(r, r.Latest((*draws.Chain).Start), v)
		scaleUpESS(summary, &latest, momentsKnown)
	}
	if momentsKnown && summary.NonFinite == 0 {
		summary.Mean = moments.Mean
		summary.SD = moments.SD()
	}
}

// scaleUpESS applies the ESS per draw of the latest, unthinned draws to the whole run, if that
// gives more than the summary has. It lowers the MCSE too, but only if the mean counts every draw.
func scaleUpESS(summary, latest *diag.Summary, meanCountsEveryDraw bool) {
	scale := float64(summary.Draws) / float64(latest.Draws)
	givesMore := latest.ESSBulk*scale > summary.ESSBulk // false if either is NaN
	if !givesMore {
		return
	}
	summary.Caveat = "ESS is scaled up from the latest draws"
	summary.ESSBulk = latest.ESSBulk * scale
	summary.ESSTail = max(summary.ESSTail, latest.ESSTail*scale)
	if meanCountsEveryDraw && latest.MCSE > 0 {
		scaledMCSE := latest.MCSE / latest.SD * summary.SD / math.Sqrt(scale)
		summary.MCSE = min(summary.MCSE, scaledMCSE)
	}
}

// describeSelection says which draws a figure was made from. It is empty if that is all of them.
func describeSelection(s draws.Selection) string {
	switch {
	case s.Partial:
		return "from the latest " + words.Count(s.Len()) + " draws"
	case s.Stride > 1:
		return "thinned to 1 draw in " + words.Count(s.Stride)
	}
	return ""
}
