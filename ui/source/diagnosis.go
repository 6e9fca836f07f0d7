package source

import (
	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/run"
	"mixwell/ui/job"
)

// Diagnosed is the message with a new report on a source's draws.
type Diagnosed struct {
	Report *estimate.Report

	// These describe the draws as they were when the report was begun.
	StepSize float64
	Tally    draws.Tally
	From, To int // the stretch of the first chain that the report is about
	revision int
}

// isOf reports whether the report is of the draws as they now are.
func (d Diagnosed) isOf(version job.Version) bool {
	return d.Report != nil && d.revision == version.Revision
}

type diagnoseJob struct {
	record   *draws.Record
	plan     *run.Plan // nil for files
	stepSize float64
	revision int
}

func (j diagnoseJob) Run() tea.Msg {
	result := Diagnosed{StepSize: j.stepSize, revision: j.revision}
	if j.plan == nil {
		result.Report = estimate.Diagnose(j.record)
		return result
	}
	result.Report = estimate.DiagnoseRun(j.record, j.plan, j.stepSize)
	result.Tally = j.record.Tally()
	result.From = j.record.Chains[0].Start()
	result.To = j.record.Len()
	return result
}

// repeatDiagnosis rests for long, since a report on every variable is the costliest estimate.
func repeatDiagnosis(next func() job.Job) *job.Repeater {
	return &job.Repeater{Next: next, MinRest: 3 * job.FrameTime, RestFactor: 8}
}
