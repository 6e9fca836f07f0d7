// Package tape records the answers that a chain is given, so that its draws can be made again
// without asking. All but the latest answers are kept in a temporary file.
package tape

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/maphash"
	"math"
	"os"
	"slices"
)

const (
	pageBytes = 64 << 10 // about this much is written or read at a time
	wordBytes = 8
)

// ErrFull is the error of a tape that has used all the room it was given.
var ErrFull = errors.New("the program's recorded answers have filled the room that they may take")

// Tape is a sequence of answers, each with a fingerprint of the point that it was for.
//
// A copy of a Tape is a snapshot: it may be read on another goroutine while the original is
// written to. Its file is closed, and so deleted, once no copy is left.
type Tape struct {
	entryBytes int
	room       int64 // the most bytes that the file may take

	file    *os.File // nil until a page is full; it is only ever added to
	written int64
	pages   []int64 // where each full page is in the file
	latest  []byte  // the entries after those
}

// New returns an empty tape for answers of so many numbers, which may take so many bytes of disk.
func New(numbers int, room int64) Tape {
	return Tape{entryBytes: wordBytes * (1 + numbers), room: room}
}

func (t *Tape) entriesPerPage() int { return max(pageBytes/t.entryBytes, 1) }

// Len returns the number of answers.
func (t *Tape) Len() int { return len(t.pages)*t.entriesPerPage() + len(t.latest)/t.entryBytes }

// page returns the entries of one page. They must not be changed.
func (t *Tape) page(number int) ([]byte, error) {
	if number == len(t.pages) {
		return t.latest, nil
	}
	entries := make([]byte, t.entriesPerPage()*t.entryBytes)
	if _, err := t.file.ReadAt(entries, t.pages[number]); err != nil {
		return nil, fmt.Errorf("the program's answers cannot be read back: %w", err)
	}
	return entries, nil
}

// cut keeps only the first n answers. Clipping the slices leaves any snapshot as it was.
func (t *Tape) cut(n int) error {
	number := n / t.entriesPerPage()
	entries, err := t.page(number)
	if err != nil {
		return err
	}
	t.pages = slices.Clip(t.pages[:number])
	t.latest = slices.Clip(entries[:n%t.entriesPerPage()*t.entryBytes])
	return nil
}

func (t *Tape) add(x, answer []float64) error {
	if len(t.latest) == t.entriesPerPage()*t.entryBytes {
		if err := t.writePage(); err != nil {
			return err
		}
	}
	t.latest = binary.LittleEndian.AppendUint64(t.latest, fingerprint(x))
	for _, number := range answer {
		t.latest = binary.LittleEndian.AppendUint64(t.latest, math.Float64bits(number))
	}
	return nil
}

func (t *Tape) writePage() (err error) {
	if t.written >= t.room {
		return ErrFull
	}
	if t.file == nil {
		t.file, err = namelessFile()
	}
	if err == nil {
		_, err = t.file.WriteAt(t.latest, t.written)
	}
	if err != nil {
		return fmt.Errorf("the program's answers cannot be recorded: %w", err)
	}
	t.pages = append(t.pages, t.written)
	t.written += int64(len(t.latest))
	t.latest = nil
	return nil
}

var seed = maphash.MakeSeed()

func fingerprint(x []float64) uint64 {
	var hash maphash.Hash
	hash.SetSeed(seed)
	for _, value := range x {
		maphash.WriteComparable(&hash, math.Float64bits(value))
	}
	return hash.Sum64()
}
