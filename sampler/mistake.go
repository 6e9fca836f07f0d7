package sampler

// Mistake is a classic error, made on purpose to show the wrong answer that it gives.
type Mistake string

// The mistakes.
const (
	NoHastings     Mistake = "no-hastings"     // mh treats its proposal as symmetric
	DropRejections Mistake = "drop-rejections" // only accepted proposals count as draws
)

// Mistakes lists every mistake.
var Mistakes = []Mistake{NoHastings, DropRejections}

// Summary says what goes wrong, or is empty if there is no mistake.
func (m Mistake) Summary() string {
	switch m {
	case NoHastings:
		return "broken on purpose: nothing corrects for the lopsided proposal"
	case DropRejections:
		return "broken on purpose: a rejection is not counted as a draw"
	}
	return ""
}

// dropRejections tries again until a proposal is accepted. That gives the wrong answer, because
// a correct chain repeats a point at each rejection, and those repeats are part of its weight.
type dropRejections struct{ Kernel }

func (k dropRejections) Step(s *State, t *Transition) {
	const maxTries = 10_000 // so that a chain that can never move does not hang
	for range maxTries {
		k.Kernel.Step(s, t)
		if t.Accepted {
			return
		}
	}
}
