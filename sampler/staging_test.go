package sampler_test

import (
	"math"
	"slices"
	"testing"

	"mixwell/sampler"
)

// isInside reports whether a point is within an ellipse, by counting the sides that a ray crosses.
func isInside(point []float64, ellipse sampler.Ellipse, radius float64) (inside bool) {
	const corners = 200
	lastX, lastY := ellipse(0, 1, radius, 0)
	for corner := 1; corner <= corners; corner++ {
		x, y := ellipse(0, 1, radius, 2*math.Pi*float64(corner)/corners)
		if (y > point[1]) != (lastY > point[1]) {
			inside = inside != (point[0] < x+(point[1]-y)*(lastX-x)/(lastY-y))
		}
		lastX, lastY = x, y
	}
	return inside
}

// The ellipse of radius r holds 1 - exp(-r²/2) of a normal's mass, whatever its shape.
func TestTheEllipseHoldsItsShareOfTheProposals(t *testing.T) {
	positive := sampler.Interval{Lo: 0, Hi: math.Inf(1)}
	twoGammas := sampler.Func(func(x []float64) float64 {
		return math.Log(x[0]*x[1]) - x[0] - 5*x[1]
	}, positive, positive)
	for name, density := range map[string]sampler.Target{
		"metropolis": problem(t, "gaussian(rho=0.95, dim=3)").New(),
		"mh":         twoGammas,
	} {
		config := sampler.Config{Algorithm: name, Start: startAt(1, density), Warmup: 2000, Seed: 1}
		chain := newChain(t, density, config)
		draw(t, chain, config.Warmup)
		if name == "metropolis" && !chain.Metric().Dense() {
			t.Fatal("the metric has no correlation to draw")
		}
		inside := make([]float64, 3000)
		for i := range inside {
			if step := chain.Watch(); isInside(step.Proposal, step.Ellipse, 1) {
				inside[i] = 1
			}
		}
		expectMean(t, name, inside, 1-math.Exp(-0.5))
	}
}

// Over a very short step, the puck goes where its push sends it, through any metric and bounds.
func TestThePushIsTheWayThatThePathSetsOff(t *testing.T) {
	const step = 1e-4
	for _, name := range []string{"banana", "gamma(shape=1.2)", "beta"} {
		density := problem(t, name).New()
		config := sampler.Config{Algorithm: "hmc", Start: startAt(0.5, density), Warmup: 500}
		chain := newChain(t, density, config)
		draw(t, chain, config.Warmup)
		chain.SetStepSize(step)
		for range 20 {
			d := chain.Watch()
			for v, velocity := range d.Push.Velocity {
				moved := d.Path[1][v] - d.Path[0][v]
				// A tuned step is shortened at random, by up to half.
				if ratio := moved / (step * velocity); ratio < 0.49 || ratio > 1.01 {
					t.Fatalf("%s: a push of %g moved it by %g", name, velocity, moved)
				}
			}
		}
	}
}

func TestEachDoublingAddsAsManyStepsAsThePathHasPoints(t *testing.T) {
	config := sampler.Config{Algorithm: "nuts", Start: []float64{3, 0}, StepSize: 0.2, Seed: 1}
	chain := newChain(t, problem(t, "donut").New(), config)
	for range 100 {
		d := chain.Watch()
		ends := map[bool][]float64{false: d.From, true: d.From} // forward, and backward
		steps := 0
		for depth, doubling := range d.Doublings {
			added := len(doubling.Points) - 1
			if added > 1<<depth || added < 1<<depth && !doubling.Discarded {
				t.Fatalf("doubling %d has %d steps", depth, added)
			}
			if !slices.Equal(doubling.Points[0], ends[doubling.Backward]) {
				t.Fatalf("doubling %d does not begin at its end of the path", depth)
			}
			ends[doubling.Backward] = doubling.Points[added]
			steps += added
		}
		if steps != int(d.Evaluations) {
			t.Fatalf("the doublings have %d steps of %d", steps, d.Evaluations)
		}
	}
}

func TestHotCopiesGoOnFromWhereTheSwapsLeftThem(t *testing.T) {
	config := sampler.Config{Algorithm: "tempering", Start: []float64{0, 3}, StepSize: 1, Seed: 1}
	chain := newChain(t, problem(t, "mixture").New(), config)
	var rungs [][]float64
	for range 200 {
		d := chain.Watch()
		own := d.From
		if d.Accepted {
			own = d.Proposal
		}
		next := [][]float64{own}
		for i, hot := range d.HotCopies {
			if rungs != nil && !slices.Equal(hot.From, rungs[i+1]) {
				t.Fatalf("copy %d was left at %v, and went on from %v", i+1, rungs[i+1], hot.From)
			}
			next = append(next, hot.Moved)
		}
		for _, swap := range d.Swaps {
			if swap.Accepted {
				next[swap.Rung], next[swap.Rung+1] = next[swap.Rung+1], next[swap.Rung]
			}
		}
		if !slices.Equal(next[0], d.To) {
			t.Fatalf("the swaps end at %v, and the chain at %v", next[0], d.To)
		}
		rungs = next
	}
}
