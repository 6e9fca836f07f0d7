package run_test

import (
	"fmt"
	"runtime"
	"testing"

	"mixwell/internal/config"
	"mixwell/internal/config/configtest"
	"mixwell/internal/estimate"
	"mixwell/internal/run"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// BenchmarkFourChains is all that the sample command does, except for its summary.
func BenchmarkFourChains(b *testing.B) {
	for _, name := range []string{"metropolis", "nuts"} {
		for cores := 1; cores <= 2; cores++ {
			b.Run(fmt.Sprintf("%s/cores=%d", name, cores), func(b *testing.B) {
				allCores := runtime.GOMAXPROCS(cores)
				defer runtime.GOMAXPROCS(allCores)
				spec := configtest.Spec(b, "--target banana --draws 200000 --sampler "+name)
				plan := planOf(b, spec, config.ToKeep)
				for b.Loop() {
					written(b, plan)
				}
			})
		}
	}
}

func BenchmarkStepBack(b *testing.B) {
	s := session(b, "")
	runTo(b, s, 100_000_000)
	for b.Loop() {
		s.Rewind(s.Len() - 1)
		runTo(b, s, s.Len())
	}
}

// BenchmarkEfficiency is four tuned chains of 10,000 draws. The time includes warm-up.
func BenchmarkEfficiency(b *testing.B) {
	for _, preset := range target.Presets() {
		for _, algorithm := range sampler.Algorithms {
			b.Run(preset.Text+"/"+algorithm.Name, func(b *testing.B) {
				if preset.Text == "islands" && algorithm.OnRing == nil && !algorithm.Independent {
					b.Skip("it cannot move among whole numbers")
				}
				if algorithm.Ensemble {
					b.Skip("four walkers are too few")
				}
				benchmarkEfficiency(b, "--target "+preset.Text+" --sampler "+algorithm.Name)
			})
		}
	}
}

func benchmarkEfficiency(b *testing.B, flags string) {
	var s *run.Session
	for b.Loop() {
		s = session(b, "--chains 4 --step-size auto "+flags)
		runTo(b, s, s.Warmup()+10_000)
	}
	report := estimate.Diagnose(s.Record)
	tally := s.Record.Tally()
	verdict := report.Judge(s.Plan.Problem, s.Plan.Remedies(tally, run.Flags))
	b.ReportMetric(report.LeastBulkESS()*float64(b.N)/b.Elapsed().Seconds(), "ESS/s")
	b.ReportMetric(report.LeastBulkESS()/float64(tally.Evaluations), "ESS/eval")
	b.ReportMetric(float64(verdict.Level), "verdict")
}

func BenchmarkSchools(b *testing.B) {
	const flags = "--model ../../examples/schools.model --data ../../examples/schools.csv"
	plan := planOf(b, configtest.Spec(b, flags), config.ToKeep)
	for b.Loop() {
		record := written(b, plan)
		gradientsPerDraw := float64(record.Tally().Evaluations) / float64(record.Draws())
		b.ReportMetric(gradientsPerDraw, "gradients/draw")
		b.ReportMetric(estimate.Diagnose(record).LeastBulkESS(), "ESS")
	}
}
