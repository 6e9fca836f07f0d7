package target

import "math"

var bimodalEntry = Entry{
	Name:    "bimodal",
	Title:   "Bimodal",
	Teaches: "two modes: a chain can look settled and have missed one",
	Params:  []Param{positive("gap", 8), positive("sd", 0.5)},
	build: func(args []float64) (*Problem, error) {
		gap, sd := args[0], args[1]
		modes := []mode{
			{weight: 0.5, center: []float64{-gap / 2}},
			{weight: 0.5, center: []float64{gap / 2}},
		}
		return mixtureProblem(modes, sd), nil
	},
}

var mixtureEntry = Entry{
	Name:    "mixture",
	Title:   "Mixture",
	Teaches: "three modes of unequal weight: a job for tempering",
	build: func([]float64) (*Problem, error) {
		const sd = 0.6
		modes := []mode{
			{weight: 0.5, center: []float64{-3, -2}},
			{weight: 0.3, center: []float64{3, -1}},
			{weight: 0.2, center: []float64{0, 3}},
		}
		return mixtureProblem(modes, sd), nil
	},
}

type mode struct {
	weight float64
	center []float64
}

// mixture is a weighted sum of normal modes, which all have the same sd in every direction.
type mixture struct {
	builtin
	modes     []mode
	logPeaks  []float64 // the log of each mode's weighted density at its centre
	precision float64   // 1/sd²
}

func mixtureProblem(modes []mode, sd float64) *Problem {
	dim := len(modes[0].center)
	m := &mixture{builtin: unbounded(dim), modes: modes, precision: 1 / (sd * sd)}
	logNormaliser := float64(dim) * math.Log(sd*math.Sqrt(2*math.Pi))
	for _, mode := range modes {
		m.logPeaks = append(m.logPeaks, math.Log(mode.weight)-logNormaliser)
	}

	truth := make([]*Marginal, dim)
	for i := range truth {
		components := make([]component, len(modes))
		for k, mode := range modes {
			components[k] = component{weight: mode.weight, mean: mode.center[i], sd: sd}
		}
		truth[i] = normalMixture(components)
	}
	return newProblem(m, truth...)
}

// logTerm returns the log of the k'th mode's weighted density at x.
func (m *mixture) logTerm(k int, x []float64) float64 {
	squaredDistance := 0.0
	for i, center := range m.modes[k].center {
		squaredDistance += (x[i] - center) * (x[i] - center)
	}
	return m.logPeaks[k] - m.precision*squaredDistance/2
}

func (m *mixture) LogDensity(x []float64) float64 { return m.LogDensityGradient(x, nil) }

// LogDensityGradient skips the gradient if it is nil.
func (m *mixture) LogDensityGradient(x, gradient []float64) float64 {
	// The terms are divided by the largest before they are summed, so that they cannot all
	// underflow.
	logLargest := math.Inf(-1)
	for k := range m.modes {
		logLargest = max(logLargest, m.logTerm(k, x))
	}
	total := 0.0
	clear(gradient)
	for k, mode := range m.modes {
		term := math.Exp(m.logTerm(k, x) - logLargest)
		total += term
		for i := range gradient {
			gradient[i] += term * m.precision * (mode.center[i] - x[i])
		}
	}
	for i := range gradient {
		gradient[i] /= total
	}
	return logLargest + math.Log(total)
}
