package estimate

import (
	"math"
	"slices"
	"strings"

	"mixwell/internal/draws"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/diag"
)

// ByChain is how each chain has fared, from the latest change of setting on.
type ByChain struct {
	Variable int        // the column whose mean and sd are given
	Name     string     // of that column
	Rows     []ChainRow // one for each chain of the record
	All      ChainRow   // the chains together
	Basis    string     // which draws some figures come from; empty if all count every draw

	noun string // for one of the chains
}

// Figure is one of the numbers that describe a chain.
type Figure int

// The figures. Any that is not a count is a mean over the draws, apart from EBFMI and SD.
const (
	Draws Figure = iota
	StepSize
	Acceptance
	TreeDepth
	LeapfrogSteps
	AtDepthLimit
	Divergences
	EBFMI
	LogDensity
	Mean
	SD
	figureCount
)

// ChainRow is the figures of one chain.
type ChainRow struct {
	Label, File string
	Figures     [figureCount]float64 // NaN for one that the sampler or the file does not have
	Fails       [figureCount]bool
	Faults      []string // says in a few words what fails
}

func newChainRow(label, file string) ChainRow {
	row := ChainRow{Label: label, File: file}
	for figure := range row.Figures {
		row.Figures[figure] = math.NaN()
	}
	return row
}

// ByChainOf works out each chain's figures, with the mean and sd of column v.
// The algorithm is the one that made the draws, or nil if they were read from files.
func ByChainOf(r *draws.Record, v int, algorithm *sampler.Algorithm) *ByChain {
	b := &ByChain{Variable: v, Name: r.Name(v), noun: diag.ChainNoun(r.Walkers)}
	b.All = newChainRow("all", "")
	for i := range r.Chains {
		b.Rows = append(b.Rows, newChainRow(r.Chains[i].Label, r.Chains[i].File))
	}
	b.addCount(r, Draws, func(c *draws.Chain) int { return max(c.Len-c.Start(), 0) })

	found := findStatistics(r)
	b.addMeans(r, found)
	if r.Energetic {
		b.addPaths(r, found)
	}
	if algorithm != nil {
		b.addMoves(r, algorithm)
	}

	b.markFaults(r, found)
	return b
}

// addCount fills in a figure that adds up over the chains.
func (b *ByChain) addCount(r *draws.Record, figure Figure, count func(*draws.Chain) int) {
	b.All.Figures[figure] = 0
	for i := range r.Chains {
		b.Rows[i].Figures[figure] = float64(count(&r.Chains[i]))
		b.All.Figures[figure] += b.Rows[i].Figures[figure]
	}
}

// addMeans fills in the figures that are moments of a column.
func (b *ByChain) addMeans(r *draws.Record, found knownStatistics) {
	for figure := range figureCount {
		v, has := found.columns[figure]
		if !has {
			continue
		}
		sign := 1.0
		if r.Name(v) == minusLogDensityName {
			sign = -1
		}
		b.addMoments(r, v, func(row *ChainRow, moments draws.Moments) {
			row.Figures[figure] = sign * moments.Mean
		})
	}
	b.addMoments(r, b.Variable, func(row *ChainRow, moments draws.Moments) {
		row.Figures[Mean] = moments.Mean
		row.Figures[SD] = moments.SD()
	})
}

// addMoments hands each row that has draws the moments of a column.
func (b *ByChain) addMoments(r *draws.Record, v int, take func(*ChainRow, draws.Moments)) {
	var pooled draws.Moments
	for i := range r.Chains {
		moments, countsAll := r.ChainMoments(i, v)
		if !countsAll {
			b.noteBasis("some means from thinned draws")
		}
		if moments.Count > 0 {
			take(&b.Rows[i], moments)
			pooled = pooled.Join(moments)
		}
	}
	if pooled.Count > 0 {
		take(&b.All, pooled)
	}
}

// addPaths fills in the figures that only a gradient sampler has.
func (b *ByChain) addPaths(r *draws.Record, found knownStatistics) {
	b.addCount(r, AtDepthLimit, (*draws.Chain).Saturated)
	b.addCount(r, Divergences, func(c *draws.Chain) int {
		_, count := c.Divergences()
		return count
	})
	if !found.hasDivergences && b.All.Figures[Divergences] == 0 {
		b.leaveOut(Divergences)
	}
	// A sampler that builds no trees writes their depth as zero.
	hasTrees := slices.ContainsFunc(b.Rows, func(row ChainRow) bool {
		return row.Figures[TreeDepth] > 0
	})
	if !hasTrees {
		b.leaveOut(TreeDepth)
	}
	if !hasTrees && b.All.Figures[AtDepthLimit] == 0 {
		b.leaveOut(AtDepthLimit)
	}

	for i := range r.Chains {
		energies := r.Chains[i].Energies()
		row := &b.Rows[i]
		row.Figures[EBFMI] = diag.EBFMI(energies)
		if !math.IsNaN(row.Figures[EBFMI]) && float64(len(energies)) < row.Figures[Draws] {
			b.noteBasis("E-BFMI from the latest draws")
		}
	}
}

// addMoves fills in what a run of mixwell's own knows from its moves, and has no column for.
func (b *ByChain) addMoves(r *draws.Record, algorithm *sampler.Algorithm) {
	for i := range r.Chains {
		c := &r.Chains[i]
		row := &b.Rows[i]
		// In warm-up there is no mean yet, and the step is seen to be tuned.
		if math.IsNaN(row.Figures[StepSize]) && algorithm.HasStepSize() && c.Len > 0 {
			latest, _ := c.Move(c.Len - 1)
			row.Figures[StepSize] = latest.StepSize
		}
		if algorithm.Rejects && row.Figures[Draws] > 0 {
			row.Figures[Acceptance] = c.Acceptance()
		}
	}
	if algorithm.Rejects && b.All.Figures[Draws] > 0 {
		b.All.Figures[Acceptance] = r.Tally().Acceptance()
	}
}

func (b *ByChain) leaveOut(figure Figure) {
	b.All.Figures[figure] = math.NaN()
	for i := range b.Rows {
		b.Rows[i].Figures[figure] = math.NaN()
	}
}

func (b *ByChain) noteBasis(note string) {
	if !strings.Contains(b.Basis, note) {
		b.Basis = words.Clauses(b.Basis, note)
	}
}
