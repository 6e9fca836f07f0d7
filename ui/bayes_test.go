package ui

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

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

func TestALikelihoodThatIsCutOffSaysSoAndDwarfsNothing(t *testing.T) {
	const conflict = "--draws 500 --model-text 'param mu; param s>0; y=[9,11,10.5]; " +
		"mu ~ normal(5,1); s ~ exponential(rate=1); y ~ normal(mu,s)'"
	live(t, conflict, opening{pace: flatOut.pace, view: "bayes"}, func(d *driver) {
		d.expect("the likelihood is cut off")
		_, likelihood := d.curve("likelihood")
		_, posterior := d.curve("posterior")
		if ratio := floats.Max(likelihood) / floats.Max(posterior); !(ratio < 1.01) {
			t.Errorf("the likelihood is %v times as tall", ratio)
		}
	})
}
