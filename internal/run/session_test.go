package run_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/config"
	"mixwell/internal/config/configtest"
	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/run"
)

func firstVariable(r *draws.Record) string {
	return fmt.Sprint(r.Select(draws.AfterWarmup).Values(0, nil))
}

func TestTheRepeatCommandGivesTheSameDraws(t *testing.T) {
	for _, flags := range []string{
		"",
		"--chains 3",
		"--target banana --sampler nuts --chains 2 --warmup 100",
		"--sampler mh --proposal independent --step-size 3 --warmup 100",
		"--density 'exp(-x^4)' --warmup 100",
	} {
		for _, firstChange := range []int{40, 120} {
			s := session(t, flags)
			runTo(t, s, firstChange)
			s.SetStepSize(0.4)
			runTo(t, s, 150)
			s.EndWarmup()
			batch := s.NextBatch(7) // a key may come while draws are being made
			s.SetStepSize(0.6)
			if err := batch.Run(); err != nil {
				t.Fatal(err)
			}
			s.Finish()
			runTo(t, s, 200)

			command := s.Repeat().Spec.Arguments()
			repeated := written(t, planOf(t, configtest.Spec(t, command), config.ToKeep))
			if repeated.Draws() != 50*len(s.Plan.Starts) {
				t.Errorf("%s gives %d draws", command, repeated.Draws())
			}
			if firstVariable(repeated) != firstVariable(s.Record) {
				t.Errorf("%s gives other draws", command)
			}
		}
	}
}

func TestReplicatedDataSurviveARewindAndChangeNothingElse(t *testing.T) {
	const model = "param p[2] simplex, m; m ~ normal(0, 1); y = 3; y ~ normal(m, p[1])"
	lastRow := func(s *run.Session) []float64 {
		chain := &s.Record.Chains[1]
		return slices.Clone(chain.Row(chain.Len - 1))
	}
	for _, flags := range []string{"", "--sampler metropolis", "--prior"} {
		var rows [2][]float64
		for i, text := range []string{model, model + "; report y_rep"} {
			spec := configtest.Spec(t, flags)
			spec.Density.Kind, spec.Density.Text = config.Model, text
			spec.Seed = config.Some[uint64](1)
			s, err := run.NewSession(planOf(t, spec, config.ToWatch))
			if err != nil {
				t.Fatal(err)
			}
			runTo(t, s, 150)
			rows[i] = lastRow(s)
			runTo(t, s, 400)
			s.Rewind(150)
			runTo(t, s, 150)
			if again := lastRow(s); !slices.Equal(rows[i], again) {
				t.Errorf("%s: a draw was %v, and after a rewind %v", flags, rows[i], again)
			}
		}
		const replicate = 3
		others := slices.Delete(rows[1], replicate, replicate+1)
		if !slices.Equal(rows[0], others) {
			t.Errorf("%s: replicating the data changed %v to %v", flags, rows[0], others)
		}
	}
}

// state is as much of a session as the screen shows.
func state(s *run.Session) string {
	all, sinceChange, _ := s.Record.Moments(0)
	first := &s.Record.Chains[0]
	return fmt.Sprintf("%d %d %v %v %.9g %.9g %v %v",
		first.Len, s.Record.Draws(), first.Row(first.Len-1), s.StepSize(),
		all.Mean, sinceChange.Mean, s.Record.Tally().Moves, s.Details[0].Proposal)
}

func TestRewind(t *testing.T) {
	s := session(t, "--warmup 100")
	stops := []int{1, 50, 100, 5000, 2_999_990, 2_999_999, 3_000_000}
	was := map[int]string{}
	for _, length := range stops {
		runTo(t, s, length)
		if length == 5000 {
			s.SetStepSize(3)
		}
		was[length] = state(s)
	}
	check := func(length int) {
		t.Helper()
		runTo(t, s, length)
		if state(s) != was[length] {
			t.Errorf("at %d: %s, but it was %s", length, state(s), was[length])
		}
	}
	for i := len(stops) - 2; i >= 0; i-- {
		s.Rewind(stops[i])
		check(stops[i])
	}
	check(2_999_990)

	s.Rewind(200)
	runTo(t, s, 200)
	s.SetStepSize(8)
	runTo(t, s, 6000)
	if s.StepSize() != 8 || len(s.Changes) != 1 {
		t.Errorf("a new branch kept the old one's changes: %v", s.Changes)
	}
}

func TestFiguresDoNotDependOnBatches(t *testing.T) {
	const flags, length = "--chains 2 --sampler mala", 300_000
	direct := session(t, flags)
	runTo(t, direct, length)
	rewound := session(t, flags)
	runTo(t, rewound, length+5000)
	rewound.Rewind(length)
	runTo(t, rewound, length)

	figures := func(s *run.Session) string {
		report := estimate.Diagnose(s.Record)
		return fmt.Sprintf("%.9g %.9g", report.LeastBulkESS(), report.EBFMI)
	}
	if got, want := figures(rewound), figures(direct); got != want {
		t.Errorf("after a rewind %s, but at first %s", got, want)
	}
}

func TestESSKeepsGrowingPastTheCap(t *testing.T) {
	const length, essPerDraw, trueMean = 5_000_000, 0.16, 4
	s := session(t, "--step-size 6")
	runTo(t, s, length)
	report := estimate.Diagnose(s.Record)
	x := report.Variables[0]

	// The ESS of each draw is measured on the latest 16,000 draws or so.
	relativeError := math.Sqrt(8 / (essPerDraw * 16_000))
	if math.Abs(x.ESSBulk/(essPerDraw*length)-1) > 4*relativeError {
		t.Errorf("the ESS is %v", x.ESSBulk)
	}
	if math.Abs(x.Mean-trueMean) > 4.5*x.MCSE {
		t.Errorf("the mean is %v ± %v", x.Mean, x.MCSE)
	}
	if !strings.Contains(report.Caveats(), "thinned") {
		t.Errorf("the thinning is not mentioned: %q", report.Caveats())
	}

	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	runtime.KeepAlive(s)
	if memory.HeapAlloc > 40<<20 {
		t.Errorf("%d bytes are in use", memory.HeapAlloc)
	}
}
