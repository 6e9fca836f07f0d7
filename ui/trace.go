package ui

import (
	"math"
	"slices"
	"strconv"

	"mixwell/internal/draws"
	"mixwell/internal/words"
	"mixwell/ui/plot"
)

type zoom int

const (
	both zoom = iota
	latestOnly
	wholeOnly
	zooms
)

// mostLines is the most chains that are drawn as lines. More are drawn as dots.
const mostLines = 8

func (s *scene) traceView(r plot.Rect) []plot.Panel {
	left, right := halves(r, 0.52)
	panels := []plot.Panel{s.densityPanel(right, s.variable)}
	return append(panels, s.traceColumn(left, s.variable)...)
}

// traceColumn stacks traces and, if it is on, the worked step, which has first call on the room.
func (s *scene) traceColumn(r plot.Rect, variables ...int) (panels []plot.Panel) {
	if s.showsStep() {
		if r.H < 2*stepRows {
			return []plot.Panel{s.stepPanel(r)}
		}
		var step plot.Rect
		r, step = r.Top(r.H - stepRows)
		panels = append(panels, s.stepPanel(step))
	}
	if r.H < 16 {
		variables = []int{s.variable}
	}
	for i, v := range variables {
		var own plot.Rect
		own, r = r.Top(r.H / (len(variables) - i))
		panels = append(panels, s.tracePanel(own, v))
	}
	return panels
}

func (s *scene) tracePanel(r plot.Rect, v int) plot.Panel {
	p := plot.Panel{Rect: r, Title: s.titled("Trace", v)}
	whole := s.wholeRun(v)
	if s.zoom == wholeOnly {
		p.Title, p.Figures, p.Note = p.Title+", whole run", []plot.Figure{whole}, s.wholeRunNote()
		s.renumber(&p)
		return p
	}
	window := s.window(v)
	latest := plot.Figure{Y: window, Dim: true, DimBefore: whole.DimBefore}
	p.Figures = []plot.Figure{latest}
	if fits := s.picture && (s.record.Len() <= draws.Shown || r.H < 26); s.zoom == both && r.H >= 13 && !fits {
		if whole.Rows, whole.X.Hidden = max(r.H/7, 2), r.H < 26; !whole.X.Hidden {
			whole.Rows += 2
		}
		whole.Y.Hidden, whole.Label, p.Note = true, "all", s.wholeRunNote()
		p.Figures = append(p.Figures, whole)
	}

	// The axis decides how many draws fit, and they may in turn stretch the axis.
	p.Figures[0].Y = s.stretched(window, v, s.shownDraws(&p))
	count := s.shownDraws(&p)
	end := max(s.record.Len(), count)
	f := &p.Figures[0]
	f.X = plot.Axis{Lo: float64(end - count + 1), Hi: float64(end), Count: true, Name: "draw"}
	if s.picture && s.record.Len() > 1 {
		f.X.Hi = float64(s.record.Len())
		f.X.Lo = max(f.X.Hi-float64(count), 0)
	}
	f.Layers = append(s.changeMarks(), s.traceLayers(s.record, v, count)...)
	if slices.ContainsFunc(s.record.Chains, func(c draws.Chain) bool { return c.Len != s.record.Len() }) {
		f.X.Origin, f.X.Name, f.Dim = float64(s.record.Len()), "draws before each chain's latest", false
	}
	for i := range f.Layers { // in so few rows, lines would hide small moves
		if f.Layers[i].Kind == plot.Series && r.H < 16 && s.glyphs != plot.ASCII {
			f.Layers[i].Kind = plot.Path
		}
	}
	if s.record.Len() == 0 && s.plan != nil {
		for i, start := range s.plan.Starts {
			if v < len(start) {
				f.Layers = append(f.Layers, plot.Layer{Kind: plot.Marks, Mark: '○', Name: "start", Ink: plot.SeriesInk(i), X: []float64{1}, Y: start[v : v+1]})
			}
		}
	}
	s.renumber(&p)
	return p
}

// renumber counts draws from the end of warm-up, as the status line and the CSV do.
func (s *scene) renumber(p *plot.Panel) {
	if s.plan == nil {
		return
	}
	for i := range p.Figures {
		if c := &s.record.Chains[0]; c.Len >= c.Warmup {
			p.Figures[i].X.Origin = float64(c.Warmup)
		}
	}
}

func (s *scene) shownDraws(p *plot.Panel) int {
	if s.picture {
		return draws.Shown
	}
	return min(p.Columns(), draws.Shown)
}

// stretched widens an axis to hold the latest draws, but only if many lie outside it: a few get an arrow at the edge.
func (s *scene) stretched(axis plot.Axis, v, count int) plot.Axis {
	lo, hi, outside, total := axis.Lo, axis.Hi, 0, 0
	for i := range s.record.Chains {
		c := &s.record.Chains[i]
		for k := max(c.Recent(), c.Len-count); k < c.Len; k++ {
			if x := c.Row(k)[v]; (x < axis.Lo || x > axis.Hi) && !math.IsInf(x, 0) {
				lo, hi, outside = min(lo, x), max(hi, x), outside+1
			}
			total++
		}
	}
	if total == 0 && s.plan != nil && v < len(s.plan.Starts[0]) {
		lo, hi, outside = min(lo, s.plan.Starts[0][v]), max(hi, s.plan.Starts[0][v]), 1
	}
	if 5*outside <= total && !s.picture {
		return axis
	}
	wider := plot.Round(lo, hi)
	wider.Name = axis.Name
	return wider
}

// traceLayers draws the latest draws of each chain. Draw number k of the longest is at x = k + 1, and the others end with it.
func (s *scene) traceLayers(record *draws.Record, v, count int) (layers []plot.Layer) {
	var heads []plot.Layer
	longest := record.Len()
	for i := range record.Chains {
		c := &record.Chains[i]
		line := plot.Layer{Kind: plot.Series, Ink: plot.SeriesInk(i)}
		rejected := plot.Layer{Kind: plot.Marks, Mark: '×', Ink: plot.Faint, Name: "rejected"}
		divergent := plot.Layer{Kind: plot.Marks, Mark: '◆', Ink: plot.Bad, Name: "divergent"}
		for k := max(c.Recent(), c.Len-count-1); k < c.Len; k++ {
			x, y := float64(k+1+longest-c.Len), c.Row(k)[v]
			line.X, line.Y = append(line.X, x), append(line.Y, y)
			move, known := c.Move(k)
			if move.Divergent {
				divergent.X, divergent.Y = append(divergent.X, x), append(divergent.Y, y)
			} else if known && !move.Accepted && s.marksRejections() {
				if proposed, known := c.Proposal(k, v, len(s.plan.Problem.Support)); known {
					rejected.X, rejected.Y = append(rejected.X, x), append(rejected.Y, proposed)
				}
			}
		}
		if len(record.Chains) > mostLines {
			line.Kind = plot.Dots
		} else if len(record.Chains) > 1 && s.picture {
			line.Name = "chain " + c.Label
		}
		if s.marksRejections() {
			layers = append(layers, rejected)
		}
		if layers = append(layers, line); divergent.X != nil {
			heads = append(heads, divergent)
		}
		if n := len(line.X); n > 0 && len(record.Chains) <= mostLines {
			heads = append(heads, plot.Layer{Kind: plot.Marks, Mark: s.head(i), Ink: line.Ink, X: line.X[n-1:], Y: line.Y[n-1:]})
		}
	}
	return append(layers, heads...)
}

func (s *scene) marksRejections() bool {
	return s.plan != nil && s.lanes == nil && len(s.record.Chains) == 1 && s.plan.Algorithm.Rejects && s.plan.Algorithm.Name != "nuts"
}

// head marks where a chain is. Several chains are told apart by number, not by colour alone.
func (s *scene) head(chain int) rune {
	label := s.record.Chains[chain].Label
	if len(s.record.Chains) == 1 || s.lanes != nil || chain >= mostLines {
		return '●'
	}
	if len(label) != 1 {
		label = strconv.Itoa(chain + 1)
	}
	return rune(label[0])
}

func (s *scene) changeMarks() []plot.Layer {
	marks := plot.Layer{Kind: plot.Post, Ink: plot.Accent}
	for _, change := range s.changes {
		if change.StepSize > 0 && change.At <= s.record.Len() {
			marks.X = append(marks.X, float64(change.At)+1)
		}
	}
	return []plot.Layer{marks}
}

// wholeRun is each chain's least and greatest draws, from the first to the latest.
func (s *scene) wholeRun(v int) plot.Figure {
	f := plot.Figure{X: plot.Axis{Hi: float64(max(s.record.Len(), 10)), Count: true, Name: "draw"}, Dim: true}
	lo, hi := math.Inf(1), math.Inf(-1)
	for i := range s.record.Chains {
		buckets, span := s.record.Band(i, v)
		band := plot.Layer{Kind: plot.Band, Ink: plot.SeriesInk(i), X: make([]float64, len(buckets)+1), Y: make([]float64, len(buckets)), Y2: make([]float64, len(buckets))}
		for b, bucket := range buckets {
			band.X[b], band.Y[b], band.Y2[b] = float64(b*span), bucket.Lo, bucket.Hi
			lo, hi = min(lo, bucket.Lo), max(hi, bucket.Hi)
		}
		band.X[len(buckets)] = float64(s.record.Chains[i].Len)
		f.Layers, f.DimBefore = append(f.Layers, band), max(f.DimBefore, float64(s.record.Chains[i].Warmup))
	}
	if f.DimBefore > 0 {
		f.DimBefore += 0.5
	}
	// Warm-up may begin so far out that all the rest would be one flat line.
	window := s.window(v)
	reach := 4 * (window.Hi - window.Lo)
	if s.zoom != wholeOnly || s.record.Draws() == 0 && s.truth(v) != nil {
		lo, hi = max(lo, window.Lo-reach), min(hi, window.Hi+reach)
	}
	f.Y = plot.Round(min(lo, window.Lo), max(hi, window.Hi))
	f.Y.Name, f.Layers = window.Name, append(f.Layers, s.changeMarks()...)
	return f
}

func (s *scene) wholeRunNote() string {
	if warmup := s.record.Chains[0].Warmup; warmup > 0 {
		return "the first " + words.Count(warmup) + ", dimmed, are warm-up"
	}
	return ""
}
