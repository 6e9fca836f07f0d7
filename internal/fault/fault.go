// Package fault turns a panic on any goroutine into an ordinary error that keeps its stack.
// The terminal can then be restored, and the stack saved for a bug report.
package fault

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Panic is a panic that was recovered.
type Panic struct {
	Cause string // the value given to panic, as text
	Stack []byte // of the goroutine that panicked
}

func (p *Panic) Error() string { return "internal error: " + p.Cause }

// Catch recovers from a panic, and passes it to report as a *Panic.
// It must be deferred directly: defer fault.Catch(...).
func Catch(report func(error)) {
	switch cause := recover().(type) {
	case nil:
	case *Panic: // raised again by Group.Wait, with the stack of the first goroutine
		report(cause)
	default:
		report(&Panic{Cause: fmt.Sprint(cause), Stack: debug.Stack()})
	}
}

// Group is a sync.WaitGroup that hands a panic in one of its goroutines to the caller of Wait.
// Without it, such a panic would end the program with the terminal still in raw mode.
type Group struct {
	running sync.WaitGroup
	first   atomic.Pointer[error] // the first panic
}

// Go calls work on a new goroutine.
func (g *Group) Go(work func()) {
	g.running.Go(func() { g.call(work) })
}

func (g *Group) call(work func()) {
	defer Catch(func(err error) { g.first.CompareAndSwap(nil, &err) })
	work()
}

// Wait returns once every goroutine has ended. If one of them panicked, Wait panics in its place.
func (g *Group) Wait() {
	g.running.Wait()
	first := g.first.Swap(nil)
	if first != nil {
		panic(*first)
	}
}

// InParallel calls work once for each number from 0 to n-1, in that order, on all cores.
// A panic in any call is raised again in the caller.
func InParallel(n int, work func(i int)) {
	var taken atomic.Int64
	takeTurns := func() {
		for {
			i := int(taken.Add(1)) - 1
			if i >= n {
				return
			}
			work(i)
		}
	}
	var group Group
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		group.Go(takeTurns)
	}
	group.call(takeTurns) // the caller is one of the workers
	group.Wait()
}
