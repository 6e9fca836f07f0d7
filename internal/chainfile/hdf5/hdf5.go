// Package hdf5 recognises HDF5 and NetCDF files. It does not read them, but answers with a line of
// Python that saves the draws as an .npz.
package hdf5

import (
	"bytes"
	"fmt"
	"os"
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/words"
)

// Format implements format.Format.
type Format struct{}

// Recognises implements format.Format.
func (Format) Recognises(start []byte) bool { return isHDF5(start) || isClassicNetCDF(start) }

// isHDF5 looks for the signature, which may come after a user block of 512, 1,024, 2,048... bytes.
// NetCDF 4 is a kind of HDF5.
func isHDF5(start []byte) bool {
	const (
		signature     = "\x89HDF\r\n\x1a\n"
		smallestBlock = 512
	)
	for offset := 0; offset < len(start); offset = max(2*offset, smallestBlock) {
		if bytes.HasPrefix(start[offset:], []byte(signature)) {
			return true
		}
	}
	return false
}

func isClassicNetCDF(start []byte) bool {
	signatures := []string{"CDF\x01", "CDF\x02", "CDF\x05"}
	return slices.ContainsFunc(signatures, func(signature string) bool {
		return bytes.HasPrefix(start, []byte(signature))
	})
}

// NewReader implements format.Format.
func (Format) NewReader(in format.Input, _ format.Output) format.Reader { return reader{in: in} }

type reader struct{ in format.Input }

func (reader) Flush(format.Backlog) error { return nil }

// ReadAll returns a *Refusal, unless the file cannot be read at all.
func (r reader) ReadAll() error {
	content := r.in.Reader
	// The Input would wait at the end of a file that is followed, so that is opened apart.
	if !r.in.IsStream {
		file, err := os.Open(r.in.Path)
		if err != nil {
			return err
		}
		defer file.Close() //nolint:errcheck // it is only read
		content = file
	}
	k, err := kindOf(content)
	if err != nil {
		return err
	}
	return r.refuse(k)
}

// Refusal is the error for an HDF5 or NetCDF file.
type Refusal struct {
	message string
	Python  string // the line that the message speaks of, which is safe to print
}

func (r *Refusal) Error() string { return r.message }

func (r reader) refuse(k kind) error {
	path, firstStep := r.in.Path, ""
	if r.in.IsStream {
		path = "draws" + k.extension
		firstStep = "save it, uncompressed, as " + path + "; "
	}
	saved := path + ".npz"
	return &Refusal{
		message: fmt.Sprintf("it is %s, which mixwell does not read: "+
			"%srun this line of Python, and read %s",
			k.description, firstStep, words.Quoted(saved)),
		Python: fmt.Sprintf(k.python, pythonString(path), pythonString(saved)),
	}
}
