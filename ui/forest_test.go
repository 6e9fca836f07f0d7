package ui

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/plot"
	"mixwell/ui/view"
)

var inForest = opening{pace: flatOut.pace, view: view.ForestName}

func TestTheForestHasATabFromThreeVariables(t *testing.T) {
	for target, want := range map[string]bool{"banana": false, "gaussian(dim=3)": true} {
		tabs, _ := modelOf(t, "--target "+target, paused).views.Tabs()
		if slices.Contains(tabs, view.ForestName) != want {
			t.Errorf("%s has the tabs %v", target, tabs)
		}
	}
}

func TestTheForestTakesTheMouseAndTheKeys(t *testing.T) {
	live(t, "--target gaussian(dim=100) --sampler exact --draws 200", inForest, func(d *driver) {
		forest := func() plot.Area { return d.areas("Intervals")[0] }
		d.drag(d.find("x[7]"))
		d.expect("› x[7]")

		row := image.Pt(forest().Plot.Min.X+5, d.find("x[9]").Y)
		d.hover(row)
		d.expect("x[9]  median", "true median 0")

		axis := forest().X
		d.turnWheel(row, tea.MouseWheelDown)
		d.expect("› x[8]")
		if forest().X != axis {
			t.Error("the wheel zoomed on a row")
		}
		d.turnWheel(forest().Plot.Min, tea.MouseWheelUp)
		zoomed := forest().X
		d.press("pgdown pgdown pgdown pgdown")
		d.expect("› x[100]", "to 100 of 100")
		if zoomed.Hi >= axis.Hi || forest().X != zoomed {
			t.Errorf("the axis was %v, zoomed to %v, and scrolled to %v", axis, zoomed, forest().X)
		}

		d.press("/ x[42] enter")
		d.expect("› x[42]")
		d.press("1")
		d.expect("Trace of x[42]")
	})
}

func TestTheForestFollowsRewindsAndRestarts(t *testing.T) {
	live(t, "--target gaussian(dim=3) --sampler exact --draws 20", inForest, func(d *driver) {
		firstRow := func() string {
			row := d.find("› x").Y
			return strings.Split(d.text(), "\n")[row]
		}
		atFirst := firstRow()
		d.press("right right right")
		if firstRow() == atFirst {
			t.Error("more draws changed nothing")
		}
		d.press("left left left")
		d.wait(4 * time.Second)
		if numbers := atFirst[len(atFirst)-28:]; !strings.HasSuffix(firstRow(), numbers) {
			t.Errorf("after rewinding:\n%s\nat first:\n%s", firstRow(), atFirst)
		}
		d.press("left")
		d.expect("Too few draws.")
		d.press("S B t banana enter space")
		d.expect("Intervals")
	})
}

func TestTheChosenVariableAlwaysHasARowInTheForest(t *testing.T) {
	how := inForest
	how.variables = []string{"x[1],x[2]"}
	live(t, "--target gaussian(dim=9) --sampler exact --draws 200", how, func(d *driver) {
		for _, name := range []string{"x[7]", "lp__"} {
			d.press("S / " + name + " enter")
			d.expect("› " + name)
			row := strings.Split(d.text(), "\n")[d.find("› "+name).Y]
			if !strings.Contains(row, "━") {
				t.Errorf("it has no interval:\n%s", d.text())
			}
		}
	})
}
