package chainfile

import (
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/chainfile/hdf5"
	"mixwell/internal/chainfile/numpy"
	"mixwell/internal/chainfile/text"
)

// formats are tried in order. Text accepts any file, so it comes last.
var formats = []format.Format{numpy.Format{}, hdf5.Format{}, text.Format{}}

// formatOf returns the format of a file that starts with these bytes.
func formatOf(start []byte) format.Format {
	recognises := func(f format.Format) bool { return f.Recognises(start) }
	return formats[slices.IndexFunc(formats, recognises)]
}
