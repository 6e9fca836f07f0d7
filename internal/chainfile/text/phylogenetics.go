package text

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/rows"
)

// phyloProgram is a phylogenetics program. Each of these writes a log with an iteration and then
// the variables, and may write some iterations again when a run is resumed.
type phyloProgram struct {
	name              string
	iterationHeadings []string // exactly as the program writes them
	// signature matches a heading that only this program writes. It is needed where several
	// programs have the same heading for the iteration.
	signature   *regexp.Regexp
	burninShare float64
	// logDensities matches its unusual headings for parts of the log posterior. It may be nil.
	logDensities *regexp.Regexp
}

const (
	revBayes = "RevBayes"
	// revBayesRunColumn says which run a row is from, where several runs share a file.
	revBayesRunColumn = "Replicate_ID"
)

// phyloPrograms are tried in order. MCMCtree and BPP write nothing until their burn-in is over.
// BEAST's burn-in is Tracer's default, and MrBayes's is that of its sump command.
var phyloPrograms = []phyloProgram{
	{
		name:              "BEAST",
		iterationHeadings: []string{"state", "Sample"},
		burninShare:       0.1,
		// Besides the likelihoods, these are the priors on the tree, as BEAUti names them.
		logDensities: regexp.MustCompile(`(?i)likelihood|^logP\(|^(joint|branchRates|speciation|` +
			`\w*coalescent\w*|\w*yuleModel|birthDeath|FBD|\w*sky(line|ride|grid))(\.t:.*)?$`),
	},
	{
		name:              "MCMCtree",
		iterationHeadings: []string{"Gen"},
		signature:         regexp.MustCompile(`^t_n\d+$`),
	},
	{
		name:              "BPP",
		iterationHeadings: []string{"Gen"},
		signature:         regexp.MustCompile(`^(theta|tau)[_:]\d+`),
	},
	{
		name:              "MrBayes",
		iterationHeadings: []string{"Gen"},
		burninShare:       0.25,
		logDensities:      regexp.MustCompile(`^LnPr$`),
	},
	{name: revBayes, iterationHeadings: []string{"Iteration"}, burninShare: 0.1},
}

// typicalLogHeadings are often found in phylogenetics logs, and seldom in other tables.
var typicalLogHeadings = []string{
	"posterior", "likelihood", "joint", "prior", "lnl", "lnlike", revBayesRunColumn,
}

// phyloLog says that a table's header looks like the log of a phylogenetics program.
type phyloLog struct {
	program         phyloProgram
	iterationColumn int
	certain         bool // other headings point to the program too, besides the iteration's
}

// logDensities returns the pattern of the phylogenetics program that wrote the table, or nil.
func (l *layout) logDensities() *regexp.Regexp {
	if l.phyloLog == nil {
		return nil
	}
	return l.phyloLog.program.logDensities
}

// recognisePhyloLog sets l.phyloLog if the header looks like one of the programs'.
func (l *layout) recognisePhyloLog(table *rows.Reader) {
	for _, program := range phyloPrograms {
		l.phyloLog = l.matchPhyloProgram(program, table)
		if l.phyloLog == nil {
			continue
		}
		if program.name == revBayes {
			l.applyRevBayesRules()
		}
		return
	}
}

// matchPhyloProgram returns nil unless the table has the program's iteration column and one more
// sign of it. That sign must be the signature, if the program has one. Otherwise it is a typical
// heading, or an iteration that comes first and is written just as the program writes it.
func (l *layout) matchPhyloProgram(program phyloProgram, table *rows.Reader) *phyloLog {
	iteration := l.find(program.iterationHeadings...)
	if iteration == noColumn {
		return nil
	}
	match := &phyloLog{program: program, iterationColumn: iteration}
	if program.signature != nil {
		match.certain = slices.ContainsFunc(table.Header, program.signature.MatchString)
		if !match.certain {
			return nil
		}
		return match
	}
	match.certain = l.hasColumn(typicalLogHeadings...)
	iterationIsFirst := slices.Contains(program.iterationHeadings, table.Header[0])
	formattedAsLog := table.SeparatedByWhitespace() || len(table.Comments) > 0
	if match.certain || (iterationIsFirst && formattedAsLog) {
		return match
	}
	return nil
}

// applyRevBayesRules allows for several runs in one file, and for vectors that change in length.
func (l *layout) applyRevBayesRules() {
	if runs := l.find(revBayesRunColumn); runs != noColumn {
		l.columns[runs].role = roleChain
	}
	isElement := func(c column) bool { return strings.Contains(c.name, "[") }
	firstElement := slices.IndexFunc(l.columns, isElement)
	if firstElement <= 0 {
		return
	}
	vector, _, _ := strings.Cut(l.columns[firstElement].name, "[")
	outsideVector := func(c column) bool { return !strings.HasPrefix(c.name, vector+"[") }
	l.raggedFrom = firstElement
	l.raggedIsOneVector = !slices.ContainsFunc(l.columns[firstElement:], outsideVector)
}

// isMrBayesIDLine reports whether a row is the [ID: n] line that begins each of MrBayes's files.
func isMrBayesIDLine(cells [][]byte) bool { return bytes.HasPrefix(cells[0], []byte("[ID:")) }

// isLogOfOneRun reports whether the table is certainly the log of a single run. Such a log has
// many indicator variables that seldom change. If one of them happens to switch halfway through,
// it must not be taken for the label of two chains.
func (inf *inference) isLogOfOneRun() bool {
	log := inf.phyloLog
	if log == nil || !log.certain || !inf.columns[log.iterationColumn].isRead() {
		return false
	}
	steps := countSteps(inf.columnValues(log.iterationColumn), oneChain)
	return steps.restarts == 0 && steps.isNearlyAll(steps.rises)
}

// confirmPhyloLog takes the table for the program's log, with its burn-in, unless the values show
// an iteration or chains that the program would not have written.
func (inf *inference) confirmPhyloLog() {
	log := inf.phyloLog
	if log == nil || inf.iteration != log.iterationColumn || inf.walkers > 0 {
		return
	}
	for _, i := range inf.withRole(roleChain) {
		if i != inf.find(revBayesRunColumn) {
			return
		}
	}
	inf.writer = log.program.name
	inf.burnin = format.Burnin{Share: log.program.burninShare}
	inf.mayResume = true
}
