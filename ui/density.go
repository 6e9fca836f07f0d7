package ui

import (
	"math"
	"slices"
	"sort"
	"strings"

	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/ui/plot"
)

// fewestForCurve is how many draws there must be before an estimate is drawn.
const fewestForCurve = 10

func (s *scene) densityPanel(r plot.Rect, v int) plot.Panel {
	f, note := s.densityFigure(v, s.studies[v], r.W)
	if s.showsStep() && s.detail != nil && v < len(s.detail.From) {
		s.markStep(&f, v)
	}
	return plot.Panel{Rect: r, Title: s.titled("Density", v), Note: note, Figures: []plot.Figure{f}}
}

// densityFigure is the truth as a shape with the estimate over it, and what must be said of it.
func (s *scene) densityFigure(v int, study *estimate.Marginal, width int) (plot.Figure, string) {
	f := plot.Figure{X: s.window(v), Y: plot.Axis{Name: "density"}}
	if truth := s.truth(v); truth != nil {
		shape := plot.Layer{Kind: plot.Fill, Ink: plot.Truth, Name: truth.Source(), Func: plot.Each(truth.Density)}
		f.Layers, f.Y.Hi = []plot.Layer{shape}, 1.15*peak(shape, f.X)
	}
	if study == nil || study.Density == nil || study.Moments.Count < fewestForCurve {
		if f.Y.Hi == 0 {
			f.Y.Hi = 2 / (f.X.Hi - f.X.Lo)
		}
		return f, "too few draws"
	}
	density := study.Density
	if density.Atoms != nil {
		return s.atomFigure(f, study)
	}

	curve := plot.Layer{Kind: plot.Curve, Ink: s.estimateInk(), Name: "estimate", Func: density.On}
	if s.histogram {
		curve.Name, curve.Func = "histogram", histogram(study, f.X, width/4)
	}
	if tallest := peak(curve, f.X); f.Y.Hi == 0 {
		f.Y.Hi = math.Pow(1.25, math.Ceil(math.Log(tallest)/math.Log(1.25)))
		f.Layers = append(f.Layers, plot.Layer{Kind: plot.Fill, Ink: plot.Wash, Func: curve.Func})
	} else if tallest > f.Y.Hi { // it grows in a few large steps, and never so far as to flatten the truth
		f.Y.Hi *= min(math.Pow(1.5, math.Ceil(math.Log(tallest/f.Y.Hi)/math.Log(1.5))), 3.375)
	}
	f.Layers = append(f.Layers, curve)

	var notes []string
	if truth := s.truth(v); truth != nil && truth.Searched {
		notes = append(notes, "the search may have missed mass")
	}
	if off := 1 - density.Shares(f.X.Lo, f.X.Hi)[0]; off > 0.01 {
		notes = append(notes, words.Percent(min(off, 1))+" off screen")
	}
	if math.IsNaN(study.Moments.Mean) {
		notes = append(notes, "non-finite values left out")
	}
	if study.Basis != "" {
		notes = append(notes, study.Basis)
	}
	return f, strings.Join(notes, "; ")
}

// peak looks between round places, where a density may be infinite.
func peak(l plot.Layer, x plot.Axis) float64 {
	const samples = 64
	xs := make([]float64, samples)
	for i := range xs {
		xs[i] = x.Lo + (x.Hi-x.Lo)*(float64(i)+0.5)/samples
	}
	return slices.Max(l.Func(xs))
}

// atomFigure shows values that have probability of their own as bars, with no smoothing.
func (s *scene) atomFigure(f plot.Figure, study *estimate.Marginal) (plot.Figure, string) {
	bars := plot.Layer{Kind: plot.Bars, Ink: plot.Estimate, Width: 0.5}
	for _, atom := range study.Density.Atoms {
		bars.X, bars.Y = append(bars.X, atom.Value), append(bars.Y, atom.Share)
	}
	note := "discrete: share of draws"
	if len(bars.X) == 1 {
		note, bars.Width = "constant: every draw is "+words.Number(bars.X[0], 6), 0
	} else {
		f.X.Count = true
	}
	if f.Layers == nil {
		f.Y = plot.Axis{Hi: slices.Max(bars.Y), Name: "share of draws"}
	} else {
		bars.Y = []float64{f.Y.Hi} // on a scale of density, a point mass is as tall as can be drawn
	}
	f.Layers = append(f.Layers, bars)
	return f, note
}

// histogram returns the outline of a histogram, on the scale of a density.
func histogram(study *estimate.Marginal, x plot.Axis, most int) func([]float64) []float64 {
	bins := max(min(most, int(4*math.Cbrt(study.Moments.Count))), 2)
	width, edges := (x.Hi-x.Lo)/float64(bins), make([]float64, bins+1)
	for i := range edges {
		edges[i] = x.Lo + float64(i)*width
	}
	shares := study.Density.Shares(edges...)
	return plot.Each(func(x float64) float64 {
		return shares[max(min(sort.SearchFloat64s(edges, x), bins)-1, 0)] / width
	})
}

// markStep adds the latest proposal's bell, and both points.
func (s *scene) markStep(f *plot.Figure, v int) {
	d := s.detail
	height := func(float64) float64 { return 0 }
	if truth := s.truth(v); truth != nil && len(d.From) == 1 { // with more variables, p is not this curve's height
		height = truth.Density
	}
	point := func(x float64, mark rune, ink plot.Ink, name string) plot.Layer {
		y := height(x)
		if x < f.X.Lo {
			x, y, mark = f.X.Lo, 0, '◀'
		} else if x > f.X.Hi {
			x, y, mark = f.X.Hi, 0, '▶'
		}
		return plot.Layer{Kind: plot.Marks, Mark: mark, Ink: ink, Name: name, X: []float64{x}, Y: []float64{y}}
	}
	for i := 0; i < len(f.Layers) && !s.picture; i++ {
		f.Layers[i].Name = "" // the legend's room goes to the step
	}
	if d.ProposalDensity != nil {
		bell := plot.Layer{Kind: plot.Path, Ink: plot.Proposal, Name: "proposals"}
		for i := range 121 {
			x := f.X.Lo + (f.X.Hi-f.X.Lo)*float64(i)/120
			bell.X, bell.Y = append(bell.X, x), append(bell.Y, d.ProposalDensity(v, x))
		}
		// Only its shape matters, so it is drawn at half the pane's height.
		for i, tallest := 0, slices.Max(bell.Y); i < len(bell.Y); i++ {
			if bell.Y[i] *= f.Y.Hi / 2 / tallest; bell.Y[i] < f.Y.Hi/200 {
				bell.Y[i] = math.NaN()
			}
		}
		f.Layers = append(f.Layers, bell)
	}
	if len(d.From) == 1 && len(d.Updates) == 1 && !d.Updates[0].Exact {
		u := d.Updates[0]
		level := height(u.From) * math.Exp(u.LogLevel-d.LogDensityFrom)
		f.Layers = append(f.Layers, plot.Layer{Kind: plot.Path, Ink: plot.Proposal, Name: "slice", X: []float64{u.Bracket.Lo, u.Bracket.Hi}, Y: []float64{level, level}})
	}
	f.Layers = append(f.Layers, point(d.From[v], '○', plot.Strong, "from"))
	if d.Accepted {
		f.Layers = append(f.Layers, point(d.Proposal[v], '●', plot.Good, "to"))
	} else {
		f.Layers = append(f.Layers, point(d.Proposal[v], '×', plot.Bad, "rejected"))
	}
}
