package view

import (
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/estimate"
	"mixwell/ui/plot"
)

// fullPile is how many draws fill the area under a density. Until there are so many, each keeps
// its size and the pile grows. After that they shrink, and the pile is a histogram.
const fullPile = 300

// binEdges divides a variable's axis into bins, for a pane of a given width.
func (s *shared) binEdges(v, width int) []float64 {
	const manyDraws, wide = 5000, 50
	bins := 32
	if s.Record.Draws() >= manyDraws && width >= wide {
		bins *= 2
	}
	axis := s.lens.Show(s.axis(v))
	return floats.Span(make([]float64, bins+1), axis.Lo, axis.Hi)
}

// histogram returns the outline of a histogram, on the scale of a density.
func histogram(estimated *estimate.Marginal, edges []float64) func([]float64) []float64 {
	shares := estimated.Density.Shares(edges...)
	return plot.Each(func(x float64) float64 {
		return shares[binOf(x, edges)] / (edges[1] - edges[0])
	})
}

// binOf returns the bin that a value is in, or the nearest one.
func binOf(x float64, edges []float64) int {
	return max(0, min(sort.SearchFloat64s(edges, x)-1, len(edges)-2))
}

// pile is a layer with the draws of a variable heaped up where they fell, or none.
func (s *shared) pile(v int, estimated *estimate.Marginal, width int) []plot.Layer {
	edges := s.binEdges(v, width)
	pile := plot.Layer{Kind: plot.Pile, Ink: s.pooledInk(), Name: "draws"}
	if s.Record.Draws() > 3*fullPile { // by now the estimate has more to tell, so the pile recedes
		pile.Ink = plot.Pooled
	}
	pile.Width = edges[1] - edges[0]
	pile.Unit = 1 / (pile.Width * fullPile)

	isDiscrete := worthDrawing(estimated) && estimated.Density.Atoms != nil
	switch {
	case isDiscrete || s.Live == nil && s.Record.Draws() < fullPile:
		return nil
	case s.Record.Draws() <= fullPile:
		pile.Y = s.countLatest(v, edges)
		floats.Scale(pile.Unit, pile.Y)
	case worthDrawing(estimated):
		pile.Y = estimated.Density.Shares(edges...)
		floats.Scale(1/pile.Width, pile.Y)
		pile.Unit = 1 / (pile.Width * estimated.Moments.Count)
	default:
		return nil
	}
	pile.X = slices.Clone(edges[1:])
	floats.AddConst(-pile.Width/2, pile.X)
	return []plot.Layer{pile}
}

// countLatest counts the unthinned draws after warm-up in each bin. Unlike an estimate, which is
// a moment behind, it has each draw as soon as the trace does.
func (s *shared) countLatest(v int, edges []float64) []float64 {
	counts := make([]float64, len(edges)-1)
	for i := range s.Record.Chains {
		chain := &s.Record.Chains[i]
		for k := max(chain.Warmup, chain.Recent()); k < chain.Len; k++ {
			if x := chain.Row(k)[v]; x >= edges[0] && x <= edges[len(counts)] {
				counts[binOf(x, edges)]++
			}
		}
	}
	return counts
}
