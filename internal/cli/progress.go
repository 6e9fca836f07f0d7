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
	out          io.Writer // nil if it is not wanted
	began, shown time.Time
}

func newProgress(out io.Writer, wanted bool) *progressBar {
	if !wanted {
		out = nil
	}
	return &progressBar{out: out, began: time.Now()}
}

func (p *progressBar) show(done float64) {
	const delay, every = 400 * time.Millisecond, 100 * time.Millisecond
	elapsed := time.Since(p.began)
	if p.out == nil || elapsed < delay || time.Since(p.shown) < every {
		return
	}
	p.shown = time.Now()
	bar := ansi.Strip(progress.New(progress.WithWidth(30), progress.WithFillCharacters('█', '░')).ViewAs(done))
	_, _ = io.WriteString(p.out, "\r"+bar+"  "+words.Duration(elapsed.Seconds()*(1-done)/done)+" left"+ansi.EraseLineRight)
}

func (p *progressBar) clear() {
	if !p.shown.IsZero() {
		_, _ = io.WriteString(p.out, "\r"+ansi.EraseLineRight)
	}
}
