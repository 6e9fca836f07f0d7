package ui

import (
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mixwell/internal/draws"
	"mixwell/sampler/diag"
	"mixwell/ui/lesson"
	"mixwell/ui/plot"
)

func (d *driver) values(v int) []float64 {
	return slices.Concat(d.record().Select(draws.AfterWarmup).Values(v, nil)...)
}

func (d *driver) summary() *diag.Summary {
	return &d.source.Snapshot().Report.Variables[d.focus().Variable]
}

func near(x, want, within float64) bool { return math.Abs(x-want) <= within }

// takeLesson runs a test on a lesson at 80×24, with its progress in a file.
func takeLesson(t *testing.T, l *lesson.Lesson, progressPath string, test func(d *driver)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		course := lesson.NewCourse([]*lesson.Lesson{l}, lesson.OpenProgress(progressPath))
		d := drive(t, must(NewCourse(course, 0, Options{})), 80, 24)
		defer d.stop()
		test(d)
	})
}

func newProgressPath(t *testing.T) string {
	return filepath.Join(t.TempDir(), "state", "lessons.json")
}

// scene returns the screen above the lesson's text, once any move has been played.
func (d *driver) scene() string {
	d.wait(2 * time.Second)
	above, _, _ := strings.Cut(d.text(), " · page ")
	return above[:strings.LastIndex(above, "\n")]
}

// TestLessons goes through each lesson at 80×24, and checks its words against its screen.
func TestLessons(t *testing.T) {
	for _, l := range must(lesson.Builtin()) {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			if len(pageChecks[l.Name]) != len(l.Pages) {
				t.Fatalf("%d pages, but checks for %d", len(l.Pages), len(pageChecks[l.Name]))
			}
			if err := l.Check(); err != nil {
				t.Fatal(err)
			}
			var explained []string
			takeLesson(t, l, newProgressPath(t), func(d *driver) {
				for p, page := range l.Pages {
					explained = append(explained, checkPage(t, d, page, pageChecks[l.Name][p]))
					d.press("n")
				}
				d.expect("Lessons", "✓ 1 "+l.Title)
			})
			takeLesson(t, l, newProgressPath(t), func(d *driver) {
				for p := range l.Pages {
					d.scene()
					d.press(wandering + " n")
					if got := wordsOf(d.scene()); got != wordsOf(explained[p]) {
						t.Errorf(
							"after wandering, page %d has\n%s\nand not\n%s",
							p+1,
							d.scene(),
							explained[p],
						)
					}
					d.press("n")
				}
			})
		})
	}
}

// wandering is what a learner may do before asking for the explanation, which must still be true.
const wandering = "right right right right right up right H > x z tab } v"

var notWords = regexp.MustCompile(`(?m)^│[^\pL\n]*$|^╰.*|[^\pL\d.%\n]+|\n`)

// wordsOf keeps the words and figures of a screen, but not the rows that are only picture.
// Trails and axes depend on which draws were seen on the way.
func wordsOf(screen string) string {
	return strings.Join(strings.Fields(notWords.ReplaceAllString(screen, " ")), " ")
}

var anyFigure = regexp.MustCompile(`\d[\d.,]*`)

// checkPage answers a page, meets any goal, and tests the explanation. It returns that scene.
func checkPage(t *testing.T, d *driver, page lesson.Page, check pageCheck) (scene string) {
	t.Helper()
	if page.Warnings != nil || page.Choices == nil && page.Number == nil && page.Goal == nil {
		t.Errorf("the page has warnings, or nothing to do: %+v", page)
	}
	expectPictureFirst(t, d)
	isRight := func(c lesson.Choice) bool { return c.IsRight }
	if i := slices.IndexFunc(page.Choices, isRight); i >= 0 {
		d.press(string(rune('1' + i)))
	}
	if page.Goal != nil {
		d.press("space")
		d.wait(5 * time.Second)
		d.expect("✗ Missed")
	}
	d.press(check.keys)
	d.wait(5 * time.Second)
	expectPictureFirst(t, d)
	d.press("n")
	scene = d.scene()
	expectPictureFirst(t, d)
	if !strings.Contains(d.text(), "\n ✓ ") {
		t.Errorf("the right answer gets no tick:\n%s", d.text())
	}
	if number := page.Number; number != nil && !number.Between.Contains(check.measure(d)) {
		t.Errorf("the scene gives %g, and the page wants %v", check.measure(d), number.Between)
	}

	unchecked := page.Explain
	for _, c := range check.claims {
		if !strings.Contains(unchecked, c.phrase) || !c.holds(d) {
			t.Errorf("%q is not said, or is not so:\n%s", c.phrase, d.text())
		}
		unchecked = strings.Replace(unchecked, c.phrase, "", 1)
	}
	if figure := anyFigure.FindString(unchecked); figure != "" {
		t.Errorf("nothing checks the figure %s:\n%s", figure, d.text())
	}
	return scene
}

// expectPictureFirst checks that the text fits, and that the picture is larger than any of it.
func expectPictureFirst(t *testing.T, d *driver) {
	t.Helper()
	scene := d.scene()
	_, underTitle, _ := strings.Cut(scene, "\n")
	if strings.Contains(d.text(), "scroll") || strings.Contains(underTitle, "… │") {
		t.Errorf("the page does not fit the screen:\n%s", d.text())
	}
	panels := map[plot.Rect]bool{} // whether each has a figure
	for _, area := range d.screen.frame.Areas {
		r := area.Panel
		panels[plot.Rect{X: r.Min.X, Y: r.Min.Y, W: r.Dx(), H: r.Dy()}] = !area.Plot.Empty()
	}
	picture, largestText := 0, 0
	for r, hasFigure := range panels {
		if hasFigure {
			picture += r.W * r.H
		} else {
			largestText = max(largestText, r.W*r.H)
		}
	}
	if picture <= largestText {
		t.Errorf("the picture has %d cells, and some text %d:\n%s", picture, largestText, d.text())
	}
}
