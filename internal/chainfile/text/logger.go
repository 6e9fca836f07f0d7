package text

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/rows"
)

// logger is a phylogenetics program. Each writes an iteration and then the
// variables, and may write some iterations again when a run is resumed.
type logger struct {
	name     string
	headings []string       // of the iteration, as the program writes it
	sign     *regexp.Regexp // a heading that tells it from others with the same iteration
	burnin   float64

	column int  // of the iteration, in the file at hand
	sure   bool // the file has more of a log about it than that heading
}

// loggers are tried in order. MCMCtree and BPP write nothing until their burn-in is over.
// BEAST's burn-in is Tracer's, and MrBayes's is that of its sump command.
var loggers = []logger{
	{name: "BEAST", headings: []string{"state", "Sample"}, burnin: 0.1},
	{name: "MCMCtree", headings: []string{"Gen"}, sign: regexp.MustCompile(`^t_n\d+$`)},
	{name: "BPP", headings: []string{"Gen"}, sign: regexp.MustCompile(`^(theta|tau)[_:]\d+`)},
	{name: "MrBayes", headings: []string{"Gen"}, burnin: 0.25},
	{name: "RevBayes", headings: []string{"Iteration"}, burnin: 0.1},
}

// findLogger finds the program whose iteration the table has: either first and as the
// program writes it, or beside another column that such logs have.
func (l *layout) findLogger(table *rows.Reader) {
	typical := l.find("posterior", "likelihood", "joint", "prior", "lnl", "lnlike", "replicate_id") != none
	for _, program := range loggers {
		program.column = l.find(program.headings...)
		if program.column == none {
			continue
		}
		signed := program.sign != nil && slices.ContainsFunc(table.Header, program.sign.MatchString)
		asWritten := slices.Contains(program.headings, table.Header[0]) && (table.SeparatedByWhitespace() || len(table.Comments) > 0)
		if program.sure = typical || signed; signed || program.sign == nil && (typical || asWritten) {
			l.logger = &program
			break
		}
	}
	if l.logger != nil && l.logger.name == "RevBayes" {
		l.describeRevBayes()
	}
}

// describeRevBayes allows for its runs, which share a file, and its vectors, which may change length.
func (l *layout) describeRevBayes() {
	if runs := l.find("Replicate_ID"); runs != none {
		l.columns[runs].role = asChain
	}
	first := slices.IndexFunc(l.columns, func(c column) bool { return strings.Contains(c.name, "[") })
	if first > 0 {
		vector, _, _ := strings.Cut(l.columns[first].name, "[")
		l.raggedFrom = first
		l.raggedVector = !slices.ContainsFunc(l.columns[first:], func(c column) bool {
			return !strings.HasPrefix(c.name, vector+"[")
		})
	}
}

// isMrBayesStamp reports whether a row is the [ID: n] line that begins each of its files.
func isMrBayesStamp(cells [][]byte) bool { return bytes.HasPrefix(cells[0], []byte("[ID:")) }

// isOneLoggedRun reports whether the table is plainly one run's log. Among its many
// sticky indicators, one that happens to switch halfway is then not taken for chains.
func (t *teller) isOneLoggedRun() bool {
	if t.logger == nil || !t.logger.sure || t.columns[t.logger.column].slot == none {
		return false
	}
	moves := stepsOf(t.values(t.logger.column), oneChain)
	return moves.restarts == 0 && moves.nearlyAll(moves.rises)
}

// applyLogger takes on the logger's habits, unless the values show that someone else made the table.
func (t *teller) applyLogger() {
	foreign := func(i int) bool { return i != t.find("Replicate_ID") }
	if t.logger == nil || t.iteration != t.logger.column || t.walkers > 0 ||
		slices.ContainsFunc(t.having(asChain), foreign) {
		return
	}
	t.writer, t.burnin, t.resumes = t.logger.name, format.Burnin{Share: t.logger.burnin}, true
}
