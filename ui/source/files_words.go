package source

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"mixwell/internal/chainfile"
	"mixwell/internal/numeric"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/ui/plot"
	"mixwell/ui/status"
)

func (f *Files) verdict() diag.Verdict {
	report := f.diagnosed.Report
	if report == nil {
		return diag.Judge(new(diag.Evidence), diag.Remedies{})
	}
	remedies := f.files.Remedies(time.Now())
	if f.suggested.HelpsGreatly {
		remedies.Burnin = "drop the first " + words.Percent(f.suggested.Share)
	}
	return report.Judge(nil, remedies)
}

// Describe implements Source.
func (f *Files) Describe(focus Focus) status.Description {
	d := status.Description{
		Title:           f.files.Title(),
		State:           "● following",
		RunFigures:      f.runFigures(),
		VariableFigures: focus.Figures,
	}
	if !focus.Still {
		d.Details = f.fileLines(focus.Width)
	}
	if f.files.BothFinished() {
		d.State = "finished"
	}
	if done, loading := f.files.Loading(); loading {
		d.State = "loading " + status.Meter(done)
	}
	if why := f.files.NotReady(time.Now()); why != "" {
		d.Sentences = append(d.Sentences, status.Pending(why))
	} else {
		d.Sentences = append(d.Sentences, status.Verdict(f.verdict()))
	}
	f.describeAgainst(&d)
	for _, note := range slices.Backward(f.files.BothNotes()) {
		if focus.Still || !f.files.IsRoutine(note) {
			d.Sentences = append(d.Sentences, status.Remark(note))
		}
	}
	return d
}

func (f *Files) runFigures() []plot.Line {
	if f.record == nil {
		return []plot.Line{status.Item("draws", "0")}
	}
	var suggestion []string
	if f.hasSuggestion() {
		suggestion = []string{"suggested " + words.Percent(f.suggested.Share)}
	}
	figures := []plot.Line{
		status.Item("draws", words.Count(f.record.Draws())),
		status.Item("burn-in", f.files.CurrentBurnin().String(), suggestion...),
	}
	if report := f.diagnosed.Report; report != nil && f.record.Energetic {
		figures = append(figures, status.Item("divergences", words.Count(report.Divergent)))
	}
	return figures
}

// fileLines says how each file is getting on. All the items have one width,
// so that the number of lines, and with it the size of the panes, holds still.
func (f *Files) fileLines(screenWidth int) []plot.Line {
	const leastItemWidth, gap = 39, 3
	files := f.files.Files
	if len(files) == 1 {
		name := chainfile.Name(filepath.Base(files[0].Path))
		return []plot.Line{f.fileLine(0, name, screenWidth-gap)}
	}
	room := screenWidth + 1 // less a margin on each side, and with a gap after the last item
	itemWidth := room/max(room/leastItemWidth, 1) - gap
	var lines []plot.Line
	for _, i := range f.fileOrder() {
		lines = append(lines, f.fileLine(i, strconv.Itoa(i+1)+":", itemWidth))
	}
	return lines
}

func (f *Files) fileLine(i int, name string, width int) plot.Line {
	room := max(width-plot.Width(name)-1, 1)
	text := fmt.Sprintf(" %-*s", room, fitStatus(f.files.Files[i].Status(time.Now()), room))
	return plot.Line{{Text: name, Ink: plot.SeriesInk(i)}, {Text: text, Ink: plot.Faint}}
}

// fitStatus shortens a file's status to a width. Its first clauses go first, since the last one
// shows whether the chain has hung.
func fitStatus(text string, width int) string {
	if plot.Width(text) > width {
		text = strings.Replace(text, "still in warm-up", "warm-up", 1)
	}
	clauses := strings.Split(text, ", ")
	for len(clauses) > 1 && plot.Width(strings.Join(clauses, ", ")) > width {
		clauses = clauses[1:]
	}
	return ansi.Truncate(strings.Join(clauses, ", "), width, "…")
}

// fileOrder puts the longest silent files first, if there are so many that some may not be shown.
func (f *Files) fileOrder() []int {
	const alwaysShown = 4
	files := f.files.Files
	order := numeric.Indices(len(files))
	if len(files) > alwaysShown {
		minuteOf := func(i int) time.Time { return files[i].LastRow.Truncate(time.Minute) }
		slices.SortStableFunc(order, func(a, b int) int { return minuteOf(a).Compare(minuteOf(b)) })
	}
	return order
}

// RecapNeedsEstimates implements Source. The last report stands if it is the one that
// ended the wait for convergence, or if a new one would make quitting slow.
func (f *Files) RecapNeedsEstimates() bool {
	const mostVariables = 100
	report := f.diagnosed.Report
	if report == nil {
		return true
	}
	outOfDate := report.Draws != f.record.Draws()
	return outOfDate && !f.untilConverged && len(f.record.Names) <= mostVariables
}

// Recap implements Source.
func (f *Files) Recap(Focus) string {
	if f.record == nil {
		return ""
	}
	lines := append(f.files.Account(), f.verdict().Text)
	return strings.Join(lines, "\n") + "\n"
}
