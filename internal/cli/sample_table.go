package cli

import (
	"fmt"
	"math"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/internal/varname"
	"mixwell/internal/words"
	"mixwell/sampler/target"
	"mixwell/ui/plot"
)

// sampleTable returns the lines of a table that fits a screen, and the notes that go under it.
func sampleTable(report *estimate.Report, truth []*target.Marginal) []string {
	table := newVariableTable(report, truth)
	lines := table.folded(maxTableRows, alignForTerminal, "run mixwell summary --all on the draws")
	return append(lines, tableNotes(report)...)
}

// variableTable is a table with a row for each of a report's variables, which go by their indices.
type variableTable struct {
	report    *estimate.Report
	variables int // it lists only the first so many
	headings  []string
	cells     func(v int) []string
	concern   func(v int) float64 // is higher the more a variable needs to be seen
	marks     []mark
}

// mark is bad news about a variable, which must be told even if that has no row.
type mark struct {
	label string
	holds func(v int) bool
}

// newVariableTable returns the usual table. The truth may be nil.
func newVariableTable(report *estimate.Report, truth []*target.Marginal) *variableTable {
	hasNoRhat := func(v int) bool { return report.Variables[v].EscapesJudgement() }
	return &variableTable{
		report:    report,
		variables: len(report.Variables),
		headings:  estimate.Headings(truth),
		cells:     func(v int) []string { return report.Cells(v, truth) },
		concern:   func(v int) float64 { return concern(report, v) },
		marks: []mark{
			{label: "failing", holds: report.Fails},
			{label: "lacking an R-hat", holds: hasNoRhat},
		},
	}
}

func (t *variableTable) rowsOf(variables []int) [][]string {
	rows := [][]string{t.headings}
	for _, v := range variables {
		rows = append(rows, t.cells(v))
	}
	return rows
}

// whole returns every row and column, between blank lines.
func (t *variableTable) whole() []string {
	aligned := alignInFull(t.rowsOf(numeric.Indices(t.variables)))
	return slices.Concat([]string{""}, aligned, []string{""})
}

// folded returns no more than maxRows of the table, between blank lines. It then says what is
// missing, and how to list it.
func (t *variableTable) folded(
	maxRows int, align func(rows [][]string) []string, howToList string,
) []string {
	blocks := t.fitBlocks(maxRows)
	var shown []int
	for _, b := range blocks {
		shown = append(shown, b.shown...)
	}
	aligned := align(t.rowsOf(shown))

	lines := []string{"", aligned[0]}
	aligned = aligned[1:]
	for _, b := range blocks {
		lines = append(lines, aligned[:len(b.shown)]...)
		aligned = aligned[len(b.shown):]
		if len(b.folded) > 0 {
			lines = append(lines, t.describeFolded(b.folded))
		}
	}
	lines = append(lines, "")

	hasNoRow := func(v int) bool { return !slices.Contains(shown, v) }
	hidden := filter(numeric.Indices(t.variables), hasNoRow)
	if len(hidden) == 0 {
		return lines
	}
	count := words.Plural(len(hidden), "variable")
	return append(lines,
		"Not listed: "+count+", "+t.describeMarks(hidden)+".",
		"To list every variable, "+howToList+".")
}

// filter returns the variables that meet a condition.
func filter(variables []int, condition func(v int) bool) []int {
	return slices.DeleteFunc(slices.Clone(variables), func(v int) bool { return !condition(v) })
}

// describeMarks counts the bad news about some variables, as in "3 failing".
func (t *variableTable) describeMarks(variables []int) string {
	var counts []string
	for _, m := range t.marks {
		if marked := filter(variables, m.holds); len(marked) > 0 {
			counts = append(counts, words.Count(len(marked))+" "+m.label)
		}
	}
	if counts == nil {
		return "none failing"
	}
	return "with " + words.List(counts)
}

// alignInFull aligns the rows, and keeps every column and name whole.
func alignInFull(rows [][]string) []string { return plot.Table(rows, math.MaxInt) }

// alignForTerminal aligns the rows. Elements and long names take the place of some columns, so
// that the table fits in 80. A table of short scalars keeps every column.
func alignForTerminal(rows [][]string) []string {
	const (
		tableWidth = 80
		longName   = 12
	)
	needsRoom := func(row []string) bool {
		_, isElement := varname.Vector(row[0])
		return isElement || plot.Width(row[0]) > longName
	}
	if !slices.ContainsFunc(rows, needsRoom) {
		return alignInFull(rows)
	}
	return alignWithin(rows, tableWidth, "median", "MCSE", "ESS tail", "5%,95%")
}

// alignWithin cuts long names, and leaves out optional columns in turn until the rows fit a width.
func alignWithin(rows [][]string, width int, optional ...string) []string {
	const shortestCut = 12
	for _, row := range rows {
		row[0] = cutMiddle(row[0], max(width/4, shortestCut))
	}
	return plot.Table(rows, width, optional...)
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
func (t *variableTable) describeFolded(folded []int) string {
	var means, sds, rhats, sizes []float64
	unjudged := 0
	for _, v := range folded {
		s := &t.report.Variables[v]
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
