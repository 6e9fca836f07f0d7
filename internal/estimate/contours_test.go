package estimate_test

import (
	"fmt"
	"math"
	"testing"

	"mixwell/internal/estimate"
	"mixwell/sampler/target"
)

// In a normal density of two variables, exp(-r²/2) of the mass is beyond a Mahalanobis distance r.
func TestContoursFollowEvenAThinRidge(t *testing.T) {
	for _, rho := range []float64{0, 0.9, 0.999} {
		problem, _, err := target.Parse(fmt.Sprintf("gaussian(rho=%v)", rho))
		if err != nil {
			t.Fatal(err)
		}
		window := problem.Truth[0].Window
		contours := estimate.ContoursOf(problem.New(), window, window)
		for x := -2.5; x < 2.5; x += 0.01 {
			want := math.Exp(-x * x / (1 + rho))
			if got := contours.At(x, x); math.Abs(got-want) > 0.03 {
				t.Fatalf("with rho %v, the level at (%v, %v) is %v, not %v", rho, x, x, got, want)
			}
		}
	}
}
