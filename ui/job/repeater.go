package job

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/event"
)

// Version identifies the draws that an estimate is made from.
type Version struct {
	RunNumber int // goes up when the draws are replaced by those of another run
	Revision  int // goes up at every change to the draws
}

// Repeater keeps one estimate up to date as the draws change. It waits for each job,
// and rests after it, so that estimates leave most of the processor to the chains.
type Repeater struct {
	// Next returns the job that makes the estimate, or nil if none is needed.
	Next func() Job
	// A rest lasts at least MinRest, and at least RestFactor times as long as the job took.
	MinRest    time.Duration
	RestFactor int

	state     repeaterState
	version   Version // of the latest job
	refreshed bool    // another job is wanted, even if the draws have not changed
	round     int     // counts the jobs, so that news of an abandoned one can be ignored
}

type repeaterState int

const (
	idle repeaterState = iota
	working
	resting
)

const longestRest = 10 * time.Second

// timedJob is one round of a repeater.
type timedJob struct {
	job      Job
	repeater *Repeater
	round    int
}

type jobDone struct {
	of     timedJob
	result tea.Msg
	took   time.Duration
}

type restOver struct {
	repeater *Repeater
	round    int
}

func (j timedJob) Run() tea.Msg {
	began := time.Now()
	result := j.job.Run()
	return jobDone{of: j, result: result, took: time.Since(began)}
}

// Due returns the job to start now, or nil. It is called after every message.
func (r *Repeater) Due(version Version) tea.Msg {
	isNewRun := version.RunNumber != r.version.RunNumber // it does not wait for the old run's job
	outOfDate := version != r.version || r.refreshed
	if !isNewRun && (r.state != idle || !outOfDate) {
		return nil
	}
	r.state = idle
	r.version = version
	r.refreshed = false
	r.round++
	next := r.Next()
	if next == nil {
		return nil
	}
	r.state = working
	return timedJob{job: next, repeater: r, round: r.round}
}

// Update answers the end of its own job with that job's result, for the root to route.
func (r *Repeater) Update(msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case event.Refresh:
		r.refreshed = true
		if r.state == resting {
			r.state = idle
		}
	case jobDone:
		if msg.of.repeater != r || msg.of.round != r.round {
			return nil
		}
		if r.refreshed { // the user is waiting for a newer result than this
			r.state = idle
			return event.All{msg.result, event.Redraw{}}
		}
		r.state = resting
		rest := max(r.MinRest, min(time.Duration(r.RestFactor)*msg.took, longestRest))
		wake := Timer{Wait: rest, Then: restOver{repeater: r, round: r.round}}
		return event.All{msg.result, event.Redraw{}, wake}
	case restOver:
		if msg.repeater == r && msg.round == r.round {
			r.state = idle
		}
	}
	return nil
}
