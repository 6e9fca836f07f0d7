package view

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/sampler/diag"
	"mixwell/ui/job"
)

// A report has only the variables. The sampler's statistics are summarised here, and only while
// the user has asked for them.

// summaryOf returns the latest summary of a variable or a statistic, or nil if there is none yet.
func (s *shared) summaryOf(v int) *diag.Summary {
	switch {
	case s.Report == nil:
		return nil
	case s.Record.IsStatistic(v):
		return s.statistics[v]
	}
	return &s.Report.Variables[v]
}

// wantedStatistics lists the statistics that are named, and then the chosen one if it is not.
func (s *shared) wantedStatistics() []int {
	var wanted []int
	for _, v := range s.named {
		if s.Record.IsStatistic(v) {
			wanted = append(wanted, v)
		}
	}
	if s.Record.IsStatistic(s.variable) && !slices.Contains(wanted, s.variable) {
		wanted = append(wanted, s.variable)
	}
	return wanted
}

type statisticsJob struct {
	record  *draws.Record
	columns []int
}

type statisticsSummarised struct{ byColumn map[int]*diag.Summary }

func (s *shared) nextStatistics() job.Job {
	wanted := s.wantedStatistics()
	if wanted == nil {
		return nil
	}
	return statisticsJob{record: s.Record.Clone(), columns: wanted}
}

func (j statisticsJob) Run() tea.Msg {
	const noHDI = 0
	return statisticsSummarised{byColumn: estimate.SummariseStatistics(j.record, j.columns, noHDI)}
}

// variableInNewRun returns the column to show once the record has replaced another, which is nil
// if there was none. A variable keeps its place, and a statistic its name.
func (s *shared) variableInNewRun(old *draws.Record) int {
	switch {
	case s.Record == nil:
		return 0
	case old == nil && s.named != nil:
		return s.named[0]
	case old != nil && old.IsStatistic(s.variable):
		return max(slices.Index(s.Record.Columns(), old.Name(s.variable)), 0)
	case s.Record.IsStatistic(s.variable):
		return 0
	}
	return s.variable
}
