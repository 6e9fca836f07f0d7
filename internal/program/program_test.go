//go:build unix

package program_test

import (
	"bytes"
	"encoding/csv"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"mixwell/internal/cli"
	"mixwell/internal/config"
	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/export"
	"mixwell/internal/run"
	"mixwell/sampler"
)

// mixwell runs a command on a program of two variables.
func mixwell(t *testing.T, command, flags string) (status int, stdout, stderr string) {
	t.Helper()
	subcommand, flags, _ := strings.Cut(flags, " ")
	args := []string{subcommand, "--exec", command, "--start", "a=0.5,b=0", "--seed", "1"}
	var out bytes.Buffer
	// Like the real standard error, a file may be written to by two goroutines.
	errs, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	check(t, err)
	status = cli.Execute(t.Context(), append(args, strings.Fields(flags)...), nil, &out, errs)
	check(t, errs.Close())
	said, err := os.ReadFile(errs.Name())
	check(t, err)
	return status, out.String(), string(said)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func planOf(t *testing.T, command, flags string) *run.Plan {
	t.Helper()
	input := config.Input{"exec": {command}, "start": {"a=0.5,b=0"}, "seed": {"1"}}
	for setting := range strings.FieldsSeq(flags) {
		name, value, _ := strings.Cut(setting, "=")
		input.Set(name, value)
	}
	spec, err := input.Parse()
	check(t, err)
	t.Cleanup(func() { check(t, spec.Density.Program.Close()) })
	plan, err := run.NewPlan(spec, config.ToWatch)
	check(t, err)
	return plan
}

func save(t *testing.T, plan *run.Plan) (*draws.Record, string) {
	t.Helper()
	var text strings.Builder
	record, err := export.Write(t.Context(), &text, plan, func(float64) {})
	check(t, err)
	return record, text.String()
}

func TestTheDefaultSamplerFindsTheTruth(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ behaviour, flags, sampler string }{
		{"plain", "", "fitted"},
		{"plain", "warmup=100", "fitted"},
		{"plain", "warmup=100 step-size=1.5", "metropolis"},
		{"gradient", "warmup=200", "nuts"},
		{"positive", "warmup=200 bounds=a=0:inf", "nuts"}, // an exponential, whose mean is 1 too
	} {
		plan := planOf(t, newChild(t, c.behaviour).command, "draws=600 "+c.flags)
		record, _ := save(t, plan)
		a := estimate.Diagnose(record).Variables[0]
		if plan.Algorithm.Name != c.sampler || math.Abs(a.Mean-1) > 4*a.MCSE || a.MCSE > 0.2 {
			t.Errorf("%v: %s gives %g ± %g", c, plan.Algorithm.Name, a.Mean, a.MCSE)
		}
	}
}

func TestARestartKeepsTheDefaultSampler(t *testing.T) {
	t.Parallel()
	plan := planOf(t, newChild(t, "plain").command, "warmup=100")
	next, err := plan.With(plan.Given.WithoutTuning())
	check(t, err)
	if next.Algorithm.Name != plan.Algorithm.Name || !slices.Equal(next.Starts[0], plan.Starts[0]) {
		t.Errorf("%s from %v", next.Algorithm.Name, next.Starts)
	}
}

func TestNoCallOrCopyIsWasted(t *testing.T) {
	t.Parallel()
	program := newChild(t, "plain")
	const flags = "sample --sampler metropolis --warmup 50 --draws 150"
	status, _, stderr := mixwell(t, program.command, flags)
	copies, calls := program.count(startMark), program.count(callMark)
	if status != 0 || copies > 4 || calls != 1+4*200 {
		t.Errorf("%d copies and %d calls:\n%s", copies, calls, stderr)
	}
}

func TestWalkersShareCopiesAndRepeatNoCall(t *testing.T) {
	t.Parallel()
	const walkers, length = 32, 30
	program := newChild(t, "noisy")
	session, err := run.NewSession(planOf(t, program.command, "sampler=ensemble warmup=10"))
	check(t, err)
	if calls := program.count(callMark); calls != 1 {
		t.Errorf("%d calls before the first draw", calls)
	}
	check(t, session.RunTo(length))
	session.Rewind(length / 2)
	check(t, session.RunTo(length))
	record, _ := save(t, session.Repeat())
	for i := range walkers {
		if !slices.Equal(record.Chains[i].Row(length-1), session.Record.Chains[i].Row(length-1)) {
			t.Errorf("walker %d is not saved as it is shown", i+1)
		}
	}
	copies, calls := program.count(startMark), program.count(callMark)
	if copies > runtime.GOMAXPROCS(0) || calls != 1+walkers*length {
		t.Errorf("%d copies and %d calls", copies, calls)
	}
}

func TestSavingAndRewindingAskNothing(t *testing.T) {
	t.Parallel()
	program := newChild(t, "noisy")
	plan := planOf(t, program.command, "sampler=metropolis warmup=50 chains=2")
	session, err := run.NewSession(plan)
	check(t, err)
	// savedAsShown also checks that the program has been asked only so many more times.
	calls := 1
	savedAsShown := func(newCalls int) string {
		t.Helper()
		record, text := save(t, session.Repeat())
		last := session.Len() - 1
		if !slices.Equal(record.Chains[1].Row(last), session.Record.Chains[1].Row(last)) {
			t.Errorf("the draws that are saved are not those on show")
		}
		calls += newCalls
		if got := program.count(callMark); got != calls {
			t.Errorf("%d calls, want %d", got, calls)
		}
		return text
	}

	check(t, session.RunTo(300))
	first := savedAsShown(2 * 300)
	oldBranch := session.Repeat()
	session.Rewind(120)
	check(t, session.RunTo(120))
	shared := savedAsShown(0)
	check(t, session.RunTo(300))
	if savedAsShown(0) != first {
		t.Error("going forward again gives other draws")
	}

	session.Rewind(120)
	session.SetStepSize(0.3)
	check(t, session.RunTo(300))
	branch := savedAsShown(2 * 180)
	if branch == first || !strings.HasPrefix(branch, shared) {
		t.Error("the new branch does not leave the old one at the change")
	}
	if _, again := save(t, oldBranch); again != first {
		t.Error("a save that began before the rewind is spoilt by it")
	}
}

func TestANewBranchIsTheRunThatItsCommandGives(t *testing.T) {
	t.Parallel()
	command := newChild(t, "gradient").command
	session, err := run.NewSession(planOf(t, command, "warmup=50"))
	check(t, err)
	check(t, session.RunTo(150))
	session.Rewind(80)
	check(t, session.Drop(run.Coordinate{Variable: 0, Value: 4}))
	check(t, session.RunTo(150))
	_, saved := save(t, session.Repeat())
	_, fresh := save(t, planOf(t, command, "warmup=50 changes=30:a=4 draws=70"))
	if saved != fresh {
		t.Error("the draws differ")
	}
}

func TestALateFailureKeepsTheDraws(t *testing.T) {
	t.Parallel()
	for behaviour, want := range map[string]string{
		"crash":  "exit status 3\nIt was asked about a=",
		"nan":    `answered "nan"`,
		"chatty": "more than one line",
		"more":   "3 numbers",
	} {
		out := filepath.Join(t.TempDir(), "draws.csv")
		flags := "sample --sampler metropolis --chains 2 --warmup 100 --out " + out
		status, _, stderr := mixwell(t, newChild(t, behaviour).command, flags)
		isExplained := strings.Contains(stderr, want) && strings.Contains(stderr, "cut short")
		if status != 1 || !isExplained {
			t.Errorf("%s: status %d:\n%s", behaviour, status, stderr)
		}
		if behaviour == "crash" && !strings.Contains(stderr, "words:\n  Error: ?out of cheese\n") {
			t.Errorf("no last words in %q", stderr)
		}

		text, _ := os.ReadFile(out)
		rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
		if err != nil || len(rows) < 100 {
			t.Fatalf("%s: %d rows, %v", behaviour, len(rows), err)
		}
		for _, row := range rows[1:] {
			number := func(column int) float64 {
				value, _ := strconv.ParseFloat(row[column], 64)
				return value
			}
			truth := -(math.Pow(number(2)-1, 2) + math.Pow(number(3), 2)) / 2
			if math.Abs(number(4)-truth) > 1e-12 {
				t.Fatalf("%s: a spoilt draw was kept: %v", behaviour, row)
			}
		}
	}
}

// These mostly wait, so they all run at once, however few the cores.
func TestSilenceIsToldFromSlowness(t *testing.T) {
	t.Parallel()
	cases := []struct{ before, behaviour, want string }{
		{"", "unflushed", "flush after each answer"},
		{"", "mute", "gave no answer"},
		{"", "endless", "a line with no end"},
		{"", "slow", "1 chain of 5 draws"},
		{"cat | ", "slow", "1 chain of 5 draws"}, // it seems to be reading, and not working
	}
	var running sync.WaitGroup
	for _, c := range cases {
		program := newChild(t, c.behaviour)
		running.Go(func() {
			const flags = "sample --chains 1 --warmup 0 --draws 5"
			_, _, stderr := mixwell(t, c.before+program.command, flags)
			copies := program.count(startMark)
			isPlainlyWorking := c.before == "" && c.behaviour == "slow"
			if !strings.Contains(stderr, c.want) || isPlainlyWorking && copies > 1 {
				t.Errorf("%v: %d copies: %s", c, copies, stderr)
			}
		})
	}
	running.Wait()
}

func TestAChainThatRunsOffIsExplained(t *testing.T) {
	t.Parallel()
	for _, behaviour := range []string{"no-log", "no-log-fragile", "flipped", "crash"} {
		const flags = "sample --sampler metropolis --chains 1 --warmup 3000 --draws 300"
		_, _, stderr := mixwell(t, newChild(t, behaviour).command, flags)
		if strings.Contains(stderr, "not its log, or minus the log") == (behaviour == "crash") {
			t.Errorf("%s: %s", behaviour, stderr)
		}
	}
}

func TestCommandsAndRefusals(t *testing.T) {
	t.Parallel()
	command := newChild(t, "plain").command
	for flags, want := range map[string]string{
		"plot --warmup 50 --draws 50 --view joint":                   "b against a",
		"compare --sampler metropolis,slice --warmup 50 --draws 200": "Repeat this race",
		"plot --warmup 0 --view nonsense":                            "--view",
		"sample --sampler nuts":                                      "print the derivative",
		"sample --sampler exact":                                     "independent draws",
		"sample --start 1,2":                                         "name each variable",
		"sample --start spread":                                      "name each variable",
		"sample --start a=1,a=2":                                     "named twice",
		"sample --start lp__=1":                                      "cannot be the name",
		"sample --bounds 0:1":                                        "b = 0 is on the edge",
		"sample --bounds a=1:2":                                      "outside the bounds",
		"sample --bounds c=1:2":                                      "--bounds",
		"sample --target donut":                                      "only one of",
	} {
		_, stdout, stderr := mixwell(t, command, flags)
		if !strings.Contains(stdout+stderr, want) {
			t.Errorf("%s:\n%s%s", flags, stdout, stderr)
		}
	}
}

func TestTheRepeatCommandKeepsAnyText(t *testing.T) {
	t.Parallel()
	for _, command := range []string{`a 'b' "$c" \n %s`, "a\n\t'b' \\n %s `c` \x1b[2J é\x011"} {
		spec := config.Spec{Density: config.Density{Kind: config.Exec, Text: command}}
		printed := spec.Arguments()
		got, err := exec.Command("sh", "-c", "printf %s "+printed).Output()
		if err != nil || string(got) != "--exec"+command || strings.ContainsAny(printed, "\n\x1b") {
			t.Errorf("%s gives %q, %v", printed, got, err)
		}
	}
}

func TestEveryFinishedDrawIsKept(t *testing.T) {
	t.Parallel()
	// The first call is for the start, and each that is answered after it makes one draw.
	const want = lateCall - 2 - 100
	const settings = "sampler=metropolis chains=1 warmup=100 draws=5000"
	var written strings.Builder
	plan := planOf(t, newChild(t, "crash").command, settings)
	_, err := export.Write(t.Context(), &written, plan, func(float64) {})
	if rows := strings.Count(written.String(), "\n") - 1; err == nil || rows != want {
		t.Errorf("%d rows, want %d: %v", rows, want, err)
	}

	session, err := run.NewSession(planOf(t, newChild(t, "crash").command, settings))
	check(t, err)
	if session.RunTo(5000) == nil {
		t.Fatal("no failure")
	}
	check(t, session.Salvage())
	if _, saved := save(t, session.Repeat()); saved != written.String() {
		t.Errorf("the screen keeps %d draws, want the same %d", session.Record.Draws(), want)
	}
	last := session.Record.Chains[0].Row(session.Len() - 1)
	if !slices.Equal(session.Details[0].To, last[:2]) {
		t.Errorf("the worked step ends at %v, and the chain at %v", session.Details[0].To, last)
	}
}

func TestChainsAndWalkersAreCutToOneLength(t *testing.T) {
	t.Parallel()
	for _, settings := range []string{"sampler=slice chains=3", "sampler=ensemble chains=8"} {
		plan := planOf(t, newChild(t, "crash").command, settings+" warmup=0")
		session, err := run.NewSession(plan)
		check(t, err)
		if session.RunTo(100*lateCall) == nil {
			t.Fatal("no failure")
		}
		check(t, session.Salvage())
		record, _ := save(t, session.Repeat()) // a spoilt draw could not be replayed
		if record.Draws() == 0 || record.Draws() != session.Record.Draws() {
			t.Errorf("%s: %d draws of %d", settings, record.Draws(), session.Record.Draws())
		}
	}
}

func TestAFailureInWarmupKeepsItApartFromTheDraws(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	out := filepath.Join(dir, "draws.csv")
	check(t, os.WriteFile(out, []byte("older"), 0o600))
	const flags = "sample --sampler metropolis --chains 1 --warmup 3000"
	status, _, stderr := mixwell(t, newChild(t, "crash").command, flags+" --out "+out)
	if status != 1 || !strings.Contains(stderr, "draws-warmup.csv has its 1,998 warm-up draws") {
		t.Errorf("status %d:\n%s", status, stderr)
	}
	if text, _ := os.ReadFile(out); string(text) != "older" {
		t.Errorf("the file for draws has %d bytes", len(text))
	}
	text, _ := os.ReadFile(filepath.Join(dir, "draws-warmup.csv"))
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil || len(rows) != 1+1998 || rows[1][1] != "-2999" {
		t.Errorf("%d rows, %v", len(rows), err)
	}

	_, stdout, stderr := mixwell(t, newChild(t, "crash").command, flags)
	if stdout != "" || !strings.Contains(stderr, "cut short in warm-up") {
		t.Errorf("%d bytes of draws:\n%s", len(stdout), stderr)
	}
}

func TestASilenceInMidRunIsToldFromAStall(t *testing.T) {
	t.Parallel()
	cases := []struct {
		before, behaviour, want string
		draws                   int
	}{
		{"", "skips", "gave no answer(?s:.*)not this one", midCall - 2},
		{"", "stops-flushing", "flush after each answer", midCall - 2},
		{"", "stalls", "1 chain of 70 draws", 70},
		{"cat | ", "stalls", "1 chain of 70 draws", 70}, // it seems to be reading, and not working
	}
	var running sync.WaitGroup
	for _, c := range cases {
		program := newChild(t, c.behaviour)
		running.Go(func() {
			const flags = "sample --sampler metropolis --chains 1 --warmup 0 --draws 70"
			_, stdout, stderr := mixwell(t, c.before+program.command, flags)
			draws := strings.Count(stdout, "\n") - 1
			if !regexp.MustCompile(c.want).MatchString(stderr) || draws != c.draws {
				t.Errorf("%v: %d draws: %s", c, draws, stderr)
			}
		})
	}
	running.Wait()
}

func TestConvergenceFromOneStartSaysSo(t *testing.T) {
	t.Parallel()
	const flags = "sample --sampler nuts --warmup 200 --draws 600"
	_, _, stderr := mixwell(t, newChild(t, "gradient").command, flags)
	if !strings.Contains(stderr, "effective draws. All chains had one start, and no search") {
		t.Error(stderr)
	}
}

func TestUnmetNeedsAreTheSamplersThatAreRefused(t *testing.T) {
	t.Parallel()
	for _, behaviour := range []string{"plain", "gradient"} {
		plan := planOf(t, newChild(t, behaviour).command, "sampler=slice")
		needs, err := plan.UnmetNeeds()
		check(t, err)
		for _, algorithm := range sampler.Algorithms {
			_, err := plan.With(plan.Given.WithSampler(&algorithm))
			if need := needs[algorithm.Name]; (need == "") != (err == nil) {
				t.Errorf("%s, %s: needs %q, but %v", behaviour, algorithm.Name, need, err)
			}
		}
	}
}
