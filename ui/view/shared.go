package view

import (
	"math"

	"mixwell/internal/numeric"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

// shared is what every view reads: the snapshot, the chosen variable, and the state of
// the three panes that several views show. Each pane's file has the key that changes its state.
type shared struct {
	source.Snapshot
	variable  int
	densities densities

	zoom       zoom // of the trace pane
	histogram  bool // the density pane shows one in place of its curve
	workedStep bool // the worked step is wanted

	// What is being laid out.
	glyphs     plot.Glyphs
	forPicture bool
}

// axis returns the range that shows the body of a variable's distribution.
func (s *shared) axis(v int) plot.Axis {
	axis, estimated := s.densities.axes[v]
	if truth := s.Truth(v); truth != nil {
		axis = plot.Round(truth.Window.Lo, truth.Window.Hi)
	} else if !estimated {
		axis = plot.Round(s.latestRange(v))
	}
	axis.Name = s.Record.Names[v]
	return axis
}

// latestRange returns the least and greatest of a variable's last few finite draws.
func (s *shared) latestRange(v int) (lo, hi float64) {
	const latest = 100
	lo, hi = math.Inf(1), math.Inf(-1)
	for i := range s.Record.Chains {
		chain := &s.Record.Chains[i]
		for k := max(chain.Recent(), chain.Len-latest); k < chain.Len; k++ {
			if x := chain.Row(k)[v]; numeric.IsFinite(x) {
				lo = min(lo, x)
				hi = max(hi, x)
			}
		}
	}
	return lo, hi
}

// titled adds a variable's name to a pane's title, unless it is the only one and a plain x.
func (s *shared) titled(title string, v int) string {
	if len(s.Record.Names) == 1 && s.Record.Names[0] == "x" {
		return title
	}
	return title + " of " + s.Record.Names[v]
}

// pooledInk is the ink of an estimate from all the chains.
// With several chains, it must not be mistaken for one of them.
func (s *shared) pooledInk() plot.Ink {
	if len(s.Record.Chains) > 1 {
		return plot.Strong
	}
	return plot.Estimate
}

// markAt is a layer with one mark.
func markAt(x, y float64, mark rune, ink plot.Ink) plot.Layer {
	return plot.Layer{Kind: plot.Marks, Mark: mark, Ink: ink, X: []float64{x}, Y: []float64{y}}
}

// divergenceMarks is a layer with no points yet.
func divergenceMarks() plot.Layer {
	return plot.Layer{Kind: plot.Marks, Mark: '◆', Ink: plot.Bad, Name: "divergent"}
}

func addPoint(layer *plot.Layer, x, y float64) {
	layer.X = append(layer.X, x)
	layer.Y = append(layer.Y, y)
}
