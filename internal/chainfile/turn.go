package chainfile

import "sync"

// A turn is a source's place in a queue. Sources read in parallel, but declare their columns and
// report their errors in the order of the files. The record's variables are then always in the
// first file's order, and the error that the user sees is always the same one.
//
// The zero turn stands for the start of the queue.
type turn struct {
	previousEnded <-chan struct{} // nil for the first turn
	ended         <-chan struct{}
	end           func() // lets the next turn begin; it may be called more than once
}

// next returns a new turn, which begins when t ends.
func (t turn) next() turn {
	ended := make(chan struct{})
	return turn{
		previousEnded: t.ended,
		ended:         ended,
		end:           sync.OnceFunc(func() { close(ended) }),
	}
}

// wait blocks until the turn before has ended.
func (t turn) wait() {
	if t.previousEnded != nil {
		<-t.previousEnded
	}
}
