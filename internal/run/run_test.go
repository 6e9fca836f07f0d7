package run_test

import (
	"context"
	"fmt"
	"io"
	"testing"

	"mixwell/internal/config"
	"mixwell/internal/config/configtest"
	"mixwell/internal/draws"
	"mixwell/internal/export"
	"mixwell/internal/run"
)

func planOf(t testing.TB, spec config.Spec, purpose config.Purpose) *run.Plan {
	t.Helper()
	plan, err := run.NewPlan(spec, purpose)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func session(t testing.TB, flags string) *run.Session {
	t.Helper()
	s, err := run.NewSession(planOf(t, configtest.Spec(t, flags), config.ToWatch))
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

// written makes a run as the sample command does, and returns its record.
func written(t testing.TB, plan *run.Plan) *draws.Record {
	t.Helper()
	record, err := export.Write(context.Background(), io.Discard, plan, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func TestRoundSteps(t *testing.T) {
	step := 0.83
	var steps []float64
	for range 9 {
		step = run.RoundStep(step, 1)
		steps = append(steps, step)
	}
	if got := fmt.Sprint(steps); got != "[1 1.5 2 3 4 6 8 10 15]" {
		t.Errorf("going up gives %s", got)
	}
	if got := run.RoundStep(0.1, -1); got != 0.08 {
		t.Errorf("going down from 0.1 gives %v", got)
	}
}
