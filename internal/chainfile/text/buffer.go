package text

// rowBuffer keeps the parsed rows of a table until its layout is final. It stores them in chunks,
// so that it never copies them as it grows, and can free them piece by piece.
type rowBuffer struct {
	width        int // the number of slots in a row
	rowsPerChunk int
	chunks       [][]float64 // each row is stored with its line number after it
	rowCount     int
	markers      map[int][]marker // by the index of the row that follows them
}

func newRowBuffer(width int) *rowBuffer {
	const valuesPerChunk = 1 << 15
	b := &rowBuffer{width: width, markers: map[int][]marker{}}
	b.rowsPerChunk = max(valuesPerChunk/b.stride(), 1)
	return b
}

// stride is the number of values that are stored for each row.
func (b *rowBuffer) stride() int { return b.width + 1 }

// size is the number of values that are stored in all.
func (b *rowBuffer) size() int { return b.rowCount * b.stride() }

func (b *rowBuffer) add(row []float64, line int) {
	if b.rowCount%b.rowsPerChunk == 0 {
		b.chunks = append(b.chunks, make([]float64, 0, b.rowsPerChunk*b.stride()))
	}
	chunk := &b.chunks[len(b.chunks)-1]
	*chunk = append(*chunk, row...)
	*chunk = append(*chunk, float64(line))
	b.rowCount++
}

func (b *rowBuffer) addMarker(m marker) {
	b.markers[b.rowCount] = append(b.markers[b.rowCount], m)
}

// hasRepeatedHeader reports whether the header comes again among the rows.
func (b *rowBuffer) hasRepeatedHeader() bool {
	for _, markers := range b.markers {
		for _, m := range markers {
			if m.kind == headerRepeated {
				return true
			}
		}
	}
	return false
}

// row returns the row with that index, and the number of its line in the file.
func (b *rowBuffer) row(index int) (row []float64, line int) {
	chunk := b.chunks[index/b.rowsPerChunk]
	start := (index % b.rowsPerChunk) * b.stride()
	stored := chunk[start:]
	return stored[:b.width], int(stored[b.width])
}

// slotValues returns a copy of one slot's values, in the rows from start up to but not including
// end.
func (b *rowBuffer) slotValues(slot, start, end int) []float64 {
	values := make([]float64, end-start)
	for i := range values {
		row, _ := b.row(start + i)
		values[i] = row[slot]
	}
	return values
}

// routeAndKeep gives a router the rows that it has not had yet, and keeps them in case the layout
// changes.
func (b *rowBuffer) routeAndKeep(r *router) error {
	for i := r.rowCount; i < b.rowCount; i++ {
		if err := b.routeRow(r, i); err != nil {
			return err
		}
	}
	return nil
}

// routeAndFree gives a router the rows that it has not had yet, and any markers after the last.
// It frees each chunk as it goes, so that the draws are not in memory twice. The buffer cannot be
// used afterwards.
func (b *rowBuffer) routeAndFree(r *router) error {
	for i := r.rowCount; i < b.rowCount; i++ {
		if err := b.routeRow(r, i); err != nil {
			return err
		}
		endsChunk := (i+1)%b.rowsPerChunk == 0
		if endsChunk {
			b.chunks[i/b.rowsPerChunk] = nil
		}
	}
	return r.applyMarkers(b.markers[b.rowCount])
}

// routeRow gives a router one row, after the markers that come before it.
func (b *rowBuffer) routeRow(r *router, index int) error {
	if err := r.applyMarkers(b.markers[index]); err != nil {
		return err
	}
	row, line := b.row(index)
	return r.route(row, line)
}
