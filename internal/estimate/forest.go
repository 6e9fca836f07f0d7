package estimate

import (
	"math"

	"mixwell/internal/draws"
	"mixwell/internal/numeric"
	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

// Intervals are the figures that a forest plot shows of some draws of one variable.
type Intervals struct {
	Draws     int
	NonFinite int // the number of them that are NaN or infinite

	// The rest are set only if Known.
	Median float64
	Asked  sampler.Interval // the credible interval that was asked for
	Half   sampler.Interval // the one of the same kind that holds half the mass
	Scale  float64          // decides how many decimals are worth showing
}

// Known reports whether there are figures. As in a summary, a non-finite draw leaves none.
func (i *Intervals) Known() bool { return i.Draws > 0 && i.NonFinite == 0 }

// Half returns the interval of the same kind that holds half the mass.
func (c Credible) Half() Credible { return Credible{Mass: 0.5, Highest: c.Highest} }

// ForestRequest says which rows of a forest plot to work out.
type ForestRequest struct {
	Record    *draws.Record
	Variables []int // columns of the record
	Credible  Credible
	ByChain   bool
	Against   *draws.Record      // a second run, or nil
	Truths    []*target.Marginal // of the first variables, as far as they are known
}

// ForestRow is one variable's intervals, from the draws after warm-up.
type ForestRow struct {
	Variable   int
	Pooled     Intervals
	Chains     []Intervals // one for each chain of the record; nil unless they were asked for
	Against    Intervals   // has no draws unless the second run has a variable of this name
	TrueMedian float64     // NaN if it is unknown
}

// Forest works out a row for each variable that is asked for.
// The basis says which draws were used, and is empty if all of them were.
func Forest(request ForestRequest) (rows []ForestRow, basis string) {
	record := request.Record
	first := newIntervalFinder(record, request.Credible)
	var second *intervalFinder
	columnInSecond := map[string]int{}
	if request.Against != nil {
		second = newIntervalFinder(request.Against, request.Credible)
		for column, name := range request.Against.Columns() {
			columnInSecond[name] = column
		}
	}

	rows = make([]ForestRow, len(request.Variables))
	for i, v := range request.Variables {
		row := ForestRow{Variable: v, Pooled: first.pooled(v), TrueMedian: math.NaN()}
		if request.ByChain {
			row.Chains = make([]Intervals, len(record.Chains))
			for k, chain := range first.selection.Chains {
				row.Chains[chain] = first.of(first.chains[k])
			}
		}
		if column, isShared := columnInSecond[record.Name(v)]; isShared {
			row.Against = second.pooled(column)
		}
		if v < len(request.Truths) {
			row.TrueMedian = request.Truths[v].Quantile(0.5)
		}
		rows[i] = row
	}
	return rows, describeSelection(first.selection)
}

// intervalFinder works through the variables of one record, and reuses its buffers.
type intervalFinder struct {
	selection draws.Selection
	credible  Credible
	sorter    diag.Sorter
	chains    [][]float64 // the draws of the variable that was last pooled
	all       []float64   // the same, one chain after another
}

func newIntervalFinder(r *draws.Record, credible Credible) *intervalFinder {
	return &intervalFinder{selection: r.Select(draws.AfterWarmup), credible: credible}
}

// pooled returns the intervals of a variable over all chains.
func (f *intervalFinder) pooled(v int) Intervals {
	f.chains = f.selection.Values(v, f.chains)
	f.all = f.all[:0]
	for _, chain := range f.chains {
		f.all = append(f.all, chain...)
	}
	return f.of(f.all)
}

func (f *intervalFinder) of(values []float64) Intervals {
	found := Intervals{Draws: len(values)}
	for _, x := range values {
		if !numeric.IsFinite(x) {
			found.NonFinite++
		}
	}
	if !found.Known() {
		return found
	}
	sorted := f.sorter.Sorted(values)
	found.Median, _ = diag.CentralInterval(sorted, 0)
	found.Asked = f.credible.Of(sorted)
	found.Half = f.credible.Half().Of(sorted)
	summary := diag.Summary{SD: draws.MomentsOf(sorted).SD()}
	summary.Q5, summary.Q95 = diag.CentralInterval(sorted, DefaultCredible.Mass)
	found.Scale = QuantileScale(&summary)
	return found
}
