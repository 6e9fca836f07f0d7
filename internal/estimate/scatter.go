package estimate

import "mixwell/internal/draws"

// maxScatterPoints is about as many points as a scatter plot in pixels can show.
const maxScatterPoints = 6000

// Scatter is the points for a scatter plot of two variables.
type Scatter struct {
	Variables [2]int      // across and up
	X, Y      [][]float64 // chain by chain
	Chains    []int       // the indices of those chains in the record
	Shown     int         // the number of draws used
	Total     int         // the number of draws after warm-up
}

// ScatterOf picks the draws for a scatter plot of the variables x and y.
// If those are the same variable, it plots each draw against the next.
func ScatterOf(r *draws.Record, x, y int) *Scatter {
	isLagPlot := x == y
	selection := selectEvenly(r, maxScatterPoints)
	if isLagPlot { // it needs consecutive draws
		selection = r.Latest(draws.AfterWarmup)
	}
	s := &Scatter{
		Variables: [2]int{x, y},
		X:         selection.Values(x, nil),
		Y:         selection.Values(y, nil),
		Chains:    selection.Chains,
		Total:     r.Draws(),
	}
	for k := range s.Chains {
		maxPerChain := maxScatterPoints/len(s.Chains) + 1
		first := max(len(s.X[k])-maxPerChain, 0)
		xs, ys := s.X[k][first:], s.Y[k][first:]
		s.Shown += len(xs)
		if isLagPlot && len(xs) > 0 {
			xs, ys = xs[:len(xs)-1], ys[1:]
		}
		s.X[k], s.Y[k] = xs, ys
	}
	return s
}

// selectEvenly picks up to about so many draws from the whole run, if enough of them are kept.
// Otherwise it picks all the latest ones.
func selectEvenly(r *draws.Record, most int) draws.Selection {
	// The stride only ever doubles, so that points stay put from one frame to the next.
	stride := 1
	for r.Draws()/stride > most {
		stride *= 2
	}
	thinned := r.Thinned(draws.AfterWarmup, stride)
	wanted := min(most, r.Draws())
	if thinned.Len() > wanted/4 {
		return thinned
	}
	return r.Latest(draws.AfterWarmup)
}
