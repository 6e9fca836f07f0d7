package text

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// chainHeadings match the headings that have a chain's number in them. Each captures the text
// before the number, the number, and the text after it.
var chainHeadings = []*regexp.Regexp{
	// chain1, mu_chain2, walker_4, or RStan's chain:3.mu
	regexp.MustCompile(`(?i)^(.*?)[ ._:(\[-]*(?:chain|walker|run)[ ._:#-]*(\d+)[ ._:)\]-]*(.*)$`),
	// 1.mu or X1.mu, as R writes an array of iterations, chains and variables
	regexp.MustCompile(`^()X?(\d+)\.(\pL.*)$`),
}

// splitChainFromHeading splits a heading such as mu_chain2 into the variable's name and the
// chain's number. The number is empty if the heading has none.
func splitChainFromHeading(heading string) (name, chain string) {
	const defaultName = "x" // for a heading that only names the chain
	for _, pattern := range chainHeadings {
		match := pattern.FindStringSubmatch(heading)
		if match == nil {
			continue
		}
		before, number, after := match[1], match[2], match[3]
		name := strings.Trim(before+"_"+after, "_")
		return cmp.Or(name, defaultName), number
	}
	return heading, ""
}

// findSideBySideChains looks for a table that has a column for each variable in each chain.
// Only the headings can show that, since the values of chains and of variables look alike.
func (inf *inference) findSideBySideChains() {
	if !inf.chainsUndecided() {
		return
	}
	grid := inf.gridOfVariablesAndChains()
	if grid == nil {
		return
	}
	inf.sideBySide = grid
	inf.mayHavePadding = true // the chains may differ in length
	inf.addNote("If those columns are separate variables, add --chain-column none.")
}

// gridOfVariablesAndChains arranges the columns of draws by variable and then by chain. It returns
// nil unless there are several chains, and each has exactly one column for each variable.
func (l *layout) gridOfVariablesAndChains() [][]int {
	type place struct{ name, chain string }
	var names, chains []string
	columnAt := map[place]int{}
	columns := l.withRole(roleVariable)
	for _, i := range columns {
		name, chain := splitChainFromHeading(l.columns[i].name)
		if chain == "" || l.columns[i].knownVariable {
			return nil
		}
		if !slices.Contains(chains, chain) {
			chains = append(chains, chain)
		}
		if chain == chains[0] {
			names = append(names, name)
		}
		columnAt[place{name: name, chain: chain}] = i
	}
	hasDuplicates := len(columnAt) != len(columns)
	if len(chains) < 2 || hasDuplicates || len(names)*len(chains) != len(columns) {
		return nil
	}

	grid := make([][]int, len(names))
	for v, name := range names {
		for _, chain := range chains {
			i, found := columnAt[place{name: name, chain: chain}]
			if !found {
				return nil
			}
			grid[v] = append(grid[v], i)
		}
	}
	return grid
}
