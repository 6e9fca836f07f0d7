package job_test

import (
	"testing"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/event"
	"mixwell/ui/job"
)

type result struct{}

type quickJob struct{}

func (quickJob) Run() tea.Msg { return result{} }

func newRepeater() *job.Repeater {
	return &job.Repeater{Next: func() job.Job { return quickJob{} }}
}

// finish runs the job that Due returned. It gives the message that
// ends the rest, or nil if the repeater did not want the result.
func finish(t *testing.T, r *job.Repeater, due tea.Msg) tea.Msg {
	t.Helper()
	started, ok := due.(job.Job)
	if !ok {
		t.Fatalf("no job was started: %v", due)
	}
	answers, _ := r.Update(started.Run()).(event.All)
	for _, answer := range answers {
		if timer, ok := answer.(job.Timer); ok && answers[0] == (result{}) {
			return timer.Then
		}
	}
	return nil
}

func TestARepeaterHasOneJobOutAndThenRests(t *testing.T) {
	r := newRepeater()
	first := r.Due(job.Version{RunNumber: 1})
	changed := job.Version{RunNumber: 1, Revision: 1}
	if r.Due(changed) != nil {
		t.Fatal("a second job was started beside the first")
	}
	restOver := finish(t, r, first)
	if r.Due(changed) != nil {
		t.Fatal("a job was started during the rest")
	}
	r.Update(restOver)
	r.Update(finish(t, r, r.Due(changed)))
	if r.Due(changed) != nil {
		t.Fatal("a job was started with no change to the draws")
	}
}

func TestRefreshEndsARest(t *testing.T) {
	r := newRepeater()
	version := job.Version{RunNumber: 1}
	oldRestOver := finish(t, r, r.Due(version))
	r.Update(event.Refresh{})
	if r.Due(version) == nil {
		t.Fatal("no job was started")
	}
	r.Update(oldRestOver)
	if r.Due(job.Version{RunNumber: 1, Revision: 1}) != nil {
		t.Fatal("the timer of the rest that was cut short let a second job start")
	}
}

func TestANewRunNeitherWaitsForNorTakesAnOldResult(t *testing.T) {
	r := newRepeater()
	old := r.Due(job.Version{RunNumber: 1})
	fresh := r.Due(job.Version{RunNumber: 2})
	if finish(t, r, old) != nil {
		t.Error("the old run's result was taken")
	}
	if finish(t, r, fresh) == nil {
		t.Error("the new run's result was dropped")
	}
}

func TestThereIsNoRestAfterARefreshDuringAJob(t *testing.T) {
	r := newRepeater()
	version := job.Version{RunNumber: 1}
	first := r.Due(version)
	r.Update(event.Refresh{})
	finish(t, r, first)
	if r.Due(version) == nil {
		t.Fatal("the estimate stays out of date")
	}
}
