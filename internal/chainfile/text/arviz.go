package text

import (
	"regexp"
	"slices"
	"strings"

	"mixwell/internal/rows"
)

// ArviZ's to_dataframe heads a column with a Python tuple: the group, if there are several,
// then the name, then any labels. ('posterior', 'theta[0]', 'north') is one.

var (
	pythonTuple = regexp.MustCompile(`^\(['"].*,.*\)$`)
	tupleItem   = regexp.MustCompile(`'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|(?:np\.\w+\()?([^,\s()'"]+)\)?`)
)

// tupleItems returns the items of a heading that is a tuple, and nil for any other.
func tupleItems(heading string) (items []string) {
	if !pythonTuple.MatchString(heading) {
		return nil
	}
	for _, match := range tupleItem.FindAllStringSubmatch(heading, -1) {
		items = append(items, match[1]+match[2]+match[3])
	}
	return items
}

// arviz reads such a table. Of its groups, only the posterior holds the variables.
func arviz(_ string, table *rows.Reader) (*layout, error) {
	tuples, grouped := make([][]string, len(table.Header)), false
	for i, heading := range table.Header {
		tuples[i] = tupleItems(heading)
		grouped = grouped || len(tuples[i]) > 1 && (tuples[i][0] == "posterior" || tuples[i][0] == "sample_stats")
	}
	if !slices.ContainsFunc(tuples, func(items []string) bool { return items != nil }) {
		return nil, nil
	}
	names, groups := slices.Clone(table.Header), make([]string, len(tuples))
	for i, items := range tuples {
		if grouped && len(items) > 1 {
			groups[i], items = items[0], items[1:]
		}
		if items != nil {
			names[i] = elementName(items[0], items[1:])
		}
		// The log density is summarised, as Stan's is.
		if groups[i] == "sample_stats" && names[i] == "lp" && !slices.Contains(names[:i], "lp") {
			groups[i] = "posterior"
		}
		if groups[i] != "" && groups[i] != "posterior" {
			names[i] = groups[i] + "." + names[i]
		}
	}
	l := newLayout("ArviZ", table, names)
	for i, group := range groups {
		switch group {
		case "":
		case "posterior":
			l.columns[i].vouched = true
		case "sample_stats":
			l.columns[i].role = asStatistic
		default:
			l.columns[i].role = asSkipped
		}
	}
	// A group with more draws than the posterior leaves the posterior's cells empty.
	l.padded = len(l.having(asSkipped)) > 0
	l.divergent, l.energy = l.find("sample_stats.diverging"), l.find("sample_stats.energy")
	l.depth, l.saturated = l.find("sample_stats.tree_depth"), l.find("sample_stats.reached_max_treedepth")
	return l, nil
}

// elementName uses the labels only where the name has no index of its own.
func elementName(name string, labels []string) string {
	if len(labels) == 0 || strings.HasSuffix(name, "]") {
		return name
	}
	return name + "[" + strings.Join(labels, ",") + "]"
}
