package plot

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestALogarithmicAxisCanAlwaysBeRead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		lo := math.Pow(10, 4*random.Float64()-3)
		a := Axis{Lo: lo, Hi: lo * math.Pow(10, 1+3*random.Float64()), Log: true}
		columns := 14 + random.IntN(60)
		for _, ticks := range [][]Tick{a.ticksInGrid(columns), a.ticksAcross(columns)} {
			if len(ticks) == 0 || len(ticks) < 2 && columns > 20 {
				t.Fatalf("%v to %v in %d columns: %v", a.Lo, a.Hi, columns, ticks)
			}
			perPower := float64(columns-1) / math.Log10(a.Hi/a.Lo)
			for i, tick := range ticks[1:] {
				before := ticks[i]
				apart := perPower * math.Log10(tick.Value/before.Value)
				if apart <= float64(len(before.Label)+len(tick.Label))/2 {
					t.Fatalf("%v to %v in %d columns: %v touch", a.Lo, a.Hi, columns, ticks)
				}
			}
		}
		if ticks := a.ticksApart(3 + random.IntN(20)); len(ticks) < 2 {
			t.Fatalf("%v to %v upwards: %v", a.Lo, a.Hi, ticks)
		}
	}
}
