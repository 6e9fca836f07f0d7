package estimate

import (
	"slices"

	"mixwell/internal/draws"
	"mixwell/sampler/diag"
)

// StatisticNote stands in a table where a variable's failings would. A step size that differs
// between chains has an infinite R-hat, and that is no fault.
const StatisticNote = "sampler statistic"

// SummariseStatistics describes those of the columns that are statistics, as Diagnose does the
// variables. The result is by column. The mass of their HDIs may be zero, for none.
func SummariseStatistics(r *draws.Record, columns []int, hdiMass float64) map[int]*diag.Summary {
	selection := r.Select((*draws.Chain).Start)
	total, _ := countSinceStart(r, selection.Chains)
	summaries := map[int]*diag.Summary{}
	var s summariser
	s.HDIMass = hdiMass
	for _, v := range columns {
		if !r.IsStatistic(v) {
			continue
		}
		summary := s.summariseAllDraws(r, selection, v, total)
		summary.Notes = slices.Insert(summary.Notes, 0, StatisticNote)
		summaries[v] = &summary
	}
	return summaries
}

// WithStatistics returns a report of just the named columns, in their order, if any of them is
// a statistic. Otherwise it returns the report itself. The result is to be printed, and not judged.
func (r *Report) WithStatistics(record *draws.Record, named []int, hdiMass float64) *Report {
	if !slices.ContainsFunc(named, record.IsStatistic) {
		return r
	}
	statistics := SummariseStatistics(record, named, hdiMass)
	shown := *r
	shown.Variables = nil
	for _, v := range named {
		if record.IsStatistic(v) {
			shown.Variables = append(shown.Variables, *statistics[v])
		} else {
			shown.Variables = append(shown.Variables, r.Variables[v])
		}
	}
	shown.sortWorstFirst()
	return &shown
}
