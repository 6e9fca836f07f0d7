// Package estimate works out from a record of draws all the figures that panes and tables show.
package estimate

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"mixwell/internal/draws"
	"mixwell/internal/fault"
	"mixwell/internal/numeric"
	"mixwell/sampler/diag"
)

// Report is the summary and diagnostics of every variable, from the latest change of setting on.
type Report struct {
	diag.Evidence
	Draws int    // the number of draws that the report describes
	Used  int    // the number that it was computed from, which is fewer after thinning
	Basis string // which draws were used; empty if all of them were
	Order []int  // the indices of the variables, worst first
	// Missed is mass that scouts have found and no chain has been to, or nil.
	Missed *Missed
	// Imprecision says where rounding spoils the density at the draws, or is nil.
	Imprecision error

	// worstMiss is the worst discrepancy from the truth, if that has been worked out.
	// The verdict is given at every frame, and thousands of variables take too long for that.
	worstMiss *discrepancy
}

// Diagnose makes the report, on all cores.
func Diagnose(r *draws.Record) *Report { return DiagnoseWithHDI(r, 0) }

// DiagnoseWithHDI also finds each variable's highest-density interval, unless its mass is zero.
func DiagnoseWithHDI(r *draws.Record, hdiMass float64) *Report {
	selection := r.Select((*draws.Chain).Start)
	report := &Report{
		Evidence: diag.Evidence{
			Walkers: r.Walkers,
			Chains:  len(selection.Chains),
			Absent:  len(r.Chains) - len(selection.Chains),
			Twins:   identicalChains(selection, len(r.Names)),
			EBFMI:   math.NaN(),
		},
		Used:  selection.Len(),
		Basis: describeSelection(selection),
	}
	for _, i := range selection.Chains {
		report.addChain(&r.Chains[i])
	}
	report.Variables = summariseAll(r, selection, report.Draws, hdiMass)
	report.AllowForChance()
	if report.Divergent > 0 {
		report.Gathering = findGathering(r)
	}
	report.sortWorstFirst()
	return report
}

func (r *Report) sortWorstFirst() {
	troubles := make([]float64, len(r.Variables))
	for v := range troubles {
		troubles[v] = r.Variables[v].Trouble(r.Chains)
	}
	r.Order = numeric.IndicesByDecreasing(troubles)
}

// summariseAll summarises every variable in parallel. The selection stands for totalDraws draws.
func summariseAll(
	r *draws.Record, selection draws.Selection, totalDraws int, hdiMass float64,
) []diag.Summary {
	// Each worker holds several copies of a variable's draws, so their number is capped.
	const maxWorkers = 8
	summaries := make([]diag.Summary, len(r.Names))
	var taken atomic.Int64 // the number of variables that workers have taken
	work := func() {
		var s summariser
		s.HDIMass = hdiMass
		for {
			v := int(taken.Add(1)) - 1
			if v >= len(summaries) {
				return
			}
			summaries[v] = s.summariseAllDraws(r, selection, v, totalDraws)
		}
	}
	var workers fault.Group
	for range min(runtime.GOMAXPROCS(0), len(summaries), maxWorkers) {
		workers.Go(work)
	}
	workers.Wait()
	return summaries
}

// Trouble is that of the worst variable. It is above 1 if any variable fails on R-hat or ESS.
func (r *Report) Trouble() float64 { return r.Variables[r.Order[0]].Trouble(r.Chains) }

// Fails reports whether a variable's R-hat or ESS is short of the standard.
func (r *Report) Fails(v int) bool { return r.Variables[v].Fails(r.Chains) }

// WorstOf returns the worst variable among some columns, which must be in increasing order.
// If none is a variable, it returns the first.
func (r *Report) WorstOf(columns []int) int {
	for _, v := range r.Order {
		if _, isAmong := slices.BinarySearch(columns, v); isAmong {
			return v
		}
	}
	return columns[0]
}

// LeastBulkESS returns the lowest bulk ESS of any variable, or NaN if none has one.
func (r *Report) LeastBulkESS() float64 {
	least := math.NaN()
	for i := range r.Variables {
		least = minIgnoringNaN(least, r.Variables[i].ESSBulk)
	}
	return least
}

// minIgnoringNaN returns the smaller of a and b. It is NaN only if both are.
func minIgnoringNaN(a, b float64) float64 {
	if b < a || math.IsNaN(a) {
		return b
	}
	return a
}

// addChain adds what is known of a chain, apart from its variables.
func (r *Report) addChain(c *draws.Chain) {
	r.Labels = append(r.Labels, c.Label)
	r.Files = append(r.Files, c.File)

	length := c.Len - c.Start()
	r.Lengths = append(r.Lengths, length)
	r.Draws += length
	if len(r.Lengths) == 1 || length < r.Length {
		r.Length = length
	}

	_, divergent := c.Divergences()
	r.DivergentBy = append(r.DivergentBy, divergent)
	r.Divergent += divergent

	saturated := c.Saturated()
	r.SaturatedBy = append(r.SaturatedBy, saturated)
	r.Saturated += saturated

	ebfmi := diag.EBFMI(c.Energies())
	r.EBFMIBy = append(r.EBFMIBy, ebfmi)
	r.EBFMI = minIgnoringNaN(r.EBFMI, ebfmi)
}

// identicalChains returns two chains that have the same draws of every variable, as far as the
// shorter goes. That happens when runs share a seed. It returns nil if there are no such chains.
func identicalChains(selection draws.Selection, variables int) []int {
	if len(selection.Chains) < 2 {
		return nil
	}
	pairs := combin.Combinations(len(selection.Chains), 2)
	var chains [][]float64
	differ := func(pair []int) bool {
		a, b := chains[pair[0]], chains[pair[1]]
		length := min(len(a), len(b))
		return !floats.Same(a[:length], b[:length])
	}
	moves := make([]bool, len(selection.Chains))
	for v := range variables {
		chains = selection.Values(v, chains)
		pairs = slices.DeleteFunc(pairs, differ)
		if len(pairs) == 0 {
			return nil
		}
		for c, chain := range chains {
			moves[c] = moves[c] || len(chain) > 0 && slices.Min(chain) != slices.Max(chain)
		}
	}
	// Two chains that have never seen a rare event are the same without having one seed.
	for _, pair := range pairs {
		if moves[pair[0]] && moves[pair[1]] {
			return pair
		}
	}
	return nil
}

// Caveats says which draws the figures come from, with each caveat given only once.
// It is empty if they all come from every draw.
func (r *Report) Caveats() string {
	var caveats []string
	add := func(caveat string) {
		if caveat != "" && !slices.Contains(caveats, caveat) {
			caveats = append(caveats, caveat)
		}
	}
	add(r.Basis)
	for i := range r.Variables {
		add(r.Variables[i].Caveat)
	}
	return strings.Join(caveats, "; ")
}
