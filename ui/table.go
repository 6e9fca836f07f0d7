package ui

import (
	"fmt"
	"slices"

	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/ui/plot"
)

func (s *scene) tableView(r plot.Rect) []plot.Panel {
	p := plot.Panel{Rect: r, Title: "Variables, worst first"}
	report := s.report
	if report == nil {
		p.Empty = "Too few draws."
		return []plot.Panel{p}
	}
	chosen := slices.Index(report.Order, s.variable)
	from, to := pageOf(chosen, len(report.Order), r.H-3)
	rows := [][]string{estimate.Headings(s.truths())}
	for _, v := range report.Order[from:to] {
		rows = append(rows, report.Cells(v, s.truths()))
	}
	for i, text := range plot.Table(rows, r.W-6, "5%,95%", "median", "ESS tail", "sd", "error", "MCSE") {
		mark, ink := "  ", plot.Faint
		if i > 0 {
			if ink = plot.Plain; report.Variables[report.Order[from+i-1]].Trouble(report.Chains) > 1 {
				ink = plot.Warn
			}
			if from+i-1 == chosen {
				mark = "› "
			}
		}
		p.Lines = append(p.Lines, plot.Line{{Text: mark, Ink: plot.Accent}, {Text: text, Ink: ink}})
	}
	if p.Note = report.Caveats(); to-from < len(report.Order) {
		p.Title += fmt.Sprintf(": %s to %s of %s", words.Count(from+1), words.Count(to), words.Count(len(report.Order)))
	}
	// A short table leaves room to see the chosen variable.
	if spare := r.H - len(p.Lines) - 2; spare >= 10 {
		var rest plot.Rect
		p.Rect, rest = r.Top(r.H - spare)
		left, right := rest.Left(rest.W * 11 / 20)
		return []plot.Panel{p, s.tracePanel(left, s.variable), s.densityPanel(right, s.variable)}
	}
	return []plot.Panel{p}
}
