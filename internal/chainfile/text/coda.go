package text

import (
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
	"mixwell/internal/rows"
)

// JAGS and BUGS write the CODA format. Each row holds an iteration and a value, and all of one
// variable's draws come before any of the next. An index file beside the chain files says which
// rows belong to each variable.

// The columns of a CODA chain file.
const (
	codaIterationColumn = 0
	codaValueColumn     = 1
	codaWidth           = 2
)

var (
	// codaSuffix matches the end of a chain file's name, such as chain1.txt or 2.out.
	codaSuffix = regexp.MustCompile(`(?i)(chain)?\d*\.\w+(\.gz)?$`)
	// codaIndexLine matches a variable's name, and the numbers of its first and last rows.
	codaIndexLine = regexp.MustCompile(`^"?(.+?)"?[\s,;]+(\d+)[\s,;]+(\d+)$`)
)

// codaStem returns the part of a chain file's path that it shares with its index.
func codaStem(path string) string { return codaSuffix.ReplaceAllString(path, "") }

// codaIndex says where each variable's rows are in a chain file.
type codaIndex []codaEntry

type codaEntry struct {
	name     string
	firstRow int // from 0
	length   int
}

// findCODAIndex returns the index that goes with a file, or nil if the file is not CODA.
func findCODAIndex(path string, table *rows.Reader) (codaIndex, error) {
	if table.Header != nil || table.Width() != codaWidth {
		return nil, nil
	}
	if !allWhole(table.PeekColumn(codaIterationColumn)) {
		return nil, nil
	}
	indexPath, text, err := readFirstExisting(codaIndexPaths(path)...)
	if indexPath == "" || err != nil {
		return nil, err
	}
	return parseCODAIndex(indexPath, text)
}

// codaIndexPaths returns the paths that a chain file's index may have, with the likeliest first.
func codaIndexPaths(path string) []string {
	stem := codaStem(path)
	if IsPooledByJAGS(path) {
		return []string{stem + jagsPooledIndex}
	}
	return []string{
		strings.TrimSuffix(path, filepath.Ext(path)) + ".ind",
		stem + "index.txt",
		stem + "Index.txt",
		stem + ".ind",
	}
}

func parseCODAIndex(path, text string) (codaIndex, error) {
	index := codaIndex{}
	for i, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		match := codaIndexLine.FindStringSubmatch(rows.DecodeName([]byte(line)))
		if match == nil {
			return nil, fmt.Errorf("line %d of %s is not a name and two line numbers", i+1, path)
		}
		// These are digits, so the only error is an overflow, which the check below catches.
		first, _ := strconv.Atoi(match[2])
		last, _ := strconv.Atoi(match[3])
		if first < 1 || last < first || last > math.MaxInt32 {
			return nil, fmt.Errorf("line %d of %s has impossible line numbers", i+1, path)
		}
		entry := codaEntry{name: match[1], firstRow: first - 1, length: last - first + 1}
		index = append(index, entry)
	}
	return index, nil
}

// layout returns the layout of a table that would have one column for each entry of the index.
func (index codaIndex) layout() *layout {
	var names []string
	for _, entry := range index {
		names = append(names, entry.name)
	}
	l := newLayout("CODA", new(rows.Reader), names)
	for i := range l.columns {
		l.columns[i].wanted = true
	}
	return l
}

// readCODA reads the file as one chain.
func (r *reader) readCODA(index codaIndex) error {
	l := index.layout()
	chosen, err := l.chooseColumns(r.in)
	if err != nil {
		return err
	}
	variables := chosen.variables
	length := index[variables[0].columns[0]].length
	var firstRows []int // of each variable
	rowsNeeded := 0
	for _, v := range variables {
		entry := index[v.columns[0]]
		if entry.length != length {
			return fmt.Errorf("%s has %d draws but %s has %d: "+
				"use --var to pick variables that were monitored alike",
				v.name, entry.length, variables[0].name, length)
		}
		firstRows = append(firstRows, entry.firstRow)
		rowsNeeded = max(rowsNeeded, entry.firstRow+length)
	}
	// A statistic that was monitored at other iterations cannot stand beside the variables.
	chosen.keptStatistics = slices.DeleteFunc(chosen.keptStatistics, func(column int) bool {
		return index[column].length != length
	})
	for _, column := range chosen.keptStatistics {
		rowsNeeded = max(rowsNeeded, index[column].firstRow+length)
	}
	r.declare(l, chosen)

	values, err := readCODAValues(r.table, rowsNeeded)
	if err != nil {
		return err
	}
	var block draws.Block
	for draw := range length {
		for _, firstRow := range firstRows {
			block.Values = append(block.Values, values[firstRow+draw])
		}
		for _, column := range chosen.keptStatistics {
			block.Statistics = append(block.Statistics, values[index[column].firstRow+draw])
		}
	}
	r.out.Add(format.Chain{}, block)
	return nil
}

// readCODAValues returns the value in each of the first count rows.
func readCODAValues(table *rows.Reader, count int) ([]float64, error) {
	var values []float64
	for len(values) < count {
		cells, err := table.Next()
		if errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("it ends after %d rows, but its index promises %d",
				len(values), count)
		}
		if err != nil {
			return nil, err
		}
		x, cellErr := table.NumberAt(cells, codaValueColumn)
		widthErr := table.CheckWidth(cells, codaWidth)
		if err := errors.Join(cellErr, widthErr); err != nil {
			return nil, err
		}
		values = append(values, x)
	}
	return values, nil
}
