package cli

import (
	"fmt"
	"math"
	"slices"

	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// comparison is the summaries of two runs, matched by variable name.
// Its methods take the index of a variable in the first.
type comparison struct {
	first, second *judgedRun
	counterparts  []int // in the second run; -1 where it has none
	// tested lists the variables whose difference is put to the test. That leaves out log
	// densities, which change with the way that a model is written, and sampler statistics.
	tested []int
	limit  float64 // for a difference, in MCSEs
}

func compareRuns(first, second *judgedRun) *comparison {
	c := &comparison{first: first, second: second, counterparts: first.files.Counterparts()}
	record := first.files.Record
	for v, column := range first.files.Listed() {
		if c.counterparts[v] >= 0 && !record.IsAboutSampler(column) {
			c.tested = append(c.tested, v)
		}
	}
	c.limit = estimate.DifferenceLimit(len(c.tested))
	return c
}

// summaries returns a variable's summary in each run. If the second lacks it, no figure is known.
func (c *comparison) summaries(v int) (first, second *diag.Summary) {
	first = &c.first.report.Variables[v]
	if c.counterparts[v] < 0 {
		unknown := diag.UndefinedSummary(first.Name)
		unknown.Notes = []string{"absent"}
		return first, &unknown
	}
	return first, &c.second.report.Variables[c.counterparts[v]]
}

func (c *comparison) difference(v int) estimate.Difference {
	return estimate.DifferenceOf(c.summaries(v))
}

func (c *comparison) isTested(v int) bool {
	_, found := slices.BinarySearch(c.tested, v)
	return found
}

// excess is above 1 if the means differ by more than chance allows.
func (c *comparison) excess(v int) float64 {
	size := math.Abs(c.difference(v).InMCSE)
	if !c.isTested(v) || math.IsNaN(size) {
		return 0
	}
	return size / c.limit
}

func (c *comparison) differs(v int) bool { return c.excess(v) > 1 }

func (c *comparison) failsInSecond(v int) bool {
	return c.counterparts[v] >= 0 && c.second.report.Fails(c.counterparts[v])
}

// concern is higher the more a variable needs to be seen, for either run or for the difference.
func (c *comparison) concern(v int) float64 {
	worst := max(concern(c.first.report, v), c.excess(v))
	if c.counterparts[v] >= 0 {
		worst = max(worst, concern(c.second.report, c.counterparts[v]))
	}
	return worst
}

// headings marks the second run's columns with a 2.
func (*comparison) headings() []string {
	return []string{
		"variable", "mean", "mean 2", "diff/MCSE", "sd", "sd 2", "R-hat", "R-hat 2", "note",
	}
}

func (c *comparison) cells(v int) []string {
	first, second := c.summaries(v)
	const oneDecimal = 30 // as a scale
	scale := first.SD     // the two runs have the same decimals, so that they are easy to compare
	if second.SD < scale && second.SD > 0 {
		scale = second.SD
	}
	inMCSE := words.Missing
	if z := c.difference(v).InMCSE; numeric.IsFinite(z) {
		inMCSE = words.Beside(z, oneDecimal)
	}
	return []string{
		first.Name,
		words.Estimate(first.Mean, scale), words.Estimate(second.Mean, scale),
		inMCSE,
		words.Beside(first.SD, scale), words.Beside(second.SD, scale),
		words.Rhat(first.Rhat), words.Rhat(second.Rhat),
		c.note(v),
	}
}

// note says first whether the means differ, and then what is amiss in each run.
func (c *comparison) note(v int) string {
	first, second := c.summaries(v)
	var notes []string
	if c.differs(v) {
		notes = append(notes, "DIFFERS")
	}
	if c.counterparts[v] >= 0 && !c.isTested(v) {
		notes = append(notes, "not tested")
	}
	inFirst, inSecond := noteBeside(c.first.report, *first), noteBeside(c.second.report, *second)
	if inFirst == inSecond {
		return words.Clauses(append(notes, inFirst)...)
	}
	if inFirst != "" {
		notes = append(notes, inFirst+" in 1")
	}
	if inSecond != "" {
		notes = append(notes, inSecond+" in 2")
	}
	return words.Clauses(notes...)
}

// noteBeside is a variable's note in one run. The table has no tail ESS, so that is not missed.
func noteBeside(report *estimate.Report, s diag.Summary) string {
	if s.Binary {
		s.Notes = nil
	}
	return report.Note(&s)
}

// conclusions says where the runs differ, and gives the verdict on each.
func (c *comparison) conclusions() []string {
	var lines []string
	onlyInSecond := c.second.files.ListedNames()
	for _, counterpart := range c.counterparts {
		if counterpart >= 0 {
			onlyInSecond[counterpart] = ""
		}
	}
	onlyInSecond = slices.DeleteFunc(onlyInSecond, func(name string) bool { return name == "" })
	if len(onlyInSecond) > 0 {
		lines = append(lines, "Only in run 2: "+words.List(onlyInSecond)+".")
	}
	return append(lines,
		c.describeDifferences(),
		"Run 1: "+c.first.verdict.Text,
		"Run 2: "+c.second.verdict.Text)
}

func (c *comparison) describeDifferences() string {
	var differing []string
	var excesses []float64
	compared := 0
	for _, v := range c.tested {
		excesses = append(excesses, c.excess(v))
		if !math.IsNaN(c.difference(v).InMCSE) {
			compared++
		}
	}
	for _, i := range numeric.IndicesByDecreasing(excesses) {
		if excesses[i] > 1 {
			differing = append(differing, c.first.report.Variables[c.tested[i]].Name)
		}
	}

	limit := words.Number(c.limit, 2)
	switch {
	case compared == 0:
		return "No parameter has an MCSE in both runs, so their means cannot be compared."
	case differing == nil && compared == 1:
		return "The means agree, to within " + limit + " MCSEs."
	case differing == nil:
		return fmt.Sprintf("The means agree: none of %s differs by over %s MCSEs.",
			words.Count(compared), limit)
	}
	return fmt.Sprintf("The means differ by over %s MCSEs for %s of %s: %s.",
		limit, words.Count(len(differing)), words.Count(compared), words.List(differing))
}
