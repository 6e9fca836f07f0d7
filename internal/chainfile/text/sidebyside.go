package text

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var (
	// chain1, mu_chain2, "chain:3.mu" (rstan) and walker_4
	chainInHeading = regexp.MustCompile(`(?i)^(.*?)[ ._:(\[-]*(?:chain|walker|run)[ ._:#-]*(\d+)[ ._:)\]-]*(.*)$`)
	// 1.mu, as R spreads out an array of iterations, chains and variables
	numberBeforeName = regexp.MustCompile(`^()X?(\d+)\.(\pL.*)$`)
)

// splitSideBySide takes the number of a chain out of a heading, and leaves the
// variable's name. The number is empty if there is none.
func splitSideBySide(heading string) (name, chain string) {
	for _, pattern := range []*regexp.Regexp{chainInHeading, numberBeforeName} {
		if parts := pattern.FindStringSubmatch(heading); parts != nil {
			return cmp.Or(strings.Trim(parts[1]+"_"+parts[3], "_"), "x"), parts[2]
		}
	}
	return heading, ""
}

// findSideBySide looks for a table that has a column for each variable in each chain.
// Only the headings can show that: the values of chains and of variables look alike.
func (t *teller) findSideBySide() error {
	if !t.chainsAreOpen() {
		return nil
	}
	var names, chains []string
	variables, columns := t.having(asVariable), map[[2]string]int{}
	for _, i := range variables {
		name, chain := splitSideBySide(t.columns[i].name)
		if chain == "" || t.columns[i].vouched {
			return nil
		}
		if !slices.Contains(chains, chain) {
			chains = append(chains, chain)
		}
		if chain == chains[0] {
			names = append(names, name)
		}
		columns[[2]string{name, chain}] = i
	}
	if len(chains) < 2 || len(names)*len(chains) != len(variables) || len(columns) != len(variables) {
		return nil
	}
	grid := make([][]int, len(names))
	for v, name := range names {
		for _, chain := range chains {
			i, found := columns[[2]string{name, chain}]
			if !found {
				return nil
			}
			grid[v] = append(grid[v], i)
		}
	}
	t.sideBySide, t.padded = grid, true
	t.notes = append(t.notes, "If those columns are separate variables, add --chain-column none.")
	return nil
}
