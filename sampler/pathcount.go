package sampler

import "slices"

// MostPaths is the limit on the number of paths in a walnuts draw.
const MostPaths = 64

// pathCounter chooses, in warm-up, how many paths make one draw.
//
// A path keeps its energy, so only the new momentum at its start can change that, and not by much.
// In a funnel the energy has a wide range. It then wanders like a random walk, and so does
// the variable that sets the funnel's width, however well each path is simulated.
//
// A draw gets nearly as many paths as the slowest of these walks takes to forget where it was.
// The points between draws are so like their neighbours that little is lost by dropping them.
type pathCounter struct {
	paths int // zero stands for one
	draws int // of warm-up, so far

	// These cover the paths since the last choice.
	walks []walk // one for each variable, and last the energy
	seen  int
	steps int
}

// addPath takes in the point picked from one path, its energy, and the steps in the path.
func (c *pathCounter) addPath(q []float64, energy float64, steps int) {
	if c.walks == nil {
		c.walks = make([]walk, len(q)+1)
	}
	c.seen++
	c.steps += steps
	for i, value := range q {
		c.walks[i].add(value, c.seen)
	}
	c.walks[len(q)].add(energy, c.seen)
}

// endDraw chooses afresh after a quarter, a half and the whole of warm-up. So the last choice
// owes nothing to the start, and rests on the most paths where they are needed most.
func (c *pathCounter) endDraw(warmup int) {
	const fewestPaths = 20
	c.draws++
	switch c.draws {
	case warmup / 8:
		c.restart(c.paths) // until now, the chain may have been falling from its start
	case warmup / 4, warmup / 2, warmup:
		if c.seen >= fewestPaths {
			c.restart(c.choose())
		}
	}
}

func (c *pathCounter) restart(paths int) { *c = pathCounter{paths: paths, draws: c.draws} }

func (c *pathCounter) choose() int {
	const (
		// On a normal density the energy's memory is 2 paths, and that should give one path.
		pathsPerMemory = 0.7
		mostSteps      = 4096 // in a draw, on average
	)
	longest := 0.0
	for _, w := range c.walks {
		if memory := w.memory(); memory > longest { // false for NaN
			longest = memory
		}
	}
	stepsPerPath := float64(c.steps) / float64(c.seen)
	return int(min(pathsPerMemory*longest, mostSteps/stepsPerPath, MostPaths))
}

func (c pathCounter) clone() pathCounter {
	c.walks = slices.Clone(c.walks)
	return c
}
