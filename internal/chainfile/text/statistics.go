package text

import (
	"math"
	"slices"
	"strings"

	"mixwell/internal/draws"
	"mixwell/sampler"
)

// logDensityName is the heading of the one sampler statistic that is summarised like a variable.
const logDensityName = "lp__"

// statisticColumns are the indices of the columns that say how each draw came about. Any of them
// may be noColumn.
type statisticColumns struct {
	divergent       int
	energy          int
	acceptance      int // the probability of acceptance
	treeDepth       int
	reachedMaxDepth int // a flag that some writers give as well as the depth

	maxDepth int // not a column, but the tree depth at which NUTS stops a trajectory
}

// energetic reports whether there are divergences or energies, as from Hamiltonian Monte Carlo.
func (s statisticColumns) energetic() bool {
	return s.divergent != noColumn || s.energy != noColumn
}

// uses reports whether moveOf may need a column. That cannot wait for the table to be known as
// energetic, because its column of divergences may be found only after the rows have been read.
func (s statisticColumns) uses(column int) bool {
	used := []int{s.divergent, s.energy, s.acceptance, s.treeDepth, s.reachedMaxDepth}
	return slices.Contains(used, column)
}

// moveOf gathers the sampler's statistics from a row.
func (l *layout) moveOf(row []float64) draws.Move {
	s := &l.statistics
	isAtMaxDepth := l.valueAt(row, s.treeDepth) == float64(s.maxDepth)
	return draws.Move{
		Accepted:  true,
		Divergent: l.valueAt(row, s.divergent) > 0,
		Energy:    l.valueAt(row, s.energy),
		LogAccept: math.Log(l.valueAt(row, s.acceptance)),
		Saturated: isAtMaxDepth || l.valueAt(row, s.reachedMaxDepth) > 0,
	}
}

// numericStatistics returns the columns of statistics that can be shown as variables are.
func (l *layout) numericStatistics() []int {
	return slices.DeleteFunc(l.withRole(roleStatistic), func(i int) bool {
		return l.columns[i].startsWithText && i != l.statistics.divergent
	})
}

// statisticsAndLogDensity adds lp__, which is one more statistic if --var leaves it out.
func (l *layout) statisticsAndLogDensity() []int {
	columns := l.numericStatistics()
	logDensity := l.find(logDensityName)
	if logDensity != noColumn && l.columns[logDensity].role == roleVariable {
		return slices.Insert(columns, 0, logDensity)
	}
	return columns
}

// statisticsBeside returns all the statistics that have been read, and are not among the variables.
func (l *layout) statisticsBeside(variables []string) []int {
	return slices.DeleteFunc(l.statisticsAndLogDensity(), func(i int) bool {
		return !l.columns[i].isRead() || slices.Contains(variables, l.columns[i].name)
	})
}

// findStanStatistics finds the statistics that have Stan's names, which no variable can have.
func (l *layout) findStanStatistics() {
	l.statistics = statisticColumns{
		divergent:       l.find("divergent__", "n_divergent__"),
		energy:          l.find("energy__"),
		acceptance:      l.find("accept_stat__"),
		treeDepth:       l.find("treedepth__"),
		reachedMaxDepth: noColumn,
		maxDepth:        sampler.DefaultMaxDepth,
	}
}

// nutsStatisticNames are what PyMC, Turing, NumPyro and Stan record of each draw, besides its
// divergence and energy. Their values look like any draws, so they are recognised by name, and
// only in a table that also has divergences.
var nutsStatisticNames = strings.Fields(`
	divergences energy_error max_energy_error hamiltonian_energy_error
	max_hamiltonian_energy_error step_size step_size_bar nom_step_size tree_depth n_steps is_accept
	acceptance_rate reached_max_treedepth index_in_trajectory largest_eigval smallest_eigval
	perf_counter_diff perf_counter_start process_time_diff
	num_steps accept_prob mean_accept_prob adapt_state.step_size
	accept_stat stepsize treedepth n_leapfrog`)

func isNUTSStatisticName(name string) bool {
	snakeCase := strings.ReplaceAll(strings.ToLower(name), " ", "_")
	return slices.Contains(nutsStatisticNames, snakeCase)
}

func isEnergyName(name string) bool {
	folded := foldName(name)
	return folded == "energy" || folded == "hamiltonianenergy"
}

// mayBeStatisticName reports whether findStatistics may need the values of a column of that name.
func mayBeStatisticName(name string) bool {
	return isEnergyName(name) || isNUTSStatisticName(name) || name == "lp"
}

// mayBeStatistic reports whether a column is a statistic, or findStatistics may take it for one.
func (l *layout) mayBeStatistic(index int) bool {
	c := &l.columns[index]
	if c.role == roleStatistic {
		return true
	}
	hasItsName := isEnergyName(c.name) || isNUTSStatisticName(c.name) || isDivergenceName(c.name)
	holdsDivergences := func(other column) bool { return isDivergenceName(other.name) }
	return !l.rolesKnown && hasItsName && slices.ContainsFunc(l.columns, holdsDivergences)
}

// findStatistics finds the sampler's own columns, in a table that does not mark them as Stan does.
// It looks for the others only if there is a column of divergences, which holds only 0 and 1.
func (inf *inference) findStatistics() {
	if inf.statistics.divergent != noColumn {
		return
	}
	columns := slices.DeleteFunc(inf.withRole(roleVariable), func(i int) bool {
		return inf.columns[i].knownVariable
	})
	divergent := firstColumn(columns, func(i int) bool {
		return isDivergenceName(inf.columns[i].name) && inf.isZeroOrOne(i)
	})
	if divergent == noColumn {
		return
	}
	inf.statistics.divergent = divergent
	inf.columns[divergent].role = roleStatistic

	for _, i := range columns {
		if isNUTSStatisticName(inf.columns[i].name) {
			inf.columns[i].role = roleStatistic
		}
	}
	inf.statistics.treeDepth = inf.find("tree_depth", "treedepth")
	inf.statistics.reachedMaxDepth = inf.find("reached_max_treedepth")

	energy := firstColumn(columns, func(i int) bool { return isEnergyName(inf.columns[i].name) })
	if energy == noColumn || !inf.mayBeHamiltonian(energy) {
		return
	}
	inf.statistics.energy = energy
	// If the divergences are the only other statistic, the energy could be a parameter of the
	// model. It then stays a variable as well.
	if len(inf.withRole(roleStatistic)) > 1 {
		inf.columns[energy].role = roleStatistic
	}
}

// firstColumn returns the first of the column indices that matches, or noColumn.
func firstColumn(columns []int, matches func(index int) bool) int {
	for _, i := range columns {
		if matches(i) {
			return i
		}
	}
	return noColumn
}

// findMaxDepth raises the limit on the tree depth, if the table shows that it was set higher.
func (inf *inference) findMaxDepth() {
	const maxPlausibleDepth = 64
	column := inf.statistics.treeDepth
	if column == noColumn || !inf.columns[column].isRead() {
		return
	}
	deepest := slices.Max(inf.columnValues(column))
	if deepest > float64(inf.statistics.maxDepth) && deepest <= maxPlausibleDepth {
		inf.statistics.maxDepth = int(deepest)
	}
}

func (inf *inference) isZeroOrOne(column int) bool {
	if !inf.columns[column].isRead() {
		return false
	}
	isOther := func(x float64) bool { return x != 0 && x != 1 }
	return !slices.ContainsFunc(inf.columnValues(column), isOther)
}

// mayBeHamiltonian checks a column of energies against the log density, if the table has that.
// The Hamiltonian plus the log density is the kinetic energy, which is never negative.
func (inf *inference) mayBeHamiltonian(energyColumn int) bool {
	const tolerance = 1e-3 // the file has rounded numbers
	logDensityColumn := inf.find("lp")
	if logDensityColumn == noColumn || !inf.columns[logDensityColumn].isRead() {
		return true
	}
	logDensities := inf.columnValues(logDensityColumn)
	for row, energy := range inf.columnValues(energyColumn) {
		kinetic := energy + logDensities[row]
		if kinetic < -tolerance*(1+math.Abs(energy)) {
			return false
		}
	}
	return true
}
