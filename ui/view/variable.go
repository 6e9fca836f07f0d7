package view

import (
	"fmt"
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/overlay"
	"mixwell/ui/plot"
	"mixwell/ui/status"
)

// variableKeys are the keys that choose a variable.
func (s *shared) variableKeys(shown *kind, pageRows int) []keys.Binding {
	hasSeveral := s.Record != nil && len(s.Record.Names) > 1
	next := keys.Pair("v", "V", "next, previous variable", s.nextVariable).In(keys.Looking)
	search := keys.Key("/", "search the variables", s.pickVariable).In(keys.Looking)
	bindings := []keys.Binding{next.ListedIf(hasSeveral), search.ListedIf(hasSeveral)}
	for _, scroll := range keys.Scroll("scroll", pageRows, s.scrollVariables) {
		bindings = append(bindings, scroll.ListedIf(hasSeveral && shown.scrolls))
	}
	return bindings
}

func (s *shared) nextVariable(direction int) tea.Msg {
	if s.Record == nil {
		return nil
	}
	if s.Record.IsStatistic(s.variable) { // those are not in the cycle
		return event.ShowVariable{Variable: 0}
	}
	return event.ShowVariable{Variable: keys.Cycle(s.variable, direction, len(s.Record.Names))}
}

// tableOrder lists the variables from the worst to the best, and then any statistics that
// the user has asked for. There must be a report.
func (s *shared) tableOrder() []int {
	return append(slices.Clip(s.Report.Order), s.wantedStatistics()...)
}

// scrollVariables moves down the tableOrder.
func (s *shared) scrollVariables(rows int) tea.Msg {
	if s.Report == nil {
		return nil
	}
	order := s.tableOrder()
	place := slices.Index(order, s.variable) + rows
	return event.ShowVariable{Variable: order[max(0, min(place, len(order)-1))]}
}

// variablePicked goes by name, since the run may have been replaced while the picker was open.
type variablePicked struct{ name string }

func (p variablePicked) show(s *shared) tea.Msg {
	v, refusal := s.findVariable(p.name)
	if refusal != nil {
		return refusal
	}
	return event.ShowVariable{Variable: v}
}

func (s *shared) pickVariable() tea.Msg {
	picked := func(name string) tea.Msg { return variablePicked{name: name} }
	return s.askForVariable("Variables, worst first", picked)
}

// variableChoices lists the variables, and after them the statistics.
func (s *shared) variableChoices() []overlay.Choice {
	var choices []overlay.Choice
	if s.Report == nil {
		for _, name := range s.Record.Names {
			choices = append(choices, overlay.Choice{Name: name})
		}
	} else {
		for _, v := range s.Report.Order {
			summary := &s.Report.Variables[v]
			rhat := words.Rhat(summary.Rhat)
			about := fmt.Sprintf("R-hat %-6s  least ESS %s", rhat, words.Whole(summary.LeastESS()))
			choices = append(choices, overlay.Choice{Name: s.Record.Name(v), About: about})
		}
	}
	for _, name := range s.Record.Statistics {
		choices = append(choices, overlay.Choice{Name: name, About: estimate.StatisticNote})
	}
	return choices
}

// variableFigures are the chosen variable's estimates, for the status line.
func (s *shared) variableFigures(shown *kind) []plot.Line {
	figures := s.meanAndSD(shown)
	if shown.showsMany && len(s.Record.Names) > 1 {
		const mostCells = 20
		name := plot.Span{Text: plot.Shorten(s.Record.Name(s.variable), mostCells) + ": "}
		figures[0] = slices.Insert(figures[0], 0, name)
	}
	summary := s.summaryOf(s.variable)
	if summary == nil || s.Report.Length < diag.FewDraws {
		return figures
	}
	ess := words.Whole(summary.ESSBulk)
	fromSomeDraws := s.Report.Basis != ""
	if fromSomeDraws && !math.IsNaN(summary.ESSBulk) {
		ess = "≈" + words.Roughly(summary.ESSBulk)
	}
	rhat := words.Rhat(summary.Rhat)
	return append(figures, status.Item("ESS", ess), status.Item("R-hat", rhat))
}

// meanAndSD sets each beside its true value.
func (s *shared) meanAndSD(shown *kind) []plot.Line {
	moments, _, known := s.Record.Moments(s.variable)
	if density := s.densities.byVariable[s.variable]; !known && density != nil {
		moments = density.Moments
	}
	mean := moments.Mean
	if moments.Count == 0 {
		mean = math.NaN()
	}
	scale := moments.SD() // decides how many decimals are shown
	var trueMean, trueSD []string
	if truth := s.Truth(s.variable); truth != nil {
		scale = truth.SD
		if math.IsNaN(scale) {
			scale = truth.Window.Width() / 4
		}
		source := truth.Source()
		if shown.aboutData && !truth.Searched { // "true" would seem to be said of the parameter
			source = "exact"
		}
		trueMean = trueValue(truth, source, truth.Mean, scale)
		trueSD = trueValue(truth, source, truth.SD, scale)
	}
	return []plot.Line{
		status.Item("mean", words.Beside(mean, scale), trueMean...),
		status.Item("sd", words.Beside(moments.SD(), scale), trueSD...),
	}
}

// trueValue words a moment of the truth as an aside, or gives none if it is unknown.
func trueValue(truth *target.Marginal, source string, moment, scale float64) []string {
	switch {
	case !math.IsNaN(moment):
		return []string{source + " " + words.Trimmed(moment, scale)}
	case truth.Searched || truth.MomentsUnfound:
		return nil
	}
	return []string{"none exists"}
}
