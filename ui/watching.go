package ui

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/chainfile"
	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/kde"
	"mixwell/sampler/diag"
	"mixwell/ui/plot"
)

// watching is the source that follows other samplers' files.
type watching struct {
	m              *Model
	run            *chainfile.FileSet
	listening      bool
	ticking        bool
	opening        opening
	loadedAt       int // the draws when the files' backlog was first read; -1 before then
	untilConverged bool
	suggested      estimate.Suggestion
}

// NewWatch returns the live view of files. With untilConverged it ends once they have.
func NewWatch(files *chainfile.FileSet, bandwidth kde.Bandwidth, untilConverged bool, options Options) (*Model, error) {
	m := newModel(options)
	w := &watching{m: m, run: files, untilConverged: untilConverged, loadedAt: -1, suggested: estimate.NoSuggestion}
	m.views = fileViews()
	m.density = func(int) kde.Options { return kde.Options{Bandwidth: bandwidth, Discrete: true} }
	m.analyst = append(m.analyst, &job{prepare: w.burninJob, rest: time.Second, idling: 10})
	m.begin(files.Record)
	m.use(w)
	w.show()
	return m, m.open(options)
}

func (*watching) rate() float64 { return 0 }

func (w *watching) show() {
	if w.m.record != w.run.Record {
		w.m.begin(w.run.Record)
		w.opening = opening{}
	}
	w.m.waiting = w.run.Waiting(time.Now())
}

func (w *watching) pump() tea.Cmd {
	m := w.m
	var cmds []tea.Cmd
	if !w.listening {
		w.listening = true
		cmds = append(cmds, m.background(w.listen))
	}
	if !w.ticking && !w.run.Finished() { // the time since each file's last row goes on growing
		w.ticking = true
		cmds = append(cmds, after(time.Second, func() tea.Cmd {
			w.ticking, m.screen.stale = false, true
			w.show()
			return nil
		}))
	}
	if _, loading := w.run.Loading(); !loading && m.report != nil && m.report.Draws > 0 && m.report.Draws >= w.loadedAt && w.loadedAt >= 0 {
		w.openWorst()
		if w.untilConverged && w.verdict().Level == diag.Converged {
			cmds = append(cmds, tea.Quit)
		}
	}
	return tea.Batch(cmds...)
}

// opening is the variable that was picked for the user, on so many draws.
type opening struct {
	variable, draws int
	began           time.Time
}

// openWorst shows the worst variable, unless the user has chosen one. While the
// first draws pour in, as from a pipe, it thinks again each time they double.
func (w *watching) openWorst() {
	const patience = 10 * time.Second
	m, o := w.m, &w.opening
	if o.began.IsZero() {
		o.began = time.Now()
	}
	more := m.report.Draws >= 2*o.draws || w.run.Finished() && m.report.Draws > o.draws
	if more && m.variable == o.variable && time.Since(o.began) < patience {
		m.variable, o.variable, o.draws = m.report.Order[0], m.report.Order[0], max(m.report.Draws, 1)
		m.hurry()
	}
}

func (w *watching) listen() done {
	events := w.run.Await()
	return func() tea.Cmd {
		m := w.m
		w.listening, m.screen.stale = events == nil, true
		for _, e := range events {
			if err := w.run.Apply(e); err != nil {
				return m.fail(err)
			}
			if e.Changes() {
				m.changed()
			}
		}
		w.show()
		if _, loading := w.run.Loading(); loading {
			w.loadedAt = -1
		} else if m.record != nil && (w.loadedAt < 0 || w.loadedAt > m.record.Draws()) {
			w.loadedAt = m.record.Draws()
			m.hurry()
		}
		return nil
	}
}

func (w *watching) complete() error {
	m := w.m
	if m.settle(); m.report != nil {
		w.openWorst()
	}
	return nil
}

func (w *watching) burninJob(s *scene) func() func() {
	record, variables := s.record.Clone(), []int{0, s.variable}
	adapting := w.run.LongestWarmup()
	if s.report != nil {
		variables = append(variables, s.report.Order[:min(len(s.report.Order), 3)]...)
	}
	return func() func() {
		suggested := estimate.NoSuggestion
		if record.Len() >= 5*diag.FewDraws {
			suggested = estimate.SuggestBurnin(record, nil, variables, adapting)
		}
		return func() { w.suggested = suggested }
	}
}

func (w *watching) bindings() []binding {
	m := w.m
	return []binding{
		bindPair("< >", "burn-in", "move the burn-in", m.simply(w.moveBurnin), ">", "<", ".", ","),
		bind("b", "", "take the suggested burn-in", m.simply(func(int) {
			if !math.IsNaN(w.suggested.Share) {
				w.setBurnin(w.suggested.Share)
			}
		}), "b"),
	}
}

// moveBurnin goes to the next twentieth of the run.
func (w *watching) moveBurnin(direction int) {
	const parts = 20
	if w.m.record == nil {
		return
	}
	b := w.run.CurrentBurnin()
	now := parts * (b.Share + float64(b.Rows)/float64(max(w.m.record.Len(), 1)))
	next := math.Floor(now+1e-6) + 1
	if direction < 0 {
		next = math.Ceil(now-1e-6) - 1
	}
	w.setBurnin(max(0, min(next, parts-1)) / parts)
}

func (w *watching) setBurnin(share float64) {
	w.run.SetBurnin(&chainfile.Burnin{Share: share})
	w.loadedAt, w.suggested.HelpsGreatly = min(w.loadedAt, 0), false
	w.m.changed()
	w.show()
}

func (w *watching) verdict() diag.Verdict {
	if w.m.report == nil {
		return diag.Judge(new(diag.Evidence), diag.Remedies{})
	}
	remedies := w.run.Remedies(time.Now())
	if w.suggested.HelpsGreatly {
		remedies.Burnin = "drop the first " + words.Percent(w.suggested.Share)
	}
	return w.m.report.Judge(nil, remedies)
}

func (w *watching) describe() description {
	m, now := w.m, time.Now()
	d := description{title: w.run.Title(), state: "● following", status: []plot.Line{figure("draws", "0")}}
	done, loading := w.run.Loading()
	if loading {
		d.state = "loading " + meter(done)
	} else if w.run.Finished() {
		d.state = "finished"
	}
	d.details = w.fileLines(now)
	if m.record != nil {
		d.status = []plot.Line{figure("draws", words.Count(m.record.Draws())), figure("burn-in", w.run.CurrentBurnin().String())}
		if !math.IsNaN(w.suggested.Share) {
			d.status[1] = figure("burn-in", w.run.CurrentBurnin().String(), "suggested "+words.Percent(w.suggested.Share))
		}
		if m.record.Energetic && m.report != nil {
			d.status = append(d.status, figure("divergences", words.Count(m.report.Divergent)))
		}
		d.figures = m.variableFigures()
	}
	switch {
	case loading:
		d.sentences = []sentence{{"…", plot.Warn, "Loading: " + words.Percent(done) + " read."}}
	case m.waiting != "":
		d.sentences = []sentence{{"…", plot.Warn, m.waiting}}
	default:
		d.sentences = []sentence{verdictSentence(w.verdict())}
	}
	for _, note := range slices.Backward(w.run.Notes()) {
		d.sentences = append(d.sentences, remark(note))
	}
	return d
}

// fileLines says how each file is getting on. If they may not all fit, the longest silent come first.
func (w *watching) fileLines(now time.Time) (lines []plot.Line) {
	if w.m.screen.still {
		return nil
	}
	order := make([]int, len(w.run.Files))
	for i := range order {
		order[i] = i
	}
	if files := w.run.Files; len(files) > 4 {
		slices.SortStableFunc(order, func(a, b int) int {
			return files[a].LastRow.Truncate(time.Minute).Compare(files[b].LastRow.Truncate(time.Minute))
		})
	}
	// Items of one width keep the number of lines, and so the panes, still.
	width := (w.m.screen.width - 2 + 3) / max((w.m.screen.width+1)/39, 1)
	for _, i := range order {
		name := fmt.Sprint(i + 1)
		if len(order) == 1 {
			name, width = chainfile.Name(filepath.Base(w.run.Files[i].Path)), w.m.screen.width
		}
		room := max(width-4-plot.Width(name), 1)
		text := fmt.Sprintf(" %-*.*s", room, room, w.run.Files[i].Status(now))
		lines = append(lines, plot.Line{{Text: name, Ink: plot.SeriesInk(i)}, {Text: text, Ink: plot.Faint}})
	}
	return lines
}

func (w *watching) farewell() string {
	m := w.m
	if m.record == nil {
		return ""
	}
	if m.report == nil || !w.untilConverged && m.report.Draws != m.record.Draws() && len(m.record.Names) <= 100 {
		m.settle()
	}
	lines := slices.Concat([]string{w.run.Describe()}, w.run.Notes(), []string{w.verdict().Text})
	return strings.Join(lines, "\n") + "\n"
}

// Converged reports whether the files that the model watches were last judged to have converged.
func (m *Model) Converged() bool {
	w, ok := m.source.(*watching)
	return ok && w.verdict().Level == diag.Converged
}
