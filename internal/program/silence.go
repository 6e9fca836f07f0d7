package program

import (
	"errors"
	"time"

	"mixwell/internal/fault"
)

// No length of silence shows that a program is broken, since it may only be slow. So a program
// is called silent only if it passes all of these tests, and still has not answered:
//
//  1. It is reading, not working: it has taken the point, and takes it again when that is sent.
//  2. A second copy, whose input is closed after the point, answers or ends. Ending flushes it.
//  3. A third copy, whose input is left open, does neither in much more time than that took,
//     and does so promptly once its input is closed.
//
// If the other copies answer the point, the fault may be one that begins in mid-run. Then the
// silent copy's own input is closed, which costs a working program none of its answers:
//
//   - If it ends while it still owes one, it has skipped that.
//   - If both come at once, in one piece, they were waiting to be flushed.
//   - If they come in their own time, it was only slow, and a new copy takes its place.

const (
	// patience is the least wait before a silence is looked into.
	patience = time.Second
	// pollTime is how often a call is looked at.
	pollTime = 50 * time.Millisecond
)

var (
	errNotFlushed = errors.New("the program answers only once its input is closed: " +
		"flush after each answer (in Python, flush=True), and read one line at a time")
	errNoAnswer = errors.New("the program read a point and gave no answer: " +
		"print one line for every point, to standard output")
	errNoNewline = errors.New("the program's answer never ends: put a newline after it")
)

// isOverdue reports whether the present call has taken far longer than any before it.
func (c call) isOverdue() bool {
	return c.pending && time.Since(c.began) > patience+4*c.slowest
}

// watchForSilence looks once into each call that is overdue, until the process ends.
func (p *process) watchForSilence() {
	defer fault.Catch(p.program.failInside)
	examined := 0
	for !p.child.endsWithin(patience / 4) {
		latest := p.latestCall()
		if !latest.isOverdue() || latest.number == examined {
			continue
		}
		examined = latest.number
		inquiry := inquiry{process: p, number: latest.number, point: appendPoint(nil, latest.x)}
		if cause := inquiry.whySilent(); cause != nil {
			_ = p.fail(cause)
		}
	}
}

// inquiry is the tests of one call.
type inquiry struct {
	*process
	number int // of the call
	point  []byte
}

// whySilent returns the cause of the silence, or nil if the program may only be slow.
func (q inquiry) whySilent() error {
	if !q.isReading() {
		return nil
	}
	began := time.Now()
	cause := q.tryClosedCopy()
	if cause == nil {
		return nil
	}
	took := time.Since(began)
	if q.onlyClosingHelps(took) {
		return cause
	}
	// The closed copy answered in full, so the end of its input does not make it drop its work.
	if errors.Is(cause, errNotFlushed) && q.program.sampling.Load() {
		q.closeInput(took)
	}
	return nil
}

// closeInput closes the silent copy's input, once it has had much longer than a trial copy took.
// The goroutine that is waiting for the answer judges what follows.
func (q inquiry) closeInput(took time.Duration) {
	if !q.waitFor(patience + 2*took) {
		return
	}
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.call.pending && q.call.number == q.number {
		q.call.flushBy = time.Now().Add(patience/4 + took)
		q.spent.Store(true)
		closeAll(q.child.input)
	}
}

// tryClosedCopy returns the fault that a copy with closed input points to, or nil if it crashes.
func (q inquiry) tryClosedCopy() (cause error) {
	q.onCopy(func(trial *child, output <-chan string) {
		closeAll(trial.input)
		if !q.waitUntil(func() bool { return len(output) > 0 }) {
			return
		}
		line := <-output
		if line != "" || trial.endsWithin(patience) && trial.state.Success() {
			cause = causeFrom(line)
		}
	})
	return cause
}

// onlyClosingHelps reports whether a copy is silent for much longer than a closed one took,
// and then stops being so when its own input is closed.
func (q inquiry) onlyClosingHelps(took time.Duration) (helps bool) {
	q.onCopy(func(trial *child, output <-chan string) {
		isSilentFor := func(limit time.Duration) (silent, known bool) {
			began := time.Now()
			known = q.waitUntil(func() bool { return len(output) > 0 || time.Since(began) > limit })
			return len(output) == 0, known
		}
		silent, known := isSilentFor(patience + 2*took)
		if !silent || !known {
			return
		}
		closeAll(trial.input)
		silent, known = isSilentFor(patience/4 + took)
		helps = known && !silent
	})
	return helps
}

// causeFrom names the fault, given the first line of a copy whose input was closed.
func causeFrom(line string) error {
	switch {
	case line == "":
		return errNoAnswer
	case line[len(line)-1] != '\n':
		return errNoNewline
	}
	return errNotFlushed
}

// isReading waits until the program has shown that it wants more input, without having answered.
// Where that cannot be seen, it is assumed.
func (q inquiry) isReading() bool {
	if !canSeeInput {
		return true
	}
	hasReadAll := func() bool { return !hasInput(q.child.farEnd, 0) }
	if !q.waitUntil(hasReadAll) {
		return false
	}
	// Sending the point again costs a call, so a program that has only just started is given time.
	if !q.waitFor(patience) || !q.repeatPoint() || !q.waitUntil(hasReadAll) {
		return false
	}
	// If it has now answered once, it may be working on the repeat, which will take as long again.
	return q.waitUntil(func() bool {
		latest := q.latestCall()
		return latest.halfway == 0 || time.Since(latest.began) > patience+2*latest.halfway
	})
}

// repeatPoint sends the point again, unless it has been answered.
func (q inquiry) repeatPoint() (sent bool) {
	q.mutex.Lock()
	sent = q.call.pending && q.call.number == q.number
	if sent {
		q.call.repeated = true
	}
	q.mutex.Unlock()
	if sent {
		q.child.send(q.point)
	}
	return sent
}

// waitFor waits for a time, and reports whether the call is then still unanswered.
func (q inquiry) waitFor(duration time.Duration) bool {
	began := time.Now()
	return q.waitUntil(func() bool { return time.Since(began) > duration })
}

// waitUntil waits for a condition, and reports whether the call is then still unanswered.
func (q inquiry) waitUntil(condition func() bool) bool {
	for {
		isMet := condition()
		hasEnded := q.child.endsWithin(pollTime)
		latest := q.latestCall()
		if hasEnded || !latest.pending || latest.number != q.number {
			return false
		}
		if isMet {
			return true
		}
	}
}

// onCopy starts a new copy of the program and sends it the point, for the length of a test.
// The test is given the copy's first line of output, or all there is if the copy ends first.
func (q inquiry) onCopy(test func(started *child, output <-chan string)) {
	started, err := q.program.startChild()
	if err != nil {
		return
	}
	defer closeAll(started.output)
	defer started.end()
	output := make(chan string, 1)
	go func() {
		defer fault.Catch(q.program.failInside)
		line, _ := started.lines.ReadSlice('\n')
		output <- string(line)
	}()
	started.send(q.point)
	test(started, output)
}
