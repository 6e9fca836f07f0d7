package ui

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"mixwell/ui/job"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

// layers returns those of the first figure of each pane, as pixels would show them.
func (d *driver) layers() []plot.Layer {
	var layers []plot.Layer
	for _, panel := range d.views.Panels(d.screen.frame.Panes, plot.PageResolution) {
		if len(panel.Figures) > 0 {
			layers = append(layers, panel.Figures[0].Layers...)
		}
	}
	return layers
}

func (d *driver) layer(name string) plot.Layer {
	d.t.Helper()
	layers := d.layers()
	i := slices.IndexFunc(layers, func(l plot.Layer) bool { return l.Name == name })
	if i < 0 {
		d.t.Fatalf("no layer is called %s:\n%s", name, d.text())
	}
	return layers[i]
}

// ball returns where the first chain is drawn.
func (d *driver) ball() (x, y float64) {
	for _, l := range d.layers() {
		if l.Mark == '●' && len(l.X) == 1 {
			return l.X[0], l.Y[0]
		}
	}
	d.t.Fatalf("there is no ball:\n%s", d.text())
	return 0, 0
}

// row returns the numbers on the row of the screen that has a name.
func (d *driver) row(name string) (numbers []float64) {
	_, after, _ := strings.Cut(d.text(), "│ "+name+" ")
	line, _, _ := strings.Cut(after, "│")
	for field := range strings.FieldsSeq(line) {
		numbers = append(numbers, must(strconv.ParseFloat(field, 64)))
	}
	return numbers
}

func TestTheIslandsCountEveryVisit(t *testing.T) {
	live(t, "--target islands --draws 550", flatOut, func(d *driver) {
		want := make([]float64, 10)
		for _, x := range d.values(0) {
			want[int(x)-1]++
		}
		if got := d.row("visits"); !slices.Equal(got, want) {
			t.Errorf("the visits are %v, want %v", got, want)
		}
		if due := d.row("due"); due[0] != 10 || due[9] != 100 {
			t.Errorf("of 550 visits, those due are %v", due)
		}

		area := d.areas("10 islands")[0]
		d.drag(cellAt(area, 3, 2))
		d.expect("Dropped the chain at x = 3.")
		d.press("x right")
		d.expect("on       island 3, of size 3")
		d.press("up")
		d.expect("always tries a neighbour")

		d.press("t gamma enter s nuts enter")
		d.expect("trace›", "NUTS")
		d.press("t islands enter")
		d.expect("islands›", "Metropolis")
	})
}

// At a slow speed the ball is somewhere new in nearly every frame, and never far from the last.
func TestMotionOnTheStageIsSmooth(t *testing.T) {
	const ring = "--target donut --warmup 0 --start x=3,y=0 --step-size 0.2 --sampler "
	slow := opening{pace: source.Options{Speed: 1}, view: "stage"}
	live(t, ring+"hmc --leapfrog 20", slow, func(d *driver) {
		d.wait(time.Second)
		const frames = 150
		moved := 0
		lastX, lastY := d.ball()
		for range frames {
			d.wait(job.FrameTime)
			x, y := d.ball()
			distance := math.Hypot(x-lastX, y-lastY)
			if distance > 0 {
				moved++
			}
			const mostInAFrame = 0.7 // a step of 0.2, at a speed of up to 3.5
			if distance > mostInAFrame && d.detail().Accepted {
				t.Errorf("the ball jumped by %.2f", distance)
			}
			lastX, lastY = x, y
		}
		if moved < frames*6/10 {
			t.Errorf("the ball moved in %d of %d frames", moved, frames)
		}
	})
}

func TestEachSamplerShowsItsOwnWorkings(t *testing.T) {
	for flags, names := range map[string][]string{
		"metropolis --step-size 1": {"proposals"},
		"hmc --step-size 0.2":      {"path", "momentum"},
		"nuts --step-size 0.2":     {"forward", "back", "momentum"},
		"tempering --step-size 1":  {"proposals", "hot copies"},
		"ensemble":                 {"could propose", "partner"},
	} {
		stage := opening{pace: paused.pace, view: "stage"}
		live(t, "--target banana --warmup 0 --sampler "+flags, stage, func(d *driver) {
			d.press("right right right right right right")
			d.wait(2 * time.Second)
			d.expect(names...)
			if areas := d.screen.frame.Areas; len(areas) != 1 || areas[0].Panel.Dx() != 120 {
				t.Errorf("%s: the stage has %d figures", flags, len(areas))
			}
			isFirst := func(l plot.Layer) bool { return l.Mark == '●' || l.Mark == '1' }
			isAtDraw := func(l plot.Layer) bool {
				return isFirst(l) && l.X[0] == d.detail().To[0] && l.Y[0] == d.detail().To[1]
			}
			if !slices.ContainsFunc(d.layers(), isAtDraw) {
				t.Errorf("%s: the move did not end at the draw", flags)
			}
		})
	}
}

func TestATrailFadesWithAge(t *testing.T) {
	stage := opening{pace: flatOut.pace, view: "stage"}
	live(t, "--target banana --sampler gibbs --draws 100", stage, func(d *driver) {
		var fades []float64
		for _, l := range d.layers() {
			if l.Kind == plot.Stroke && l.Ink == plot.SeriesInk(0) {
				fades = append(fades, l.Fade)
			}
		}
		slices.Reverse(fades)
		if len(fades) < 10 || !slices.IsSorted(fades) || fades[0] > 0.2 || floats.Max(fades) < 0.9 {
			t.Errorf("from the newest move back, the fades are %v", fades)
		}
	})
}

func TestARaceHasAStageForEachLane(t *testing.T) {
	joint := opening{pace: flatOut.pace, view: "joint"}
	live(t, "--target donut --sampler metropolis,hmc --draws 400", joint, func(d *driver) {
		d.expect("400 draws", "40 draws", "proposals", "momentum", "Scoreboard")
		left, right := d.areas("metropolis")[0], d.areas("hmc")[0]
		if left.Plot.Min.Y != right.Plot.Min.Y || left.X.Axis != right.X.Axis {
			t.Errorf("the lanes are not level, on one axis: %+v, %+v", left, right)
		}
	})
}

func TestNoViewGivesAHiddenTruthAway(t *testing.T) {
	giveaways := []string{"true", "Bimodal", "Donut", "wrong", "off by", "exp(", "due", " error "}
	hidden := opening{pace: source.Options{Speed: math.Inf(1), HideTruth: true}}
	for _, flags := range []string{
		"--target bimodal --start 4 --chains 2",
		"--target donut --sampler hmc",
		"--density exp(-x^2)",
		"--target islands",
	} {
		live(t, flags+" --draws 3000", hidden, func(d *driver) {
			d.press("I T")
			tabs, _ := d.views.Tabs()
			for range tabs {
				d.press("tab")
				for _, giveaway := range giveaways {
					if screen := d.text(); strings.Contains(screen, giveaway) {
						t.Fatalf("%q is on the screen:\n%s", giveaway, screen)
					}
				}
			}
			d.press("1")
			isTruth := func(l plot.Layer) bool { return l.Kind == plot.Fill }
			if slices.ContainsFunc(d.layers(), isTruth) {
				t.Errorf("%s: the shape is drawn", flags)
			}
			d.press("H")
			d.expect("(true ", "░ true")
		})
	}
	live(t, "--target bimodal --start 4 --draws 3000", hidden, func(d *driver) {
		if axis := d.areas("Density")[0].X; axis.Lo < 0 {
			t.Errorf("the axis from %g leaves room for the other mode", axis.Lo)
		}
		d.expect("Converged")
		d.press("H")
		d.expect("are wrong")
	})
}

func TestTheAxisIsInTheUnitsOfTheWorkedStep(t *testing.T) {
	for _, constant := range []float64{1e-3, 0.25, 1000} {
		flags := fmt.Sprintf(
			"--density %g*x*exp(-x/2) --bounds 0:inf --warmup 0 --start 2",
			constant,
		)
		live(t, flags, paused, func(d *driver) {
			d.press("x right")
			want := constant * 2 * math.Exp(-1)
			top := d.areas("Density")[0].Y.Hi
			if height := d.layer("from").Y[0]; !near(height/want, 1, 0.01) || top > 2*want {
				t.Errorf("p is %g, and is drawn at %g on an axis up to %g", want, height, top)
			}
		})
	}
}

const tosses = "--model-text 'param p; y = [1, 1, 0, 1]; p ~ beta(2, 2); y ~ bernoulli(p)' "

// After h heads and t tails, the posterior is Beta(2 + h, 2 + t).
func TestKeysFeedInTheData(t *testing.T) {
	live(t, tosses+"--prior", opening{pace: paused.pace, view: "bayes"}, func(d *driver) {
		d.expect("no data yet", "prior")
		d.press("<")
		d.expect("no data to take away")
		axis := d.areas("p")[0].X.Axis
		for _, step := range []struct {
			keys, said string
			mean       float64
		}{
			{">", "1 of 4 rows  y: 1", 3.0 / 5},
			{">>", "3 of 4 rows  y: 1 1 0", 4.0 / 7},
			{"<", "2 of 4 rows  y: 1 1", 4.0 / 6},
			{"A", "4 of 4 rows  y: 1 1 0 1", 5.0 / 8},
		} {
			d.press(step.keys)
			d.expect(step.said, "posterior", "prior", "likelihood", "‖ paused", "draws 2,000")
			if summary := d.summary(); !near(summary.Mean, step.mean, 4*summary.MCSE) {
				t.Errorf("after %s, the mean is %g, want %g", step.said, summary.Mean, step.mean)
			}
			if now := d.areas("p")[0].X.Axis; now != axis {
				t.Errorf("the axis has moved from %v to %v", axis, now)
			}
		}
		// The likelihood of three heads and a tail is Beta(4, 2), which is 1.25 at one half.
		if height := d.layer("likelihood").Func([]float64{0.5})[0]; !near(height, 1.25, 0.01) {
			t.Errorf("the likelihood at one half is %g", height)
		}
		d.press(">")
		d.expect("All the data are in use")
		if repeat := d.Recap(); !strings.Contains(repeat, "--model-text 'param p; y = [1, 1") {
			t.Errorf("there is no command for the run:\n%s", repeat)
		}
	})
}

func TestTheLinesTightenOnAxesThatHoldStill(t *testing.T) {
	const flags = "--model ../examples/regression.model --data ../examples/regression.csv --rows 3"
	live(t, flags+" --draws 200", opening{pace: flatOut.pace, view: "lines"}, func(d *driver) {
		spreadAtEnd := func() float64 {
			d.text()
			var ends []float64
			for _, l := range d.layers() {
				if l.Kind == plot.Thread {
					ends = append(ends, l.Y[len(l.Y)-1])
				}
			}
			return floats.Max(ends) - floats.Min(ends)
		}
		before, area := spreadAtEnd(), d.areas("y against x")[0]
		d.press("A")
		d.expect("given 40 rows")
		now := d.areas("y against x")[0]
		if after := spreadAtEnd(); after > before/10 || now.X != area.X || now.Y != area.Y {
			t.Errorf("the lines spread over %g and then %g, on %v and %v", before, after, area, now)
		}
	})
}

func TestAModelWithNoPriorKeepsItsFirstRow(t *testing.T) {
	const flat = "--model-text 'param a; [1, 2] ~ normal(a, 1)' --rows 1"
	live(t, flat, opening{pace: paused.pace, view: "bayes"}, func(d *driver) {
		d.expect("flat prior", "likelihood")
		d.press("<")
		d.expect("a has a flat prior", "1 of 2 rows")
	})
}

func TestAValueThatCannotBeNegativeHasNoDensityBelowZero(t *testing.T) {
	for formula, spills := range map[string]bool{"sqrt(sum(x^2))": false, "sum(x) + 1": true} {
		l := lessonOf(`title: a
pages:
  - scene:
      model: "param x[9]; x ~ normal(0, 1); d = ` + formula + `; report d"
      sampler: metropolis
      step-size: 0.2
      warmup: 0
      start: 0
      chains: 1
      var: d
      at: 30
`)
		takeLesson(t, l, newProgressPath(t), func(d *driver) {
			d.wait(time.Second)
			if height := d.heightAt("estimate", -0.05); height > 0 != spills {
				t.Errorf("%s has a density of %g below zero", formula, height)
			}
		})
	}
}
