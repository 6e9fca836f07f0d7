// Package save writes draws and pictures to files while the screen goes on.
package save

import (
	"context"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/dustin/go-humanize"

	"mixwell/internal/export"
	"mixwell/internal/fault"
	"mixwell/internal/safefile"
	"mixwell/internal/words"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/status"
)

// hugeFile is the size in bytes above which saving asks first.
const hugeFile = 200_000_000

// Saver writes files. It also answers event.Quit, so that quitting does not cut a file short.
type Saver struct {
	draws     *drawsJob // nil unless draws are being saved
	quitAfter bool
	log       string
	writing   fault.Group

	// A question is answered by pressing its key again, and lapses at any other key.
	asked, justAsked question
}

type question int

const (
	noQuestion question = iota
	saveHugeFile
	abandonDraws
)

// Picture is the message that asks for a PNG to be saved.
type Picture struct {
	Name  string // of the file, without its extension
	Write func(io.Writer) error
}

// saved is the result of a job that writes a file.
type saved struct {
	what    string
	path    string
	err     error
	ofDraws bool
}

// progressDue is the timer's message that updates the notice of a long save.
type progressDue struct{ draws *drawsJob }

// Update takes any message, and returns one for the root or nil.
func (s *Saver) Update(msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case event.SaveDraws:
		return s.saveDraws(msg)
	case Picture:
		return s.start(pictureJob{picture: msg})
	case progressDue:
		return s.showProgress(msg.draws)
	case saved:
		return s.finish(msg)
	case event.Quit:
		return s.quit()
	}
	return nil
}

// KeyHandled lets any question lapse that an earlier key raised.
func (s *Saver) KeyHandled() {
	s.asked = s.justAsked
	s.justAsked = noQuestion
}

// confirmed reports whether the last key raised this question. If not, the question is now raised.
func (s *Saver) confirmed(q question) bool {
	if s.asked == q {
		return true
	}
	s.justAsked = q
	return false
}

// Log lists what was saved, to be printed on quitting.
func (s *Saver) Log() string { return s.log }

// Stop abandons any draws that are being saved, and waits until no half-written file is left.
func (s *Saver) Stop() {
	if s.draws != nil {
		s.draws.cancel()
	}
	s.writing.Wait()
}

func (s *Saver) quit() tea.Msg {
	if s.draws == nil || s.confirmed(abandonDraws) {
		return tea.QuitMsg{}
	}
	s.quitAfter = true
	return event.Say("Quitting once the draws are saved. Press q again to abandon them.")
}

// saveDraws replays the run into a new file. The record on screen may hold only some of the draws.
func (s *Saver) saveDraws(request event.SaveDraws) tea.Msg {
	length, noun := request.Plan.Draws, "draw"
	if request.Warmup > 0 {
		length, noun = request.Warmup, "warm-up draw"
	}
	count := words.Plural(length*len(request.Plan.Starts), noun)
	switch size := export.Size(request.Plan, length); {
	case s.draws != nil:
		return event.Say("A save is under way already.")
	case length == 0:
		return event.Say("There are no draws after warm-up to save.")
	case size > hugeFile && !s.confirmed(saveHugeFile):
		return event.Say(fmt.Sprintf("Saving %s will take about %s. Press w again to go ahead.",
			count, humanize.Bytes(uint64(size))))
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.draws = &drawsJob{ctx: ctx, cancel: cancel, request: request, count: count}
	return event.All{s.start(s.draws), progressTimer(s.draws)}
}

func progressTimer(draws *drawsJob) job.Timer {
	return job.Timer{Wait: time.Second / 4, Then: progressDue{draws: draws}}
}

func (s *Saver) showProgress(draws *drawsJob) tea.Msg {
	if draws != s.draws || s.quitAfter {
		return nil
	}
	meter := status.Meter(float64(draws.percentDone.Load()) / 100)
	return event.All{event.Say("Saving " + draws.count + " " + meter), progressTimer(draws)}
}

func (s *Saver) finish(result saved) tea.Msg {
	if result.ofDraws {
		s.draws = nil
	}
	if result.err != nil {
		s.quitAfter = false
		if event.IsBug(result.err) {
			return event.Fatal{Err: result.err}
		}
		return event.Notice{Sentence: status.Bad("Not saved: " + result.err.Error() + ".")}
	}
	text := "Saved " + result.what + " to " + result.path + "."
	s.log += text + "\n"
	if s.quitAfter && s.draws == nil {
		return tea.QuitMsg{}
	}
	return event.Say(text)
}

// start runs a job on a goroutine of the saver's own, so that Stop can wait
// for it even if the program ends first. The job that it returns waits for the result.
func (s *Saver) start(writer job.Job) job.Job {
	result := make(chan tea.Msg, 1)
	s.writing.Go(func() { result <- job.Command(writer)() })
	return awaitJob{result: result}
}

type awaitJob struct{ result <-chan tea.Msg }

func (j awaitJob) Run() tea.Msg { return <-j.result }

type drawsJob struct {
	ctx         context.Context
	cancel      context.CancelFunc
	request     event.SaveDraws
	count       string
	percentDone atomic.Int64
}

func (j *drawsJob) Run() tea.Msg {
	defer j.cancel()
	progress := func(done float64) { j.percentDone.Store(int64(100 * done)) }
	stem := "mixwell-draws"
	if j.request.Warmup > 0 {
		stem = "mixwell-warmup"
	}
	path, err := safefile.Create(stem, ".csv", func(w io.Writer) error {
		parts := export.Parts{Draws: w}
		if j.request.Warmup > 0 {
			parts = export.Parts{Warmup: w, Length: j.request.Warmup}
		}
		_, err := export.WriteParts(j.ctx, parts, j.request.Plan, progress)
		return err
	})
	return saved{what: j.count, path: path, err: err, ofDraws: true}
}

type pictureJob struct{ picture Picture }

func (j pictureJob) Run() tea.Msg {
	path, err := safefile.Create(j.picture.Name, ".png", j.picture.Write)
	return saved{what: "the picture", path: path, err: err}
}
