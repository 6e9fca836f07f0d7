package ui

import (
	"math"
	"slices"

	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/ui/plot"
)

func (s *scene) mixingView(r plot.Rect) []plot.Panel {
	m := s.mixing
	if m == nil || m.Variable != s.variable || !m.Summary.Judged() || len(m.Rhat.At) < 2 || len(m.Mean.At) < 2 {
		why := "Too few draws."
		if m != nil && m.Variable == s.variable && len(m.Summary.Notes) > 0 {
			why = "Nothing to show: " + m.Summary.Notes[0] + "."
		}
		return []plot.Panel{{Rect: r, Title: s.titled("Mixing", s.variable), Empty: why}}
	}
	if r.H < 16 {
		left, right := r.Left(r.W / 2)
		return []plot.Panel{s.meanPanel(left, m), s.autocorrelationPanel(right, m)}
	}
	top, bottom := r.Top(r.H * 11 / 20)
	mean, autocorrelation := top.Left(r.W * 11 / 20)
	var panels []plot.Panel
	if r.W >= sideBySide {
		var ranks plot.Rect
		ranks, bottom = bottom.Left(r.W * 2 / 5)
		panels = append(panels, rankPanel(ranks, m))
	}
	rhat, ess := bottom.Left(bottom.W / 2)
	needed := float64(diag.ESSPerChain * len(m.Chains))
	return append(panels, s.meanPanel(mean, m), s.autocorrelationPanel(autocorrelation, m),
		s.historyPanel(rhat, "R-hat", m.Rhat, plot.Round(1, max(1.02, slices.Max(m.Rhat.Values[len(m.Rhat.At)/4:]))), diag.MaxRhat, "limit"),
		s.historyPanel(ess, "Bulk ESS", m.ESS, plot.Round(0, max(1.2*needed, slices.Max(m.ESS.Values))), needed, "goal"))
}

func drawAxis(series estimate.Series) plot.Axis {
	return plot.Axis{Hi: series.At[len(series.At)-1], Count: true, Name: "draws in each chain"}
}

func (s *scene) meanPanel(r plot.Rect, m *estimate.Mixing) plot.Panel {
	band := plot.Layer{Kind: plot.Band, Ink: plot.Wash, Name: "2×MCSE", X: m.Mean.At}
	for i, mean := range m.Mean.Values {
		band.Y, band.Y2 = append(band.Y, mean-m.Margin[i]), append(band.Y2, mean+m.Margin[i])
	}
	// The first draws would fill the pane with their swings.
	settled := len(band.Y) / 8
	lo, hi := slices.Min(band.Y[settled:]), slices.Max(band.Y2[settled:])
	f := plot.Figure{X: drawAxis(m.Mean), Layers: []plot.Layer{band}}
	if !s.picture { // whole cells are too coarse to show it closing
		f.Layers = []plot.Layer{
			{Kind: plot.Path, Ink: plot.Faint, Name: band.Name, X: band.X, Y: band.Y}, {Kind: plot.Path, Ink: plot.Faint, X: band.X, Y: band.Y2},
		}
	}
	if truth := s.truth(m.Variable); truth != nil && !math.IsNaN(truth.Mean) {
		lo, hi = min(lo, truth.Mean), max(hi, truth.Mean)
		behind := 0 // in cells, the line would erase the band's edges
		if s.picture {
			behind = 1
		}
		level := plot.Layer{Kind: plot.Level, Ink: plot.TruthLine, Name: truth.Source(), Y: []float64{truth.Mean}}
		f.Layers = slices.Insert(f.Layers, behind, level)
	}
	f.Y = plot.Round(lo, hi)
	f.Layers = append(f.Layers, plot.Layer{Kind: plot.Path, Ink: s.estimateInk(), X: m.Mean.At, Y: m.Mean.Values})
	return plot.Panel{Rect: r, Title: s.titled("Running mean", m.Variable), Note: "MCSE " + words.Number(m.Summary.MCSE, 2), Figures: []plot.Figure{f}}
}

func (s *scene) autocorrelationPanel(r plot.Rect, m *estimate.Mixing) plot.Panel {
	p := plot.Panel{Rect: r, Title: "Autocorrelation", Note: "by lag"}
	if m.Autocorrelation == nil {
		p.Empty = "The latest draws do not vary."
		return p
	}
	// It shows about twice as many lags as it takes to die away.
	lags := slices.IndexFunc(m.Autocorrelation, func(c float64) bool { return math.Abs(c) < 0.05 })
	if lags = 2 * lags; lags < 0 {
		lags = len(m.Autocorrelation)
	}
	lags = min(int(plot.Round(0, math.Exp2(math.Ceil(math.Log2(float64(max(lags, 10))/10)))*10).Hi)+1, len(m.Autocorrelation))
	bars := plot.Layer{Kind: plot.Bars, Ink: plot.TruthLine, Width: 1, Y: m.Autocorrelation[:lags]}
	for lag := range lags {
		bars.X = append(bars.X, float64(lag))
	}
	y := plot.Axis{Hi: 1}
	if least := slices.Min(bars.Y); least < -0.1 {
		y.Lo = math.Floor(2*least) / 2
	}
	p.Figures = []plot.Figure{{X: plot.Axis{Hi: float64(lags - 1), Count: true, Name: "lag"}, Y: y, Layers: []plot.Layer{bars}}}
	return p
}

// rankPanel is one small histogram for each chain, side by side. Mixed chains are all level.
func rankPanel(r plot.Rect, m *estimate.Mixing) plot.Panel {
	p := plot.Panel{Rect: r, Title: "Ranks, by chain", Note: "level when mixed"}
	if len(m.Chains) == 1 {
		p.Title = "Ranks, by quarter"
	}
	groups := m.Ranks[:min(len(m.Ranks), mostLines)]
	f := plot.Figure{X: plot.Axis{Lo: 0.5, Hi: float64(len(groups)) + 0.5, Count: true, Dense: true}, Y: plot.Axis{Hi: 2, Hidden: true}}
	for g, shares := range groups {
		bins := float64(len(shares))
		bars := plot.Layer{Kind: plot.Bars, Ink: plot.SeriesInk(g), Width: 0.7 / bins}
		for bin, share := range shares {
			bars.X, bars.Y = append(bars.X, float64(g)+0.65+0.7*(float64(bin)+0.5)/bins), append(bars.Y, share*bins)
		}
		f.Layers, f.Y.Hi = append(f.Layers, bars), max(f.Y.Hi, math.Ceil(slices.Max(bars.Y)))
	}
	p.Figures = []plot.Figure{f}
	return p
}

func (s *scene) historyPanel(r plot.Rect, title string, series estimate.Series, y plot.Axis, level float64, name string) plot.Panel {
	return plot.Panel{Rect: r, Title: title, Note: s.mixing.Basis, Figures: []plot.Figure{{X: drawAxis(series), Y: y, Layers: []plot.Layer{
		{Kind: plot.Level, Ink: plot.Good, Name: name, Y: []float64{level}},
		{Kind: plot.Series, Ink: s.estimateInk(), X: series.At, Y: series.Values},
	}}}}
}
