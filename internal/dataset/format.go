package dataset

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"

	"mixwell/internal/rows"
	"mixwell/internal/words"
)

// MaxCells limits the values in all the files together.
const MaxCells = 100_000_000

// cellBudget is how many more cells may be read.
type cellBudget struct{ left int }

func (b *cellBudget) spend(cells int) error {
	b.left -= cells
	if b.left < 0 {
		return fmt.Errorf("the data have more than the limit of %s cells", words.Count(MaxCells))
	}
	return nil
}

// opener reads a file again from its start.
type opener func() (io.ReadCloser, error)

func readFile(path string, budget *cellBudget) (*file, error) {
	opened, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer opened.Close() //nolint:errcheck // it is only read
	info, err := opened.Stat()
	if err != nil {
		return nil, err
	}

	source := io.Reader(opened)
	size := info.Size()
	reopen := func() (io.ReadCloser, error) { return os.Open(path) }
	if !info.Mode().IsRegular() { // a pipe can be read only once, so its bytes are kept
		size = 0
		var kept bytes.Buffer
		source = io.TeeReader(opened, &kept)
		reopen = func() (io.ReadCloser, error) {
			return io.NopCloser(bytes.NewReader(kept.Bytes())), nil
		}
	}
	f := newFile(path)
	if err := f.read(source, size, reopen, budget); err != nil {
		return nil, fmt.Errorf("%s: %w", f.name, err)
	}
	return f, nil
}

// jsonStart matches the start of an object or an array, but not a heading such as [m] or {id}.
// It allows for comments, a code fence and badly quoted keys, so that they get JSON's error.
var jsonStart = regexp.MustCompile(
	`^` + commentLines + `\s*(` + objectStart + `|` + arrayStart + `)`)

const (
	commentLines = "(\\s*(//|/\\*|#|```).*\\n)*"
	objectStart  = `\{\s*($|[}"'/#“]|\w+\s*:)`
	arrayStart   = `\[\s*($|[\[\]{"]|-?[\d.]+\s*(,|\]\s*$))`
)

// read reads the file in the format that its first bytes show.
func (f *file) read(source io.Reader, size int64, reopen opener, budget *cellBudget) error {
	text := bufio.NewReader(rows.DecodeByBOM(source))
	start, err := text.Peek(text.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if len(start) == 0 {
		return errors.New("it is empty")
	}
	if jsonStart.Match(start) {
		return f.readJSON(text, size, budget)
	}
	if err := refuseOtherFormats(start); err != nil {
		return err
	}
	return f.readTable(text, reopen, budget)
}

// rAssignment matches the first statement of a file from R's dump or RStan's stan_rdump.
var rAssignment = regexp.MustCompile("^(\\s*#.*\n)*\\s*[\"`]?[\\w.]+[\"`]?\\s*<-\\s*([\\w(-]|$)")

// refuseOtherFormats names the formats that data often come in, but that are not read.
func refuseOtherFormats(start []byte) error {
	const saveFromR = "load it in R, and save it with write.csv or cmdstanr::write_stan_json"
	begins := func(mark string) bool { return bytes.HasPrefix(start, []byte(mark)) }
	holds := func(mark string) bool { return bytes.Contains(start, []byte(mark)) }
	isZip := begins("PK\x03\x04")
	switch {
	case isZip && (holds("xl/") || holds("[Content_Types].xml")):
		return errors.New("it is an Excel workbook (xlsx): save the sheet as CSV")
	case isZip && holds("opendocument.spreadsheet"):
		return errors.New("it is an OpenDocument spreadsheet (ods): save the sheet as CSV")
	case isZip:
		return errors.New("it is a zip archive: unzip it first")
	case begins("\xd0\xcf\x11\xe0"):
		return errors.New("it is an Excel workbook (xls): save the sheet as CSV")
	case begins("RDX2\n"), begins("RDX3\n"), begins("RDA2\n"), begins("RDA3\n"), begins("X\n\x00"):
		return errors.New("it is an RData or RDS file: " + saveFromR)
	case begins("\x1f\x8b"), begins("BZh91AY"), begins("\xfd7zXZ"):
		return errors.New("it is compressed: unpack it first or, if it is an RData or RDS file, " +
			saveFromR)
	case rAssignment.Match(start):
		return errors.New("it is an R dump: " + saveFromR)
	}
	return nil
}
