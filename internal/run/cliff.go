package run

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
)

// leaveCliff moves a start off a slope so steep that rounding would swamp every
// change in the log density, as when data in the billions meet parameters near 1.
// It climbs one variable at a time by doubling steps, which needs no sense of scale,
// and stops as soon as warm-up can take over. Variables with a given start stay.
func leaveCliff(t sampler.Differentiable, x, fixed []float64) {
	const steep, sweeps, mostVariables = 1e7, 8, 200
	support, gradient := t.Support(), make([]float64, len(x))
	for sweep := 0; sweep < sweeps && len(x) <= mostVariables; sweep++ {
		best := t.LogDensityGradient(x, gradient)
		if best > -steep || floats.Norm(gradient, math.Inf(1)) < 1 {
			return
		}
		for v, in := range support {
			if !math.IsNaN(fixed[v]) {
				continue
			}
			t.LogDensityGradient(x, gradient)
			origin, kept := in.Unconstrain(x[v]), x[v]
			for step := math.Copysign(1e-9, gradient[v]); ; step *= 2 {
				x[v], _, _, _ = in.Constrain(origin + step)
				logDensity := t.LogDensity(x)
				if !(logDensity >= best-1e-12*math.Abs(best)) || !(in.Lo < x[v] && x[v] < in.Hi) || math.Abs(step) > 1e30 {
					break
				}
				if logDensity > best {
					best, kept = logDensity, x[v]
				}
			}
			x[v] = kept
		}
	}
}
