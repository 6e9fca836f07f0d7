package format

import (
	"math"
	"strconv"

	"mixwell/internal/words"
)

// Burnin is how many rows to drop from the start of each chain: a number, or a share.
type Burnin struct {
	Rows  int
	Share float64
}

// Of returns the rows to drop from a chain of that length.
func (b Burnin) Of(length int) int {
	const rounding = 1e-9 // 0.29 × 100 is just under 29
	return b.Rows + int(math.Floor(b.Share*float64(length)+rounding))
}

// String spells it as N or P%.
func (b Burnin) String() string {
	if b.Share > 0 {
		return words.Number(100*b.Share, 6) + "%"
	}
	return strconv.Itoa(b.Rows)
}
