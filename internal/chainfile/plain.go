package chainfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"mixwell/internal/rows"
)

var unnamedIndex = regexp.MustCompile(`(?i)^(|Unnamed: \d+|\.\.\.1)$`)

// plain reads a table with one row for each draw, as mixwell, R, pandas and spreadsheets write it.
func plain(_ string, r *rows.Reader) (*layout, error) {
	if err := oneRowPerDraw(r); err != nil {
		return nil, err
	}
	names := r.Header
	for i := 0; r.Header == nil && i < r.Width(); i++ {
		names = append(names, fmt.Sprintf("V%d", i+1))
	}
	chain := find(names, ".chain", "chain", "chain__")
	counters := []string{".iteration", "iteration", "iter", "iter__", "draw", ".draw", "draw__"}
	l := newLayout("table", r, names, func(column int, name string) bool {
		return column == chain || find(counters, name) >= 0 || unnamedIndex.MatchString(name)
	})
	l.chain, l.iteration = chain, find(names, counters...)
	if l.iteration >= 0 && l.iteration < len(r.Numeric) && !r.Numeric[l.iteration] {
		l.iteration = -1
	}
	return l, nil
}

func oneRowPerDraw(r *rows.Reader) error {
	has := func(names ...string) bool { return find(r.Header, names...) >= 0 }
	label := find(r.Header, "variable", ".variable", "parameter", "param", "name", "key", "term", "node")
	labelled := label >= 0 && label < len(r.Numeric) && !r.Numeric[label]
	textFirst := len(r.Numeric) > 0 && !r.Numeric[0] && find(r.Header, ".chain", "chain") != 0
	switch {
	case len(r.Numeric) > 0 && !slices.Contains(r.Numeric, true):
		return errors.New("it has no column of numbers, so it is not a table of draws")
	case has("mean") && has("sd", "stddev", "std") && (textFirst || has("rhat", "r_hat", "ess_bulk", "n_eff", "mcse")):
		return errors.New("it is a summary, with one row for each variable: give the draws themselves")
	case labelled && has("value", ".value", "estimate"):
		return fmt.Errorf("it is in long form, with one row for each value of %q: reshape it to one row for each draw", r.Header[label])
	case has(".log_weight", "log_weight"):
		return errors.New("its draws are weighted, so they are not a Markov chain: resample them first")
	case textFirst && (r.Header == nil || labelled && label == 0 || r.Width() > 20 && r.Width() > 4*len(r.Peek(1)) && len(r.Peek(1)) > 1):
		return errors.New("it seems to have one row for each variable: transpose it to one row for each draw")
	}
	return nil
}
