package calibration_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/internal/dataset"
)

type (
	parameters map[string]float64 // by the names that a run shows, such as cuts[2]
	columns    map[string][]float64
)

// simulator is a model written a second time, with none of mixwell's distributions.
type simulator struct {
	drawPrior     func(*rand.Rand) parameters
	drawOutcomes  func(parameters, *rand.Rand) columns
	logLikelihood func(parameters, columns) float64
}

type example struct {
	name         string // of its model file
	dataFiles    []string
	newSimulator func(*testing.T, *dataset.Set) simulator // it takes the predictors from the data
	extraLines   string                                   // added to the model
}

var regression = example{
	name:         "regression",
	dataFiles:    []string{"regression.csv"},
	newSimulator: newRegression,
}

var examples = []example{
	regression,
	{
		name:         "logistic",
		dataFiles:    []string{"logistic.csv"},
		newSimulator: newLogistic,
		// With only two parameters, compiling would also integrate the posterior, which takes far
		// longer than the fit. A third that is independent of the rest avoids that.
		extraLines: "param spare; spare ~ normal(0, 1)",
	},
	{name: "schools", dataFiles: []string{"schools.csv"}, newSimulator: newSchools},
	{
		name:         "multilevel",
		dataFiles:    []string{"plots.csv", "farms.csv"},
		newSimulator: newMultilevel,
	},
	{name: "counts", dataFiles: []string{"counts.csv"}, newSimulator: newCounts},
	{name: "ordinal", dataFiles: []string{"ordinal.json"}, newSimulator: newOrdinal},
	{name: "survival", dataFiles: []string{"survival.csv"}, newSimulator: newSurvival},
	{name: "mixture", dataFiles: []string{"mixture.csv"}, newSimulator: newMixture},
}

func newRegression(t *testing.T, data *dataset.Set) simulator {
	x := column(t, data, "x")
	prior := func(random *rand.Rand) parameters {
		return parameters{
			"a":     normal{0, 10}.draw(random),
			"b":     normal{0, 10}.draw(random),
			"sigma": distuv.Exponential{Rate: 0.5, Src: random}.Rand(),
		}
	}
	return independentRows(prior, "y", len(x), func(p parameters, row int) distribution {
		return normal{p["a"] + p["b"]*x[row], p["sigma"]}
	})
}

func newLogistic(t *testing.T, data *dataset.Set) simulator {
	hours := column(t, data, "hours")
	prior := func(random *rand.Rand) parameters {
		return parameters{
			"a":     normal{0, 5}.draw(random),
			"b":     normal{0, 2}.draw(random),
			"spare": normal{0, 1}.draw(random),
		}
	}
	return independentRows(prior, "passed", len(hours), func(p parameters, row int) distribution {
		return bernoulliLogit{p["a"] + p["b"]*hours[row]}
	})
}

func newSchools(t *testing.T, data *dataset.Set) simulator {
	sigma := column(t, data, "sigma")
	z := func(school int) string { return fmt.Sprintf("z[%d]", school+1) }
	prior := func(random *rand.Rand) parameters {
		p := parameters{
			"mu":  normal{0, 5}.draw(random),
			"tau": 5 * math.Tan(math.Pi/2*random.Float64()), // half-Cauchy
		}
		for school := range sigma {
			p[z(school)] = random.NormFloat64()
		}
		return p
	}
	return independentRows(prior, "y", len(sigma), func(p parameters, school int) distribution {
		return normal{p["mu"] + p["tau"]*p[z(school)], sigma[school]}
	})
}

func newMultilevel(t *testing.T, data *dataset.Set) simulator {
	farmOfPlot := data.Describe("farm").Text
	fertiliser := column(t, data, "fertiliser")
	// This file is read alone, so that the simulator does not rely on how two files are joined.
	farms := readData(t, "farms.csv")
	farmNames := farms.Describe("farm").Text
	rain := column(t, farms, "rain")
	a := func(farm string) string { return "a[" + farm + "]" }
	prior := func(random *rand.Rand) parameters {
		p := parameters{
			"mu":           normal{5, 2}.draw(random),
			"b_rain":       normal{0, 1}.draw(random),
			"b_fertiliser": normal{0, 1}.draw(random),
			"tau":          math.Exp(normal{0, 0.5}.draw(random)),
			"sigma":        math.Exp(normal{0, 0.5}.draw(random)),
		}
		for i, farm := range farmNames {
			p[a(farm)] = normal{p["mu"] + p["b_rain"]*rain[i], p["tau"]}.draw(random)
		}
		return p
	}
	plots := len(farmOfPlot)
	return independentRows(prior, "yield", plots, func(p parameters, plot int) distribution {
		return normal{p[a(farmOfPlot[plot])] + p["b_fertiliser"]*fertiliser[plot], p["sigma"]}
	})
}

func newCounts(t *testing.T, data *dataset.Set) simulator {
	nights := column(t, data, "nights")
	lamp := column(t, data, "lamp")
	prior := func(random *rand.Rand) parameters {
		return parameters{
			"a":   normal{0, 1.5}.draw(random),
			"b":   normal{0, 1}.draw(random),
			"phi": distuv.Gamma{Alpha: 2, Beta: 0.5, Src: random}.Rand(),
		}
	}
	return independentRows(prior, "moths", len(nights), func(p parameters, trap int) distribution {
		return negativeBinomial{nights[trap] * math.Exp(p["a"]+p["b"]*lamp[trap]), p["phi"]}
	})
}

func newOrdinal(t *testing.T, data *dataset.Set) simulator {
	matrix := column(t, data, "X")
	apples := len(matrix) / 2
	sunshine, pruned := matrix[:apples], matrix[apples:]
	prior := func(random *rand.Rand) parameters {
		cuts := drawOrdered(3, normal{0, 2}, random)
		return parameters{
			"b[1]":    normal{0, 1.5}.draw(random),
			"b[2]":    normal{0, 1.5}.draw(random),
			"cuts[1]": cuts[0],
			"cuts[2]": cuts[1],
			"cuts[3]": cuts[2],
		}
	}
	return independentRows(prior, "grade", apples, func(p parameters, apple int) distribution {
		return orderedLogistic{
			eta:  p["b[1]"]*sunshine[apple] + p["b[2]"]*pruned[apple],
			cuts: []float64{p["cuts[1]"], p["cuts[2]"], p["cuts[3]"]},
		}
	})
}

func newSurvival(_ *testing.T, data *dataset.Set) simulator {
	arms := data.Describe("arm").Text
	relapseTime := func(p parameters, arm string) distuv.Weibull {
		logScale := p["a"]
		if arm == "drug" {
			logScale += p["b"]
		}
		return distuv.Weibull{K: p["shape"], Lambda: math.Exp(logScale)}
	}
	prior := func(random *rand.Rand) parameters {
		return parameters{
			"a":     normal{2.5, 1}.draw(random),
			"b":     normal{0, 1}.draw(random),
			"shape": math.Exp(normal{0, 0.5}.draw(random)),
		}
	}
	drawOutcomes := func(p parameters, random *rand.Rand) columns {
		months := make([]float64, len(arms))
		relapsed := make([]float64, len(arms))
		for row, arm := range arms {
			relapse := relapseTime(p, arm).Quantile(random.Float64())
			followUp := distuv.Uniform{Min: 12, Max: 30, Src: random}.Rand()
			months[row] = min(relapse, followUp)
			if relapse <= followUp {
				relapsed[row] = 1
			}
		}
		return columns{"months": months, "relapsed": relapsed}
	}
	logLikelihood := func(p parameters, outcomes columns) float64 {
		sum := 0.0
		for row, arm := range arms {
			months := outcomes["months"][row]
			if outcomes["relapsed"][row] == 1 {
				sum += relapseTime(p, arm).LogProb(months)
			} else {
				sum += relapseTime(p, arm).LogSurvival(months)
			}
		}
		return sum
	}
	return simulator{prior, drawOutcomes, logLikelihood}
}

func newMixture(t *testing.T, data *dataset.Set) simulator {
	fish := len(column(t, data, "cm"))
	prior := func(random *rand.Rand) parameters {
		mu := drawOrdered(2, normal{15, 5}, random)
		return parameters{
			"w":     distuv.Beta{Alpha: 4, Beta: 4, Src: random}.Rand(),
			"mu[1]": mu[0],
			"mu[2]": mu[1],
			"sigma": math.Exp(normal{1, 0.4}.draw(random)),
		}
	}
	return independentRows(prior, "cm", fish, func(p parameters, _ int) distribution {
		return mixture{p["w"], normal{p["mu[1]"], p["sigma"]}, normal{p["mu[2]"], p["sigma"]}}
	})
}

// independentRows is the simulator of a model with one outcome, given its distribution in each row.
func independentRows(
	prior func(*rand.Rand) parameters,
	outcome string,
	rows int,
	inRow func(p parameters, row int) distribution,
) simulator {
	drawOutcomes := func(p parameters, random *rand.Rand) columns {
		values := make([]float64, rows)
		for row := range values {
			values[row] = inRow(p, row).draw(random)
		}
		return columns{outcome: values}
	}
	logLikelihood := func(p parameters, outcomes columns) float64 {
		sum := 0.0
		for row, value := range outcomes[outcome] {
			sum += inRow(p, row).logDensity(value)
		}
		return sum
	}
	return simulator{prior, drawOutcomes, logLikelihood}
}

// drawOrdered draws an ordered vector whose elements share a prior. Sorting independent draws
// gives the same distribution as keeping only those that happen to be in order.
func drawOrdered(length int, prior distribution, random *rand.Rand) []float64 {
	values := make([]float64, length)
	for i := range values {
		values[i] = prior.draw(random)
	}
	slices.Sort(values)
	return values
}

func column(t *testing.T, data *dataset.Set, name string) []float64 {
	t.Helper()
	values, err := data.Column(name)
	if err != nil {
		t.Fatal(err)
	}
	return values
}
