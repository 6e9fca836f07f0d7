package target

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler"
)

var bimodalEntry = Entry{
	Name: "bimodal", Title: "Bimodal", Teaches: "two modes: a chain can look settled and have missed one",
	Params: []Param{positive("gap", 8), positive("sd", 0.5)},
	build: func(a []float64) (*Problem, error) {
		return newMixture(a[1], mode{0.5, []float64{-a[0] / 2}}, mode{0.5, []float64{a[0] / 2}}), nil
	},
}

var mixtureEntry = Entry{
	Name: "mixture", Title: "Mixture", Teaches: "three islands of unequal weight: a job for tempering",
	build: func([]float64) (*Problem, error) {
		return newMixture(0.6, mode{0.5, []float64{-3, -2}}, mode{0.3, []float64{3, -1}}, mode{0.2, []float64{0, 3}}), nil
	},
}

type mode struct {
	weight float64
	center []float64
}

// mixture is a sum of round normal modes of one size.
type mixture struct {
	builtin
	modes      []mode
	logWeights []float64 // with the normalising constant
	precision  float64
}

func newMixture(sd float64, modes ...mode) *Problem {
	dim := len(modes[0].center)
	m := &mixture{builtin: unboundedIn(dim), modes: modes, precision: 1 / (sd * sd)}
	components := make([][]component, dim)
	for _, mode := range modes {
		m.logWeights = append(m.logWeights, math.Log(mode.weight)-float64(dim)*math.Log(sd*math.Sqrt(2*math.Pi)))
		for i, center := range mode.center {
			components[i] = append(components[i], component{mode.weight, center, sd})
		}
	}
	var truth []*Marginal
	for _, c := range components {
		truth = append(truth, normalMixture(c))
	}
	return shared(m, truth...)
}

func (m *mixture) LogDensity(x []float64) float64 { return m.LogDensityGradient(x, nil) }

func (m *mixture) LogDensityGradient(x, gradient []float64) float64 {
	logTerm := func(k int) float64 {
		squared := 0.0
		for i, center := range m.modes[k].center {
			squared += (x[i] - center) * (x[i] - center)
		}
		return m.logWeights[k] - m.precision*squared/2
	}
	largest, total := math.Inf(-1), 0.0
	for k := range m.modes {
		largest = max(largest, logTerm(k))
	}
	clear(gradient)
	for k, mode := range m.modes {
		share := math.Exp(logTerm(k) - largest)
		total += share
		for i := range gradient {
			gradient[i] += share * m.precision * (mode.center[i] - x[i])
		}
	}
	for i := range gradient {
		gradient[i] /= total
	}
	return largest + math.Log(total)
}

type component struct{ weight, mean, sd float64 }

// normalMixture is the marginal that is a weighted sum of normals. The weights sum to one.
func normalMixture(components []component) *Marginal {
	var mean, variance float64
	for _, c := range components {
		mean += c.weight * c.mean
	}
	for _, c := range components {
		variance += c.weight * (c.sd*c.sd + (c.mean-mean)*(c.mean-mean))
	}
	sum := func(of func(distuv.Normal, float64) float64) func(float64) float64 {
		return func(x float64) (total float64) {
			for _, c := range components {
				total += c.weight * of(distuv.Normal{Mu: c.mean, Sigma: c.sd}, x)
			}
			return total
		}
	}
	density := func(n distuv.Normal, x float64) float64 { // Prob takes a logarithm, and this is drawn in every frame
		if z := (x - n.Mu) / n.Sigma; z*z < 1400 {
			return math.Exp(-z*z/2) / (n.Sigma * math.Sqrt2 * math.SqrtPi)
		}
		return 0
	}
	return NewMarginal(mean, math.Sqrt(variance), sum(density), sum(distuv.Normal.CDF), sampler.RealLine())
}

// averagedNormal is the marginal of a variable that is normal given a standard
// normal z. The trapezoid rule is exact to rounding for so smooth an integrand.
func averagedNormal(given func(z float64) (mean, sd float64)) *Marginal {
	const spacing, nodes = 0.125, 64
	var components []component
	for i := -nodes; i <= nodes; i++ {
		z := spacing * float64(i)
		mean, sd := given(z)
		components = append(components, component{spacing * distuv.UnitNormal.Prob(z), mean, sd})
	}
	return normalMixture(components)
}
