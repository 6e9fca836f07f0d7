package ui

import (
	"fmt"
	"math"
	"strings"

	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/ui/plot"
)

// stepRows is the height of the worked step, with its border.
const stepRows = 9

func (s *scene) showsStep() bool { return s.worked && s.plan != nil && s.lanes == nil }

// working is a transition being put into words.
type working struct {
	*sampler.Detail
	s     *scene
	lines []plot.Line
}

func (s *scene) stepPanel(r plot.Rect) plot.Panel {
	p := plot.Panel{Rect: r, Title: "Worked step"}
	if s.detail == nil {
		p.Empty = "No draw yet: press → to make one."
		return p
	}
	if len(s.record.Chains) > 1 {
		p.Title += ", chain 1"
	}
	if last := len(s.detail.From) - 1; s.variable > last {
		p.Note = s.record.Names[s.variable] + " is only reported"
	}
	w := working{Detail: s.detail, s: s}
	switch algorithm := s.plan.Algorithm; {
	case algorithm.Name == "nuts":
		w.tree()
	case algorithm.Name == "hmc":
		w.trajectory()
	case algorithm.Rejects:
		w.proposal()
	default:
		w.updates()
	}
	p.Lines = w.lines
	return p
}

func (w *working) add(label, text string) { w.addIn(plot.Plain, label, text) }

func (w *working) addIn(ink plot.Ink, label, text string) {
	if w.s.glyphs == plot.ASCII { // a > would read as an inequality
		text = strings.ReplaceAll(text, "→", "to")
	}
	w.lines = append(w.lines, plot.Line{{Text: fmt.Sprintf("%-9s", label), Ink: plot.Faint}, {Text: text, Ink: ink}})
}

func (w *working) value(v int, x float64) string {
	window := w.s.window(v)
	return words.Beside(x, (window.Hi-window.Lo)/4)
}

// point writes a position: whole in one or two dimensions, and else the chosen variable's part.
func (w *working) point(x []float64) string {
	if len(x) == 2 {
		return "(" + w.value(0, x[0]) + ", " + w.value(1, x[1]) + ")"
	}
	v := min(w.s.variable, len(x)-1)
	return w.s.record.Names[v] + " = " + w.value(v, x[v])
}

// exp writes e^x, as a power where it is beyond floating point.
func exp(x float64) string {
	switch {
	case math.Abs(x) > 200 && !math.IsInf(x, 0):
		return "e^" + words.Number(x, 4)
	case math.Abs(x) > 6.9 && !math.IsInf(x, 0):
		return strings.NewReplacer("e-0", "e-", "e+0", "e", "e+", "e").Replace(fmt.Sprintf("%.1e", math.Exp(x)))
	}
	return words.Number(math.Exp(x), 3)
}

func (w *working) proposal() {
	from, to := w.point(w.From), w.point(w.Proposal)
	width := max(plot.Width(from), plot.Width(to)) + 1 + len(w.From)%2
	w.add("at", fmt.Sprintf("%-*sp = %s", width, from, exp(w.LogDensityFrom)))
	w.add("proposal", fmt.Sprintf("%-*sp = %s", width, to, exp(w.LogProposal)))
	ratio := w.LogProposal - w.LogDensityFrom
	switch {
	case math.IsInf(w.LogDensityFrom, -1) && w.Accepted:
		w.add("ratio", "p is 0 here, so any move will do")
	case math.IsInf(w.LogProposal, -1):
		w.add("ratio", "0: there is no density there")
	default:
		w.add("ratio", exp(w.LogProposal)+" / "+exp(w.LogDensityFrom)+" = "+exp(ratio))
		if w.Hastings != 0 {
			w.add("Hastings", "q(back) / q(forth) = "+exp(w.Hastings))
			w.add("product", exp(ratio)+" × "+exp(w.Hastings)+" = "+exp(w.LogAccept))
		}
	}
	if len(w.Swaps) == 0 {
		w.outcome(w.To)
		return
	}
	if w.Accepted {
		w.outcome(w.Proposal)
	} else {
		w.outcome(w.From)
	}
	swap, verdict := w.Swaps[0], "no swap"
	if swap.Accepted {
		verdict = "swapped"
	}
	w.add(verdict, fmt.Sprintf("heats %s, %s: chance %s", words.Number(swap.Cold, 2), words.Number(swap.Hot, 2), words.Percent(math.Exp(min(swap.LogRatio, 0)))))
	w.add("draw", w.point(w.To))
}

func (w *working) outcome(to []float64) {
	uniform := words.Number(w.Uniform, 3)
	switch {
	case w.Accepted:
		w.add("uniform", uniform+" < "+exp(w.LogAccept))
		w.addIn(plot.Good, "accepted", "move to "+w.point(to))
	case w.Divergent:
		w.addIn(plot.Bad, "diverged", "stay at "+w.point(to))
	default:
		w.add("uniform", uniform+" ≥ "+exp(w.LogAccept))
		w.addIn(plot.Bad, "rejected", "stay at "+w.point(to))
	}
}

func (w *working) energy() {
	w.add("energy", words.Number(w.EnergyFrom, 4)+" → "+words.Number(w.EnergyProposal, 4))
}

func (w *working) trajectory() {
	w.add("at", w.point(w.From)+", with a push")
	w.add("path", words.Plural(int(w.Evaluations), "leapfrog step"))
	w.add("end", w.point(w.Proposal))
	w.energy()
	w.add("error", words.Number(-w.LogAccept, 2)+"; e^-error = "+exp(w.LogAccept))
	w.outcome(w.To)
}

func (w *working) tree() {
	w.add("at", w.point(w.From)+", with a push")
	w.add("path", words.Plural(int(w.Evaluations), "leapfrog step"))
	switch {
	case w.Divergent:
		w.addIn(plot.Bad, "diverged", "its energy rose by 1000+")
	case w.Saturated:
		w.addIn(plot.Warn, "stopped", "at the depth limit")
	default:
		w.add("stopped", "at a U-turn")
	}
	w.add("accept", words.Percent(w.AcceptStat())+" along it, on average")
	w.addIn(plot.Good, "picked", w.point(w.To)+" on it")
	w.energy()
	w.add("error", words.Number(w.EnergyProposal-w.EnergyFrom, 3)+" at that point")
}

func (w *working) updates() {
	names, shown := w.s.record.Names, w.Updates
	if len(shown) > 2 {
		shown = shown[min(w.s.variable, len(shown)-1):][:1]
	}
	from := w.From
	if i := shown[0].Variable; i < len(w.Path) { // tilted moves before this one have shifted it
		from = w.Path[i]
	}
	w.add("at", w.point(from))
	for _, u := range shown {
		name, value := names[u.Variable], func(x float64) string { return w.value(u.Variable, x) }
		where, drawn := name+" where", name+": "+value(u.From)+" → "+value(u.To)
		if u.Tilted {
			where, drawn = "tilted line,", w.point(w.Path[u.Variable+1])
		}
		if u.Exact {
			given := " given the rest"
			if len(w.From) <= 2 {
				given = strings.Repeat(" given "+names[(u.Variable+1)%len(w.From)], len(w.From)-1)
			}
			w.add("exact", name+given+" is normal:")
			w.add("", "mean "+value(u.Mean)+", sd "+value(u.SD))
		} else {
			w.add("slice", where+" p > "+exp(u.LogLevel))
			w.add("bracket", value(min(u.Bracket.Lo, u.Bracket.Hi))+" to "+value(max(u.Bracket.Lo, u.Bracket.Hi))+"; try "+fmt.Sprint(u.Misses+1)+" hit")
		}
		w.addIn(plot.Good, "drawn", drawn)
	}
}
