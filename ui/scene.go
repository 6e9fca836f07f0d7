package ui

import (
	"math"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/run"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/target"
	"mixwell/ui/plot"
)

// scene is all that panes read.
type scene struct {
	record  *draws.Record // nil while there is nothing to show
	waiting string        // says why
	plan    *run.Plan     // nil for files
	density func(v int) kde.Options
	detail  *sampler.Detail
	changes []run.Change
	reveal  float64 // the share of the latest path to draw
	slow    bool    // draws come slowly enough to follow one by one
	lanes   []*lane
	trials  []trial
	step    float64
	estimates

	views     []view
	view      int
	variable  int
	zoom      zoom
	histogram bool
	worked    bool
	glyphs    plot.Glyphs
	picture   bool // it is being drawn for a picture, not the terminal

	epoch    int // counts runs, so that estimates of an old one are dropped
	revision int // counts changes to the record
	version  int // counts those, and changes to what is wanted of it
}

// estimates are the analyst's latest. Any may be nil, or a moment behind the record.
type estimates struct {
	report   *estimate.Report
	reported int // the revision that it is of
	studies  map[int]*estimate.Marginal
	windows  map[int]plot.Axis
	mixing   *estimate.Mixing
	cloud    *estimate.Scatter
	surface  *estimate.Contours
}

// begin shows a new record.
func (s *scene) begin(record *draws.Record) {
	s.record, s.detail, s.changes, s.epoch = record, nil, nil, s.epoch+1
	s.estimates = estimates{studies: map[int]*estimate.Marginal{}, windows: map[int]plot.Axis{}}
	if record == nil || s.variable >= len(record.Names) {
		s.variable = 0
	}
}

// changed notes a change to the record.
func (m *Model) changed() { m.revision, m.version, m.screen.stale = m.revision+1, m.version+1, true }

func (s *scene) viewName() string { return s.views[s.view].name }

func (s *scene) truths() []*target.Marginal {
	if s.plan == nil {
		return nil
	}
	return s.plan.Problem.Truth
}

func (s *scene) truth(v int) *target.Marginal {
	if truths := s.truths(); v < len(truths) {
		return truths[v]
	}
	return nil
}

// pair gives the variables of the joint view: the chosen one and the next.
func (s *scene) pair() (x, y int) {
	if len(s.record.Names) == 2 {
		return 0, 1
	}
	return s.variable, (s.variable + 1) % len(s.record.Names)
}

// keepStudy stores a study. Its axis moves only if the draws no longer fit it, or have come to fill little of it.
func (s *scene) keepStudy(study *estimate.Marginal) {
	if len(s.studies) > 8 {
		clear(s.studies)
	}
	s.studies[study.Variable] = study
	if study.Density == nil {
		return
	}
	want := study.Window
	if study.Density.Atoms != nil && want.Width() > 0 {
		want.Lo, want.Hi = want.Lo-1, want.Hi+1
	}
	if old, ok := s.windows[study.Variable]; !ok || want.Lo < old.Lo || want.Hi > old.Hi || want.Width() < 0.6*(old.Hi-old.Lo) {
		s.windows[study.Variable] = plot.Round(want.Lo, want.Hi)
	}
}

// window is the range that shows the body of a variable's density.
func (s *scene) window(v int) plot.Axis {
	axis, known := s.windows[v]
	if truth := s.truth(v); truth != nil {
		axis = plot.Round(truth.Window.Lo, truth.Window.Hi)
	} else if !known {
		lo, hi := math.Inf(1), math.Inf(-1)
		for i := range s.record.Chains {
			c := &s.record.Chains[i]
			for k := max(c.Recent(), c.Len-100); k < c.Len; k++ {
				if x := c.Row(k)[v]; !math.IsNaN(x - x) {
					lo, hi = min(lo, x), max(hi, x)
				}
			}
		}
		axis = plot.Round(lo, hi)
	}
	axis.Name = s.record.Names[v]
	return axis
}

// titled adds the variable's name to a pane's title, unless it is the only one and a plain x.
func (s *scene) titled(title string, v int) string {
	if len(s.record.Names) == 1 && s.record.Names[0] == "x" {
		return title
	}
	return title + " of " + s.record.Names[v]
}

// estimateInk is that of what is pooled over chains. With several, it must not be mistaken for one of them.
func (s *scene) estimateInk() plot.Ink {
	if len(s.record.Chains) > 1 && s.lanes == nil {
		return plot.Strong
	}
	return plot.Estimate
}
