package fault_test

import (
	"errors"
	"strings"
	"testing"

	"mixwell/internal/fault"
)

func indexPastTheEnd(i int) int { return []int{}[i] }

func caught(work func()) (err error) {
	defer fault.Catch(func(cause error) { err = cause })
	work()
	return nil
}

func TestAPanicKeepsTheStackOfItsOwnGoroutine(t *testing.T) {
	inGroup := func() {
		var group fault.Group
		group.Go(func() { indexPastTheEnd(3) })
		group.Wait()
	}
	for name, work := range map[string]func(){
		"directly":    func() { indexPastTheEnd(3) },
		"in a group":  inGroup,
		"in parallel": func() { fault.InParallel(8, func(i int) { indexPastTheEnd(i) }) },
		"nested":      func() { fault.InParallel(2, func(int) { inGroup() }) },
	} {
		recovered, ok := errors.AsType[*fault.Panic](caught(work))
		if !ok {
			t.Fatalf("%s: no panic was reported", name)
		}
		if !strings.Contains(recovered.Cause, "index out of range") {
			t.Errorf("%s: the cause is %q", name, recovered.Cause)
		}
		if !strings.Contains(string(recovered.Stack), "indexPastTheEnd") {
			t.Errorf("%s: the stack lacks the function that panicked:\n%s", name, recovered.Stack)
		}
	}
}

func TestInParallelMakesEachCallOnce(t *testing.T) {
	calls := make([]int, 1000)
	fault.InParallel(len(calls), func(i int) { calls[i]++ })
	for i, n := range calls {
		if n != 1 {
			t.Fatalf("call %d was made %d times", i, n)
		}
	}
}
