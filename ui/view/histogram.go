package view

import (
	"math"
	"slices"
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

// bins divide a variable's axis into parts that look equal, or as nearly so as its values allow.
type bins struct {
	edges []float64
	isLog bool
}

// binsOf returns the bins of a variable, for a pane that is so many columns wide.
func (s *shared) binsOf(v int, estimated *estimate.Marginal, columns int) bins {
	const manyDraws, wide = 5000, 50
	count := 32
	if s.Record.Draws() >= manyDraws && columns >= wide {
		count *= 2
	}
	axis := s.shownAxis(v)
	b := bins{edges: axis.EvenlySpaced(count + 1), isLog: axis.Log}
	if values := latticeOf(estimated); values.spacing > 0 {
		b.fitTo(values)
	}
	return b
}

// lattice is the values that counts or rounded numbers can take. Other variables have a zero one.
type lattice struct{ origin, spacing float64 }

func latticeOf(estimated *estimate.Marginal) lattice {
	if !worthDrawing(estimated) {
		return lattice{}
	}
	origin, spacing := estimated.Density.Lattice()
	return lattice{origin: origin, spacing: spacing}
}

// edgeAbove returns the point halfway from the last value that is not above x to the next one.
func (l lattice) edgeAbove(x float64) float64 {
	const rounding = 1e-3 // of the spacing
	if l.spacing == 0 {
		return x
	}
	return l.origin + (math.Floor((x-l.origin)/l.spacing+rounding)+0.5)*l.spacing
}

// fitTo puts the edges halfway between values. Otherwise some bins would hold one value more than
// their neighbours, and stand out as false peaks.
func (b *bins) fitTo(values lattice) {
	lo, hi := b.edges[0], b.edges[len(b.edges)-1]
	if b.isLog {
		edges := []float64{lo}
		for _, edge := range b.edges[1:] {
			edges = append(edges, max(values.edgeAbove(edge), lo))
		}
		b.edges = slices.Compact(append(edges, max(edges[len(edges)-1], hi)))
		return
	}
	width := math.Ceil(b.width(0)/values.spacing) * values.spacing
	first := values.edgeAbove(lo) - values.spacing
	count := max(math.Ceil((hi-first)/width), 1)
	b.edges = floats.Span(make([]float64, int(count)+1), first, first+count*width)
}

// width returns that of a bin, in the units of the axis: on a logarithmic one, those of log x.
func (b bins) width(i int) float64 {
	if b.isLog {
		return math.Log(b.edges[i+1] / b.edges[i])
	}
	return b.edges[i+1] - b.edges[i]
}

// indexOf returns the bin that a value is in, or the nearest one.
func (b bins) indexOf(x float64) int {
	return max(0, min(sort.SearchFloat64s(b.edges, x)-1, len(b.edges)-2))
}

// heights returns a histogram of the draws, on the scale of a density.
func (b bins) heights(estimated *estimate.Marginal) []float64 {
	heights := estimated.Density.Shares(b.edges...)
	for i := range heights {
		heights[i] /= b.width(i)
	}
	return heights
}

// outline returns that histogram as a curve.
func (b bins) outline(estimated *estimate.Marginal) func([]float64) []float64 {
	heights := b.heights(estimated)
	return plot.Each(func(x float64) float64 { return heights[b.indexOf(x)] })
}

// pile is a layer with the draws of a variable heaped up where they fell, or none.
func (s *shared) pile(v int, estimated *estimate.Marginal, columns int) []plot.Layer {
	b := s.binsOf(v, estimated, columns)
	pile := plot.Layer{Kind: plot.Pile, Ink: plot.Pooled, Name: "draws", X: b.edges}
	draws := s.Record.Draws()
	// A pile that is only partly built would puzzle, unless it is seen to grow.
	isSeenToGrow := s.Live != nil && !s.isStill() && s.shownAxis(v) == s.axis(v)
	switch {
	case islandsOf(&s.Snapshot) > 0, worthDrawing(estimated) && estimated.Density.Atoms != nil:
		return nil
	case isSeenToGrow && draws <= mostCounters:
		pile.Ink = s.pooledInk()
		pile.Unit = 1 / (b.width(0) * float64(max(draws, fullPile)))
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
