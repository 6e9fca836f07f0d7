package cli

import (
	"cmp"
	"math"
	"slices"

	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/internal/run"
	"mixwell/internal/varname"
	"mixwell/sampler/diag"
)

// maxTableRows is the most rows in sample's table, not counting its headings.
// A summary with no more variables than this is never folded.
const maxTableRows = 40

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

// fitBlocks chooses the rows of the table, so that there are no more than maxRows.
func (t *variableTable) fitBlocks(maxRows int) []block {
	groups := groupVariables(t.report.Variables[:t.variables])
	blocks := make([]block, len(groups))
	for _, folding := range foldings {
		for i, variables := range groups {
			blocks[i] = block{shown: variables}
			if len(variables) > folding.longerThan {
				blocks[i] = t.fold(variables, folding.shown)
			}
		}
		if countRows(blocks) <= maxRows {
			return blocks
		}
	}
	return t.keepWorst(blocks, maxRows)
}

// groupVariables returns each scalar alone, then the elements of each vector together, then lp__.
func groupVariables(variables []diag.Summary) [][]int {
	var scalars, vectors, last [][]int
	positions := map[string]int{} // in vectors
	for v := range variables {
		name := variables[v].Name
		vector, isElement := varname.Vector(name)
		position, isListed := positions[vector]
		switch {
		case name == run.LogDensityName:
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
	if s.NonFinite > 0 || s.EscapesJudgement() {
		return math.Inf(1)
	}
	return s.Trouble(report.Chains)
}

// fold shows so many elements of a vector: the worst in each way, and then the first.
func (t *variableTable) fold(elements []int, shown int) block {
	report := t.report
	byConcern := func(a, b int) int { return cmp.Compare(t.concern(a), t.concern(b)) }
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

// keepWorst leaves out the blocks of least concern, until the rest fit. It always keeps lp__.
func (t *variableTable) keepWorst(blocks []block, maxRows int) []block {
	concerns := make([]float64, len(blocks))
	for i, b := range blocks {
		for _, v := range b.shown {
			concerns[i] = max(concerns[i], t.concern(v))
		}
	}
	order := numeric.IndicesByDecreasing(concerns)
	last := len(blocks) - 1
	if t.report.Variables[blocks[last].shown[0]].Name == run.LogDensityName {
		others := slices.DeleteFunc(order, func(i int) bool { return i == last })
		order = append([]int{last}, others...)
	}

	var chosen []int
	rows := 0
	for _, i := range order {
		rows += blocks[i].rows()
		if rows > maxRows {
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
