package view

import (
	"fmt"
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/ui/job"
	"mixwell/ui/plot"
)

var mixingKind = kind{
	name:          "mixing",
	suits:         ofOneRun,
	open:          func() view { return &mixingView{} },
	aboutAccuracy: true,
}

// mixingView is how well the chosen variable's chains mix: its running mean,
// its autocorrelation, its ranks, and its R-hat and ESS over time.
type mixingView struct {
	defaults
	mixing *estimate.Mixing
}

type mixingJob struct {
	record   *draws.Record
	variable int
}

type mixingEstimated struct{ mixing *estimate.Mixing }

func (*mixingView) estimate(s *shared) job.Job {
	return mixingJob{record: s.Record.Clone(), variable: s.variable}
}

func (j mixingJob) Run() tea.Msg {
	return mixingEstimated{mixing: estimate.MixingOf(j.record, j.variable)}
}

func (m *mixingView) update(_ *shared, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		m.mixing = nil
	case mixingEstimated:
		m.mixing = msg.mixing
	}
	return nil
}

// whyEmpty says why there is nothing to show of the variable, or is empty if there is something.
func (m *mixingView) whyEmpty(s *shared) string {
	mixing := m.mixing
	switch {
	case mixing == nil || mixing.Variable != s.variable:
		return s.whyNoEstimate()
	case mixing.Summary.Judged() && len(mixing.Rhat.At) >= 2 && len(mixing.Mean.At) >= 2:
		return ""
	case len(mixing.Summary.Notes) > 0:
		return "Nothing to show: " + mixing.Summary.Notes[0] + "."
	}
	return tooFewDraws
}

func (m *mixingView) panes(s *shared, r plot.Rect) []pane {
	if why := m.whyEmpty(s); why != "" {
		return []pane{messagePane(r, s.titled("Mixing", s.variable), why)}
	}
	top, bottom := r.Top(r.H * 11 / 20)
	roomForTwoRows := r.H >= 16
	if !roomForTwoRows {
		top = r
	}
	left, right := top.Left(r.W * 11 / 20)
	panes := []pane{
		{place: left, panel: m.meanPanel},
		{place: right, panel: m.autocorrelationPanel},
	}
	if !roomForTwoRows {
		return panes
	}
	if r.W >= plot.SideBySideWidth {
		ranks, rest := bottom.Left(r.W * 2 / 5)
		panes = append(panes, pane{place: ranks, panel: m.rankPanel})
		bottom = rest
	}
	rhat, ess := bottom.Left(bottom.W / 2)
	return append(panes, pane{place: rhat, panel: m.rhatPanel}, pane{place: ess, panel: m.essPanel})
}

func drawCountAxis(s *shared, series estimate.Series) plot.Axis {
	end := series.At[len(series.At)-1]
	return plot.Axis{Hi: end, Count: true, Moves: true, Name: "draws in each " + s.chainNoun()}
}

func (m *mixingView) meanPanel(s *shared, r plot.Rect) plot.Panel {
	mean := m.mixing.Mean
	var lower, upper []float64
	for i, value := range mean.Values {
		lower = append(lower, value-m.mixing.Margin[i])
		upper = append(upper, value+m.mixing.Margin[i])
	}
	settled := len(lower) / 8 // the swings of the first draws would fill the pane
	lo := slices.Min(lower[settled:])
	hi := slices.Max(upper[settled:])

	var truthLine []plot.Layer
	if truth := s.Truth(s.variable); truth != nil && !math.IsNaN(truth.Mean) {
		lo = min(lo, truth.Mean)
		hi = max(hi, truth.Mean)
		truthLine = []plot.Layer{level(truth.Mean, plot.TruthLine, truth.Source())}
	}

	band := plot.Layer{Kind: plot.Band, Ink: plot.Wash, X: mean.At, Y: lower, Y2: upper}
	band.Name = "2×MCSE"
	line := plot.Layer{Kind: plot.Path, Ink: s.pooledInk(), X: mean.At, Y: mean.Values}
	f := plot.Figure{X: drawCountAxis(s, mean), Y: plot.Round(lo, hi)}
	f.Y.Name = "mean"
	f.Layers = slices.Concat([]plot.Layer{band}, truthLine, []plot.Layer{line})
	return plot.Panel{
		Rect:    r,
		Title:   s.titled("Running mean", s.variable),
		Note:    workedMCSE(&m.mixing.Summary),
		Figures: []plot.Figure{f},
	}
}

// workedMCSE shows the ESS that the MCSE comes from. That is the mean's own, which differs from
// the bulk ESS of the status line, since that is worked out from ranks.
func workedMCSE(s *diag.Summary) string {
	text := "MCSE " + words.Number(s.MCSE, 2)
	if ess := s.SD * s.SD / (s.MCSE * s.MCSE); numeric.IsFinite(ess) {
		text += " = sd/√" + words.Whole(ess)
	}
	return text
}

// level is a dashed line across a figure.
func level(y float64, ink plot.Ink, name string) plot.Layer {
	return plot.Layer{Kind: plot.Level, Ink: ink, Name: name, Y: []float64{y}}
}

func (m *mixingView) autocorrelationPanel(_ *shared, r plot.Rect) plot.Panel {
	p := plot.Panel{Rect: r, Title: "Autocorrelation", Note: "by lag"}
	correlations := m.mixing.Autocorrelation
	if correlations == nil {
		p.Empty = "The latest draws do not vary."
		return p
	}
	lags := lagsToShow(correlations)
	bars := plot.Layer{Kind: plot.Bars, Ink: plot.TruthLine, Width: 1}
	for lag, correlation := range correlations[:lags] {
		addPoint(&bars, float64(lag), correlation)
	}
	x := plot.Axis{Hi: float64(lags - 1), Count: true, Name: "lag"}
	y := plot.Axis{Hi: 1, IsHeight: true}
	if least := slices.Min(bars.Y); least < -0.1 {
		y.Lo = math.Floor(2*least) / 2
	}
	p.Figures = []plot.Figure{{X: x, Y: y, Layers: []plot.Layer{bars}}}
	return p
}

// lagsToShow is about twice as many lags as the correlation takes to die away.
// It moves in doublings, so that the axis holds still.
func lagsToShow(correlations []float64) int {
	const fewest = 10
	wanted := len(correlations)
	hasDiedAway := func(correlation float64) bool { return math.Abs(correlation) < 0.05 }
	if lag := slices.IndexFunc(correlations, hasDiedAway); lag >= 0 {
		wanted = 2 * lag
	}
	lastLag := fewest
	for lastLag < wanted {
		lastLag *= 2
	}
	lastLag = int(plot.Round(0, float64(lastLag)).Hi)
	return min(lastLag+1, len(correlations))
}

// rankPanel is one small histogram for each chain, side by side. Mixed chains are all level.
func (m *mixingView) rankPanel(s *shared, r plot.Rect) plot.Panel {
	const groupWidth = 0.7 // of the distance from one chain's histogram to the next
	p := plot.Panel{Rect: r, Title: "Ranks, by " + s.chainNoun(), Note: "level when mixed"}
	if len(m.mixing.Chains) == 1 {
		p.Title = "Ranks, by quarter"
	}
	groups := m.mixing.Ranks[:min(len(m.mixing.Ranks), mostLines)]
	if len(groups) < len(m.mixing.Ranks) {
		all := words.Plural(len(m.mixing.Ranks), s.chainNoun())
		p.Title = fmt.Sprintf("Ranks, %d of %s", len(groups), all)
	}
	f := plot.Figure{
		X: plot.Axis{Lo: 0.5, Hi: float64(len(groups)) + 0.5, Count: true, Dense: true},
		Y: plot.Axis{Hi: 2, Hidden: true, IsHeight: true},
	}
	for group, shares := range groups {
		bins := float64(len(shares))
		left := float64(group) + (1 - groupWidth/2) // the first is centred on 1
		bars := plot.Layer{Kind: plot.Bars, Ink: plot.SeriesInk(group), Width: groupWidth / bins}
		for bin, share := range shares {
			addPoint(&bars, left+groupWidth*(float64(bin)+0.5)/bins, share*bins)
		}
		f.Layers = append(f.Layers, bars)
		f.Y.Hi = max(f.Y.Hi, math.Ceil(slices.Max(bars.Y)))
	}
	p.Figures = []plot.Figure{f}
	return p
}

func (m *mixingView) rhatPanel(s *shared, r plot.Rect) plot.Panel {
	rhat := m.mixing.Rhat
	afterFirstQuarter := rhat.Values[len(rhat.Values)/4:]
	limit := m.mixing.Summary.RhatLimit()
	y := plot.Round(1, max(limit+0.01, slices.Max(afterFirstQuarter)))
	f := historyFigure(s, rhat, y, level(limit, plot.Good, "limit"))
	return plot.Panel{Rect: r, Title: "R-hat", Note: m.mixing.Basis, Figures: []plot.Figure{f}}
}

func (m *mixingView) essPanel(s *shared, r plot.Rect) plot.Panel {
	needed := m.mixing.Summary.ESSNeeded(len(m.mixing.Chains))
	y := plot.Round(0, max(1.2*needed, slices.Max(m.mixing.ESS.Values)))
	f := historyFigure(s, m.mixing.ESS, y, level(needed, plot.Good, "goal"))
	return plot.Panel{Rect: r, Title: "Bulk ESS", Note: m.mixing.Basis, Figures: []plot.Figure{f}}
}

// historyFigure is a diagnostic as the run has grown, over the level that it should reach.
func historyFigure(
	s *shared, series estimate.Series, y plot.Axis, standard plot.Layer,
) plot.Figure {
	line := plot.Layer{Kind: plot.Path, Ink: s.pooledInk(), X: series.At, Y: series.Values}
	return plot.Figure{X: drawCountAxis(s, series), Y: y, Layers: []plot.Layer{standard, line}}
}
