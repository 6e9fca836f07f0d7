// Package program samples a log density that another program computes.
//
// The program is sent one point to a line, and answers each with a line: the log density, and
// then the gradient if it has one. Each chain has a copy of the program to itself,
// but the walkers of an ensemble share a few.
package program

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"mixwell/internal/fault"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// Spec is a program, and the variables that it is asked about.
type Spec struct {
	Command string // for the shell
	Names   []string
	Support []sampler.Interval
	Start   []float64 // inside the support
}

// Program is the running copies of a program. It is safe for concurrent use.
//
// A copy is started only when there is a point for it, and is used again once its chain has been
// closed. When one copy fails, the whole program has failed, and all the others are ended too.
type Program struct {
	Spec

	firstCall sync.Once
	atStart   []float64 // the answer there: the log density, then any gradient
	firstErr  error
	sampling  atomic.Bool // the checks at the start are over, so any copy can be replaced
	ranOff    atomic.Bool // see runOffWatch

	failure atomic.Pointer[error] // the first; nil while all is well
	mutex   sync.Mutex
	all     []*process
	idle    []*process // those that no chain holds
}

// errClosed is the failure of a program that is no longer wanted.
var errClosed = errors.New("the program was stopped")

// New returns a program of which no copy is running yet. The caller must close it.
func New(spec Spec) *Program { return &Program{Spec: spec} }

// Problem returns the density to sample. The first call waits for the program to answer at the
// start, which shows whether it has a gradient.
func (p *Program) Problem() (*target.Problem, error) {
	p.firstCall.Do(func() { p.firstErr = p.tryStart() })
	if p.firstErr != nil {
		return nil, p.fail(p.firstErr)
	}
	p.sampling.Store(true)
	return &target.Problem{
		Title:   p.Title(),
		Names:   p.Names,
		Support: p.Support,
		New:     p.newTarget,
		RunOff:  p.runOff,
	}, nil
}

// Title is the command or, so that it leaves room for the rest of a heading, the end of it.
func (s *Spec) Title() string {
	const longest = 32
	title := []rune(words.Plain(s.Command))
	if len(title) <= longest {
		return string(title)
	}
	return "…" + string(title[len(title)-longest+1:])
}

func (p *Program) tryStart() error {
	first, err := p.borrow()
	if err != nil {
		return err
	}
	defer p.giveBack(first)
	atStart, err := first.ask(p.Start, nil, anyCount)
	if err != nil {
		return err
	}
	if math.IsInf(atStart[0], -1) {
		return fmt.Errorf("the program answers -inf at %s: give a --start where there is density",
			p.describe(p.Start))
	}
	p.atStart = atStart
	if !p.hasGradient() {
		return nil
	}
	return p.checkGradient(first)
}

func (p *Program) hasGradient() bool { return len(p.atStart) > 1 }

// surrounds reports whether x is a point that the program may be asked about.
// NaN and the infinities never are.
func (s *Spec) surrounds(x []float64) bool { return sampler.Box(s.Support).Surrounds(x) }

// describe writes a point as --start takes it.
func (s *Spec) describe(x []float64) string {
	const mostValues = 12
	var values []string
	for i, value := range x[:min(len(x), mostValues)] {
		values = append(values, s.Names[i]+"="+words.Exact(value))
	}
	if len(x) > mostValues {
		values = append(values, "…")
	}
	return strings.Join(values, ",")
}

// borrow returns a copy for one caller's own use.
func (p *Program) borrow() (*process, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if err := p.Err(); err != nil {
		return nil, err
	}
	if len(p.idle) > 0 {
		first := p.idle[0]
		p.idle = p.idle[1:]
		return first, nil
	}
	started, err := startProcess(p)
	if err != nil {
		return nil, err
	}
	p.all = append(p.all, started)
	return started, nil
}

// giveBack frees a copy for another caller, who will wait for any answer that it still owes.
// A copy that seems to have hung, or is spent, is ended instead.
func (p *Program) giveBack(returned *process) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !returned.latestCall().isOverdue() && !returned.spent.Load() {
		p.idle = append(p.idle, returned)
		return
	}
	returned.dismissed.Store(true)
	returned.child.kill()
	p.all = slices.DeleteFunc(p.all, func(other *process) bool { return other == returned })
}

func (p *Program) processes() []*process {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Clone(p.all)
}

// Err returns why the program can no longer be asked, or nil if it can.
func (p *Program) Err() error {
	if failure := p.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// fail ends every copy, and returns the first failure, from which any others follow.
func (p *Program) fail(err error) error {
	if p.failure.CompareAndSwap(nil, &err) {
		for _, running := range p.processes() {
			running.child.kill()
		}
	}
	return p.Err()
}

// failInside is fail for a panic on one of the goroutines that look after the copies.
func (p *Program) failInside(err error) { _ = p.fail(err) }

// Close ends every copy, and all that they have started. It does nothing to a nil program.
// It returns an error if a copy turns out to have given more answers than it was asked for.
func (p *Program) Close() error {
	if p == nil {
		return nil
	}
	wasWorking := p.failure.CompareAndSwap(nil, &errClosed)
	running := p.processes()
	errs := make([]error, len(running))
	var ending fault.Group
	for i, each := range running {
		ending.Go(func() { errs[i] = each.end() })
	}
	ending.Wait()
	if !wasWorking {
		return nil
	}
	return cmp.Or(errs...)
}
