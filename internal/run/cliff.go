package run

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
)

// steep is how far below zero a log density is taken to be off the scale.
const steep = 1e7

// drawIn shrinks a start towards zero while the density there is off the scale, as when
// a coefficient near 1 meets a large predictor inside exp. Variables with a given start stay.
func drawIn(t sampler.Target, x, fixed []float64) {
	const shrink, steps = 4, 30
	trial, best := slices.Clone(x), t.LogDensity(x)
	for step := 0; step < steps && !(best > -steep); step++ {
		for v, in := range t.Support() {
			if math.IsNaN(fixed[v]) {
				trial[v], _, _, _ = in.Constrain(in.Unconstrain(trial[v]) / shrink)
			}
		}
		// A small gain is not worth losing the spread of the starts.
		if logDensity := t.LogDensity(trial); logDensity > best/2 || math.IsNaN(best) && logDensity > math.Inf(-1) {
			best = logDensity
			copy(x, trial)
		}
	}
}

// leaveCliff moves a start off a slope so steep that rounding would swamp every
// change in the log density, as when data in the billions meet parameters near 1.
// It climbs one variable at a time by doubling steps, which needs no sense of scale,
// and stops as soon as warm-up can take over. Variables with a given start stay.
func leaveCliff(t sampler.Differentiable, x, fixed []float64) {
	const sweeps, mostVariables = 8, 200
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
