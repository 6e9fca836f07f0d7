package text

import (
	"fmt"
	"strings"

	"mixwell/internal/words"
)

// account says in a line what became of every column that is not a variable.
func (l *layout) account() string {
	var parts []string
	add := func(heading string, items []string) {
		if len(items) > 0 {
			parts = append(parts, heading+": "+listOf(items)+".")
		}
	}
	chains := l.headings(asChain)
	if l.walkers > 0 {
		chains = append(chains, words.Count(l.walkers)+" walkers that take turns, row by row")
	}
	if l.sideBySide != nil {
		chains = append(chains, fmt.Sprintf("%d side by side, by their headings", len(l.sideBySide[0])))
	}
	add("Chains", chains)
	add("Counters", l.headings(asCounter))
	add("Weights", l.headings(asWeight))
	add("Sampler statistics", l.headings(asStatistic))
	add("Skipped, as text", l.headings(asText))
	add("Skipped, as not the posterior's draws", l.headings(asSkipped))
	var empty []string
	for _, i := range l.having(asEmpty) {
		if !l.columns[i].unnamed {
			empty = append(empty, l.columns[i].name)
		}
	}
	add("Skipped, as empty", empty)
	return strings.Join(parts, " ")
}

// heading names a column as the user sees it in the file.
func (l *layout) heading(i int) string {
	if l.columns[i].unnamed {
		return fmt.Sprintf("column %d", i+1)
	}
	return l.columns[i].name
}

// headings names the columns that have a role. A vector's elements are named once, together.
func (l *layout) headings(r role) (headings []string) {
	previous := ""
	for _, i := range l.having(r) {
		vector, _, isElement := strings.Cut(l.columns[i].name, "[")
		if isElement && vector == previous && len(headings) > 0 {
			headings[len(headings)-1] = vector + "[*]"
			continue
		}
		headings, previous = append(headings, l.heading(i)), vector
	}
	return headings
}

func listOf(items []string) string {
	const most = 30
	if len(items) > most {
		return strings.Join(items[:most], ", ") + " and " + words.Count(len(items)-most) + " more"
	}
	return strings.Join(items, ", ")
}
