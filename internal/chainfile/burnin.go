package chainfile

import "cmp"

// SetBurnin sets the burn-in of every chain. With nil, each file has its own.
func (s *FileSet) SetBurnin(burnin *Burnin) {
	s.Burnin = burnin
	s.updateAllBurnins()
	if s.Against != nil {
		s.Against.SetBurnin(burnin)
	}
}

// CurrentBurnin returns the burn-in that is in force. If each file has its own, it returns that of
// the file that gave the record its variables.
func (s *FileSet) CurrentBurnin() Burnin {
	switch {
	case s.Burnin != nil:
		return *s.Burnin
	case s.leadFile == nil:
		return Burnin{}
	default:
		return s.burninOf(s.leadFile.chains[0])
	}
}

// LongestWarmup returns the most draws that the files mark as warm-up in any one chain. The sampler
// was still adapting then, so those draws are not from the posterior, however they look.
func (s *FileSet) LongestWarmup() int {
	longest := 0
	for _, origin := range s.origins {
		warmup := cmp.Or(origin.warmup, origin.file.columns.Burnin.Rows)
		longest = max(longest, warmup)
	}
	return longest
}

// burninOf returns the user's burn-in if there is one. Otherwise it returns the warm-up that the
// file marks in the chain, or else the default for the file's writer.
func (s *FileSet) burninOf(chain int) Burnin {
	origin := s.origins[chain]
	switch {
	case s.Burnin != nil:
		return *s.Burnin
	case origin.warmup > 0:
		return Burnin{Rows: origin.warmup}
	default:
		return origin.file.columns.Burnin
	}
}

// updateBurnin tells the record how many draws of a chain are burn-in. That depends on the chain's
// length, if the burn-in is a share.
func (s *FileSet) updateBurnin(chain, length int) {
	s.Record.SetWarmup(chain, s.burninOf(chain).Of(length))
}

func (s *FileSet) updateAllBurnins() {
	if s.Record == nil {
		return
	}
	for chain := range s.origins {
		s.updateBurnin(chain, s.Record.Chains[chain].Len)
	}
}
