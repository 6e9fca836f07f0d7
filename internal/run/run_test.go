package run_test

import (
	"context"
	"fmt"
	"io"
	"math"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"gonum.org/v1/gonum/stat"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/run"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

func plan(t testing.TB, flags string, purpose run.Purpose) *run.Plan {
	t.Helper()
	var s run.Settings
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	s.Bind(set)
	args := regexp.MustCompile(`'[^']*'|\S+`).FindAllString("--seed 1 "+flags, -1)
	for i := range args {
		args[i] = strings.Trim(args[i], "'")
	}
	if err := set.Parse(args); err != nil {
		t.Fatal(err)
	}
	p, err := s.Plan(purpose)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func session(t testing.TB, flags string) *run.Session {
	t.Helper()
	s, err := run.NewSession(plan(t, flags, run.ToWatch))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func runTo(t testing.TB, s *run.Session, length int) {
	t.Helper()
	if err := s.RunTo(length); err != nil {
		t.Fatal(err)
	}
}

func diagnosed(t *testing.T, settings run.Settings) *estimate.Report {
	t.Helper()
	p, err := settings.Plan(run.ToKeep)
	if err != nil {
		t.Fatal(err)
	}
	record, err := p.Write(context.Background(), io.Discard, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	return estimate.Diagnose(record)
}

func contents(r *draws.Record) string { return fmt.Sprint(r.Select(draws.AfterWarmup).Values(0, nil)) }

func TestTheRepeatCommandGivesTheSameDraws(t *testing.T) {
	for _, flags := range []string{"", "--chains 3", "--target banana --sampler nuts --chains 2 --warmup 100", "--sampler mh --proposal independent --step-size 3 --warmup 100", "--density 'exp(-x^4)' --warmup 100"} {
		for _, firstChange := range []int{40, 120} {
			s := session(t, flags)
			runTo(t, s, firstChange)
			s.SetStepSize(0.4)
			runTo(t, s, 150)
			s.EndWarmup()
			job := s.Advance(7) // a key may come while draws are being made
			s.SetStepSize(0.6)
			if err := job(); err != nil {
				t.Fatal(err)
			}
			s.Finish()
			runTo(t, s, 200)

			command := s.Repeat().Settings.Arguments()
			written, err := plan(t, command, run.ToKeep).Write(context.Background(), io.Discard, func(float64) {})
			if err != nil || contents(written) != contents(s.Record) || written.Draws() != 50*len(s.Plan.Starts) {
				t.Errorf("%s gives other draws: %v", command, err)
			}
		}
	}
}

func state(s *run.Session) string {
	all, current, _ := s.Record.Moments(0)
	c := &s.Record.Chains[0]
	return fmt.Sprintf("%d %d %v %v %.9g %.9g %v", c.Len, s.Record.Draws(), c.Row(c.Len-1), s.StepSize(), all.Mean, current.Mean, s.Record.Tally().Moves) + fmt.Sprint(s.Detail.Proposal)
}

func TestRewind(t *testing.T) {
	s, was := session(t, "--warmup 100"), map[int]string{}
	stops := []int{1, 50, 100, 5000, 2_999_990, 2_999_999, 3_000_000}
	for _, length := range stops {
		if runTo(t, s, length); length == 5000 {
			s.SetStepSize(3)
		}
		was[length] = state(s)
	}
	check := func(length int) {
		t.Helper()
		if runTo(t, s, length); state(s) != was[length] {
			t.Errorf("at %d: %s, but it was %s", length, state(s), was[length])
		}
	}
	for i := len(stops) - 2; i >= 0; i-- {
		s.Seek(stops[i])
		check(stops[i])
	}
	check(2_999_990)

	s.Seek(200)
	runTo(t, s, 200)
	s.SetStepSize(8)
	if runTo(t, s, 6000); s.StepSize() != 8 || len(s.Changes) != 1 {
		t.Errorf("a branch kept the old future: %v", s.Changes)
	}
}

func TestFiguresDoNotDependOnBatches(t *testing.T) {
	const flags, length = "--chains 2 --sampler mala", 300_000
	direct, rewound := session(t, flags), session(t, flags)
	runTo(t, direct, length)
	runTo(t, rewound, length+5000)
	rewound.Seek(length)
	runTo(t, rewound, 0)
	figures := func(s *run.Session) string {
		report := estimate.Diagnose(s.Record)
		return fmt.Sprintf("%.9g %.9g", report.LeastBulkESS(), report.EBFMI)
	}
	if got, want := figures(rewound), figures(direct); got != want {
		t.Errorf("after a rewind %s, but at first %s", got, want)
	}
}

func TestESSKeepsGrowingPastTheCap(t *testing.T) {
	s := session(t, "--step-size 6")
	runTo(t, s, 5_000_000)
	report := estimate.Diagnose(s.Record)
	// The rate of 0.16 a draw is measured on the latest 16,000 draws or so.
	if x := report.Variables[0]; math.Abs(x.ESSBulk/(0.16*5e6)-1) > 4*math.Sqrt(8/(0.16*16_000)) || math.Abs(x.Mean-4) > 4.5*x.MCSE || !strings.Contains(report.Caveats(), "thinned") {
		t.Errorf("%+v; %s", x, report.Caveats())
	}
	var memory runtime.MemStats
	runtime.GC()
	if runtime.ReadMemStats(&memory); memory.HeapAlloc > 40<<20 || s.Len() == 0 {
		t.Errorf("%d bytes are in use", memory.HeapAlloc)
	}
}

func TestLanesGetEqualBudgets(t *testing.T) {
	lanes, err := run.Settings{Sampler: "metropolis,gibbs,hmc,nuts,tempering", Target: "gaussian", Seed: "1"}.Lanes()
	if err != nil || run.Race(lanes, 5000) != nil {
		t.Fatal(err)
	}
	for _, lane := range lanes {
		c := &lane.Record.Chains[0]
		if last, _ := c.Move(c.Len - 1); c.Evaluations < 5000 || c.Evaluations-int(last.Evaluations) >= 5000 {
			t.Errorf("%s spent %d", lane.Label, c.Evaluations)
		}
	}
	if n := lanes[1].Record.Draws(); n != 2500 {
		t.Errorf("with two exact conditionals a draw, gibbs made %d draws", n)
	}
}

// With flat priors, a regression's posterior mean is its least-squares fit.
func TestBadlyScaledRegressions(t *testing.T) {
	for _, c := range []struct{ x0, dx, y0, dy float64 }{{1.7e9, 3600, 20, 1}, {0, 1, 1e12, 1e11}, {1990, 1, 1e-9, 1e-10}} {
		var xs, ys []float64
		for i := range 40 {
			xs, ys = append(xs, c.x0+c.dx*float64(i)), append(ys, c.y0+c.dy*(float64(i)/20+math.Sin(float64(i*i))))
		}
		list := func(values []float64) string { return strings.ReplaceAll(fmt.Sprint(values), " ", ",") }
		report := diagnosed(t, run.Settings{ModelText: "param a, b, s > 0\n" + list(ys) + " ~ normal(a + b*" + list(xs) + ", s)", Seed: "1", Draws: "2000"})
		_, slope := stat.LinearRegression(xs, ys, nil, false)
		if b := report.Variables[1]; !(math.Abs(b.Mean-slope) < 4.5*b.MCSE) || b.ESSBulk < 2000 || report.Divergent > 0 {
			t.Errorf("%+v: %+v, want a mean of %v", c, b, slope)
		}
	}
}

// With flat priors and a mean for each of three groups, each mean's posterior is Gamma(count, 1).
func TestLargePredictorsInsideExp(t *testing.T) {
	const model = "param a, b, c\nyear = [1970, 1995, 2020]\nmean = exp(a + b*year + c*(year - 1995)^2)\n[20, 50, 300] ~ poisson(mean)\nreport mean"
	for seed := range 6 {
		report := diagnosed(t, run.Settings{ModelText: model, Seed: fmt.Sprint(seed), Draws: "1000"})
		if mean := report.Variables[5]; !(math.Abs(mean.Mean-300) < 4.5*mean.MCSE) || mean.ESSBulk < 400 {
			t.Errorf("seed %d: %+v", seed, mean)
		}
	}
}

func TestEachElementHasItsOwnUniformBounds(t *testing.T) {
	report := diagnosed(t, run.Settings{ModelText: "param a[3]; a ~ uniform([0, 10, 100], [1, 11, 101])", Seed: "1", Draws: "1000"})
	for v, want := range []float64{0.5, 10.5, 100.5} {
		if a := report.Variables[v]; !(math.Abs(a.Mean-want) < 4.5*a.MCSE) || report.Divergent > 0 {
			t.Errorf("%+v, want a mean of %v", a, want)
		}
	}
}

func TestRoundSteps(t *testing.T) {
	step, up := 0.83, ""
	for range 9 {
		step = run.RoundStep(step, 1)
		up += fmt.Sprint(step, " ")
	}
	if up != "1 1.5 2 3 4 6 8 10 15 " || run.RoundStep(0.1, -1) != 0.08 {
		t.Errorf("up: %s; down: %v", up, run.RoundStep(0.1, -1))
	}
}

// BenchmarkFourChains is all that sample does but its summary.
func BenchmarkFourChains(b *testing.B) {
	for _, name := range []string{"metropolis", "nuts"} {
		for cores := 1; cores <= 2; cores++ {
			b.Run(fmt.Sprintf("%s/cores=%d", name, cores), func(b *testing.B) {
				defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
				for p := plan(b, "--target banana --draws 200000 --sampler "+name, run.ToKeep); b.Loop(); {
					if _, err := p.Write(context.Background(), io.Discard, func(float64) {}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func BenchmarkStepBack(b *testing.B) {
	s := session(b, "")
	for runTo(b, s, 100_000_000); b.Loop(); {
		s.Seek(s.Len() - 1)
		runTo(b, s, 0)
	}
}

// BenchmarkEfficiency is four tuned chains of 10,000 draws. The time includes warm-up.
func BenchmarkEfficiency(b *testing.B) {
	for _, preset := range target.Presets() {
		for _, algorithm := range sampler.Algorithms {
			b.Run(preset.Text+"/"+algorithm.Name, func(b *testing.B) {
				var s *run.Session
				for b.Loop() {
					s = session(b, "--chains 4 --step-size auto --target "+preset.Text+" --sampler "+algorithm.Name)
					runTo(b, s, s.Warmup()+10_000)
				}
				report := estimate.Diagnose(s.Record)
				b.ReportMetric(report.LeastBulkESS()*float64(b.N)/b.Elapsed().Seconds(), "ESS/s")
				b.ReportMetric(report.LeastBulkESS()/float64(s.Record.Tally().Evaluations), "ESS/eval")
				b.ReportMetric(float64(report.Judge(s.Plan.Problem, s.Plan.Remedies(s.Record.Tally(), false)).Level), "verdict")
			})
		}
	}
}

func BenchmarkSchools(b *testing.B) {
	p := plan(b, "--model ../../examples/schools.model --data ../../examples/schools.csv", run.ToKeep)
	for b.Loop() {
		record, err := p.Write(context.Background(), io.Discard, func(float64) {})
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(record.Tally().Evaluations)/float64(record.Draws()), "gradients/draw")
		b.ReportMetric(estimate.Diagnose(record).LeastBulkESS(), "ESS")
	}
}
