package sampler

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"mixwell/internal/words"
)

// Working is one transition that is being put into words, as a teacher would work it on a board.
// The caller fills in all but Lines, and an [Algorithm]'s WorkedStep adds those.
type Working struct {
	*Detail
	Names    []string // of the variables
	Variable int      // the one to show, where there are too many to show all
	// Value writes a value of a variable, with as many digits as suit its scale.
	Value func(variable int, x float64) string
	Lines []WorkedLine
}

// WorkedLine is one line of a worked step.
type WorkedLine struct {
	Label, Text string
	Tone        Tone
}

// Tone says whether a line of a worked step is good or bad news for the chain.
type Tone int

// The tones.
const (
	Neutral Tone = iota
	Good
	Warning
	Bad
)

func (w *Working) add(label, text string) { w.addWithTone(Neutral, label, text) }

func (w *Working) addWithTone(tone Tone, label, text string) {
	w.Lines = append(w.Lines, WorkedLine{Label: label, Text: text, Tone: tone})
}

// point writes a position: whole in one or two dimensions, and otherwise the chosen variable only.
func (w *Working) point(x []float64) string {
	if len(x) == 2 {
		return "(" + w.Value(0, x[0]) + ", " + w.Value(1, x[1]) + ")"
	}
	v := min(w.Variable, len(x)-1)
	return w.Names[v] + " = " + w.Value(v, x[v])
}

var shortExponents = strings.NewReplacer("e-0", "e-", "e+0", "e", "e+", "e")

// formatExp writes e^x briefly: as a plain number, in scientific notation, or as the power itself.
func formatExp(x float64) string {
	const (
		plainBelow      = 6.9 // e^6.9 is just under 1,000
		scientificBelow = 200
	)
	switch size := math.Abs(x); {
	case math.IsInf(x, 0):
		// 0 and inf are written as plain numbers.
	case size > scientificBelow:
		return "e^" + words.Number(x, 4)
	case size > plainBelow:
		return shortExponents.Replace(fmt.Sprintf("%.1e", math.Exp(x)))
	}
	return words.Number(math.Exp(x), 3)
}

// workProposal is the worked step of a sampler that proposes a point, and accepts or rejects it.
func workProposal(w *Working) {
	w.addRatio()
	w.addDecision(w.To)
}

// addDensities shows the density where the chain is, and at the proposal.
func (w *Working) addDensities() {
	from := w.point(w.From)
	to := w.point(w.Proposal)
	gap := 1 + len(w.From)%2 // a pair of values has less room to spare
	width := max(utf8.RuneCountInString(from), utf8.RuneCountInString(to)) + gap
	w.add("at", fmt.Sprintf("%-*sp = %s", width, from, formatExp(w.LogDensityFrom)))
	w.add("proposal", fmt.Sprintf("%-*sp = %s", width, to, formatExp(w.LogProposal)))
}

// addRatio shows the density at both points, and the acceptance ratio that follows.
func (w *Working) addRatio() {
	w.addDensities()
	if w.LogDensityFrom == logZero && w.Accepted {
		w.add("ratio", "p is 0 here, so any move will do")
		return
	}
	if w.LogProposal == logZero {
		w.add("ratio", "0: there is no density there")
		return
	}
	ratio := formatExp(w.LogProposal - w.LogDensityFrom)
	w.add("ratio", formatExp(w.LogProposal)+" / "+formatExp(w.LogDensityFrom)+" = "+ratio)
	if w.Hastings != 0 {
		hastings := formatExp(w.Hastings)
		w.add("Hastings", "q(back)/q(forth) = "+hastings)
		w.add("product", ratio+" × "+hastings+" = "+formatExp(w.LogAccept))
	}
}

// addDecision compares the uniform number with the ratio, and says where that leaves the chain.
func (w *Working) addDecision(to []float64) {
	uniform := words.Number(w.Uniform, 3)
	switch {
	case w.Accepted:
		w.add("uniform", uniform+" < "+formatExp(w.LogAccept))
		w.addWithTone(Good, "accepted", "move to "+w.point(to))
	case w.Divergent:
		w.addWithTone(Bad, "diverged", "stay at "+w.point(to))
	default:
		w.add("uniform", uniform+" ≥ "+formatExp(w.LogAccept))
		w.addWithTone(Bad, "rejected", "stay at "+w.point(to))
	}
}

// addPath shows where a Hamiltonian path began, and its length.
func (w *Working) addPath() {
	w.addPush()
	w.add("path", words.Plural(int(w.Evaluations), "leapfrog step"))
}

func (w *Working) addPush() { w.add("push", "from "+w.point(w.From)) }

// addEndOfTree says why a NUTS path that did not diverge stopped growing.
func (w *Working) addEndOfTree() {
	if w.Saturated {
		w.addWithTone(Warning, "stopped", "at the depth limit")
	} else {
		w.add("stopped", "at a U-turn")
	}
}

func (w *Working) addEnergy() {
	w.add("energy", words.Number(w.EnergyFrom, 4)+" → "+words.Number(w.EnergyProposal, 4))
}

// workUpdates is the worked step of a sampler that moves along one line after another.
// With more than two variables, it shows only the update of the chosen one.
func workUpdates(w *Working) {
	shown := w.Updates
	if len(shown) > 2 {
		chosen := min(w.Variable, len(shown)-1)
		shown = shown[chosen : chosen+1]
	}
	from := w.From
	if first := shown[0].Variable; first < len(w.Path) {
		from = w.Path[first] // earlier updates along tilted lines have moved this variable too
	}
	w.add("at", w.point(from))
	for _, update := range shown {
		if update.Exact {
			w.addConditional(update)
		} else {
			w.addSlice(update)
		}
		w.addWithTone(Good, "drawn", w.movement(update))
	}
}

func (w *Working) movement(u Update) string {
	if u.Tilted {
		return w.point(w.Path[u.Variable+1])
	}
	v := u.Variable
	return w.Names[v] + ": " + w.Value(v, u.From) + " → " + w.Value(v, u.To)
}

func (w *Working) addConditional(u Update) {
	v := u.Variable
	given := " given the rest"
	switch len(w.From) {
	case 1:
		given = ""
	case 2:
		given = " given " + w.Names[1-v]
	}
	w.add("exact", w.Names[v]+given+" is normal:")
	w.add("", "mean "+w.Value(v, u.Mean)+", sd "+w.Value(v, u.SD))
}

func (w *Working) addSlice(u Update) {
	v := u.Variable
	line := w.Names[v] + " where"
	if u.Tilted {
		line = "tilted line,"
	}
	w.add("slice", line+" p > "+formatExp(u.LogLevel))
	lo := w.Value(v, min(u.Bracket.Lo, u.Bracket.Hi))
	hi := w.Value(v, max(u.Bracket.Lo, u.Bracket.Hi))
	w.add("bracket", fmt.Sprintf("%s to %s; try %d hit", lo, hi, u.Misses+1))
}
