package dist_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"mixwell/internal/numeric"
	"mixwell/sampler/dist"
)

// boxAround returns ranges that hold a point. About half are points, and a few have no end.
func boxAround(family *dist.Family, random *rand.Rand, at point) (box []dist.Range) {
	reach := func() float64 {
		if random.IntN(8) == 0 {
			return inf
		}
		return math.Exp(3 * random.NormFloat64())
	}
	for k, value := range at {
		side := dist.Range{Lo: value, Hi: value}
		isData := k == 0 && family.Discrete
		if !isData && random.IntN(2) == 0 {
			side = dist.Range{Lo: value - reach(), Hi: value + reach()}
		}
		box = append(box, side)
	}
	return box
}

func TestNoDensityIsAboveItsCeiling(t *testing.T) {
	forEachFamily(t, func(t *testing.T, family *dist.Family, random *rand.Rand) {
		if len(layoutOf(family)) > len(argumentsOf(family)) {
			return
		}
		density := functionsOf(family)[0]
		for i := range 3000 {
			center := randomPoint(family, random, spreads[i%3])
			box := boxAround(family, random, center)
			ceiling := family.Ceiling(box)
			for try := range 8 {
				at := make(point, len(box))
				for k, side := range box {
					at[k] = side.Nearest(center[k] + float64(try*try)/10*random.NormFloat64())
				}
				value := density.value(at)
				bounded := value <= ceiling+1e-9*(1+math.Abs(value))
				if numeric.IsFinite(value) && !bounded {
					t.Fatalf("%v at %v is over the ceiling %v of %v", value, at, ceiling, box)
				}
			}
		}
	})
}

func TestCeilingsTightenAsBoxesShrink(t *testing.T) {
	forEachFamily(t, func(t *testing.T, family *dist.Family, random *rand.Rand) {
		if family.Ceiling == nil {
			return
		}
		density := functionsOf(family)[0]
		for range 100 {
			at := randomPoint(family, random, 2)
			var box []dist.Range
			for k, argument := range layoutOf(family) {
				reach := 1e-8 * math.Abs(at[k])
				if family.Discrete && (k == 0 || argument.Name == "n") {
					reach = 0
				}
				box = append(box, dist.Range{Lo: at[k] - reach, Hi: at[k] + reach})
			}
			ceiling, value := family.Ceiling(box), density.value(at)
			if !isNear(ceiling, value, 1e-3) {
				t.Fatalf("the ceiling near %v is %v, for %v", at, ceiling, value)
			}
		}
	})
}
