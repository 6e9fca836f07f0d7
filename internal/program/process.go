package program

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// strayWait is how long a line that nobody asked for is given to arrive.
const strayWait = 2 * time.Millisecond

// errSpent is the error of a copy that takes no more points. Another copy will.
var errSpent = errors.New("the program's input has been closed")

// process is one copy of a program, which is asked about one point at a time.
type process struct {
	program   *Program
	child     *child
	dismissed atomic.Bool // it was ended on purpose, which is no failure of the program
	spent     atomic.Bool // its input was closed to test it, so it can be asked nothing more

	asking    sync.Mutex // held for the whole of a call
	line      []byte     // scratch
	checkedAt time.Time  // when it was last checked for lines that nobody asked for
	runOff    runOffWatch

	mutex sync.Mutex // guards the call, which others watch
	call  call
}

// call is the latest question put to a process.
type call struct {
	number   int // from 1
	x        []float64
	began    time.Time
	pending  bool
	repeated bool          // the point was sent twice, so a second answer is owed
	halfway  time.Duration // when the first of those two answers came; zero until then
	// flushBy is zero unless the input has been closed. Answers that were only waiting to be
	// flushed will then have come by this time.
	flushBy  time.Time
	lastTook time.Duration // of the latest call that was answered
	slowest  time.Duration // of all those
}

func startProcess(program *Program) (*process, error) {
	child, err := program.startChild()
	if err != nil {
		return nil, err
	}
	p := &process{program: program, child: child, runOff: newRunOffWatch()}
	go p.watchForSilence()
	return p, nil
}

// ask returns the answer for x, which has count numbers, in the room that answer has.
// Any error but errSpent is that of the whole program, which has then failed.
func (p *process) ask(x, answer []float64, count int) ([]float64, error) {
	p.asking.Lock()
	defer p.asking.Unlock()
	if err := p.program.Err(); err != nil {
		return nil, err
	}
	if p.spent.Load() {
		return nil, errSpent
	}
	answer, err := p.exchange(x, answer, count)
	if err == nil {
		if p.runOff.shows(p.program.Start, x, answer[0]) {
			p.program.ranOff.Store(true)
		}
		return answer, nil
	}
	p.abandonCall()
	if p.dismissed.Load() {
		return nil, errClosed
	}
	return nil, p.fail(err)
}

func (p *process) exchange(x, answer []float64, count int) ([]float64, error) {
	now := time.Now()
	if p.hasStrayOutput(now) {
		return nil, p.strayLine()
	}
	p.beginCall(x, now)
	p.line = appendPoint(p.line[:0], x)
	p.child.send(p.line)
	line, err := p.readLine()
	if err == nil {
		answer, err = parseAnswer(line, answer, len(x), count)
	}
	if err == nil && p.endCallUnlessRepeated() {
		err = p.readSecondAnswer()
	}
	if err == nil && p.child.lines.Buffered() > 0 {
		err = p.strayLine()
	}
	return answer, err
}

func (p *process) beginCall(x []float64, now time.Time) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.call.number++
	p.call.x = append(p.call.x[:0], x...)
	p.call.began = now
	p.call.pending = true
	p.call.repeated = false
	p.call.halfway = 0
}

// endCallUnlessRepeated notes an answer. The call goes on if a second answer is owed.
func (p *process) endCallUnlessRepeated() (repeated bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	took := time.Since(p.call.began)
	if p.call.repeated {
		p.call.halfway = took
		return true
	}
	p.call.end(took)
	return false
}

// readSecondAnswer ends a call whose point was sent twice.
func (p *process) readSecondAnswer() error {
	cameTogether := p.child.lines.Buffered() > 0
	_, err := p.readLine()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.call.end(p.call.halfway)
	if err == nil && cameTogether && time.Now().Before(p.call.flushBy) {
		return errNotFlushed
	}
	return err
}

func (p *process) abandonCall() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.call.pending = false
}

func (c *call) end(took time.Duration) {
	c.pending = false
	c.lastTook = took
	c.slowest = max(c.slowest, took)
}

func (p *process) latestCall() call {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	latest := p.call
	latest.x = slices.Clone(latest.x)
	return latest
}

// readLine returns the next line of output, which is good until the next read.
func (p *process) readLine() ([]byte, error) {
	line, err := p.child.lines.ReadSlice('\n')
	switch {
	case err == nil:
		return line, nil
	case errors.Is(err, bufio.ErrBufferFull):
		return nil, fmt.Errorf("the program's answer is a line with no end: %s", quote(line))
	case !p.child.endsWithin(time.Second):
		return nil, errors.New("the program closed its standard output")
	case p.endedForLackOfInput():
		return nil, causeFrom(string(line))
	case !p.child.state.Success():
		return nil, fmt.Errorf("the program ended with %s", p.child.state)
	}
	return nil, errors.New("the program ended without answering: " +
		"it must read lines in a loop, and answer each with a line")
}

// endedForLackOfInput reports whether a copy that has ended did so because its input was closed.
// Some programs take that for an error, but they do so at once.
func (p *process) endedForLackOfInput() bool {
	isPrompt := time.Now().Before(p.latestCall().flushBy)
	return p.spent.Load() && (p.child.state.Success() || isPrompt)
}

// hasStrayOutput looks for output when none is owed. One extra line would pair every later
// answer with the wrong point. It takes a short wait to see, so it is not done at every call.
func (p *process) hasStrayOutput(now time.Time) bool {
	const firstCalls, interval = 3, time.Second / 2
	calls := p.call.number // only this goroutine changes it
	if calls == 0 || calls > firstCalls && now.Sub(p.checkedAt) < interval {
		return false
	}
	p.checkedAt = now
	return hasInput(p.child.output, strayWait)
}

// strayLine is the error for output that is waiting when none is owed.
func (p *process) strayLine() error {
	if _, err := p.child.lines.Peek(1); err != nil { // some systems count the end as input
		_, err = p.readLine()
		return err
	}
	waiting, _ := p.child.lines.Peek(p.child.lines.Buffered())
	extra, _, _ := bytes.Cut(waiting, []byte("\n"))
	return fmt.Errorf("the program wrote more than one line for a point, such as %s: "+
		"print anything else to standard error", quote(extra))
}

// fail ends the whole program, for a cause that was met in this copy.
func (p *process) fail(cause error) error {
	if err := p.program.Err(); err != nil {
		return err
	}
	// A program that prints nonsense is often about to crash, and to say why.
	p.child.endsWithin(50 * time.Millisecond)
	return p.program.fail(p.failure(cause))
}

func (p *process) failure(cause error) *Failure {
	if p.program.ranOff.Load() {
		cause = fmt.Errorf("a chain has run off: %s. Out there, %w", runOffCauses, cause)
	}
	return &Failure{
		Cause:     cause.Error(),
		Point:     p.program.describe(p.latestCall().x),
		LastWords: p.child.stderr.lines(),
	}
}

// end closes the input, so that the program can tidy up, and kills it if it is slow to finish.
// It returns an error if the program has written a line that nobody asked for.
func (p *process) end() (err error) {
	const grace = 200 * time.Millisecond
	if p.asking.TryLock() {
		if !p.spent.Load() && hasInput(p.child.output, strayWait) {
			err = p.failure(p.strayLine())
		}
		p.asking.Unlock()
	}
	closeAll(p.child.input)
	p.child.endsWithin(grace)
	p.child.end()
	closeAll(p.child.output)
	return err
}
