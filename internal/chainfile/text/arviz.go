package text

import (
	"regexp"
	"slices"
	"strings"

	"mixwell/internal/rows"
)

// ArviZ's to_dataframe heads a column with a Python tuple, such as ('posterior', 'theta[0]',
// 'north'). The tuple holds the group, if there are several, then the name, then any labels.

// The groups that mixwell uses. Any others, such as log_likelihood, are skipped.
const (
	posteriorGroup  = "posterior"
	statisticsGroup = "sample_stats"
)

var (
	pythonTuple = regexp.MustCompile(`^\(['"].*,.*\)$`)
	// tupleItem has one capturing group for each way to write an item.
	tupleItem = regexp.MustCompile(
		`'((?:[^'\\]|\\.)*)'` + // 'north'
			`|"((?:[^"\\]|\\.)*)"` + // "it's"
			`|(?:np\.\w+\()?([^,\s()'"]+)\)?`) // 0 or np.int64(0)
)

// arvizLayout is the dialect of such tables. Only the posterior group holds variables.
func arvizLayout(_ string, table *rows.Reader) (*layout, error) {
	tuples := make([][]string, len(table.Header))
	for i, heading := range table.Header {
		tuples[i] = parseTuple(heading)
	}
	isTuple := func(items []string) bool { return items != nil }
	if !slices.ContainsFunc(tuples, isTuple) {
		return nil, nil
	}

	names, groups := arvizNamesAndGroups(table.Header, tuples)
	l := newLayout("ArviZ", table, names)
	for i, group := range groups {
		switch group {
		case "": // the role is left to be inferred
		case posteriorGroup:
			l.columns[i].knownVariable = true
		case statisticsGroup:
			l.columns[i].role = roleStatistic
		default:
			l.columns[i].role = roleSkipped
		}
	}
	// A group with more draws than the posterior leaves the posterior's cells empty.
	l.mayHavePadding = len(l.withRole(roleSkipped)) > 0
	l.statistics.divergent = l.find("sample_stats.diverging")
	l.statistics.energy = l.find("sample_stats.energy")
	l.statistics.treeDepth = l.find("sample_stats.tree_depth")
	l.statistics.reachedMaxDepth = l.find("sample_stats.reached_max_treedepth")
	return l, nil
}

// parseTuple returns the items of a heading that is a tuple, and nil for any other heading.
func parseTuple(heading string) []string {
	if !pythonTuple.MatchString(heading) {
		return nil
	}
	var items []string
	for _, match := range tupleItem.FindAllStringSubmatch(heading, -1) {
		items = append(items, match[1]+match[2]+match[3]) // two of the three are empty
	}
	return items
}

// arvizNamesAndGroups returns each column's name and group. The group is empty if the heading has
// none. Outside the posterior, the name begins with the group, as in sample_stats.energy.
func arvizNamesAndGroups(headings []string, tuples [][]string) (names, groups []string) {
	hasGroups := slices.ContainsFunc(tuples, func(items []string) bool {
		return len(items) > 1 && (items[0] == posteriorGroup || items[0] == statisticsGroup)
	})
	for i, items := range tuples {
		name, group := headings[i], ""
		if hasGroups && len(items) > 1 {
			group = items[0]
			items = items[1:]
		}
		if items != nil {
			name = elementName(items[0], items[1:])
		}
		// The log density is summarised like a variable, as Stan's is.
		if group == statisticsGroup && name == "lp" && !slices.Contains(names, "lp") {
			group = posteriorGroup
		}
		if group != "" && group != posteriorGroup {
			name = group + "." + name
		}
		names = append(names, name)
		groups = append(groups, group)
	}
	return names, groups
}

// elementName adds the labels to a name as its index, unless it has an index already.
func elementName(name string, labels []string) string {
	if len(labels) == 0 || strings.HasSuffix(name, "]") {
		return name
	}
	return name + "[" + strings.Join(labels, ",") + "]"
}
