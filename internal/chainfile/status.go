package chainfile

import (
	"fmt"
	"math"
	"time"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// Finished reports whether every file is known to be complete, and has been read to its end.
func (s *FileSet) Finished() bool {
	for _, f := range s.Files {
		if !f.Finished || !f.caughtUp {
			return false
		}
	}
	return len(s.Files) > 0
}

// Loading reports whether what the files held when they were opened is still being read. It also
// returns the share of those bytes that has been read.
func (s *FileSet) Loading() (shareRead float64, loading bool) {
	var read, size int64
	for _, f := range s.Files {
		read += min(f.progress.bytesRead, f.progress.initialSize)
		size += f.progress.initialSize
		if !f.isLoaded() && f.progress.initialSize > 0 {
			loading = true
		}
	}
	return float64(read) / float64(max(size, 1)), loading
}

// NotReady says why the draws cannot be judged yet. It is empty if they can.
func (s *FileSet) NotReady(now time.Time) string {
	if shareRead, loading := s.Loading(); loading {
		return "Loading: " + words.Percent(shareRead) + " read."
	}
	return s.Waiting(now)
}

// Waiting says why there are no draws to show. It is empty if there are some.
func (s *FileSet) Waiting(now time.Time) string {
	if len(s.Files) == 0 {
		return "Waiting for a file that matches " + Name(s.Paths[0]) + "."
	}
	if s.Record != nil && s.Record.Draws() > 0 {
		return ""
	}
	first := s.Files[0]
	return fmt.Sprintf("Waiting for draws: %s (%s).", Name(first.Path), first.Status(now))
}

// Title names the files and the program that wrote them.
func (s *FileSet) Title() string {
	title := Name(s.Paths[0])
	if len(s.Files) > 0 {
		title = Name(s.Files[0].Path)
	}
	if len(s.Files) > 1 {
		title += fmt.Sprintf(" and %d more", len(s.Files)-1)
	}
	if s.Writer != "" {
		title += " · " + s.Writer
	}
	return title
}

// Describe says what was read, and what was dropped as burn-in. The set must have a Record.
func (s *FileSet) Describe() string {
	chains := words.Plural(len(s.Record.Chains), diag.ChainNoun(s.Record.Walkers))
	draws := words.Plural(s.Record.Draws(), "draw")
	return fmt.Sprintf("%s: %s, %s; %s.", s.Title(), chains, draws, s.describeBurnin())
}

// Account returns a line that says what was read of each run, and then any notes on the reading.
// The set must have a Record.
func (s *FileSet) Account() []string {
	lines := []string{s.Describe()}
	if s.Against != nil && s.Against.Record != nil {
		lines = []string{"Run 1 is " + s.Describe(), "Run 2 is " + s.Against.Describe()}
	}
	return append(lines, s.BothNotes()...)
}

func (s *FileSet) describeBurnin() string {
	rows := 0
	for _, f := range s.Files {
		rows += f.Rows
	}
	dropped := rows - s.Record.Draws()
	inAll := words.Plural(dropped, "row") + " in all"
	burnin := s.CurrentBurnin()
	switch {
	case dropped == 0 && burnin == Burnin{}:
		return "no burn-in"
	case s.Burnin == nil && s.leadFile.columns.Warmup != "":
		return fmt.Sprintf("burn-in is %s, %s", s.leadFile.columns.Warmup, inAll)
	default:
		return fmt.Sprintf("burn-in %v of each chain, %s", burnin, inAll)
	}
}

// Remedies returns the advice that the verdict can give to whoever ran the sampler.
func (s *FileSet) Remedies(now time.Time) diag.Remedies {
	remedies := diag.Remedies{
		Divergent: "tune for a higher acceptance rate, or reparameterise",
		Depth:     "raise max_depth",
		Modes:     "run for longer, and look for several modes",
		Rate:      s.slowestChainRate(now),
	}
	if s.Writer == "Stan" {
		remedies.Divergent = "raise adapt_delta, or reparameterise"
	}
	return remedies
}

// slowestChainRate estimates the draws per second of the slowest chain. It supposes that the files
// all have the same number of chains.
func (s *FileSet) slowestChainRate(now time.Time) float64 {
	files, chains := float64(len(s.Files)), float64(len(s.origins))
	slowest := math.Inf(1)
	for _, f := range s.Files {
		slowest = min(slowest, f.Rate(now)*files/chains)
	}
	return slowest
}
