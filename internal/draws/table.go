package draws

import "slices"

// table is numbered rows of equal width. They are stored in chunks whose
// values never change once written, so that clones can share them.
type table struct {
	width        int
	rowsPerChunk int
	chunks       [][]float64
	first, end   int // it holds the rows from first to end-1
	window       int // the number of latest rows that addLatest was asked to hold
}

// newTable returns an empty table whose next row will have the number first.
func newTable(width, first int) table {
	const valuesPerChunk = 1 << 12
	return table{width: width, rowsPerChunk: max(valuesPerChunk/width, 1), first: first, end: first}
}

// rows returns the number of rows held.
func (t *table) rows() int { return t.end - t.first }

// add copies values, which are laid out row by row, to the end of the table.
func (t *table) add(values []float64) {
	t.end += len(values) / t.width
	chunkSize := t.rowsPerChunk * t.width
	for len(values) > 0 {
		if len(t.chunks) == 0 || len(t.chunks[len(t.chunks)-1]) == chunkSize {
			t.chunks = append(t.chunks, make([]float64, 0, chunkSize))
		}
		last := &t.chunks[len(t.chunks)-1]
		n := min(chunkSize-len(*last), len(values))
		*last = append(*last, values[:n]...)
		values = values[n:]
	}
}

// addLatest adds rows, and drops every chunk that has none of the latest window rows.
func (t *table) addLatest(values []float64, window int) {
	if surplus := len(values)/t.width - window; surplus > 0 {
		*t = newTable(t.width, t.end+surplus)
		values = values[surplus*t.width:]
	}
	t.window = window
	t.add(values)
	if oldChunks := (t.rows() - window) / t.rowsPerChunk; oldChunks > 0 {
		t.chunks = slices.Clone(t.chunks[oldChunks:])
		t.first += oldChunks * t.rowsPerChunk
	}
}

// windowStart returns the first row that may be read from a table filled by addLatest.
// Some earlier rows may still be held, but which ones depends on the sizes of the blocks
// that were added. A figure that used them would differ between runs with the same seed.
func (t *table) windowStart() int { return max(t.first, t.end-t.window) }

func (t *table) row(i int) []float64 {
	i -= t.first
	return rowAt(t.chunks[i/t.rowsPerChunk], i%t.rowsPerChunk, t.width)
}

// appendColumn appends variable v of the rows from, from+step, from+2·step and so on.
func (t *table) appendColumn(into []float64, v, from, step int) []float64 {
	into = slices.Grow(into, max(t.end-from, 0)/step+1)
	nextRow := from - t.first // counted from the start of the current chunk
	for _, chunk := range t.chunks {
		i := nextRow*t.width + v
		for i < len(chunk) {
			into = append(into, chunk[i])
			i += step * t.width
		}
		nextRow = i/t.width - t.rowsPerChunk
	}
	return into
}

// truncate drops the rows from end on.
func (t *table) truncate(end int) {
	if end <= t.first {
		*t = newTable(t.width, end)
		return
	}
	if end >= t.end {
		return
	}
	t.end = end
	last := (t.rows() - 1) / t.rowsPerChunk
	rowsInLast := t.rows() - last*t.rowsPerChunk
	t.chunks = slices.Clone(t.chunks[:last+1])
	// Clipping makes the next add copy this chunk, so it cannot overwrite rows that a clone holds.
	t.chunks[last] = slices.Clip(t.chunks[last][:rowsInLast*t.width])
}

// clone returns a copy that shares the chunks. The copy's last chunk
// is clipped, so that the two tables never append to the same memory.
func (t *table) clone() table {
	clone := *t
	clone.chunks = slices.Clone(t.chunks)
	if last := len(clone.chunks) - 1; last >= 0 {
		clone.chunks[last] = slices.Clip(clone.chunks[last])
	}
	return clone
}

// appendLatest appends to a list of which only the last limit items matter, and from time
// to time drops the older ones. It never overwrites an item, because a clone may share the list.
func appendLatest[T int | float64 | Move](list, items []T, limit int) []T {
	if len(items) >= limit {
		return slices.Clone(items[len(items)-limit:])
	}
	if len(list) > 2*limit {
		list = slices.Clone(list[len(list)-limit:])
	}
	return append(list, items...)
}
