package calibration_test

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	keptDraws = 19 // from each fit, so a rank is from 0 to 19
	// falseAlarmRate is about how often a correct model would fail, over all seeds.
	falseAlarmRate = 0.001
)

// histogram counts how often each rank came up.
type histogram [keptDraws + 1]float64

// patterns are the ways in which ranks can fail to be uniform, each with its p-value.
var patterns = []struct {
	name   string
	pValue func(histogram) float64
}{
	{"slope", histogram.slopePValue},
	{"curve", histogram.curvePValue},
	{"unevenness", histogram.unevennessPValue},
}

// slopePValue is small if the posterior is too high or too low.
func (h histogram) slopePValue() float64 {
	return h.scorePValue(func(fromMiddle float64) float64 { return fromMiddle })
}

// curvePValue is small if the posterior is too wide or too narrow.
func (h histogram) curvePValue() float64 {
	return h.scorePValue(func(fromMiddle float64) float64 { return fromMiddle * fromMiddle })
}

// scorePValue gives each rank a score. It compares the mean score with that of uniform ranks,
// in units of its Monte Carlo error.
func (h histogram) scorePValue(score func(fromMiddle float64) float64) float64 {
	var scores []float64
	for rank := range h {
		scores = append(scores, score(float64(rank)-keptDraws/2.0))
	}
	expected, sd := stat.PopMeanStdDev(scores, nil)
	monteCarloError := sd / math.Sqrt(floats.Sum(h[:]))
	z := (stat.Mean(scores, h[:]) - expected) / monteCarloError
	return 2 * distuv.UnitNormal.Survival(math.Abs(z))
}

// unevennessPValue is Pearson's chi-squared test, for any other shape.
// It joins ranks in pairs, so that a short run has enough in each bin.
func (h histogram) unevennessPValue() float64 {
	const bins = float64(len(h) / 2)
	expected := floats.Sum(h[:]) / bins
	chiSquared := 0.0
	for rank := 0; rank < len(h); rank += 2 {
		excess := h[rank] + h[rank+1] - expected
		chiSquared += excess * excess / expected
	}
	return distuv.ChiSquared{K: bins - 1}.Survival(chiSquared)
}

// departure is the strongest sign that some quantity's ranks are not uniform.
type departure struct {
	quantity  string
	pattern   string
	p         float64
	adjustedP float64 // p times the number of tests that it is the least of (Bonferroni)
}

func (d departure) String() string {
	return fmt.Sprintf("least p is %.2g (adjusted, %.2g), for %s in the ranks of %s",
		d.p, d.adjustedP, d.pattern, d.quantity)
}

func worstDeparture(ranks map[string]histogram) departure {
	worst := departure{p: math.Inf(1)}
	for _, quantity := range slices.Sorted(maps.Keys(ranks)) {
		for _, pattern := range patterns {
			p := pattern.pValue(ranks[quantity])
			if p < worst.p {
				worst = departure{quantity: quantity, pattern: pattern.name, p: p}
			}
		}
	}
	tests := len(ranks) * len(patterns)
	worst.adjustedP = min(1, worst.p*float64(tests))
	return worst
}
