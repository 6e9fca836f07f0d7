package ui

import (
	"math"
	"slices"
	"testing"

	"mixwell/ui/plot"
)

func TestAnIntervalIsShadedUnderThePosteriorThatIsDrawn(t *testing.T) {
	how := opening{pace: flatOut.pace, view: "bayes"}
	live(t, "--model ../examples/tosses.model --rows 3 --draws 500", how, func(d *driver) {
		d.press("I")
		layers := d.layers()
		place := slices.IndexFunc(layers, func(l plot.Layer) bool { return l.Kind == plot.Shade })
		if place < 0 {
			t.Fatalf("nothing is shaded:\n%s", d.text())
		}
		ps := []float64{0.3, 0.45, 0.67, 0.85}
		for i, height := range layers[place].Func(ps) {
			want := 12 * ps[i] * ps[i] * (1 - ps[i]) // Beta(3, 2)
			if math.Abs(height-want) > 1e-3 {
				t.Errorf("at %v the shading is %v high, not %v", ps[i], height, want)
			}
		}
	})
}
