package model

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/suggest"
	"mixwell/internal/words"
)

// Labels that differ only in case or spacing may be a slip, as Bern and bern are. They may also
// be meant, as the genotypes AA and Aa are. So they stay apart, and the problem's note names them.

// noteLookalikes records any such sets among the labels of some groups.
func (shared *compilation) noteLookalikes(labels []string) {
	plainForm := func(label string) string {
		return strings.ToLower(strings.Join(strings.Fields(label), ""))
	}
	var forms []string // those of several labels
	byForm := map[string][]string{}
	for _, label := range labels {
		form := plainForm(label)
		byForm[form] = append(byForm[form], label)
		if len(byForm[form]) == 2 {
			forms = append(forms, form)
		}
	}
	for _, form := range forms {
		shared.lookalikes[words.List(suggest.Names(byForm[form], strconv.Quote))] = true
	}
}

// lookalikeRemark names the sets that have been recorded. It is empty if there are none.
func (shared *compilation) lookalikeRemark() string {
	const mostNamed = 3
	sets := slices.Sorted(maps.Keys(shared.lookalikes))
	if len(sets) == 0 {
		return ""
	}
	remark := sets[0] + " are separate groups, though they differ only in case or spacing."
	others := slices.Clone(sets[1:min(len(sets), mostNamed)])
	if len(sets) > mostNamed {
		others = append(others, "and "+words.Plural(len(sets)-mostNamed, "more set"))
	}
	if len(others) > 0 {
		remark += " So are " + strings.Join(others, "; ") + "."
	}
	return remark + " If that is a slip, spell them alike in the data."
}
