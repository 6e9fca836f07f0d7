package run_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/config"
	"mixwell/internal/config/configtest"
	"mixwell/internal/run"
)

// curveData defines x and y for a model: evenly spaced points on a curve, with a little noise.
// The curve is a function of the row's number, counted from 1.
func curveData(firstX, xStep float64, curve func(row float64) float64) string {
	const rows, noise = 40, 0.05
	var xs, ys []string
	for row := 1.0; row <= rows; row++ {
		xs = append(xs, fmt.Sprint(firstX+xStep*row))
		ys = append(ys, fmt.Sprint(curve(row)+noise*math.Sin(row*row)))
	}
	return fmt.Sprintf("x = [%s]\ny = [%s]\n", strings.Join(xs, ","), strings.Join(ys, ","))
}

func saturation(row float64) float64 { return row / (5 + row) }
func decay(row float64) float64      { return 3 * math.Exp(-row/10) }
func bump(row float64) float64       { return 2 * math.Exp(-(row-25)*(row-25)/4) }

func modelSpec(text string, seed uint64) config.Spec {
	return config.Spec{
		Density: config.Density{Kind: config.Model, Text: text},
		Seed:    config.Some(seed),
	}
}

// Each model's first parameter has a posterior far narrower than its prior, around the value that
// made the data.
func TestWarmupFindsANarrowPosterior(t *testing.T) {
	for name, c := range map[string]struct {
		model string
		truth float64
	}{
		"saturation": {
			curveData(0, 1e-12, saturation) + `param K in (0, 1), V > 0, s > 0
			V ~ normal(0, 5); y ~ normal(V*x/(K + x), s)`,
			5e-12,
		},
		"slow decay": {
			curveData(0, 1e6, decay) + `param k, A, s > 0
			k ~ normal(0, 1); A ~ normal(0, 10); y ~ normal(A*exp(-k*x), s)`,
			1e-7,
		},
		"fast decay": {
			curveData(0, 1e-9, decay) + `param tau > 0, A > 0, s > 0
			tau ~ normal(0, 1); A ~ normal(0, 10); y ~ normal(A*exp(-x/tau), s)`,
			1e-8,
		},
		"bump": {
			curveData(1950, 1, bump) + `param mu, w > 0, A > 0, s > 0
			mu ~ normal(0, 1e4); w ~ normal(0, 100); A ~ normal(0, 10)
			y ~ normal(A*exp(-((x - mu)/w)^2), s)`,
			1975,
		},
		"wave": {
			curveData(0, 1, math.Sin) + `param P in (3, 1000), A, s > 0
			A ~ normal(0, 10); y ~ normal(A*sin(2*pi*x/P), s)`,
			2 * math.Pi,
		},
	} {
		for seed := range uint64(3) {
			first := diagnoseModel(t, c.model, seed, 300).Variables[0]
			isNarrow := first.SD < c.truth/10
			if !isNarrow || math.Abs(first.Mean-c.truth) > 4*first.SD || first.ESSBulk < 100 {
				t.Errorf("%s, seed %d: %+v, want about %v", name, seed, first, c.truth)
			}
		}
	}
}

func TestMovedStartsAreSpreadOverTwinModes(t *testing.T) {
	const width = 1e-7 // or minus that
	halfBump := func(row float64) float64 { return 3 * math.Exp(-row*row/100) }
	model := curveData(0, 1e-8, halfBump) + `param w, A > 0, s > 0
		w ~ normal(0, 1); A ~ normal(0, 10); y ~ normal(A*exp(-(x/w)^2), s)`
	for seed := range uint64(5) {
		plan := planOf(t, modelSpec(model, seed), config.ToKeep)
		var widths []float64
		for _, start := range plan.Starts {
			widths = append(widths, start[0])
			if math.Abs(math.Abs(start[0])-width) > width/5 {
				t.Errorf("seed %d: a chain starts at %v", seed, start)
			}
		}
		slices.Sort(widths)
		if widths[0] > 0 || widths[3] < 0 || len(slices.Compact(widths)) < len(plan.Starts) {
			t.Errorf("seed %d: the starts are %v", seed, plan.Starts)
		}
		again := planOf(t, modelSpec(model, seed), config.ToKeep)
		if !reflect.DeepEqual(again.Starts, plan.Starts) {
			t.Errorf("seed %d gave %v, and then %v", seed, plan.Starts, again.Starts)
		}
	}
}

func TestSoundStartsStay(t *testing.T) {
	for _, flags := range []string{
		"--model ../../examples/regression.model --data ../../examples/regression.csv",
		"--model ../../examples/schools.model --data ../../examples/schools.csv",
		"--model ../../examples/schools-centred.model --data ../../examples/schools.csv",
	} {
		for seed := range uint64(10) {
			spec := configtest.Spec(t, flags)
			spec.Seed = config.Some(seed)
			plan := planOf(t, spec, config.ToKeep)
			withoutClues := *plan.Problem
			withoutClues.Clues = nil
			unchecked, err := run.NewPlanFor(&withoutClues, plan.Given, config.ToKeep)
			if err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(plan.Starts, unchecked.Starts) {
				t.Errorf("%s --seed %d: the starts moved to %v", flags, seed, plan.Starts)
			}
		}
	}
}
