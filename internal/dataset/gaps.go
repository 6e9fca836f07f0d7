package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"mixwell/internal/suggest"
	"mixwell/internal/words"
)

// gapError is the error of a column that has missing cells. Its text is about the first.
type gapError struct {
	error
	file   *file
	rows   int   // in the column
	places []int // of all the missing cells
}

func (e *gapError) Unwrap() error { return e.error }

// ExplainGaps adds to the error for a missing cell. It says which of that file's rows have a gap
// in any of the named columns, and what to do. It returns any other error as it is.
func (s *Set) ExplainGaps(err error, names []string) error {
	first, isGap := errors.AsType[*gapError](err)
	if !isGap || first.rows == 1 {
		return err
	}
	places := slices.Clone(first.places)
	for _, name := range names {
		for _, c := range s.find(name) {
			if c.file != first.file {
				continue
			}
			other, isGap := errors.AsType[*gapError](c.contents().err)
			if isGap && other.rows == first.rows {
				places = append(places, other.places...)
			}
		}
	}
	slices.Sort(places)
	places = slices.Compact(places)

	if len(places) == 1 {
		return fmt.Errorf("%w. No other row has a gap in the columns in use: "+
			"remove this one, or fill it in", err)
	}
	where := "on lines "
	if first.file.isJSON {
		where = "at elements "
	}
	where += words.List(suggest.Names(places, strconv.Itoa))
	return fmt.Errorf("%w. %s of the %s have gaps in the columns in use, %s: "+
		"remove those rows, or fill them in",
		err, words.Count(len(places)), words.Plural(first.rows, "row"), where)
}
