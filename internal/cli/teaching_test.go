package cli_test

import (
	"image"
	"image/draw"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mixwell/ui/lesson"
)

func filmOf(t *testing.T, flags string) *gif.GIF {
	t.Helper()
	path := filepath.Join(t.TempDir(), "film.GIF")
	succeed(t, "", split("plot --seed 1 "+flags, "--out", path)...)
	film, err := gif.DecodeAll(strings.NewReader(readFile(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	return film
}

func secondsOf(film *gif.GIF) (seconds float64) {
	for _, delay := range film.Delay {
		seconds += float64(delay) / 100
	}
	return seconds
}

func TestTheOriginalAnimationHasAFrameForEachDraw(t *testing.T) {
	t.Parallel()
	film := filmOf(t, "--draws 100 --bandwidth scott")
	if len(film.Image) != 100 || film.Delay[0] != 10 || film.LoopCount != 0 {
		t.Errorf("%d frames, the first of %d hundredths", len(film.Image), film.Delay[0])
	}

	// The trace grows to the right, across the left half.
	seen := image.NewRGBA(film.Image[0].Rect)
	var ends []int
	for i, frame := range film.Image {
		draw.Draw(seen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		if i%33 == 0 {
			ends = append(ends, lastOrangeColumn(seen))
		}
	}
	if !slices.IsSorted(ends) || ends[3]-ends[0] < seen.Rect.Dx()/3 {
		t.Errorf("the trace ends at the columns %v", ends)
	}
}

func lastOrangeColumn(picture *image.RGBA) (last int) {
	for x := range picture.Rect.Dx() / 2 {
		for y := range picture.Rect.Dy() {
			if c := picture.RGBAAt(x, y); c.R > 200 && c.B < 80 {
				last = x
			}
		}
	}
	return last
}

func TestEveryKindOfSceneCanBeFilmed(t *testing.T) {
	t.Parallel()
	const (
		small = " --size 4x3in"
		coin  = "--model-text 'param p; p ~ beta(2, 2); [1, 0, 1] ~ bernoulli(p)' "
	)
	for flags, least := range map[string]int{ // frames
		"--target islands --draws 4 --worked":                                     30,
		"--target donut --sampler nuts --view stage --draws 3 --hide-truth":       25,
		"--target donut --sampler metropolis,hmc --view joint --draws 12":         25,
		"--view mixing --pane autocorrelation --draws 200 --speed 100":            10,
		"--target banana --sampler ensemble --view joint --draws 2 --xlim x=-1:1": 10,
		coin + "--view bayes":     4,
		"--draws 300 --speed max": 1,
		"--draws 1 --view table":  1,
	} {
		if film := filmOf(t, flags+small); len(film.Image) < least {
			t.Errorf("%s: only %d frames", flags, len(film.Image))
		}
	}
	if seconds := secondsOf(filmOf(t, "--draws 100000"+small)); seconds < 12 || seconds > 14.1 {
		t.Errorf("a long run lasts %g s, with its rest", seconds)
	}
}

func TestWhatTheScenesRefuse(t *testing.T) {
	t.Parallel()
	out := " --out " + filepath.Join(t.TempDir(), "a.gif")
	for line, want := range map[string]string{
		"plot --speed 1 --draws 100" + out:                             "the limit is a minute",
		"plot --speed 2":                                               "needs --out NAME.gif",
		"plot --pane nothing --draws 3" + out:                          "has no pane nothing",
		"plot --size 20x20in --view stage --speed 2 --draws 100" + out: "a billion pixels",
		"--target islands --sampler nuts":                              "try metropolis or exact",
		"--target islands --step-size 2":                               "always tries a neighbour",
		"--target islands --start 2.5":                                 "from 1 to 10",
		"--target islands --start 3;2.5":                               "from 1 to 10",
		"--target islands(n=101)":                                      "from 2 to 100",
		"--start 1;2 --chains 3":                                       "2 starts for 3 chains",
		"--start 1;;2":                                                 "must be a finite number",
		"--start 1;-2":                                                 "outside the bounds",
		"--view bayes":                                                 "needs a --model with data",
		"--view islands":                                               "needs --target islands",
		"compare --step-size 1,2 --view mixing":                        "unknown view",
		"learn --record --no-answers":                                  "only one",
	} {
		mixwell("", split(line)...).expect(t, statusUsage, want)
	}
}

func TestEachChainHasItsOwnStart(t *testing.T) {
	t.Parallel()
	const tiny = "sample --target banana --step-size 1e-9 --warmup 0 --draws 1 --seed 1 --start "
	rows := records(t, succeed(t, "", split(tiny+"'x=-2,y=-1; 2,3 ;x=0.5;'")...).stdout)
	var starts []float64
	for _, row := range rows {
		starts = append(starts, parseNumber(t, row["x"]), parseNumber(t, row["y"]))
	}
	isNear := func(got, want float64) bool { return got > want-1e-6 && got < want+1e-6 }
	if len(starts) != 6 || !slices.EqualFunc(starts[:5], []float64{-2, -1, 2, 3, 0.5}, isNear) {
		t.Errorf("the chains began at %v", starts)
	}
}

func TestIslandsConvergeInEveryCommand(t *testing.T) {
	t.Parallel()
	for _, seed := range []string{"1", "2", "3"} {
		made := succeed(t, "", split("sample --target islands --seed "+seed)...)
		made.expect(t, statusOK, "Converged")
		succeed(t, made.stdout, "summary", "--check", "-")
	}
	const spoilt = "sample --target islands --mistake drop-rejections --seed 1"
	succeed(t, "", split(spoilt)...).expect(t, statusOK, "are wrong")
}

func TestHomeworkHasEveryCommandAndNoAnswer(t *testing.T) {
	t.Parallel()
	lessons, err := lesson.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for _, l := range lessons {
		homework := succeed(t, "", "learn", l.Name, "--no-answers").stdout
		withAnswers := squeezed(succeed(t, "", "learn", l.Name).stdout)
		for i, page := range l.Pages {
			explanation := squeezed(page.Explain)
			if strings.Contains(squeezed(homework), explanation) {
				t.Errorf("%s, page %d: the homework gives the explanation", l.Name, i+1)
			}
			if !strings.Contains(withAnswers, explanation) {
				t.Errorf("%s, page %d: the handout lacks the explanation", l.Name, i+1)
			}
		}
		commands := 0
		for line := range strings.SplitSeq(homework, "\n") {
			if flags, isCommand := strings.CutPrefix(line, "  mixwell "); isCommand {
				commands++
				succeed(t, "", split(flags, "--draws", "50")...)
			}
		}
		if commands != len(l.Pages) || strings.Contains(homework, "Answer:") {
			t.Errorf("%s has %d commands:\n%s", l.Name, commands, homework)
		}
	}
}

func TestASettingThatCannotApplyIsReported(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "mine.yaml")
	for scene, want := range map[string]string{
		"sampler: gibbs, step-size: 3":                "step-size: gibbs has no step size",
		"step-size: '1,2', worked: true":              "worked: a race has no worked step",
		"step-size: '1,2', view: mixing":              "view: a race has no mixing view",
		"draws: 10, at: 20":                           "at: the scene ends at 10",
		"draws: 10, changes: '20:step-size=1'":        "changes: one comes after the last draw",
		"warmup: 0, step-size: auto":                  "step-size: there is no warm-up",
		"warmup: 0, target-accept: 0.3":               "target-accept: there is no warm-up",
		"warmup: 10, tune: 5, step-size: 1":           "tune: there is nothing to tune",
		"sampler: exact, start: 3":                    "start: no draw of exact depends on it",
		"target: islands, bandwidth: 2":               "bandwidth: visits are counted",
		"density: exp(-x*x-y*y-z*z), hide-truth: yes": "hide-truth: no true curve",
		"sampler: 'gibbs,metropolis', step-size: 3":   "",
		"sampler: 'hmc,metropolis', warmup: 0":        "",
	} {
		text := "title: Mine\npages:\n  - say: Hello\n    scene: {" + scene + "}\n"
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		warnings := succeed(t, "", "learn", path).stderr
		if want == "" && warnings != "" ||
			want != "" && !strings.Contains(warnings, "line 4: "+want) {
			t.Errorf("%s: %q, want %q", scene, warnings, want)
		}
	}
}

func TestASamplerThatIsBrokenOnPurposeIsNeverPraised(t *testing.T) {
	t.Parallel()
	for _, draws := range []string{"150", "200", "300", "1000"} {
		flags := "--seed 1 --step-size 20 --mistake drop-rejections --draws " + draws
		if frame := succeed(t, "", split(flags)...).stdout; strings.Contains(frame, "Converged") {
			t.Errorf("after %s draws:\n%s", draws, frame)
		}
	}
}
