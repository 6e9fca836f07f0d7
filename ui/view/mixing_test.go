package view

import (
	"testing"

	"mixwell/internal/draws"
)

func TestAnEstimateOnItsWayIsNotBlamedOnTheDraws(t *testing.T) {
	for length, want := range map[int]string{3: "Too few draws.", 1000: "Working…"} {
		var s shared
		s.Record = draws.New([]string{"x"}, 1, 1, draws.Capacity{})
		s.Record.Add(0, draws.Block{Values: make([]float64, length)})
		if got := new(mixingView).whyEmpty(&s); got != want {
			t.Errorf("%d draws: %q", length, got)
		}
	}
}
