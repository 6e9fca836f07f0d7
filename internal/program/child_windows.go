package program

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

func shellCommand(command string) *exec.Cmd {
	shell := cmp.Or(os.Getenv("ComSpec"), "cmd.exe")
	cmd := exec.Command(shell)
	// The shell has its own rules of quoting. With /s, it only takes off the outer quotes.
	cmd.SysProcAttr = &syscall.SysProcAttr{
		CmdLine:       syscall.EscapeArg(shell) + ` /d /s /c "` + command + `"`,
		CreationFlags: windows.CREATE_NO_WINDOW,
	}
	return cmd
}

// startTied starts a command whose life is tied to this process's, and returns the function
// that kills it and all that it has started.
//
// The command joins a job that only this process holds. The system kills a job that is let go.
func startTied(cmd *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	kill = func() { _ = windows.CloseHandle(job) }
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		kill()
		return nil, err
	}
	var joinErr error
	err = cmd.Process.WithHandle(func(process uintptr) {
		joinErr = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	if err := errors.Join(err, joinErr); err != nil {
		kill()
		return nil, errors.Join(err, cmd.Process.Kill())
	}
	return kill, nil
}

// canSeeInput says that hasInput does not work on this system.
const canSeeInput = false

func hasInput(*os.File, time.Duration) bool { return false }
