package chainfile

import (
	"math"
	"slices"

	"mixwell/internal/draws"
)

// statisticsOf returns the named statistics from one of the file's blocks, row by row. Files need
// not have the same statistics: the record has those of the first, and any that another lacks
// are NaN there.
func (f *File) statisticsOf(block draws.Block, names []string) []float64 {
	own := f.columns.Statistics
	if slices.Equal(own, names) {
		return block.Statistics
	}
	rows := len(block.Values) / len(f.columns.Variables)
	values := slices.Repeat([]float64{math.NaN()}, rows*len(names))
	for to, name := range names {
		from := slices.Index(own, name)
		if from < 0 {
			continue
		}
		for row := range rows {
			values[row*len(names)+to] = block.Statistics[row*len(own)+from]
		}
	}
	return values
}
