package text

import (
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
	"mixwell/internal/rows"
)

// JAGS and BUGS write CODA: rows of an iteration and a value, with all of one variable's
// draws before any of the next. An index beside the chains says where each variable lies.

var (
	codaSuffix = regexp.MustCompile(`(?i)(chain)?\d*\.\w+(\.gz)?$`)
	codaEntry  = regexp.MustCompile(`^"?(.+?)"?[\s,;]+(\d+)[\s,;]+(\d+)$`)
	// jagsPooled is where JAGS puts what it monitors over all chains together, such as pD.
	jagsPooled = regexp.MustCompile(`chain0\.txt(\.gz)?$`)
)

func codaStem(path string) string { return codaSuffix.ReplaceAllString(path, "") }

// codaIndex is where each variable's rows lie in a chain file.
type codaIndex struct {
	names           []string
	firsts, lengths []int
}

// findCODAIndex returns the index that goes with a file, or nil if it is not CODA.
func findCODAIndex(path string, table *rows.Reader) (*codaIndex, error) {
	if table.Header != nil || table.Width() != 2 || !allWhole(table.PeekColumn(0)) {
		return nil, nil
	}
	stem := codaStem(path)
	candidates := []string{
		strings.TrimSuffix(path, filepath.Ext(path)) + ".ind", stem + "index.txt", stem + "Index.txt", stem + ".ind",
	}
	if IsPooledByJAGS(path) {
		candidates = []string{stem + "index0.txt"}
	}
	indexPath, text, err := readBeside(candidates...)
	if indexPath == "" || err != nil {
		return nil, err
	}
	return parseCODAIndex(indexPath, text)
}

func parseCODAIndex(path, text string) (*codaIndex, error) {
	index := new(codaIndex)
	for i, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		match := codaEntry.FindStringSubmatch(rows.DecodeName([]byte(line)))
		if match == nil {
			return nil, fmt.Errorf("line %d of %s is not a name and two line numbers", i+1, path)
		}
		first, _ := strconv.Atoi(match[2])
		last, _ := strconv.Atoi(match[3])
		if first < 1 || last < first || last > math.MaxInt32 {
			return nil, fmt.Errorf("line %d of %s has impossible line numbers", i+1, path)
		}
		index.names = append(index.names, match[1])
		index.firsts, index.lengths = append(index.firsts, first-1), append(index.lengths, last-first+1)
	}
	return index, nil
}

func (r *reader) readCODA(index *codaIndex) error {
	l := newLayout("CODA", new(rows.Reader), index.names)
	for i := range l.columns {
		l.columns[i].wanted = true
	}
	variables, err := l.chooseVariables(r.in)
	if err != nil {
		return err
	}
	needed, length := 0, index.lengths[variables[0].columns[0]]
	for _, v := range variables {
		i := v.columns[0]
		if index.lengths[i] != length {
			return fmt.Errorf("%s has %d draws but %s has %d: use --var to pick variables that were monitored alike",
				v.name, index.lengths[i], variables[0].name, length)
		}
		needed = max(needed, index.firsts[i]+length)
	}
	r.announce(l, variables)
	values, err := readCODAValues(r.table, needed)
	if err != nil {
		return err
	}
	var block draws.Block
	for draw := range length {
		for _, v := range variables {
			block.Values = append(block.Values, values[index.firsts[v.columns[0]]+draw])
		}
	}
	r.out.Add(format.Chain{}, block)
	return nil
}

func readCODAValues(table *rows.Reader, needed int) (values []float64, err error) {
	for len(values) < needed {
		cells, err := table.Next()
		if errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("it ends after %d rows, but its index promises %d", len(values), needed)
		}
		if err != nil {
			return nil, err
		}
		x, err := table.NumberAt(cells, 1)
		if err = errors.Join(err, table.CheckWidth(cells, 2)); err != nil {
			return nil, err
		}
		values = append(values, x)
	}
	return values, nil
}
