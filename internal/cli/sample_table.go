package cli

import (
	"fmt"
	"math"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"mixwell/internal/estimate"
	"mixwell/internal/varname"
	"mixwell/internal/words"
	"mixwell/sampler/target"
	"mixwell/ui/plot"
)

// sampleTable returns the lines of a table that fits a screen, and the notes that go under it.
func sampleTable(report *estimate.Report, truth []*target.Marginal) []string {
	blocks := fitBlocks(report)
	rows := [][]string{estimate.Headings(truth)}
	for _, b := range blocks {
		for _, v := range b.shown {
			rows = append(rows, report.Cells(v, truth))
		}
	}
	aligned := alignForTerminal(rows)

	lines := []string{"", aligned[0]}
	aligned = aligned[1:]
	folded := 0
	for _, b := range blocks {
		lines = append(lines, aligned[:len(b.shown)]...)
		aligned = aligned[len(b.shown):]
		if len(b.folded) > 0 {
			lines = append(lines, describeFolded(report, b.folded))
		}
		folded += len(b.folded)
	}
	lines = append(lines, "")

	shown := len(rows) - 1
	leftOut := len(report.Variables) - shown - folded
	if leftOut > 0 {
		count := words.Plural(leftOut, "variable")
		lines = append(lines, "Not shown: "+count+", to make room for those that mix worst.")
	}
	if leftOut+folded > 0 {
		lines = append(lines, "To list every variable, run mixwell summary on the draws.")
	}
	return append(lines, tableNotes(report)...)
}

// alignForTerminal aligns the rows. Elements and long names take the place of some columns, so
// that the table fits in 80. A table of short scalars keeps every column.
func alignForTerminal(rows [][]string) []string {
	const (
		tableWidth = 80
		longName   = 12
		maxName    = 20
	)
	needsRoom := func(row []string) bool {
		_, isElement := varname.Vector(row[0])
		return isElement || plot.Width(row[0]) > longName
	}
	if !slices.ContainsFunc(rows, needsRoom) {
		return plot.Table(rows, math.MaxInt)
	}
	for _, row := range rows {
		row[0] = cutMiddle(row[0], maxName)
	}
	return plot.Table(rows, tableWidth, "median", "MCSE", "ESS tail", "5%,95%")
}

// cutMiddle shortens a name to a width. It keeps the end, which is often all that differs.
func cutMiddle(name string, width int) string {
	if plot.Width(name) <= width {
		return name
	}
	endWidth := width / 3
	end := ansi.TruncateLeft(name, plot.Width(name)-endWidth, "")
	return ansi.Truncate(name, width-plot.Width(end), "…") + end
}

// describeFolded sums up in one line the elements of a vector that have no rows of their own.
func describeFolded(report *estimate.Report, folded []int) string {
	var means, sds, rhats, sizes []float64
	unjudged := 0
	for _, v := range folded {
		s := &report.Variables[v]
		if !math.IsNaN(s.Mean) {
			means = append(means, s.Mean)
			sds = append(sds, s.SD)
		}
		if s.Judged() {
			rhats = append(rhats, s.Rhat)
			sizes = append(sizes, s.LeastESS())
		} else {
			unjudged++
		}
	}
	line := "  … " + words.Count(len(folded)) + " more"
	if len(means) > 0 {
		lowest := slices.Index(means, slices.Min(means))
		highest := slices.Index(means, slices.Max(means))
		line += fmt.Sprintf(": means %s to %s",
			words.Estimate(means[lowest], sds[lowest]),
			words.Estimate(means[highest], sds[highest]))
	}
	if len(rhats) > 0 {
		line += fmt.Sprintf(", least ESS %s, worst R-hat %s",
			words.Whole(slices.Min(sizes)), words.Rhat(slices.Max(rhats)))
	}
	if unjudged > 0 {
		line += "; no R-hat for " + words.Count(unjudged)
	}
	return line
}
