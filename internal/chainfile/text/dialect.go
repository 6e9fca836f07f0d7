package text

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/rows"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
)

// dialects are tried in order. Each says what one writer means by its
// columns, and returns nil for a file that is not that writer's.
var dialects = []func(path string, table *rows.Reader) (*layout, error){
	stan, mixwell, getDist, arviz,
}

// plainWriter is the writer of a table that could have come from anywhere.
const plainWriter = "table"

func recognise(path string, table *rows.Reader) (*layout, error) {
	if table.Width() == 0 {
		return nil, errors.New("it is empty")
	}
	for _, dialect := range dialects {
		if l, err := dialect(path, table); l != nil || err != nil {
			return l, err
		}
	}
	return plain(table)
}

// mixwell reads the draws CSV. Every column between the iteration and lp__ is a variable, whatever its name.
func mixwell(_ string, table *rows.Reader) (*layout, error) {
	header := strings.Join(table.Header, ",")
	const gradientStatistics = ",stepsize__,treedepth__,n_leapfrog__,divergent__,energy__"
	header = strings.TrimSuffix(header, gradientStatistics)
	if !strings.HasPrefix(header, ".chain,.iteration,") || !strings.HasSuffix(header, ",lp__,accept_stat__") ||
		slices.Contains(table.Header, ".draw") {
		return nil, nil
	}
	l := newLayout(plainWriter, table, table.Header)
	l.columns[0].role, l.columns[1].role = asChain, asCounter
	l.iteration, l.step, l.settled = 1, 1, true
	return l, nil
}

// plain reads any other table, as R, pandas, NumPy, a spreadsheet or a program's logger writes it.
func plain(table *rows.Reader) (*layout, error) {
	names := table.Header
	if names == nil {
		names = make([]string, table.Width())
	}
	l := newLayout(plainWriter, table, names)
	l.findLogger(table)
	return l, refuseByHeader(l)
}

// obey applies what the user has said of the chains.
func (l *layout) obey(given format.Layout) error {
	if given == (format.Layout{}) {
		return nil
	}
	l.settled = false
	if given.ChainColumn == "" {
		return nil
	}
	for _, i := range l.having(asChain) {
		l.columns[i].role = asVariable
		if l.columns[i].labels != nil {
			l.columns[i].role = asText
		}
	}
	if given.ChainColumn == format.NoChainColumn {
		return nil
	}
	names := strings.Split(given.ChainColumn, ",")
	if l.find(given.ChainColumn) != none {
		names = []string{given.ChainColumn}
	}
	for _, name := range names {
		i := l.find(strings.TrimSpace(name))
		if number, err := strconv.Atoi(name); i == none && err == nil && number >= 1 && number <= len(l.columns) {
			i = number - 1
		}
		if i == none {
			all := suggest.Names(l.columns, func(c column) string { return c.name })
			return usage.InFlag("chain-column", suggest.Unknown("column", name, all))
		}
		l.columns[i].role = asChain
	}
	return nil
}
