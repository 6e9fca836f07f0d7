package fit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"mixwell/internal/dataset"
	"mixwell/internal/draws"
	"mixwell/internal/numeric"
	"mixwell/internal/varname"
	"mixwell/internal/words"
	"mixwell/sampler/model"
	"mixwell/sampler/target"
)

// replicateWords make the name of a replicate from that of the data, as in y_rep, yrep or pred_y.
// Those that most surely mean new values of the same rows come first.
var replicateWords = []string{
	"rep", "replicate", "replicated", "ppc", "sim", "pred", "predict", "predicted", "tilde", "new",
	"star",
}

// meanNames are those under which a file may have the expected values. A * is the data's name.
var meanNames = []string{
	"*_hat", "*hat", "*_mean", "*_mu", "mu_*", "mu", "mean", "theta", "lambda", "p", "f",
}

// Data is the data of another sampler, whose draws may hold replicates of them.
// It is not safe for concurrent use.
type Data struct {
	set     model.DescribedData
	record  *draws.Record // the one that was last matched
	matches Matches
	lacking string
}

// NewData returns the data of a set.
func NewData(set model.DescribedData) *Data { return &Data{set: set} }

// Matches are the data that a record has replicates of. They never change.
type Matches []match

type match struct {
	column     target.Column
	predictors []target.Column
	replicates []int   // a column of the record for each row
	means      [][]int // likewise, for each vector that may be the expected values
}

// Match finds the replicates in a record. If there are none, it says what is lacking.
// It does the work only once for each record.
func (d *Data) Match(record *draws.Record) (matches Matches, lacking string) {
	if record != d.record {
		d.record = record
		d.matches, d.lacking = d.match(vectorsOf(record.Names))
	}
	return d.matches, d.lacking
}

// vectors has the variables of a record, by the names of their vectors in snake case.
// So they match the data by the rule that a model uses.
type vectors map[string]*vector

type vector struct {
	name     string
	elements map[string]int // the column of each, by its subscripts in their brackets
}

func vectorsOf(names []string) vectors {
	all := vectors{}
	for column, heading := range names {
		element := varname.FromStan(heading) // a plain table may have kept y_rep.1
		name, _ := varname.Vector(element)
		key := dataset.SnakeCase(name)
		if all[key] == nil {
			all[key] = &vector{name: name, elements: map[string]int{}}
		}
		if all[key].name == name {
			all[key].elements[element[len(name):]] = column
		}
	}
	return all
}

// find returns the vector of a name, or nil.
func (all vectors) find(name string) *vector { return all[dataset.SnakeCase(name)] }

// columnsFor returns the column of each element of some data, or nil unless the shapes agree.
func (v *vector) columnsFor(size, matrixColumns int) []int {
	if v == nil || len(v.elements) != size {
		return nil
	}
	first := 1
	for _, fromZero := range []string{"[0]", "[0,0]"} { // as in Python
		if _, found := v.elements[fromZero]; found {
			first = 0
		}
	}
	columns := make([]int, size)
	for i := range columns {
		subscripts := fmt.Sprintf("[%d]", i+first)
		if matrixColumns > 0 {
			rows := size / matrixColumns
			subscripts = fmt.Sprintf("[%d,%d]", i%rows+first, i/rows+first)
		}
		column, found := v.elements[subscripts]
		if !found && size == 1 {
			column, found = v.elements[""]
		}
		if !found {
			return nil
		}
		columns[i] = column
	}
	return columns
}

func spellings(name, word string) []string {
	return []string{name + "_" + word, name + word, name + "." + word, word + "_" + name}
}

func (d *Data) match(all vectors) (matches Matches, lacking string) {
	for _, name := range d.set.Names() {
		found, problem := d.matchColumn(name, all)
		if found != nil {
			matches = append(matches, *found)
		}
		lacking = cmp.Or(lacking, problem)
	}
	if len(matches) > 0 {
		return matches, ""
	}
	return nil, cmp.Or(lacking, "replicates that are named after the data, as y_rep is after y: "+
		"the draws have none of "+words.Plain(words.List(d.set.Names()))+
		", or --var leaves them out")
}

// matchColumn finds the first vector that replicates a column. If there is none, it says what is
// wrong with any that has a fitting name.
func (d *Data) matchColumn(name string, all vectors) (found *match, lacking string) {
	for _, word := range replicateWords {
		for _, spelling := range spellings(name, word) {
			v := all.find(spelling)
			if v == nil {
				continue
			}
			m, problem := d.matchVector(name, word, v, all)
			if problem == "" {
				return &m, ""
			}
			lacking = cmp.Or(lacking, problem)
		}
	}
	return nil, lacking
}

// matchVector pairs a column of data with its replicates, or says what is lacking for that.
func (d *Data) matchVector(name, word string, v *vector, all vectors) (match, string) {
	replicate := words.Plain(v.name)
	values, err := d.set.Column(name)
	if err != nil {
		return match{}, fmt.Sprintf("numbers to compare with %s: %v", replicate, err)
	}
	matrixColumns := d.set.Describe(name).Columns
	m := match{column: target.NumberColumn(words.Plain(name), values)}
	m.replicates = v.columnsFor(len(values), matrixColumns)
	if m.replicates == nil {
		return m, fmt.Sprintf("%s to have an element for each of %s, numbered in turn: "+
			"it has %s, and the data have %s", replicate, m.column.Name,
			words.Count(len(v.elements)), words.Count(len(values)))
	}
	other := d.newPredictor(word)
	if other != "" {
		return m, fmt.Sprintf("replicates of the data's own rows: %s seems to be for those of %s",
			replicate, words.Plain(other))
	}
	for _, pattern := range meanNames {
		means := all.find(strings.ReplaceAll(pattern, "*", name))
		columns := means.columnsFor(len(values), matrixColumns)
		if columns != nil {
			m.means = append(m.means, columns)
		}
	}
	m.predictors = d.predictorsOf(name, values)
	return m, ""
}

// newPredictor returns the name of data such as x_new, which shows that y_new is for other rows.
func (d *Data) newPredictor(word string) string {
	for _, name := range d.set.Names() {
		for _, spelling := range spellings(name, word) {
			if d.set.Has(spelling) {
				return spelling
			}
		}
	}
	return ""
}

// predictorsOf lists the other data of the same length, the most correlated first.
func (d *Data) predictorsOf(outcome string, y []float64) []target.Column {
	var numbers, groups []target.Column
	for _, name := range d.set.Names() {
		about := d.set.Describe(name)
		values, err := d.set.Column(name)
		switch {
		case name == outcome || len(y) == 1:
		case len(about.Text) == len(y):
			groups = append(groups, model.GroupColumn(name, about.Text))
		case err != nil:
		case about.Columns > 0 && len(values) == about.Columns*len(y):
			for k := range about.Columns {
				ofColumn := fmt.Sprintf("%s[:,%d]", words.Plain(name), k+1)
				numbers = append(numbers, target.NumberColumn(ofColumn, values[k*len(y):][:len(y)]))
			}
		case len(values) == len(y):
			numbers = append(numbers, target.NumberColumn(words.Plain(name), values))
		}
	}
	strengths := make([]float64, len(numbers))
	for i, column := range numbers {
		strengths[i] = math.Abs(stat.Correlation(column.Values, y, nil))
	}
	return slices.Concat(numeric.At(numbers, numeric.IndicesByDecreasing(strengths)), groups)
}
