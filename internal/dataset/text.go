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
	mayBeGap bool // it is spelled as a missing value, though it may be a label
	row      int  // from 1
	place    int  // its line in a table's file, or its position in a JSON array
}

// suspect is a cell that may be missing.
type suspect struct {
	text  string
	place int
}

// textColumn gathers the cells of a column that is not plain numbers. Equal cells share a string.
type textColumn struct {
	text      []string
	distinct  []cell         // in order of appearance
	byRawText map[string]int // the index of each in distinct
	suspects  []suspect      // every cell that may be missing
	// decode turns a cell, as its file has it, into its text and says whether it is a number.
	decode func(raw []byte) cell
}

func newTextColumn(decode func(raw []byte) cell) *textColumn {
	return &textColumn{byRawText: map[string]int{}, decode: decode}
}

func (t *textColumn) add(raw []byte, place int) {
	index, seen := t.byRawText[string(raw)]
	if !seen {
		c := t.decode(raw)
		c.mayBeGap = rows.IsMissing(c.text) || isWordOrMissing(c.text)
		c.row = len(t.text) + 1
		c.place = place
		index = len(t.distinct)
		t.byRawText[string(raw)] = index
		t.distinct = append(t.distinct, c)
	}
	c := t.distinct[index]
	t.text = append(t.text, c.text)
	if c.mayBeGap {
		t.suspects = append(t.suspects, suspect{text: c.text, place: place})
	}
}

// interpret returns the column's contents, given what came of reading it as numbers.
// errorAt puts the place of a cell before an error.
func (t *textColumn) interpret(
	f *file, asNumbers contents, errorAt func(cell, error) error,
) contents {
	hasWords := slices.ContainsFunc(t.distinct, isWord)
	hasPlus := slices.ContainsFunc(t.distinct, func(c cell) bool { return c.text == "+" })
	isLabel := func(text string) bool {
		return (hasWords && isWordOrMissing(text)) || (hasPlus && text == "-")
	}
	for _, c := range t.distinct {
		if !c.mayBeGap || isLabel(c.text) {
			continue
		}
		gaps := &gapError{error: errorAt(c, missingError(c.text)), file: f, rows: len(t.text)}
		for _, s := range t.suspects {
			if !isLabel(s.text) {
				gaps.places = append(gaps.places, s.place)
			}
		}
		return contents{err: gaps}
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

func isWord(c cell) bool { return !c.isNumber && !c.mayBeGap }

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
