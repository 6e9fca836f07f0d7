package chainfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"mixwell/internal/rows"
)

var (
	codaSuffix = regexp.MustCompile(`(?i)(chain)?\d*\.\w+(\.gz)?$`)
	codaEntry  = regexp.MustCompile(`^"?(.+?)"?[\s,;]+(\d+)[\s,;]+(\d+)$`)
)

// errCompanion marks a file that goes with chain files, and is passed over when named beside them.
var errCompanion = errors.New("it only describes chain files: name those instead")

// coda reads the output of JAGS and BUGS, which has all of one variable's draws before any of the next.
func coda(path string, r *rows.Reader) (*layout, error) {
	if r.Header != nil || r.Width() != 2 || !counts(r.Peek(0)) {
		return nil, nil
	}
	stem := codaSuffix.ReplaceAllString(path, "")
	for _, index := range []string{strings.TrimSuffix(path, filepath.Ext(path)) + ".ind", stem + "index.txt", stem + "Index.txt", stem + ".ind"} {
		text, err := rows.ReadText(index, rows.MaxLine)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		return codaLayout(index, text)
	}
	if len(r.Peek(0)) < 3 {
		return nil, nil
	}
	return nil, fmt.Errorf("it looks like a CODA chain, but there is no index %sindex.txt: add that file, or a header row if this is a plain table", stem)
}

// companion reports whether a file is by its name a CODA index or a list of GetDist names.
func companion(path string) bool {
	path = strings.ToLower(path)
	return strings.HasSuffix(path, "index.txt") || strings.HasSuffix(path, ".ind") || strings.HasSuffix(path, ".paramnames")
}

func codaLayout(index, text string) (*layout, error) {
	var names []string
	var firsts, lengths []int
	number := 0
	for line := range strings.Lines(text) {
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		match := codaEntry.FindStringSubmatch(strings.TrimSpace(line))
		if match == nil {
			return nil, fmt.Errorf("line %d of %s is not a name and two line numbers", number, index)
		}
		first, _ := strconv.Atoi(match[2])
		last, _ := strconv.Atoi(match[3])
		if first < 1 || last < first || last > math.MaxInt32 {
			return nil, fmt.Errorf("line %d of %s has impossible line numbers", number, index)
		}
		names, firsts, lengths = append(names, match[1]), append(firsts, first-1), append(lengths, last-first+1)
	}
	l := newLayout("CODA", new(rows.Reader), names, func(int, string) bool { return false })
	l.readAll = func(p *parser) error { return readCoda(p, firsts, lengths) }
	return l, nil
}

func readCoda(p *parser, firsts, lengths []int) error {
	needed, length := 0, lengths[p.variables[0].column]
	for _, v := range p.variables {
		if needed = max(needed, firsts[v.column]+length); lengths[v.column] != length {
			return fmt.Errorf("%s has %d draws but %s has %d: use --var to pick variables that were monitored alike", v.name, lengths[v.column], p.variables[0].name, length)
		}
	}
	var values []float64
	for len(values) < needed {
		cells, err := p.table.Next()
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("it ends after %d rows, but its index promises %d", len(values), needed)
		}
		if err != nil {
			return err
		}
		x, err := p.table.Cell(cells, 1)
		if err = errors.Join(err, p.table.CheckWidth(cells, 2)); err != nil {
			return err
		}
		values = append(values, x)
	}
	chain := p.chainFor(nil)
	for i := range length {
		for _, v := range p.variables {
			chain.block.Values = append(chain.block.Values, values[firsts[v.column]+i])
		}
	}
	p.rows, p.pending.finished = length, true
	return nil
}
