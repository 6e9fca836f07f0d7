package ui

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mixwell/internal/estimate"
	"mixwell/internal/run"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/ui/plot"
)

func figure(name, value string, asides ...string) plot.Line {
	line := plot.Line{{Text: name + " ", Ink: plot.Faint}, {Text: value, Ink: plot.Strong}}
	for _, aside := range asides {
		line = append(line, plot.Span{Text: " (" + aside + ")", Ink: plot.TruthLine})
	}
	return line
}

// variableFigures are the chosen variable's estimates, each beside its truth.
func (s *scene) variableFigures() []plot.Line {
	v := s.variable
	moments, _, known := s.record.Moments(v)
	if study := s.studies[v]; !known && study != nil {
		moments = study.Moments
	}
	mean, sd := moments.Mean, moments.SD()
	if moments.Count == 0 {
		mean = math.NaN()
	}
	scale := sd
	var trueMean, trueSD []string
	if truth := s.truth(v); truth != nil {
		if scale = truth.SD; math.IsNaN(scale) {
			scale = truth.Window.Width() / 4
		}
		beside := func(x float64) []string {
			switch {
			case math.IsNaN(x) && (truth.Searched || truth.MomentsUnfound):
				return nil
			case math.IsNaN(x):
				return []string{"none exists"}
			}
			return []string{truth.Source() + " " + words.Trimmed(x, scale)}
		}
		trueMean, trueSD = beside(truth.Mean), beside(truth.SD)
	}
	figures := plot.Flow([]plot.Line{figure("mean", words.Beside(mean, scale), trueMean...), figure("sd", words.Beside(sd, scale), trueSD...)}, math.MaxInt)
	if s.report != nil && s.report.Length >= diag.FewDraws {
		summary, ess := &s.report.Variables[v], ""
		if s.report.Basis != "" {
			ess = "≈" + words.Roughly(summary.ESSBulk)
		}
		if ess == "" || math.IsNaN(summary.ESSBulk) {
			ess = words.Whole(summary.ESSBulk)
		}
		figures = append(figures, figure("ESS", ess), figure("R-hat", words.Rhat(summary.Rhat)))
	}
	return figures
}

func verdictSentence(v diag.Verdict) sentence {
	switch v.Level {
	case diag.Converged:
		return sentence{"✓", plot.Good, v.Text}
	case diag.Failing:
		return sentence{"✗", plot.Bad, v.Text}
	default:
		return sentence{"…", plot.Warn, v.Text}
	}
}

func remark(text string) sentence { return sentence{"·", plot.Faint, text} }

func (s *sampling) describe() description {
	m, session, plan := s.m, s.session, s.session.Plan
	d := description{title: plan.Title(), status: []plot.Line{figure("draws", words.Count(m.record.Draws()))}}
	if n := len(plan.Starts); n > 1 {
		d.title += " · " + words.Plural(n, "chain")
	}
	if done, seeking := session.Seeking(); seeking {
		d.state = "◀ rewinding " + meter(done)
	}
	if knob := plan.Algorithm.Knob; knob != "" {
		d.status = append(d.status, figure(knob, words.Number(m.step, 3)))
	} else {
		d.status = append(d.status, plot.Line{{Text: "no step size", Ink: plot.Faint}})
	}
	if plan.Algorithm.Rejects {
		d.status = append(d.status, figure("accepted", words.Percent(m.record.Tally().Acceptance())))
	}
	if m.report != nil && m.report.Divergent > 0 {
		d.status = append(d.status, figure("divergences", words.Count(m.report.Divergent)))
	}
	if d.figures, d.seed = m.variableFigures(), plan.Settings.Seed; session.Dense() {
		d.figures = append(d.figures, figure("metric", "dense"))
	}
	d.sentences = s.sentences()
	return d
}

// meter is a small progress bar.
func meter(done float64) string {
	const cells = 8
	full := max(min(int(done*cells), cells), 0)
	return strings.Repeat("█", full) + strings.Repeat("░", cells-full)
}

func (s *sampling) verdict() diag.Verdict {
	m, plan := s.m, s.session.Plan
	remedies := plan.Remedies(m.record.Tally(), !m.screen.still)
	if !m.clock.paused && !m.screen.still && m.clock.speed > 0 {
		remedies.Rate = m.clock.reached
	}
	remedies.Brief = true
	report := m.report
	if report == nil {
		report = new(estimate.Report)
	}
	if c := &m.record.Chains[0]; c.Since > c.Warmup && report.Length < diag.FewDraws && !plan.Problem.Improper {
		return diag.Verdict{Text: "Too few draws at this step size to judge."}
	}
	return report.Judge(plan.Problem, remedies)
}

func (s *sampling) sentences() []sentence {
	m, plan := s.m, s.session.Plan
	if s.fault != nil {
		return []sentence{{"✗", plot.Bad, "The chain has stopped: " + s.fault.Error() + "."}}
	}
	if s.made() < 0 && !plan.Problem.Improper {
		text := fmt.Sprintf("Warming up: %s of %s. These draws are in no estimate", words.Count(s.session.Len()), words.Count(s.session.Warmup()))
		if plan.Config.StepSize == 0 && !slices.ContainsFunc(s.session.Changes, func(c run.Change) bool { return c.At <= s.session.Next() }) && plan.Algorithm.Knob != "" {
			text += "; they tune the " + plan.Algorithm.Knob
		}
		return []sentence{{"…", plot.Warn, text + "."}}
	}
	verdict := s.verdict()
	sentences := []sentence{verdictSentence(verdict)}
	if plan.Problem.Note != "" && !plan.Problem.Improper {
		sentences = append(sentences, remark(plan.Problem.Note))
	}
	fit := plan.StepFit(m.record.Tally())
	if m.report != nil && m.report.Length >= diag.FewDraws && (fit == run.Unknown || fit == run.AboutRight && (len(plan.Starts) > 1 || m.viewName() == "mixing")) {
		if text := estimate.ActualError(&m.report.Variables[m.variable], m.truth(m.variable)); text != "" {
			sentences = append(sentences, remark(text))
		}
	}
	advice := map[run.Fit]sentence{
		run.TooSmall:   {"↑", plot.Warn, "Step too small: most proposals are accepted; a larger step explores faster."},
		run.AboutRight: {"✓", plot.Good, "Step about right: bold enough to travel, and accepted often enough."},
		run.TooLarge:   {"↓", plot.Warn, "Step too large: too many proposals are rejected, so the chain sticks."},
	}
	switch {
	case fit == run.Unknown && m.record.Draws() < diag.FewDraws && verdict.Level == diag.Pending:
		about := plan.Algorithm.Summary
		return append([]sentence{remark(strings.ToUpper(about[:1]) + about[1:] + ".")}, sentences...)
	case fit == run.Unknown || fit == run.AboutRight && verdict.Level == diag.Failing:
		return sentences
	case strings.HasSuffix(verdict.Text, diag.OneChain): // on a small screen it needs both rows
	case len(plan.Starts) == 1 && verdict.Level != diag.Failing && m.viewName() != "mixing":
		return append([]sentence{advice[fit]}, sentences...)
	}
	return append(sentences, advice[fit])
}

func (s *sampling) farewell() string {
	m := s.m
	m.settle()
	m.screen.still = true
	d := s.describe()
	text := d.title + "\n" + d.statusText() + "\n" + s.verdict().Text + "\n"
	if plan := s.session.Repeat(); plan.Settings.ModelText == "" {
		text += "Repeat this run with:\n  mixwell " + plan.Settings.Arguments() + "\n"
	}
	return text
}
