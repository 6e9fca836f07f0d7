package target_test

import (
	"math"
	"testing"
)

func TestTheTruthOfIslandsIsTheSumOverThem(t *testing.T) {
	truth := parse(t, "islands(n=7)").Truth[0]
	const weights = 28 // 1 + 2 + … + 7
	var upTo, mean, meanSquare float64
	for x := 1.0; x <= 7; x++ {
		share := x / weights
		if quantile := truth.Quantile(upTo + share/2); quantile != x {
			t.Errorf("a quantile within island %g is %g", x, quantile)
		}
		shares := truth.SharesAt(x)
		isRight := math.Abs(shares.Lo-upTo) < 1e-12 && math.Abs(shares.Width()-share) < 1e-12
		if truth.Density(x) != share || !isRight {
			t.Errorf("island %g has %g, and the shares %v", x, truth.Density(x), shares)
		}
		upTo += share
		mean += share * x
		meanSquare += share * x * x
	}
	sd := math.Sqrt(meanSquare - mean*mean)
	if math.Abs(truth.Mean-mean) > 1e-12 || math.Abs(truth.SD-sd) > 1e-12 {
		t.Errorf("mean %g and sd %g, want %g and %g", truth.Mean, truth.SD, mean, sd)
	}
}
