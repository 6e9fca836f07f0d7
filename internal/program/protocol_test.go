package program

import (
	"math"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/words"
)

func TestSpellingsOfAnAnswer(t *testing.T) {
	none := []float64{math.Inf(-1), 0, 0}
	for line, want := range map[string][]float64{
		"-1.5\n":                  {-1.5},
		" -1.5E+02 \r\n":          {-150},
		"[1] -1.5\n":              {-1.5},
		"[1]\n":                   {1},
		"[1] -1.5  2.0 -3.0\n":    {-1.5, 2, -3},
		"-1.5,2,-3\n":             {-1.5, 2, -3},
		"(-1.5, [2.0, -3.0])\n":   {-1.5, 2, -3},
		"[1] [2, -3]\n":           {1, 2, -3},
		"-1 [np.float64(2.0), 3]": {-1, 2, 3},
		"-inf\n":                  none,
		"[1] -Inf\n":              none,
		"-Infinity\n":             none,
		"-inf nan -nan\n":         none,
		"-1e999\n":                none,
	} {
		got, err := parseAnswer([]byte(line), nil, 2, len(want))
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %v, %v", line, got, err)
		}
	}
}

func TestAnswersThatAreRefused(t *testing.T) {
	for line, want := range map[string]string{
		"nan":        "answer -inf where",
		"[1] NA":     "answer -inf where",
		"-1 NaN 2":   "not a number",
		"inf":        "infinite density",
		"":           "no number",
		"None":       `"None", which is not a number`,
		"x = 3":      "standard error",
		"1 2":        "it takes 1, or 3 with the gradient",
		"\x1b[2Jboo": `"?[2Jboo"`,
	} {
		_, err := parseAnswer([]byte(line+"\n"), nil, 2, anyCount)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", line, err)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add("[1] -1.5 2 3\r\n", 0.1, 5e-324)
	f.Add("-inf", -1e308, 1.0/3)
	f.Fuzz(func(t *testing.T, line string, a, b float64) {
		answer, err := parseAnswer([]byte(line), nil, 2, 3)
		if err != nil && err.Error() != words.Plain(err.Error()) {
			t.Errorf("the error is not safe to print: %q", err)
		}
		if err == nil && (len(answer) != 3 || slices.ContainsFunc(answer, math.IsNaN)) {
			t.Errorf("%q gives %v", line, answer)
		}

		// Numbers must come back exactly as they went out.
		sent := []float64{0, a, b}
		back, err := parseAnswer(appendPoint(nil, sent), nil, 2, 3)
		if !math.IsNaN(a) && !math.IsNaN(b) && !slices.Equal(back, sent) {
			t.Errorf("%v comes back as %v, %v", sent, back, err)
		}
	})
}
