package text

import (
	"math"
	"slices"
	"strings"

	"mixwell/internal/draws"
	"mixwell/sampler"
)

// logDensityName is the one statistic that is also summarised.
const logDensityName = "lp__"

// statistics are the columns that say how each draw came about. Any may be none.
type statistics struct {
	divergent, energy, accepted int
	depth, maxDepth             int // a path is cut short at maxDepth
	saturated                   int // says so directly
}

func (s statistics) energetic() bool { return s.divergent != none || s.energy != none }

func (s statistics) usesStatistic(column int) bool {
	return s.energetic() && slices.Contains([]int{s.divergent, s.energy, s.accepted, s.depth, s.saturated}, column)
}

func (l *layout) move(row []float64) draws.Move {
	return draws.Move{
		Accepted:  true,
		Divergent: l.value(row, l.divergent) > 0,
		Energy:    l.value(row, l.energy),
		LogAccept: math.Log(l.value(row, l.accepted)),
		Saturated: l.value(row, l.depth) == float64(l.maxDepth) || l.value(row, l.saturated) > 0,
	}
}

// findStanStatistics finds those that have Stan's names, which no variable can have.
func (l *layout) findStanStatistics() {
	l.statistics = statistics{
		divergent: l.find("divergent__", "n_divergent__"), energy: l.find("energy__"),
		accepted: l.find("accept_stat__"), depth: l.find("treedepth__"),
		maxDepth: sampler.DefaultMaxDepth, saturated: none,
	}
}

// nutsRecord is what PyMC, Turing, NumPyro and Stan record of each draw, besides its divergence and energy.
// Their values look like any draws, so only their names and their company can tell them.
var nutsRecord = strings.Fields(`divergences energy_error max_energy_error hamiltonian_energy_error
	max_hamiltonian_energy_error step_size step_size_bar nom_step_size tree_depth n_steps is_accept
	acceptance_rate reached_max_treedepth index_in_trajectory largest_eigval smallest_eigval
	perf_counter_diff perf_counter_start process_time_diff
	num_steps accept_prob mean_accept_prob accept_stat stepsize treedepth n_leapfrog`)

func inNUTSRecord(name string) bool {
	return slices.Contains(nutsRecord, strings.ReplaceAll(strings.ToLower(name), " ", "_"))
}

func namesEnergy(name string) bool {
	return letters(name) == "energy" || letters(name) == "hamiltonianenergy"
}

// namesStatistic reports whether findStatistics may need a column's values.
func namesStatistic(name string) bool {
	return namesEnergy(name) || inNUTSRecord(name) || name == "lp"
}

// findStatistics finds the sampler's own columns, in a table that does not mark them.
// A column of divergences, which holds only 0 and 1, is the sign that there are any.
func (t *teller) findStatistics() error {
	if t.divergent != none {
		return nil
	}
	variables := slices.DeleteFunc(t.having(asVariable), func(i int) bool { return t.columns[i].vouched })
	first := func(named func(string) bool) int {
		if k := slices.IndexFunc(variables, func(i int) bool { return named(t.columns[i].name) }); k >= 0 {
			return variables[k]
		}
		return none
	}
	for _, i := range variables {
		if t.divergent == none && namesDivergence(t.columns[i].name) && t.isFlag(i) {
			t.divergent, t.columns[i].role = i, asStatistic
		}
	}
	if t.divergent == none {
		return nil
	}
	for _, i := range variables {
		if inNUTSRecord(t.columns[i].name) {
			t.columns[i].role = asStatistic
		}
	}
	t.depth, t.saturated = t.find("tree_depth", "treedepth"), t.find("reached_max_treedepth")
	if energy := first(namesEnergy); energy != none && t.mayBeHamiltonian(energy) {
		t.energy = energy
		// Without the rest of the record it could be a parameter, so it is judged as one too.
		if len(t.having(asStatistic)) > 1 {
			t.columns[energy].role = asStatistic
		}
	}
	return nil
}

// findDepthLimit raises the usual limit to the greatest depth that any path has.
func (t *teller) findDepthLimit() error {
	if t.depth != none && t.columns[t.depth].slot != none {
		if deepest := slices.Max(t.values(t.depth)); deepest > float64(t.maxDepth) && deepest <= 64 {
			t.maxDepth = int(deepest)
		}
	}
	return nil
}

func (t *teller) isFlag(column int) bool {
	return t.columns[column].slot != none &&
		!slices.ContainsFunc(t.values(column), func(x float64) bool { return x != 0 && x != 1 })
}

// mayBeHamiltonian reports whether an energy is never below minus the log density, if that is given.
func (t *teller) mayBeHamiltonian(energy int) bool {
	logDensity := t.find("lp")
	if logDensity == none || t.columns[logDensity].slot == none {
		return true
	}
	logs := t.values(logDensity)
	for i, x := range t.values(energy) {
		const rounding = 1e-3
		if x+logs[i] < -rounding*(1+math.Abs(x)) {
			return false
		}
	}
	return true
}
