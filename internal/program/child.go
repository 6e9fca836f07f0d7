package program

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"mixwell/internal/fault"
)

// child is a command that is running in the shell, with pipes for its three streams.
type child struct {
	input *os.File
	// farEnd is the child's own end of its input, which shows how much it has yet to read.
	farEnd *os.File
	output *os.File
	lines  *bufio.Reader // of the output
	stderr *tail

	// kill ends the command and all that it has started. It may be called more than once.
	kill  func()
	ended chan struct{}
	state *os.ProcessState // may be read once ended is closed
}

// startChild runs the program's command.
func (p *Program) startChild() (*child, error) {
	farEnd, input, inputErr := os.Pipe()
	output, outputEnd, outputErr := os.Pipe()
	stderr, stderrEnd, stderrErr := os.Pipe()
	defer closeAll(outputEnd, stderrEnd) // the child has its own

	cmd := shellCommand(p.Command)
	cmd.Stdin = farEnd
	cmd.Stdout = outputEnd
	cmd.Stderr = stderrEnd
	var kill func()
	err := errors.Join(inputErr, outputErr, stderrErr)
	if err == nil {
		kill, err = startTied(cmd)
	}
	if err != nil {
		closeAll(farEnd, input, output, stderr)
		return nil, fmt.Errorf("the program cannot be started: %w", err)
	}
	c := &child{
		input:  input,
		farEnd: farEnd,
		output: output,
		lines:  bufio.NewReaderSize(output, longestLine(len(p.Names))),
		stderr: new(tail),
		kill:   sync.OnceFunc(kill),
		ended:  make(chan struct{}),
	}
	go c.follow(cmd, stderr, p.failInside)
	return c, nil
}

// follow keeps the command's last words until it ends, and then ends whatever it has left behind.
func (c *child) follow(cmd *exec.Cmd, stderr *os.File, onPanic func(error)) {
	defer close(c.ended)
	defer fault.Catch(onPanic)
	// A process that has slipped away from the others may hold the pipes open for ever.
	const drainTime = 200 * time.Millisecond
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		defer fault.Catch(onPanic)
		_, _ = io.Copy(c.stderr, stderr) // whatever ends it, the tail has all there is
	}()
	_ = cmd.Wait() // the state says how it ended
	c.state = cmd.ProcessState
	c.kill()
	_ = c.output.SetReadDeadline(time.Now().Add(drainTime))
	_ = stderr.SetReadDeadline(time.Now().Add(drainTime))
	<-copied
	closeAll(c.farEnd, c.input, stderr)
}

// endsWithin waits for the command to end by itself, and reports whether it did so in time.
func (c *child) endsWithin(limit time.Duration) bool {
	select {
	case <-c.ended:
		return true
	case <-time.After(limit):
		return false
	}
}

// end kills the command, and waits until it has gone.
func (c *child) end() {
	c.kill()
	c.endsWithin(time.Second)
}

// send writes to the command's input. If it has ended, that shows in its output.
func (c *child) send(text []byte) { _, _ = c.input.Write(text) }

// closeAll closes pipes, which may be nil or closed already.
func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close()
	}
}
