package ui

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/dustin/go-humanize"

	"mixwell/internal/run"
	"mixwell/internal/safefile"
	"mixwell/internal/words"
	"mixwell/ui/plot"
)

// hugeFile is the size above which saving asks first.
const hugeFile = 200_000_000

// saver writes files while the run goes on.
type saver struct {
	cancel    context.CancelFunc // nil unless draws are being saved
	quitAfter bool
	log       string // what was saved, to be printed on quitting
	writing   sync.WaitGroup
	// asked is the key that must be pressed again to go ahead. It stands for one more press.
	asked, askedNow string
}

func (s *saver) expireQuestion() { s.asked, s.askedNow = s.askedNow, "" }

func (s *saver) confirmed(key string) bool {
	if s.asked != key {
		s.askedNow = key
	}
	return s.asked == key
}

// stop abandons any draws being saved, and waits until no half-written file is left.
func (s *saver) stop() {
	if s.cancel != nil {
		s.cancel()
	}
	s.writing.Wait()
}

func (m *Model) quit() tea.Cmd {
	if m.saver.cancel != nil && !m.saver.confirmed("q") {
		m.saver.quitAfter = true
		return m.say("Quitting once the draws are saved. Press q again to abandon them.")
	}
	return tea.Quit
}

// write starts at once, so that stop can wait for it even if the program ends first.
func (m *Model) write(work func() done) tea.Cmd {
	result := make(chan tea.Msg, 1)
	m.saver.writing.Go(func() { result <- m.background(work)() })
	return func() tea.Msg { return <-result }
}

// saveDraws replays the run into a new file, so that it holds every draw however long the run has been.
func (m *Model) saveDraws(plan *run.Plan) tea.Cmd {
	s := &m.saver
	count := words.Plural(plan.Draws*len(plan.Starts), "draw")
	switch size := plan.CSVSize(); {
	case s.cancel != nil:
		return m.say("A save is under way already.")
	case plan.Draws == 0:
		return m.say("There are no draws after warm-up to save.")
	case size > hugeFile && !s.confirmed("w"):
		return m.say("Saving " + count + " will take about " + humanize.Bytes(uint64(size)) + ". Press w again to go ahead.")
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.cancel = cancel
	var percent atomic.Int64
	var report done
	report = func() tea.Cmd {
		if ctx.Err() != nil {
			return nil
		}
		if !s.quitAfter {
			m.notice, m.screen.stale = sentence{"›", plot.Accent, "Saving " + count + " " + meter(float64(percent.Load())/100)}, true
		}
		return after(time.Second/4, report)
	}
	return tea.Batch(after(time.Second/4, report), m.write(func() done {
		path, err := safefile.Create("mixwell-draws", ".csv", func(w io.Writer) error {
			_, err := plan.Write(ctx, w, func(done float64) { percent.Store(int64(100 * done)) })
			return err
		})
		return func() tea.Cmd {
			cancel()
			s.cancel = nil
			return m.saved(count, path, err)
		}
	}))
}

func (m *Model) saved(what, path string, err error) tea.Cmd {
	quit := m.saver.quitAfter && m.saver.cancel == nil
	if err != nil {
		m.saver.quitAfter = false
		return m.complain(errors.New("Not saved: " + err.Error() + "."))
	}
	text := "Saved " + what + " to " + path + "."
	if m.saver.log += text + "\n"; quit {
		return tea.Quit
	}
	return m.say(text)
}

func (m *Model) savePicture() tea.Cmd {
	write := m.Picture("png")
	name := "mixwell-" + m.viewName()
	return m.write(func() done {
		path, err := safefile.Create(name, ".png", write)
		return func() tea.Cmd { return m.saved("the picture", path, err) }
	})
}

// Picture lays the current view out for a picture, and returns what draws it as png or svg.
func (m *Model) Picture(format string) func(io.Writer) error {
	scene, d := m.scene, m.source.describe()
	scene.picture, scene.reveal = true, 1
	panels := scene.panels(plot.Page)
	caption := d.statusText()
	for _, s := range d.sentences {
		if s.ink == plot.Bad { // a picture of a failing run must say so
			caption += "\n" + s.text
		}
	}
	return func(w io.Writer) error { return plot.WritePicture(w, format, d.title, caption, panels) }
}

func (d *description) statusText() string {
	var figures []string
	for _, item := range slices.Concat(d.status, d.figures) {
		figures = append(figures, item.String())
	}
	if d.seed != "" {
		figures = append(figures, "seed "+d.seed)
	}
	return strings.Join(figures, "   ")
}
