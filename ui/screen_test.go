package ui

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"mixwell/internal/chainfile"
	"mixwell/kde"
	"mixwell/ui/event"
	"mixwell/ui/lesson"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

var update = flag.Bool("update", false, "rewrite the golden screens")

func TestMain(m *testing.M) {
	// Defaults that make the property test repeatable and quick; the command line overrides them.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "60")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func TestGoldenScreens(t *testing.T) {
	for name, c := range map[string]struct {
		flags, keys   string
		width, height int
	}{
		"first-draws": {"--draws 5", "", 80, 24},
		"trace":       {"--draws 10000", "", 120, 36},
		"stacked":     {"--draws 1000", "h", 50, 40},
		"ascii":       {"--draws 1000", "g g", 80, 24},
		"worked":      {"--draws 100", "x g", 80, 24},
		"joint":       {"--draws 300 --target banana --sampler gibbs --chains 2", "tab", 80, 24},
		"mixing":      {"--draws 2000 --chains 4", "tab tab", 120, 36},
		"table": {
			"--draws 200 --target gaussian(dim=20) --sampler gibbs", "tab tab tab j", 80, 24,
		},
		"pairs": {"--draws 2000 --target funnel --sampler nuts", "D", 80, 24},
		"forest": {
			"--draws 200 --target gaussian(dim=20) --sampler exact", "6 S j", 80, 24,
		},
		"race":       {"--draws 5000 --step-size 0.1,2,6,50", "", 80, 24},
		"help":       {"--draws 5", "?", 80, 24},
		"tilted":     {"--draws 50 --target gaussian(rho=0.99) --sampler slice", "tab x", 80, 24},
		"divergence": {"--draws 51 --target funnel --sampler nuts", "tab x g g", 80, 24},
		"ensemble":   {"--draws 8 --target banana --sampler ensemble", "tab x", 80, 24},
		"walkers":    {"--draws 30 --sampler ensemble", "", 80, 24},
		"chains":     {"--draws 300 --target funnel --sampler nuts --chains 4", "7 j j", 120, 36},
		"too-small":  {"--draws 5", "", 30, 5},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("testdata", name+".txt")
			live(t, c.flags, flatOut, func(d *driver) {
				d.send(tea.WindowSizeMsg{Width: c.width, Height: c.height})
				d.press(c.keys)
				got := d.text() + "\n"
				if *update {
					_ = os.WriteFile(path, []byte(got), 0o600)
				}
				if want, err := os.ReadFile(path); err != nil || got != string(want) {
					d.t.Fatalf("the screen differs from %s (-update rewrites it):\n%s", path, got)
				}
				beyondASCII := func(r rune) bool { return r > '~' }
				if name == "ascii" && strings.ContainsFunc(got, beyondASCII) {
					d.t.Fatalf("not all ASCII:\n%s", got)
				}
			})
		})
	}
}

func TestOpeningSpeed(t *testing.T) {
	live(t, "", opening{}, func(d *driver) {
		d.wait(2 * time.Second)
		if d.record().Draws() < 5 || d.record().Draws() > 15 {
			t.Errorf("%d draws after 2 s", d.record().Draws())
		}
		d.wait(28 * time.Second)
		if d.record().Draws() < 8000 {
			t.Errorf("%d draws after 30 s", d.record().Draws())
		}
	})
}

func TestKeys(t *testing.T) {
	live(t, "--draws 2000", flatOut, func(d *driver) {
		d.expect("draws 2,000", "step size 2 ", "‖ paused")
		d.expect("(true 4)", "(true 2.83)", "step size 2 (small)")
		before := d.text()
		d.press("right right left left")
		if d.text() != before {
			t.Errorf("after two draws forward and two back:\n%s\nwas:\n%s", d.text(), before)
		}
		d.press("up up + [ [ [ [")
		d.expect("draws 2,000", "step size 6 ", "accepted - ")
		d.press("[ [ space") // slowly, so that the run cannot yet have converged
		d.wait(time.Second)
		d.expect("Step about right", "▶ 200 draws/s")
		d.press("] ]")
		d.expect("▶ 5,000 draws/s")
		d.press("space b")
		d.expect("draws 0 ", "Too few draws")
		d.press("r")
		d.expect("draws 0 ", "step size 6 ", "seed 1")
		d.press("f right")
		if x := d.record().Chains[0].Row(0)[0]; x < 25 {
			t.Errorf("f started at %v", x)
		}
		d.press("s gibbs enter up")
		d.expect("Gibbs has no step size")
		d.press("t funnel enter c c v")
		d.expect("Funnel · Gibbs · 4 chains", "Trace of y")
		d.press("/ x enter")
		d.expect("Trace of x")
	})
}

func TestAKeyEndsTheTuning(t *testing.T) {
	live(t, "--target normal", paused, func(d *driver) {
		d.press("right")
		d.expect("they tune the step size")
		d.press("up right")
		d.expect("are in no estimate.")
	})
}

func TestPausedMeansIdle(t *testing.T) {
	live(t, "--draws 100", flatOut, func(d *driver) {
		d.wait(time.Minute)
		select {
		case msg := <-d.messages:
			t.Errorf("a paused program woke for %T", msg)
		case <-time.After(time.Hour):
		}
	})
}

func TestEditorKeepsTheChainUntilAFormulaWorks(t *testing.T) {
	live(t, "--draws 50", flatOut, func(d *driver) {
		d.press("e 2x enter")
		d.expect("write 2*x", " ^")
		d.press("backspace backspace x*exp(-x) enter")
		d.expect("the density is negative")
		if d.record().Draws() != 50 {
			t.Errorf("the old run has %d draws", d.record().Draws())
		}
		d.press("tab 0:inf enter")
		d.expect("p(x) = x*exp(-x)", "(true 2)")
	})
}

func TestTheEditorPointsAtAFaultInAFormulaThatScrolls(t *testing.T) {
	live(t, "--draws 50", flatOut, func(d *driver) {
		d.press("e 2x" + strings.Repeat("+x^2", 40) + " enter")
		d.expect("write 2*x")
		cursor := d.View().Cursor
		line := []rune(strings.Split(d.text(), "\n")[cursor.Y])
		if fromCursor := string(line[cursor.X:]); !strings.HasPrefix(fromCursor, "x+x^2+") {
			t.Errorf("the cursor is before %s", fromCursor)
		}
	})
}

func TestAPickerPagesAndPutsAnExactMatchFirst(t *testing.T) {
	live(t, "--draws 5 --warmup 0 --target gaussian(dim=100)", flatOut, func(d *driver) {
		d.press("/ pgdown pgdown pgdown")
		d.expect("8 of 101") // with lp__
		d.press("x[10] enter")
		d.expect("Trace of x[10] ")
		d.press("/ nothing enter")
		d.expect("No variable matches nothing.", "Trace of x[10] ")
	})
}

func TestTheMenuOpensTheLessonUnderTheCursor(t *testing.T) {
	lessons := must(lesson.Builtin())
	lessons[0].About = "one\ntwo"
	for keys, want := range map[string]int{
		"down down":             2,
		"z backspace down down": 2,
		"z z esc down down":     2,
		"down left down":        2,
		"pgdown":                len(lessons) - 1,
		"hastings":              11,
		"5":                     4,
	} {
		synctest.Test(t, func(t *testing.T) {
			d := drive(t, must(NewCourse(courseOf(lessons), -1, Options{})), 120, 36)
			defer d.stop()
			d.expect("one two")
			d.press(keys + " enter")
			d.expect(lessons[want].Title + " · page 1")
		})
	}
}

func TestKeysThatChangeNothingStartNoEstimate(t *testing.T) {
	live(t, "--draws 100", flatOut, func(d *driver) {
		d.wait(time.Minute)
		for _, r := range "y/abc" {
			if _, cmd := d.Update(tea.KeyPressMsg{Code: r, Text: string(r)}); cmd != nil {
				t.Errorf("%c started work", r)
			}
		}
	})
}

func TestOnlyTheFirstFatalErrorIsKept(t *testing.T) {
	m := modelOf(t, "", paused)
	first := errors.New("first")
	m.Update(event.Fatal{Err: first})
	m.Update(event.Fatal{Err: errors.New("second")})
	if m.err.Error() != first.Error() {
		t.Errorf("the error is %q", m.err)
	}
}

func TestARacesSpeedStillRisesAfterAStepInWarmup(t *testing.T) {
	live(t, "--sampler metropolis,hmc", paused, func(d *driver) {
		d.press("right space")
		d.wait(8 * time.Second)
		// At the opening speed of 20 a second, it would have made 160.
		if spent := d.record().Tally().Evaluations; spent < 400 {
			t.Errorf("%d evaluations after 8 s", spent)
		}
	})
}

func TestARaceOfManyChainsHasTraces(t *testing.T) {
	live(t, "--draws 2000 --chains 9 --step-size 1,6", flatOut, func(d *driver) {
		isBraille := func(r rune) bool { return r > 0x2800 && r <= 0x28ff }
		if screen := d.text(); !strings.ContainsFunc(screen, isBraille) {
			t.Errorf("no line is drawn:\n%s", screen)
		}
	})
}

func TestSavingKeepsEveryDrawAndEveryFile(t *testing.T) {
	t.Chdir(t.TempDir())
	live(t, "--draws 100000", flatOut, func(d *driver) {
		d.press("w")
		d.expect("Saved 100,000 draws to mixwell-draws.csv")
		d.press("left w")
		d.expect("mixwell-draws-2.csv")
		d.press("p")
		d.expect("mixwell-trace.png")
		first := string(must(os.ReadFile("mixwell-draws.csv")))
		second := string(must(os.ReadFile("mixwell-draws-2.csv")))
		if lines := strings.Count(first, "\n"); lines != 100_001 {
			t.Errorf("the first file has %d lines", lines)
		}
		if !strings.HasPrefix(first, second) {
			t.Error("the second file has other draws than the first")
		}
		lastDraw := fmt.Sprint("1,99999,", d.detail().To[0], ",")
		if end := second[len(second)-100:]; !strings.Contains(end, lastDraw) {
			t.Errorf("the second file ends in %q", end)
		}
	})
	live(t, "--draws 6000000", flatOut, func(d *driver) {
		d.press("w")
		d.expect("Press w again")
	})
}

func watchOf(ctx context.Context, text string) *Model {
	options := chainfile.Options{Follow: true, Capacity: chainfile.WatchCapacity}
	options.AllStatistics = true
	files := chainfile.Open(ctx, []string{"-"}, strings.NewReader(text), options)
	return must(New(source.NewFiles(files, kde.Auto, false), view.Options{}, Options{}))
}

// awkwardTable has a good column, a constant, a discrete one, one with gaps,
// one far from zero, one that settles late, and one that is huge and has a wide name.
func awkwardTable(rows int) string {
	text := "good,zero,coin,gaps,far,late,界\n"
	for i := range rows {
		x := math.Sin(float64(i * i))
		gaps := x / float64(i%7)
		late := x + max(0, float64(rows/5-i))
		text += fmt.Sprintf("%g,0,%d,%g,%.3f,%g,%g\n", x, i%3/2, gaps, 1e9+x, late, x*1e308)
	}
	return text
}

func TestWatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := drive(t, watchOf(t.Context(), awkwardTable(1000)), 120, 36)
		defer d.stop()
		d.wait(5 * time.Second)
		d.expect("draws 1,000", "finished")
		d.expect("Trace of late", "suggested 20%", "late is still drifting")
		d.press("> > > > > <")
		d.expect("draws 800", "burn-in 20%")
		for name, want := range map[string]string{
			"zero": "constant", "coin": "discrete", "gaps": "non-finite", "far": "1000000001",
		} {
			d.press("/ " + name + " enter")
			d.expect(want)
		}
	})
}

var randomKeys = strings.Fields("up down left right right space [ r R f b z g h ? s t c C v V " +
	"I ( ) % T , . = P H A > > 2 backspace " +
	"tab tab x e / n N m j k pgdown < > enter esc ctrl+l " +
	"d a o i i { } } l L shift+left shift+up E 1 3 6 7 8 9 S B D y " +
	strings.Repeat("{", 40) + " " + strings.Repeat("}", 60))

var awkwardRuns = []string{
	"",
	"--target cauchy --start 1e150",
	"--target beta(a=0.1,b=0.1) --sampler mh",
	"--target funnel --sampler nuts --warmup 20 --chains 9",
	"--target normal(1e9,1e-5) --sampler slice --warmup 0",
	"--target gaussian(dim=30) --sampler tempering --warmup 0",
	"--density 1 --sampler hmc --warmup 30",
	"--step-size 1e-300",
	"--sampler hmc,gibbs --target donut --warmup 9",
	"--sampler metropolis,nuts,ensemble --target banana --warmup 0",
	"--target islands(n=100) --chains 9",
	"--target islands(n=2) --sampler exact",
	"--target donut --sampler walnuts --warmup 0 --start 3,0;0,3",
	"--model ../examples/regression.model --data ../examples/regression.csv --rows 1 --warmup 50",
	"--model ../examples/multilevel.model --data ../examples/plots.csv " +
		"--data ../examples/farms.csv --prior --warmup 20",
	"watch",
	"learn",
}

func randomModel(ctx context.Context, t *rapid.T) *Model {
	switch flags := rapid.SampledFrom(awkwardRuns).Draw(t, "run"); flags {
	case "watch":
		return watchOf(ctx, awkwardTable(rapid.IntRange(2, 200).Draw(t, "rows")))
	case "learn":
		lessons := must(lesson.Builtin())
		first := rapid.IntRange(-1, len(lessons)-1).Draw(t, "lesson")
		return must(NewCourse(courseOf(lessons), first, Options{}))
	default:
		return modelOf(t, flags, opening{pace: source.Options{Speed: 200}})
	}
}

// randomSize favours sizes near the least that is drawn, since rapid favours small numbers.
func randomSize(t *rapid.T) tea.WindowSizeMsg {
	return tea.WindowSizeMsg{
		Width:  (rapid.IntRange(0, 200).Draw(t, "width") + 38) % 201,
		Height: (rapid.IntRange(0, 60).Draw(t, "height") + 12) % 61,
	}
}

func TestNoSizeOrKeysBreakTheScreen(t *testing.T) {
	profiles := []colorprofile.Profile{colorprofile.ASCII, colorprofile.ANSI, colorprofile.ANSI256}
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			ctx, cancel := context.WithCancel(context.Background())
			defer cancel()
			d := drive(t, randomModel(ctx, t), 80, 24)
			defer d.stop()
			d.send(tea.ColorProfileMsg{Profile: rapid.SampledFrom(profiles).Draw(t, "colours")})
			if rapid.Bool().Draw(t, "pixels") {
				d.answerAs(tea.ImageProtocolKitty)
			}
			for range 40 {
				if rapid.IntRange(0, 4).Draw(t, "resize") == 0 {
					d.send(randomSize(t))
				}
				d.press(rapid.SampledFrom(randomKeys).Draw(t, "key"))
				if rapid.IntRange(0, 2).Draw(t, "mouse") == 0 {
					d.useMouseAtRandom(t)
				}
				d.wait(40 * time.Millisecond)
				d.expectToFit()
			}
		})
	})
}

func (d *driver) useMouseAtRandom(t *rapid.T) {
	// rapid favours small numbers, so a large one is wrapped round to spread the cells evenly.
	cell := func() image.Point {
		n := rapid.IntRange(0, 1000).Draw(t, "cell") * 7919
		return image.Pt(n%(d.screen.Width+1), n/211%(d.screen.Height+1))
	}
	switch rapid.IntRange(0, 3).Draw(t, "gesture") {
	case 0:
		d.drag(cell())
	case 1:
		d.drag(cell(), cell(), cell())
	case 2:
		d.turnWheel(cell(), tea.MouseWheelUp)
	default:
		d.turnWheel(cell(), tea.MouseWheelDown)
	}
}

func (d *driver) expectToFit() {
	width, height := d.screen.Width, d.screen.Height
	for _, tile := range d.View().Images {
		if tile.X < 0 || tile.X+tile.Width > width || tile.Y+tile.Height >= height {
			d.t.Fatalf("an image at %d, %d overflows %d×%d", tile.X, tile.Y, width, height)
		}
	}
	for row, line := range strings.Split(d.View().Content, "\n") {
		if line != "" && (row >= height || ansi.StringWidth(line) > width) {
			d.t.Fatalf("row %d overflows %d×%d: %s", row, width, height, line)
		}
	}
}

func TestASamplerThatCannotRunIsMarkedAndRefusedWithoutAFlag(t *testing.T) {
	live(t, "--density exp(-x^4) --draws 5", flatOut, func(d *driver) {
		d.press("s e x a")
		d.expect("cannot run here")
		d.press("enter")
		d.expect("exact: ")
		if strings.Contains(d.text(), "--sampler") {
			t.Error(d.text())
		}
	})
}

func TestRanksSayHowManyWalkersTheyShow(t *testing.T) {
	live(t, "--sampler ensemble --draws 200", flatOut, func(d *driver) {
		d.send(event.ShowView{Name: "mixing"})
		d.wait(time.Second)
		d.expect("Ranks, 8 of 32 walkers")
	})
}
