package text

import (
	"bytes"
	"hash/crc64"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/rows"
	"mixwell/internal/words"
)

// labelCodes gives each word in a column a numeric code, so that it can be stored in a row of
// numbers. The code is a hash of the word. The words themselves are needed only to label chains,
// so no more of them are remembered than a file can have chains.
type labelCodes struct {
	wordByCode map[float64]string
}

func newLabelCodes() *labelCodes { return &labelCodes{wordByCode: map[float64]string{}} }

// encode returns the code for the word in a cell.
func (l *labelCodes) encode(cell []byte) float64 {
	const (
		maxLabelBytes = 200
		exactBits     = 53 // a float64 holds a whole number of this many bits exactly
	)
	cell = bytes.TrimSpace(cell)
	hash := crc64.Checksum(cell, crc64.MakeTable(crc64.ECMA))
	code := float64(hash >> (64 - exactBits))

	_, known := l.wordByCode[code]
	if !known && len(l.wordByCode) <= format.MaxChains {
		word := cell[:min(len(cell), maxLabelBytes)]
		l.wordByCode[code] = words.Plain(rows.DecodeName(word))
	}
	return code
}

// label turns a parsed value of the column back into text.
func (c *column) label(value float64) string {
	if c.holdsWords() {
		return c.labels.wordByCode[value]
	}
	return words.Exact(value)
}
