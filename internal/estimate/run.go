package estimate

import (
	"mixwell/internal/draws"
	"mixwell/internal/run"
	"mixwell/sampler/diag"
)

// DiagnoseRun is Diagnose for a run of mixwell's own, whose density can be looked into further.
// The step is the one in force.
func DiagnoseRun(r *draws.Record, plan *run.Plan, step float64) *Report {
	report := Diagnose(r)
	if report.Length < diag.FewDraws {
		return report
	}
	report.worstMiss = new(report.worstDiscrepancy(plan.Problem.Truth))
	if report.Trouble() > 1 {
		first := &r.Chains[0]
		latest := first.Row(first.Len - 1)[:plan.Dim()]
		v := plan.ReturningVariable(latest, step)
		if v >= 0 && report.Fails(v) {
			report.Returning = r.Names[v]
		}
	}
	if plan.Problem.Clues != nil {
		report.Imprecision = findImprecision(r, plan.Problem)
	}
	// Until the chains have mixed, they may simply not have got there yet.
	if plan.Problem.Modes != nil && report.LeastBulkESS() >= diag.ESSPerChain {
		report.Missed = findMissed(r, plan.Problem, report.LeastBulkESS())
	}
	return report
}
