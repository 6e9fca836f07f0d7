package draws

import (
	"slices"
	"sort"
)

// runs is a table whose rows may each stand for several draws in a row. A sampler
// that gives a row a weight for each time it stayed there costs memory by the row.
type runs struct {
	table
	ends []int // for each row, the draws up to and including it; nil if each row is one draw
}

// draws returns how many draws the rows stand for.
func (t *runs) draws() int {
	if len(t.ends) == 0 {
		return t.end
	}
	return t.ends[len(t.ends)-1]
}

// addRun adds a row that stands for so many draws.
func (t *runs) addRun(row []float64, draws int) {
	if draws > 0 {
		t.ends = append(t.ends, t.draws()+draws)
		t.add(row)
	}
}

// rowOf returns the number of the row that holds a draw.
func (t *runs) rowOf(draw int) int {
	if t.ends == nil {
		return draw
	}
	return sort.SearchInts(t.ends, draw+1)
}

func (t *runs) draw(i int) []float64 { return t.row(t.rowOf(i)) }

// column appends one value from every step'th draw, starting at draw from.
func (t *runs) column(into []float64, v, from, step int) []float64 {
	if t.ends == nil {
		return t.table.column(into, v, from, step)
	}
	into = slices.Grow(into, max(t.draws()-from, 0)/step+1)
	next := from
	for row := t.rowOf(from); row < t.end; row++ {
		x := t.row(row)[v]
		for ; next < t.ends[row]; next += step {
			into = append(into, x)
		}
	}
	return into
}

// moments returns one variable's mean and spread, from a draw on.
func (t *runs) moments(v, from int) (m Moments) {
	for row := t.rowOf(from); row < t.end; row++ {
		m = m.Join(Moments{Count: float64(t.ends[row] - from), Mean: t.row(row)[v]})
		from = t.ends[row]
	}
	return m
}

// band returns one variable's draws in buckets, for the whole-run trace.
func (t *runs) band(v int) band {
	b, from := newBand(), 0
	if t.ends == nil {
		b.add(t.column(nil, v, 0, 1))
	}
	for row, end := range t.ends {
		b.addRun(t.row(row)[v], end-from)
		from = end
	}
	return b
}

// halved returns draws 0, 2, 4 and so on.
func (t *runs) halved() runs {
	half := runs{table: newTable(t.width, 0)}
	if t.ends == nil {
		for row := 0; row < t.end; row += 2 {
			half.add(t.row(row))
		}
	}
	for row, end := range t.ends {
		half.addRun(t.row(row), divideUp(end, 2)-half.draws())
	}
	return half
}

// truncate drops the draws from number n on.
func (t *runs) truncate(n int) {
	switch {
	case n >= t.draws():
	case t.ends == nil || n == 0:
		t.table.truncate(n)
		t.ends = nil
	default:
		last := t.rowOf(n - 1)
		t.table.truncate(last + 1)
		t.ends = append(slices.Clip(t.ends[:last]), n)
	}
}

func (t *runs) clone() runs { return runs{t.table.clone(), slices.Clip(t.ends)} }

func divideUp(n, by int) int { return (n + by - 1) / by }
