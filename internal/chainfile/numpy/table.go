package numpy

import (
	"slices"
)

// table reads a group of arrays as rows of numbers. Each draw has a row for each chain in turn, so
// that a longer run only adds rows at the end.
type table struct {
	group
	drawAxis int
	draws    int // in each chain
	chains   int // 1 if there is no axis of chains
	columns  int
	// firstItems has, for each array, the position in the file of each element's item in the first
	// draw of the first chain.
	firstItems [][]int

	raw    []byte    // the latest part of an array that was read
	values []float64 // the latest rows
}

func newTable(g group, drawAxis int) *table {
	t := &table{group: g, drawAxis: drawAxis, draws: g.leading[drawAxis], columns: g.width()}
	t.chains = g.totalDraws() / t.draws
	for _, a := range g.arrays {
		elementShape := a.shape[len(g.leading):]
		items := make([]int, product(elementShape))
		for element := range items {
			for axis, i := range indexAt(element, elementShape) {
				items[element] += i * a.stride(len(g.leading)+axis)
			}
		}
		t.firstItems = append(t.firstItems, items)
	}
	return t
}

// span is the draws from start up to but not including end.
type span struct{ start, end int }

func (s span) length() int { return s.end - s.start }

// blockFrom returns as many draws as it is best to read at once.
func (t *table) blockFrom(start int) span {
	const (
		usualBytes = 1 << 20 // small enough to stay in the processor's cache
		// In Fortran order each column is read apart, so a few draws at a time would be slow.
		usefulDraws = 64
		mostBytes   = 16 << 20
		valueBytes  = 8
	)
	drawBytes := t.chains * t.columns * valueBytes
	for _, a := range t.arrays { // an item may also have fields that are skipped
		drawBytes = max(drawBytes, product(a.shape)/a.shape[t.drawAxis]*a.size)
	}
	draws := max(usualBytes/drawBytes, min(usefulDraws, mostBytes/drawBytes), 1)
	return span{start: start, end: min(start+draws, t.draws)}
}

// read returns the rows of some draws. They are valid until the next call.
func (t *table) read(block span) ([]float64, error) {
	size := block.length() * t.chains * t.columns
	t.values = slices.Grow(t.values[:0], size)[:size]
	column := 0
	for i, a := range t.arrays {
		if err := t.readRaw(a, block); err != nil {
			return nil, err
		}
		for _, f := range a.fields {
			numbers := product(f.shape)
			for _, item := range t.firstItems[i] {
				for k := range numbers {
					t.decodeColumn(column, a, item, f.offset+k*f.numberSize, f.decode, block)
					column++
				}
			}
		}
	}
	return t.values, nil
}

// readRaw copies some draws of an array into t.raw. Whatever the order of its axes, the file is a
// series of sections, each with some items of the first draw, then of the second, and so on.
func (t *table) readRaw(a *array, block span) error {
	drawBytes := a.stride(t.drawAxis) * a.size // in one section
	sectionBytes := drawBytes * a.shape[t.drawAxis]
	sections := product(a.shape) * a.size / sectionBytes
	partBytes := drawBytes * block.length()
	t.raw = slices.Grow(t.raw[:0], sections*partBytes)[:sections*partBytes]

	offset := a.start + int64(block.start*drawBytes)
	for part := range slices.Chunk(t.raw, partBytes) {
		if _, err := a.content.ReadAt(part, offset); err != nil {
			return err
		}
		offset += int64(sectionBytes)
	}
	return nil
}

// decodeColumn fills a column of t.values from t.raw. Its first number is at an offset in an item.
func (t *table) decodeColumn(column int, a *array, item, offset int, decode decoder, block span) {
	drawItems := a.stride(t.drawAxis) // in one section
	sectionItems := drawItems * a.shape[t.drawAxis]
	chainItems := 0
	if t.hasChainAxis() {
		chainItems = a.stride(1 - t.drawAxis)
	}
	for chain := range t.chains {
		position := item + chain*chainItems
		section, inSection := position/sectionItems, position%sectionItems
		from := (section*block.length()*drawItems+inSection)*a.size + offset
		for to := chain*t.columns + column; to < len(t.values); to += t.chains * t.columns {
			t.values[to] = decode(t.raw[from:])
			from += drawItems * a.size
		}
	}
}
