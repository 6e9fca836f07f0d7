package view

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/estimate"
	"mixwell/ui/plot"
)

const (
	// fullPile is how many draws fill the area under a density. Until there are so many, each is
	// a counter of the same size, and the pile grows.
	fullPile = 300
	// mostCounters is how many draws are shown one by one. More are a plain histogram.
	mostCounters = 450
)

// bins divide a variable's axis into parts that look equal.
type bins struct {
	edges []float64
	width float64 // of each, in the units of the axis: on a logarithmic one, those of log x
}

// binsOf returns the bins of a variable, for a pane that is so many columns wide.
func (s *shared) binsOf(v, columns int) bins {
	const manyDraws, wide = 5000, 50
	count := 32
	if s.Record.Draws() >= manyDraws && columns >= wide {
		count *= 2
	}
	axis := s.shownAxis(v)
	length := axis.Hi - axis.Lo
	if axis.Log {
		length = math.Log(axis.Hi / axis.Lo)
	}
	return bins{edges: axis.EvenlySpaced(count + 1), width: length / float64(count)}
}

// indexOf returns the bin that a value is in, or the nearest one.
func (b bins) indexOf(x float64) int {
	return max(0, min(sort.SearchFloat64s(b.edges, x)-1, len(b.edges)-2))
}

// heights returns a histogram of the draws, on the scale of a density.
func (b bins) heights(estimated *estimate.Marginal) []float64 {
	heights := estimated.Density.Shares(b.edges...)
	floats.Scale(1/b.width, heights)
	return heights
}

// outline returns that histogram as a curve.
func (b bins) outline(estimated *estimate.Marginal) func([]float64) []float64 {
	heights := b.heights(estimated)
	return plot.Each(func(x float64) float64 { return heights[b.indexOf(x)] })
}

// pile is a layer with the draws of a variable heaped up where they fell, or none.
func (s *shared) pile(v int, estimated *estimate.Marginal, columns int) []plot.Layer {
	b := s.binsOf(v, columns)
	pile := plot.Layer{Kind: plot.Pile, Ink: plot.Pooled, Name: "draws", X: b.edges}
	draws := s.Record.Draws()
	// A pile that is only partly built would puzzle, unless it is seen to grow.
	isSeenToGrow := s.Live != nil && !s.isStill() && s.shownAxis(v) == s.axis(v)
	switch {
	case islandsOf(&s.Snapshot) > 0, worthDrawing(estimated) && estimated.Density.Atoms != nil:
		return nil
	case isSeenToGrow && draws <= mostCounters:
		pile.Ink = s.pooledInk()
		pile.Unit = 1 / (b.width * float64(max(draws, fullPile)))
		pile.Y = s.countLatest(v, b)
		floats.Scale(pile.Unit, pile.Y)
	case worthDrawing(estimated) && draws >= fullPile:
		pile.Y = b.heights(estimated)
	default:
		return nil
	}
	return []plot.Layer{pile}
}

// countLatest counts the unthinned draws after warm-up in each bin. Unlike an estimate, which is
// a moment behind, it has each draw as soon as the trace does.
func (s *shared) countLatest(v int, b bins) []float64 {
	counts := make([]float64, len(b.edges)-1)
	for i := range s.Record.Chains {
		chain := &s.Record.Chains[i]
		for k := max(chain.Warmup, chain.Recent()); k < chain.Len; k++ {
			if x := chain.Row(k)[v]; x >= b.edges[0] && x <= b.edges[len(counts)] {
				counts[b.indexOf(x)]++
			}
		}
	}
	return counts
}
