package ui

import (
	"strings"
	"testing"
)

func TestARaceWithNoTruthShowsThatItsLanesDisagree(t *testing.T) {
	const flags = "--density exp(-2*(abs(x)-4)^2-y^2) --start x=4,y=0 " +
		"--sampler metropolis,tempering --draws 100000"
	how := flatOut
	how.pace.HideTruth = true
	live(t, flags, how, func(d *driver) {
		d.text()
		d.expect("No lane leads: metropolis and tempering disagree on x")
		if x := d.areas("Density")[0].X; x.Lo > -5 || x.Hi < 5 || strings.Contains(d.text(), "★") {
			t.Errorf("the modes are at -4 and 4:\n%s", d.text())
		}
		d.press("tab")
		d.text()
		for _, area := range d.screen.frame.Areas {
			if !area.Plot.Empty() && area.X.Lo > -5 {
				t.Errorf("a stage leaves out a mode:\n%s", d.text())
			}
		}
	})
}
