package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/charmbracelet/x/term"

	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/ui/plot"
)

// screenSize is that of a terminal, in cells. The zero value is for a pipe or a file.
type screenSize struct{ width, height int }

// screenOf returns the size of the terminal that a stream is, if it is one.
func screenOf(out io.Writer) screenSize {
	file, isTerminal := terminal(out)
	if !isTerminal {
		return screenSize{}
	}
	width, height, err := term.GetSize(file.Fd())
	if err != nil || width == 0 || height == 0 {
		return screenSize{width: 80, height: 24}
	}
	return screenSize{width: width, height: height}
}

// rowsTaken returns how many rows some lines fill, once they have been wrapped.
func (s screenSize) rowsTaken(lines []string) int {
	rows := 0
	for _, line := range lines {
		rows += 1 + max(plot.Width(line)-1, 0)/s.width
	}
	return rows
}

// maxPipedRows is the most variables that are all listed in a pipe, a file or a job's log.
const maxPipedRows = 120

const howToListAll = "add --all"

// tableLines returns the summary for a person. A long table is folded, unless all of it is wanted.
func (s *summary) tableLines(screen screenSize, wantsAll bool) []string {
	above := s.run.files.Account()
	below := append(s.notes(), s.conclusions()...)
	table := s.table()
	isPiped := screen == screenSize{}
	mostListed := max(maxTableRows, screen.height)
	if isPiped {
		mostListed = maxPipedRows
	}
	switch {
	case wantsAll || table.variables <= mostListed:
		return slices.Concat(above, table.whole(), below)
	case isPiped:
		return slices.Concat(above, table.folded(maxTableRows, alignInFull, howToListAll), below)
	}

	align := func(rows [][]string) []string {
		optional := []string{"median", "ESS tail", "5%,95%", "sd,sd 2"}
		if s.against != nil {
			optional = append(optional, "R-hat,R-hat 2", "hdi_low 2,hdi_high 2")
		}
		return alignWithin(rows, screen.width, optional...)
	}
	const leastRows = 8 // of the table, even if the words around it then overflow
	rows := max(screen.height, leastRows)
	for {
		lines := slices.Concat(above, table.folded(rows, align, howToListAll), below)
		fits := screen.rowsTaken(lines) < screen.height // the next prompt needs a row too
		if fits || rows == leastRows {
			return lines
		}
		rows = max(rows-1-rows/20, leastRows) // a tall screen can do with larger steps
	}
}

// notes go under the table.
func (s *summary) notes() []string {
	var notes []string
	if s.hdi != (estimate.Credible{}) {
		notes = append(notes, "hdi_low and hdi_high are the ends of the "+s.hdi.String()+".")
	}
	if s.against == nil {
		return append(notes, tableNotes(s.run.report)...)
	}
	for i, run := range []*judgedRun{s.run, s.against.second} {
		for _, note := range tableNotes(run.report) {
			notes = append(notes, fmt.Sprintf("Run %d: %s", i+1, note))
		}
	}
	return notes
}

func (s *summary) table() *variableTable {
	files := s.run.files
	table := newVariableTable(s.run.report, nil)
	table.variables = len(files.Listed())
	if c := s.against; c != nil {
		table.headings = c.headings()
		table.cells = c.cells
		table.concern = c.concern
		table.marks = append(table.marks,
			mark{label: "failing in run 2", holds: c.failsInSecond},
			mark{label: "differing", holds: c.differs})
	}
	if s.hdi != (estimate.Credible{}) {
		s.addHDI(table)
	}
	concern := table.concern
	table.concern = func(v int) float64 {
		if files.IsDerived(s.run.report.Variables[v].Name) {
			return max(concern(v), 1) // it gives way only to those that fail
		}
		return concern(v)
	}
	return table
}

// addHDI puts the ends of the interval before the diagnostics.
func (s *summary) addHDI(table *variableTable) {
	headings := []string{"hdi_low", "hdi_high"}
	place := slices.Index(table.headings, "MCSE")
	if s.against != nil {
		headings = append(headings, "hdi_low 2", "hdi_high 2")
		place = slices.Index(table.headings, "R-hat")
	}
	table.headings = slices.Insert(table.headings, place, headings...)

	otherCells := table.cells
	table.cells = func(v int) []string {
		cells := hdiCells(&s.run.report.Variables[v])
		if s.against != nil {
			_, second := s.against.summaries(v)
			cells = append(cells, hdiCells(second)...)
		}
		return slices.Insert(otherCells(v), place, cells...)
	}
}

func hdiCells(s *diag.Summary) []string {
	scale := estimate.QuantileScale(s)
	return []string{words.Estimate(s.HDILow, scale), words.Estimate(s.HDIHigh, scale)}
}
