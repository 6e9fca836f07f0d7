// Simulate writes the data of the multilevel, counts, ordinal, survival and mixture examples.
// Each model's comment gives the true values that are used here.
//
//	go run ./scripts/simulate examples
package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"
)

const seed = 2

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: simulate FOLDER")
	}
	for name, text := range files() {
		path := filepath.Join(os.Args[1], name)
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// files returns the text of each file, by its name. Each example has a random stream of its own,
// so that changing one leaves the others as they are.
func files() map[string]string {
	plots, farms := multilevel(stream(1))
	return map[string]string{
		"plots.csv":    plots,
		"farms.csv":    farms,
		"counts.csv":   counts(stream(2)),
		"ordinal.json": ordinal(stream(3)),
		"survival.csv": survival(stream(4)),
		"mixture.csv":  mixture(stream(5)),
	}
}

func stream(number uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, number))
}

// round keeps one decimal place, so that the outcomes follow from the predictors as they are saved.
func round(x float64) float64 {
	tenths := int(math.Round(10 * x)) // an int has no negative zero
	return float64(tenths) / 10
}

func multilevel(random *rand.Rand) (plots, farms string) {
	const mu, bRain, bFertiliser, tau, sigma = 6, 0.8, 1, 0.7, 0.5
	names := []string{
		"Ash", "Beech", "Cedar", "Elm", "Hazel", "Larch", "Maple", "Oak", "Rowan", "Willow",
	}
	plotCounts := []int{6, 2, 8, 1, 4, 3, 5, 6, 4, 2}
	plots = "farm,fertiliser,yield\n"
	farms = "farm,rain\n"
	for i, name := range names {
		rain := round(random.NormFloat64())
		farms += fmt.Sprintf("%s,%.1f\n", name, rain)
		level := mu + bRain*rain + tau*random.NormFloat64()
		for plot := range plotCounts[i] {
			fertiliser := plot % 2
			yield := level + bFertiliser*float64(fertiliser) + sigma*random.NormFloat64()
			plots += fmt.Sprintf("%s,%d,%.2f\n", name, fertiliser, yield)
		}
	}
	return plots, farms
}

func counts(random *rand.Rand) string {
	const traps = 50
	const a, b, phi = 1, -0.7, 3
	table := "nights,lamp,moths\n"
	for trap := range traps {
		nights := 1 + random.IntN(7)
		lamp := trap % 2
		mean := float64(nights) * math.Exp(a+b*float64(lamp))
		// A negative binomial count is a Poisson count whose rate is itself drawn from a gamma.
		rate := distuv.Gamma{Alpha: phi, Beta: phi / mean, Src: random}.Rand()
		moths := distuv.Poisson{Lambda: rate, Src: random}.Rand()
		table += fmt.Sprintf("%d,%d,%.0f\n", nights, lamp, moths)
	}
	return table
}

func ordinal(random *rand.Rand) string {
	const apples = 60
	const bSunshine, bPruned = 1, 0.7
	cuts := []float64{-1, 0.5, 2}
	var rows, grades []string
	for apple := range apples {
		sunshine := round(random.NormFloat64())
		pruned := apple % 2
		noise := distuv.Logistic{S: 1}.Quantile(random.Float64())
		quality := bSunshine*sunshine + bPruned*float64(pruned) + noise
		grade := 1
		for _, cut := range cuts {
			if quality > cut {
				grade++
			}
		}
		rows = append(rows, fmt.Sprintf("[%.1f, %d]", sunshine, pruned))
		grades = append(grades, strconv.Itoa(grade))
	}
	const layout = `{
  "N": %d,
  "D": 2,
  "K": %d,
  "grade": [%s],
  "X": [
    %s
  ]
}
`
	return fmt.Sprintf(layout, apples, len(cuts)+1,
		strings.Join(grades, ", "), strings.Join(rows, ",\n    "))
}

func survival(random *rand.Rand) string {
	const perArm = 30
	const shape, a, b = 1.5, 2.5, 0.6
	table := "arm,months,relapsed\n"
	for onDrug, arm := range []string{"placebo", "drug"} {
		scale := math.Exp(a + b*float64(onDrug))
		for range perArm {
			relapse := distuv.Weibull{K: shape, Lambda: scale, Src: random}.Rand()
			followUp := distuv.Uniform{Min: 12, Max: 30, Src: random}.Rand()
			relapsed := 0
			if relapse <= followUp {
				relapsed = 1
			}
			table += fmt.Sprintf("%s,%.1f,%d\n", arm, min(relapse, followUp), relapsed)
		}
	}
	return table
}

func mixture(random *rand.Rand) string {
	const fish = 80
	const w, muYoung, muOld, sigma = 0.6, 12.0, 20.0, 2
	table := "cm\n"
	for range fish {
		mean := muOld
		if random.Float64() < w {
			mean = muYoung
		}
		table += fmt.Sprintf("%.1f\n", mean+sigma*random.NormFloat64())
	}
	return table
}
