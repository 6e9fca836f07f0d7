package view

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/kde"
	"mixwell/sampler/diag"
	"mixwell/ui/plot"
)

// This file has the panes of the chains view.

func chainsTitle(s *shared) string {
	if s.Record.Walkers {
		return "Walkers"
	}
	return "Chains"
}

// pickedTitle adds to a pane's title which chain it shows, if it is one of several.
func pickedTitle(s *shared, title string, picked int) string {
	if picked == allChains {
		return title
	}
	return title + ", " + s.chainName(picked)
}

func (c *chainsView) tablePanel(s *shared, r plot.Rect) plot.Panel {
	estimated := c.estimated
	order := estimated.order
	_, rows := r.Inside().Top(headingRows)
	from, to := rowsAround(slices.Index(order, c.picked), len(order), rows.H)

	p := plot.Panel{Rect: r, Title: chainsTitle(s), Lines: c.tableLines(s, order[from:to], rows.W)}
	if chains := len(estimated.table.Rows); to-from < len(order) { // the first row is no chain's
		p.Title += fmt.Sprintf(": %s to %s of %s",
			words.Count(max(from, 1)), words.Count(max(to-1, 1)), words.Count(chains))
	}
	var ofOrder, ofMean string
	if len(estimated.table.Rows) > mostLines && estimated.failing != "" {
		ofOrder = estimated.failing + ", listed first"
	}
	if headings := p.Lines[0].String(); strings.Contains(headings, "mean") {
		ofMean = "mean and sd of " + estimated.table.Name
	}
	p.Note = words.Clauses(ofOrder, ofMean, estimated.table.Basis)
	if !s.forPicture {
		c.shown = order[from:to]
		c.rows = rows
	}
	return p
}

// tableLines is a line of headings, and a line for each of the chains.
func (c *chainsView) tableLines(s *shared, chains []int, width int) []plot.Line {
	table := c.estimated.table
	var headings []plot.Span
	for _, heading := range table.Headings() {
		headings = append(headings, plot.Span{Text: heading, Ink: plot.Faint})
	}
	cells := [][]plot.Span{headings}
	for _, chain := range chains {
		cells = append(cells, chainCells(table, chain))
	}

	lines := plot.InkedTable(cells, width-len(unmarkedRow), c.estimated.spare...)
	for i := range lines {
		mark := plot.Span{Text: unmarkedRow, Ink: plot.Accent}
		if i > 0 && chains[i-1] == c.picked && !s.forPicture {
			mark.Text = markedRow
		}
		lines[i] = slices.Insert(lines[i], 0, mark)
	}
	return lines
}

// chainCells is a chain's name in its own ink, and then its figures.
func chainCells(table estimate.ChainTable, chain int) []plot.Span {
	row := &table.All
	if chain != allChains {
		row = &table.Rows[chain]
	}
	var spans []plot.Span
	for _, cell := range table.Cells(row) {
		span := plot.Span{Text: cell.Text}
		if cell.Fails {
			span.Ink = plot.Bad
		}
		spans = append(spans, span)
	}
	if chain != allChains {
		spans[0] = plot.Span{Text: "● " + row.Label, Ink: plot.SeriesInk(chain)}
	}
	return spans
}

// energyPanel is the energies as a shape, with their transitions as a line over it.
func (c *chainsView) energyPanel(s *shared, r plot.Rect) plot.Panel {
	estimated := c.estimated
	p := plot.Panel{Rect: r, Title: pickedTitle(s, "Energy", estimated.picked)}
	energy := estimated.energy
	if energy == nil {
		p.Empty = "Too few energies, or they do not vary."
		if s.Record.Draws() < diag.FewDraws {
			p.Empty = tooFewDraws
		}
		return p
	}
	marginal := plot.Layer{Kind: plot.Fill, Ink: plot.Truth, Func: energy.Marginal.On}
	marginal.Name = "marginal"
	transitions := plot.Layer{Kind: plot.Curve, Ink: s.pooledInk(), Func: energy.Transitions.On}
	transitions.Name = "transitions"
	if estimated.picked != allChains {
		transitions.Ink = plot.SeriesInk(estimated.picked)
	}

	reach := max(-energy.Window.Lo, energy.Window.Hi)
	f := plot.Figure{X: plot.Round(-reach, reach), Layers: []plot.Layer{marginal, transitions}}
	f.X.Name = "energy, centred"
	f.X.Key = "energy"
	shown := s.lens.Show(f.X)
	f.Y = densityAxis(max(peak(marginal, shown), peak(transitions, shown)))
	p.Figures = []plot.Figure{f}
	p.Note = estimated.energyNote()
	return p
}

// densityAxis reaches a height. It moves in steps, so that it holds still while an estimate stirs.
func densityAxis(tallest float64) plot.Axis {
	return plot.Axis{Hi: cmp.Or(powerAbove(1.25, tallest), 1), Name: "density", IsHeight: true}
}

// energyNote gives the E-BFMI of the chains in the energy plot, and says what a low one means.
func (e *chainsEstimated) energyNote() string {
	rows := e.table.Rows
	if e.picked != allChains {
		rows = rows[e.picked:][:1]
	}
	least := math.Inf(1)
	for i := range rows {
		if ebfmi := rows[i].Figures[estimate.EBFMI]; ebfmi < least {
			least = ebfmi
		}
	}
	if math.IsInf(least, 1) {
		return ""
	}
	note := "E-BFMI " + estimate.FormatEBFMI(least)
	if len(rows) > 1 {
		note = "least " + note
	}
	if least < diag.MinEBFMI {
		note += ": transitions too narrow"
	}
	return note
}

// densitiesPanel is a line for each of a few chains, over the density of them all as a shape.
func (c *chainsView) densitiesPanel(s *shared, r plot.Rect) plot.Panel {
	v := s.variable
	estimated := c.estimated
	pooled := s.densities.byVariable[v]
	p := plot.Panel{Rect: r, Title: s.titled("Density", v)}
	if !worthDrawing(pooled) || estimated.table.Variable != v {
		p.Empty = s.whyNoEstimate()
		return p
	}
	if len(s.Record.Chains) == 1 {
		return s.densityPanel(r, v)
	}

	p.Title = pickedTitle(s, p.Title, estimated.picked)
	p.Note = estimated.densitiesBasis
	shown, all := len(estimated.densities), len(s.Record.Chains)
	switch {
	case shown == 0:
		p.Note = "too few draws per chain"
	case estimated.picked == allChains && shown < all:
		p.Note = words.Clauses(words.Count(shown)+" of "+words.Plural(all, s.chainNoun()), p.Note)
	}
	p.Figures = []plot.Figure{s.chainsFigure(pooled, estimated.densities, r.W)}
	return p
}

// chainsFigure draws some chains' densities of the chosen variable, for a pane of so many columns.
func (s *shared) chainsFigure(
	pooled *estimate.Marginal, densities map[int]*kde.Estimate, columns int,
) plot.Figure {
	v := s.variable
	f := plot.Figure{X: widenedForChains(s.axis(v), densities)}
	shown := s.lens.Show(f.X)
	isDiscrete := pooled.Density.Atoms != nil
	tallest := 0.0
	if !isDiscrete {
		shape := plot.Layer{Kind: plot.Fill, Ink: plot.Wash}
		shape.Func = s.fittedOnAxis(v, pooled.Density)
		shape.Name = "all"
		f.Layers = []plot.Layer{shape}
		tallest = peak(shape, shown)
	}
	// One chain that hardly moves must not flatten all the others.
	const mostTimesTaller = 4
	ceiling := cmp.Or(mostTimesTaller*tallest, 1)
	xs := shown.EvenlySpaced(s.resolution.PointsPerColumn * columns)
	for k, chain := range slices.Sorted(maps.Keys(densities)) {
		layer := s.chainDensity(densities[chain], isDiscrete, xs)
		layer.Ink = plot.SeriesInk(chain)
		if s.forPicture { // the table, which is the legend on the screen, may not be in it
			layer.Name = s.Record.Chains[chain].Label
			if k == 0 {
				layer.Name = s.chainName(chain)
			}
		}
		if layer.Kind == plot.Bars {
			placeInGroup(&layer, k, len(densities))
		}
		if len(layer.Y) > 0 {
			tallest = max(tallest, min(slices.Max(layer.Y), ceiling))
		}
		f.Layers = append(f.Layers, layer)
	}
	f.Y = densityAxis(tallest)
	if isDiscrete {
		f.X.Count = len(pooled.Density.Atoms) > 1
		f.Y.Name = "share of draws"
	}
	return f
}

// widenedForChains widens an axis to hold any chain that lies mostly outside it. One among dozens
// has too few of the draws to be in the body of them all.
func widenedForChains(axis plot.Axis, densities map[int]*kde.Estimate) plot.Axis {
	const tail = 0.005
	lo, hi := axis.Lo, axis.Hi
	for _, density := range densities {
		if density.Quantile(0.25) < axis.Lo || density.Quantile(0.75) > axis.Hi {
			lo = min(lo, density.Quantile(tail))
			hi = max(hi, density.Quantile(1-tail))
		}
	}
	if lo == axis.Lo && hi == axis.Hi {
		return axis
	}
	return withRange(axis, lo, hi)
}

// chainDensity is one chain's density of the chosen variable, as a line over xs.
// It is bars if the variable is discrete, and a post if only this chain has stuck.
func (s *shared) chainDensity(density *kde.Estimate, isDiscrete bool, xs []float64) plot.Layer {
	if density.Atoms == nil {
		return plot.Layer{Kind: plot.Path, X: xs, Y: s.fittedOnAxis(s.variable, density)(xs)}
	}
	layer := plot.Layer{Kind: plot.Bars}
	addAtoms(&layer, density)
	if !isDiscrete {
		return plot.Layer{Kind: plot.Post, X: layer.X}
	}
	return layer
}

// placeInGroup narrows and shifts some bars, to stand in a given place beside those of others.
func placeInGroup(bars *plot.Layer, place, places int) {
	const groupWidth = 0.7 // of the distance from one whole number to the next
	bars.Width = groupWidth / float64(places)
	for i := range bars.X {
		bars.X[i] += (float64(place)+0.5)*bars.Width - groupWidth/2
	}
}

// tracePanel is the usual trace of all the chains, or the whole run of the picked one.
func (c *chainsView) tracePanel(s *shared, r plot.Rect) plot.Panel {
	if c.picked == allChains {
		return s.tracePanel(r, s.variable, max(s.extent, latestOnly))
	}
	f := s.wholeRunOf(s.variable, []int{c.picked})
	title := pickedTitle(s, s.titled("Trace", s.variable), c.picked)
	return plot.Panel{Rect: r, Title: title, Note: s.leftOutNote(), Figures: []plot.Figure{f}}
}
