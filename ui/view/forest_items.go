package view

import (
	"fmt"
	"math"
	"slices"

	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/ui/plot"
)

const (
	troubleMark    = " !"
	nameMarksWidth = 4 // of that and markedRow

	againstLabel = "vs"

	numbersPerRow = 3 // the median, and the ends of the interval
)

// rowName is a variable's name with its marks, in at most so many cells.
func (s *shared) rowName(v, width int) plot.Line {
	cursor := plot.Span{Text: unmarkedRow, Ink: plot.Accent}
	name := plot.Span{Text: plot.Shorten(s.Record.Name(v), width-nameMarksWidth)}
	if v == s.variable && !s.forPicture {
		cursor.Text = markedRow
		name.Ink = plot.Accent
	}
	if s.isUnconverged(v) {
		return plot.Line{cursor, name, {Text: troubleMark, Ink: plot.Warn}}
	}
	return plot.Line{cursor, name}
}

// labelWidth returns the columns for the labels that tell a variable's intervals apart.
func (s *shared) labelWidth(byChain bool) int {
	const most = 8
	width := 0
	if s.Against != nil {
		width = len(againstLabel)
	}
	if byChain {
		for i := range s.Record.Chains {
			width = max(width, plot.Width(s.Record.Chains[i].Label))
		}
	}
	return min(width, most)
}

// itemMaker turns the figures of each variable into what the forest shows of it.
type itemMaker struct {
	*shared
	estimates *forestEstimates
	// haveOwnRows is set if a variable has several intervals, each with its label and its numbers.
	haveOwnRows bool
}

// bar is one of the intervals that are drawn for a variable.
type bar struct {
	*estimate.Intervals
	ink   plot.Ink
	chain int // or allChains, or secondRun
}

// secondRun stands for that of --against, in place of a chain's index.
const secondRun = allChains - 1

// bars lists a row's intervals from the top down.
func (m *itemMaker) bars(row *estimate.ForestRow) []bar {
	var bars []bar
	for chain := range row.Chains {
		own := bar{Intervals: &row.Chains[chain], ink: plot.SeriesInk(chain), chain: chain}
		bars = append(bars, own)
	}
	if bars == nil {
		pooled := bar{Intervals: &row.Pooled, ink: m.pooledInk(), chain: allChains}
		if m.isUnconverged(row.Variable) {
			pooled.ink = plot.Warn
		}
		bars = []bar{pooled}
	}
	if m.Against != nil {
		bars = append(bars, bar{Intervals: &row.Against, ink: plot.Rival, chain: secondRun})
	}
	return bars
}

// item returns a variable's row, without its name.
func (m *itemMaker) item(v int) plot.Item {
	row := m.estimates.row(v)
	if row == nil {
		return plot.Item{Note: "…", Reference: math.NaN()}
	}
	bars := m.bars(row)
	if !slices.ContainsFunc(bars, func(b bar) bool { return b.Known() }) {
		return plot.Item{Note: whyNoInterval(&row.Pooled), Reference: math.NaN()}
	}

	item := plot.Item{Reference: row.TrueMedian}
	stray := m.strayChain(v)
	for _, b := range bars {
		interval := m.interval(b)
		switch {
		case b.chain == secondRun && m.haveOwnRows:
			interval.Label = againstLabel
		case b.chain >= 0 && (m.haveOwnRows || b.chain == stray):
			interval.Label = m.Record.Chains[b.chain].Label
		}
		item.Intervals = append(item.Intervals, interval)
		if m.haveOwnRows {
			item.Numbers = append(item.Numbers, numbersOf(b.Intervals, b.ink))
		}
	}
	if !m.haveOwnRows {
		item.Numbers = [][]plot.Span{numbersOf(&row.Pooled, plot.Plain)}
	}
	return item
}

func whyNoInterval(i *estimate.Intervals) string {
	if i.NonFinite > 0 {
		return words.Plural(i.NonFinite, "non-finite value")
	}
	return "no draws"
}

// strayChain returns the chain that the report finds to stand apart in a variable, or else -1.
func (m *itemMaker) strayChain(v int) int {
	if !m.isUnconverged(v) || m.Report.Variables[v].Outlier < 0 {
		return -1
	}
	label := m.Report.Labels[m.Report.Variables[v].Outlier]
	for i := range m.Record.Chains {
		if m.Record.Chains[i].Label == label {
			return i
		}
	}
	return -1
}

// isHalfWider reports whether the interval that was asked for is within the 50% one.
// It is then the thick bar, as it would otherwise be hidden.
func (m *itemMaker) isHalfWider() bool {
	asked := m.estimates.credible
	return asked.Half().Mass > asked.Mass
}

func (m *itemMaker) interval(b bar) plot.Interval {
	if !b.Known() {
		return plot.Interval{Point: math.NaN(), Ink: b.ink}
	}
	thin, thick := plot.Range(b.Asked), plot.Range(b.Half)
	if m.isHalfWider() {
		thin, thick = thick, thin
	}
	return plot.Interval{Thin: thin, Thick: thick, Point: b.Median, Ink: b.ink}
}

func numbersOf(i *estimate.Intervals, ink plot.Ink) []plot.Span {
	var numbers []plot.Span
	for _, x := range [numbersPerRow]float64{i.Median, i.Asked.Lo, i.Asked.Hi} {
		text := words.Missing
		if i.Known() {
			text = words.Estimate(x, i.Scale)
		}
		numbers = append(numbers, plot.Span{Text: text, Ink: ink})
	}
	return numbers
}

// headings name the numbers of a row.
func (m *itemMaker) headings() []string {
	asked := m.estimates.credible
	if asked.Highest {
		return []string{"median", "low", "high"}
	}
	const figures = 6
	percent := func(share float64) string { return words.Number(100*share, figures) + "%" }
	return []string{"median", percent((1 - asked.Mass) / 2), percent((1 + asked.Mass) / 2)}
}

// legend returns layers with no data, which say what is drawn for some variables.
func (m *itemMaker) legend(variables []int) []plot.Layer {
	settings := m.estimates.forestSettings
	thin, thick := settings.credible, settings.credible.Half()
	if m.isHalfWider() {
		thin, thick = thick, thin
	}
	ink := m.pooledInk()
	layers := []plot.Layer{
		{Kind: plot.Path, Ink: ink, Name: thin.String(), Unlisted: thin == thick},
		{Kind: plot.Spans, Ink: ink, Name: thick.String()},
		{Kind: plot.Marks, Ink: ink, Name: "median", Mark: '●'},
	}
	if !m.forPicture && thin != thick { // the kind of interval need not be said twice
		layers[1].Name = words.Number(100*thick.Mass, 6) + "%"
	}
	if m.Against != nil {
		name := againstLabel + " " + m.Against.Name
		layers = append(layers, plot.Layer{Kind: plot.Spans, Ink: plot.Rival, Name: name})
	}
	if truth := m.Truth(slices.Min(variables)); truth != nil {
		mark := plot.Layer{Kind: plot.Marks, Ink: plot.ReferenceInk, Mark: plot.ReferenceMark}
		mark.Name = truth.Source()
		if m.forPicture {
			mark.Name += " median"
		}
		layers = append(layers, mark)
	}
	if settings.byChain && !m.haveOwnRows && len(m.Record.Chains) <= mostLines {
		for i := range m.Record.Chains {
			chain := plot.Layer{Kind: plot.Spans, Ink: plot.SeriesInk(i), Name: m.chainName(i)}
			layers = append(layers, chain)
		}
	}
	return layers
}

// readout gives the figures of one of a variable's intervals, or if that is -1, only its name.
func (m *itemMaker) readout(v, interval int) plot.Line {
	line := plot.Line{{Text: m.Record.Name(v), Ink: plot.Strong}}
	if interval < 0 {
		return line
	}
	row := m.estimates.row(v)
	b := m.bars(row)[interval]
	switch b.chain {
	case allChains:
	case secondRun:
		line = append(line, plot.Span{Text: " in " + m.Against.Name, Ink: b.ink})
	default:
		line = append(line, plot.Span{Text: " in " + m.chainName(b.chain), Ink: b.ink})
	}
	add := func(name, value string) {
		label := plot.Span{Text: "  " + name + " ", Ink: plot.Faint}
		line = append(line, label, plot.Span{Text: value})
	}
	number := func(x float64) string { return words.Estimate(x, b.Scale) }
	asked := m.estimates.credible
	add("median", number(b.Median))
	add(asked.String(), fmt.Sprintf("%s to %s", number(b.Asked.Lo), number(b.Asked.Hi)))
	add("50%", fmt.Sprintf("%s to %s", number(b.Half.Lo), number(b.Half.Hi)))
	if truth := m.Truth(v); truth != nil {
		add(truth.Source()+" median", words.Trimmed(row.TrueMedian, b.Scale))
	}
	if b.chain == allChains && !math.IsNaN(m.trouble(v)) {
		summary := &m.Report.Variables[v]
		add("R-hat", words.Rhat(summary.Rhat))
		add("least ESS", words.Whole(summary.LeastESS()))
	}
	return line
}
