// Package chainfile reads the draws that other samplers write, finished or still growing.
//
// A format is told by its content. Each dialect only says what the columns mean;
// one reader does the rest.
package chainfile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"mixwell/internal/rows"
	"mixwell/internal/words"
)

// dialects are tried in order. One returns nil for a file that is not its own.
var dialects = []func(path string, r *rows.Reader) (*layout, error){stan, beast, mrBayes, revBayes, coda, getDist, plain}

// layout says what a file's columns mean. A column that it lacks is -1.
type layout struct {
	format    string
	variables []variable
	width     int
	burnin    Burnin // the default
	notes     []string
	doubt     error // refuses the file, unless the user has named the variables

	chain, iteration, weight           int
	divergent, energy, depth, accepted int
	maxDepth                           int

	resumes bool // an iteration may come again, and the later rows stand
	// ragged is the first column that a row of another length may have moved, or 0 if rows cannot vary.
	ragged int
	// lastVector is set if those columns are a single vector, whose elements stay in place.
	lastVector bool
	// onComment lets the dialect act on a remark among the rows.
	onComment func(text string, p *parser)
	// readAll replaces the row-by-row reader, for a file in another shape.
	readAll func(p *parser) error
}

type variable struct {
	name   string
	column int
}

func recognise(path string, r *rows.Reader) (*layout, error) {
	if r.Header == nil && len(r.Numeric) == 0 {
		return nil, errors.New("it is empty")
	}
	for _, dialect := range dialects {
		if l, err := dialect(path, r); l != nil || err != nil {
			return l, err
		}
	}
	return nil, errors.New("its format is unknown")
}

// newLayout takes as variables the named columns that hold numbers, but for
// Stan's sampler statistics and those for which skip is true.
func newLayout(format string, r *rows.Reader, names []string, skip func(column int, name string) bool) *layout {
	l := &layout{
		format: format, width: len(names), chain: -1, iteration: -1, weight: -1,
		divergent: find(names, "divergent__", "n_divergent__"), energy: find(names, "energy__"),
		depth: find(names, "treedepth__"), accepted: find(names, "accept_stat__"),
	}
	var text []string
	for column, name := range names {
		switch name = words.Plain(name); {
		case skip(column, name):
		case strings.EqualFold(name, "lp__"):
			l.variables = append(l.variables, variable{"lp__", column})
		case strings.HasSuffix(name, "__"):
		case column < len(r.Numeric) && !r.Numeric[column] && (name == "" || r.Filled[column]):
			text = append(text, name)
		default:
			l.variables = append(l.variables, variable{name, column})
		}
	}
	if text = slices.DeleteFunc(text, func(name string) bool { return name == "" }); len(text) > 0 {
		l.notes = append(l.notes, fmt.Sprintf("Skipped, for holding no numbers: %s.", words.List(text)))
	}
	return l
}

// find returns the column with the first of the names that is present, in any letter case, or -1.
func find(header []string, names ...string) int {
	for _, name := range names {
		if i := slices.IndexFunc(header, func(heading string) bool { return strings.EqualFold(strings.ReplaceAll(heading, " ", "_"), name) }); i >= 0 {
			return i
		}
	}
	return -1
}

// counts reports whether values are whole numbers that nearly always rise, as iterations do.
func counts(values []float64) bool {
	falls := 0
	for i, x := range values {
		if x != math.Trunc(x) || x < 0 {
			return false
		}
		if i > 0 && x < values[i-1] {
			falls++
		}
	}
	return falls <= len(values)/5 && (len(values) < 3 || slices.Min(values) < slices.Max(values))
}

// logger is the layout of the phylogenetics programs: an iteration, then the variables.
// It is nil unless a column has one of the program's headings: either first and as
// the program writes it, or beside another column that such logs have.
func logger(format string, r *rows.Reader, burnin float64, headings ...string) *layout {
	iteration := find(r.Header, headings...)
	if iteration < 0 || find(r.Header, chainHeadings...) >= 0 || !counts(r.Peek(iteration)) {
		return nil
	}
	typical := find(r.Header, "posterior", "likelihood", "joint", "prior", "lnl", "lnlike", "replicate_id") >= 0
	if !typical && (!slices.Contains(headings, r.Header[0]) || !r.Aligned() && len(r.Comments) == 0) {
		return nil
	}
	chain := find(r.Header, "Replicate_ID")
	l := newLayout(format, r, r.Header, func(column int, name string) bool {
		return column == iteration || column == chain || unnamedIndex.MatchString(name)
	})
	l.iteration, l.chain, l.resumes, l.burnin = iteration, chain, true, Burnin{Share: burnin}
	return l
}
