package draws

import (
	"slices"
	"sort"
)

// weightedTable is a table whose rows may each stand for several consecutive draws. Some samplers
// write a repeated draw once, with a weight; this stores it once too. Its first row is row 0.
type weightedTable struct {
	table
	// ends has, for each row, the number of draws up to and including that row's.
	// It is nil if every row is one draw.
	ends []int
}

func (t *weightedTable) hasWeights() bool { return t.ends != nil }

// draws returns how many draws the rows stand for.
func (t *weightedTable) draws() int {
	if len(t.ends) == 0 {
		return t.end
	}
	return t.ends[len(t.ends)-1]
}

// addRepeated adds a row that stands for so many draws. It adds nothing if that is none.
func (t *weightedTable) addRepeated(row []float64, times int) {
	if times > 0 {
		t.ends = append(t.ends, t.draws()+times)
		t.add(row)
	}
}

// rowOf returns the number of the row that holds a draw.
func (t *weightedTable) rowOf(draw int) int {
	if !t.hasWeights() {
		return draw
	}
	return sort.SearchInts(t.ends, draw+1)
}

// draw returns the values of draw i.
func (t *weightedTable) draw(i int) []float64 { return t.row(t.rowOf(i)) }

// appendColumn appends variable v of the draws from, from+step, from+2·step and so on.
func (t *weightedTable) appendColumn(into []float64, v, from, step int) []float64 {
	if !t.hasWeights() {
		return t.table.appendColumn(into, v, from, step)
	}
	into = slices.Grow(into, max(t.draws()-from, 0)/step+1)
	draw := from
	for row := t.rowOf(from); row < t.end; row++ {
		x := t.row(row)[v]
		for draw < t.ends[row] {
			into = append(into, x)
			draw += step
		}
	}
	return into
}

// moments returns one variable's moments from a draw on. The table must have weights or be empty.
func (t *weightedTable) moments(v, from int) Moments {
	var total Moments
	for row := t.rowOf(from); row < t.end; row++ {
		repeats := Moments{Count: float64(t.ends[row] - from), Mean: t.row(row)[v]}
		total = total.Join(repeats)
		from = t.ends[row]
	}
	return total
}

// band returns the band of one variable's draws.
func (t *weightedTable) band(v int) band {
	b := newBand()
	if !t.hasWeights() {
		b.add(t.appendColumn(nil, v, 0, 1))
		return b
	}
	start := 0
	for row, end := range t.ends {
		b.addRepeated(t.row(row)[v], end-start)
		start = end
	}
	return b
}

// everyOtherDraw returns a new table of draws 0, 2, 4 and so on.
func (t *weightedTable) everyOtherDraw() weightedTable {
	half := weightedTable{table: newTable(t.width, 0)}
	if !t.hasWeights() {
		for row := 0; row < t.end; row += 2 {
			half.add(t.row(row))
		}
		return half
	}
	for row, end := range t.ends {
		half.addRepeated(t.row(row), divideUp(end, 2)-half.draws())
	}
	return half
}

// truncate drops the draws from number n on.
func (t *weightedTable) truncate(n int) {
	if n >= t.draws() {
		return
	}
	if !t.hasWeights() || n == 0 {
		t.table.truncate(n)
		t.ends = nil
		return
	}
	lastRow := t.rowOf(n - 1)
	t.table.truncate(lastRow + 1)
	// Clipping makes append copy the list, which a clone may share.
	t.ends = append(slices.Clip(t.ends[:lastRow]), n)
}

func (t *weightedTable) clone() weightedTable {
	return weightedTable{table: t.table.clone(), ends: slices.Clip(t.ends)}
}
