package lesson_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mixwell/ui/lesson"
)

func TestMistakesGetTheirLine(t *testing.T) {
	const head = "title: Mine\npages:\n  - say: Hello\n    scene:\n"
	cases := []struct{ text, want string }{
		{head + "      seed: 1\n      target: gama", "line 6: target: unknown target"},
		{head + "      step-size: -1", "line 5: step-size: must be a positive"},
		{
			head + "      stepsize: 1",
			`line 5: unknown key in a scene "stepsize": did you mean step-size?`,
		},
		{head + "      data: /etc/passwd", "line 5: unknown key"},
		{head + "      out: a.csv", "line 5: unknown key"},
		{head + "      view: jiont", "line 5: view: unknown view"},
		{head + "      var: y", "line 5: var: unknown variable"},
		{head + "      leapfrog: 5", "line 5: leapfrog: it goes with"},
		{head + "      model: a.model", "line 5: model:"},
		{head + "      target: beta\n      model: param a", "line 6: model: give only one"},
		{
			head + "      model: |\n        param a\n        logp += 2a",
			"line 7: model: an operator is missing",
		},
		{head + "      at: [1]", "line 5: expected one value"},
		{head + "      model-text: param a", "line 5: unknown key"},
		{head + "      worked: maybe", "line 5: must be true or false"},
		{head + "      seed: 1\n    then: {view: jiont}", "line 6: view: unknown view"},
		{head + "      seed: 1\n    choices: [a, b]", "line 6: mark at least one choice"},
		{head + "      seed: 1\n    number: {right: a}", "line 6: a number needs its right range"},
		{
			head + "      seed: 1\n    number: {between: '1:2'}",
			"line 3: an answer needs its question",
		},
		{head + "      seed: 1\n    goal: {ess: 5}", "line 3: a goal needs a scene with draws"},
		{
			head + "      draws: 9\n    goal: {accepted: '30:50'}",
			"line 6: must be shares from 0 to 1",
		},
		{"title: a\nfigures: draws, rhat", "line 2: unknown figure"},
		{head + "      draws: 9\n    goal: {rhat: 0.9}", "line 6: must be over 1"},
		{
			head + "      draws: 9\n      sampler: gibbs\n    goal: {accepted: '30%:50%'}",
			`line 7: the goal asks for "accepted", which gibbs does not report`,
		},
		{head + "      {step-size: 0.1,6}", "a value with a comma needs quotes"},
		{"title: a\npages:\n\t- say: b", "indent with spaces, not tabs"},
		{"title: a\ntitle: b", "line 2: title is given twice"},
		{"title: a\npages:\n  - say: one: two", "line 3:"},
		{"title: a", "at least one page"},
	}
	for _, c := range cases {
		text, want := c.text, c.want
		path := filepath.Join(t.TempDir(), "mine.yaml")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := lesson.Load(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("title: \"a\\e[31m\"\npages:\n  - scene: &s {at: 3, worked: true}\n" +
		"    say: >\n      b\n  - scene: *s\n")
	f.Add("title: a\npages:\n  - scene: {sampler: 'mh,hmc', start: 'x=1,2', bounds: '0:pi',\n" +
		"      changes: '5:step-size=2', leapfrog: 3}\n")
	f.Add("title: a\npages:\n  - {scene: {draws: 9, start: '1;2'}, then: {rows: 2}, predict: b,\n" +
		"     choices: [c, {say: d, right: yes}], goal: {ess: 3, accepted: '0.1:'}}\n" +
		"  - {predict: e, number: {between: '1:2', too-low: f}, try: g}\n")
	f.Fuzz(func(t *testing.T, text string) {
		l, err := lesson.Parse(text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Errorf("an error has no line: %v", err)
			}
			return
		}
		const withAnswers = true
		if strings.Contains(strings.Join(l.Handout(withAnswers), ""), "\x1b") {
			t.Errorf("an escape code was let through: %+v", l)
		}
	})
}
