// Package chainfile reads the draws that other samplers write, finished or still growing.
//
// It finds and follows the files, and gathers their chains into one record.
// What is in a file is the business of its format, which is told by content.
package chainfile

import (
	"mixwell/internal/chainfile/format"
	"mixwell/internal/chainfile/text"
)

// formats are tried in order. Text takes whatever no other claims, so it comes last.
var formats = []format.Format{text.Format{}}

func formatOf(start []byte) format.Format {
	for _, f := range formats {
		if f.Recognises(start) {
			return f
		}
	}
	return text.Format{}
}
