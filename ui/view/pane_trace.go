package view

import (
	"math"
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/internal/words"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// zoom is which of its two figures the trace pane shows.
type zoom int

const (
	latestAndWhole zoom = iota
	latestOnly
	wholeOnly
	zoomCount
)

// mostLines is the most chains that are drawn as lines. More are drawn as dots.
const mostLines = 8

// Heights of a trace pane, with its border.
const (
	rowsForStrip     = 13 // with fewer, there is no room for the strip of the whole run
	rowsForLines     = 16 // with fewer, lines of whole cells would hide small moves
	rowsForStripAxis = 26
)

func (s *shared) zoomKey() keys.Binding {
	return keys.Key("z", "trace: both, latest, whole", func() tea.Msg {
		s.zoom = (s.zoom + 1) % zoomCount
		return nil
	}).In(keys.Looking)
}

// traceColumn stacks the traces of some variables, above the worked step if that is on.
func (s *shared) traceColumn(r plot.Rect, variables ...int) []plot.Panel {
	var panels []plot.Panel
	if s.showsStep() {
		if r.H < 2*stepRows {
			return []plot.Panel{s.stepPanel(r)}
		}
		above, below := r.Top(r.H - stepRows)
		panels = append(panels, s.stepPanel(below))
		r = above
	}
	if r.H < rowsForLines {
		variables = []int{s.variable}
	}
	for i, v := range variables {
		own, rest := r.Top(r.H / (len(variables) - i))
		panels = append(panels, s.tracePanel(own, v))
		r = rest
	}
	return panels
}

func (s *shared) tracePanel(r plot.Rect, v int) plot.Panel {
	p := plot.Panel{Rect: r, Title: s.titled("Trace", v)}
	whole := s.wholeRunFigure(v)
	if s.zoom == wholeOnly {
		p.Title += ", whole run"
		p.Figures = []plot.Figure{whole}
		p.Note = s.warmupNote()
		s.countFromWarmup(&p)
		return p
	}

	p.Figures = []plot.Figure{{Y: s.axis(v), Dim: true, DimBefore: whole.DimBefore}}
	if s.showsStrip(r) {
		p.Figures = append(p.Figures, asStrip(whole, r.H))
		p.Note = s.warmupNote()
	}
	// The y axis decides how many draws fit, and those draws may in turn stretch the axis.
	latest := &p.Figures[0]
	latest.Y = s.stretched(latest.Y, v, s.drawsThatFit(&p))
	s.fillLatest(latest, v, s.drawsThatFit(&p))
	if r.H < rowsForLines && s.glyphs != plot.ASCII {
		useFineLines(latest.Layers)
	}
	s.countFromWarmup(&p)
	return p
}

// showsStrip reports whether the whole run is shown under the latest draws.
func (s *shared) showsStrip(r plot.Rect) bool {
	if s.forPicture && (s.Record.Len() <= draws.Shown || r.H < rowsForStripAxis) {
		return false
	}
	return s.zoom == latestAndWhole && r.H >= rowsForStrip
}

// asStrip flattens the figure of the whole run, for the bottom of a pane of the given height.
func asStrip(whole plot.Figure, paneRows int) plot.Figure {
	const axisRows = 2
	whole.Label = "all"
	whole.Y.Hidden = true
	whole.Rows = max(paneRows/7, 2)
	if paneRows < rowsForStripAxis {
		whole.X.Hidden = true
	} else {
		whole.Rows += axisRows
	}
	return whole
}

func (s *shared) drawsThatFit(p *plot.Panel) int {
	if s.forPicture {
		return draws.Shown
	}
	return min(p.Columns(), draws.Shown)
}

// latestAxis numbers the last count draws of a record, or the first count if it is still shorter.
func latestAxis(record *draws.Record, count int) plot.Axis {
	end := max(record.Len(), count)
	return plot.Axis{Lo: float64(end - count + 1), Hi: float64(end), Count: true}
}

// fillLatest draws the latest draws of a variable in a figure.
func (s *shared) fillLatest(f *plot.Figure, v, count int) {
	length := s.Record.Len()
	f.X = latestAxis(s.Record, count)
	f.X.Name = "draw"
	if s.forPicture && length > 1 { // a picture need leave no room for draws to come
		f.X.Lo = float64(max(length-count, 0))
		f.X.Hi = float64(length)
	}
	isShorter := func(chain draws.Chain) bool { return chain.Len != length }
	if slices.ContainsFunc(s.Record.Chains, isShorter) {
		f.X.Origin = float64(length)
		f.X.Name = "draws before each chain's latest"
		f.Dim = false
	}
	f.Layers = append([]plot.Layer{s.changeMarks()}, s.chainLayers(v, count)...)
	f.Layers = append(f.Layers, s.startMarks(v)...)
}

func useFineLines(layers []plot.Layer) {
	for i := range layers {
		if layers[i].Kind == plot.Series {
			layers[i].Kind = plot.Path
		}
	}
}

// countFromWarmup numbers a live run's draws from the end of warm-up, as the status line does.
func (s *shared) countFromWarmup(p *plot.Panel) {
	first := &s.Record.Chains[0]
	if s.Live == nil || first.Len < first.Warmup {
		return
	}
	for i := range p.Figures {
		p.Figures[i].X.Origin = float64(first.Warmup)
	}
}

// stretched widens an axis to hold the latest draws. On screen it does so only if
// over a fifth of them lie outside it, since a few can be shown by arrows at the edge.
func (s *shared) stretched(axis plot.Axis, v, count int) plot.Axis {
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
	wider := plot.Round(lo, hi)
	wider.Name = axis.Name
	return wider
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
	chains := len(s.Record.Chains)
	var lines, onTop []plot.Layer
	for i := range chains {
		chain := &s.Record.Chains[i]
		line := latestLine(s.Record, i, v, count)
		if chains > mostLines {
			line.Kind = plot.Dots
		} else if chains > 1 && s.forPicture {
			line.Name = "chain " + chain.Label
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
			onTop = append(onTop, markAt(line.X[last], line.Y[last], s.chainMark(i), line.Ink))
		}
	}
	return append(lines, onTop...)
}

// moveMarks marks the rejected proposals and the divergences along a chain's latestLine.
func (s *shared) moveMarks(
	chain *draws.Chain, line plot.Layer, v int,
) (rejected, divergent plot.Layer) {
	rejected = plot.Layer{Kind: plot.Marks, Mark: '×', Ink: plot.Faint, Name: "rejected"}
	divergent = divergenceMarks()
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

// startMarks shows where a live run's chains will start, until they have made a draw.
func (s *shared) startMarks(v int) []plot.Layer {
	if s.Record.Len() > 0 || s.Live == nil || v >= s.Live.Plan.Dim() {
		return nil
	}
	var layers []plot.Layer
	for i, start := range s.Live.Plan.Starts {
		mark := markAt(1, start[v], '○', plot.SeriesInk(i))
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

// wholeRunFigure is the band between each chain's least and greatest draws, from its first on.
func (s *shared) wholeRunFigure(v int) plot.Figure {
	const shortestAxis = 10
	f := plot.Figure{Dim: true}
	f.X = plot.Axis{Hi: float64(max(s.Record.Len(), shortestAxis)), Count: true, Name: "draw"}
	lo, hi := math.Inf(1), math.Inf(-1)
	for i := range s.Record.Chains {
		band := s.chainBand(i, v)
		for b := range band.Y {
			lo = min(lo, band.Y[b])
			hi = max(hi, band.Y2[b])
		}
		f.Layers = append(f.Layers, band)
		f.DimBefore = max(f.DimBefore, float64(s.Record.Chains[i].Warmup))
	}
	if f.DimBefore > 0 {
		f.DimBefore += 0.5 // halfway to the first draw that is kept
	}
	f.Layers = append(f.Layers, s.changeMarks())

	// Warm-up may begin so far out that all the rest would be one flat line.
	body := s.axis(v)
	showsExtremes := s.zoom == wholeOnly && (s.Record.Draws() > 0 || s.Truth(v) == nil)
	if !showsExtremes {
		reach := 4 * (body.Hi - body.Lo)
		lo = max(lo, body.Lo-reach)
		hi = min(hi, body.Hi+reach)
	}
	f.Y = plot.Round(min(lo, body.Lo), max(hi, body.Hi))
	f.Y.Name = body.Name
	return f
}

func (s *shared) chainBand(chain, v int) plot.Layer {
	buckets, span := s.Record.Band(chain, v)
	band := plot.Layer{
		Kind: plot.Band,
		Ink:  plot.SeriesInk(chain),
		X:    make([]float64, len(buckets)+1),
		Y:    make([]float64, len(buckets)),
		Y2:   make([]float64, len(buckets)),
	}
	for b, bucket := range buckets {
		band.X[b] = float64(b * span)
		band.Y[b] = bucket.Lo
		band.Y2[b] = bucket.Hi
	}
	band.X[len(buckets)] = float64(s.Record.Chains[chain].Len)
	return band
}

func (s *shared) warmupNote() string {
	if warmup := s.Record.Chains[0].Warmup; warmup > 0 {
		return "the first " + words.Count(warmup) + ", dimmed, are warm-up"
	}
	return ""
}
