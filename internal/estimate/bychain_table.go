package estimate

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// Cell is one cell of the table of chains.
type Cell struct {
	Text  string
	Fails bool
}

var figureHeadings = [figureCount]string{
	Draws:         "draws",
	StepSize:      "step size",
	Acceptance:    "accepted",
	TreeDepth:     "depth",
	LeapfrogSteps: "steps",
	AtDepthLimit:  "at limit",
	Divergences:   "divergent",
	EBFMI:         "E-BFMI",
	LogDensity:    "log density",
	Mean:          "mean",
	SD:            "sd",
}

const fileHeading = "file"

// ChainTable words the rows of a ByChain, with only the columns in which some chain has a figure.
type ChainTable struct {
	*ByChain
	figures     []Figure
	hasFiles    bool
	largestStep float64 // decides the decimals of all the steps, so that they line up
}

// Has reports whether any chain has a figure.
func (b *ByChain) Has(figure Figure) bool {
	hasFigure := func(row ChainRow) bool { return !math.IsNaN(row.Figures[figure]) }
	return slices.ContainsFunc(b.Rows, hasFigure)
}

// Table returns the table of the chains.
func (b *ByChain) Table() ChainTable {
	t := ChainTable{ByChain: b}
	for figure := range figureCount {
		if figure == Mean || figure == SD || b.Has(figure) {
			t.figures = append(t.figures, figure)
		}
	}
	for i := range b.Rows {
		row := &b.Rows[i]
		t.hasFiles = t.hasFiles || row.File != ""
		if step := row.Figures[StepSize]; step > t.largestStep {
			t.largestStep = step
		}
	}
	return t
}

// Headings name the columns.
func (t ChainTable) Headings() []string {
	headings := []string{t.noun}
	if t.hasFiles {
		headings = append(headings, fileHeading)
	}
	for _, figure := range t.figures {
		headings = append(headings, figureHeadings[figure])
	}
	return append(headings, "note")
}

// LeastNeeded lists the headings in the order in which a narrow table should leave columns out.
// Those in which a figure fails go last.
func (t ChainTable) LeastNeeded() []string {
	headings := []string{fileHeading}
	var failing []string
	for _, figure := range []Figure{
		LeapfrogSteps, AtDepthLimit, LogDensity, SD, Mean, TreeDepth, Draws,
		StepSize, Acceptance, EBFMI, Divergences,
	} {
		if slices.ContainsFunc(t.Rows, func(row ChainRow) bool { return row.Fails[figure] }) {
			failing = append(failing, figureHeadings[figure])
		} else {
			headings = append(headings, figureHeadings[figure])
		}
	}
	return append(headings, failing...)
}

// Cells returns those of one of the Rows, or of All. A figure that fails has a ! before it.
func (t ChainTable) Cells(row *ChainRow) []Cell {
	cells := []Cell{{Text: row.Label}}
	if t.hasFiles {
		cells = append(cells, Cell{Text: row.File})
	}
	for _, figure := range t.figures {
		text := t.format(figure, row.Figures[figure])
		if row == &t.All && text == words.Missing {
			text = ""
		}
		if row.Fails[figure] {
			text = "! " + text
		}
		cells = append(cells, Cell{Text: text, Fails: row.Fails[figure]})
	}
	return append(cells, Cell{Text: strings.Join(row.Faults, "; "), Fails: row.Faults != nil})
}

func (t ChainTable) format(figure Figure, x float64) string {
	switch {
	case math.IsNaN(x):
		return words.Missing
	case figure == Draws || figure == AtDepthLimit || figure == Divergences:
		return words.Whole(x)
	case figure == StepSize:
		return words.Estimate(x, t.largestStep)
	case figure == Acceptance:
		return words.Percent(x)
	case figure == EBFMI:
		return FormatEBFMI(x)
	case figure == Mean || figure == SD:
		return words.Beside(x, t.All.Figures[SD])
	}
	const scaleForOneDecimal = 100
	return words.Beside(x, scaleForOneDecimal)
}

// FormatEBFMI writes an E-BFMI. One that is under the limit is never rounded up to it.
func FormatEBFMI(ebfmi float64) string {
	const lastDecimal = 0.01
	if ebfmi < diag.MinEBFMI {
		ebfmi = min(ebfmi, diag.MinEBFMI-lastDecimal)
	}
	return strconv.FormatFloat(ebfmi, 'f', 2, 64)
}
