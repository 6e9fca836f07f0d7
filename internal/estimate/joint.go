package estimate

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/draws"
	"mixwell/sampler"
)

// Cloud is draws of two variables together.
type Cloud struct {
	Variables [2]int
	X, Y      [][]float64 // chain by chain
	Chains    []int
	Shown, Of int
}

// Pair picks as many draws as a picture can use. A variable paired with itself gives each draw against the next.
func Pair(r *draws.Record, x, y int) *Cloud {
	const most = 1500
	selection, stride := r.Latest(draws.AfterWarmup), 1
	for r.Draws()/stride > most {
		stride *= 2 // so that points stay put from one frame to the next
	}
	if thinned := r.Thinned(draws.AfterWarmup, stride); x != y && thinned.Len() > min(most, r.Draws())/4 {
		selection = thinned
	}
	c := &Cloud{Variables: [2]int{x, y}, X: selection.Values(x, nil), Y: selection.Values(y, nil), Chains: selection.Chains, Of: r.Draws()}
	for k := range c.X {
		from, to := max(len(c.X[k])-most/len(c.X)-1, 0), len(c.X[k])
		c.X[k], c.Y[k], c.Shown = c.X[k][from:], c.Y[k][from:], c.Shown+to-from
		if x == y && to > from {
			c.X[k], c.Y[k] = c.X[k][:to-from-1], c.Y[k][1:]
		}
	}
	return c
}

const surfaceSize = 160

// Surface is a density of two variables, given as the share of its mass that lies lower than each point.
type Surface struct {
	x, y   sampler.Interval
	levels []float64
}

// Survey maps a density around the given ranges.
func Survey(t sampler.Target, x, y sampler.Interval) *Surface {
	widen := func(in sampler.Interval) sampler.Interval {
		return sampler.Interval{Lo: in.Lo - in.Width()/3, Hi: in.Hi + in.Width()/3}
	}
	s := &Surface{x: widen(x), y: widen(y), levels: make([]float64, surfaceSize*surfaceSize)}
	logs, support, point := make([]float64, len(s.levels)), t.Support(), make([]float64, 2)
	for i := range logs {
		point[0] = s.x.Lo + s.x.Width()*float64(i%surfaceSize)/(surfaceSize-1)
		point[1] = s.y.Lo + s.y.Width()*float64(i/surfaceSize)/(surfaceSize-1)
		logs[i] = math.Inf(-1)
		if support[0].Contains(point[0]) && support[1].Contains(point[1]) {
			if log := t.LogDensity(point); log < math.MaxFloat64 {
				logs[i] = log
			}
		}
	}
	order := make([]int, len(logs))
	floats.Argsort(logs, order)
	mass := 0.0
	for rank, i := range order {
		mass += math.Exp(logs[rank] - logs[len(logs)-1])
		s.levels[i] = mass
	}
	for rank := len(order) - 1; rank > 0; rank-- { // a plateau is all of one level
		if logs[rank-1] == logs[rank] {
			s.levels[order[rank-1]] = s.levels[order[rank]]
		}
	}
	floats.Scale(1/mass, s.levels)
	return s
}

// At returns the level at a point, from 0 far out to 1 at the peak.
func (s *Surface) At(x, y float64) float64 {
	u, v := (x-s.x.Lo)/s.x.Width()*(surfaceSize-1), (y-s.y.Lo)/s.y.Width()*(surfaceSize-1)
	if !(u >= 0 && u < surfaceSize-1 && v >= 0 && v < surfaceSize-1) {
		return 0
	}
	corner := s.levels[int(v)*surfaceSize+int(u):]
	u, v = u-float64(int(u)), v-float64(int(v))
	return (1-v)*((1-u)*corner[0]+u*corner[1]) + v*((1-u)*corner[surfaceSize]+u*corner[surfaceSize+1])
}
