//go:build unix

package program_test

import (
	"bufio"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"mixwell/internal/words"
)

// TestMain lets the test binary be the program, when it is given a behaviour and a log.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "child" {
		serve(os.Args[2], os.Args[3])
		os.Exit(0)
	}
	m.Run()
}

// child is a program for a test, which logs each start and each call.
type child struct{ command, log string }

func newChild(t *testing.T, behaviour string) child {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	log := filepath.Join(t.TempDir(), "log")
	command := words.Quoted(self) + " child " + behaviour + " " + words.Quoted(log)
	return child{command: command, log: log}
}

// The marks in a log.
const startMark, callMark = "s", "c"

func (c child) count(mark string) int {
	text, _ := os.ReadFile(c.log)
	return strings.Count(string(text), mark)
}

// lateCall comes after a warm-up of 100 draws and many batches more.
const lateCall = 2000

// midCall is where a silence begins in mid-run.
const midCall = 50

// serve answers for two independent normals, of means 1 and 0 and sd 1, but for its behaviour.
func serve(behaviour, logPath string) {
	log, _ := os.OpenFile(logPath, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	_, _ = log.WriteString(startMark)
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush() //nolint:errcheck // nobody may be listening
	lines := bufio.NewScanner(os.Stdin)
	for call := 1; lines.Scan(); call++ {
		_, _ = log.WriteString(callMark)
		var a, b float64
		_, _ = fmt.Sscan(lines.Text(), &a, &b)
		_, _ = out.WriteString(answer(behaviour, call, a, b))
		stoppedFlushing := behaviour == "stops-flushing" && call >= midCall
		if behaviour != "unflushed" && !stoppedFlushing {
			_ = out.Flush()
		}
	}
}

func answer(behaviour string, call int, a, b float64) string {
	logDensity := -((a-1)*(a-1) + b*b) / 2
	isLate := call == lateCall
	switch {
	case behaviour == "gradient":
		return fmt.Sprintln(logDensity, 1-a, -b)
	case gradients[behaviour].answer != nil:
		return fmt.Sprintln(gradients[behaviour].answer(logDensity, a, b))
	case behaviour == "no-log":
		return fmt.Sprintln(math.Exp(logDensity))
	case behaviour == "no-log-fragile" && math.Abs(a) > 1e20:
		return "nan\n"
	case behaviour == "no-log-fragile":
		return fmt.Sprintln(math.Exp(logDensity))
	case behaviour == "flipped":
		return fmt.Sprintln(-logDensity)
	case behaviour == "noisy":
		logDensity += rand.NormFloat64() / 2
	case behaviour == "mute":
		return ""
	case behaviour == "skips" && call == midCall:
		fmt.Fprintln(os.Stderr, "not this one")
		return ""
	case behaviour == "stalls" && call == midCall:
		time.Sleep(6 * time.Second)
	case behaviour == "endless":
		return strings.Repeat("1", 1<<20)
	case behaviour == "slow" && call == 1:
		time.Sleep(2500 * time.Millisecond)
	case behaviour == "positive" && (a <= 0 || math.IsInf(a, 0)):
		panic("asked outside the bounds")
	case behaviour == "positive":
		return fmt.Sprintln(-a-b*b/2, -1, -b)
	case behaviour == "crash" && isLate:
		fmt.Fprintln(os.Stderr, "\x1b[31mError: \aout of cheese")
		os.Exit(3)
	case behaviour == "nan" && isLate:
		return "nan\n"
	case behaviour == "chatty" && isLate:
		return fmt.Sprintf("1.5\n%g\n", logDensity)
	case behaviour == "more" && isLate:
		return "1 2 3\n"
	}
	return fmt.Sprintln(logDensity)
}
