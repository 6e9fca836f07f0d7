package format

import (
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/dustin/go-humanize"
)

// Versions is for a file that is written whole, and not row by row. It yields the file's content,
// to be read in any order. If the file is followed, it yields again each time that it is rewritten,
// which may be before the writer has finished. A content is valid until the next is asked for.
type Versions = iter.Seq2[*io.SectionReader, error]

// ErrChanged is the error in reading a version of a file, once that is being overwritten.
var ErrChanged = errors.New("it was rewritten while it was being read")

// CheckUnpackedSize refuses compressed data that would take far more room than any draws do.
func CheckUnpackedSize(unpacked, packed float64) error {
	const (
		maxRatio      = 100
		harmlessBytes = 32e6
	)
	if unpacked <= max(harmlessBytes, maxRatio*packed) {
		return nil
	}
	return fmt.Errorf("it unpacks to more than the limit of %d times its size of %s: "+
		"if it really holds draws, save it uncompressed", maxRatio, humanize.Bytes(uint64(packed)))
}
