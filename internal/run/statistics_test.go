package run_test

import (
	"context"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mixwell/internal/draws"
	"mixwell/internal/export"
)

func TestALiveRunsStatisticsAreThoseThatAreSaved(t *testing.T) {
	for sampler, count := range map[string]int{"nuts": 7, "hmc": 7, "metropolis": 1} {
		s := session(t, "--target funnel --warmup 50 --chains 1 --sampler "+sampler)
		runTo(t, s, 400)
		s.Rewind(300)
		runTo(t, s, 350)

		var text strings.Builder
		_, err := export.Write(context.Background(), &text, s.Repeat(), func(float64) {})
		saved, readErr := csv.NewReader(strings.NewReader(text.String())).ReadAll()
		if err != nil || readErr != nil || len(s.Record.Statistics) != count {
			t.Fatal(sampler, err, readErr, s.Record.Statistics)
		}
		for v, name := range s.Record.Columns() {
			column := slices.Index(saved[0], name)
			for i, x := range s.Record.Select(draws.AfterWarmup).Values(v, nil)[0] {
				if want, _ := strconv.ParseFloat(saved[i+1][column], 64); x != want {
					t.Fatalf("%s: draw %d has %s %v, but %v is saved", sampler, i, name, x, want)
				}
			}
		}
	}
}
