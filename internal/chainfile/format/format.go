// Package format says what a reader of one kind of chain file must do: turn
// bytes into named columns and blocks of draws. It knows nothing of text.
package format

import (
	"io"

	"mixwell/internal/draws"
)

// MaxChains is the limit on the chains in one file.
const MaxChains = 1024

// Format is one kind of file.
type Format interface {
	// Recognises reports whether a file that starts with these bytes is of this kind.
	Recognises(start []byte) bool
	// NewReader prepares to read a file. It reads nothing yet.
	NewReader(in Input, out Output) Reader
}

// Reader reads one file.
type Reader interface {
	// ReadAll reads to the end of the input, which a growing file may never reach.
	ReadAll() error
	// Flush hands over the draws found so far. It is called from within a read of
	// the input, because that read may wait for a long time.
	Flush(backlog Backlog) error
}

// Backlog says how much of the input is there to be read.
type Backlog int

// The states of the backlog.
const (
	Unknown  Backlog = iota // it is a pipe
	More                    // the file holds more already
	CaughtUp                // all that the file holds has been read
)

// Input is a file, and what the user has said of it.
type Input struct {
	io.Reader
	Path    string // for finding the files that go with it
	Name    string // for messages
	Growing bool   // it may still be being written
	// Bounded is set if the draws will be thinned, so the reader should not hold them all either.
	Bounded bool
	Layout
	// Choose returns the indices of the variables that the user wants.
	// It is nil if they want all.
	Choose func(names []string) ([]int, error)
}

// NoChainColumn is the ChainColumn of a table that is one chain.
const NoChainColumn = "none"

// Layout settles how rows are dealt into chains. The zero Layout leaves that to the values.
type Layout struct {
	ChainColumn string // names, separated by commas, or NoChainColumn
	Walkers     int    // so many chains take turns, row by row
}

// Output takes what a Reader finds.
type Output interface {
	// Declare comes before any draws. A second call revises the first, and drops the draws so far.
	Declare(Columns)
	// Add takes the next draws of a chain, and keeps the block.
	Add(Chain, draws.Block)
	// Truncate drops a chain's draws from number n on.
	Truncate(chain Chain, n int)
	// EndWarmup says that a chain's first n draws are warm-up.
	EndWarmup(chain Chain, n int)
	// Note passes on something that the user should know.
	Note(text string)
	// Wait says why there are no draws yet.
	Wait(why string)
	// Finish says that no more will be written.
	Finish()
}

// Chain is one of the chains in a file.
type Chain struct {
	Index int    // from 0, in order of appearance
	Label string // what the file calls it, if anything
}

// Columns says what a file holds.
type Columns struct {
	Writer    string   // the program that wrote it, or "table"
	Variables []string // those in each row of a block
	Energetic bool     // blocks come with energies or divergences
	// Account says in a line what became of the columns that are not variables.
	Account string
	Burnin  Burnin // the default
	// Warmup says in words which draws the file itself marks as warm-up, if any.
	Warmup string
	// Tentative is set if there are too few rows to be sure, so that Declare will be called again.
	Tentative bool
}
