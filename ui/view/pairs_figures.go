package view

import (
	"slices"
	"strings"

	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/ui/plot"
)

// keep stores an estimate, and moves any axis that no longer suits it.
func (p *pairsView) keep(s *shared, latest *cornerEstimated) {
	p.latest = latest
	axes := map[int]plot.Axis{}
	for _, c := range latest.corner.Columns {
		if c.Density == nil {
			continue
		}
		body := latest.second.covering(c.Variable, bodyWithDivergences(c))
		if c.Log && s.hasNeck(c.Variable) {
			axes[c.Variable] = logAxis(body)
			continue
		}
		axis := steadyAxis(p.axes[c.Variable], body)
		if c.Log {
			axis.LogLo = logAxis(body).Lo
		}
		axes[c.Variable] = axis
	}
	p.axes = axes
}

// bodyWithDivergences is the range that shows the body of a variable's draws,
// and any divergences that are not very far from it.
func bodyWithDivergences(c *estimate.Column) sampler.Interval {
	body := bodyOf(c.Density, c.Window())
	near := sampler.Interval{Lo: body.Lo - body.Width(), Hi: body.Hi + body.Width()}
	for _, x := range c.Divergent {
		if near.Contains(x) && (x > 0 || !c.Log) {
			body.Lo = min(body.Lo, x)
			body.Hi = max(body.Hi, x)
		}
	}
	return body
}

// logAxis has its ends at powers of two, so that it seldom moves.
func logAxis(body sampler.Interval) plot.Axis {
	return plot.Axis{Lo: powerAbove(2, body.Lo) / 2, Hi: powerAbove(2, body.Hi), Log: true}
}

// gatheringIn returns the tail of a variable in which the divergences gather, or nil.
func (s *shared) gatheringIn(v int) *diag.Gathering {
	if s.Report == nil || s.Report.Gathering == nil || s.Report.Gathering.Variable != v {
		return nil
	}
	return s.Report.Gathering
}

// hasNeck reports whether the divergences gather so near to zero in a positive variable, as at the
// neck of a funnel, that it takes a logarithmic axis to see them.
func (s *shared) hasNeck(v int) bool {
	const nearZero = 0.25 // of the variable's 95% quantile
	g := s.gatheringIn(v)
	if g == nil || !g.Below {
		return false
	}
	summary := &s.Report.Variables[v]
	lowest, _ := s.latestRange(v)
	return min(lowest, summary.Q5, g.Edge) > 0 && g.Edge < nearZero*summary.Q95
}

// axis returns that of a variable, which all its figures share.
func (p *pairsView) axis(s *shared, v int) plot.Axis {
	axis, isEstimated := p.axes[v]
	if !isEstimated {
		axis = s.axis(v)
	}
	axis.Name = s.Record.Name(v)
	axis.Key = variableKey(v)
	if !s.hasNeck(v) {
		axis.Log = false
		return axis
	}
	if axis.Lo <= 0 { // the estimate is not yet on that scale
		axis.Lo = s.Report.Gathering.Edge / 10
	}
	axis.Log = true
	axis.Key += ", logarithmic" // a zoom that suits it would not suit the other views
	return axis
}

// regionsName names the contours in the legend, and regionLevels are their levels.
var regionsName, regionLevels = describeRegions()

func describeRegions() (name string, levels []float64) {
	var masses []string
	for _, mass := range estimate.RegionMasses {
		masses = slices.Insert(masses, 0, words.Percent(mass))
		levels = append(levels, 1-mass)
	}
	return strings.Join(masses, ", "), levels
}

// thinParts is a layer of the draws where a pair's regions are too thin to see, if there are any.
func (s *shared) thinParts(pair *estimate.Pair, ink plot.Ink) []plot.Layer {
	dots := pair.ThinInPixels
	if s.isInCells() {
		dots = pair.ThinInCells
	}
	if len(dots.X) == 0 {
		return nil
	}
	return []plot.Layer{{Kind: plot.Specks, Ink: ink, X: dots.X, Y: dots.Y}}
}

func (p *pairsView) pairFigure(s *shared, across, up *estimate.Column) plot.Figure {
	x, y := across.Variable, up.Variable
	f := plot.Figure{X: p.axis(s, x), Y: p.axis(s, y)}
	pair := p.latest.corner.Pair(x, y)
	if pair.Regions != nil {
		regions := plot.Layer{Kind: plot.Heat, Ink: plot.Truth, Name: regionsName}
		regions.Field = pair.Regions
		regions.Levels = regionLevels
		f.Layers = append(f.Layers, regions)
	}
	f.Layers = append(f.Layers, s.thinParts(pair, plot.TruthLine)...)
	// In cells, the draws outside the contours would be all that the eye sees.
	if pair.Regions == nil || !s.isInCells() {
		dots := plot.Layer{Kind: plot.Specks, Ink: plot.TruthLine, X: pair.X, Y: pair.Y}
		f.Layers = append(f.Layers, dots)
	}
	f.Layers = append(f.Layers, p.latest.second.contours(s, x, y)...)
	f.Layers = append(f.Layers, s.chainDots(x, y)...)
	if len(across.Divergent) > 0 {
		marks := divergenceMarks(plot.Crowd)
		marks.X, marks.Y = across.Divergent, up.Divergent
		const mostMarks = 12 // in cells, more would hide the contours
		if s.isInCells() && len(marks.X) > mostMarks {
			marks.Kind = plot.Dots
		}
		f.Layers = append(f.Layers, marks)
	}
	return f
}

// chainDots marks where each of a few chains is, while they are live.
func (s *shared) chainDots(x, y int) []plot.Layer {
	if s.Live == nil || s.forPicture {
		return nil
	}
	var dots []plot.Layer
	for i := range min(len(s.Record.Chains), mostLines) {
		atX, hasX := s.position(i, x)
		atY, hasY := s.position(i, y)
		if hasX && hasY && numeric.IsFinite(atX+atY) {
			dots = append(dots, plot.MarkAt(atX, atY, '•', plot.SeriesInk(i)))
		}
	}
	return dots
}
