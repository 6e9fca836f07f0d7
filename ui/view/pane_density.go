package view

import (
	"cmp"
	"math"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"gonum.org/v1/gonum/floats"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/internal/words"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/target"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// densityState is what the density pane shows besides the estimate and the truth.
type densityState struct {
	lastMass   float64 // of the interval, while it is off
	thresholds thresholds
	reading    *reading // nil until one is needed
	priorMode  priorMode
	backdrops  backdrops
	widerAxis  *plot.Axis // of the chosen variable; see coveringBackdrops
}

// keepDensityPane keeps the estimates of that state up to date. A race has no density pane.
func (set *Set) keepDensityPane() {
	s := &set.shared
	if ofOneRun(&s.Snapshot) {
		s.thresholds.opening = set.options.Threshold
		set.repeat(s.nextReading)
		set.repeat(s.nextBackdrops)
	}
}

func (s *shared) updateDensityPane(msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		s.reading = nil
		s.backdrops = backdrops{}
	case *reading:
		s.reading = msg
	case backdrops:
		s.backdrops = msg
	case massTyped:
		return s.setMass(msg.mass)
	case thresholdTyped:
		return s.thresholds.set(msg.variable, threshold{value: msg.value, isOn: true})
	}
	return nil
}

func (s *shared) histogramKey() keys.Binding {
	return keys.Key("h", "histogram, or curve", func() tea.Msg {
		s.histogram = !s.histogram
		return nil
	}).In(keys.Zooming)
}

// worthDrawing reports whether an estimate exists, and is from enough draws to be shown.
func worthDrawing(estimated *estimate.Marginal) bool {
	const fewestDraws = 10
	return estimated != nil && estimated.Density != nil && estimated.Moments.Count >= fewestDraws
}

// isDiscrete reports whether a variable is drawn as bars at several values.
func isDiscrete(estimated *estimate.Marginal) bool {
	return worthDrawing(estimated) && len(estimated.Density.Atoms) > 1
}

// isEstimate reports whether a layer of a density figure is the run's own estimate.
func isEstimate(l plot.Layer) bool { return l.Kind == plot.Curve || l.Kind == plot.Bars }

func densityPane(place plot.Rect, v int) pane {
	return pane{place: place, panel: func(s *shared, r plot.Rect) plot.Panel {
		return s.coveringBackdrops().densityPanel(r, v)
	}}
}

func (s *shared) densityPanel(r plot.Rect, v int) plot.Panel {
	estimated := s.densities.byVariable[v]
	if s.laidOut != nil {
		s.laidOut.density = true
		s.laidOut.shading = true
		s.laidOut.curve = !isDiscrete(estimated)
	}
	f, note := s.densityFigure(v, estimated, r.W)
	f.Tag = takesDrops
	if _, isOn := s.thresholdOf(v); isOn {
		f.Tag = takesThreshold
	}
	isShaded := s.shade(&f, v)
	backdropNotes := s.addBackdrops(&f, v)
	isWorked := s.showsStep() && v < s.Live.Plan.Dim()
	if isWorked && s.Live.Detail() != nil {
		if s.Record.Walkers {
			f.Layers = append(f.Layers, s.chainPins(v, estimated)...)
		}
		s.markStep(&f, v)
		if _, dropped := s.droppedAt(v); dropped {
			f.Layers = append(f.Layers, s.chainPins(v, estimated)...)
		}
	} else {
		pile := s.pile(v, estimated, r.W)
		if isShaded || s.Against != nil { // a histogram as well would be too much
			pile = slices.DeleteFunc(pile, func(l plot.Layer) bool { return l.Unit == 0 })
		}
		f.Layers = slices.Insert(f.Layers, overFills(f.Layers), pile...)
		f.Layers = append(f.Layers, s.chainPins(v, estimated)...)
	}
	if isWorked {
		s.matchWorkedStep(&f, v)
	}

	lines, crowdedOut := s.statementLines(v, r)
	notes := slices.Concat(crowdedOut, s.readingNotes(v, estimated), backdropNotes)
	if note != "" {
		notes = append(notes, note)
	}
	p := plot.Panel{Rect: r, Title: s.titled("Density", v), Lines: lines, Figures: []plot.Figure{f}}
	p.Note = strings.Join(notes, "; ")
	return p
}

// overFills returns the place of the first layer after the truth and any shading.
func overFills(layers []plot.Layer) int {
	for i, l := range layers {
		if l.Kind != plot.Fill && l.Kind != plot.Shade {
			return i
		}
	}
	return len(layers)
}

// chainPins marks where each of a few chains stands on the density, while they are live.
func (s *shared) chainPins(v int, estimated *estimate.Marginal) []plot.Layer {
	if s.Live == nil || s.isStill() {
		return nil
	}
	heightAt := func(float64) float64 { return 0 }
	if truth := s.Truth(v); truth != nil {
		heightAt = atOnePoint(s.trueShape(v, truth).Func)
	} else if worthDrawing(estimated) {
		heightAt = atOnePoint(s.fittedOnAxis(v, estimated.Density))
	}
	if s.Record.Walkers {
		return []plot.Layer{s.walkerPins(v, heightAt)}
	}
	var pins []plot.Layer
	for i := range min(len(s.Record.Chains), mostLines) {
		if x, known := s.position(i, v); known && numeric.IsFinite(x) {
			pin := plot.MarkAt(x, heightAt(x), s.chainMark(i), plot.SeriesInk(i))
			pin.Kind = plot.Pins
			pins = append(pins, pin)
		}
	}
	return pins
}

// densityFigure is the truth as a shape with the estimate as a line over it, and a note on them.
func (s *shared) densityFigure(
	v int, estimated *estimate.Marginal, width int,
) (plot.Figure, string) {
	f := plot.Figure{X: s.axis(v), Y: plot.Axis{Name: "density", IsHeight: true}}
	shown := s.shownAxis(v)
	if truth := s.knownTruth(v); truth != nil {
		shape := s.trueShape(v, truth)
		shape.Name = truth.Source()
		if !s.TruthIsHidden {
			f.Layers = []plot.Layer{shape}
		}
		f.Y.Hi = 1.15 * peak(shape, shown)
	}
	if islands := islandsOf(&s.Snapshot); islands > 0 && v == 0 {
		return withShares(f, estimated, islands), ""
	}
	hasHeight := f.Y.Hi != 0
	if !worthDrawing(estimated) {
		if !hasHeight {
			f.Y.Hi = 2 / (f.X.Hi - f.X.Lo)
		}
		if s.Live != nil { // the draws are seen to pile up
			return f, ""
		}
		return f, "too few draws"
	}
	if estimated.Density.Atoms != nil {
		return withAtoms(f, estimated)
	}

	curve := plot.Layer{Kind: plot.Curve, Ink: s.pooledInk(), Name: "estimate"}
	curve.Func = s.curveOf(v, estimated.Density, estimated.Window)
	if s.histogram {
		curve.Name = "histogram"
		curve.Func = s.binsOf(v, estimated, width).outline(estimated)
	}
	// The axis grows in a few large steps, so that it holds still while the estimate stirs.
	tallest := peak(curve, shown)
	if !hasHeight {
		f.Y.Hi = cmp.Or(powerAbove(1.25, tallest), 1) // it may have been panned off the draws
	} else if tallest > f.Y.Hi {
		const mostGrowth = 1.5 * 1.5 * 1.5 // more would flatten the truth
		f.Y.Hi *= min(powerAbove(1.5, tallest/f.Y.Hi), mostGrowth)
	}
	f.Layers = append(f.Layers, curve)
	return f, s.densityNote(v, estimated, shown)
}

// curveOf returns an estimate as it must be drawn, given the range that shows its body.
func (s *shared) curveOf(v int, density *kde.Estimate, body sampler.Interval) curveFunc {
	median := func() float64 { return density.Quantile(0.5) }
	curve := s.fittedOnAxis(v, density)
	if !s.shownAxis(v).Log {
		curve = keepingNarrowMode(curve, density)
	}
	return keepingPeak(curve, body, median)
}

func (s *shared) trueShape(v int, truth *target.Marginal) plot.Layer {
	median := func() float64 { return truth.Quantile(0.5) }
	curve := keepingPeak(s.onAxis(v, plot.Each(truth.Density)), truth.Window, median)
	return plot.Layer{Kind: plot.Fill, Ink: plot.Truth, Func: curve}
}

// curveFunc gives the heights of a curve at points in increasing order.
type curveFunc = func(xs []float64) []float64

// fittedOnAxis is onAxis for an estimate.
func (s *shared) fittedOnAxis(v int, density *kde.Estimate) curveFunc {
	if s.shownAxis(v).Log {
		return density.OnLogScale
	}
	return density.On
}

// onAxis returns a variable's density as it must be drawn for areas to be probabilities.
// On a logarithmic axis that is the density of log x, which is x times that of x.
// The heights of a whole number are its probabilities, whatever the axis.
func (s *shared) onAxis(v int, density curveFunc) curveFunc {
	truth := s.knownTruth(v)
	if !s.shownAxis(v).Log || truth != nil && truth.IsWhole {
		return density
	}
	return func(xs []float64) []float64 {
		heights := density(xs)
		floats.Mul(heights, xs)
		return heights
	}
}

func atOnePoint(curve curveFunc) func(float64) float64 {
	return func(x float64) float64 { return curve([]float64{x})[0] }
}

// powerAbove returns the smallest whole power of base that is at least x.
func powerAbove(base, x float64) float64 {
	return math.Pow(base, math.Ceil(math.Log(x)/math.Log(base)))
}

func (s *shared) densityNote(v int, estimated *estimate.Marginal, shown plot.Axis) string {
	var notes []string
	if shown.Log {
		notes = append(notes, "the density of log "+s.Record.Name(v))
	}
	if truth := s.Truth(v); truth != nil && truth.Searched {
		notes = append(notes, "the search may have missed mass")
	}
	if offScreen := 1 - estimated.Density.Shares(shown.Lo, shown.Hi)[0]; offScreen > 0.01 {
		notes = append(notes, words.Percent(min(offScreen, 1))+" off screen")
	}
	if note := spikeNote(estimated.Spike, estimated.Moments, estimated.Window); note != "" {
		notes = append(notes, note)
	}
	if math.IsNaN(estimated.Moments.Mean) {
		notes = append(notes, "non-finite values left out")
	}
	if estimated.Basis != "" {
		notes = append(notes, estimated.Basis)
	}
	return strings.Join(notes, "; ")
}

// spikeNote gives the share of a value that holds many draws, which its height does not show.
func spikeNote(spike kde.Atom, moments draws.Moments, body sampler.Interval) string {
	const leastShare, fewestDraws = 0.1, 500
	if spike.Share < leastShare || moments.Count < fewestDraws {
		return ""
	}
	return words.Percent(spike.Share) + " at " + words.Trimmed(spike.Value, body.Width())
}

// peak returns the greatest height of a curve along an axis.
// It avoids round values of x, since a density may be infinite at one.
func peak(curve plot.Layer, x plot.Axis) float64 {
	const samples = 64
	var xs []float64
	for i, value := range x.EvenlySpaced(2*samples + 1) {
		if i%2 == 1 {
			xs = append(xs, value)
		}
	}
	return slices.Max(curve.Func(xs))
}

// withShares adds a bar for the share of the draws at each whole number from 1 to n.
func withShares(f plot.Figure, estimated *estimate.Marginal, n int) plot.Figure {
	f.X.Count = true
	f.Y.Name = "share of draws"
	if !worthDrawing(estimated) {
		return f
	}
	bars := plot.Layer{Kind: plot.Bars, Ink: plot.Estimate, Name: "draws", Width: 0.5}
	for i, share := range estimated.SharesOfWholes(n) {
		addPoint(&bars, float64(i+1), share)
	}
	f.Y.Hi *= max(powerAbove(1.5, slices.Max(bars.Y)/f.Y.Hi), 1)
	f.Layers = append(f.Layers, bars)
	return f
}

// withAtoms adds a bar for each value that has a probability of its own, with no smoothing.
func withAtoms(f plot.Figure, estimated *estimate.Marginal) (plot.Figure, string) {
	bars := plot.Layer{Kind: plot.Bars, Ink: plot.Estimate}
	addAtoms(&bars, estimated.Density)
	note := "discrete: share of draws"
	if len(bars.X) == 1 {
		note = "constant: every draw is " + words.Number(bars.X[0], 6)
	} else {
		bars.Width = 0.5
		f.X.Count = true
	}
	if f.Layers == nil {
		f.Y = plot.Axis{Hi: slices.Max(bars.Y), Name: "share of draws", IsHeight: true}
	} else {
		bars.Y = []float64{f.Y.Hi} // beside a true density, a point mass is as tall as can be drawn
	}
	f.Layers = append(f.Layers, bars)
	return f, note
}
