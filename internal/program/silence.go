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
//  2. A second copy, whose input is closed after the point, comes to an end. That flushes it.
//  3. A third copy, whose input is left open, has not answered in much more time than that.

const (
	// patience is the least wait before a silence is looked into.
	patience = time.Second
	// pollTime is how often a call is looked at.
	pollTime = 50 * time.Millisecond
)

var (
	errNotFlushed = errors.New("the program answers only once its input is closed: " +
		"flush after each answer, and read one line at a time")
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
	defer fault.Catch(func(err error) { _ = p.program.fail(err) })
	examined := 0
	for !p.child.endsWithin(patience / 4) {
		latest := p.latestCall()
		if !latest.isOverdue() || latest.number == examined {
			continue
		}
		examined = latest.number
		inquiry := inquiry{process: p, call: latest.number, point: appendPoint(nil, latest.x)}
		if cause := inquiry.whySilent(); cause != nil {
			_ = p.fail(cause)
		}
	}
}

// inquiry is the tests of one call.
type inquiry struct {
	*process
	call  int
	point []byte
}

// whySilent returns the cause of the silence, or nil if the program may only be slow.
func (q inquiry) whySilent() error {
	if !q.isReading() {
		return nil
	}
	began := time.Now()
	var cause error
	q.onCopy(func(closed *child, output <-chan string) {
		closeAll(closed.input)
		hasEnded := func() bool { return closed.endsWithin(0) }
		if q.waitUntil(hasEnded) && closed.state.Success() {
			cause = causeFrom(<-output)
		}
	})
	if cause == nil {
		return nil
	}

	deadline := time.Now().Add(patience + 3*time.Since(began))
	isSilent := false
	q.onCopy(func(_ *child, output <-chan string) {
		isOver := func() bool { return len(output) > 0 || time.Now().After(deadline) }
		isSilent = q.waitUntil(isOver) && len(output) == 0
	})
	if !isSilent {
		return nil
	}
	return cause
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
	if _, known := hasInput(q.child.farEnd, 0); !known {
		return true
	}
	hasReadAll := func() bool {
		has, known := hasInput(q.child.farEnd, 0)
		return known && !has
	}
	if !q.waitUntil(hasReadAll) {
		return false
	}
	// The point is sent again only if a call that takes this long is a rare one.
	taken := time.Now()
	hasHadTime := func() bool { return time.Since(taken) > patience }
	return q.waitUntil(hasHadTime) && q.repeatPoint() && q.waitUntil(hasReadAll)
}

// repeatPoint sends the point again, unless it has been answered.
func (q inquiry) repeatPoint() (sent bool) {
	q.mutex.Lock()
	sent = q.process.call.pending && q.process.call.number == q.call
	if sent {
		q.process.call.repeated = true
	}
	q.mutex.Unlock()
	if sent {
		q.child.send(q.point)
	}
	return sent
}

// waitUntil waits for a condition, and reports whether the call is then still unanswered.
func (q inquiry) waitUntil(condition func() bool) bool {
	for {
		isMet := condition()
		hasEnded := q.child.endsWithin(pollTime)
		latest := q.latestCall()
		if hasEnded || !latest.pending || latest.number != q.call {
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
	started, err := startChild(q.program.Command, longestLine(len(q.program.Names)))
	if err != nil {
		return
	}
	defer closeAll(started.output)
	defer started.end()
	output := make(chan string, 1)
	go func() {
		line, _ := started.lines.ReadSlice('\n')
		output <- string(line)
	}()
	started.send(q.point)
	test(started, output)
}
