package view

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/draws"
	"mixwell/internal/numeric"
	"mixwell/internal/words"
	"mixwell/ui/plot"
)

// runFigure is the start of a figure of the whole run: its x axis, and its warm-up dimmed.
func (s *shared) runFigure() plot.Figure {
	// The axis grows by about 2% at a time, so that most frames leave the figure as it was.
	const shortestAxis, leastSteps = 10, 32
	length := max(s.Record.Len(), shortestAxis)
	if s.film != nil {
		length = max(length, s.Record.Chains[0].Warmup+s.film.Draws)
	}
	step := 1 << bits.Len(uint(length/(2*leastSteps)))
	end := numeric.RoundUp(length, step)
	f := plot.Figure{Tag: takesBurnin}
	f.X = plot.Axis{Hi: float64(end), Count: true, Moves: true}
	f.X.Name = "draw"
	f.X.Key = "whole run"
	s.markWarmup(&f)
	return f
}

// wholeRunFigure is the trace of every draw, with every divergence.
func (s *shared) wholeRunFigure(v int) plot.Figure {
	return s.wholeRunOf(v, numeric.Indices(len(s.Record.Chains)))
}

// wholeRunOf is wholeRunFigure for only some of the chains.
func (s *shared) wholeRunOf(v int, chains []int) plot.Figure {
	f := s.runFigure()
	body := s.axis(v)
	lo, hi := body.Lo, body.Hi
	var divergences []plot.Layer
	lineOf := func(chain int) plot.Layer { return wholeLine(s.Record, chain, v) }
	if shown := s.lens.Show(f.X); shown != f.X {
		lineOf = func(chain int) plot.Layer { return zoomedLine(s.Record, chain, v, shown) }
	}
	for _, i := range chains {
		line := lineOf(i)
		if len(chains) > 1 {
			s.labelLine(&line, i)
		}
		for _, y := range line.Y {
			if numeric.IsFinite(y) {
				lo = min(lo, y)
				hi = max(hi, y)
			}
		}
		f.Layers = append(f.Layers, line)
		divergences = append(divergences, divergenceRug(&s.Record.Chains[i], line.Lane)...)
	}
	f.Layers = slices.Concat(f.Layers, s.runMarks(&f), divergences)

	if s.Record.Draws() == 0 && s.Truth(v) != nil {
		// Warm-up may begin so far out that the way in would be one flat line.
		reach := 4 * (body.Hi - body.Lo)
		lo = max(lo, body.Lo-reach)
		hi = min(hi, body.Hi+reach)
	}
	f.Y = withRange(body, lo, hi)
	return f
}

// wholeLine passes through the lowest and the highest draw of each of a chain's buckets.
// It looks as a line through every draw would, since a bucket is only a pixel or two wide.
func wholeLine(record *draws.Record, chain, v int) plot.Layer {
	line := plot.Layer{Kind: plot.Series, Ink: plot.SeriesInk(chain)}
	buckets, span := record.Band(chain, v)
	for b, bucket := range buckets {
		first := b*span + 1
		last := min(first+span-1, record.Chains[chain].Len)
		addPoint(&line, float64(first), bucket.Lo)
		if last > first {
			addPoint(&line, float64(last), bucket.Hi)
		}
	}
	return line
}

// zoomedLine is a chain's trace along part of the run, where wholeLine would look like teeth.
// If its draws are too many to show, it passes through the lowest and the highest of each few.
func zoomedLine(record *draws.Record, chain, v int, shown plot.Axis) plot.Layer {
	const mostGroups = 512
	line := plot.Layer{Kind: plot.Series, Ink: plot.SeriesInk(chain)}
	length := float64(record.Chains[chain].Len)
	selection := record.Thinned(func(c *draws.Chain) int {
		if c != &record.Chains[chain] {
			return c.Len
		}
		return int(max(min(shown.Lo-1, length), 0))
	}, 1)
	if len(selection.Chains) == 0 {
		return line
	}
	first := selection.From[0] + 1
	values := selection.Values(v, nil)[0]
	inView := (max(min(shown.Hi, length), 0)-float64(first))/float64(selection.Stride) + 2
	values = values[:max(min(int(inView), len(values)), 0)]

	size := len(values)/mostGroups + 1
	for start := 0; start < len(values); start += size {
		group := values[start:min(start+size, len(values))]
		lowest, highest := floats.MinIdx(group), floats.MaxIdx(group)
		for _, i := range slices.Compact([]int{min(lowest, highest), max(lowest, highest)}) {
			addPoint(&line, float64(first+(start+i)*selection.Stride), group[i])
		}
	}
	return line
}

// divergenceRug is a layer with all of a chain's divergences, or none if it has had none.
func divergenceRug(chain *draws.Chain, lane string) []plot.Layer {
	rug := divergenceMarks(plot.Rug)
	rug.Lane = lane
	for _, draw := range chain.DivergenceOverview() {
		rug.X = append(rug.X, float64(draw+1))
	}
	if rug.X == nil {
		return nil
	}
	return []plot.Layer{rug}
}

// runMarks shows each change of step size, or the end of the burn-in that the user can drag.
func (s *shared) runMarks(f *plot.Figure) []plot.Layer {
	marks := s.changeMarks()
	if s.Live == nil && f.Dim {
		marks.X = []float64{f.DimBefore}
		if s.isInCells() {
			marks.X[0] += f.X.Hi / 100 // just clear of the dimming, which takes whole cells
		}
	}
	return []plot.Layer{marks}
}

// stripFigure is the whole run at a glance, for a pane of a given width. Each chain is a line
// through its mean in each stretch, in a band of one sd either side. Drift bends the line, and
// sticking pinches the band. The extremes would make a slab of any long run.
func (s *shared) stripFigure(v, width int) plot.Figure {
	f := s.runFigure()
	f.Label = plot.Span{Text: "all", Ink: plot.Faint}
	body := s.axis(v)
	stuck := plot.Layer{Kind: plot.Spans, Ink: plot.Bad}
	var bands, means, divergences []plot.Layer
	lo, hi := math.Inf(1), math.Inf(-1)
	for i := range s.Record.Chains {
		stretches := s.stretches(i, v, width)
		band, mean := spreadAndMean(stretches, plot.SeriesInk(i))
		for k := range band.X {
			if band.Y[k] <= band.Y2[k] {
				lo = min(lo, band.Y[k])
				hi = max(hi, band.Y2[k])
			}
		}
		bands = append(bands, band)
		means = append(means, mean)
		addStuck(&stuck, stretches, body)
		divergences = append(divergences, divergenceRug(&s.Record.Chains[i], "")...)
	}
	if stuck.X != nil {
		stuck.Name = "stuck"
	}
	f.Layers = slices.Concat(bands, means, []plot.Layer{stuck}, s.runMarks(&f), divergences)

	// Warm-up may begin so far out that all the rest would be one flat line.
	span := body.Hi - body.Lo
	lo = max(lo, body.Lo-span)
	hi = min(hi, body.Hi+span)
	room := max(span/2-(hi-lo), 0) / 2 // a steady band should not fill the strip
	f.Y = plot.Round(lo-room, hi+room)
	f.Y.Hidden = true
	f.Y.IsHeight = true
	f.Y.Key = "strip"
	return f
}

// stretch is some consecutive draws of a chain, numbered from 1.
type stretch struct {
	draws.Bucket
	first, last int
}

// stretches cuts a chain into at most so many stretches. Their length only ever doubles,
// so that they hold still from one frame to the next.
func (s *shared) stretches(chain, v, most int) []stretch {
	buckets, span := s.Record.Band(chain, v)
	joined := 1
	for s.Record.Len()/(joined*span) > most {
		joined *= 2
	}
	var stretches []stretch
	for group := range slices.Chunk(buckets, joined) {
		next := stretch{Bucket: group[0], first: len(stretches)*joined*span + 1}
		next.last = min(next.first+joined*span-1, s.Record.Chains[chain].Len)
		for _, bucket := range group[1:] {
			next.Bucket = next.Join(bucket)
		}
		stretches = append(stretches, next)
	}
	return stretches
}

func spreadAndMean(stretches []stretch, ink plot.Ink) (band, mean plot.Layer) {
	band = plot.Layer{Kind: plot.Band, Ink: ink}
	mean = plot.Layer{Kind: plot.Path, Ink: ink}
	for i, part := range stretches {
		sd := math.Sqrt(part.Squares / part.Count)
		lo, hi := part.Mean-sd, part.Mean+sd
		if !numeric.IsFinite(hi - lo) { // some of the draws are not finite
			lo, hi = part.Lo, part.Hi
		}
		x := float64(part.first+part.last) / 2
		switch i { // so that the line reaches both ends of the run
		case 0:
			x = float64(part.first)
		case len(stretches) - 1:
			x = float64(part.last)
		}
		addPoint(&mean, x, lo/2+hi/2)
		addPoint(&band, x, lo)
		band.Y2 = append(band.Y2, hi)
	}
	return band, mean
}

// addStuck adds a level line wherever a chain has hardly moved for a long while.
func addStuck(line *plot.Layer, stretches []stretch, body plot.Axis) {
	const fewestDraws, mostMovement = 50, 0.005 // the second is a share of the body
	isStill := func(b draws.Bucket) bool {
		return b.Lo <= b.Hi && b.Hi-b.Lo <= mostMovement*(body.Hi-body.Lo)
	}
	for len(stretches) > 0 {
		still := stretches[0]
		stretches = stretches[1:]
		for len(stretches) > 0 && isStill(still.Join(stretches[0].Bucket)) {
			still.Bucket = still.Join(stretches[0].Bucket)
			still.last = stretches[0].last
			stretches = stretches[1:]
		}
		if isStill(still.Bucket) && still.last-still.first >= fewestDraws {
			addPoint(line, float64(still.first), still.Lo)
			addPoint(line, float64(still.last), still.Lo)
		}
	}
}

// leftOutNote says which draws of a trace the figures do not count.
func (s *shared) leftOutNote() string {
	switch first := &s.Record.Chains[0]; {
	case first.Since > first.Warmup:
		return "ESS, R-hat: the last " + words.Count(s.Record.Tally().Moves)
	case first.Warmup > 0:
		return "dimmed: warm-up of " + words.Count(first.Warmup)
	}
	return ""
}
