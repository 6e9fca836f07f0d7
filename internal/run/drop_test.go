package run_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/config"
	"mixwell/internal/config/configtest"
	"mixwell/internal/run"
	"mixwell/internal/usage"
	"mixwell/sampler"
)

const schools = "--model ../../examples/schools.model --data ../../examples/schools.csv"

// dropAt drops the first variable.
func dropAt(t *testing.T, s *run.Session, x float64) {
	t.Helper()
	if err := s.Drop(run.Coordinate{Value: x}); err != nil {
		t.Fatal(err)
	}
}

func latestRow(s *run.Session, chain int) []float64 {
	c := &s.Record.Chains[chain]
	return c.Row(c.Len - 1)
}

func TestADropMovesOnlyWhatItNames(t *testing.T) {
	const flags = "--target banana --chains 2 --warmup 100"
	s := session(t, flags)
	runTo(t, s, 150)
	y := latestRow(s, 0)[1]
	dropAt(t, s, 9)
	dropAt(t, s, 3)
	if len(s.Changes) != 1 || s.Warmup() != 150 || s.Record.Draws() != 0 {
		t.Errorf("the changes are %v, and warm-up is %d", s.Changes, s.Warmup())
	}
	runTo(t, s, 151)
	if !slices.Equal(s.Details[0].From, []float64{3, y}) {
		t.Errorf("the next draw began at %v", s.Details[0].From)
	}

	undisturbed := session(t, flags)
	runTo(t, undisturbed, 151)
	if !slices.Equal(latestRow(s, 1), latestRow(undisturbed, 1)) {
		t.Error("the second chain was moved")
	}
}

func TestADropInWarmupLetsTuningGoOn(t *testing.T) {
	s := session(t, "--target normal --warmup 100")
	runTo(t, s, 30)
	dropAt(t, s, 5)
	step := s.StepSize()
	runTo(t, s, 120)
	if s.Warmup() != 100 || s.StepSize() == step || s.Repeat().FixedStep() != 0 {
		t.Errorf("warm-up is %d, and the step went from %v to %v", s.Warmup(), step, s.StepSize())
	}
}

func TestRewindAcrossADrop(t *testing.T) {
	for _, algorithm := range sampler.Algorithms {
		s := session(t, "--warmup 50 --sampler "+algorithm.Name)
		was := map[int]string{}
		for _, length := range []int{99, 100, 101, 300} {
			runTo(t, s, length)
			if length == 100 {
				dropAt(t, s, 20)
			}
			was[length] = state(s)
		}
		for _, length := range []int{101, 100, 99, 300} {
			if length < s.Len() {
				s.Rewind(length)
			}
			runTo(t, s, length)
			if state(s) != was[length] {
				t.Errorf("%s at %d: %s, not %s", algorithm.Name, length, state(s), was[length])
			}
		}
	}
}

// steer does one thing at random that a user might, perhaps while a batch is out.
func steer(t *testing.T, s *run.Session, random *rand.Rand) {
	t.Helper()
	batch := s.NextBatch(1 + random.IntN(9))
	batchIsOut := random.IntN(2) == 0
	finish := func() {
		if err := batch.Run(); err != nil {
			t.Fatal(err)
		}
		s.Finish()
	}
	if !batchIsOut {
		finish()
	}
	switch random.IntN(6) {
	case 0:
		s.SetStepSize(s.Plan.Algorithm.StepFloor + 0.1 + random.Float64())
	case 1:
		if s.NextLen() > s.Warmup() {
			s.EndWarmup()
		}
	case 2:
		s.Rewind(s.NextLen() - random.IntN(30))
	default:
		var to []run.Coordinate
		for _, v := range random.Perm(s.Plan.Dim())[:min(1+random.IntN(2), s.Plan.Dim())] {
			to = append(to, run.Coordinate{Variable: v, Value: 8 * random.Float64()})
		}
		_ = s.Drop(to...) // a refusal is one of the things to try
	}
	if batchIsOut {
		finish()
	}
}

func TestAnySteeringCanBeRepeated(t *testing.T) {
	runs := []string{
		"",
		"--target 'sketch(1,3,0,0,2)' --warmup 40 --changes 30:x=9",
		"--density 'exp(-x^2-y^2)*max(0, 4-x-y)' --warmup 40",
		schools + " --warmup 40 --chains 1 --max-depth 4",
	}
	for _, algorithm := range sampler.Algorithms {
		chains := " --chains 2"
		if algorithm.Ensemble {
			chains = " --chains 5"
		}
		runs = append(runs, "--target banana --warmup 40 --sampler "+algorithm.Name+chains)
	}
	for _, flags := range runs {
		for seed := range uint64(8) {
			random := rand.New(rand.NewPCG(seed, 0))
			s := session(t, flags)
			for range 12 {
				steer(t, s, random)
				runTo(t, s, s.Len()+random.IntN(2)*random.IntN(30))
			}
			runTo(t, s, max(s.Len(), s.Warmup())+5)
			for s.Record.Draws() == 0 { // it has stopped just at a change that lay ahead
				runTo(t, s, s.Len()+1)
			}
			expectRepeatable(t, s)
		}
	}
}

// expectRepeatable repeats a session by saving it, and by its command: written out, and live.
func expectRepeatable(t *testing.T, s *run.Session) {
	t.Helper()
	command := s.Repeat().Spec.Arguments()
	live := session(t, command)
	runTo(t, live, live.Warmup()+live.Plan.Draws)
	sampled := written(t, planOf(t, configtest.Spec(t, command), config.ToKeep))
	for way, got := range map[string]string{
		"saved":   firstVariable(written(t, s.Repeat())),
		"sampled": firstVariable(sampled),
		"live":    firstVariable(live.Record),
	} {
		if got != firstVariable(s.Record) {
			t.Errorf("%s gives other draws when %s", command, way)
		}
	}
}

func TestAPlannedDropLengthensWarmup(t *testing.T) {
	const flags = "--target banana --chains 2 --warmup 50 --draws 20 --changes 30:x=1,30:y=2"
	s := session(t, flags)
	runTo(t, s, 100)
	sampled := written(t, planOf(t, configtest.Spec(t, flags), config.ToKeep))
	if len(s.Changes) != 1 || s.Warmup() != 80 {
		t.Errorf("the changes are %v, and warm-up is %d", s.Changes, s.Warmup())
	}
	if firstVariable(sampled) != firstVariable(s.Record) {
		t.Error("the live run and the written one differ")
	}
}

func TestADropIntoAGapLeavesTheChainWhereItIs(t *testing.T) {
	s := session(t, "--density 'exp(-x^2-y^2)*max(0, 4-x)' --warmup 10")
	runTo(t, s, 20)
	err := s.Drop(run.Coordinate{Value: 5}, run.Coordinate{Variable: 1})
	if err == nil || len(s.Changes) > 0 {
		t.Errorf("a whole point gave the error %v and the changes %v", err, s.Changes)
	}

	before := slices.Clone(s.Details[0].To)
	dropAt(t, s, 5)
	runTo(t, s, 21)
	if s.DropErr() == nil || !slices.Equal(s.Details[0].From, before) {
		t.Errorf("the chain went to %v, with the error %v", s.Details[0].From, s.DropErr())
	}
	s.Rewind(15)
	runTo(t, s, 15)
	if s.DropErr() != nil {
		t.Errorf("before the drop, the error is %v", s.DropErr())
	}
}

func TestWrongDropsAreUsageErrors(t *testing.T) {
	for flags, want := range map[string]string{
		"--changes 0:z=1":                                             "choose from x, step-size",
		"--changes 0:stepsize=1":                                      "did you mean step-size?",
		"--changes 0:x=-1":                                            "-1 is outside the bounds",
		"--changes 0:x=0":                                             "on the edge",
		"--target 'sketch(1,0,0,1)' --changes 0:x=5":                  "the density is zero there",
		"--log-density 'sqrt(9-x)-x^2' --changes 0:x=50":              "not a number there",
		"--density 'exp(-x^2)/abs(x)^0.5' --changes 0:x=0":            "infinite there",
		"--log-density '-sqrt(abs(x))' --sampler hmc --changes 0:x=0": "no finite gradient",
		schools + " --changes 0:theta[3]=1":                           "theta[3] is derived",
		schools + " --changes 0:tao=1":                                "did you mean tau?",
	} {
		_, err := run.NewPlan(configtest.Spec(t, flags), config.ToWatch)
		flagErr, ok := errors.AsType[*usage.FlagError](err)
		if !ok || flagErr.Flag != "changes" || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", flags, err, want)
		}
	}
}
