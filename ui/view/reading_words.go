package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/ui/plot"
)

// This file puts the interval and the probability above the threshold into words.

// statement is one of those figures, such as "P(x > 6) =", "0.199 ± 0.012" and "0.199".
type statement struct {
	mark   plot.Span // how it is drawn in the figure
	labels []string  // ever shorter, for ever narrower panes
	value  string
	truth  string // empty if it is unknown
}

// pending stands in for a figure that is being worked out.
const pending = "…"

// statements returns those that the user has asked for, about a variable.
func (s *shared) statements(v int) []statement {
	var statements []statement
	if s.hasInterval() {
		statements = append(statements, s.intervalStatement(v))
	}
	if threshold, isOn := s.thresholdOf(v); isOn {
		statements = append(statements, s.tailStatement(v, threshold))
	}
	return statements
}

// shownInterval returns a variable's reading, if it has an interval to show. Just after a key,
// that is still the interval before, under its own name, so that the shading does not blink.
func (s *shared) shownInterval(v int) *reading {
	r := s.readingOf(v)
	if !s.hasInterval() || r == nil || r.credible.Mass == 0 || !r.hasEnoughDraws() {
		return nil
	}
	return r
}

func (s *shared) intervalStatement(v int) statement {
	stated := statement{mark: plot.Span{Text: "━", Ink: plot.Strong}, value: s.whyNoFigure(v)}
	credible := s.interval
	if r := s.shownInterval(v); r != nil {
		credible = r.credible
		write := words.Estimate
		if isDiscrete(s.densities.byVariable[v]) || r.interval.Width() == 0 {
			write = words.Trimmed
		}
		scale := r.interval.Width()
		stated.value = fromTo(r.interval, scale, write)
		if s.Truth(v) != nil {
			stated.truth = fromTo(r.trueInterval, scale, words.TrimmedEstimate)
		}
	}
	name := credible.String()
	percent, _, _ := strings.Cut(name, " ")
	stated.labels = []string{name, percent}
	return stated
}

func fromTo(interval sampler.Interval, scale float64, write func(x, scale float64) string) string {
	return write(interval.Lo, scale) + " to " + write(interval.Hi, scale)
}

func (s *shared) whyNoFigure(v int) string {
	r := s.readingOf(v)
	if s.Record.Draws() < diag.FewDraws || r != nil && !r.hasEnoughDraws() {
		return "too few draws"
	}
	return pending
}

// tailStatement counts the draws above the threshold at once. Only the MCSE waits for a job.
func (s *shared) tailStatement(v int, threshold float64) statement {
	above := "> " + words.Exact(threshold)
	stated := statement{mark: plot.Span{Text: "┊"}, value: s.whyNoFigure(v)}
	relation := ":"
	decimals := 3
	if r := s.readingOf(v); r != nil && r.hasEnoughDraws() {
		all := words.Plural(len(r.sample.Sorted), "draw")
		switch r.sample.CountAbove(threshold) {
		case 0:
			stated.value = "none of " + all
		case len(r.sample.Sorted):
			stated.value = "all of " + all
		default:
			relation = " ="
			stated.value, decimals = r.shareAndError(threshold)
		}
	}
	if truth := s.Truth(v); truth != nil {
		stated.truth = probability(1-truth.CDF(threshold), decimals)
	}
	stated.labels = []string{
		fmt.Sprintf("P(%s %s)%s", s.Record.Name(v), above, relation),
		fmt.Sprintf("P(%s)%s", above, relation),
		above + ":",
	}
	return stated
}

// shareAndError writes the share of draws above a threshold, to two figures of its MCSE.
// Some draws must lie on each side.
func (r *reading) shareAndError(threshold float64) (text string, decimals int) {
	share := r.sample.ShareAbove(threshold)
	decimalsFor := func(mcse float64) int { return 1 - int(math.Floor(math.Log10(mcse))) }
	if r.threshold == threshold && r.thresholdError > 0 {
		decimals = decimalsFor(r.thresholdError)
		return fmt.Sprintf("%.*f ± %.*f", decimals, share, decimals, r.thresholdError), decimals
	}
	ifIndependent := math.Sqrt(share * (1 - share) / float64(len(r.sample.Sorted)))
	decimals = decimalsFor(ifIndependent) - 1
	if r.threshold != threshold {
		return fmt.Sprintf("%.*f ± %s", decimals, share, pending), decimals
	}
	return fmt.Sprintf("%.*f, no MCSE", decimals, share), decimals
}

// probability writes a true one, which is never rounded to 0 or to 1.
func probability(p float64, decimals int) string {
	least := math.Pow10(-decimals)
	write := func(p float64) string { return strconv.FormatFloat(p, 'f', decimals, 64) }
	switch {
	case p < least/2:
		return "< " + write(least)
	case p > 1-least/2:
		return "> " + write(1-least)
	}
	return write(p)
}

// readingNotes are the caveats on a variable's statements.
func (s *shared) readingNotes(v int, estimated *estimate.Marginal) []string {
	r := s.readingOf(v)
	threshold, hasThreshold := s.thresholdOf(v)
	if r == nil || !hasThreshold && !s.hasInterval() {
		return nil
	}
	var notes []string
	if s.shownInterval(v) != nil && r.spansGap && !isDiscrete(estimated) {
		notes = append(notes, "the interval spans a gap")
	}
	// With so few separate visits to one side, the MCSE is itself only a guess.
	const fewVisits = 5
	if hasThreshold && r.threshold == threshold {
		share := r.sample.ShareAbove(threshold)
		if min(share, 1-share) < math.Sqrt(fewVisits)*r.thresholdError {
			notes = append(notes, "few visits: a rough MCSE")
		}
	}
	if basis := r.sample.Basis; basis != "" && (estimated == nil || estimated.Basis != basis) {
		notes = append(notes, "figures "+basis)
	}
	return notes
}

// sentence is the statement in full, for the legend of a picture.
func (st statement) sentence(truthName string) string {
	return strings.TrimSpace(st.line(st.labels[0], truthName)[1:].String())
}

// line is the statement under one of its labels. It has the truth if that is given a name.
func (st statement) line(label, truthName string) plot.Line {
	line := plot.Line{st.mark, {Text: " " + label + " "}, {Text: st.value, Ink: plot.Strong}}
	if truthName != "" && st.truth != "" {
		aside := " (" + truthName + " " + st.truth + ")"
		line = append(line, plot.Span{Text: aside, Ink: plot.TruthLine})
	}
	return line
}

// truthName is the word for a variable's true values, or "" if they are unknown.
func (s *shared) truthName(v int) string {
	if truth := s.Truth(v); truth != nil {
		return truth.Source()
	}
	return ""
}

// statementLines sets a variable's statements at the top of its density pane. Their number
// depends only on the pane's size and on what has been asked for, so the figure holds still.
// Any that would crowd out the figure are returned as notes.
func (s *shared) statementLines(v int, pane plot.Rect) (lines []plot.Line, notes []string) {
	const widthForAside, rowsForFigure, rowsForGoodFigure = 52, 3, 10
	if s.forPicture {
		return nil, nil
	}
	statements := s.statements(v)
	inside := pane.Inside()
	truthName := s.truthName(v)
	hasRowsToSpare := inside.H-2*len(statements) >= rowsForGoodFigure
	truthGoesBelow := truthName != "" && inside.W < widthForAside && hasRowsToSpare

	for _, st := range statements {
		switch {
		case truthGoesBelow:
			line := st.lineWithin(inside.W, "")
			lines = append(lines, line, st.truthUnder(line, truthName))
		case inside.H-len(lines) > rowsForFigure:
			lines = append(lines, st.lineWithin(inside.W, truthName))
		default:
			notes = append(notes, st.lineWithin(inside.W, truthName).String())
		}
	}
	return lines, notes
}

// truthUnder is a line whose true figures stand under the value at the end of another.
func (st statement) truthUnder(line plot.Line, truthName string) plot.Line {
	if st.truth == "" {
		return nil
	}
	text := fmt.Sprintf("%*s%s", line.Width()-plot.Width(st.value), truthName+" ", st.truth)
	return plot.Line{{Text: text, Ink: plot.TruthLine}}
}

// lineWithin returns the fullest form of the statement that fits in a width, or else the shortest.
func (st statement) lineWithin(width int, truthName string) plot.Line {
	const spare = 1 // for ±, which takes two cells in ASCII
	forms := []plot.Line{st.line(st.labels[0], truthName)}
	for _, label := range st.labels {
		forms = append(forms, st.line(label, ""))
	}
	fits := func(form plot.Line) bool { return form.Width()+spare <= width }
	if i := slices.IndexFunc(forms, fits); i >= 0 {
		return forms[i]
	}
	label := strings.ReplaceAll(st.labels[len(st.labels)-1], " ", "")
	value := strings.Replace(st.value, " ± ", "±", 1)
	return plot.Line{{Text: label + " "}, {Text: value, Ink: plot.Strong}}
}
