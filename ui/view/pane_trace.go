package view

import (
	"math"
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/internal/numeric"
	"mixwell/internal/suggest"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// Extent is how much of the run the trace pane shows.
type Extent int

const (
	latestAndWhole Extent = iota
	latestOnly
	wholeOnly
	extentCount
)

// ParseExtent reads the name of one.
func ParseExtent(text string) (Extent, error) {
	names := [extentCount]string{latestAndWhole: "both", latestOnly: "latest", wholeOnly: "whole"}
	all := []Extent{latestAndWhole, latestOnly, wholeOnly}
	return suggest.Find("trace", text, all, func(e Extent) string { return names[e] })
}

// mostLines is the most chains whose latest draws are lines. Those of more are dots.
const mostLines = 8

// Heights of a trace pane, with its border.
const (
	rowsForStrip     = 13 // with fewer, there is no room for the strip of the whole run
	rowsForTwo       = 16 // with fewer, a column holds only one trace
	rowsForStripAxis = 26
)

func (s *shared) extentKey() keys.Binding {
	return keys.Key("z", "trace: both, latest, whole", func() tea.Msg {
		s.extent = (s.extent + 1) % extentCount
		return nil
	}).In(keys.Looking)
}

// traceColumn stacks the traces of some variables, above the worked step if that is on.
func (s *shared) traceColumn(r plot.Rect, variables ...int) []pane {
	var panes, step []pane
	if s.showsStep() {
		if r.H < 2*stepRows {
			return []pane{stepPane(r)}
		}
		above, below := r.Top(r.H - stepRows)
		step = []pane{stepPane(below)}
		r = above
	}
	if r.H < rowsForTwo {
		variables = []int{s.variable}
	}
	for i, v := range variables {
		own, rest := r.Top(r.H / (len(variables) - i))
		panes = append(panes, tracePane(own, v))
		r = rest
	}
	return append(panes, step...)
}

func tracePane(place plot.Rect, v int) pane {
	return pane{place: place, panel: func(s *shared, r plot.Rect) plot.Panel {
		return s.tracePanel(r, v, s.extent)
	}}
}

func (s *shared) tracePanel(r plot.Rect, v int, shown Extent) plot.Panel {
	if s.laidOut != nil {
		s.laidOut.trace = true
	}
	p := plot.Panel{Rect: r, Title: s.titled("Trace", v)}
	if shown == wholeOnly {
		p.Title += ", whole run"
		p.Figures = []plot.Figure{s.wholeRunFigure(v)}
		p.Note = s.leftOutNote()
		return p
	}

	p.Figures = []plot.Figure{{Y: s.axis(v)}}
	if shown == latestAndWhole && r.H >= rowsForStrip {
		strip := s.stripFigure(v, r.W)
		strip.Rows = max(r.H/6, 2)
		strip.X.Hidden = r.H < rowsForStripAxis
		p.Figures = append(p.Figures, strip)
		p.Note = s.leftOutNote()
	}
	// The y axis decides how many draws fit, and those draws may in turn widen the axis.
	latest := &p.Figures[0]
	latest.Y = s.widenedForLatest(latest.Y, v, s.drawsThatFit(&p))
	s.fillLatest(latest, v, s.drawsThatFit(&p))
	return p
}

// drawsThatFit puts a draw at the centre of the first column, and one at that of the last.
func (s *shared) drawsThatFit(p *plot.Panel) int {
	return min(s.resolution.PointsPerColumn*(p.Columns()-1)+1, s.Record.MostShown())
}

// latestAxis numbers the last count draws of a record, or the first count if it is still shorter.
func latestAxis(record *draws.Record, count int) plot.Axis {
	end := max(record.Len(), count)
	return plot.Axis{Lo: float64(end - count + 1), Hi: float64(end), Count: true, Moves: true}
}

// fillLatest draws the latest draws of a variable in a figure.
func (s *shared) fillLatest(f *plot.Figure, v, count int) {
	length := s.Record.Len()
	f.X = latestAxis(s.Record, count)
	// The axis moves on by whole columns, so that what has been drawn need only be shifted.
	scrolled := int(f.X.Lo) - 1
	ahead := float64(numeric.RoundUp(scrolled, s.resolution.PointsPerColumn) - scrolled)
	f.X.Lo += ahead
	f.X.Hi += ahead
	f.X.Name = "draw"
	f.X.Key = "latest draws"
	s.markWarmup(f)
	isShorter := func(chain draws.Chain) bool { return chain.Len != length }
	if slices.ContainsFunc(s.Record.Chains, isShorter) {
		f.X.Origin = float64(length)
		f.X.Name = "draws before each " + s.chainNoun() + "'s latest"
		f.Dim = false
	}
	f.Layers = append([]plot.Layer{s.changeMarks()}, s.chainLayers(v, count)...)
	f.Layers = append(f.Layers, s.startMarks(v)...)
}

// markWarmup dims the warm-up in a figure whose x counts draws.
// It numbers a live run's draws from the end of warm-up, as the status line does.
func (s *shared) markWarmup(f *plot.Figure) {
	for i := range s.Record.Chains {
		if warmup := s.Record.Chains[i].Warmup; warmup > 0 {
			f.Dim = true
			f.DimBefore = max(f.DimBefore, float64(warmup)+0.5) // halfway to the first kept draw
		}
	}
	if first := &s.Record.Chains[0]; s.Live != nil && first.Len >= first.Warmup {
		f.X.Origin = float64(first.Warmup)
	}
}

// widenedForLatest widens an axis to hold the latest draws. On screen it does so only if
// over a fifth of them lie outside it, since a few can be shown by arrows at the edge.
func (s *shared) widenedForLatest(axis plot.Axis, v, count int) plot.Axis {
	lo, hi := axis.Lo, axis.Hi
	var outside, total int
	for i := range s.Record.Chains {
		chain := &s.Record.Chains[i]
		for k := max(chain.Recent(), chain.Len-count); k < chain.Len; k++ {
			total++
			if x := chain.Row(k)[v]; (x < axis.Lo || x > axis.Hi) && !math.IsInf(x, 0) {
				lo = min(lo, x)
				hi = max(hi, x)
				outside++
			}
		}
	}
	if total == 0 && s.Live != nil && v < s.Live.Plan.Dim() { // there is only the start to show
		start := s.Live.Plan.Starts[0][v]
		lo = min(lo, start)
		hi = max(hi, start)
		outside = 1
	}
	if 5*outside <= total && !s.forPicture {
		return axis
	}
	return withRange(axis, lo, hi)
}

// withRange returns an axis with another range, widened to round ends.
func withRange(axis plot.Axis, lo, hi float64) plot.Axis {
	round := plot.Round(lo, hi)
	axis.Lo, axis.Hi = round.Lo, round.Hi
	return axis
}

// latestLine is the last count draws of a chain, and the one before them that the line comes from.
// Every chain of a record ends at the x of its longest chain's length.
func latestLine(record *draws.Record, chainIndex, v, count int) plot.Layer {
	chain := &record.Chains[chainIndex]
	line := plot.Layer{Kind: plot.Series, Ink: plot.SeriesInk(chainIndex)}
	shift := record.Len() - chain.Len
	for k := max(chain.Recent(), chain.Len-count-1); k < chain.Len; k++ {
		addPoint(&line, float64(k+1+shift), chain.Row(k)[v])
	}
	return line
}

// chainLayers is each chain's line, with rejections under it and the other marks on top.
func (s *shared) chainLayers(v, count int) []plot.Layer {
	if s.Record.Walkers {
		return s.walkerTraces(v, count)
	}
	chains := len(s.Record.Chains)
	var lines, onTop []plot.Layer
	for i := range chains {
		chain := &s.Record.Chains[i]
		line := latestLine(s.Record, i, v, count)
		s.labelLine(&line, i)
		if chains > mostLines {
			line.Kind = plot.Dots
		}
		rejected, divergent := s.moveMarks(chain, line, v)
		if s.marksRejections() {
			lines = append(lines, rejected)
		}
		lines = append(lines, line)
		if divergent.X != nil {
			onTop = append(onTop, divergent)
		}
		if last := len(line.X) - 1; last >= 0 && chains <= mostLines {
			head := plot.MarkAt(line.X[last], line.Y[last], s.chainMark(i), line.Ink)
			head.Lane = line.Lane
			onTop = append(onTop, head)
		}
	}
	return append(lines, onTop...)
}

// labelLine names the line of one of a few chains, and gives it a lane.
func (s *shared) labelLine(line *plot.Layer, chain int) {
	if chains := len(s.Record.Chains); chains == 1 || chains > mostLines {
		return
	}
	line.Lane = s.Record.Chains[chain].Label
	line.Name = line.Lane
	if chain == 0 {
		line.Name = s.chainName(chain)
	}
}

// moveMarks marks the rejected proposals and the divergences along a chain's latestLine.
func (s *shared) moveMarks(
	chain *draws.Chain, line plot.Layer, v int,
) (rejected, divergent plot.Layer) {
	rejected = plot.Layer{Kind: plot.Marks, Mark: '×', Ink: plot.Faint, Name: "rejected"}
	divergent = divergenceMarks(plot.Marks)
	divergent.Lane = line.Lane
	first := chain.Len - len(line.X)
	for i, x := range line.X {
		move, known := chain.Move(first + i)
		switch {
		case move.Divergent:
			addPoint(&divergent, x, line.Y[i])
		case known && !move.Accepted && s.marksRejections():
			if proposed, ok := chain.Proposal(first+i, v, s.Live.Plan.Dim()); ok {
				addPoint(&rejected, x, proposed)
			}
		}
	}
	return rejected, divergent
}

func (s *shared) marksRejections() bool {
	return s.Live != nil && len(s.Record.Chains) == 1 && s.Live.Plan.Algorithm.OneProposal
}

// chainMark shows where one of the first few chains is.
// Several chains are told apart by number, and not by colour alone.
func (s *shared) chainMark(chain int) rune {
	if len(s.Record.Chains) == 1 {
		return '●'
	}
	label := s.Record.Chains[chain].Label
	if len(label) != 1 {
		label = strconv.Itoa(chain + 1)
	}
	return rune(label[0])
}

// startMarks shows where a live run's chains will start, or where the first has been dropped,
// until they have made a draw from there.
func (s *shared) startMarks(v int) []plot.Layer {
	if x, dropped := s.droppedAt(v); dropped {
		mark := plot.MarkAt(float64(max(s.Record.Len(), 1)), x, '○', plot.Strong)
		mark.Name = "dropped"
		if len(s.Record.Chains) > 1 && !s.Record.Walkers {
			mark.Lane = s.Record.Chains[0].Label
		}
		return []plot.Layer{mark}
	}
	if s.Record.Len() > 0 || s.Live == nil || v >= s.Live.Plan.Dim() {
		return nil
	}
	var layers []plot.Layer
	for i, start := range s.Live.Plan.Starts {
		mark := plot.MarkAt(1, start[v], '○', plot.SeriesInk(i))
		mark.Name = "start"
		layers = append(layers, mark)
	}
	return layers
}

// changeMarks is an upright line at each change of step size.
func (s *shared) changeMarks() plot.Layer {
	marks := plot.Layer{Kind: plot.Post, Ink: plot.Accent}
	if s.Live == nil {
		return marks
	}
	for _, change := range s.Live.Changes {
		if change.SetsStepSize() && change.At <= s.Record.Len() {
			marks.X = append(marks.X, float64(change.At)+1)
		}
	}
	return marks
}
