package text

import (
	"fmt"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/words"
)

// describe turns a layout into what the Output is told about the file.
func (l *layout) describe(chosen chosenColumns) format.Columns {
	nonVariables := l.withRole(
		roleChain, roleCounter, roleWeight, roleStatistic, roleText, roleSkipped)
	nonVariables = append(nonVariables, l.namedEmptyColumns()...)
	return format.Columns{
		Writer:       l.writer,
		Variables:    variableNames(chosen.variables),
		Statistics:   l.columnNames(chosen.keptStatistics),
		Energetic:    l.statistics.energetic(),
		Ensemble:     l.isEnsemble,
		NonVariables: l.columnNames(nonVariables),
		RolesNote:    l.rolesNote(),
		Burnin:       l.burnin,
		Warmup:       l.warmup,
		LogDensities: l.logDensities(),
		Tentative:    l.tentative,
		Origin:       l.origin,

		RolesAreFixed: l.rolesKnown,
	}
}

// rolesNote says in one line what each column that is not a variable was taken for.
func (l *layout) rolesNote() string {
	var sentences []string
	add := func(title string, items []string) {
		if len(items) > 0 {
			sentences = append(sentences, title+": "+shortList(items)+".")
		}
	}
	add("Chains", l.chainSources())
	add("Counters", l.displayNames(roleCounter))
	add("Weights", l.displayNames(roleWeight))
	add("Sampler statistics", l.displayNames(roleStatistic))
	add("Skipped, as text", l.displayNames(roleText))
	add("Skipped, as not the posterior's draws", l.displayNames(roleSkipped))
	add("Skipped, as empty", l.columnNames(l.namedEmptyColumns()))
	return strings.Join(sentences, " ")
}

// chainSources lists, for the user, everything that divides the table into chains.
func (l *layout) chainSources() []string {
	sources := l.displayNames(roleChain)
	if l.walkers > 0 && !l.chainsFixed {
		sources = append(sources, words.Count(l.walkers)+" walkers that take turns, row by row")
	}
	if l.sideBySide != nil {
		chains := len(l.sideBySide[0])
		sources = append(sources, fmt.Sprintf("%d side by side, by their headings", chains))
	}
	return sources
}

// namedEmptyColumns returns the empty columns that have a heading. The others are only stray
// separators, and are not worth a mention.
func (l *layout) namedEmptyColumns() []int {
	var indices []int
	for _, i := range l.withRole(roleEmpty) {
		if !l.columns[i].unnamed {
			indices = append(indices, i)
		}
	}
	return indices
}

// displayName names a column as the user sees it in the file: by its heading, or by its place.
func (l *layout) displayName(index int) string {
	if l.columns[index].unnamed {
		return fmt.Sprintf("column %d", index+1)
	}
	return l.columns[index].name
}

// displayNames names the columns that have a role. A vector's elements are named once, as y[*].
func (l *layout) displayNames(r role) []string {
	var names []string
	previousVector := ""
	for _, i := range l.withRole(r) {
		vector, _, isElement := strings.Cut(l.columns[i].name, "[")
		if isElement && vector == previousVector && len(names) > 0 {
			names[len(names)-1] = vector + "[*]"
			continue
		}
		names = append(names, l.displayName(i))
		previousVector = vector
	}
	return names
}

// shortList joins items with commas. If there are very many, it counts the rest.
func shortList(items []string) string {
	const maxShown = 30
	if len(items) <= maxShown {
		return strings.Join(items, ", ")
	}
	shown := strings.Join(items[:maxShown], ", ")
	return shown + " and " + words.Count(len(items)-maxShown) + " more"
}
