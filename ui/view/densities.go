package view

import (
	"math"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/ui/job"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

// densities is the latest density estimates of the variables on show, which all the views share.
type densities struct {
	byVariable map[int]*estimate.Marginal
	axes       map[int]plot.Axis
}

// densityRequest is one density to estimate.
type densityRequest struct {
	record   *draws.Record
	variable int
	options  kde.Options
}

func estimateAll(requests []densityRequest) []*estimate.Marginal {
	var estimates []*estimate.Marginal
	for _, r := range requests {
		estimates = append(estimates, estimate.MarginalOf(r.record, r.variable, r.options))
	}
	return estimates
}

type densitiesJob struct{ requests []densityRequest }

type densitiesEstimated struct{ densities []*estimate.Marginal }

func (j densitiesJob) Run() tea.Msg {
	return densitiesEstimated{densities: estimateAll(j.requests)}
}

// next returns the job that brings the densities of some variables up to date, or nil.
func (d *densities) next(snapshot *source.Snapshot, variables []int) job.Job {
	var next densitiesJob
	var record *draws.Record
	for _, v := range variables {
		if d.looksCurrent(snapshot, v) {
			continue
		}
		if record == nil {
			record = snapshot.Record.Clone()
		}
		request := densityRequest{record: record, variable: v, options: snapshot.KDEOptions(v)}
		next.requests = append(next.requests, request)
	}
	if next.requests == nil {
		return nil
	}
	return next
}

// looksCurrent reports whether a variable's estimate need not be made again.
func (d *densities) looksCurrent(snapshot *source.Snapshot, v int) bool {
	old := d.byVariable[v]
	isFromStream := old != nil && snapshot.Record.Stream(v) != nil
	return isFromStream && grewLittle(snapshot, int(old.Moments.Count))
}

// grewLittle reports whether a live run has grown too little, since it had so many draws,
// for anyone to see the difference. In a paused one, a smaller difference can be seen.
func grewLittle(snapshot *source.Snapshot, draws int) bool {
	if snapshot.Live == nil {
		return false
	}
	visibleGrowth := 0.02
	if snapshot.Live.Paused {
		visibleGrowth = 1e-5
	}
	growth := float64(snapshot.Record.Draws())/float64(draws) - 1
	return math.Abs(growth) < visibleGrowth
}

// keep stores an estimate, and moves its axis if need be.
func (d *densities) keep(latest *estimate.Marginal) {
	const mostKept = 8
	if d.byVariable == nil || len(d.byVariable) > mostKept {
		d.byVariable = map[int]*estimate.Marginal{}
	}
	d.byVariable[latest.Variable] = latest
	if latest.Density == nil {
		return
	}

	if d.axes == nil {
		d.axes = map[int]plot.Axis{}
	}
	body := bodyOf(latest.Density, latest.Window)
	d.axes[latest.Variable] = steadyAxis(d.axes[latest.Variable], body)
}

// steadyAxis returns an axis that shows a body of draws. That is the old one, unless the draws no
// longer fit it or have come to fill little of it.
func steadyAxis(old plot.Axis, body sampler.Interval) plot.Axis {
	const leastFill = 0.6
	fits := old.Lo < old.Hi && !old.Log && body.Lo >= old.Lo && body.Hi <= old.Hi
	if fits && body.Width() >= leastFill*(old.Hi-old.Lo) {
		return old
	}
	return plot.Round(body.Lo, body.Hi)
}

// bodyOf returns the range that an axis must cover: the window, and room for any outer bars.
// The density may be nil.
func bodyOf(density *kde.Estimate, window sampler.Interval) sampler.Interval {
	if density != nil && len(density.Atoms) > 1 {
		window.Lo--
		window.Hi++
	}
	return window
}
