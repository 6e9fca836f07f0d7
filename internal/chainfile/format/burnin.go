package format

import (
	"math"
	"strconv"

	"mixwell/internal/words"
)

// Burnin is how many rows to drop from the start of each chain: a number, or a share.
type Burnin struct {
	Rows  int
	Share float64 // of the chain's length, from 0 to 1
}

// Of returns the number of rows to drop from a chain of that length.
func (b Burnin) Of(length int) int {
	const roundingError = 1e-9 // in floating point, 0.29 × 100 is just under 29
	return b.Rows + int(math.Floor(b.Share*float64(length)+roundingError))
}

// String writes the burn-in as --burnin takes it, such as 500 or 10%.
func (b Burnin) String() string {
	const significantDigits = 6
	if b.Share > 0 {
		return words.Number(100*b.Share, significantDigits) + "%"
	}
	return strconv.Itoa(b.Rows)
}
