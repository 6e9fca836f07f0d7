package text

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/rows"
	"mixwell/internal/suggest"
	"mixwell/internal/words"
)

// role is what a column is for.
type role int

const (
	asVariable role = iota
	asChain
	asCounter
	asWeight
	asStatistic // the sampler's own record of a draw
	asText
	asSkipped // numbers that are not draws from the posterior
	asEmpty
)

// none stands for a column that a table lacks.
const none = -1

// column is one column of a table.
type column struct {
	name    string
	role    role
	unnamed bool // it has no heading, so its name is made up
	// fractional is set if its first rows show that it is not whole numbers.
	fractional bool
	scale      float64 // turns a number in the file into the variable's value
	// labels numbers the words in a column of text. It is nil for a column of numbers.
	labels  *labels
	vouched bool // the writer says that it is a variable
	wanted  bool // by the user, if it turns out to be a variable
	slot    int  // its place in a parsed row; none if its cells are not read
	blanks  int  // cells so far
}

// layout says what a table's columns mean, and how its rows fall into chains.
type layout struct {
	writer  string
	columns []column
	burnin  format.Burnin
	warmup  string // which rows the writer marks as warm-up
	notes   []string

	headed    bool // the table has a header
	aligned   bool // its cells are separated by tabs or spaces
	settled   bool // the writer fixes every role, so the values need not be asked
	tentative bool // there are too few rows to be sure
	// logger applies if the values bear out that the file is its log.
	logger *logger

	walkers    int     // so many chains take turns; 0 if none do
	sideBySide [][]int // for each variable, its column in each chain; nil if a column is a variable
	iteration  int     // the counter that orders each chain's rows
	step       float64 // its usual step; 0 if it has none
	resumes    bool    // an iteration may come again, and the later rows stand
	padded     bool    // a row with no draws in it only fills out the table
	statistics

	// raggedFrom is the first column that a row of another length may have moved.
	// It is 0 if rows cannot vary.
	raggedFrom int
	// raggedVector is set if those columns are one vector, whose elements stay in place.
	raggedVector bool
	// markOf returns what a comment among the rows means. It may be nil.
	markOf func(comment string) markKind
}

// newLayout takes each column for a variable, unless it holds text or has a name ending in __.
func newLayout(writer string, table *rows.Reader, names []string) *layout {
	l := &layout{writer: writer, iteration: none, headed: table.Header != nil, aligned: table.SeparatedByWhitespace()}
	const several = 3
	fractions := table.CountFractions(several)
	for i, name := range names {
		c := column{name: words.Plain(name), scale: 1}
		if c.unnamed = isNoHeading(name); c.unnamed {
			c.name = fmt.Sprintf("V%d", i+1)
		}
		holdsText := false
		if i < len(fractions) {
			// Several fractions among the words are draws, and the words are then bad cells.
			holdsText = !table.Numeric[i] && table.Filled[i] && fractions[i] < several
			c.fractional = !holdsText && fractions[i] > 0
		}
		switch {
		case strings.EqualFold(name, logDensityName):
			c.name = logDensityName
		case strings.HasSuffix(name, "__") && !namesBookkeeping(name):
			c.role = asStatistic
		case holdsText && !namesDivergence(name):
			c.role, c.labels = asText, newLabels()
		}
		l.columns = append(l.columns, c)
	}
	l.separateNames()
	l.findStanStatistics()
	return l
}

// separateNames numbers the later columns of one name: rate, rate#2.
func (l *layout) separateNames() {
	// Two spellings of é look alike, so they count as one name.
	taken, uses := map[string]bool{}, map[string]int{}
	for _, c := range l.columns {
		taken[norm.NFC.String(c.name)] = true
	}
	var renamed []string
	for i, c := range l.columns {
		name := norm.NFC.String(c.name)
		uses[name]++
		if uses[name] == 1 {
			continue
		}
		for taken[fmt.Sprintf("%s#%d", name, uses[name])] {
			uses[name]++
		}
		l.columns[i].name = fmt.Sprintf("%s#%d", name, uses[name])
		renamed = append(renamed, l.columns[i].name)
	}
	if renamed != nil {
		l.notes = append(l.notes, "A heading that comes again is numbered: "+words.List(renamed)+".")
	}
}

func (l *layout) clone() *layout {
	c := *l
	c.columns, c.notes = slices.Clone(l.columns), slices.Clone(l.notes)
	return &c
}

// find returns the first column with one of the names, in any letter case, or none.
func (l *layout) find(names ...string) int {
	for _, name := range names {
		named := func(c column) bool { return strings.EqualFold(c.name, name) }
		if i := slices.IndexFunc(l.columns, named); i >= 0 {
			return i
		}
	}
	return none
}

// having returns the columns with one of the roles.
func (l *layout) having(roles ...role) (columns []int) {
	for i, c := range l.columns {
		if slices.Contains(roles, c.role) {
			columns = append(columns, i)
		}
	}
	return columns
}

func (l *layout) names(columns []int) []string {
	return suggest.Names(columns, func(i int) string { return l.columns[i].name })
}

// markWanted decides which columns to read. One that the user has left out
// is still read if it could turn out to be a chain or a counter.
func (l *layout) markWanted(in format.Input) {
	variables := l.having(asVariable)
	for _, i := range variables {
		l.columns[i].wanted = true
	}
	if in.Choose != nil {
		// A name that is not found is reported once the variables are known for sure.
		if chosen, err := in.Choose(l.names(variables)); err == nil {
			for _, i := range variables {
				l.columns[i].wanted = false
			}
			for _, k := range chosen {
				l.columns[variables[k]].wanted = true
			}
		}
	}
	slots := 0
	for i := range l.columns {
		c := &l.columns[i]
		var read bool
		switch c.role {
		case asVariable, asText:
			mayHaveOtherRole := !c.fractional || namesStatistic(c.name)
			read = c.wanted || !l.settled && mayHaveOtherRole
		case asStatistic:
			read = l.usesStatistic(i)
		case asChain, asCounter, asWeight:
			read = true
		case asSkipped, asEmpty:
		}
		c.slot = none
		if read {
			c.slot = slots
			slots++
		}
	}
}

// variable is a name, and its column. Where chains stand side by side it has a column in each.
type variable struct {
	name    string
	columns []int
}

// chooseVariables returns the variables that the user wants.
func (l *layout) chooseVariables(in format.Input) ([]variable, error) {
	var all []variable
	for _, columns := range l.sideBySide {
		name, _ := splitSideBySide(l.columns[columns[0]].name)
		all = append(all, variable{name, columns})
	}
	if l.sideBySide == nil {
		for _, i := range l.having(asVariable) {
			all = append(all, variable{l.columns[i].name, []int{i}})
		}
	}
	if len(all) == 0 {
		return nil, errors.New("it has no column of draws")
	}
	if in.Choose == nil {
		return all, nil
	}
	indices, err := in.Choose(namesOf(all))
	chosen := make([]variable, len(indices))
	for k, i := range indices {
		chosen[k] = all[i]
		if slices.ContainsFunc(all[i].columns, func(i int) bool { return !l.columns[i].wanted }) {
			return nil, fmt.Errorf("--var is unclear here: give the name in full, as in %s", all[i].name)
		}
	}
	return chosen, err
}

func namesOf(variables []variable) []string {
	return suggest.Names(variables, func(v variable) string { return v.name })
}

func (l *layout) describe(variables []variable) format.Columns {
	return format.Columns{
		Writer: l.writer, Variables: namesOf(variables), Energetic: l.energetic(),
		Account: l.account(), Burnin: l.burnin, Warmup: l.warmup, Tentative: l.tentative,
	}
}
