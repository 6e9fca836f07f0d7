package chainfile

import (
	"fmt"
	"strconv"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
	"mixwell/internal/usage"
)

// Options say how files are read.
type Options struct {
	format.Layout
	Burnin    *Burnin  // nil is each format's own
	Variables []string // names or patterns; none is all
	Capacity  draws.Capacity
	Follow    bool // keep reading as the files grow
}

// Burnin is how many rows to drop from the start of each chain: a number, or a share.
type Burnin = format.Burnin

// ParseBurnin reads N or P%.
func ParseBurnin(text string) (Burnin, error) {
	number, isShare := strings.CutSuffix(strings.TrimSpace(text), "%")
	if isShare {
		percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		if err != nil || !(percent >= 0 && percent < 100) {
			return Burnin{}, fmt.Errorf("a share must be from 0%% to under 100%%, not %q", text)
		}
		return Burnin{Share: percent / 100}, nil
	}
	n, err := usage.ParseCount(number, 0, 1e15)
	if err != nil {
		err = fmt.Errorf("%w: give a number of rows, or a share such as 10%%", err)
	}
	return Burnin{Rows: n}, err
}
