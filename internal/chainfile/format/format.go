// Package format says what a reader of one kind of chain file must do: turn
// bytes into named columns and blocks of draws. The file need not be text.
package format

import (
	"io"
	"regexp"

	"mixwell/internal/draws"
	"mixwell/internal/varname"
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
	// Flush gives the Output all the draws that have been found so far. The Input calls it at the
	// start of each Read, while ReadAll is running, because that Read may block for a long time.
	Flush(backlog Backlog) error
}

// Backlog says whether more of the input can be read without waiting.
type Backlog int

// The states of the backlog.
const (
	BacklogUnknown Backlog = iota // the input is a pipe, so there is no way to know
	BacklogRemains                // the end of the file has not been reached
	BacklogEmpty                  // all that the file holds so far has been read
)

// Input is a file's content, with the options for reading it.
type Input struct {
	io.Reader
	// Versions gives the same content in another way. A Reader uses only one of the two.
	Versions Versions
	// IsStream is set for a pipe or a gzip file: no other program finds the content at Path.
	IsStream bool

	Path    string // for finding the files that go with it
	Name    string // for messages
	Growing bool   // the file may still be being written
	// LimitMemory is set if the draws will be thinned, so the Reader must not keep them all.
	LimitMemory bool
	ChainOptions
	Names []string // the user's, for columns that have none; or nil
	// HasOtherRun is set if two runs are compared. The Names may then be for just one of them.
	HasOtherRun bool
	// Patterns are those of --var, or nil. They show which part of a file the user is after.
	Patterns []string
	// Choose says which of the file's columns to read. It is nil if the user wants the variables as
	// they are.
	Choose func(varname.Columns) (Choice, error)
	// AllStatistics asks for the sampler's statistics, even if they are not chosen.
	AllStatistics bool
}

// Choice is the columns to read, as indices among a file's variables and then its statistics.
type Choice struct {
	Values     []int // for the Values of each block. A statistic is there if a formula needs it.
	Statistics []int // for its Statistics
	// Names are the variables that the Output makes of those values.
	Names []string
}

// NoChainColumn is the ChainColumn of a table that is one chain.
const NoChainColumn = "none"

// ChainOptions are what the user has said about which rows belong to which chain.
// With the zero value, the Reader works that out from the file.
type ChainOptions struct {
	ChainColumn string // column names or numbers, separated by commas, or NoChainColumn
	Walkers     int    // this many chains take turns, row by row
}

// Output receives what a Reader finds.
type Output interface {
	// Declare says what the columns are, and must be called before Add. Calling it again replaces
	// the columns, and drops all the draws added so far.
	Declare(Columns)
	// Add appends draws to a chain. The Output keeps the block, so the Reader must not reuse it.
	Add(Chain, draws.Block)
	// Truncate drops all but the first n draws of a chain.
	Truncate(chain Chain, n int)
	// EndWarmup says that a chain's first n draws are warm-up.
	EndWarmup(chain Chain, n int)
	// Note passes on something that the user should know.
	Note(text string)
	// ExplainWait says why there are no draws yet.
	ExplainWait(reason string)
	// Finish says that the sampler has ended, so the file will not grow any more.
	Finish()
}

// Chain identifies one of the chains in a file.
type Chain struct {
	Index int    // from 0, in order of appearance
	Label string // what the file calls it, if anything
}

// Columns says what a file holds.
type Columns struct {
	Writer     string   // the program that wrote the file, or "table"
	Variables  []string // the names of the values in each row of a block
	Statistics []string // the names of those in each row of its Statistics
	Energetic  bool     // blocks come with energies or divergences
	Ensemble   bool     // the chains are known to be walkers, which depend on one another
	// NonVariables names the columns that were taken for chains, counters and the like.
	NonVariables []string
	// RolesNote is a line for the user that says what each of the NonVariables was taken for.
	RolesNote string
	// RolesAreFixed is set if the writer decides those, so that nothing had to be guessed.
	RolesAreFixed bool
	// Origin names the model and the data that were fitted, if the file says.
	Origin string
	Burnin Burnin // the default for this file
	// Warmup says in words which draws the file itself marks as warm-up, if any.
	Warmup string
	// LogDensities matches the writer's unusual names for log densities. It may be nil.
	LogDensities *regexp.Regexp
	// Tentative is set if there are too few rows to be sure, so Declare will be called again.
	Tentative bool
}
