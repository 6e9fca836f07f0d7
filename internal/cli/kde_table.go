package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/chainfile"
	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/kde"
)

// densityTable is the output of the kde command.
type densityTable struct {
	xs      []float64
	columns []*densityColumn // one for each run
}

// densityColumn is one run's density at each of the xs.
type densityColumn struct {
	xs, heights []float64
	notes       []string // for standard error
}

func (t *densityTable) csvLines() []string {
	headings := []string{"x", "density", "against_density"}
	lines := []string{strings.Join(headings[:1+len(t.columns)], ",")}
	for i, x := range t.xs {
		line := fmt.Sprint(x)
		for _, column := range t.columns {
			line += "," + fmt.Sprint(column.heights[i])
		}
		lines = append(lines, line)
	}
	return lines
}

func (t *densityTable) notes() []string {
	notes := t.columns[0].notes
	for _, second := range t.columns[1:] {
		for _, note := range second.notes {
			if !slices.Contains(notes, note) {
				notes = append(notes, "Run 2: "+note)
			}
		}
	}
	return notes
}

// tabulateDensity estimates the density of the files' one variable. A nil grid is the default.
func tabulateDensity(
	files *chainfile.FileSet, options kde.Options, grid []float64,
) (*densityTable, error) {
	name, err := soleVariable(files)
	if err != nil {
		return nil, usage.InFlag("var", err)
	}
	first := &densityColumn{}
	marginal, err := first.estimate(files.Record, name, options)
	if err != nil {
		return nil, err
	}
	table := &densityTable{columns: []*densityColumn{first}}
	marginals := []*estimate.Marginal{marginal}
	if files.Against != nil {
		second := &densityColumn{}
		marginal, err = second.estimate(files.Against.Record, name, options)
		if err != nil {
			return nil, fmt.Errorf("--against: %w", err)
		}
		table.columns = append(table.columns, second)
		marginals = append(marginals, marginal)
	}
	if err := checkComparable(name, marginals); err != nil {
		return nil, err
	}

	table.xs = pointsFor(marginals, grid)
	for i, column := range table.columns {
		column.xs = table.xs
		column.fill(name, marginals[i].Density, options)
	}
	return table, nil
}

// estimate returns the distribution of one of a record's variables.
func (c *densityColumn) estimate(
	record *draws.Record, name string, options kde.Options,
) (*estimate.Marginal, error) {
	v := slices.Index(record.Columns(), name)
	if v < 0 {
		return nil, suggest.Unknown("variable", name, record.Names)
	}
	values := slices.Concat(record.Select(draws.AfterWarmup).Values(v, nil)...)
	if outside := countOutside(options.Bounds, values); outside > 0 {
		err := fmt.Errorf("%s has %s outside them", name, words.Plural(outside, "draw"))
		return nil, usage.InFlag("bounds", err)
	}
	marginal := estimate.MarginalOf(record, v, options)
	if marginal.Density == nil {
		return nil, fmt.Errorf("%s has %w", name, kde.ErrTooFew)
	}
	c.noteWhatIsIgnored(options, values)
	return marginal, nil
}

func (c *densityColumn) fill(name string, density *kde.Estimate, options kde.Options) {
	if density.Atoms != nil {
		c.fillDiscrete(name, density)
		return
	}
	c.heights = density.On(c.xs)
	c.note("Bandwidth " + words.Number(density.Bandwidth, 4) + ".")
	c.noteFoundBounds(density.Bounds, options.Bounds)
	c.noteGridFaults(density)
}

// soleVariable returns the only name, not counting log densities if there is another.
// Unless --var names some variables, what the last --derive makes comes before all others.
func soleVariable(files *chainfile.FileSet) (string, error) {
	candidates := files.Listed()
	foremost := files.Foremost()
	if !files.NamesVariables() && files.IsDerived(files.Record.Name(foremost[0])) {
		candidates = foremost
	}
	others := slices.DeleteFunc(slices.Clone(candidates), files.Record.IsLogDensity)
	if len(others) > 0 {
		candidates = others
	}
	names := suggest.Names(candidates, files.Record.Name)
	if len(names) > 1 {
		return "", errors.New("choose one of " + words.List(names))
	}
	return names[0], nil
}

// countOutside counts the values beyond the bounds. The zero Bounds means that there are none.
func countOutside(bounds kde.Bounds, values []float64) int {
	if bounds == (kde.Bounds{}) {
		return 0
	}
	return floats.Count(func(x float64) bool { return x < bounds.Lo || x > bounds.Hi }, values)
}

func (c *densityColumn) note(text string) { c.notes = append(c.notes, text) }

// noteWhatIsIgnored says which of the given bounds and values the estimate does not use.
func (c *densityColumn) noteWhatIsIgnored(options kde.Options, values []float64) {
	boundsGiven := options.Bounds != (kde.Bounds{})
	textbookRule := options.Bandwidth == kde.Scott || options.Bandwidth == kde.Silverman
	if boundsGiven && textbookRule {
		c.note("The " + options.Bandwidth.String() +
			" rule is the textbook estimate, which takes no account of bounds.")
	}
	if skipped := len(values) - floats.Count(numeric.IsFinite, values); skipped > 0 {
		c.note("Left out: " + words.Plural(skipped, "non-finite value") + ".")
	}
}

// fillDiscrete gives each value of a discrete variable its share of the draws.
func (c *densityColumn) fillDiscrete(name string, density *kde.Estimate) {
	c.heights = make([]float64, len(c.xs))
	for _, atom := range density.Atoms {
		c.heights[slices.Index(c.xs, atom.Value)] = atom.Share
	}
	kind := "discrete"
	if len(density.Atoms) == 1 {
		kind = "constant"
	}
	c.note(name + " is " + kind +
		", so each row is a value and its share of the draws, with no smoothing.")
}

// noteFoundBounds mentions each bound that the estimate found in the draws, and was not given.
func (c *densityColumn) noteFoundBounds(used, given kde.Bounds) {
	noneGiven := given == kde.Bounds{}
	noteIfFound := func(usedBound, givenBound float64) {
		wasGiven := !noneGiven && usedBound == givenBound
		if !math.IsInf(usedBound, 0) && !wasGiven {
			c.note("The draws stop sharply, so the density is taken to end at " +
				words.Number(usedBound, 6) + ".")
		}
	}
	noteIfFound(used.Lo, given.Lo)
	noteIfFound(used.Hi, given.Hi)
}

// noteGridFaults warns if the grid leaves out some of the draws, or is too coarse to draw by.
func (c *densityColumn) noteGridFaults(density *kde.Estimate) {
	const (
		roundingError = 1e-9
		maxAreaError  = 0.05
	)
	last := len(c.xs) - 1
	covered := density.Shares(c.xs[0], c.xs[last])[0]
	if covered < 1-roundingError {
		c.note(words.Percent(1-covered) + " of the draws lie outside the grid.")
	}

	// On a grid that is fine enough, the area by the trapezoid rule is the share covered.
	spacing := c.xs[1] - c.xs[0]
	area := spacing * (floats.Sum(c.heights) - (c.heights[0]+c.heights[last])/2)
	if spacing > density.Bandwidth && math.Abs(area-covered) > maxAreaError {
		c.note("Each height is right, but the grid is too coarse to draw or sum the curve by: " +
			"give a narrower or finer --grid.")
	}
}
