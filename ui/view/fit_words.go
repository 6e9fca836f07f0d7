package view

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mixwell/internal/fit"
	"mixwell/internal/words"
	"mixwell/ui/plot"
)

// mass names the intervals, as in "90%" or "94% HDI".
func (p fitPane) mass() string { return strings.TrimSuffix(p.check.Interval.String(), " interval") }

// groupName keeps a legend short, as in "lamp = 0" and then "1".
func (p fitPane) groupName(g int) string {
	name := p.chart.Groups[g].Name
	if g > 0 && strings.Count(name, " = ") == 1 && !strings.Contains(name, ", ") {
		_, name, _ = strings.Cut(name, " = ")
	}
	return name
}

func (p fitPane) title() string {
	name := p.chart.X.Name
	switch p.chart.Kind {
	case fit.Density:
		return "Density of " + name
	case fit.Shares:
		return "Shares of " + name
	case fit.Survival:
		return "Survival over " + name
	case fit.Pooled:
		return "Replicates of " + p.check.Name
	}
	title := p.chart.Y.Name + " against " + name
	const mostListed = 2
	switch held := p.chart.Held; {
	case len(held) > mostListed:
		return fmt.Sprintf("%s; curves hold %d others typical", title, len(held))
	case len(held) > 0:
		return title + "; curves at " + strings.Join(held, ", ")
	}
	return title
}

// note says how much of the data is inside the intervals, with as much more as there is room for.
func (p fitPane) note(r plot.Rect) string {
	coverage := p.chart.Coverage
	isOfRows := coverage.Of == fit.RowsInBand || coverage.Of == fit.RowsInIntervals
	switch {
	case !p.isFirst && (isOfRows || coverage.Total == 0):
		return "" // the first pane has said it
	case coverage.Total == 0:
		return "too few draws for intervals"
	}
	notes := []string{p.describeCoverage(), words.Percent(coverage.Share()) + " in " + p.place()}
	const noticeable = 0.02
	hasTies := math.Abs(coverage.Expected-p.check.Interval.Mass) > noticeable
	if isOfRows && coverage.Total > 1 && hasTies {
		notes = slices.Insert(notes, 0, notes[0]+"; expect "+words.Percent(coverage.Expected))
	}
	if p.isFirst && p.check.Partial {
		const caveat = "ignores other logp terms"
		notes = []string{notes[0] + "; " + caveat, notes[len(notes)-1] + "; " + caveat, caveat}
	}
	for _, note := range notes {
		if plot.Width(note)+2 <= r.Inside().W {
			return note
		}
	}
	return notes[len(notes)-1]
}

func (p fitPane) place() string {
	of := p.chart.Coverage.Of
	if of == fit.RowsInBand || of == fit.CurveInBand {
		return "the " + p.mass() + " band"
	}
	return p.mass() + " intervals"
}

func (p fitPane) describeCoverage() string {
	const fewRows = 20
	coverage := p.chart.Coverage
	count := fmt.Sprintf("%d of %d", coverage.Inside, coverage.Total)
	share := words.Percent(coverage.Share())
	amount := share + " of the data"
	switch {
	case coverage.Of == fit.BinsInIntervals:
		amount = count + " bins"
	case coverage.Of == fit.SharesInIntervals:
		amount = count + " shares"
	case coverage.Of == fit.CurveInBand:
		amount = share + " of the curve"
	case coverage.Total == 1 && coverage.Inside == 1:
		return "inside its " + p.check.Interval.String()
	case coverage.Total == 1:
		return "outside its " + p.check.Interval.String()
	case coverage.Total < fewRows:
		amount = count + " rows"
	case p.check.Rows < p.check.AllRows:
		amount = share + " of " + words.Count(p.check.Rows) + " sampled rows"
	}
	return amount + " in " + p.place()
}
