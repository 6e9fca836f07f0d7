package chainfile

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"mixwell/internal/rows"
	"mixwell/internal/suggest"
)

var chainHeadings = []string{".chain", "chain", "chain__", "chains", "chain_id", "chainid", "chain_idx", "chain_index", "chain_num", "chain_number", "walker"}

// statistics are the sampler's own columns in tables from PyMC, ArviZ and Turing.
var statistics = strings.Fields(`diverging divergences numerical_error energy energy_error max_energy_error hamiltonian_energy
	hamiltonian_energy_error max_hamiltonian_energy_error step_size step_size_bar nom_step_size tree_depth n_steps is_accept
	acceptance_rate reached_max_treedepth index_in_trajectory largest_eigval smallest_eigval
	perf_counter_diff perf_counter_start process_time_diff`)

var arvizGroup = regexp.MustCompile(`^\('(?:posterior|sample_stats)', '(.+?)'[,)].*`)

var unnamedIndex = regexp.MustCompile(`(?i)^(|Unnamed: \d+|\.\.\.1)$`)

// plain reads a table with one row for each draw, as mixwell, R, pandas and spreadsheets write it.
func plain(_ string, r *rows.Reader) (*layout, error) {
	if err := oneRowPerDraw(r); err != nil {
		return nil, err
	}
	names := suggest.Names(r.Header, func(name string) string { return arvizGroup.ReplaceAllString(name, "$1") })
	for i := 0; r.Header == nil && i < r.Width(); i++ {
		names = append(names, fmt.Sprintf("V%d", i+1))
	}
	chain := find(names, chainHeadings...)
	counters := []string{".iteration", "iteration", "iterations", "iter", "iter__", "draw", ".draw", "draw__"}
	divergent := find(names, "diverging", "numerical_error")
	l := newLayout("table", r, names, func(column int, name string) bool {
		return column == chain || find(counters, name) >= 0 || unnamedIndex.MatchString(name) || divergent >= 0 && find(statistics, name) >= 0
	})
	if l.chain = chain; divergent >= 0 {
		l.divergent, l.energy = divergent, find(names, "energy", "hamiltonian_energy")
	}
	for _, name := range counters {
		if i := find(names, name); l.iteration < 0 && i >= 0 && len(r.Peek(i)) > 0 && !math.IsNaN(r.Peek(i)[0]) {
			l.iteration = i
		}
	}
	if i := find(names, "weights", "weight"); i == 0 || i > 0 && strings.EqualFold(names[i], "weights") {
		l.doubt = fmt.Errorf("it has a column %s, and weighted rows are not a Markov chain: if that is a variable, name the variables with --var", names[i])
	}
	return l, nil
}

func oneRowPerDraw(r *rows.Reader) error {
	has := func(names ...string) bool { return find(r.Header, names...) >= 0 }
	label := find(r.Header, "variable", ".variable", "variables", "parameter", "parameters", "param", "name", "key", "term", "node")
	labelled := label >= 0 && label < len(r.Numeric) && !r.Numeric[label]
	textFirst := len(r.Numeric) > 0 && !r.Numeric[0] && find(r.Header, chainHeadings...) != 0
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
