package words_test

import (
	"math"
	"testing"

	"mixwell/internal/words"
)

func TestWords(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{got: words.Beside(1e9+0.314, 2), want: "1000000000.31"},
		{got: words.Beside(-0.001, 2), want: "0.00"},
		{got: words.Beside(3.14159e-20, 1e-20), want: "3.14e-20"},
		{got: words.Trimmed(4, 2.8), want: "4"},
		{got: words.Trimmed(400, 2000), want: "400"},
		{got: words.Number(1234567, 2), want: "1.2e6"},
		{got: words.Number(math.NaN(), 2), want: "-"},
		{got: words.Rhat(1.0101), want: "1.011"},
		{got: words.Percent(0.9999), want: ">99.9%"},
		{got: words.Percent(0.004), want: "0.4%"},
		{got: words.Duration(7200), want: "2 h"},
		{got: words.Plain("a\x1b[0m\u009b\u202e\n"), want: "a?[0m?? "},
		{got: words.Quoted("it's $(x)"), want: `'it'\''s $(x)'`},
		{got: words.Quoted("x=1,y=2"), want: "x=1,y=2"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}

func TestASmallEstimateIsNotShownAsZero(t *testing.T) {
	for _, test := range []struct {
		x, scale float64
		want     string
	}{
		{x: 0.0072, scale: 300, want: "0.0072"},
		{x: -0.0072, scale: 3, want: "-0.0072"},
		{x: 1.4, scale: 5000, want: "1.4"},
		{x: 3e-9, scale: 1, want: "3e-9"},
		{x: 0, scale: 3, want: "0.00"},
		{x: 0.25, scale: 3, want: "0.25"},
		{x: 1000000.314, scale: 3, want: "1000000.31"},
	} {
		if got := words.Estimate(test.x, test.scale); got != test.want {
			t.Errorf("%v beside %v is %s, want %s", test.x, test.scale, got, test.want)
		}
	}
}
