package view

import (
	"fmt"
	"math"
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

func (p fitPane) title(s *shared) string {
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
	if p.chart.Held != nil && !s.forPicture { // a picture may be given another title
		return title + "; curves " + p.describeHeld()
	}
	return title
}

// describeHeld says where the other predictors are held, as in "at age = 30".
func (p fitPane) describeHeld() string {
	const mostListed = 2
	held := p.chart.Held
	if len(held) > mostListed {
		return fmt.Sprintf("with %d others typical", len(held))
	}
	return "at " + strings.Join(held, ", ")
}

// note says how much of the data is inside the intervals, in as many words as there is room for.
// Any caveats are the last to go.
func (p fitPane) note(s *shared, r plot.Rect) string {
	caveats := p.caveats(s)
	for _, coverage := range p.coverageNotes() {
		note := strings.Join(append([]string{coverage}, caveats...), "; ")
		if plot.Width(note)+2 <= r.Inside().W {
			return note
		}
	}
	return strings.Join(caveats, "; ")
}

func (p fitPane) caveats(s *shared) []string {
	var caveats []string
	if p.check.Partial {
		caveats = append(caveats, "ignores other logp terms")
	}
	if p.check.Rows < p.check.AllRows {
		caveats = append(caveats, words.Count(p.check.Rows)+" sampled rows")
	}
	if s.Against != nil {
		caveats = append(caveats, "first run only")
	}
	return caveats
}

// coverageNotes are ever shorter ways to say how much is inside the intervals.
func (p fitPane) coverageNotes() []string {
	coverage := p.chart.Coverage
	switch {
	case coverage.Total == 0:
		return []string{"too few draws for intervals", "too few draws"}
	case coverage.Total == 1 && coverage.Inside == 1:
		return []string{"inside its " + p.check.Interval.String(), "inside"}
	case coverage.Total == 1:
		return []string{"outside its " + p.check.Interval.String(), "outside"}
	}
	amount := p.amountInside()
	notes := []string{
		amount + " in " + p.place(),
		amount + " inside",
		words.Percent(coverage.Share()) + " inside",
	}
	isPooled := coverage.Of == fit.RowsInOwnIntervals
	if isPooled {
		share := words.Percent(coverage.Share())
		notes = []string{
			"drawn pooled; " + share + " of rows in their own " + p.mass() + " intervals",
			share + " of rows in their own " + p.mass(),
			share + " in their own",
		}
	}
	const noticeable = 0.02
	isOfRows := isPooled || coverage.Of == fit.RowsInBand || coverage.Of == fit.RowsInIntervals
	if isOfRows && math.Abs(coverage.Expected-p.check.Interval.Mass) > noticeable {
		expected := "; expect " + words.Percent(coverage.Expected)
		return []string{notes[0] + expected, notes[1] + expected, notes[2] + expected, notes[2]}
	}
	return notes
}

func (p fitPane) place() string {
	of := p.chart.Coverage.Of
	if of == fit.RowsInBand || of == fit.CurveInBand {
		return "the " + p.mass() + " band"
	}
	return p.mass() + " intervals"
}

func (p fitPane) amountInside() string {
	const fewRows = 20
	coverage := p.chart.Coverage
	count := fmt.Sprintf("%d of %d", coverage.Inside, coverage.Total)
	share := words.Percent(coverage.Share())
	switch {
	case coverage.Of == fit.BinsInIntervals:
		return count + " bins"
	case coverage.Of == fit.SharesInIntervals:
		return count + " shares"
	case coverage.Of == fit.CurveInBand:
		return share + " of the curve"
	case coverage.Total < fewRows:
		return count + " rows"
	}
	return share + " of the data"
}
