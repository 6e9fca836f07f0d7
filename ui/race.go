package ui

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/run"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/ui/plot"
)

// lane is one entry of a race, with its estimates.
type lane struct {
	*run.Lane
	study  *estimate.Marginal
	report *estimate.Report
	tally  draws.Tally // at the time of the report
	level  diag.Level  // of the report's verdict
}

// efficiency is effective draws for each evaluation. It is NaN while it cannot be told.
func (l *lane) efficiency() float64 {
	if l.report == nil || l.report.Length < diag.FewDraws {
		return math.NaN()
	}
	return l.report.LeastBulkESS() / float64(l.tally.Evaluations)
}

// caution says briefly why a lane's draws are not to be trusted yet, if they are not.
func (l *lane) caution() string {
	worst := &l.report.Variables[l.report.Order[0]]
	switch {
	case l.report.Divergent > 0:
		return "diverges"
	case l.level == diag.Converged:
		return ""
	case worst.Rhat > worst.RhatLimit():
		return "R-hat " + words.Rhat(worst.Rhat)
	case worst.Trouble(l.report.Chains) > 1:
		return "low ESS"
	case l.report.EBFMI < diag.MinEBFMI:
		return "low E-BFMI"
	}
	return "wrong"
}

func (s *scene) laneJob() func() func() {
	if s.lanes == nil {
		return nil
	}
	lanes, v, options := s.lanes, s.variable, s.density(s.variable)
	records, steps := make([]*draws.Record, len(lanes)), make([]float64, len(lanes))
	for i, l := range lanes {
		records[i], steps[i] = l.Record.Clone(), l.StepSize
	}
	return func() func() {
		results := make([]lane, len(lanes))
		for i, record := range records {
			runner := lanes[i].Lane
			report := estimate.DiagnoseRun(record, runner.Plan, steps[i])
			results[i] = lane{runner, estimate.MarginalOf(record, v, options), report, record.Tally(), report.Judge(runner.Plan.Problem, diag.Remedies{}).Level}
		}
		return func() {
			for i, l := range lanes {
				*l = results[i]
			}
			s.keepStudy(cmp.Or(s.leader(), lanes[0]).study)
		}
	}
}

// ranking returns the lanes that could win, most efficient first. A lane whose verdict
// fails is out: a chain that is stuck in one mode makes "effective" draws very cheaply.
func (s *scene) ranking() (ranked []*lane, out []string) {
	for _, l := range s.lanes {
		switch {
		case l.report == nil || l.report.Length < diag.FewDraws:
			return nil, nil
		case l.level == diag.Failing:
			out = append(out, l.Label)
		case l.efficiency() > 0:
			ranked = append(ranked, l)
		}
	}
	slices.SortStableFunc(ranked, func(a, b *lane) int { return cmp.Compare(b.efficiency(), a.efficiency()) })
	if ranked != nil && ranked[0].report.LeastBulkESS() < diag.ESSPerChain { // so small an ESS is mostly noise
		return nil, nil
	}
	return ranked, out
}

// leader returns the lane that is winning, or nil.
func (s *scene) leader() *lane {
	if ranked, _ := s.ranking(); ranked != nil {
		return ranked[0]
	}
	return nil
}

func (s *scene) standings() string {
	ranked, out := s.ranking()
	switch {
	case ranked == nil && out == nil:
		return "Too few draws to judge."
	case ranked == nil:
		return "No lane leads: each one's draws fail the checks."
	}
	text := ranked[0].Label + " leads in ESS/eval"
	if len(ranked) > 1 {
		text += ": " + words.Number(ranked[0].efficiency()/ranked[1].efficiency(), 2) + "× the next"
	}
	if out != nil {
		text += ". Ruled out: " + words.List(out)
	}
	return text + "."
}

func (s *scene) scoreboard(width int) []string {
	rows := [][]string{{"lane", "step", "draws", "evals", "accepted", "ESS", "ESS/eval", "error", "MCSE", "note"}}
	leader := s.leader()
	for _, l := range s.lanes {
		row := []string{l.Label, words.Missing, words.Count(l.tally.Moves), words.Count(l.tally.Evaluations), words.Missing, words.Missing, words.Number(l.efficiency(), 2), words.Missing, words.Missing, ""}
		if l.Plan.Algorithm.Knob != "" {
			row[1] = words.Number(l.StepSize, 3)
		}
		if l.Plan.Algorithm.Rejects {
			row[4] = words.Percent(l.tally.Acceptance())
		}
		if !math.IsNaN(l.efficiency()) {
			summary := &l.report.Variables[s.variable]
			row[5], row[8] = words.Whole(l.report.LeastBulkESS()), words.Number(summary.MCSE, 2)
			if truth := s.truth(s.variable); truth != nil && !truth.Searched {
				row[7] = words.Number(math.Abs(summary.Mean-truth.Mean), 2)
			}
			row[9] = l.caution()
		}
		if l == leader {
			row[0] += " ★"
		}
		rows = append(rows, row)
	}
	return plot.Table(rows, width, "evals", "MCSE", "draws", "step", "ESS")
}

func (s *scene) raceView(r plot.Rect) []plot.Panel {
	track, board := r.Top(r.H - len(s.lanes) - 3)
	score := plot.Panel{Rect: board, Title: "Scoreboard"}
	if track.H < 4+2*len(s.lanes) {
		track, score.Rect = plot.Rect{}, r
	}
	for i, text := range s.scoreboard(r.W - 4) {
		ink := plot.Faint
		if i > 0 {
			ink = plot.SeriesInk(i - 1)
		}
		score.Lines = append(score.Lines, plot.Line{{Text: text, Ink: ink}})
	}
	if track.H == 0 {
		return []plot.Panel{score}
	}

	v, window := s.variable, s.window(s.variable)
	left, right := track.Left(r.W * 3 / 5)
	traces := plot.Panel{Rect: left, Title: s.titled("Latest draws", v), Note: fmt.Sprintf("each from %s to %s", words.Number(window.Lo, 6), words.Number(window.Hi, 6))}
	densities := plot.Panel{Rect: right, Title: "Density"}
	count, top := 2*left.W, 0.0
	for i, l := range s.lanes {
		last := i == len(s.lanes)-1
		end := max(l.Record.Len(), count)
		trace := plot.Figure{Label: l.Label, Y: window, Dim: true, DimBefore: float64(l.Plan.Warmup)}
		trace.X, trace.Y.Hidden = plot.Axis{Lo: float64(end - count + 1), Hi: float64(end), Origin: float64(end), Count: true, Hidden: !last}, true
		for _, layer := range s.traceLayers(l.Record, v, count) {
			if layer.Kind == plot.Series {
				layer.Kind, layer.Ink = plot.Path, plot.SeriesInk(i)
				trace.Layers = append(trace.Layers, layer)
			}
		}
		study := l.study
		if study != nil && study.Variable != v {
			study = nil
		}
		density, _ := s.densityFigure(v, study, right.W)
		if n := len(density.Layers); n > 0 && density.Layers[n-1].Kind == plot.Curve {
			density.Layers[n-1].Ink, density.Layers[n-1].Name = plot.SeriesInk(i), ""
		}
		density.X.Hidden, density.Y.Hidden, top = !last, true, max(top, density.Y.Hi)
		traces.Figures, densities.Figures = append(traces.Figures, trace), append(densities.Figures, density)
	}
	if truth := s.truth(v); truth != nil {
		top = 1.3 * peak(densities.Figures[0].Layers[0], window)
	}
	for i := range densities.Figures {
		f := &densities.Figures[i]
		// In two or three rows, a line over a filled shape would leave nothing of its outline.
		if f.Y.Hi = top; s.truth(v) != nil && track.H-4 < 4*len(s.lanes) {
			f.Layers[0].Kind, f.Layers[0].Ink = plot.Curve, plot.TruthLine
		}
	}
	return []plot.Panel{traces, densities, score}
}
