package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"mixwell/internal/chainfile"
	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// watchLog is watch without a screen. It judges the files often, but prints a line
// only when the verdict's level changes and, ever less often, as a sign of life.
type watchLog struct {
	out            io.Writer
	files          *chainfile.FileSet
	untilConverged bool

	verdict  diag.Verdict
	isJudged bool // the verdict is of the draws as they now are

	printedAt    time.Time
	printedLevel diag.Level
	printedNotes []string
}

func (l *watchLog) follow(ctx context.Context) error {
	const shortestWait, longestSilence = 300 * time.Millisecond, 5 * time.Minute
	timer := time.NewTimer(shortestWait)
	silence := time.Second
	for {
		if err := l.readUntil(ctx, timer); err != nil {
			return err
		}
		now := time.Now()
		l.judge(now)
		// Judging takes a sixth of the time at most.
		timer.Reset(max(shortestWait, 5*time.Since(now)))

		converged := l.verdict.Level == diag.Converged
		over := l.files.Finished() || l.untilConverged && converged
		if over || l.verdict.Level != l.printedLevel || now.Sub(l.printedAt) >= silence {
			if err := l.print(now); err != nil {
				return err
			}
			silence = min(silence*3/2, longestSilence)
		}
		if over && l.untilConverged && !converged {
			return errNotConverged
		}
		if over {
			return nil
		}
	}
}

// readUntil takes in the files' news until the timer runs out or the files are finished.
func (l *watchLog) readUntil(ctx context.Context, timer *time.Timer) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-timer.C:
			return nil
		case event := <-l.files.Events():
			if err := l.files.Apply(event); err != nil {
				return err
			}
			if event.Changes() {
				l.isJudged = false
			}
			if l.files.BothFinished() {
				return nil
			}
		}
	}
}

func (l *watchLog) judge(now time.Time) {
	if why := l.files.NotReady(now); why != "" {
		l.verdict = diag.Verdict{Text: why}
	} else if !l.isJudged {
		l.verdict = estimate.Diagnose(l.files.Record).Judge(nil, l.files.Remedies(now))
		l.isJudged = true
	}
}

// print writes any new notes, and then a line of status.
func (l *watchLog) print(now time.Time) error {
	count := 0
	if l.files.Record != nil {
		count = l.files.Record.Draws()
	}
	status := fmt.Sprintf("%s  draws %s  burn-in %v  %s",
		now.Format(time.TimeOnly), words.Count(count), l.files.CurrentBurnin(), l.verdict.Text)
	isOld := func(note string) bool { return slices.Contains(l.printedNotes, note) }
	notes := slices.DeleteFunc(l.files.BothNotes(), isOld)

	l.printedAt = now
	l.printedLevel = l.verdict.Level
	l.printedNotes = append(l.printedNotes, notes...)
	return say(l.out, append(notes, status)...)
}
