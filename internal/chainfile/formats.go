// Package chainfile reads the draws that other samplers write, finished or still growing.
//
// It finds and follows the files, and gathers their chains into one record.
// What is in a file is the business of its format, which is told by content.
package chainfile

import (
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/chainfile/text"
)

// formats are tried in order. Text takes whatever no other claims, so it comes last.
var formats = []format.Format{text.Format{}}

func formatOf(start []byte) format.Format {
	recognises := func(f format.Format) bool { return f.Recognises(start) }
	return formats[slices.IndexFunc(formats, recognises)]
}
