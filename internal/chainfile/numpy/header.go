package numpy

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"codeberg.org/sbinet/npyio/npy"
	"golang.org/x/text/encoding/charmap"
)

// An .npy file is a magic string, a version, the length of the header, the header, and the items.
// The header is a Python dictionary: {'descr': '<f8', 'fortran_order': False, 'shape': (9, 2), }

const maxHeaderBytes = 1 << 20

var (
	errBadHeader   = errors.New("its header is not as NumPy writes it")
	errShortHeader = unfinishedError{errors.New("it is cut short, in its header")}
)

// readHeader reads the start of an .npy file. It also returns the number of bytes that it has read.
func readHeader(file io.Reader) (header npy.Header, size int64, err error) {
	start, err := readHeaderBytes(file, len(npy.Magic)+2)
	if err != nil {
		return npy.Header{}, 0, err
	}
	version, isArray := bytes.CutPrefix(start, npy.Magic[:])
	if !isArray {
		return npy.Header{}, 0, errors.New("it is not a NumPy array")
	}
	major := version[0]
	if major < 1 || major > 3 {
		return npy.Header{}, 0, fmt.Errorf(
			"it is in version %d of NumPy's format, and only 1 to 3 are known", major)
	}

	lengthSize := 4
	if major == 1 {
		lengthSize = 2
	}
	lengthBytes, err := readHeaderBytes(file, lengthSize)
	if err != nil {
		return npy.Header{}, 0, err
	}
	length := binary.LittleEndian.Uint32(append(lengthBytes, 0, 0))
	if length > maxHeaderBytes {
		return npy.Header{}, 0, errors.New("its header is longer than the limit of 1 MB")
	}
	dictionary, err := readHeaderBytes(file, int(length))
	if err != nil {
		return npy.Header{}, 0, err
	}
	if major < 3 { // only version 3 is in UTF-8
		dictionary, _ = charmap.ISO8859_1.NewDecoder().Bytes(dictionary) // any byte is valid
	}
	header, err = parseDictionary(dictionary)
	return header, int64(len(start)+lengthSize) + int64(length), err
}

func readHeaderBytes(file io.Reader, n int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(file, int64(n)))
	if err == nil && len(data) < n {
		return nil, errShortHeader
	}
	return data, err
}

// dictionaryEnd matches what follows the shape, whose closing bracket it includes.
var dictionaryEnd = regexp.MustCompile(`\),?\s*\}\s*$`)

// parseDictionary has npyio parse a header. That knows only versions 1 and 2, stops at the first
// brace, misreads a shape with no comma after it, and panics on other surprises. So it is given
// the dictionary in the one form that it expects.
func parseDictionary(dictionary []byte) (header npy.Header, err error) {
	end := dictionaryEnd.FindIndex(dictionary)
	if end == nil {
		return npy.Header{}, errBadHeader
	}
	dictionary = bytes.ReplaceAll(dictionary[:end[0]], []byte("}"), []byte(`\x7d`))
	dictionary = append(dictionary, "), }\n"...)
	version := []byte{2, 0}
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(dictionary)))

	defer func() {
		if recover() != nil {
			err = errBadHeader
		}
	}()
	file := slices.Concat(npy.Magic[:], version, length, dictionary)
	parsed, err := npy.NewReader(bytes.NewReader(file))
	if err != nil {
		return npy.Header{}, errBadHeader
	}
	return parsed.Header, nil
}
