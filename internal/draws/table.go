package draws

import "slices"

// table is rows of equal width, in chunks that never change once written, so that copies can share them.
type table struct {
	width, perChunk int
	chunks          [][]float64
	first, end      int // the numbers of the rows held
	latest          int // how many rows addLatest promises to hold
}

func newTable(width, first int) table {
	const chunkValues = 1 << 13
	return table{width: width, perChunk: max(chunkValues/width, 1), first: first, end: first}
}

func (t *table) add(rows []float64) {
	t.end += len(rows) / t.width
	size := t.perChunk * t.width
	for len(rows) > 0 {
		if len(t.chunks) == 0 || len(t.chunks[len(t.chunks)-1]) == size {
			t.chunks = append(t.chunks, make([]float64, 0, size))
		}
		last := &t.chunks[len(t.chunks)-1]
		n := min(size-len(*last), len(rows))
		*last, rows = append(*last, rows[:n]...), rows[n:]
	}
}

// addLatest adds rows, and lets go of all but about the latest keep.
func (t *table) addLatest(rows []float64, keep int) {
	if surplus := len(rows)/t.width - keep; surplus > 0 {
		*t, rows = newTable(t.width, t.end+surplus), rows[surplus*t.width:]
	}
	t.latest = keep
	t.add(rows)
	if old := (t.end - t.first - keep) / t.perChunk; old > 0 {
		t.chunks, t.first = slices.Clone(t.chunks[old:]), t.first+old*t.perChunk
	}
}

// oldest is the first of the latest rows. Any before it are held by the chance of
// how the rows came in batches, so a figure that used them could not be repeated.
func (t *table) oldest() int { return max(t.first, t.end-t.latest) }

func (t *table) row(i int) []float64 {
	i -= t.first
	return t.chunks[i/t.perChunk][i%t.perChunk*t.width:][:t.width]
}

// column appends one value from every step'th row, starting at row from.
func (t *table) column(into []float64, v, from, step int) []float64 {
	into = slices.Grow(into, max(t.end-from, 0)/step+1)
	skip := from - t.first
	for _, chunk := range t.chunks {
		i := skip*t.width + v
		for ; i < len(chunk); i += step * t.width {
			into = append(into, chunk[i])
		}
		skip = i/t.width - t.perChunk
	}
	return into
}

// truncate drops the rows from end on.
func (t *table) truncate(end int) {
	if end <= t.first {
		*t = newTable(t.width, end)
	} else if end < t.end {
		*t = t.clone()
		last := (end - t.first - 1) / t.perChunk
		t.chunks[last] = slices.Clip(t.chunks[last][:(end-t.first-last*t.perChunk)*t.width])
		t.chunks, t.end = t.chunks[:last+1], end
	}
}

func (t *table) clone() table {
	c := *t
	if c.chunks = slices.Clone(t.chunks); len(c.chunks) > 0 {
		c.chunks[len(c.chunks)-1] = slices.Clip(c.chunks[len(c.chunks)-1])
	}
	return c
}

// latest appends to a list of which only about the last keep items matter. It never writes over what a copy can see.
func latest[T int | float64 | Move](list, items []T, keep int) []T {
	if len(items) >= keep {
		return slices.Clone(items[len(items)-keep:])
	}
	if len(list) > 2*keep {
		list = slices.Clone(list[len(list)-keep:])
	}
	return append(list, items...)
}
