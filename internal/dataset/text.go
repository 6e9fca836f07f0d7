package dataset

import (
	"fmt"
	"slices"
	"strings"

	"mixwell/internal/rows"
)

// cell is one of the different cells in a column, where it first comes.
type cell struct {
	text     string
	isNumber bool
	row      int // from 1
	line     int // in a table's file
}

// textColumn gathers the cells of a column that is not plain numbers. Equal cells share a string.
type textColumn struct {
	text      []string
	distinct  []cell // in order of appearance
	byRawText map[string]string
	// decode turns a cell, as its file has it, into its text and says whether it is a number.
	decode func(raw []byte) cell
}

func newTextColumn(decode func(raw []byte) cell) *textColumn {
	return &textColumn{byRawText: map[string]string{}, decode: decode}
}

func (t *textColumn) add(raw []byte, line int) {
	text, seen := t.byRawText[string(raw)]
	if !seen {
		c := t.decode(raw)
		c.row = len(t.text) + 1
		c.line = line
		text = c.text
		t.byRawText[string(raw)] = text
		t.distinct = append(t.distinct, c)
	}
	t.text = append(t.text, text)
}

// interpret returns the column's contents, given what came of reading it as numbers.
// errorAt puts the place of a cell before an error.
func (t *textColumn) interpret(asNumbers contents, errorAt func(cell, error) error) contents {
	hasWords := slices.ContainsFunc(t.distinct, isWord)
	hasPlus := slices.ContainsFunc(t.distinct, func(c cell) bool { return c.text == "+" })
	for _, c := range t.distinct {
		isLabel := (hasWords && isWordOrMissing(c.text)) || (hasPlus && c.text == "-")
		if !isLabel && mayBeMissing(c.text) {
			return contents{err: errorAt(c, missingError(c.text))}
		}
	}
	truths := t.truthValues()
	switch {
	case truths != nil:
		return contents{numbers: truths, text: t.text}
	case hasWords:
		return contents{text: t.text, err: asNumbers.err}
	}
	return asNumbers
}

// isWordOrMissing is true of cells that are labels among words, and missing values among numbers.
func isWordOrMissing(text string) bool {
	switch text {
	case "None", "none", "missing", "Na", "Nan":
		return true
	}
	return false
}

func mayBeMissing(text string) bool { return rows.IsMissing(text) || isWordOrMissing(text) }

func isWord(c cell) bool { return !c.isNumber && !mayBeMissing(c.text) }

func missingError(text string) error {
	if text == "" {
		return errEmptyCell
	}
	return fmt.Errorf("%s is a missing value", rows.QuoteCell(text))
}

var truthWords = map[string]float64{"true": 1, "yes": 1, "false": 0, "no": 0}

// truthValues returns 1 for each true or yes and 0 for each false or no. It returns nil if the
// column holds anything else.
func (t *textColumn) truthValues() []float64 {
	valueOf := map[string]float64{}
	for _, c := range t.distinct {
		value, found := truthWords[strings.ToLower(c.text)]
		if !found {
			return nil
		}
		valueOf[c.text] = value
	}
	values := make([]float64, len(t.text))
	for row, text := range t.text {
		values[row] = valueOf[text]
	}
	return values
}
