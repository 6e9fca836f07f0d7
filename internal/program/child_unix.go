//go:build unix

package program

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const shell = "/bin/sh"

func shellCommand(command string) *exec.Cmd { return exec.Command(shell, "-c", command) }

// startTied starts a command whose life is tied to this process's, and returns the function
// that kills it and all that it has started.
//
// The command leads a session, so it has no terminal to write on, and is one process group.
// A guard waits on a pipe that only this process holds, and then kills that group.
// So even SIGKILL leaves nothing behind.
func startTied(cmd *exec.Cmd) (func(), error) {
	guard := shellCommand(`read group || exit; read end; kill -s KILL -- "-$group"`)
	guard.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	toGuard, err := guard.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := guard.Start(); err != nil {
		return nil, err
	}
	dismissGuard := func() {
		_ = guard.Process.Kill()
		_ = guard.Wait()
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		dismissGuard()
		return nil, err
	}
	group := cmd.Process.Pid
	_, _ = fmt.Fprintln(toGuard, group) // without a guard, kill still works
	return func() {
		_ = syscall.Kill(-group, syscall.SIGKILL)
		dismissGuard()
	}, nil
}

// canSeeInput says that hasInput works on this system.
const canSeeInput = true

// hasInput reports whether anything can be read from a pipe, now or within a wait.
func hasInput(pipe *os.File, wait time.Duration) (has bool) {
	raw, err := pipe.SyscallConn()
	if err != nil {
		return false
	}
	_ = raw.Control(func(descriptor uintptr) { // it fails only if the pipe is closed
		watched := []unix.PollFd{{Fd: int32(descriptor), Events: unix.POLLIN}}
		var err error = unix.EINTR
		for errors.Is(err, unix.EINTR) {
			_, err = unix.Poll(watched, int(wait.Milliseconds()))
		}
		has = watched[0].Revents&unix.POLLIN != 0
	})
	return has
}
