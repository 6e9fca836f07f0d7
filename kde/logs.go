package kde

import "math"

// OnLogScale returns the density of log x, at each of xs. They must be positive and increasing.
//
// An estimate that is made from x is too coarse near zero to be stretched over many powers of ten.
// So under Auto it is made afresh from the logarithms, on first use.
func (e *Estimate) OnLogScale(xs []float64) []float64 {
	var logs *Estimate
	if e.ofLogs != nil {
		logs = e.ofLogs()
	}
	points := make([]float64, len(xs))
	if logs == nil {
		for i, height := range e.On(xs) {
			points[i] = height * xs[i]
		}
		return points
	}
	for i, x := range xs {
		points[i] = math.Log(x)
	}
	heights := logs.On(points)
	for i := range heights {
		heights[i] *= logs.count / e.count // the rest of the draws have no logarithm
	}
	return heights
}

// estimateLogs returns the estimate for the logarithms of the positive draws. It is nil if those
// are too few, or lie on a lattice, whose lowest points would each become a spike.
func (e *Estimate) estimateLogs(given Bounds) *Estimate {
	var logs sample
	for _, c := range e.cells {
		if c.center <= 0 {
			continue
		}
		if c.lo <= 0 {
			c.lo = c.center
		}
		c.lo, c.center, c.hi = math.Log(c.lo), math.Log(c.center), math.Log(c.hi)
		logs.cells = append(logs.cells, c)
		logs.count += c.weight
	}
	if _, spacing := e.Lattice(); spacing > 0 || len(logs.cells) < 2 {
		return nil
	}
	logs.least = logs.cells[0].lo
	logs.greatest = logs.cells[len(logs.cells)-1].hi

	// The chain is taken to move as far, compared with its spread, on either scale.
	share := logs.count / e.count
	logs.repeats = share * e.repeats
	logs.travel = share * e.travel * logs.sd() / e.sd()

	bounds := Bounds{Lo: math.Log(max(given.Lo, 0)), Hi: math.Log(given.Hi)}
	fitted, err := logs.estimate(Options{Bounds: bounds})
	if err != nil || fitted.Atoms != nil {
		return nil
	}
	return fitted
}
