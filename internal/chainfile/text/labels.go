package text

import (
	"bytes"
	"hash/crc64"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/rows"
	"mixwell/internal/words"
)

// labels stands for the words in a column by numbers, so that they can be held beside draws.
// A word's number is its hash. Only as many words are remembered as there can be chains.
type labels struct{ words map[float64]string }

func newLabels() *labels { return &labels{words: map[float64]string{}} }

func (l *labels) number(cell []byte) float64 {
	const longestLabel = 200
	cell = bytes.TrimSpace(cell)
	// A float64 holds 53 bits exactly.
	number := float64(crc64.Checksum(cell, crc64.MakeTable(crc64.ECMA)) >> 11)
	if _, known := l.words[number]; !known && len(l.words) <= format.MaxChains {
		l.words[number] = words.Plain(rows.DecodeName(cell[:min(len(cell), longestLabel)]))
	}
	return number
}

// label returns a value of the column as the file has it.
func (c *column) label(value float64) string {
	if c.labels != nil {
		return c.labels.words[value]
	}
	return words.Exact(value)
}
