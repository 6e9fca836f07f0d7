package ui

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/chainfile"
	"mixwell/kde"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

// oddChainTable has many chains of 250 draws, of which chain 40 lies apart, and diverges at first.
func oddChainTable(chains int) string {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	text.WriteString("chain,x,divergent__,energy__\n")
	for i := range chains * 250 {
		chain, x, divergent := i/250+1, random.NormFloat64(), 0
		if chain == 40 {
			x += 8
		}
		if chain == 40 && i%250 < 3 {
			divergent = 1
		}
		fmt.Fprintf(&text, "%d,%.4f,%d,%.4f\n", chain, x, divergent, random.NormFloat64())
	}
	return text.String()
}

// watchWith runs a test on the view of a file, with the given value of --var or none.
func watchWith(t *testing.T, text string, views view.Options, test func(d *driver)) {
	synctest.Test(t, func(t *testing.T) {
		options := chainfile.Options{
			Follow:        true,
			Capacity:      chainfile.WatchCapacity,
			Variables:     views.Variables,
			AllStatistics: true,
		}
		views.Narrowed = views.Variables != nil
		files := chainfile.Open(t.Context(), []string{"-"}, strings.NewReader(text), options)
		d := drive(t, must(New(source.NewFiles(files, kde.Auto, false), views, Options{})), 120, 36)
		defer d.stop()
		d.wait(5 * time.Second)
		test(d)
	})
}

func TestTheOddChainOfManyComesFirstAndCanBePicked(t *testing.T) {
	watchWith(t, oddChainTable(64), view.Options{View: "chains"}, func(d *driver) {
		d.expect("faults in 1 of 64 chains", "! 3", "diverges; stands apart", "8 of 64 chains")
		d.press("j")
		d.expect("› ● 40", "Energy, chain 40")
		if axis := d.areas("Density, chain 40")[0].X; axis.Hi < 10 {
			t.Errorf("the chain is at 8, and the axis ends at %v", axis.Hi)
		}
		d.drag(d.find("● 2 "))
		d.expect("› ● 2 ", "Energy, chain 2 ")
		d.turnWheel(d.find("● 2 "), tea.MouseWheelDown)
		d.expect("Energy, chain 3 ")
		d.press(strings.Repeat("pgdown ", 9))
		d.expect("› ● 64", " to 64 of 64")

		d.press(strings.Repeat("pgup ", 9) + "> >")
		d.expect("› all", "225")
		if screen := d.text(); strings.Contains(screen, "diverges") {
			t.Errorf("divergences in the burn-in are counted:\n%s", screen)
		}
	})
}

func TestChainsTooShortForTheirOwnDensitiesSaySo(t *testing.T) {
	var text strings.Builder
	text.WriteString("chain,x\n")
	for i := range 4 * 5 {
		fmt.Fprintf(&text, "%d,%.4f\n", i/5+1, math.Sin(float64(i)))
	}
	watchWith(t, text.String(), view.Options{View: "chains"}, func(d *driver) {
		d.expect("too few draws per chain")
		d.press("j")
		d.expect("Density, chain 1", "too few draws per chain")
	})
}

func TestWatchOpensOnAStatisticThatIsNamedFirst(t *testing.T) {
	named := view.Options{Variables: []string{"energy__,x"}}
	watchWith(t, oddChainTable(2), named, func(d *driver) { d.expect("Trace of energy__") })
}

func TestEveryViewShowsAStatistic(t *testing.T) {
	live(t, "--target banana --sampler nuts --chains 2 --warmup 100 --draws 200", flatOut,
		func(d *driver) {
			d.wait(time.Minute)
			d.press("/ energy enter")
			d.expect("Trace of energy__", "Density of energy__", "ESS ", "R-hat ")
			for _, want := range []string{
				"energy__ against x", "Running mean of energy__", "› energy__",
				"Worked step", "Pairs", "sd of energy__",
			} {
				d.press("tab x")
				d.expect(want)
				d.press("x")
			}

			d.press("1 r")
			d.expect("Trace of energy__")
			d.press("v v v")
			d.expect("Trace of x")
			d.press("/ energy enter s metropolis enter") // which has no energies
			d.expect("Trace of x")
			d.press("v t gamma enter") // in which the log density has the place of y
			d.expect("╭ Trace ─")
		})
}

func TestTheChainsViewFollowsAShortRun(t *testing.T) {
	for _, sampler := range []string{"nuts --chains 2", "metropolis", "ensemble", "exact"} {
		how := opening{pace: paused.pace, view: "chains"}
		live(t, "--warmup 0 --sampler "+sampler, how, func(d *driver) {
			d.send(tea.WindowSizeMsg{Width: 80, Height: 24})
			for draws := range 11 {
				d.expect("● 1 ")
				_, row, _ := strings.Cut(d.text(), "● 1 ")
				if got := strings.Fields(row)[0]; got != fmt.Sprint(draws) {
					t.Fatalf("%s: after %d draws:\n%s", sampler, draws, d.text())
				}
				d.press("right")
			}
		})
	}
}
