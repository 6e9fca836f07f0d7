package kde

import "slices"

// A spike is a value that holds many draws of an otherwise continuous variable, as 0 does in a
// zero-inflated one. If it were smoothed with the rest, it would decide their bandwidth.

// joinEqualCells joins, in place, the several cells that a stream may have made for one value.
func joinEqualCells(cells []cell) []cell {
	return joinNeighbours(cells, func(a, b cell) bool {
		return a.isPoint() && b.isPoint() && a.lo == b.lo
	})
}

// Spike returns the single value that holds the most draws, and its share of them.
func (s sample) Spike() Atom {
	widest := s.widestSpike()
	var spike Atom
	for _, c := range s.cells {
		if share := c.weight / s.count; share > spike.Share && c.width() <= widest {
			spike = Atom{Value: c.center, Share: share}
		}
	}
	return spike
}

// widestSpike is the greatest width of a cell whose draws are in effect one value.
func (s sample) widestSpike() float64 {
	const widthsInBody = 500
	return (s.Quantile(0.997) - s.Quantile(0.003)) / widthsInBody
}

// isSpike reports whether a cell is heavy, and not merely a place where a chain once stuck.
func (s sample) isSpike(c cell) bool {
	const leastShare, leastDraws, leastReturns = 0.05, 50, 10
	if c.weight < max(leastShare*s.count, leastDraws) {
		return false
	}
	isRevisited := c.weight >= s.repeats+leastReturns
	return (isRevisited || c.lo == 0 || c.hi == 0) && c.width() <= s.widestSpike()
}

// withoutSpikes parts the spikes from the rest of the draws. It returns no spikes unless they
// stand well above the rest, and those are continuous.
func (s sample) withoutSpikes() (spikes []cell, rest sample) {
	const leastContrast = 5
	lightestSpike, heaviestOther := s.count, 0.0
	for _, c := range s.cells {
		if s.isSpike(c) {
			spikes = append(spikes, c)
			lightestSpike = min(lightestSpike, c.weight)
		} else {
			heaviestOther = max(heaviestOther, c.weight)
		}
	}
	standOut := spikes != nil && lightestSpike >= leastContrast*heaviestOther
	if !standOut || len(s.cells)-len(spikes) <= maxAtoms {
		return nil, s
	}
	if _, spacing := s.Lattice(); spacing > 0 {
		return nil, s
	}

	rest = sample{count: s.count, repeats: s.repeats}
	rest.cells = slices.DeleteFunc(slices.Clone(s.cells), s.isSpike)
	for _, c := range spikes {
		rest.count -= c.weight
		rest.repeats -= c.weight * c.weight / s.count // what independent draws would have
	}
	rest.repeats = max(rest.repeats, 0) * rest.count / s.count
	rest.travel = s.meanJump() * rest.moves()
	rest.least, rest.greatest = rest.cells[0].lo, rest.cells[len(rest.cells)-1].hi
	return spikes, rest
}

// addSpikes gives each spike a narrow kernel with just its share of the mass.
// The estimate must already have the kernels of the draws that are in no spike.
func (e *Estimate) addSpikes(spikes []cell, otherDraws float64) {
	const narrowing = 4
	e.normalise()
	for _, c := range spikes {
		k := kernel{center: c.center, width: max(e.Bandwidth/narrowing, c.width())}
		k.weight = c.weight / otherDraws / k.mass(e.Bounds) // a bound adds to a kernel's mass
		e.kernels = append(e.kernels, k)
	}
}
