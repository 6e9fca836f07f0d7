package model

// Data is a table whose columns a model may use by name.
type Data interface {
	// Names lists the columns, spelled if possible so that a model can use them.
	Names() []string
	Has(name string) bool
	// Column returns the numbers that go by a name. A matrix is given column by column.
	Column(name string) ([]float64, error)
}

// DescribedData is data that may hold matrices and text as well as columns of numbers.
type DescribedData interface {
	Data
	// Describe says what a name refers to. It is called only for a name that the data have.
	Describe(name string) Description
}

// GapExplainer is data that can say more about missing cells than where the first one is.
type GapExplainer interface {
	// ExplainGaps is given any error in compiling a text, and the names in it that may be columns.
	// It returns the error, with more detail if that is about a missing cell.
	ExplainGaps(err error, names []string) error
}

// Description is what there is to know about a column besides its numbers.
type Description struct {
	// Heading is the name as its file spells it, which may differ from the name that found it.
	Heading string
	// Columns is the number of columns in a matrix, and zero for anything else.
	Columns int
	// Text has each row's cell, if the cells are not all numbers and none is missing. Where the
	// text does not stand for numbers, Column gives an error that names the first such cell.
	Text []string
	// RowLabels names the group that each row is about, for a column of a table that has one
	// row for each group of another table. A label that is a number is spelled as by words.Exact.
	RowLabels []string
	// CheckLabels, unless it is nil, returns an error if a column's numbers cannot serve as the
	// labels of groups, because cells that differ have been read as the same number.
	CheckLabels func() error
}
