package target

import (
	"fmt"
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
	"mixwell/sampler"
)

// MaxIslands is the most that a ring may have.
const MaxIslands = 100

var islandsEntry = Entry{
	Name:    "islands",
	Title:   "Islands",
	Teaches: "the simplest MCMC: visits grow to match the islands' sizes",
	Params:  []Param{positive("n", 10)},
	build:   buildIslands,
}

// islands is the whole numbers from 1 to n, in a ring. Each has itself as its weight.
type islands struct {
	builtin
	n float64
}

func buildIslands(args []float64) (*Problem, error) {
	n := args[0]
	if !numeric.IsWhole(n) || n < 2 || n > MaxIslands {
		return nil, fmt.Errorf("n must be a whole number from 2 to %d, not %g", MaxIslands, n)
	}
	shores := sampler.Interval{Lo: 0.5, Hi: n + 0.5}
	ring := &islands{builtin: builtin{support: []sampler.Interval{shores}}, n: n}

	weightUpTo := func(k float64) float64 { return k * (k + 1) / 2 }
	total := weightUpTo(n)
	mean := (2*n + 1) / 3
	meanSquare := n * (n + 1) / 2
	truth := &Marginal{
		Mean:    mean,
		SD:      math.Sqrt(meanSquare - mean*mean),
		Window:  shores,
		IsWhole: true,
		Density: func(x float64) float64 {
			if !shores.Contains(x) {
				return 0
			}
			return min(math.Round(x), n) / total
		},
		CDF: func(x float64) float64 { return weightUpTo(min(max(math.Floor(x), 0), n)) / total },
	}
	problem := newProblem(ring, truth)
	problem.Islands = ring.Islands()
	problem.Start = []float64{math.Ceil(n / 2)}
	return problem, nil
}

// Islands implements sampler.Ring.
func (r *islands) Islands() int { return int(r.n) }

func (*islands) LogDensity(x []float64) float64 {
	if !numeric.IsWhole(x[0]) {
		return math.Inf(-1)
	}
	return math.Log(x[0])
}

// ExplainZero implements sampler.ZeroExplainer.
func (r *islands) ExplainZero([]float64) error {
	return fmt.Errorf("the islands are the whole numbers from 1 to %g", r.n)
}

// Draw implements sampler.Drawer. It keeps an island with a chance in proportion to its weight.
func (r *islands) Draw(random *rand.Rand, x, _ []float64) float64 {
	for {
		x[0] = float64(1 + random.IntN(r.Islands()))
		if r.n*random.Float64() < x[0] {
			return r.LogDensity(x)
		}
	}
}
