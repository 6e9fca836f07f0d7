package cli

import (
	"io"
	"time"

	"charm.land/bubbles/v2/progress"
	"github.com/charmbracelet/x/ansi"

	"mixwell/internal/words"
)

// progressBar appears only once a job has gone on long enough to need it.
type progressBar struct {
	out       io.Writer // nil if the bar is not wanted
	began     time.Time
	lastDrawn time.Time // zero until the bar appears
}

func newProgress(out io.Writer, wanted bool) *progressBar {
	if !wanted {
		out = nil
	}
	return &progressBar{out: out, began: time.Now()}
}

// show draws the bar, if it is due, for a job of which the given share is done.
func (p *progressBar) show(done float64) {
	const (
		appearAfter = 400 * time.Millisecond
		redrawEvery = 100 * time.Millisecond
		width       = 30
	)
	elapsed := time.Since(p.began)
	if p.out == nil || elapsed < appearAfter || time.Since(p.lastDrawn) < redrawEvery {
		return
	}
	p.lastDrawn = time.Now()

	bar := progress.New(progress.WithWidth(width), progress.WithFillCharacters('█', '░'))
	uncoloured := ansi.Strip(bar.ViewAs(done))
	secondsLeft := elapsed.Seconds() * (1 - done) / done
	p.replaceLine(uncoloured + "  " + words.Duration(secondsLeft) + " left")
}

// clear erases the bar, if it has appeared.
func (p *progressBar) clear() {
	if !p.lastDrawn.IsZero() {
		p.replaceLine("")
	}
}

// replaceLine ignores a failure to write, which is no reason to stop the job.
func (p *progressBar) replaceLine(text string) {
	_, _ = io.WriteString(p.out, "\r"+text+ansi.EraseLineRight)
}
