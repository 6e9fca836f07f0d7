package target_test

import (
	"math"
	"strings"
	"testing"

	"mixwell/sampler"
	"mixwell/sampler/target"
)

func TestSketchesAgainstClosedForms(t *testing.T) {
	uniformSD := 10 / math.Sqrt(12)
	for _, c := range []struct {
		text                          string
		mean, sd, quartile, heightAt2 float64
	}{
		{"sketch(3, 3)", 5, uniformSD, 2.5, 0.1},
		{"sketch(1e308, 1e308, 1e308)", 5, uniformSD, 2.5, 0.1},
		{"sketch(0, 7, 0)", 5, 10 / math.Sqrt(24), math.Sqrt(12.5), 0.08},
		{"sketch(0, 1/2)", 20.0 / 3, 10 / math.Sqrt(18), 5, 0.04},
	} {
		problem := parse(t, c.text)
		truth := problem.Truth[0]
		check := func(what string, got, want float64) {
			agree := math.Abs(got-want) < 1e-7
			if !agree {
				t.Errorf("%s: the %s is %v, want %v", c.text, what, got, want)
			}
		}
		check("mean", truth.Mean, c.mean)
		check("sd", truth.SD, c.sd)
		check("lower quartile", truth.Quantile(0.25), c.quartile)
		check("true density", truth.Density(2), c.heightAt2)
		check("log density", problem.New().LogDensity([]float64{2}), math.Log(c.heightAt2))
	}
}

func TestASketchWithIslands(t *testing.T) {
	problem := parse(t, "sketch(0, 0, 4, 1, 0, 0, 0, 2, 0, 0)")
	const hasMoments = true
	checkTruth(t, problem, 0, hasMoments)
	checkGradient(t, problem.New(), []float64{3})
	if window := problem.Truth[0].Window; window != (sampler.Interval{Lo: 0, Hi: 10}) {
		t.Errorf("the window is %v", window)
	}
	if problem.Title != "Your sketch" || problem.Start[0] != 2.22 {
		t.Errorf("the title is %q, and the start %v", problem.Title, problem.Start)
	}
}

func TestASketchStartsInsideItsBounds(t *testing.T) {
	zeros := strings.Repeat("0,", target.MaxSketchHeights-2) + "0"
	for _, heights := range []string{"1,0", "0,1", "1," + zeros, zeros + ",1"} {
		problem := parse(t, "sketch("+heights+")")
		start := problem.Start[0]
		if !problem.Support[0].Surrounds(start) || problem.Truth[0].Density(start) == 0 {
			t.Errorf("%s starts at %v", heights, start)
		}
	}
}

func TestSketchText(t *testing.T) {
	text := target.SketchText([]float64{0, 0.2, 0.6, -1, math.NaN(), math.Inf(1)})
	_, spelled, err := target.Parse(text)
	if text != "sketch(0,33,99,0,0,0)" || spelled != text || err != nil {
		t.Errorf("%s reads back as %s, with the error %v", text, spelled, err)
	}
}

func TestSketchErrors(t *testing.T) {
	for text, want := range map[string]string{
		"sketch(1)":                             "from 2 to 200 heights, not 1",
		target.SketchText(make([]float64, 201)): "not 201",
		target.SketchText(make([]float64, 3)):   "a height above zero",
		"sketch(1, -2)":                         "height 2 must be zero or more",
		"sketch(1, x)":                          "height 2 must be a finite number",
		"sketch(a=1, b=2)":                      "no names",
	} {
		_, _, err := target.Parse(text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
