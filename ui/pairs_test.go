package ui

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/chainfile"
	"mixwell/internal/words"
	"mixwell/kde"
	"mixwell/ui/plot"
	"mixwell/ui/source"
	"mixwell/ui/view"

	tea "charm.land/bubbletea/v2"
)

// cornerAxes returns the names along the bottom of the corner plot, and checks that each column
// and each row of figures shares an axis.
func (d *driver) cornerAxes() (names []string) {
	d.t.Helper()
	columns, rows := map[int]plot.Axis{}, map[int]plot.Axis{}
	for _, area := range d.areas("Pairs") {
		if _, seen := columns[area.Plot.Min.X]; !seen {
			columns[area.Plot.Min.X] = area.X.Axis
			names = append(names, area.X.Name)
		}
		if _, seen := rows[area.Plot.Min.Y]; !seen {
			rows[area.Plot.Min.Y] = area.Y.Axis
		}
		sharesRow := area.Y.IsHeight || area.Y.Axis == rows[area.Plot.Min.Y]
		if area.X.Axis != columns[area.Plot.Min.X] || !sharesRow {
			d.t.Fatalf("a figure of %s has axes of its own", area.X.Name)
		}
	}
	return names
}

func (d *driver) expectCorner(names string) {
	d.t.Helper()
	if got := strings.Join(d.cornerAxes(), " "); got != names {
		d.t.Fatalf("the corner plot has %s, not %s:\n%s", got, names, d.text())
	}
}

func TestOneKeyGoesToTheDivergences(t *testing.T) {
	const centred = "--model ../examples/schools-centred.model --data ../examples/schools.csv"
	live(t, centred+" --draws 1000 --target-accept 0.7", flatOut, func(d *driver) {
		d.expect("divergences are", "where tau <", "D divergences")
		d.press("D")
		d.expect("best set the divergences apart", "of other draws")
		if first := d.areas("Pairs")[0].X; first.Name != "tau" || !first.Log {
			d.t.Fatalf("the first axis is %+v", first)
		}
		d.press("esc")
		d.expect("Trace of tau")
	})
}

func TestChoosingTheVariablesOfACorner(t *testing.T) {
	how := opening{pace: flatOut.pace, view: "pairs", variables: []string{"x[5],x[2],x[9]"}}
	live(t, "--target gaussian(dim=12) --sampler exact --draws 1000", how, func(d *driver) {
		d.expectCorner("x[5] x[2] x[9]")
		d.press("/ x[11] enter")
		d.expectCorner("x[5] x[2] x[9] x[11]")
		d.press("/ x[2] enter / x[9] enter")
		d.expectCorner("x[5] x[11]")
		d.press("/ x[5] enter")
		d.expect("needs two variables")

		pair := d.areas("Pairs")[1].Plot
		d.drag(pair.Min.Add(image.Pt(2, 2)))
		d.expect("x[11] against x[5]")
		d.press("y x[3] enter")
		d.expect("x[3] against x[5]")
	})
}

func TestJointTakesItsPairInOrder(t *testing.T) {
	how := opening{pace: flatOut.pace, view: "joint", variables: []string{"y,x"}}
	live(t, "--target banana --draws 100", how, func(d *driver) {
		d.expect("x against y", "true")
	})
}

func TestAViewThatANewRunCannotHaveIsLeft(t *testing.T) {
	how := opening{pace: flatOut.pace, view: "pairs"}
	live(t, "--target banana --draws 100", how, func(d *driver) {
		d.expect("pairs›")
		d.press("t gamma enter")
		d.expect("trace›", "the pairs view needs two variables")
		d.press("esc")
		if screen := d.text(); strings.Contains(screen, "pairs") {
			d.t.Fatalf("it is still offered:\n%s", screen)
		}
	})
}

// picturePanelsOf reads a CSV table of draws, and returns the panels of a picture of one view.
func picturePanelsOf(t *testing.T, table []byte, name string) []plot.Panel {
	t.Helper()
	options := chainfile.Options{Capacity: chainfile.WatchCapacity}
	files := must(chainfile.Load(t.Context(), []string{"-"}, bytes.NewReader(table), options))
	m := must(New(source.NewFiles(files, kde.Auto, false), view.Options{View: name}, Options{}))
	if err := m.Finish(); err != nil {
		t.Fatal(err)
	}
	return m.views.PicturePanels(plot.Page)
}

func TestAStuckChainStandsOutInTheMarginOfAJointPlot(t *testing.T) {
	const stuckAt = 0.7137
	random := rand.New(rand.NewPCG(1, 1))
	table := []byte("chain,x,y\n")
	for row := range 4000 {
		x := random.NormFloat64()
		if row >= 3000 {
			x = stuckAt
		}
		table = fmt.Appendf(table, "%d,%v,%v\n", row/1000, x, random.NormFloat64())
	}
	joint := picturePanelsOf(t, table, "joint")[0].Figures[0]
	xs := joint.X.EvenlySpaced(80)
	highest := xs[floats.MaxIdx(joint.Margins[0][0].Func(xs))]
	if math.Abs(highest-stuckAt) > xs[1]-xs[0] {
		t.Errorf("the margin is highest at %v", highest)
	}
}

func TestTheJointViewCountsDivergencesThatItCannotShow(t *testing.T) {
	how := opening{pace: flatOut.pace, view: "joint"}
	live(t, "--target funnel --sampler nuts --draws 2000", how, func(d *driver) {
		area := d.areas("y against x")[0]
		corner := area.Plot.Min.Add(image.Pt(1, 1)) // far from the neck
		for range 10 {
			d.turnWheel(corner, tea.MouseWheelUp)
		}
		d.hover(image.Point{})
		d.expect(words.Plural(d.source.Snapshot().Report.Divergent, "divergence") + " off screen")
	})
}
