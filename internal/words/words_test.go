package words_test

import (
	"math"
	"testing"

	"mixwell/internal/words"
)

func TestWords(t *testing.T) {
	for _, c := range [][2]string{
		{words.Beside(1e9+0.314, 2), "1000000000.31"}, {words.Beside(-0.001, 2), "0.00"}, {words.Beside(3.14159e-20, 1e-20), "3.14e-20"},
		{words.Trimmed(4, 2.8), "4"}, {words.Trimmed(400, 2000), "400"}, {words.Number(1234567, 2), "1.2e6"}, {words.Number(math.NaN(), 2), "-"},
		{words.Rhat(1.0101), "1.011"}, {words.Percent(0.9999), ">99.9%"}, {words.Percent(0.004), "0.4%"}, {words.Duration(7200), "2 h"},
		{words.Plain("a\x1b[0m\u009b\u202e\n"), "a?[0m?? "}, {words.Quoted("it's $(x)"), `'it'\''s $(x)'`}, {words.Quoted("x=1,y=2"), "x=1,y=2"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestASmallEstimateIsNotShownAsZero(t *testing.T) {
	for _, c := range []struct {
		x, scale float64
		want     string
	}{
		{0.0072, 300, "0.0072"},
		{-0.0072, 3, "-0.0072"},
		{1.4, 5000, "1.4"},
		{3e-9, 1, "3e-9"},
		{0, 3, "0.00"},
		{0.25, 3, "0.25"},
		{1000000.314, 3, "1000000.31"},
	} {
		if got := words.Estimate(c.x, c.scale); got != c.want {
			t.Errorf("%v beside %v is %s, want %s", c.x, c.scale, got, c.want)
		}
	}
}
