package ui

import (
	"math"
	"slices"
	"strings"

	"mixwell/internal/words"
	"mixwell/ui/plot"
)

func (s *scene) jointView(r plot.Rect) []plot.Panel {
	x, y := s.pair()
	// A cell is twice as tall as it is wide, so this keeps a circle round.
	width := max(2*r.H+6, r.W/2)
	if r.W-width < 30 && !s.showsStep() {
		return []plot.Panel{s.jointPanel(r, x, y)}
	}
	if s.showsStep() {
		width = min(width, max(r.W-42, r.W/2))
	}
	left, right := r.Left(width)
	return append(s.traceColumn(right, slices.Compact([]int{x, y})...), s.jointPanel(left, x, y))
}

func (s *scene) jointPanel(r plot.Rect, x, y int) plot.Panel {
	names := s.record.Names
	p := plot.Panel{Rect: r, Title: names[y] + " against " + names[x]}
	f := plot.Figure{X: s.window(x), Y: s.window(y)}
	if x == y {
		p.Title, f.Y.Name = "Each draw against the one before", "next "+names[y]
	}
	if s.surface != nil && x == 0 && y == 1 {
		f.Layers = append(f.Layers, plot.Layer{Kind: plot.Heat, Ink: plot.Truth, Name: s.truth(x).Source(), Field: s.surface.At})
	}
	if cloud := s.cloud; cloud != nil && cloud.Variables == [2]int{x, y} {
		off := 0
		for k, chain := range cloud.Chains {
			f.Layers = append(f.Layers, plot.Layer{Kind: plot.Dots, Ink: plot.SeriesInk(chain), X: cloud.X[k], Y: cloud.Y[k]})
			for i, value := range cloud.X[k] {
				if value < f.X.Lo || value > f.X.Hi || cloud.Y[k][i] < f.Y.Lo || cloud.Y[k][i] > f.Y.Hi {
					off++
				}
			}
		}
		if cloud.Shown < cloud.Total {
			p.Note = words.Count(cloud.Shown) + " of the draws"
		}
		if share := float64(off) / float64(cloud.Shown); share > 0.02 {
			p.Note = strings.TrimPrefix(p.Note+"; "+words.Percent(share)+" off screen", "; ")
		}
	}
	if x != y {
		f.Layers = slices.Concat(f.Layers, s.divergenceMarks(x, y), s.moveLayers(x, y))
	}
	if r.H >= 16 && r.W >= 40 {
		f.Margins = [2][]plot.Layer{s.marginLayers(x), s.marginLayers(y)}
	}
	p.Figures = []plot.Figure{f}
	return p
}

func (s *scene) marginLayers(v int) []plot.Layer {
	layers := []plot.Layer{}
	if truth := s.truth(v); truth != nil {
		layers = append(layers, plot.Layer{Kind: plot.Fill, Ink: plot.Truth, Func: plot.Each(truth.Density)})
	}
	if study := s.studies[v]; study != nil && study.Density != nil && study.Moments.Count >= fewestForCurve {
		layers = append(layers, plot.Layer{Kind: plot.Curve, Ink: s.estimateInk(), Func: study.Density.On})
	}
	return layers
}

func (s *scene) divergenceMarks(x, y int) []plot.Layer {
	marks := plot.Layer{Kind: plot.Marks, Mark: '◆', Ink: plot.Bad, Name: "divergent"}
	for i := range s.record.Chains {
		marks.X, marks.Y = append(marks.X, s.record.Chains[i].Diverged(x)...), append(marks.Y, s.record.Chains[i].Diverged(y)...)
	}
	if marks.X == nil {
		return nil
	}
	return []plot.Layer{marks}
}

// moveLayers is where each chain is, and how the first got there: its proposal, leapfrog path or zigzag.
func (s *scene) moveLayers(x, y int) (layers []plot.Layer) {
	mark := func(point []float64, glyph rune, ink plot.Ink) plot.Layer {
		return plot.Layer{Kind: plot.Marks, Mark: glyph, Ink: ink, X: point[x : x+1], Y: point[y : y+1]}
	}
	d := s.detail
	moving := d != nil && max(x, y) < len(d.From) && s.slow
	if moving {
		points := d.Path
		if len(points) < 2 {
			points = [][]float64{d.From, d.Proposal}
		}
		path := plot.Layer{Kind: plot.Path, Ink: plot.Proposal}
		whole, part := math.Modf(s.reveal * float64(len(points)-1))
		for i, point := range points[:int(whole)+1] {
			path.X, path.Y = append(path.X, point[x]), append(path.Y, point[y])
			if i == int(whole) && part > 0 {
				next := points[i+1]
				path.X, path.Y = append(path.X, point[x]+part*(next[x]-point[x])), append(path.Y, point[y]+part*(next[y]-point[y]))
			}
		}
		if layers = append(layers, path, mark(d.From, '○', plot.Proposal)); !d.Accepted && s.reveal == 1 {
			layers = append(layers, mark(d.Proposal, '×', plot.Bad))
		}
	}
	for i := range min(len(s.record.Chains), mostLines) {
		if c := &s.record.Chains[i]; c.Len > c.Recent() && (i > 0 || !moving || s.reveal == 1) {
			layers = append(layers, mark(c.Row(c.Len-1), s.head(i), plot.Strong))
		}
	}
	return layers
}
