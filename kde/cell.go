package kde

import (
	"cmp"
	"slices"

	"mixwell/internal/numeric"
)

// cell stands for some draws that lie close together. A list of cells is in order of center.
type cell struct {
	lo, hi float64 // the range of the draws
	center float64 // their mean
	weight float64 // their number
}

// pointCell returns the cell of a single draw.
func pointCell(x float64) cell { return cell{lo: x, hi: x, center: x, weight: 1} }

func (c cell) width() float64 { return c.hi - c.lo }

// isPoint reports whether all the cell's draws have the same value.
func (c cell) isPoint() bool { return c.lo == c.hi }

// absorb adds the draws of another cell to this one.
func (c *cell) absorb(other cell) {
	c.weight += other.weight
	c.center += (other.center - c.center) * (other.weight / c.weight)
	c.lo = min(c.lo, other.lo)
	c.hi = max(c.hi, other.hi)
}

// exactCells returns one cell for each distinct finite value.
func exactCells(values []float64) []cell {
	sorted := finiteOnes(values)
	slices.Sort(sorted)
	return cellsWithin(sorted, 0, 1)
}

// finiteOnes returns a new list.
func finiteOnes(values []float64) []float64 {
	isNotFinite := func(x float64) bool { return !numeric.IsFinite(x) }
	return slices.DeleteFunc(slices.Clone(values), isNotFinite)
}

// mergeCells returns the cells of two lists as one new list, in order.
func mergeCells(a, b []cell) []cell {
	merged := make([]cell, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if cmp.Less(b[0].center, a[0].center) {
			a, b = b, a
		}
		merged = append(merged, a[0])
		a = a[1:]
	}
	merged = append(merged, a...)
	return append(merged, b...)
}

// coarsen returns a new list in which each group of cells within the given width is one cell.
// That cell has the weight and center of the whole group, but the lo and hi of its first member.
func coarsen(cells []cell, width float64) []cell {
	groups := make([]cell, 0, len(cells))
	for next := 0; next < len(cells); {
		group := cells[next]
		next++
		offsetSum := 0.0 // over the group's draws, from the first member's center
		for next < len(cells) && cells[next].center-group.center <= width {
			member := cells[next]
			group.weight += member.weight
			offsetSum += member.weight * (member.center - group.center)
			next++
		}
		group.center += offsetSum / group.weight
		groups = append(groups, group)
	}
	return groups
}

// joinNeighbours joins each cell to the one before it wherever mayJoin allows. It works in place.
func joinNeighbours(cells []cell, mayJoin func(a, b cell) bool) []cell {
	joined := cells[:0]
	for _, c := range cells {
		last := len(joined) - 1
		if last >= 0 && mayJoin(joined[last], c) {
			joined[last].absorb(c)
		} else {
			joined = append(joined, c)
		}
	}
	return joined
}

// dissolveWideCells removes each cell whose range covers several other cells that together
// outweigh it, and shares its weight among those. It works in place.
//
// A stream makes such a cell while draws in that range are still rare. If the range later turns
// out to hold a mode, the cell's weight would show as a false spike at its center.
func dissolveWideCells(cells []cell) []cell {
	const minCovered = 4
	for i, wide := range cells {
		from, to := i, i+1
		coveredWeight := 0.0
		for from > 0 && cells[from-1].center > wide.lo {
			from--
			coveredWeight += cells[from].weight
		}
		for to < len(cells) && cells[to].center < wide.hi {
			coveredWeight += cells[to].weight
			to++
		}
		covered := to - from - 1
		if covered >= minCovered && coveredWeight > wide.weight {
			for j := from; j < to; j++ {
				cells[j].weight *= 1 + wide.weight/coveredWeight
			}
			cells[i].weight = 0
		}
	}
	return slices.DeleteFunc(cells, func(c cell) bool { return c.weight == 0 })
}

// compress joins neighbouring cells, in place, until at most maxCells remain.
// Each round joins the cheaper half of the pairs that are light enough to join.
func compress(cells []cell, draws int) []cell {
	const stride = 8 // one pair in this many is enough to estimate the median cost
	maxJoinedWeight := float64(draws) / minParts
	isLight := func(a, b cell) bool { return a.weight+b.weight <= maxJoinedWeight }

	cells = dissolveWideCells(cells)
	for len(cells) > maxCells {
		// With so many cells, the pairs cannot all be heavy, so costs is never empty.
		var costs []float64
		for i := 1; i < len(cells); i += stride {
			if isLight(cells[i-1], cells[i]) {
				costs = append(costs, joinCost(cells[i-1], cells[i]))
			}
		}
		slices.Sort(costs)
		medianCost := costs[len(costs)/2]
		cells = joinNeighbours(cells, func(a, b cell) bool {
			return isLight(a, b) && joinCost(a, b) <= medianCost
		})
	}
	return cells
}

// joinCost measures the detail lost by joining two cells: the joined width times the joined weight.
func joinCost(a, b cell) float64 {
	return (max(a.hi, b.hi) - min(a.lo, b.lo)) * (a.weight + b.weight)
}
