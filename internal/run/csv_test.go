package run

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestNumbersAreWrittenAsStrconvWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	values := []float64{0, 0.1, -0.5, 1, 10, 10.5, 99.99999999999999, 100, math.Nextafter(1, 0), math.Nextafter(10, 0), math.Inf(-1), math.NaN()}
	for i := range 100_000 {
		x := random.NormFloat64() * math.Pow10(i%5-2)
		values = append(values, x, math.Round(10*x)/10)
	}
	for _, x := range values {
		if got, want := string(appendNumber(nil, x)), ","+strconv.FormatFloat(x, 'g', -1, 64); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
