// Package calibration_test checks the example models by simulation-based calibration
// (Talts, Betancourt, Simpson, Vehtari and Gelman, 2018).
//
// Draw parameters from the prior, and data from the likelihood. Those parameters are then a draw
// from the posterior of those data, so their rank among the sampler's draws must be uniform.
// A sampler that ignored the data would pass too, so the log likelihood is ranked as well.
//
//	go test ./internal/calibration -v -long
package calibration_test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/dataset"
	"mixwell/sampler"
	"mixwell/sampler/model"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

var long = flag.Bool("long", false, "calibrate on many more data sets, with longer chains")

const (
	examplesFolder = "../../examples"
	seed           = 1
	logLikelihood  = "log likelihood" // its name among the ranked quantities
)

// effort is how much work goes into calibrating one model.
type effort struct {
	fits   int // each to a data set of its own
	warmup int
	thin   int // one draw in so many is kept, since ranks are uniform only for independent draws
}

func chosenEffort() effort {
	if *long {
		return effort{fits: 2000, warmup: 400, thin: 10}
	}
	return effort{fits: 90, warmup: 150, thin: 4}
}

func TestExamplesAreCalibrated(t *testing.T) {
	for _, example := range examples {
		t.Run(example.name, func(t *testing.T) {
			ranks := simulateRanks(t, example, readModel(t, example), chosenEffort())
			worst := worstDeparture(ranks)
			t.Log(worst)
			if worst.adjustedP < falseAlarmRate {
				t.Errorf("the ranks are not uniform: %v", ranks[worst.quantity])
			}
		})
	}
}

func TestAWrongModelIsNotCalibrated(t *testing.T) {
	mistakes := []struct{ name, right, wrong string }{
		{"too wide", "x, sigma)", "x, 2 * sigma)"},
		// The posterior is then the prior, which only the log likelihood's ranks can show.
		{"data ignored", "y ~ normal(a + b * x, sigma)", ""},
	}
	for _, mistake := range mistakes {
		t.Run(mistake.name, func(t *testing.T) {
			text := strings.Replace(readModel(t, regression), mistake.right, mistake.wrong, 1)
			ranks := simulateRanks(t, regression, text, effort{fits: 30, warmup: 150, thin: 2})
			worst := worstDeparture(ranks)
			if worst.adjustedP >= falseAlarmRate {
				t.Errorf("the mistake was missed: %v", worst)
			}
		})
	}
}

func readModel(t *testing.T, example example) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(examplesFolder, example.name+".model"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text) + example.extraLines
}

func readData(t *testing.T, names ...string) *dataset.Set {
	t.Helper()
	var paths []string
	for _, name := range names {
		paths = append(paths, filepath.Join(examplesFolder, name))
	}
	data, err := dataset.Read(paths...)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// simulatedData is an example's own data, with new values for its outcomes.
type simulatedData struct {
	*dataset.Set
	outcomes columns
}

func (d simulatedData) Column(name string) ([]float64, error) {
	outcome, isSimulated := d.outcomes[name]
	if isSimulated {
		return outcome, nil
	}
	return d.Set.Column(name)
}

// simulateRanks fits a model to many simulated data sets.
// For each quantity, it counts how often the true value had each rank.
func simulateRanks(t *testing.T, example example, text string, effort effort) map[string]histogram {
	t.Helper()
	data := readData(t, example.dataFiles...)
	simulator := example.newSimulator(t, data)
	source := &syntax.Source{Name: example.name, Text: text}
	ranks := map[string]histogram{}
	for fit := range uint64(effort.fits) {
		random := rand.New(rand.NewPCG(seed, fit))
		truth := simulator.drawPrior(random)
		outcomes := simulator.drawOutcomes(truth, random)
		problem, err := model.Compile(source, model.Options{Data: simulatedData{data, outcomes}})
		if err != nil {
			t.Fatalf("fit %d: %v", fit, err)
		}
		// Starting at the truth would flatter a chain that hardly moves.
		start := simulator.drawPrior(random)
		draws := drawPosterior(t, problem, start, fit, effort)

		truth[logLikelihood] = simulator.logLikelihood(truth, outcomes)
		for _, draw := range draws {
			draw[logLikelihood] = simulator.logLikelihood(draw, outcomes)
		}
		for name := range truth {
			counts := ranks[name]
			counts[rank(name, truth, draws)]++
			ranks[name] = counts
		}
	}
	return ranks
}

// rank counts the draws in which a quantity is below its true value.
func rank(name string, truth parameters, draws []parameters) int {
	below := 0
	for _, draw := range draws {
		if draw[name] < truth[name] {
			below++
		}
	}
	return below
}

// drawPosterior runs one chain of NUTS, and returns its thinned draws.
func drawPosterior(
	t *testing.T, problem *target.Problem, start parameters, stream uint64, effort effort,
) []parameters {
	t.Helper()
	names := problem.Names[:len(problem.Support)]
	simulated := slices.Sorted(maps.Keys(start))
	if !slices.Equal(slices.Sorted(slices.Values(names)), simulated) {
		t.Fatalf("the model has the parameters %v, and the simulator has %v", names, simulated)
	}
	config := sampler.Config{Algorithm: "nuts", Warmup: effort.warmup, Seed: seed, Stream: stream}
	for _, name := range names {
		config.Start = append(config.Start, start[name])
	}
	chain, err := sampler.NewChain(problem.New(), config)
	if err != nil {
		t.Fatalf("fit %d: %v", stream, err)
	}
	advance := func(steps int) {
		var move sampler.Transition
		for range steps {
			chain.Step(&move)
		}
		if chain.Err() != nil {
			t.Fatalf("fit %d: %v", stream, chain.Err())
		}
	}

	advance(effort.warmup)
	var draws []parameters
	for range keptDraws {
		advance(effort.thin)
		draw := parameters{}
		for i, name := range names {
			draw[name] = chain.X()[i]
		}
		draws = append(draws, draw)
	}
	return draws
}
