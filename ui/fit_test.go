package ui

import (
	"strings"
	"testing"
	"time"

	"mixwell/ui/plot"
	"mixwell/ui/source"
)

func exampleFlags(name string) string {
	return "--seed 1 --model ../examples/" + name + ".model --data ../examples/" + name + ".csv"
}

func TestFitKeysGoRoundTheXs(t *testing.T) {
	how := opening{pace: flatOut.pace, view: "fit"}
	live(t, exampleFlags("counts")+" --chains 1 --warmup 100 --draws 100", how, func(d *driver) {
		d.expect("moths against nights", "lamp = 0", "in the 90% band", "Shares of moths")
		d.press("X")
		d.expect("moths against lamp")
		d.press("X X X")
		if screen := d.text(); strings.Contains(screen, "against") {
			t.Errorf("there is still an x:\n%s", screen)
		}
		d.press("X r")
		d.expect("moths against nights")
	})
}

func TestFitCurvesMoveOverABandThatHoldsStill(t *testing.T) {
	how := opening{pace: source.Options{Speed: 50}, view: "fit"}
	live(t, exampleFlags("regression")+" --chains 1 --warmup 100", how, func(d *driver) {
		d.wait(6 * time.Second)
		d.press("space")
		d.expect("90% band")
		layers := func() (band, curve []float64) {
			panels := d.views.Panels(plot.Rect{W: 120, H: 30}, plot.PageResolution)
			all := panels[0].Figures[0].Layers
			return all[0].Y, all[1].Y
		}
		band, curve := layers()
		d.press("right right right")
		d.wait(time.Second)
		laterBand, laterCurve := layers()
		if laterBand[0] != band[0] || laterCurve[0] == curve[0] {
			t.Errorf("the band went from %g to %g, and the oldest curve from %g to %g",
				band[0], laterBand[0], curve[0], laterCurve[0])
		}
	})
}

func fitFlags(name string) string { return exampleFlags(name) + " --chains 8 --draws 2000" }

func BenchmarkFitFrame(b *testing.B) {
	for _, name := range []string{"regression", "counts", "survival"} {
		b.Run(name, func(b *testing.B) { benchmarkFrame(b, fitFlags(name), "fit", 120, 36) })
	}
}

func TestExpectedValuesByGroupLookUnlikeTheData(t *testing.T) {
	const flags = "--model ../examples/multilevel.model --data ../examples/plots.csv " +
		"--data ../examples/farms.csv --chains 1 --warmup 100 --draws 100"
	live(t, flags, opening{pace: flatOut.pace, view: "fit"}, func(d *driver) {
		for tries := 0; !strings.Contains(d.text(), "against farm") && tries < 4; tries++ {
			d.press("X")
		}
		d.expect("yield against farm")
		dataInks, expectedInks := map[plot.Ink]bool{}, map[plot.Ink]bool{}
		panels := d.views.Panels(plot.Rect{W: 120, H: 30}, plot.PageResolution)
		for _, l := range panels[0].Figures[0].Layers {
			if l.Kind == plot.Dots && l.Name == "" {
				expectedInks[l.Ink] = true
			} else if l.Mark != 0 && l.Name != "" {
				dataInks[l.Ink] = true
			}
		}
		if len(dataInks) != 2 || len(expectedInks) != 1 || !expectedInks[plot.Faint] {
			t.Errorf("the data are in %v, and what is expected in %v", dataInks, expectedInks)
		}
	})
}
