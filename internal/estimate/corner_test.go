package estimate_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/sampler"
	"mixwell/sampler/diag"
)

// rowFunc fills in one independent draw of a chain, and says whether it diverged.
type rowFunc func(random *rand.Rand, chain int, row []float64) (divergent bool)

// wideRecord makes two chains of variables that are named v0, v1 and so on.
func wideRecord(seed uint64, variables, length int, fill rowFunc) *draws.Record {
	random := rand.New(rand.NewPCG(seed, 0))
	var names []string
	for v := range variables {
		names = append(names, fmt.Sprint("v", v))
	}
	r := draws.New(names, variables, 2, draws.Capacity{})
	r.Energetic = true
	for chain := range 2 {
		block := draws.Block{Values: make([]float64, variables*length)}
		for row := range slices.Chunk(block.Values, variables) {
			for v := range row {
				row[v] = random.NormFloat64()
			}
			move := draws.Move{Divergent: fill(random, chain, row), Energy: random.NormFloat64()}
			block.Moves = append(block.Moves, move)
		}
		r.Add(chain, block)
	}
	return r
}

func regionsOf(r *draws.Record, isLog bool) *estimate.Regions {
	wanted := []estimate.Wanted{{Variable: 0, Log: isLog}, {Variable: 1}}
	return estimate.CornerOf(r, wanted).Pair(0, 1).Regions
}

// areaAbove measures the part of a square in which a function reaches a level.
func areaAbove(at func(x, y float64) float64, side sampler.Interval, level float64) float64 {
	const points = 600
	step := side.Width() / points
	area := 0.0
	for i := range points * points {
		x := side.Lo + (float64(i%points)+0.5)*step
		y := side.Lo + (float64(i/points)+0.5)*step
		if at(x, y) >= level {
			area += step * step
		}
	}
	return area
}

// The smallest region that holds a mass has a known area. Any other shape that holds it is larger.
func TestRegionsHaveTheLeastArea(t *testing.T) {
	const length = 10_000
	ellipse := func(rho float64) func(float64) float64 {
		return func(mass float64) float64 {
			return -2 * math.Pi * math.Log(1-mass) * math.Sqrt(1-rho*rho)
		}
	}
	correlate := func(rho float64) func([]float64) {
		return func(row []float64) { row[1] = rho*row[0] + math.Sqrt(1-rho*rho)*row[1] }
	}
	cases := map[string]struct {
		transform func(row []float64)
		isLog     bool
		area      func(mass float64) float64
	}{
		"round":      {transform: correlate(0), area: ellipse(0)},
		"thin ridge": {transform: correlate(-0.995), area: ellipse(0.995)},
		"at a bound": {
			transform: func(row []float64) { row[0] = math.Abs(row[0]) },
			area:      func(mass float64) float64 { return ellipse(0)(mass) / 2 },
		},
		"two modes": {
			transform: func(row []float64) {
				row[0] = row[0]/8 + math.Copysign(2, row[2])
				row[1] /= 8
			},
			area: func(mass float64) float64 { return 2 * ellipse(0)(mass) / 64 },
		},
		"curved ridge": { // a shear keeps an area
			transform: func(row []float64) { row[1] = row[0]*row[0]/2 - 2 + row[1]/10 },
			area:      func(mass float64) float64 { return ellipse(0)(mass) / 10 },
		},
		"logarithmic": {
			transform: func(row []float64) { row[0] = math.Exp(row[0]) },
			isLog:     true,
			area:      ellipse(0),
		},
	}
	for name, c := range cases {
		r := wideRecord(1, 3, length, func(_ *rand.Rand, _ int, row []float64) bool {
			c.transform(row)
			return false
		})
		regions := regionsOf(r, c.isLog)
		at := regions.At
		if c.isLog {
			at = func(x, y float64) float64 { return regions.At(math.Exp(x), y) }
		}
		for _, mass := range estimate.RegionMasses {
			// The area is in proportion to a quantile of an exponential, whose relative error is:
			ranked := float64(length) / 2
			standardError := math.Sqrt(mass/(1-mass)/ranked) / -math.Log(1-mass)
			ratio := areaAbove(at, sampler.Interval{Lo: -4, Hi: 4}, 1-mass) / c.area(mass)
			if math.Abs(ratio-1) > 4*standardError {
				t.Errorf("%s: the region of %v has %.3f times its true area", name, mass, ratio)
			}
		}
	}
}

func TestAPairWithNoJointDensityHasOnlyDots(t *testing.T) {
	for name, transform := range map[string]func(row []float64){
		"constant": func(row []float64) { row[1] = 3 },
		"a line":   func(row []float64) { row[1] = 1 - 2*row[0] },
		"missing":  func(row []float64) { row[1] = math.NaN() },
	} {
		r := wideRecord(1, 2, 500, func(_ *rand.Rand, _ int, row []float64) bool {
			transform(row)
			return false
		})
		pair := estimate.CornerOf(r, []estimate.Wanted{{Variable: 0}, {Variable: 1}}).Pair(0, 1)
		if pair.Regions != nil || len(pair.X) != 1000 {
			t.Errorf("%s: regions %v, and %d dots", name, pair.Regions != nil, len(pair.X))
		}
	}
}

func TestTheMostCorrelatedAreFoundAmongMany(t *testing.T) {
	r := wideRecord(1, 600, 300, func(_ *rand.Rand, _ int, row []float64) bool {
		row[3] = 7
		row[4] = math.NaN()
		row[550] = -row[420] + row[550]/4
		row[10] += row[90]
		return false
	})
	telling := estimate.MostTelling(r, numeric.Indices(600), 4)
	if telling.ByDivergences || !slices.Equal(telling.Variables, []int{420, 550, 10, 90}) {
		t.Errorf("%+v", telling)
	}
}

func TestAnElementAndItsTransformAreNoNews(t *testing.T) {
	r := wideRecord(1, 5, 300, func(_ *rand.Rand, _ int, row []float64) bool {
		row[1] += 10 * row[0]
		row[4] += row[3]
		return false
	})
	r.Names = []string{"z[1]", "a[1]", "z[2]", "mu", "tau"}
	picked := estimate.MostTelling(r, numeric.Indices(5), 2).Variables
	if !slices.Equal(picked, []int{3, 4}) {
		t.Errorf("picked %v", picked)
	}
}

func verdictOn(r *draws.Record) string {
	return estimate.Diagnose(r).Judge(nil, diag.Remedies{Divergent: "step less"}).Text
}

func TestTheVerdictSaysWhereDivergencesGather(t *testing.T) {
	inLowerTail := wideRecord(1, 30, 2000, func(_ *rand.Rand, chain int, row []float64) bool {
		row[17] = math.Exp(row[17])
		return chain == 1 && row[17] < 0.12
	})
	_, count := inLowerTail.Chains[1].Divergences()
	want := fmt.Sprintf("All %d divergences are in chain 2, where v17 < 0.12, so", count)
	if got := verdictOn(inLowerTail); !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	telling := estimate.MostTelling(inLowerTail, numeric.Indices(30), 3)
	if telling.Variables[0] != 17 {
		t.Errorf("picked %+v", telling)
	}

	// The edge has as many figures as it takes, and the count is true of the edge that is stated.
	farFromZero := wideRecord(2, 3, 2000, func(random *rand.Rand, _ int, row []float64) bool {
		row[2] += 1e6
		return row[2] > 1e6+2.2 || random.Float64() < 0.002
	})
	g := estimate.Diagnose(farFromZero).Gathering
	inside := 0
	for _, x := range estimate.DivergentValues(farFromZero, 2) {
		if x > g.Edge {
			inside++
		}
	}
	want = fmt.Sprintf("%d of the %d divergences are where v2 > 1000002.2,", inside, g.Examined)
	if got := verdictOn(farFromZero); !strings.HasPrefix(got, want) || inside == g.Examined {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestScatteredDivergencesSeldomSeemToGather(t *testing.T) {
	const runs, promised = 200, 0.05
	named := 0
	for seed := range uint64(runs) {
		rate := []float64{0.003, 0.01, 0.03, 0.1}[seed%4]
		r := wideRecord(seed, 10, 300, func(random *rand.Rand, _ int, _ []float64) bool {
			return random.Float64() < rate
		})
		if estimate.Diagnose(r).Gathering != nil {
			named++
		}
	}
	if limit := runs*promised + 2*math.Sqrt(runs*promised); float64(named) > limit {
		t.Errorf("a place was named in %d of %d runs", named, runs)
	}
}

func TestRegionsHoldTheirShareOfHeavyTails(t *testing.T) {
	const length = 3000
	r := wideRecord(1, 4, length, func(_ *rand.Rand, _ int, row []float64) bool {
		row[0] /= row[2] // a ratio of normals is Cauchy
		row[1] /= row[3]
		return false
	})
	regions := regionsOf(r, false)
	// In a region of the right shape, either variable may be far out, but not both at once.
	outer := 1 - estimate.RegionMasses[0]
	if regions.At(20, 0) < outer || regions.At(15, 15) > outer {
		t.Errorf("the levels are %v and %v", regions.At(20, 0), regions.At(15, 15))
	}
	const fresh = 20_000
	for _, mass := range estimate.RegionMasses {
		random := rand.New(rand.NewPCG(2, 0))
		cauchy := func() float64 { return random.NormFloat64() / random.NormFloat64() }
		inside := 0.0
		for range fresh {
			if regions.At(cauchy(), cauchy()) >= 1-mass {
				inside++
			}
		}
		standardError := math.Sqrt(mass * (1 - mass) * (1.0/(2*length) + 1.0/fresh))
		if math.Abs(inside/fresh-mass) > 4*standardError {
			t.Errorf("the region of %v holds %v of fresh draws", mass, inside/fresh)
		}
	}
}

func TestDivergencesAreTracedAmongVeryManyVariables(t *testing.T) {
	r := wideRecord(1, 700, 400, func(_ *rand.Rand, _ int, row []float64) bool {
		row[3] = math.NaN()
		return row[650] > 2.2
	})
	telling := estimate.MostTelling(r, numeric.Indices(700), 6)
	if !telling.ByDivergences || telling.Variables[0] != 650 {
		t.Errorf("picked %+v", telling)
	}
}

func TestTheDiagonalShowsAChainThatHasStuck(t *testing.T) {
	const points, step = 20, 0.6
	over := sampler.Interval{Lo: -9, Hi: -9 + points*step}
	for _, stuckAt := range []float64{-7.15, -7.03, -6.9, -6.7, -1.5, -1.3} {
		r := wideRecord(1, 1, 2000, func(_ *rand.Rand, chain int, row []float64) bool {
			if chain == 1 {
				row[0] = stuckAt
			}
			return false
		})
		curve := estimate.CornerOf(r, []estimate.Wanted{{}}).Columns[0].Curve(over, points)
		before := over.Lo + step*math.Floor((stuckAt-over.Lo)/step)
		const peakOfTheRest = 0.2 // half that of a standard normal
		if height := slices.Max(curve([]float64{before, before + step})); height < peakOfTheRest {
			t.Errorf("half of the draws are at %v, where the height is %v", stuckAt, height)
		}
	}
}

func TestAShareOfOnlyTheLatestDivergencesSaysSo(t *testing.T) {
	const length = 40_000
	random := rand.New(rand.NewPCG(1, 0))
	r := draws.New([]string{"x"}, 1, 1, draws.Capacity{Values: 4096, Draws: 4096})
	r.Energetic = true
	var block draws.Block
	for i := range length {
		x := random.NormFloat64()
		divergent := x > 0.7
		if i < length/2 { // so no tail holds most of them all
			divergent = x < -0.7
		}
		block.Values = append(block.Values, x)
		block.Moves = append(block.Moves, draws.Move{Divergent: divergent, Energy: x})
	}
	r.Add(0, block)
	if got := verdictOn(r); !strings.Contains(got, "% of the latest ") {
		t.Error(got)
	}
}

func TestAChainThatStandsApartComesBeforeDivergences(t *testing.T) {
	r := wideRecord(1, 2, 1000, func(random *rand.Rand, _ int, _ []float64) bool {
		return random.Float64() < 0.01
	})
	random := rand.New(rand.NewPCG(2, 0))
	r.Grow(4)
	for i, mean := range []float64{0, 40} {
		var block draws.Block
		for range 1000 {
			block.Values = append(block.Values, mean+random.NormFloat64(), random.NormFloat64())
			block.Moves = append(block.Moves, draws.Move{Energy: random.NormFloat64()})
		}
		r.Add(2+i, block)
	}
	got := verdictOn(r)
	if !strings.HasPrefix(got, "Chain 4 is stuck apart") || !strings.Contains(got, "divergences") {
		t.Error(got)
	}
}
