package sampler_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler"
)

func TestRandomNumbers(t *testing.T) {
	const (
		draws     = 4_000_000
		bodyDraws = 400_000
		tailShare = 1e-4 // so far out that only the ziggurats' tail methods reach it
	)
	random := sampler.NewRandom(5, 0)
	// Each turns one kind of random number into one that should be uniform.
	sources := []struct {
		name string
		next func() float64
	}{
		{name: "uniform", next: random.Uniform},
		{name: "normal", next: func() float64 { return distuv.UnitNormal.CDF(random.Normal()) }},
		{name: "exponential", next: func() float64 { return math.Exp(-random.Exponential()) }},
	}
	for _, source := range sources {
		var body, tail []float64
		for i := range draws {
			u := source.next()
			if i < bodyDraws {
				body = append(body, u)
			}
			if u < tailShare {
				tail = append(tail, u/tailShare)
			}
		}
		if distance := kolmogorov(body); distance > kolmogorovLimit {
			t.Errorf("%s: distance %.2f", source.name, distance)
		}
		if distance := kolmogorov(tail); distance > kolmogorovLimit {
			t.Errorf("%s: distance %.2f in the tail", source.name, distance)
		}
		const expected = draws * tailShare
		if math.Abs(float64(len(tail))-expected) > 4.5*math.Sqrt(expected) {
			t.Errorf("%s: %d in the tail, want about %g", source.name, len(tail), expected)
		}
	}
}
