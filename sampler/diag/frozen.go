package diag

// weighFrozenChains tells a chain that cannot move from one that has yet to see a rare event.
//
// If the chains that move spend most of their time at a frozen chain's value, they show how often
// it should have left. Its chance of never doing so is about exp(-departures).
func (s *Summary) weighFrozenChains(chains [][]float64) {
	const (
		fewDepartures  = 14 // a chance of one in a million
		manyDepartures = 20 // too small a chance even among thousands of variables and chains
	)
	var moving [][]float64
	for c, chain := range chains {
		if !s.Frozen[c] {
			moving = append(moving, chain)
		}
	}
	habits := map[float64]habit{}
	for c, chain := range chains {
		if !s.Frozen[c] {
			continue
		}
		usual, isKnown := habits[chain[0]]
		if !isKnown {
			usual = habitAt(chain[0], moving)
			habits[chain[0]] = usual
		}
		switch expected := usual.departureRate * float64(len(chain)); {
		case !usual.isMostlyThere:
		case expected < fewDepartures:
			s.Frozen[c] = false
		case expected > manyDepartures && s.Stay.Share < 1:
			s.Stay = Stay{Chain: c, Share: 1}
		}
	}
}

// habit is how some chains behave at one value.
type habit struct {
	isMostlyThere bool
	departureRate float64 // for each draw
}

func habitAt(value float64, chains [][]float64) habit {
	var draws, visits, departures float64
	for _, chain := range chains {
		draws += float64(len(chain))
		for i, x := range chain {
			if x != value {
				continue
			}
			visits++
			if i+1 < len(chain) && chain[i+1] != value {
				departures++
			}
		}
	}
	return habit{isMostlyThere: visits > draws/2, departureRate: departures / draws}
}
