package program

import (
	"fmt"
	"time"
)

// Wait is how a program is holding up a run.
type Wait struct {
	Time     time.Duration // that the oldest unanswered call has taken so far
	Starting bool          // that call is the first of its copy
	Overdue  bool          // it has taken far longer than any before it
	Slow     bool          // it, or the call before it, is long enough to notice
	Suspect  bool          // it is so far overdue that slowness is no longer the likeliest cause
	lastWord string
}

// Waiting describes the oldest call that is unanswered. With none, or no program, it is zero.
func (p *Program) Waiting() Wait {
	const noticeable = time.Second / 5
	var longest Wait
	if p == nil {
		return longest
	}
	for _, running := range p.processes() {
		latest := running.latestCall()
		waited := time.Since(latest.began)
		if !latest.pending || waited < longest.Time {
			continue
		}
		longest = Wait{
			Time:     waited,
			Starting: latest.number == 1,
			Overdue:  latest.isOverdue(),
			Suspect:  waited > 15*patience+20*latest.slowest,
			Slow:     max(waited, latest.lastTook) > noticeable,
		}
		if !longest.Overdue {
			continue
		}
		if lines := running.child.stderr.lines(); len(lines) > 0 {
			longest.lastWord = lines[len(lines)-1]
		}
	}
	return longest
}

// String is a sentence about the wait.
func (w Wait) String() string {
	text := "Waiting for the program's answer"
	if w.Starting {
		text = "Waiting for the program to start and give its first answer"
	}
	if w.Time >= time.Second {
		text += fmt.Sprintf(": %v so far", w.Time.Truncate(time.Second))
	}
	if w.Suspect {
		text += ". Unless it is slow, it has hung, skipped an answer or not flushed one"
	}
	if w.lastWord != "" {
		text += `. It last said "` + w.lastWord + `"`
	}
	return text + "."
}
