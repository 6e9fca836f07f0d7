package numpy

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/rows"
	"mixwell/internal/suggest"
	"mixwell/internal/varname"
	"mixwell/internal/words"
)

// This file works out from their shapes which arrays hold the draws, and whether they have an axis
// of chains. docs/files.md has the rules as the user sees them.

// fewDraws is the length up to which an axis is not likely to be the draws of a finished run.
const fewDraws = 20

// group is the arrays whose first axes are the same, and so could be the draws of one run.
type group struct {
	arrays []*array
	// leading has the lengths of those axes: the draws alone, or chains and draws in either order.
	leading []int
}

func (g group) hasChainAxis() bool { return len(g.leading) == 2 }

// isUnlikeData reports whether the group has chains, and is more than one wide matrix.
func (g group) isUnlikeData() bool {
	return g.hasChainAxis() && (len(g.arrays) > 1 || isDeep(g.arrays[0]))
}

// totalDraws counts the draws of all the chains.
func (g group) totalDraws() int { return product(g.leading) }

func (g group) width() int {
	width := 0
	for _, a := range g.arrays {
		width += a.width(len(g.leading))
	}
	return width
}

// String names the group by its first array, as in theta (4, 1000, 8).
func (g group) String() string {
	first := g.arrays[0]
	return cmp.Or(first.name, "the array") + " " + shapeText(first.shape)
}

// findGroups sorts the arrays into groups. The number of chains is 0 unless it has been stated.
func findGroups(arrays []*array, chains int, in format.Input) []group {
	var groups []group
	for _, siblings := range splitByLength(arrays, 0) {
		grouped := map[*array]bool{}
		for _, members := range splitByLength(siblings, 1) {
			if in.ChainColumn != "" || !hasChainAxis(members, len(siblings), chains) {
				continue
			}
			groups = append(groups, group{arrays: members, leading: members[0].shape[:2]})
			for _, a := range members {
				grouped[a] = true
			}
		}
		rest := slices.DeleteFunc(siblings, func(a *array) bool { return grouped[a] })
		if len(rest) > 0 {
			groups = append(groups, group{arrays: rest, leading: rest[0].shape[:1]})
		}
	}
	return groups
}

// splitByLength divides the arrays that have an axis by its length, and keeps their order.
func splitByLength(arrays []*array, axis int) [][]*array {
	var parts [][]*array
	partByLength := map[int]int{}
	for _, a := range arrays {
		if len(a.shape) <= axis {
			continue
		}
		part, known := partByLength[a.shape[axis]]
		if !known {
			part = len(parts)
			partByLength[a.shape[axis]] = part
			parts = append(parts, nil)
		}
		parts[part] = append(parts[part], a)
	}
	return parts
}

// wholeRunName matches what people call an array of all the variables, and not of just one.
var wholeRunName = regexp.MustCompile(`(?i)^(|arr_\d+|(\w+_)?(chain|sample|draw|trace)s?)$`)

func isDeep(a *array) bool { return a.rank() >= 3 }

// isWholeRun reports whether an array's name and rank are those of chains, draws and variables.
func isWholeRun(a *array) bool { return isDeep(a) && wholeRunName.MatchString(a.name) }

// hasChainAxis decides on arrays whose first two axes are the same. They are among so many siblings
// that have the same first axis.
func hasChainAxis(members []*array, siblings, statedChains int) bool {
	const manyChains = 64
	first, second := members[0].shape[0], members[0].shape[1]
	hasDeep := slices.ContainsFunc(members, isDeep)
	// If the first axis were the draws alone, there would usually be variables of other shapes.
	allAgree := len(members) == siblings
	switch {
	case first == statedChains || slices.ContainsFunc(members, isWholeRun):
		return true
	case second == statedChains:
		return hasDeep || (allAgree && len(members) > 1)
	case members[0].member == nil: // a matrix in a file of its own is a table
		return false
	case first < second:
		return hasDeep || first <= manyChains
	default:
		return hasDeep && allAgree
	}
}

// chooseGroup returns the group that holds the run. Others may hold data, settings or summaries.
func chooseGroup(groups []group, in format.Input) (group, error) {
	const (
		minRivalDraws = 100
		maxRivalRatio = 10
	)
	if len(groups) == 0 {
		return group{}, errors.New("it holds only single numbers, and no array of draws")
	}
	groups = wantedGroups(groups, in)
	slices.SortStableFunc(groups, func(a, b group) int { return b.totalDraws() - a.totalDraws() })
	enoughDraws := max(minRivalDraws, groups[0].totalDraws()/maxRivalRatio)
	rivals := groups[:1]
	for len(rivals) < len(groups) && groups[len(rivals)].totalDraws() >= enoughDraws {
		rivals = groups[:len(rivals)+1]
	}
	if slices.ContainsFunc(rivals, group.isUnlikeData) {
		rivals = slices.DeleteFunc(rivals, func(g group) bool { return !g.hasChainAxis() })
	}

	// Beside a run, a shorter one with fewer arrays may be draws from the prior, or of warm-up.
	longest := rivals[0]
	for _, rival := range rivals[1:] {
		if !longest.isUnlikeData() || len(rival.arrays) >= len(longest.arrays) {
			return group{}, fmt.Errorf("either %v or %v could be the draws: say which with --var, "+
				"as in --var %s", longest, rival, words.Quoted(longest.arrays[0].name))
		}
	}
	return longest, longest.refuseAmbiguous(in)
}

// wantedGroups returns the groups that have a variable which --var picks, or else all of them.
func wantedGroups(groups []group, in format.Input) []group {
	if in.Patterns == nil || len(groups) == 1 {
		return groups
	}
	var names []string
	var groupOfName []int
	for i, g := range groups {
		if len(names)+g.width() > rows.MaxColumns {
			continue
		}
		headings, err := g.headings(in)
		if err != nil { // --names does not fit this group
			continue
		}
		names = append(names, headings...)
		groupOfName = append(groupOfName, slices.Repeat([]int{i}, len(headings))...)
	}
	chosen, err := varname.Choose(names, in.Patterns)
	if err != nil || len(chosen) == 0 {
		return groups // the error is reported once there is a group to suggest names from
	}
	isTaken := map[int]bool{}
	var wanted []group
	for _, name := range chosen {
		i := groupOfName[name]
		if !isTaken[i] {
			wanted = append(wanted, groups[i])
		}
		isTaken[i] = true
	}
	return wanted
}

// refuseAmbiguous refuses a group whose axes could well be other than they would be taken for.
func (g group) refuseAmbiguous(in format.Input) error {
	first := g.arrays[0]
	if g.hasChainAxis() {
		return g.refuseMisplacedAxes(in)
	}
	differs := func(a *array) bool { return !slices.Equal(a.shape, first.shape) }
	allAreOneMatrix := len(first.shape) == 2 && !slices.ContainsFunc(g.arrays, differs)
	userHasDecided := in.ChainOptions != (format.ChainOptions{}) || len(in.Names) == g.width()
	if !allAreOneMatrix || userHasDecided || slices.Max(first.shape) <= fewDraws {
		return nil
	}

	height, width := first.shape[0], first.shape[1]
	switch {
	case width > height:
		return fmt.Errorf("%v has more columns than rows: if each row is a chain, "+
			"add --walkers %d; if each row is a variable, save its transpose; "+
			"if each row is a draw, add --chain-column none", g, height)
	case len(g.arrays) > 1:
		return fmt.Errorf("%s have the shape %s: if each column is a chain, add --walkers %d; "+
			"if each array is a chain, save np.stack of them; if they are vectors from one chain, "+
			"add --chain-column none", words.List(namesOf(g.arrays)), shapeText(first.shape), width)
	default:
		return nil
	}
}

// refuseMisplacedAxes refuses a whole run whose last axis cannot be its variables.
func (g group) refuseMisplacedAxes(in format.Input) error {
	first := g.arrays[0]
	if first.member != nil {
		return nil
	}
	if len(first.shape) > 3 {
		return fmt.Errorf("%v has %d axes: save chains, draws and variables alone or, if it is "+
			"one variable shaped (chain, draw, ...), use np.savez", g, len(first.shape))
	}
	// A run that has only just begun may be this short.
	looksLikeDraws := slices.Max(g.leading) <= fewDraws && g.width() > 5*fewDraws
	if looksLikeDraws && !in.Growing && in.Walkers == 0 && in.Names == nil {
		return fmt.Errorf("%v seems to have its draws last, where the variables should be: "+
			"move them with np.moveaxis or, if they are variables, "+
			"give the number of chains with --walkers", g)
	}
	return nil
}

func namesOf(arrays []*array) []string {
	return suggest.Names(arrays, func(a *array) string { return a.name })
}
