package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mixwell/internal/config"
	"mixwell/internal/config/configtest"
	"mixwell/internal/run"
	"mixwell/ui/lesson"
)

const quiz = `title: Quiz
pages:
  - scene: {draws: 100}
    predict: Which?
    choices:
      - {say: this one, right: true, reply: Well chosen.}
      - that one
    try: Have a go.
    explain: Because.
  - scene: {draws: 100}
    predict: How many?
    number: {between: "900:1100", too-low: Think bigger., too-high: Think smaller.}
  - scene: {step-size: 0.5, draws: 5000, speed: max}
    goal: {ess: 500}
    explain: Take longer steps.
`

func lessonOf(text string) *lesson.Lesson {
	l := must(lesson.Parse(text))
	if err := l.Check(); err != nil {
		panic(err)
	}
	return l
}

func recordAt(path string, l *lesson.Lesson) string {
	return strings.Join(lesson.OpenProgress(path).Record([]*lesson.Lesson{l}), "\n")
}

func TestEachAnswerGetsItsOwnResponse(t *testing.T) {
	for keys, want := range map[string]string{
		"1 n":                              "✓ Well chosen.",
		"1 2 n":                            "✗ You said: that one. It is: this one.",
		"n n 1,000 enter n":                "✓ 1,000 is close enough.",
		"n n 1,5 n":                        "✗ 1,5 is too low. Think bigger.",
		"n n 2000 enter n":                 "✗ 2000 is too high. Think smaller.",
		"n n 9509 enter backspace enter n": "✓ 950 is close enough.",
		"n n 1.2.3 n":                      `"1.2.3" is not a number`,
	} {
		takeLesson(t, lessonOf(quiz), newProgressPath(t), func(d *driver) {
			d.expectNo("Have a go")
			d.press(keys)
			d.expect(want)
		})
	}
	takeLesson(t, lessonOf(quiz), newProgressPath(t), func(d *driver) {
		d.drag(d.find("that one"))
		d.expect("You say  that one", "Have a go")
		d.expectNo("Because")
	})
}

func TestAShareMayBeTypedInAnyForm(t *testing.T) {
	for _, rightAnswers := range []string{`between: "0.6:0.7"`, `between: "60%:70%"`} {
		l := lessonOf("title: a\npages:\n  - {predict: b, number: {" + rightAnswers + "}}")
		for typed, want := range map[string]string{
			"0.67": "is close enough", "2/3": "is close enough", "67%": "is close enough",
			"1/2": "is too low", "0.67%": "is too low", "80%": "is too high", "1/0": "not a number",
		} {
			takeLesson(t, l, newProgressPath(t), func(d *driver) {
				d.press(typed + " n")
				d.expect(want)
			})
		}
	}
}

func TestAPredictionIsMadeBeforeTheResultIsSeen(t *testing.T) {
	for keys, want := range map[string]string{
		"2 right 1 n":      "that one (wrong)",
		"2 right left 1 n": "that one (wrong)",
		"2 H 1":            "that one (wrong)",
		"2 up 1 n":         "this one (right)",
		"right 1 n":        "this one (right, after seeing the result)",
		"n":                "0 of 3 pages done",
		"n n 950 right n":  "950 (right)",
	} {
		l, path := lessonOf(quiz), newProgressPath(t)
		takeLesson(t, l, path, func(d *driver) {
			d.expectNo("true 4") // the figures might give the answer away
			for key := range strings.FieldsSeq(keys) {
				d.press(key)
				d.wait(time.Second)
			}
			d.expect("draws")
		})
		if record := recordAt(path, l); !strings.Contains(record, want) {
			t.Errorf("after %s, the record lacks %q:\n%s", keys, want, record)
		}
	}
}

func TestALessonOpensWhereItWasLeft(t *testing.T) {
	l, path := lessonOf(quiz), newProgressPath(t)
	takeLesson(t, l, path, func(d *driver) { d.press("1 n") })
	takeLesson(t, l, path, func(d *driver) {
		d.expect("page 2 of 3")
		d.press("n n up up up up up up up space")
		d.expect("✓ Met")
	})
	takeLesson(t, l, path, func(d *driver) {
		d.press("n")
		d.expect("You met the goal before: ESS 801")
	})
}

func TestASceneReachesItsEndHoweverItIsBegun(t *testing.T) {
	l := lessonOf(`title: a
figures: draws, ess
pages:
  - scene: {target: donut, view: stage, draws: 3000}
`)
	for keys, seconds := range map[string]time.Duration{
		"space": 25, "right right space": 25, "space ]": 9,
	} {
		takeLesson(t, l, newProgressPath(t), func(d *driver) {
			d.press(keys)
			d.wait(seconds * time.Second)
			d.expect("draws 3,000   x: ESS")
			d.expectNo("R-hat")
		})
	}
}

func TestAGoalIsCheckedByTheRun(t *testing.T) {
	const toGoal, longerSteps = "n n n n ", "up up up up up up up "
	for keys, want := range map[string]string{
		"":                        "Reach ESS 500 within 5,000 draws.",
		"space":                   "✗ Missed: ESS 46 in 5,000 draws.",
		longerSteps + "space":     "✓ Met:   ESS 801 in 5,000 draws.",
		longerSteps + "c c space": "Too many: C runs fewer chains",
		"space up":                "Press r to run afresh",
		"s exact enter space":     "This goal is for metropolis",
		"t normal enter space":    "That is another density",
	} {
		takeLesson(t, lessonOf(quiz), newProgressPath(t), func(d *driver) {
			d.press(toGoal + keys)
			d.wait(time.Second)
			d.expect(want)
		})
	}
}

func TestTheRecordRepeatsTheLearnersRun(t *testing.T) {
	l, path := lessonOf(quiz), newProgressPath(t)
	var made []float64
	takeLesson(t, l, path, func(d *driver) {
		d.press("2 n N 1 n n n N 1000 n n right right right up up up up up up up space")
		d.expect("✓ Met")
		made = d.values(0)
		d.press("n n")
		d.expect("✓ 1 Quiz")
	})
	record := recordAt(path, l)
	for _, want := range []string{
		"3 of 3 pages done, 0 of 2 predictions right",
		"First answer: that one (wrong)", // the first to be explained stands
		"First answer: 1000 (right, after seeing the result)",
		"Met: ESS ",
	} {
		if !strings.Contains(record, want) {
			t.Errorf("the record lacks %q:\n%s", want, record)
		}
	}
	flags := record[strings.LastIndex(record, "Run: mixwell ")+len("Run: mixwell "):]
	plan := must(run.NewPlan(configtest.Spec(t, flags), config.ToWatch))
	again := must(run.NewSession(plan))
	if err := again.RunTo(plan.Warmup + plan.Draws); err != nil {
		t.Fatal(err)
	}
	if last := again.Details[0].To[0]; again.Len() != len(made) || last != made[len(made)-1] {
		t.Errorf("%s ends at %g after %d draws", flags, last, again.Len())
	}

	// A page whose question has been rewritten is to be done again.
	edited := lessonOf(strings.Replace(quiz, "Which?", "Which now?", 1))
	if record := recordAt(path, edited); !strings.Contains(record, "2 of 3 pages done") {
		t.Errorf("after an edit:\n%s", record)
	}
}

func TestTwoScreensKeepEachOthersWork(t *testing.T) {
	path := newProgressPath(t)
	first, second := lessonOf(quiz), lessonOf(strings.Replace(quiz, "Quiz", "Other", 1))
	openedEarly := lesson.OpenProgress(path)
	takeLesson(t, first, path, func(d *driver) { d.press("1 n") })
	course := lesson.NewCourse([]*lesson.Lesson{second}, openedEarly)
	m := must(NewCourse(course, 0, Options{}))
	m.Recap()
	if recordAt(path, first) == "" || recordAt(path, second) == "" {
		t.Errorf("one is lost:\n%s", must(os.ReadFile(path)))
	}
}

func TestABadStateFileStopsNothing(t *testing.T) {
	l := lessonOf(quiz)
	for _, damage := range []string{
		"", "\x00\xff", `{"version": 1, "lessons": {"file: Quiz": {"pages": 3}}}`, "null", "[]",
		`{"version": 1, "lessons": {"file: Quiz": {"title": "a`,
	} {
		path := filepath.Join(t.TempDir(), "lessons.json")
		if err := os.WriteFile(path, []byte(damage), 0o600); err != nil {
			t.Fatal(err)
		}
		takeLesson(t, l, path, func(d *driver) {
			d.press("1 n")
			d.expect("Well chosen")
		})
		setAside := string(must(os.ReadFile(path + ".damaged")))
		if !strings.Contains(recordAt(path, l), "this one (right)") || setAside != damage {
			t.Errorf("after %q, the record is %q", damage, recordAt(path, l))
		}
	}

	folder := t.TempDir()
	later := filepath.Join(folder, "later.json")
	const ofLaterVersion = `{"version": 2, "lessons": []}`
	if err := os.WriteFile(later, []byte(ofLaterVersion), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, unwritable := range []string{"", folder, later, filepath.Join(later, "under-a-file")} {
		takeLesson(t, l, unwritable, func(d *driver) {
			d.press("1 n")
			d.expect("Well chosen", "cannot be saved")
			if recap := d.Recap(); !strings.Contains(recap, "answer: this one (right)") {
				t.Errorf("with %q, the work is lost:\n%s", unwritable, recap)
			}
		})
	}
	if string(must(os.ReadFile(later))) != ofLaterVersion {
		t.Error("a later version's file was overwritten")
	}
}

func TestAPageWithNoSceneHasOnlyItsText(t *testing.T) {
	const text = `title: Words
pages:
  - say: Welcome.
  - scene: {target: donut, sampler: gibbs, step-size: 2}
  - try: Press space again.
  - say: Goodbye.
`
	takeLesson(t, lessonOf(text), newProgressPath(t), func(d *driver) {
		d.press("space right tab x H")
		d.expect("Welcome.")
		d.expectNo("Gamma")
		d.expectNo("draws")
		d.press("n")
		d.expect("Donut", "! line 4: step-size: gibbs has no step size, so this has no effect")
		d.press("n")
		d.expect("Donut", "Press space again.")
		d.press("n")
		d.expectNo("Donut")
	})
}

// The files are the lessons of the first release, as it had them.
func TestReleasedLessonsOpenUnchanged(t *testing.T) {
	paths := must(filepath.Glob("testdata/lessons-1/*.yaml"))
	if len(paths) == 0 {
		t.Fatal("there are no files")
	}
	for _, path := range paths {
		l := must(lesson.Load(path))
		takeLesson(t, l, newProgressPath(t), func(d *driver) {
			for _, page := range l.Pages {
				for _, text := range []string{page.Say + " Predict " + page.Predict, page.Explain} {
					if shown := wordsOf(d.text()); !strings.Contains(shown, wordsOf(text)) {
						t.Errorf("%s lacks %q:\n%s", path, text, d.text())
					}
					d.press("n")
				}
			}
		})
		if slices.ContainsFunc(l.Pages, func(p lesson.Page) bool { return p.Warnings != nil }) {
			t.Errorf("%s has warnings", path)
		}
	}
}
