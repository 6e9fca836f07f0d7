package draws

import (
	"slices"

	"mixwell/internal/varname"
)

// Parameters returns those of some columns that are neither statistics, log densities nor
// replicated data. Failing any, it returns the replicates, and failing those, all the columns.
func (r *Record) Parameters(columns []int) []int {
	isReplicate := func(v int) bool { return varname.IsReplicate(r.Name(v)) }
	for _, isLeftOut := range []func(int) bool{r.IsAboutSampler, isReplicate} {
		if rest := slices.DeleteFunc(slices.Clone(columns), isLeftOut); len(rest) > 0 {
			columns = rest
		}
	}
	return columns
}
