package cli

import (
	"cmp"
	"math"
	"slices"

	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/internal/varname"
)

// maxTableRows is the most rows in sample's table, not counting its headings.
const maxTableRows = 40

const logDensityName = "lp__"

// block is a scalar, or the elements of one vector, as indices of a report's variables.
type block struct {
	shown  []int // each has a row
	folded []int // these share one line
}

func (b block) rows() int { return len(b.shown) + min(len(b.folded), 1) }

func countRows(blocks []block) int {
	rows := 0
	for _, b := range blocks {
		rows += b.rows()
	}
	return rows
}

// foldings are tried in turn, until the table fits.
var foldings = []struct{ longerThan, shown int }{
	{longerThan: 10, shown: 5},
	{longerThan: 10, shown: 3},
	{longerThan: 4, shown: 3},
	{longerThan: 3, shown: 2},
	{longerThan: 2, shown: 1},
}

// fitBlocks chooses the rows of sample's table.
func fitBlocks(report *estimate.Report) []block {
	groups := groupVariables(report)
	blocks := make([]block, len(groups))
	for _, folding := range foldings {
		for i, variables := range groups {
			blocks[i] = block{shown: variables}
			if len(variables) > folding.longerThan {
				blocks[i] = fold(report, variables, folding.shown)
			}
		}
		if countRows(blocks) <= maxTableRows {
			return blocks
		}
	}
	return keepWorst(report, blocks)
}

// groupVariables returns each scalar alone, then the elements of each vector together, then lp__.
func groupVariables(report *estimate.Report) [][]int {
	var scalars, vectors, last [][]int
	positions := map[string]int{} // in vectors
	for v := range report.Variables {
		name := report.Variables[v].Name
		vector, isElement := varname.Vector(name)
		position, isListed := positions[vector]
		switch {
		case name == logDensityName:
			last = append(last, []int{v})
		case !isElement:
			scalars = append(scalars, []int{v})
		case isListed:
			vectors[position] = append(vectors[position], v)
		default:
			positions[vector] = len(vectors)
			vectors = append(vectors, []int{v})
		}
	}
	return slices.Concat(scalars, vectors, last)
}

// concern is higher the more a variable needs to be seen. One that varies, and yet has no R-hat,
// comes before all others.
func concern(report *estimate.Report, v int) float64 {
	s := &report.Variables[v]
	if s.NonFinite > 0 || (!s.Judged() && !s.Constant) {
		return math.Inf(1)
	}
	return s.Trouble(report.Chains)
}

// fold shows so many elements of a vector: the worst in each way, and then the first.
func fold(report *estimate.Report, elements []int, shown int) block {
	byConcern := func(a, b int) int { return cmp.Compare(concern(report, a), concern(report, b)) }
	byRhat := func(a, b int) int {
		return cmp.Compare(report.Variables[a].Rhat, report.Variables[b].Rhat)
	}
	byLackOfESS := func(a, b int) int { // negated, and not swapped, so that NaN is still lowest
		return cmp.Compare(-report.Variables[a].LeastESS(), -report.Variables[b].LeastESS())
	}
	worst := []int{
		slices.MaxFunc(elements, byConcern),
		slices.MaxFunc(elements, byRhat),
		slices.MaxFunc(elements, byLackOfESS),
	}
	isShown := map[int]bool{}
	for _, v := range slices.Concat(worst, elements) {
		if len(isShown) < shown {
			isShown[v] = true
		}
	}

	var b block
	for _, v := range elements {
		if isShown[v] {
			b.shown = append(b.shown, v)
		} else {
			b.folded = append(b.folded, v)
		}
	}
	return b
}

// keepWorst leaves out the blocks that mix best, until the rest fit. It always keeps lp__.
func keepWorst(report *estimate.Report, blocks []block) []block {
	concerns := make([]float64, len(blocks))
	for i, b := range blocks {
		for _, v := range b.shown {
			concerns[i] = max(concerns[i], concern(report, v))
		}
	}

	last := len(blocks) - 1
	chosen := []int{last}
	rows := blocks[last].rows()
	for _, i := range numeric.IndicesByDecreasing(concerns) {
		if i == last {
			continue
		}
		rows += blocks[i].rows()
		if rows > maxTableRows {
			break
		}
		chosen = append(chosen, i)
	}
	slices.Sort(chosen)

	var kept []block
	for _, i := range chosen {
		kept = append(kept, blocks[i])
	}
	return kept
}
