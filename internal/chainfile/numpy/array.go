package numpy

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// Limits on an array.
const (
	maxAxes  = 32
	maxBytes = 1e12
)

// array is an .npy file, alone or in an .npz.
type array struct {
	dtype
	name    string // empty for a file of its own
	shape   []int
	fortran bool // the first axis varies fastest in the file, and not the last

	start   int64       // the offset of the first item
	content io.ReaderAt // the .npy file; nil until a member has been unpacked
	member  *zip.File   // nil for a file of its own
}

var errNoDraws = unfinishedError{errors.New("it has no draws")}

// readArray reads the header of an .npy file of that size, and checks what it claims.
func readArray(file io.Reader, size int64) (*array, error) {
	header, start, err := readHeader(file)
	if err != nil {
		return nil, err
	}
	a := &array{shape: header.Descr.Shape, fortran: header.Descr.Fortran, start: start}
	isNegative := func(length int) bool { return length < 0 }
	if slices.ContainsFunc(a.shape, isNegative) {
		return nil, errBadHeader
	}
	if len(a.shape) > maxAxes {
		return nil, fmt.Errorf("it has %d axes, more than the limit of %d", len(a.shape), maxAxes)
	}
	a.dtype, err = parseDtype(header.Descr.Type)
	if err != nil {
		return nil, unusableError{err}
	}
	if slices.Contains(a.shape, 0) {
		return nil, unusableError{errNoDraws}
	}

	needed := claimedCount(a.shape) * float64(a.size)
	if needed > maxBytes {
		return nil, fmt.Errorf("it claims the shape %s, which is more than the limit of %s",
			shapeText(a.shape), humanize.Bytes(maxBytes))
	}
	if missing := int64(needed) - (size - start); missing > 0 {
		return nil, unfinishedError{fmt.Errorf("it is cut short: its shape %s needs %s more",
			shapeText(a.shape), humanize.Bytes(uint64(missing)))}
	}
	return a, nil
}

// unusableError says why an array that may well be sound holds no draws. An .npz may have others.
type unusableError struct{ error }

func (e unusableError) Unwrap() error { return e.error }

// end returns the offset that follows the last item.
func (a *array) end() int64 { return a.start + int64(product(a.shape))*int64(a.size) }

func (a *array) isStructured() bool { return a.fields[0].name != "" }

// rank counts the axes. The fields of a structured array count as one more.
func (a *array) rank() int {
	if a.isStructured() {
		return len(a.shape) + 1
	}
	return len(a.shape)
}

// stride returns how many items apart two neighbours along an axis are in the file.
func (a *array) stride(axis int) int {
	if a.fortran {
		return product(a.shape[:axis])
	}
	return product(a.shape[axis+1:])
}

// width returns the numbers in each draw of a chain, if so many axes count the chains and draws.
func (a *array) width(leadingAxes int) int {
	perItem := 0
	for _, f := range a.fields {
		perItem += product(f.shape)
	}
	return perItem * product(a.shape[leadingAxes:])
}

// claimedCount is the product of lengths that have not been checked, and so may overflow an int.
func claimedCount(shape []int) float64 {
	if slices.Contains(shape, 0) {
		return 0
	}
	count := 1.0
	for _, length := range shape {
		count *= float64(length)
	}
	return count
}

func product(shape []int) int { return int(claimedCount(shape)) }

// indexAt returns the index along each axis of the element at that position in C order.
func indexAt(position int, shape []int) []int {
	index := make([]int, len(shape))
	for axis := len(shape) - 1; axis >= 0; axis-- {
		index[axis] = position % shape[axis]
		position /= shape[axis]
	}
	return index
}

// shapeText writes a shape as Python does, such as (4, 1000) or (1000,).
func shapeText(shape []int) string {
	var lengths []string
	for _, length := range shape {
		lengths = append(lengths, strconv.Itoa(length))
	}
	if len(lengths) == 1 {
		return "(" + lengths[0] + ",)"
	}
	return "(" + strings.Join(lengths, ", ") + ")"
}
