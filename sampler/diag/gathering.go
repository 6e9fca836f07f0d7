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

	Inside, Examined int     // so many divergences are in the tail, of those whose values are known
	SoundShare       float64 // the share of the other draws that are in it
}

// Tail describes the tail, given the variable's name: "tau < 0.12".
func (g *Gathering) Tail(name string) string {
	if g.Below {
		return name + " < " + words.Exact(g.Edge)
	}
	return name + " > " + words.Exact(g.Edge)
}

// Count says how many of a number of divergences are in the tail: "all 70" or "62 of the 70".
func (g *Gathering) Count(divergences int) string {
	all := words.Count(divergences)
	switch {
	case g.Examined < divergences:
		share := float64(g.Inside) / float64(g.Examined)
		return fmt.Sprintf("about %s of the %s", words.Percent(share), all)
	case g.Inside < divergences:
		return words.Count(g.Inside) + " of the " + all
	}
	return "all " + all
}
