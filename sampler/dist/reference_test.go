package dist_test

import (
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"mixwell/sampler/dist"
)

// reference is a line of testdata/reference.txt, which testdata/reference.py describes.
type reference struct {
	at       point
	want     []float64 // the value, and then the slopes
	rounding []float64 // how far each moves when the arguments are rounded
}

func parseNumbers(t *testing.T, text string) (numbers []float64) {
	for field := range strings.FieldsSeq(text) {
		number, err := strconv.ParseFloat(field, 64)
		if err != nil {
			t.Fatal(err)
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// readReferences returns the lines of the table, by the names of their family and function.
func readReferences(t *testing.T) map[string][]reference {
	table, err := os.ReadFile("testdata/reference.txt")
	if err != nil {
		t.Fatal(err)
	}
	references := make(map[string][]reference)
	for line := range strings.Lines(string(table)) {
		parts := strings.Split(line, " | ")
		references[parts[0]] = append(references[parts[0]], reference{
			at:       parseNumbers(t, parts[1]),
			want:     parseNumbers(t, parts[2]),
			rounding: parseNumbers(t, parts[3]),
		})
	}
	return references
}

// tolerance returns how far result i may be from the exact one.
func (r reference) tolerance(f function, i int) float64 {
	const relative, roundings = 1e-12, 20
	tolerance := relative*math.Abs(r.want[i]) + roundings*r.rounding[i] + 1e-300
	if i == 0 {
		if f.name == "density" {
			tolerance += 2e-13 // only differences of log densities matter
		}
		return tolerance
	}
	name := layoutOf(f.family)[i-1].Name
	if f.name != "density" && (name == "df" || name == "dispersion") {
		// Near the normal or the Poisson, this slope is a small difference of larger ones.
		tolerance += 1e-6 * math.Abs(r.want[i])
	}
	if f.name == "density" && f.family == dist.Beta && name != "x" {
		tolerance += 1e-14 // the slope in one shape cancels if the other is far smaller
	}
	return tolerance
}

func TestAgainstExactValues(t *testing.T) {
	references := readReferences(t)
	forEachFamily(t, func(t *testing.T, family *dist.Family, _ *rand.Rand) {
		// These are the same as the families without the suffix, on the scales of their links.
		name := strings.TrimSuffix(strings.TrimSuffix(family.Name, "_logit"), "_log")
		for _, f := range functionsOf(family) {
			lines := references[name+" "+f.name]
			if len(lines) == 0 {
				t.Errorf("the table has no %s", f.name)
			}
			for _, line := range lines {
				value, slopes := f.gradient(line.at)
				for i, got := range append([]float64{value}, slopes...) {
					if !isNear(got, line.want[i], line.tolerance(f, i)) {
						t.Errorf("%s at %v: result %d is %v, want %v",
							f.name, line.at, i, got, line.want[i])
					}
				}
			}
		}
	})
}
