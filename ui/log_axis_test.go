package ui

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/internal/chainfile"
	"mixwell/ui/plot"
)

// logFigure makes the x axis of a pane logarithmic, and returns the pane's last figure.
func (d *driver) logFigure(title string) plot.Figure {
	areas := d.areas(title)
	area := areas[len(areas)-1]
	d.hover(area.Plot.Min.Add(area.Plot.Max).Div(2))
	d.press("l")
	d.text()
	for _, panel := range d.views.Panels(d.screen.frame.Panes, plot.PageResolution) {
		if strings.HasPrefix(panel.Title, title) {
			return panel.Figures[len(panel.Figures)-1]
		}
	}
	d.t.Fatalf("there is no pane %q", title)
	return plot.Figure{}
}

func heightsOf(f plot.Figure, name string, xs ...float64) []float64 {
	for _, layer := range f.Layers {
		if layer.Name == name {
			return layer.Func(xs)
		}
	}
	return nil
}

func TestProbabilitiesAreTheSameOnALogAxis(t *testing.T) {
	how := opening{pace: flatOut.pace, view: "trace"}
	live(t, "--target islands --draws 300", how, func(d *driver) {
		f := d.logFigure("Density")
		if got := heightsOf(f, "true", 9); !f.X.Log || math.Abs(got[0]-9.0/55) > 1e-9 {
			t.Errorf("island 9 has %v", got)
		}
	})
}

func TestALikelihoodKeepsItsShapeOnALogAxis(t *testing.T) {
	how := opening{pace: flatOut.pace, view: "bayes"}
	live(t, "--model ../examples/tosses.model --rows 3 --draws 300", how, func(d *driver) {
		f := d.logFigure("p")
		got := heightsOf(f, "likelihood", 0.4, 0.8)
		want := (0.8 * 0.8 * 0.2) / (0.4 * 0.4 * 0.6) // two heads and a tail
		if !f.X.Log || math.Abs(got[1]/got[0]-want) > 0.01 {
			t.Errorf("the likelihood ratio is %v, not %v", got[1]/got[0], want)
		}
	})
}

func TestJointShadingIsOnlyForLinearAxes(t *testing.T) {
	const flags = "--density exp(-a-b) --bounds a=0:inf --bounds b=0:inf --draws 300"
	live(t, flags, opening{pace: flatOut.pace, view: "joint"}, func(d *driver) {
		d.expect("░ true")
		f := d.logFigure("b against a")
		for _, layer := range f.Layers {
			if layer.Kind == plot.Heat || !f.X.Log {
				t.Errorf("a layer of kind %v is on the axis %+v", layer.Kind, f.X)
			}
		}
	})
}

func TestALogAxisHoldsTheBodyOfASkewedVariable(t *testing.T) {
	const rows = 2000
	skewed := distuv.LogNormal{Sigma: 2}
	table := "u,s\n"
	for i := range rows {
		share := (float64(i*617%rows) + 0.5) / rows
		table += fmt.Sprintf("%g,%g\n", math.Sin(float64(i*i)), skewed.Quantile(share))
	}
	for keys, title := range map[string]string{"/ s enter": "Density", "5": "Pairs"} {
		watchFile(t, chainfile.Options{}, func(d *driver) {
			d.writeFile("run.csv", table)
			d.text()
			d.text()
			d.press(keys)
			if x := d.logFigure(title).X; !x.Log || skewed.CDF(x.Lo) > 0.01 {
				t.Errorf("%s: the axis is %+v", title, x)
			}
		})
	}
}

// Each of 45 numbers, one apart, is as common as any other, so the bars must be level.
func TestAHistogramOfRoundNumbersHasNoFalsePeaks(t *testing.T) {
	const values = 45
	table := "k\n"
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(100 * values) {
		table += fmt.Sprintln(0.25 + float64(i%values))
	}
	watchFile(t, chainfile.Options{}, func(d *driver) {
		d.writeFile("run.csv", table)
		d.text()
		d.press("h")
		for _, zoom := range []string{"", "} }"} {
			d.hover(d.areas("Density")[0].Plot.Max.Sub(image.Pt(25, 5)))
			d.press(zoom)
			d.text()
			panels := d.views.Panels(d.screen.frame.Panes, plot.PageResolution)
			xs := floats.Span(make([]float64, 50), 20, 26)
			for _, height := range heightsOf(panels[len(panels)-1].Figures[0], "histogram", xs...) {
				if math.Abs(height-1.0/values) > 1e-6 {
					t.Fatalf("after %q, a bar has the height %v", zoom, height)
				}
			}
			d.expect("histogram")
		}
	})
}

func TestALogAxisHasRoomForAHeavyTail(t *testing.T) {
	how := opening{pace: flatOut.pace, view: "trace"}
	live(t, "--target lognormal(0,2) --sampler exact --draws 1000", how, func(d *driver) {
		const logQuantile99 = 2 * 2.326
		x := d.logFigure("Density").X
		if math.Log(x.Lo) > -logQuantile99 || math.Log(x.Hi) < logQuantile99 {
			t.Errorf("the axis runs from %v to %v", x.Lo, x.Hi)
		}
	})
}
