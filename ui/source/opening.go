package source

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/config"
	"mixwell/internal/program"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/status"
)

// Opener makes the source of a spec's draws.
type Opener func(config.Spec, Options) (Source, error)

// Opening stands in for a source until its program has started and given a first answer.
// It has no draws, and ends by sending Opened.
type Opening struct {
	Blank
	open    openJob
	begun   bool
	opened  bool // the source that follows has taken the program over
	redraws waitTimer
}

// Opened is the message with the source that is to replace an Opening.
type Opened struct{ Source Source }

// NewOpening returns the stand-in for the source of a spec that has a program.
func NewOpening(open Opener, spec config.Spec, options Options) *Opening {
	return &Opening{open: openJob{open: open, spec: spec, options: options}}
}

type openJob struct {
	open    Opener
	spec    config.Spec
	options Options
}

type openJobDone struct {
	source Source
	err    error
}

func (j openJob) Run() tea.Msg {
	opened, err := j.open(j.spec, j.options)
	return openJobDone{source: opened, err: err}
}

// Program returns the one that is waited for.
func (o *Opening) Program() *program.Program { return o.open.spec.Density.Program }

// Snapshot implements Source.
func (*Opening) Snapshot() Snapshot {
	return Snapshot{Version: job.Version{RunNumber: -1}, Waiting: "No draws yet."}
}

// Update implements Source.
func (o *Opening) Update(msg tea.Msg) tea.Msg {
	done, isDone := msg.(openJobDone)
	switch {
	case !isDone:
		return o.redraws.update(msg)
	case done.err != nil:
		return event.Fatal{Err: done.err}
	}
	o.opened = true
	return Opened{Source: done.source}
}

// Due implements Source.
func (o *Opening) Due() tea.Msg {
	if o.begun {
		return o.redraws.due()
	}
	o.begun = true
	return o.open
}

// Describe implements Source.
func (o *Opening) Describe(Focus) status.Description {
	return status.Description{
		Title:     o.Program().Title(),
		State:     "starting",
		Sentences: []status.Sentence{status.Pending(o.Program().Waiting().String())},
	}
}

// Close implements Source.
func (o *Opening) Close() error {
	if o.opened {
		return nil
	}
	return o.Program().Close()
}

// Recap implements Source.
func (*Opening) Recap(Focus) string { return "The program had not answered yet.\n" }

// waitTimer redraws the screen while a program keeps it waiting, since no draws then do.
type waitTimer struct{ ticking bool }

type waitTick struct{ timer *waitTimer }

func (w *waitTimer) due() tea.Msg {
	if w.ticking {
		return nil
	}
	w.ticking = true
	return job.Timer{Wait: time.Second / 4, Then: waitTick{timer: w}}
}

func (w *waitTimer) update(msg tea.Msg) tea.Msg {
	if tick, ok := msg.(waitTick); !ok || tick.timer != w {
		return nil
	}
	w.ticking = false
	return event.Redraw{}
}

// describeWait says so in a description, if a program is holding the draws up.
func describeWait(d *status.Description, running *program.Program) {
	wait := running.Waiting()
	if wait.Slow {
		d.State = "… waiting for the program"
	}
	if wait.Overdue || wait.Slow && wait.Starting {
		d.Sentences = []status.Sentence{status.Pending(wait.String())}
	}
}
