package ui

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
)

func (d *driver) expectNo(phrases ...string) {
	d.t.Helper()
	screen := d.text()
	for _, phrase := range phrases {
		if strings.Contains(screen, phrase) {
			d.t.Fatalf("the screen has %q:\n%s", phrase, screen)
		}
	}
}

func (d *driver) sortedDraws() []float64 {
	chains := d.record().Select(draws.AfterWarmup).Values(0, nil)
	return slices.Sorted(slices.Values(slices.Concat(chains...)))
}

// shareAbove is how the screen's probability must begin.
func (d *driver) shareAbove(threshold float64) string {
	sorted := d.sortedDraws()
	above := slices.DeleteFunc(slices.Clone(sorted), func(x float64) bool { return x <= threshold })
	return fmt.Sprintf("P(x > %v) = %.3f ± ", threshold, float64(len(above))/float64(len(sorted)))
}

func TestTheIntervalKeys(t *testing.T) {
	live(t, "--seed 1 --draws 3000", flatOut, func(d *driver) {
		d.expectNo("90%")
		d.press("I")
		d.expect("90% interval", "(true 0.71 to 9.49)")
		d.press("I")
		hdi := estimate.Credible{Mass: 0.9, Highest: true}.Of(d.sortedDraws())
		d.expect(fmt.Sprintf("90%% HDI %.2f to %.2f (true 0.17 to 7.86)", hdi.Lo, hdi.Hi))
		d.press("% 94x enter")
		d.expect("must be between 0 and 1")
		d.press("backspace enter")
		d.expect("94% HDI")
		d.press("( 3 ( 1") // the keys work from another view
		d.expect("80% HDI")
		d.press("I")
		d.expectNo("80%")
		d.press(") ) ) ) ) )")
		d.expect("99.9% interval")
	})
}

func TestTheThreshold(t *testing.T) {
	live(t, "--seed 1 --draws 3000", flatOut, func(d *driver) {
		d.expectNo("P(")
		d.press("= 6 enter")
		d.expect(d.shareAbove(6), "(true 0.199)")

		// In the very next frame, the share is the new one, and the old MCSE has gone.
		d.Update(tea.KeyPressMsg{Code: '.', Text: "."})
		d.draw()
		want := d.shareAbove(6.5) + "…"
		if screen := ansi.Strip(d.View().Content); !strings.Contains(screen, want) {
			t.Fatalf("the screen lacks %q:\n%s", want, screen)
		}
	})
	live(t, "--seed 1 --draws 3000", flatOut, func(d *driver) {
		d.expect("paused")
		d.press("= 99 enter")
		d.expect("P(x > 99): none of 3,000 draws (true < 0.001)")
		d.press(", ,")
		d.expect("P(x > 15.5)")
		d.press("= -1 enter")
		d.expect("P(x > -1): all of 3,000 draws")
		d.press("T")
		d.expectNo("P(")
		d.press("T r")
		d.expect("P(x > -1)")
	})
}

func TestTheMouseMovesTheThresholdAndNotTheChain(t *testing.T) {
	live(t, "--seed 1 --draws 3000", flatOut, func(d *driver) {
		d.expect("paused")
		d.press("T")
		area := d.areas("Density")[0]
		d.drag(cellAt(area, 4, 0.1))
		d.expect(d.shareAbove(4))
		d.drag(cellAt(area, 4, 0.1), cellAt(area, 7, 0.1), cellAt(area, 40, 0.1))
		d.expect("P(x > 16)")
		if after := d.areas("Density")[0]; after.X != area.X {
			t.Errorf("the drag panned the axis to %v", after.X)
		}
		d.press("d")
		area = d.areas("Density")[0]
		d.drag(cellAt(area, 0.1, 5))
		d.expect("P(x > 5)")
		trace := d.areas("Trace")[0]
		if trace.Plot.Min.Y != area.Plot.Min.Y || trace.Plot.Max.Y != area.Plot.Max.Y {
			t.Errorf("the trace at %v is not level with the density at %v", trace.Plot, area.Plot)
		}
		if changes := d.source.Snapshot().Live.Changes; len(changes) > 0 {
			t.Errorf("the chain was dropped: %v", changes)
		}
	})
}

func TestAThresholdBelongsToItsVariable(t *testing.T) {
	live(t, "--target banana --seed 1 --draws 500", flatOut, func(d *driver) {
		d.press("= 1 enter v")
		d.expectNo("P(")
		d.press("= 2 enter V")
		d.expect("P(x > 1)")
	})
}

func TestFiguresOfFewDrawsAndOfThinnedOnes(t *testing.T) {
	live(t, "--seed 1", paused, func(d *driver) {
		d.press("I T")
		for range 11 {
			d.expect("90% interval too few draws", "P(x > 8): too few draws")
			d.press("right")
		}
	})
	live(t, "--seed 1 --draws 200000", flatOut, func(d *driver) {
		d.press("I")
		d.expect("figures thinned to 1 draw in 4")
	})
}

func TestThePriorStaysBehindUntilItIsAskedForWhole(t *testing.T) {
	const flags = "--model ../examples/regression.model --data ../examples/regression.csv"
	live(t, flags+" --seed 1 --chains 1 --warmup 200 --draws 300", flatOut, func(d *driver) {
		d.expect("┄ prior")
		behind := d.areas("Density")[0]
		d.press("P")
		// The prior is normal(0, 10).
		if x := d.areas("Density")[0].X; x.Lo > -25 || x.Hi < 25 {
			t.Errorf("the axis is only from %v to %v", x.Lo, x.Hi)
		}
		if y := d.areas("Trace")[0].Y; math.Abs(y.Hi-y.Lo) > 10 {
			t.Errorf("the trace has been flattened: %v", y)
		}
		d.press("P")
		d.expectNo("prior")
		if hidden := d.areas("Density")[0]; hidden.X != behind.X || hidden.Y != behind.Y {
			t.Errorf("the prior changed the axes from %v to %v", hidden, behind)
		}
	})
}
