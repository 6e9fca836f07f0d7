package chainfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strings"

	"mixwell/internal/rows"
)

var getDistName = regexp.MustCompile(`[._]\d+\.txt$`)

var chainSuffix = regexp.MustCompile(`([._]\d+)?\.\w+(\.gz)?$`)

// getDist reads the chains of Cobaya, GetDist, CosmoMC and MontePython: a weight, minus the log posterior, then the variables.
func getDist(path string, r *rows.Reader) (*layout, error) {
	names, format := r.Header, "Cobaya"
	if find(names, "weight") != 0 || find(names, "minuslogpost", "like", "post") != 1 {
		if names != nil || r.Width() < 3 {
			return nil, nil
		}
		sidecar := chainSuffix.ReplaceAllString(path, "") + ".paramnames"
		text, err := rows.ReadText(sidecar, rows.MaxLine)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, suspectWeights(r, path, sidecar)
		}
		if err != nil {
			return nil, err
		}
		names, format = []string{"weight", "minuslogpost"}, "GetDist"
		for line := range strings.Lines(text) {
			if fields := strings.Fields(line); len(fields) > 0 && fields[0][0] != '#' {
				names = append(names, strings.TrimSuffix(fields[0], "*")) // a star marks a derived value
			}
		}
		if len(names) != r.Width() {
			return nil, fmt.Errorf("it has %d columns after the weight and the posterior, but %s names %d", r.Width()-2, sidecar, len(names)-2)
		}
	}
	l := newLayout(format, r, names, func(column int, name string) bool {
		name = strings.ToLower(name)
		return column < 2 || strings.HasPrefix(name, "minuslogprior") || strings.HasPrefix(name, "chi2")
	})
	l.weight = 0
	return l, nil
}

// suspectWeights refuses a table that would be misread if its first column were weights.
func suspectWeights(r *rows.Reader, path, sidecar string) error {
	first, second := r.Peek(0), r.Peek(1)
	fractional := func(x float64) bool { return x != math.Trunc(x) }
	if !r.Aligned() || len(first) < 5 || counts(first) || slices.Min(first) <= 0 ||
		slices.ContainsFunc(first, fractional) && !getDistName.MatchString(path) || !slices.ContainsFunc(second, fractional) {
		return nil
	}
	return fmt.Errorf("its first column looks like GetDist weights, but there is no %s: add that file, or a header row if this is a plain table", sidecar)
}
