package tape

import (
	"encoding/binary"
	"math"
)

// Head plays a tape and records on it. It is not safe for concurrent use.
type Head struct {
	Tape     Tape
	position int
	ahead    []byte // the entries from the position to the end of its page, if they are loaded
}

// Position returns the number of answers before the head.
func (h *Head) Position() int { return h.position }

// MoveTo winds the tape to an earlier or later position.
func (h *Head) MoveTo(position int) {
	h.position = position
	h.ahead = nil
}

// Play fills in the next answer and moves on, if there is one and it was given for x.
func (h *Head) Play(x, answer []float64) (played bool, err error) {
	t := &h.Tape
	if h.position == t.Len() {
		return false, nil
	}
	if len(h.ahead) == 0 {
		entries, err := t.page(h.position / t.entriesPerPage())
		if err != nil {
			return false, err
		}
		h.ahead = entries[h.position%t.entriesPerPage()*t.entryBytes:]
	}
	if binary.LittleEndian.Uint64(h.ahead) != fingerprint(x) {
		return false, nil
	}
	for i := range answer {
		answer[i] = math.Float64frombits(binary.LittleEndian.Uint64(h.ahead[wordBytes*(1+i):]))
	}
	h.ahead = h.ahead[t.entryBytes:]
	h.position++
	return true, nil
}

// Record adds the answer for x, in place of any that lie ahead.
func (h *Head) Record(x, answer []float64) error {
	if h.position < h.Tape.Len() {
		if err := h.Tape.cut(h.position); err != nil {
			return err
		}
	}
	if err := h.Tape.add(x, answer); err != nil {
		return err
	}
	h.MoveTo(h.position + 1)
	return nil
}
