package program

import (
	"errors"
	"math"
	"slices"
	"sync"

	"mixwell/internal/tape"
	"mixwell/sampler"
)

// Density is the target of one chain. It is a sampler.Fallible and an io.Closer.
type Density struct {
	program *Program
	answer  []float64 // the latest: the log density, then any gradient
	err     error

	head     *tape.Head // nil unless answers are recorded
	playOnly bool       // the program is never asked
	calls    int
	// recent has the latest answers, the last used first. Warm-up asks again about the current
	// draw, after asking about a proposal.
	recent [2]answered

	mutex   sync.Mutex // guards what Close changes
	process *process   // nil until the program has to be asked
	closed  bool
}

type answered struct{ x, answer []float64 }

// smoothDensity is the target of a program that answers with a gradient.
type smoothDensity struct{ *Density }

func (p *Program) newTarget() sampler.Target {
	d := &Density{program: p, answer: make([]float64, len(p.atStart))}
	d.remember(p.Start, p.atStart)
	if p.hasGradient() {
		return smoothDensity{d}
	}
	return d
}

// DensityOf returns the Density within a program's target, or nil for any other target.
func DensityOf(target sampler.Target) *Density {
	switch target := target.(type) {
	case *Density:
		return target
	case smoothDensity:
		return target.Density
	}
	return nil
}

// Record keeps every answer from now on, in up to so many bytes of disk. After the head has been
// moved back, the same points get the same answers, and the first new point starts a new branch.
func (d *Density) Record(room int64) *tape.Head {
	d.head = &tape.Head{Tape: tape.New(len(d.answer), room)}
	return d.head
}

// Play makes every answer come from a recording, and none from the program.
func (d *Density) Play(recording tape.Tape) {
	d.head = &tape.Head{Tape: recording}
	d.playOnly = true
}

// Rewind moves the recording back, and forgets any failure since.
func (d *Density) Rewind(position int) {
	d.head.MoveTo(position)
	d.err = nil
}

// Calls counts the points that the program has been asked about.
func (d *Density) Calls() int { return d.calls }

// Support implements sampler.Target.
func (d *Density) Support() []sampler.Interval { return d.program.Support }

// LogDensity implements sampler.Target.
func (d *Density) LogDensity(x []float64) float64 {
	if d.err == nil && !d.program.surrounds(x) {
		clear(d.answer)
		return math.Inf(-1)
	}
	if d.err == nil {
		d.err = d.findAnswer(x)
	}
	if d.err != nil {
		return math.NaN()
	}
	return d.answer[0]
}

// LogDensityGradient implements sampler.Differentiable.
func (d smoothDensity) LogDensityGradient(x, gradient []float64) float64 {
	logDensity := d.LogDensity(x)
	copy(gradient, d.answer[1:])
	return logDensity
}

var errNotRecorded = errors.New("the run was changed while it was being rewound: try again")

func (d *Density) findAnswer(x []float64) error {
	if d.head == nil {
		return d.recallOrAsk(x)
	}
	played, err := d.head.Play(x, d.answer)
	switch {
	case played || err != nil:
		return err
	case d.playOnly:
		return errNotRecorded
	}
	if err := d.recallOrAsk(x); err != nil {
		return err
	}
	return d.head.Record(x, d.answer)
}

func (d *Density) recallOrAsk(x []float64) error {
	for i, known := range d.recent {
		if slices.Equal(known.x, x) {
			copy(d.answer, known.answer)
			d.recent[0], d.recent[i] = known, d.recent[0]
			return nil
		}
	}
	d.calls++
	answer, err := d.ask(x)
	if err != nil {
		return err
	}
	copy(d.answer, answer)
	d.remember(x, answer)
	return nil
}

// ask puts a point to the chain's copy of the program, or to another if that one is spent.
func (d *Density) ask(x []float64) ([]float64, error) {
	for {
		own, err := d.ownProcess()
		if err != nil {
			return nil, err
		}
		answer, err := own.ask(x, d.answer, len(d.answer))
		if !errors.Is(err, errSpent) {
			return answer, err
		}
		d.Release()
	}
}

func (d *Density) remember(x, answer []float64) {
	oldest := d.recent[1]
	d.recent[1] = d.recent[0]
	d.recent[0] = answered{
		x:      append(oldest.x[:0], x...),
		answer: append(oldest.answer[:0], answer...),
	}
}

func (d *Density) ownProcess() (own *process, err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.closed {
		return nil, errClosed
	}
	if d.process == nil {
		d.process, err = d.program.borrow()
	}
	return d.process, err
}

// Err implements sampler.Fallible.
func (d *Density) Err() error { return d.err }

// Release frees the chain's copy of the program for another chain. Its next call borrows one anew.
func (d *Density) Release() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.process != nil {
		d.program.giveBack(d.process)
	}
	d.process = nil
}

// Close is Release for good. It does not wait.
func (d *Density) Close() error {
	d.mutex.Lock()
	d.closed = true
	d.mutex.Unlock()
	d.Release()
	return nil
}
