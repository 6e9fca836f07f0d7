package text

import (
	"errors"
	"slices"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/rows"
	"mixwell/internal/words"
)

// A dialect knows the files of one program. It returns the layout that the program gives its
// columns, or nil if another program wrote the file.
type dialect func(path string, table *rows.Reader) (*layout, error)

// dialects are tried in order.
var dialects = []dialect{stanLayout, mixwellLayout, getDistLayout, arvizLayout}

// unknownWriter is shown as the writer of a table that could have come from anywhere.
const unknownWriter = "table"

// recogniseDialect returns as much of a table's layout as its first lines show.
func recogniseDialect(in format.Input, table *rows.Reader) (*layout, error) {
	if table.Width() == 0 {
		return nil, errors.New("it is empty")
	}
	for _, layoutOf := range dialects {
		l, err := layoutOf(in.Path, table)
		if err != nil {
			return nil, err
		}
		if l != nil {
			return l, in.RefuseNames()
		}
	}
	return genericLayout(in, table)
}

// mixwellLayout is the dialect of mixwell's own CSV of draws. Every column between the iteration
// and lp__ is a variable, whatever its name.
func mixwellLayout(_ string, table *rows.Reader) (*layout, error) {
	if !isMixwellHeader(table.Header) {
		return nil, nil
	}
	const chainColumn, iterationColumn = 0, 1
	l := newLayout(unknownWriter, table, table.Header)
	l.columns[chainColumn].role = roleChain
	l.columns[iterationColumn].role = roleCounter
	l.iteration = iterationColumn
	l.iterationStep = 1
	l.rolesKnown = true
	l.isEnsemble = l.hasColumn(ensembleStatistic)
	return l, nil
}

// ensembleStatistic is the last column of the draws of mixwell's ensemble sampler.
const ensembleStatistic = "stretch_scale__"

func isMixwellHeader(headings []string) bool {
	// Only the samplers that use gradients write these last columns.
	const gradientStatistics = ",stepsize__,treedepth__,n_leapfrog__,divergent__,energy__"
	header := strings.TrimSuffix(strings.Join(headings, ","), gradientStatistics)
	header = strings.TrimSuffix(header, ","+ensembleStatistic)
	return strings.HasPrefix(header, ".chain,.iteration,") &&
		strings.HasSuffix(header, ",lp__,accept_stat__") &&
		!slices.Contains(headings, ".draw") // R's posterior package adds this column
}

// genericLayout is for any other table, as R, pandas, NumPy, a spreadsheet or a phylogenetics
// program writes it.
func genericLayout(in format.Input, table *rows.Reader) (*layout, error) {
	headings, err := headingsOf(in, table)
	if err != nil {
		return nil, err
	}
	l := newLayout(unknownWriter, table, headings)
	if in.Names != nil {
		l.hasHeader = true
	}
	l.recognisePhyloLog(table)
	if err := l.refuseByHeader(); err != nil {
		return nil, err
	}
	return l, nil
}

// headingsOf returns a table's header. If it has none, the user's names stand in for one.
func headingsOf(in format.Input, table *rows.Reader) ([]string, error) {
	switch {
	case table.Header != nil:
		return table.Header, in.RefuseNames()
	case in.Names == nil:
		return make([]string, table.Width()), nil
	case len(in.Names) != table.Width():
		return nil, in.WrongNameCount(words.Plural(table.Width(), "column"))
	default:
		return in.Names, nil
	}
}
