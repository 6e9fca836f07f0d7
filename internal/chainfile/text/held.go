package text

import "slices"

// held is the rows of a table, kept until it is known how to deal them.
type held struct {
	width    int // the slots of a row; its line number follows them
	perChunk int
	chunks   [][]float64
	rows     int
	marks    map[int][]mark // by the row that follows them
}

func newHeld(width int) *held {
	const chunkValues = 1 << 15
	return &held{width: width, perChunk: max(chunkValues/(width+1), 1), marks: map[int][]mark{}}
}

func (h *held) add(row []float64, line int) {
	if h.rows%h.perChunk == 0 {
		h.chunks = append(h.chunks, make([]float64, 0, h.perChunk*(h.width+1)))
	}
	last := &h.chunks[len(h.chunks)-1]
	*last = append(append(*last, row...), float64(line))
	h.rows++
}

func (h *held) addMark(m mark) { h.marks[h.rows] = append(h.marks[h.rows], m) }

// joined reports whether the header comes again among the rows.
func (h *held) joined() bool {
	for _, marks := range h.marks {
		if slices.ContainsFunc(marks, func(m mark) bool { return m.kind == headerAgain }) {
			return true
		}
	}
	return false
}

func (h *held) size() int { return h.rows * (h.width + 1) }

func (h *held) row(i int) (row []float64, line int) {
	row = h.chunks[i/h.perChunk][i%h.perChunk*(h.width+1):]
	return row[:h.width], int(row[h.width])
}

// values returns what one slot holds in the rows from one number up to another.
func (h *held) values(slot, from, to int) []float64 {
	values := make([]float64, to-from)
	for i := range values {
		row, _ := h.row(from + i)
		values[i] = row[slot]
	}
	return values
}

// dealTo gives a dealer the rows that it has not had. With release it lets go of them on the way.
func (h *held) dealTo(d *dealer, release bool) error {
	for i := d.rows; i < h.rows; i++ {
		if err := d.mark(h.marks[i]...); err != nil {
			return err
		}
		if err := d.deal(h.row(i)); err != nil {
			return err
		}
		if release && (i+1)%h.perChunk == 0 {
			h.chunks[i/h.perChunk] = nil
		}
	}
	if release {
		return d.mark(h.marks[h.rows]...)
	}
	return nil
}
