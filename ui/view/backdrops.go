package view

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/estimate"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/target"
	"mixwell/ui/job"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

// This file has the distributions behind the chosen variable's: its prior, and a second run's.

// backdrops are those of one variable. Each is nil if the run has no such thing.
type backdrops struct {
	variable       int
	revision       int // of the snapshot, since a second run may grow as the first does
	prior, against *estimate.Backdrop
}

// priorMode says how much of the prior is shown.
type priorMode int

const (
	priorBehind priorMode = iota // as much as is on the posterior's axes
	priorWhole
	priorHidden
	priorModes
)

func (s *shared) hasPrior() bool { return s.Problem != nil && s.Problem.Prior != nil }

func (s *shared) priorKeys() []keys.Binding {
	if !s.hasPrior() {
		return nil
	}
	cycle := keys.Key("P", "prior: all, none, behind", func() tea.Msg {
		s.priorMode = (s.priorMode + 1) % priorModes
		return nil
	})
	return []keys.Binding{cycle.In(keys.Looking)}
}

type backdropsJob struct {
	known   backdrops
	name    string
	options kde.Options
	prior   func(variable int) target.Prior // nil unless it is needed
	against *source.Against                 // likewise
}

// nextBackdrops returns the job that finds those of the chosen variable, unless they are known.
func (s *shared) nextBackdrops() job.Job {
	v := s.variable
	known := s.backdropsOf(v)
	needsPrior := s.hasPrior() && known.prior == nil && !s.Record.IsStatistic(v)
	needsAgainst := s.Against != nil && (known.against == nil || known.revision != s.Revision)
	if !needsPrior && !needsAgainst {
		return nil
	}
	known.revision = s.Revision
	next := backdropsJob{known: known, name: s.Record.Name(v), options: s.KDEOptions(v)}
	if needsPrior {
		next.prior = s.Problem.Prior
	}
	if needsAgainst {
		next.against = &source.Against{Name: s.Against.Name, Record: s.Against.Record.Clone()}
	}
	return next
}

func (j backdropsJob) Run() tea.Msg {
	found := j.known
	if j.prior != nil {
		found.prior = estimate.PriorBackdrop(j.prior(found.variable), j.options.Discrete)
	}
	if j.against != nil {
		found.against = j.secondRun()
	}
	return found
}

func (j backdropsJob) secondRun() *estimate.Backdrop {
	run := j.against
	v := slices.Index(run.Record.Columns(), j.name)
	if v < 0 {
		return &estimate.Backdrop{Note: "no " + j.name + " in " + run.Name}
	}
	options := j.options
	options.Bounds = kde.Bounds{} // those of the first run need not hold
	estimated := estimate.MarginalOf(run.Record, v, options)
	if !worthDrawing(estimated) {
		return &estimate.Backdrop{Note: "too few draws in " + run.Name}
	}
	found := &estimate.Backdrop{Fitted: estimated.Density, Window: estimated.Window}
	if estimated.Basis != "" {
		found.Note = run.Name + " " + estimated.Basis
	}
	return found
}

// backdropsOf returns those that have been found for a variable.
func (s *shared) backdropsOf(v int) backdrops {
	if s.backdrops.variable != v {
		return backdrops{variable: v}
	}
	return s.backdrops
}

// shownBackdrops is the same, without any that is no longer to be seen.
func (s *shared) shownBackdrops(v int) backdrops {
	shown := s.backdropsOf(v)
	if s.priorMode == priorHidden {
		shown.prior = nil
	}
	if s.Against == nil { // its files may have been emptied
		shown.against = nil
	}
	return shown
}

// coveringBackdrops returns the state with which to draw the density pane. In it, the chosen
// variable's axis also covers the second run, and the whole prior if that has been asked for.
func (s *shared) coveringBackdrops() *shared {
	var covered []*estimate.Backdrop
	shown := s.shownBackdrops(s.variable)
	if shown.against.IsKnown() {
		covered = append(covered, shown.against)
	}
	if shown.prior.IsKnown() && s.priorMode == priorWhole {
		covered = append(covered, shown.prior)
	}
	if covered == nil {
		return s
	}
	own := s.axis(s.variable)
	span := sampler.Interval{Lo: own.Lo, Hi: own.Hi}
	for _, backdrop := range covered {
		span = span.Hull(bodyOf(backdrop.Fitted, backdrop.Window))
	}
	wide := *s
	wider := plot.Round(span.Lo, span.Hi)
	wide.widerAxis = &wider
	return &wide
}

// addBackdrops draws a variable's prior and second run behind its estimate.
func (s *shared) addBackdrops(f *plot.Figure, v int) (notes []string) {
	shown := s.shownBackdrops(v)
	var layers []plot.Layer
	if shown.against.IsKnown() {
		layer := s.backdropLayer(v, shown.against, plot.Fine, '●')
		layer.Ink, layer.Name = plot.Rival, s.Against.Name
		layers = append(layers, layer)
		if tallest := s.heightOf(layer, v); tallest > f.Y.Hi {
			f.Y.Hi = powerAbove(1.25, tallest)
		}
	}
	if shown.prior.IsKnown() {
		layer := s.backdropLayer(v, shown.prior, plot.Dashed, '○')
		layer.Ink, layer.Name = plot.Faint, "prior"
		layers = append(layers, layer)
		if s.priorMode == priorWhole && fitAxisToPrior(f, s.heightOf(layer, v)) {
			notes = append(notes, "the posterior goes off the top")
		}
	}
	place := slices.IndexFunc(f.Layers, isEstimate)
	if place >= 0 && shown.against.IsKnown() && f.Layers[place].Kind == plot.Curve {
		f.Layers[place].Name = "this run"
	}
	if place < 0 || f.Layers[place].Kind == plot.Bars { // bars would hide them
		place = len(f.Layers)
	}
	f.Layers = slices.Insert(f.Layers, place, layers...)

	for _, backdrop := range []*estimate.Backdrop{shown.against, shown.prior} {
		if backdrop != nil && backdrop.Note != "" {
			notes = append(notes, backdrop.Note)
		}
	}
	return notes
}

// fitAxisToPrior makes a figure high enough for a prior of some height. If the estimate is so tall
// that the prior would be lost in the axis, its top is cut off, and what is left of it is filled.
func fitAxisToPrior(f *plot.Figure, priorHeight float64) (isCut bool) {
	const mostTaller = 4
	f.Y.Hi = max(f.Y.Hi, min(priorHeight, mostTaller*f.Y.Hi))
	limit := powerAbove(1.25, mostTaller*priorHeight)
	place := slices.IndexFunc(f.Layers, isEstimate)
	if isLost := limit > 0 && 2*limit < f.Y.Hi; !isLost || place < 0 {
		return false
	}
	if f.Layers[place].Kind == plot.Curve {
		whole := shading{stretch: sampler.RealLine(), ink: plot.Faint}.under(f.Layers[place])
		isOverTruth := func(l plot.Layer) bool { return l.Kind != plot.Fill }
		f.Layers = slices.Insert(f.Layers, slices.IndexFunc(f.Layers, isOverTruth), whole)
	}
	f.Y.Hi = limit
	return true
}

// backdropLayer is a curve of some kind or, for a discrete distribution, a mark at each share.
func (s *shared) backdropLayer(v int, b *estimate.Backdrop, kind plot.Kind, mark rune) plot.Layer {
	if b.Exact != nil {
		return plot.Layer{Kind: kind, Func: s.onAxis(v, plot.Each(b.Exact))}
	}
	if b.Fitted.Atoms == nil {
		return plot.Layer{Kind: kind, Func: s.curveOf(v, b.Fitted, b.Window)}
	}
	marks := plot.Layer{Kind: plot.Marks, Mark: mark}
	addAtoms(&marks, b.Fitted)
	return marks
}

// heightOf returns the greatest height of such a layer. A lone mark is a constant, and has none.
func (s *shared) heightOf(backdrop plot.Layer, v int) float64 {
	switch {
	case backdrop.Func != nil:
		return peak(backdrop, s.shownAxis(v))
	case len(backdrop.Y) > 1:
		return slices.Max(backdrop.Y)
	}
	return 0
}
