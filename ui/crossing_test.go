package ui

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"

	tea "charm.land/bubbletea/v2"

	"mixwell/sampler"
)

// crossedRuns has every sampler, and every kind of density.
func crossedRuns() []string {
	const regression = "--model ../examples/regression.model --data ../examples/regression.csv"
	runs := []string{"", "--target islands", "--density exp(-x^4)", regression}
	for _, algorithm := range sampler.Algorithms {
		runs = append(runs, "--target gaussian(dim=3,rho=0.5) --chains 6 --sampler "+algorithm.Name)
	}
	return runs
}

func TestEveryViewOfEverySamplerRewindsAndSaves(t *testing.T) {
	for i, flags := range crossedRuns() {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			live(t, flags+" --draws 300", flatOut, func(d *driver) {
				d.usePainter(i)
				d.inEveryView(func(name string) {
					d.tryMouseAndPicture()
					before := d.figuresText()
					d.press("right right left left")
					if after := d.figuresText(); after != before {
						t.Errorf("in %s, a rewind gives\n%s\nin place of\n%s", name, after, before)
					}
				})
			})
		})
	}
}

func TestEveryViewOfRacesAndFilesWorksWithEveryPainter(t *testing.T) {
	for painter := range painterCount {
		synctest.Test(t, func(t *testing.T) {
			race := modelOf(t, "--target banana --sampler mh,nuts --draws 300", flatOut)
			for _, m := range []*Model{race, watchOf(t.Context(), awkwardTable(200))} {
				d := drive(t, m, 120, 36)
				d.usePainter(painter)
				d.inEveryView(func(string) { d.tryMouseAndPicture() })
				d.stop()
			}
		})
	}
}

const painterCount = 4 // lines, braille, ASCII and pixels

// usePainter takes any number, and counts round the painters.
func (d *driver) usePainter(n int) {
	if n%painterCount == painterCount-1 {
		d.answerAs(tea.ImageProtocolKitty)
		return
	}
	d.press(strings.Repeat("g ", n%painterCount))
}

func (d *driver) inEveryView(test func(name string)) {
	d.text()
	names, _ := d.views.Tabs()
	for i, name := range names {
		d.press("1 " + strings.Repeat("tab ", i))
		if d.views.Name() != name {
			d.t.Fatalf("tab %d shows %s, not %s", i, d.views.Name(), name)
		}
		test(name)
	}
}

// tryMouseAndPicture zooms and pans each plot, and then saves the view.
func (d *driver) tryMouseAndPicture() {
	d.text()
	for _, area := range d.screen.frame.Areas {
		if centre := area.Plot.Min.Add(area.Plot.Max).Div(2); !area.Plot.Empty() {
			d.hover(centre)
			d.turnWheel(centre, tea.MouseWheelUp)
			d.drag(centre, area.Plot.Min)
		}
	}
	d.expectToFit()
	if err := d.picture(Figure{Format: "svg"}).Write(io.Discard); err != nil {
		d.t.Fatalf("%s cannot be saved: %v", d.views.Name(), err)
	}
}

// figuresText is the status line, once the estimates have caught up.
func (d *driver) figuresText() string {
	d.text()
	return d.source.Describe(d.focus()).FiguresText()
}
