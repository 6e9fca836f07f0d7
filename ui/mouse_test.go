package ui

import (
	"fmt"
	"image"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/lesson"
)

// numberAfter returns the first number on the screen that follows a pattern.
func (d *driver) numberAfter(pattern string) float64 {
	d.t.Helper()
	match := regexp.MustCompile(pattern + `(-?\d+(?:\.\d+)?)`).FindStringSubmatch(d.text())
	if match == nil {
		d.t.Fatalf("no number follows %s:\n%s", pattern, d.text())
	}
	return must(strconv.ParseFloat(match[1], 64))
}

func TestClickingATabARowAndAChoice(t *testing.T) {
	live(t, "--draws 200 --target gaussian(dim=5) --sampler gibbs", flatOut, func(d *driver) {
		d.drag(d.find("table"))
		d.drag(d.find("x[4]"))
		d.expect("table›", "Trace of x[4]")
		d.press("s")
		d.drag(d.find("slice"))
		d.expect("· Slice")
	})
}

func TestTheWheelScrollsLists(t *testing.T) {
	live(t, "--draws 200 --target gaussian(dim=50) --sampler gibbs", flatOut, func(d *driver) {
		d.press("4 pgup pgup")
		row := d.find("› x[")
		for range 3 {
			d.turnWheel(row, tea.MouseWheelDown)
		}
		if chosen := d.find("› x["); chosen.Y != row.Y+3 {
			t.Errorf("three turns moved from row %d to %d", row.Y, chosen.Y)
		}
		d.press("t")
		d.turnWheel(row, tea.MouseWheelUp)
		first := d.find("│ › ")
		d.turnWheel(row, tea.MouseWheelDown)
		if second := d.find("│ › "); second.Y != first.Y+1 {
			t.Errorf("a turn moved the picker from row %d to %d", first.Y, second.Y)
		}
	})
}

func TestTheWheelScrollsALesson(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := drive(t, must(NewCourse(courseOf(must(lesson.Builtin())), 0, Options{})), 44, 20)
		defer d.stop()
		const opening = "A bent coin"
		d.turnWheel(d.find(opening), tea.MouseWheelDown)
		if strings.Contains(d.text(), opening) {
			t.Errorf("the text has not moved:\n%s", d.text())
		}
	})
}

func TestHoverReadsTheTrueDensity(t *testing.T) {
	for _, keys := range []string{"", "d", "l", "L", "} }", "o o"} {
		live(t, "--draws 2000", flatOut, func(d *driver) {
			d.press(keys)
			cells := d.areas("Density")[0].Plot
			d.hover(cells.Min.Add(cells.Max).Div(2))
			x := d.numberAfter(`─ x `)
			want := x * math.Exp(-x/2) / 4
			if keys == "l" {
				want *= x // the density of log x
			}
			// x is shown to three figures or so, and the density's slope is at most a quarter.
			if got := d.numberAfter(`\d  true `); math.Abs(got-want) > 0.002 {
				t.Errorf("after %q, the density at %v reads %v, not %v", keys, x, got, want)
			}
		})
	}
}

func TestHoverReadsADraw(t *testing.T) {
	live(t, "--draws 500", flatOut, func(d *driver) {
		d.hover(cellAt(d.areas("Trace")[0], 490, 10))
		want := d.record().Chains[0].Row(489)[0]
		if got := d.numberAfter(`draw 490  x `); math.Abs(got-want) > 0.01 {
			t.Errorf("draw 490 reads %v, but is %v", got, want)
		}
	})
}

func TestAClickDropsTheChainAndARewindUndoesThat(t *testing.T) {
	live(t, "--draws 1000 --step-size 0.1", flatOut, func(d *driver) {
		before := d.numberAfter("mean ")
		d.drag(cellAt(d.areas("Density")[0], 12, 0.1))
		dropped := d.numberAfter("Dropped the chain at x = ")
		d.expect("draws 0 ")
		d.press("right")
		if from := d.detail().From[0]; from != dropped || math.Abs(from-12) > 0.2 {
			t.Errorf("the chain went on from %v, after a drop at %v", from, dropped)
		}
		d.expect("draws 1 ")
		if recap := d.Recap(); !strings.Contains(recap, fmt.Sprint("0:x=", dropped)) {
			t.Errorf("the drop is not in:\n%s", recap)
		}
		d.press("left left")
		d.expect("draws 999 ")
		if after := d.numberAfter("mean "); math.Abs(after-before) > 0.02 {
			t.Errorf("the mean was %v before the drop, and is %v after going back", before, after)
		}
	})
}

func TestAClickInTheJointPlotSetsBothVariables(t *testing.T) {
	live(t, "--draws 100 --target banana", flatOut, func(d *driver) {
		d.press("2")
		d.drag(cellAt(d.areas("y against x")[0], -2, 3))
		d.press("right")
		if from := d.detail().From; math.Hypot(from[0]+2, from[1]-3) > 0.3 {
			t.Errorf("the chain went on from %v", from)
		}
	})
}

func TestADropOutsideTheSupportIsRefused(t *testing.T) {
	live(t, "--draws 100", flatOut, func(d *driver) {
		d.press("shift+left shift+left")
		d.drag(cellAt(d.areas("Density")[0], -2, 0.1))
		d.expect("The chain cannot go there", "draws 100 ")
	})
}

func TestKeysDoWhatTheMouseDoes(t *testing.T) {
	live(t, "--draws 100", flatOut, func(d *driver) {
		d.press("i right right")
		x := d.numberAfter(`─ x `)
		d.expect("esc done", "draws 100 ")
		d.press("enter")
		if dropped := d.numberAfter("Dropped the chain at x = "); math.Abs(dropped-x) > 0.01 {
			t.Errorf("the pointer was at %v, and the chain went to %v", x, dropped)
		}
		d.press("esc right")
		d.expect("draws 1 ")
	})
}

func TestZoomKeepsTheValueUnderTheMouse(t *testing.T) {
	live(t, "--draws 100", flatOut, func(d *driver) {
		whole := d.areas("Density")[0]
		cell := cellAt(whole, 4, 0.1)
		want, _, _ := whole.At(cell.X, cell.Y)
		for range 5 {
			d.turnWheel(cell, tea.MouseWheelUp)
		}
		zoomed := d.areas("Density")[0]
		got, _, _ := zoomed.At(cell.X, cell.Y)
		times := (whole.X.Hi - whole.X.Lo) / (zoomed.X.Hi - zoomed.X.Lo)
		if math.Abs(got-want) > 1e-9 || times < 2 || zoomed.Y.Lo != 0 {
			t.Errorf("zoomed %v times, with %v under the mouse in place of %v", times, got, want)
		}
		if trace := d.areas("Trace")[0]; trace.Y.Hi > 10 {
			t.Errorf("the trace still reaches %v", trace.Y.Hi)
		}

		to := cell.Add(image.Pt(7, 0))
		d.drag(cell, cell.Add(image.Pt(3, 0)), to)
		if got, _, _ := d.areas("Density")[0].At(to.X, to.Y); math.Abs(got-want) > 1e-9 {
			t.Errorf("after a drag, %v is under the mouse in place of %v", got, want)
		}
		d.expect("draws 100 ", "esc back")
		d.press("esc")
		if again := d.areas("Density")[0]; again != whole {
			t.Errorf("after esc the axis is %+v", again.X)
		}
	})
}

func TestDraggingTheBurnin(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := drive(t, watchOf(t.Context(), awkwardTable(1000)), 120, 36)
		defer d.stop()
		d.wait(5 * time.Second)
		strip := d.areas("Trace")[1]
		d.drag(cellAt(strip, 100, strip.Y.Lo), cellAt(strip, 400, strip.Y.Lo))
		share := d.numberAfter("burn-in ")
		if math.Abs(share-40) > 1 || d.record().Draws() != 1000-10*int(share) {
			t.Errorf("the burn-in is %v%%, leaving %d draws", share, d.record().Draws())
		}
	})
}

func TestTheChainSamplesADrawnDensity(t *testing.T) {
	live(t, "--draws 20000", flatOut, func(d *driver) {
		d.press("E")
		top, zero, ten := d.find("Draw a density"), d.find("│     0 "), d.find("10│\n╰")
		left, base := zero.X+6, zero.Y-1
		peak := image.Pt(left+(ten.X-left)/5, top.Y+2)
		d.drag(image.Pt(left, base), peak, image.Pt(ten.X, base))
		d.press("enter")
		d.expect("Your sketch", "draws 20,000")
		// A triangle's mean is that of its corners. Its sd is 2.16, and the ESS about 4,000.
		const mean, fourErrors, cellWidth = (0 + 2 + 10) / 3.0, 4 * 2.16 / 63, 0.1
		if got := d.numberAfter("mean "); math.Abs(got-mean) > fourErrors+cellWidth {
			t.Errorf("the mean is %v", got)
		}
	})
}

func TestEveryDropIntoAHoleIsExplained(t *testing.T) {
	const flags = "--draws 100 --log-density -x^2-y^2+log(max(abs(x)-1,0)) --start x=2,y=0"
	live(t, flags, flatOut, func(d *driver) {
		for range 2 {
			d.drag(cellAt(d.areas("Density")[0], 0.2, 0.1))
			d.press("right")
			d.expect("The chain cannot go there")
		}
	})
}
