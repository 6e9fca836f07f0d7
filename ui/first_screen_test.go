package ui

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/plot"
	"mixwell/ui/source"
)

func TestTheOpeningIsCalmAndRoomy(t *testing.T) {
	scolding := regexp.MustCompile(`Not converged|too small|\(small\)|✗`)
	live(t, "", opening{}, func(d *driver) {
		d.send(tea.WindowSizeMsg{Width: 80, Height: 24})
		for second := range 40 {
			screen := d.text()
			if second < 10 && scolding.MatchString(screen) {
				t.Fatalf("after %d s:\n%s", second, screen)
			}
			pane := d.screen.frame.Areas[0].Panel
			if inside := pane.Dy() - 2; 3*inside < 2*24 {
				t.Fatalf("after %d s the plots have %d rows:\n%s", second, inside, screen)
			}
			d.wait(time.Second / 2)
		}
		d.expect("‹1 trace› 2 joint  3 mixing  4 table  5 tuning    ")
		d.expect("Converged")
	})
}

func TestEachDrawAddsACounterToThePile(t *testing.T) {
	live(t, "--draws 20", flatOut, func(d *driver) {
		for draws := 20.0; draws < 25; draws++ {
			density := d.views.Panels(plot.Page, plot.PageResolution)[1].Figures[0]
			isPile := func(l plot.Layer) bool { return l.Kind == plot.Pile }
			pile := density.Layers[slices.IndexFunc(density.Layers, isPile)]
			counters := 0.0
			for _, height := range pile.Y {
				counters += height / pile.Unit
			}
			pin := density.Layers[len(density.Layers)-1]
			if counters < draws-1e-9 || counters > draws+1e-9 || pin.X[0] != d.detail().To[0] {
				t.Errorf("%v draws make %v counters, and a mark at %v", draws, counters, pin.X)
			}
			d.press("right")
		}
	})
}

func TestASidewaysDensitySharesTheAxisOfTheTrace(t *testing.T) {
	for _, flags := range []string{"", "--chains 4", "--start 40 --step-size 0.1"} {
		for _, keys := range []string{"d", "d x", "d z z", "d }"} {
			live(t, "--draws 50 "+flags, flatOut, func(d *driver) {
				d.press(keys)
				trace, density := d.areas("Trace")[0], d.areas("Density")[0]
				sameRows := trace.Plot.Min.Y == density.Plot.Min.Y &&
					trace.Plot.Max.Y == density.Plot.Max.Y
				if !sameRows || trace.Y.Lo != density.Y.Lo || trace.Y.Hi != density.Y.Hi {
					t.Errorf("%s, then %s:\n%s", flags, keys, d.text())
				}
			})
		}
	}
}

func TestAnyPaneFillsTheScreenAndEscGoesBack(t *testing.T) {
	live(t, "--draws 2000", flatOut, func(d *driver) {
		d.press("3")
		for _, title := range []string{"Running", "Autocorrelation", "Ranks", "R-hat", "Bulk"} {
			d.press("o")
			if width := d.areas(title)[0].Panel.Dx(); width != 120 {
				t.Errorf("%s is %d wide", title, width)
			}
		}
		d.press("esc")
		d.drag(d.find("Autocorrelation"))
		if areas := d.screen.frame.Areas; len(areas) != 1 || areas[0].Title != "Autocorrelation" {
			t.Errorf("after a click on its title:\n%s", d.text())
		}
		d.press("esc esc")
		d.expect("‹trace›")
	})
}

func TestHintsFollowTheState(t *testing.T) {
	live(t, "", opening{}, func(d *driver) {
		d.expect("space pause")
		d.press("space")
		d.expect("space resume")
		d.press("?")
		d.expect("mixwell learn")
	})
}

func TestTheStripShowsAChainThatIsStuck(t *testing.T) {
	const sticking = "--draws 3000 --changes 1000:step-size=1e-9,2000:step-size=2"
	live(t, sticking, flatOut, func(d *driver) {
		d.expect("━ stuck", "•") // the dots are its spike in the density
		strip := d.areas("Trace")[1]
		start := d.find("━━")
		length := strings.Count(strings.Split(d.text(), "\n")[start.Y], "━")
		from, _, _ := strip.At(start.X, start.Y)
		to, _, _ := strip.At(start.X+length-1, start.Y)
		if from < 950 || from > 1150 || to < 1850 || to > 2050 {
			t.Errorf("it is stuck from draw 1,000 to 2,000, not %v to %v:\n%s", from, to, d.text())
		}
	})
	live(t, "--draws 3000", flatOut, func(d *driver) {
		if strings.Contains(d.text(), "stuck") {
			t.Errorf("a good chain is called stuck:\n%s", d.text())
		}
	})
}

func TestAPictureHasTheWholeRunAndEveryDivergence(t *testing.T) {
	m := modelOf(t, "--target funnel --sampler nuts --chains 4 --draws 3000", opening{})
	if err := m.Finish(); err != nil {
		t.Fatal(err)
	}
	trace := m.views.PicturePanels(plot.Page)[0].Figures[0]
	divergences := 0
	for _, layer := range trace.Layers {
		if layer.Kind == plot.Rug {
			divergences += len(layer.X)
		}
	}
	snapshot := m.source.Snapshot()
	if want := snapshot.Report.Divergent; divergences != want || want < 20 {
		t.Errorf("%d of %d divergences are marked", divergences, want)
	}
	if trace.X.Lo > 0 || trace.X.Hi < float64(snapshot.Record.Len()) {
		t.Errorf("the axis is %+v", trace.X)
	}

	var svg bytes.Buffer
	if err := m.picture(Figure{Format: "svg"}).Write(&svg); err != nil {
		t.Fatal(err)
	}
	if entries := strings.Count(svg.String(), ">divergent<"); entries != 1 {
		t.Errorf("the legend has %d entries for divergences", entries)
	}
}

func TestTheSentenceAnswersAChangeOfStepSize(t *testing.T) {
	live(t, "--draws 2000", flatOut, func(d *driver) {
		d.press("[[[[[[ down space")
		d.wait(2 * time.Second)
		d.expect("Step too small")
		d.press("up up up up")
		d.wait(time.Second)
		d.expect("step size 6 (good)", "Step about right")
	})
}

// A long run is known only by its extremes. Left unjoined, they would look like two modes.
func TestTheWholeRunOfManyChainsHasNoGapInTheMiddle(t *testing.T) {
	live(t, "--target normal --chains 12 --draws 50000", flatOut, func(d *driver) {
		d.press("z z")
		trace := d.areas("Trace")[0]
		mode := cellAt(trace, trace.X.Hi/2, 0)
		row := []rune(strings.Split(d.text(), "\n")[mode.Y])
		if row[mode.X] == ' ' {
			t.Errorf("nothing is drawn at the mode:\n%s", d.text())
		}
	})
}

func TestASteepSlopeIsNoSpike(t *testing.T) {
	live(t, "--draws 1e6", flatOut, func(d *driver) {
		for width := 120; width <= 200; width += 40 {
			d.send(tea.WindowSizeMsg{Width: width, Height: 45})
			if strings.Contains(d.text(), "•") {
				t.Errorf("a smooth density has a spike:\n%s", d.text())
			}
		}
	})
}

func TestFiguresSinceAChangeOfStepSaySo(t *testing.T) {
	live(t, "--draws 9000 --changes 4000:step-size=6", flatOut, func(d *driver) {
		d.expect("draws 9,000", "ESS, R-hat: the last 5,000", "Converged at this step: ")
		d.press("3")
		d.expect("The mean of x at this step is off by")
	})
}

func TestASlowSpeedDoesNotHoldUpTheNextWarmup(t *testing.T) {
	live(t, "", opening{pace: source.Options{Speed: 2}}, func(d *driver) {
		d.press("t donut enter")
		d.wait(5 * time.Second)
		d.expect("▶ 2 draws/s")
		if draws := d.record().Draws(); draws < 1 || draws > 10 {
			t.Errorf("after five seconds, there are %d draws beyond warm-up", draws)
		}
		d.press("f") // here warm-up is the thing to see
		d.wait(5 * time.Second)
		d.expect("Warming up", "▶ 2 draws/s")
	})
}

func TestAModelOfDataConvergesSoon(t *testing.T) {
	const flags = "--model ../examples/regression.model --data ../examples/regression.csv"
	live(t, flags, opening{}, func(d *driver) {
		d.wait(6 * time.Second)
		d.expect("Converged")
		if recap := d.Recap(); !strings.Contains(recap, "a: mean") {
			t.Errorf("the recap does not name its variable:\n%s", recap)
		}
	})
}

func TestTheTargetPickerKeepsAHiddenTruth(t *testing.T) {
	screens := map[string]bool{}
	for _, name := range []string{"bimodal", "normal"} {
		live(t, "--target "+name, opening{pace: source.Options{HideTruth: true}}, func(d *driver) {
			d.press("t")
			_, picker, _ := strings.Cut(d.text(), "╭ Target")
			screens[picker] = true
		})
	}
	if len(screens) != 1 || screens[""] {
		t.Errorf("the picker gives the target away: %v", screens)
	}
}

func TestASavedPictureNamesNoKeys(t *testing.T) {
	live(t, "--target funnel --sampler nuts --draws 2000", flatOut, func(d *driver) {
		d.expect("walnuts (s)")
		caption := strings.Join(d.picture(Figure{Format: "png"}).Caption, " ")
		if !strings.Contains(caption, "walnuts or") {
			t.Errorf("the caption is %q", caption)
		}
	})
}

func TestTheTrueEndsOfAnIntervalHaveTwoFigures(t *testing.T) {
	// The 5% point of this lognormal is exp(-3 × 1.645).
	live(t, "--target lognormal(0,3) --sampler exact --draws 2000", flatOut, func(d *driver) {
		d.press("I")
		d.expect("true 0.0072 to 139")
	})
}

func TestTheStageSaysThatItIsWarmingUp(t *testing.T) {
	how := opening{pace: paused.pace, view: "stage"}
	live(t, "--target gaussian --sampler gibbs", how, func(d *driver) {
		d.press("right right")
		d.expect("warm-up 2 of 1,000")
	})
}
