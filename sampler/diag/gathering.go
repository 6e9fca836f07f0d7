package diag

import (
	"fmt"

	"mixwell/internal/words"
)

// Gathering is a tail of one variable that holds most of the divergent draws, and few others.
type Gathering struct {
	Variable int // an index into Evidence.Variables
	Edge     float64
	Below    bool // the tail is below the edge, and not above it

	Inside, Examined int // so many divergences are in the tail, of those examined
	// Known counts the latest divergences, of which those examined are an even sample.
	// It is zero if they are a sample of them all.
	Known      int
	SoundShare float64 // the share of the other draws that are in it
}

// Tail describes the tail, given the variable's name: "tau < 0.12".
func (g *Gathering) Tail(name string) string {
	if g.Below {
		return name + " < " + words.Exact(g.Edge)
	}
	return name + " > " + words.Exact(g.Edge)
}

// Count says how many of a number of divergences are in the tail: "all 70", "62 of the 70",
// or in a long run "about 80% of the latest 900".
func (g *Gathering) Count(divergences int) string {
	all := words.Count(divergences)
	if g.Known > 0 {
		all = "latest " + words.Count(g.Known)
	}
	switch {
	case g.Examined < divergences:
		share := float64(g.Inside) / float64(g.Examined)
		return fmt.Sprintf("about %s of the %s", words.Percent(share), all)
	case g.Inside < divergences:
		return words.Count(g.Inside) + " of the " + all
	}
	return "all " + all
}
