package ui

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestANarrowModeIsDrawnAtItsHeight(t *testing.T) {
	const sd = 0.01
	random := rand.New(rand.NewPCG(1, 1))
	table := []byte("x\n")
	for range 8000 {
		x := sd * random.NormFloat64()
		if random.IntN(2) == 0 {
			x = 2 + random.NormFloat64()
		}
		table = fmt.Appendf(table, "%v\n", x)
	}
	f := picturePanelsOf(t, table, "")[1].Figures[0]
	want := 0.5 / (sd * math.Sqrt(2*math.Pi))
	for _, points := range []int{61, 150, 333} {
		tallest := slices.Max(heightsOf(f, "estimate", f.X.EvenlySpaced(points)...))
		const tolerance = 0.12 // three standard errors, for some 700 draws under a kernel
		if math.Abs(tallest/want-1) > tolerance || tallest > f.Y.Hi {
			t.Errorf("%d points: the peak is %v, on an axis to %v", points, tallest, f.Y.Hi)
		}
	}
}
