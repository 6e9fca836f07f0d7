// Package estimate works out from a record of draws all the figures that panes and tables show.
package estimate

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"mixwell/internal/draws"
	"mixwell/internal/fault"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// Report is the summary and diagnostics of every variable, from the latest change of setting on.
type Report struct {
	diag.Evidence
	Draws int    // that the report speaks for
	Used  int    // that it was made from
	Basis string // says so, if those are fewer
	Order []int  // the variables, worst first
	// Missed is weighty mass that no chain has been to, if scouts have found any.
	Missed *Missed
}

// Diagnose makes the report, on all cores.
func Diagnose(r *draws.Record) *Report {
	selection := r.Select((*draws.Chain).Start)
	report := &Report{Used: selection.Len(), Basis: basis(selection)}
	report.Chains, report.EBFMI = len(selection.Chains), math.NaN()
	for _, i := range selection.Chains {
		report.addChain(&r.Chains[i])
	}
	report.Absent, report.Twins = len(r.Chains)-report.Chains, twins(selection, len(r.Names))

	report.Variables = make([]diag.Summary, len(r.Names))
	var next atomic.Int64
	var group fault.Group
	for range min(runtime.GOMAXPROCS(0), len(r.Names), maxWorkers) {
		group.Go(func() {
			var w worker
			for v := int(next.Add(1) - 1); v < len(r.Names); v = int(next.Add(1) - 1) {
				report.Variables[v] = w.summarise(r, selection, v)
				if !selection.Whole() {
					w.extend(&report.Variables[v], r, v, report)
				}
			}
		})
	}
	group.Wait()
	report.AllowForChance()

	for v := range r.Names {
		report.Order = append(report.Order, v)
	}
	slices.SortStableFunc(report.Order, func(a, b int) int {
		return cmp.Compare(report.Variables[b].Trouble(report.Chains), report.Variables[a].Trouble(report.Chains))
	})
	return report
}

// Trouble is above 1 if any variable falls short of the standard.
func (r *Report) Trouble() float64 { return r.Variables[r.Order[0]].Trouble(r.Chains) }

// addChain adds what is known of a chain, apart from its variables.
func (r *Report) addChain(c *draws.Chain) {
	r.Labels, r.Files = append(r.Labels, c.Label), append(r.Files, c.File)

	length := c.Len - c.Start()
	r.Lengths, r.Draws = append(r.Lengths, length), r.Draws+length
	if len(r.Lengths) == 1 || length < r.Length {
		r.Length = length
	}

	_, divergent := c.Divergences()
	r.DivergentBy, r.Divergent = append(r.DivergentBy, divergent), r.Divergent+divergent
	r.SaturatedBy, r.Saturated = append(r.SaturatedBy, c.Saturated()), r.Saturated+c.Saturated()

	ebfmi := diag.EBFMI(c.Energies())
	r.EBFMIBy = append(r.EBFMIBy, ebfmi)
	if ebfmi < r.EBFMI || math.IsNaN(r.EBFMI) {
		r.EBFMI = ebfmi
	}
}

// twins returns two chains that are alike in every variable, as when runs share a seed, or nil.
func twins(selection draws.Selection, variables int) []int {
	if len(selection.Chains) < 2 {
		return nil
	}
	pairs := combin.Combinations(len(selection.Chains), 2)
	var chains [][]float64
	for v := 0; v < variables && len(pairs) > 0; v++ {
		chains = selection.Values(v, chains)
		pairs = slices.DeleteFunc(pairs, func(pair []int) bool {
			a, b := chains[pair[0]], chains[pair[1]]
			length := min(len(a), len(b))
			return !floats.Same(a[:length], b[:length])
		})
	}
	if len(pairs) == 0 {
		return nil
	}
	return pairs[0]
}

// Caveats says once what the variables' figures were made from, or is empty if that is every draw.
func (r *Report) Caveats() string {
	caveats := []string{r.Basis}
	for i := range r.Variables {
		if caveat := r.Variables[i].Caveat; !slices.Contains(caveats, caveat) {
			caveats = append(caveats, caveat)
		}
	}
	return strings.Join(slices.DeleteFunc(caveats, func(caveat string) bool { return caveat == "" }), "; ")
}

// maxWorkers bounds memory: each worker holds several copies of one variable.
const maxWorkers = 8

type worker struct {
	diag.Workspace
	buffers [][]float64
}

func (w *worker) summarise(r *draws.Record, selection draws.Selection, v int) diag.Summary {
	w.buffers = selection.Values(v, w.buffers)
	return w.Summarise(r.Names[v], w.buffers)
}

// extend makes a summary of some of the draws speak for them all.
//
// While thinned draws are still plainly correlated, thinning has cost them nothing.
// Once they look independent their ESS can only plateau, so the rate at which the
// latest unthinned draws gain ESS is applied to the whole run.
func (w *worker) extend(s *diag.Summary, r *draws.Record, v int, report *Report) {
	used := s.Draws
	s.Draws = report.Draws
	_, moments, known := r.Moments(v)
	if !known {
		moments, known = r.WeightedMoments(v)
	}
	if s.ESSBulk > float64(used)/2 || r.Select((*draws.Chain).Start).Partial {
		latest := w.summarise(r, r.Latest((*draws.Chain).Start), v)
		scale := float64(report.Draws) / float64(latest.Draws)
		if latest.ESSBulk*scale > s.ESSBulk {
			s.Caveat = "ESS is scaled up from the latest draws"
			s.ESSBulk, s.ESSTail = latest.ESSBulk*scale, max(s.ESSTail, latest.ESSTail*scale)
			if known && latest.MCSE > 0 {
				s.MCSE = min(s.MCSE, latest.MCSE/latest.SD*s.SD/math.Sqrt(scale))
			}
		}
	}
	if known && s.NonFinite == 0 {
		s.Mean, s.SD = moments.Mean, moments.SD()
	}
}

// basis says in words what part of the draws a figure was made from.
func basis(s draws.Selection) string {
	switch {
	case s.Partial:
		return "from the latest " + words.Count(s.Len()) + " draws"
	case s.Stride > 1:
		return fmt.Sprintf("thinned to 1 draw in %s", words.Count(s.Stride))
	}
	return ""
}
