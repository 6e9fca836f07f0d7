package source

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/chainfile"
	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/fit"
	"mixwell/kde"
	"mixwell/sampler/diag"
	"mixwell/ui/event"
	"mixwell/ui/job"
)

// Files is the source that follows the files of another sampler.
type Files struct {
	// Data, unless it is nil, is what the draws may hold replicates of.
	Data *fit.Data

	files          *chainfile.FileSet
	bandwidth      kde.Bandwidth
	untilConverged bool

	version job.Version
	record  *draws.Record // the one that the version is of
	waiting string
	// backlogDraws is the number of draws once the rows that were there at first had been read.
	// It is -1 until then.
	backlogDraws int

	diagnosed Diagnosed
	suggested estimate.Suggestion
	repeaters []*job.Repeater

	variable int // on show
	first    firstChoice

	listening bool // a listenJob is out
	ticking   bool // a secondPassed is on its way
}

// NewFiles returns the source of files. With untilConverged, it ends the program once they have.
func NewFiles(files *chainfile.FileSet, bandwidth kde.Bandwidth, untilConverged bool) *Files {
	f := &Files{
		files:          files,
		bandwidth:      bandwidth,
		untilConverged: untilConverged,
		version:        job.Version{RunNumber: 1},
		backlogDraws:   -1,
		suggested:      estimate.NoSuggestion,
	}
	f.repeaters = []*job.Repeater{
		repeatDiagnosis(f.nextDiagnosis),
		{Next: f.nextSuggestion, MinRest: time.Second, RestFactor: 10},
	}
	f.catchUp()
	return f
}

// catchUp follows the files' state. Their record is replaced when a file is started again.
func (f *Files) catchUp() {
	if f.record != f.files.Record {
		f.resetFirstChoice()
		f.record = f.files.Record
		f.version.RunNumber++
		f.diagnosed = Diagnosed{}
	}
	f.waiting = f.files.Waiting(time.Now())
}

// Snapshot implements Source.
func (f *Files) Snapshot() Snapshot {
	return Snapshot{
		Version:    f.version,
		Record:     f.record,
		Waiting:    f.waiting,
		Report:     f.diagnosed.Report,
		KDEOptions: f.kdeOptions,
		Against:    f.against(),
		Data:       f.Data,
	}
}

func (f *Files) kdeOptions(int) kde.Options {
	return kde.Options{Bandwidth: f.bandwidth, Discrete: true}
}

// Update implements Source.
func (f *Files) Update(msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case newsArrived:
		reply := f.takeNews(msg.events)
		return event.All{reply, f.actOnReport()}
	case secondPassed:
		f.ticking = false
		f.catchUp()
		return event.Redraw{}
	case Diagnosed:
		f.diagnosed = msg
		return event.All{f.showFirst(), f.actOnReport()}
	case burninSuggested:
		f.suggested = msg.suggestion
	case event.SetBurnin:
		return f.dragBurnin(msg.Share)
	case event.ShowVariable:
		f.variable = msg.Variable
	}
	return nil
}

type listenJob struct{ files *chainfile.FileSet }

// newsArrived has no events once reading has been stopped.
type newsArrived struct{ events []chainfile.Event }

func (j listenJob) Run() tea.Msg { return newsArrived{events: j.files.Await()} }

// secondPassed is the timer's message that updates the time since each file's last row.
type secondPassed struct{}

// Due implements Source.
func (f *Files) Due() tea.Msg {
	due := event.All{f.showFirst()}
	if !f.listening {
		f.listening = true
		due = append(due, listenJob{files: f.files})
	}
	if !f.ticking && !f.files.BothFinished() {
		f.ticking = true
		due = append(due, job.Timer{Wait: time.Second, Then: secondPassed{}})
	}
	return due
}

func (f *Files) takeNews(events []chainfile.Event) tea.Msg {
	if events == nil {
		return nil // listening stays set, so that no other job is started
	}
	f.listening = false
	for _, e := range events {
		if err := f.files.Apply(e); err != nil {
			return event.Fatal{Err: err}
		}
		if e.Changes() {
			f.version.Revision++
		}
	}
	f.catchUp()

	if _, loading := f.files.Loading(); loading {
		f.backlogDraws = -1
		return event.Redraw{}
	}
	if f.record != nil && (f.backlogDraws < 0 || f.backlogDraws > f.record.Draws()) {
		f.backlogDraws = f.record.Draws()
		return event.Refresh{}
	}
	return event.Redraw{}
}

// actOnReport shows the worst variable, and ends the program if that is due.
// It does neither until a report covers all that the files held at first.
func (f *Files) actOnReport() tea.Msg {
	report := f.diagnosed.Report
	if report == nil || report.Draws == 0 || f.backlogDraws < 0 || report.Draws < f.backlogDraws {
		return nil
	}
	if f.untilConverged && f.Converged() {
		return event.Quit{}
	}
	return f.showWorst(report)
}

// Repeaters implements Source.
func (f *Files) Repeaters() []*job.Repeater { return f.repeaters }

func (f *Files) nextDiagnosis() job.Job {
	if f.record == nil || f.diagnosed.isOf(f.version) {
		return nil
	}
	return diagnoseJob{record: f.record.Clone(), revision: f.version.Revision}
}

// Converged reports whether the files were last judged to have converged.
func (f *Files) Converged() bool { return f.verdict().Level == diag.Converged }

// Complete implements Source. The files must have been loaded already.
func (f *Files) Complete() error {
	f.backlogDraws = 0
	return nil
}

// Close implements Source. Reading is stopped by the context that the files were opened with.
func (*Files) Close() error { return nil }
