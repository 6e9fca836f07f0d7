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

// dropRejections tries again until a proposal is accepted, leaving no record of the wait.
type dropRejections struct{ Kernel }

func (k dropRejections) Step(s *State, t *Transition) {
	for tries := 0; !t.Accepted && tries < patience; tries++ {
		k.Kernel.Step(s, t)
	}
}
