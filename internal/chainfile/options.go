package chainfile

import (
	"fmt"
	"strconv"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/derive"
	"mixwell/internal/draws"
	"mixwell/internal/usage"
)

// Options say how files are read.
type Options struct {
	format.ChainOptions
	Derived     derive.Definitions
	Against     []string // the paths or patterns of a second run, which is read in the same way
	isSecondRun bool

	Burnin    *Burnin  // if nil, each file has the default of its writer
	Variables []string // the names or patterns to read; if nil, all variables are read
	Names     []string // for the columns of files that have no names; or nil
	Capacity  draws.Capacity
	Follow    bool // keep reading as the files grow
	// AllStatistics keeps the sampler's statistics. Otherwise only those in Variables are kept.
	AllStatistics bool
}

// WatchCapacity is the capacity of a record that follows files for as long as they grow.
var WatchCapacity = draws.Capacity{Values: 8 << 20, Draws: 1 << 19}

// Burnin is how many rows to drop from the start of each chain: a number, or a share.
type Burnin = format.Burnin

// ParseBurnin reads a number of rows, such as 500, or a share, such as 10%.
func ParseBurnin(text string) (Burnin, error) {
	const maxRows = 1e15
	number, isShare := strings.CutSuffix(strings.TrimSpace(text), "%")
	if isShare {
		percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		inRange := percent >= 0 && percent < 100 // false for NaN
		if err != nil || !inRange {
			return Burnin{}, fmt.Errorf("a share must be from 0%% to under 100%%, not %q", text)
		}
		return Burnin{Share: percent / 100}, nil
	}
	rows, err := usage.ParseCount(number, 0, maxRows)
	if err != nil {
		return Burnin{}, fmt.Errorf("%w: give a number of rows, or a share such as 10%%", err)
	}
	return Burnin{Rows: rows}, nil
}
