package cli_test

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// corpus returns a path in the folder of other people's files, which is not part of the project.
func corpus(t *testing.T, parts ...string) string {
	t.Helper()
	root := os.Getenv("MIXWELL_CORPUS")
	if root == "" {
		t.Skip("MIXWELL_CORPUS is not set")
	}
	return filepath.Join(append([]string{root}, parts...)...)
}

// records reads CSV as maps from heading to cell.
func records(t *testing.T, text string) (rows []map[string]string) {
	t.Helper()
	table, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, cells := range table[1:] {
		row := map[string]string{}
		for i, heading := range table[0] {
			row[heading] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// summaryOf returns a reader of the figures in the summary of some files.
func summaryOf(t *testing.T, args ...string) func(variable, field string) float64 {
	t.Helper()
	figures := map[string]map[string]string{}
	for _, row := range records(t, succeed(t, "", append([]string{"summary", "--format", "csv"}, args...)...).stdout) {
		figures[row["variable"]] = row
	}
	return func(variable, field string) float64 {
		x, err := strconv.ParseFloat(figures[variable][field], 64)
		if err != nil {
			return math.NaN()
		}
		return x
	}
}

func TestSummaryMatchesPosterior(t *testing.T) {
	text, err := os.ReadFile(corpus(t, "chains", "expected.csv"))
	if err != nil {
		t.Fatal(err)
	}
	summaries := map[string]func(string, string) float64{}
	for _, row := range records(t, string(text)) {
		if summaries[row["files"]] == nil {
			var paths []string
			for name := range strings.FieldsSeq(row["files"]) {
				paths = append(paths, corpus(t, "chains", name))
			}
			summaries[row["files"]] = summaryOf(t, paths...)
		}
		for field, cell := range row {
			if want, err := strconv.ParseFloat(cell, 64); err == nil {
				if got := summaries[row["files"]](row["variable"], field); !(math.Abs(got-want) <= 1e-6*math.Abs(want)) {
					t.Errorf("%s: %s of %s is %v, want %v", row["files"], field, row["variable"], got, want)
				}
			}
		}
	}
	divergent := mixwell("", "summary", "--check", corpus(t, "chains", "cmdstan", "eight_schools_divergent.csv"))
	divergent.expect(t, 3, "7 of 1,000 draws divergent; E-BFMI 0.26")
}

// The reference values are posteriordb's, as mean and MCSE.
func expectPosterior(t *testing.T, model, data string, want map[string][2]float64) {
	t.Helper()
	out := filepath.Join(t.TempDir(), "draws.csv")
	succeed(t, "", "sample", "--model", model, "--data", data, "--seed", "1", "--out", out).expect(t, 0, "Converged")
	figure := summaryOf(t, out)
	for name, reference := range want {
		if mean := figure(name, "mean"); !(math.Abs(mean-reference[0]) < 4*math.Hypot(figure(name, "mcse_mean"), reference[1])) {
			t.Errorf("%s: mean %v, want %v", name, mean, reference[0])
		}
	}
}

func TestEightSchools(t *testing.T) {
	expectPosterior(t, "../../examples/schools.model", "../../examples/schools.csv",
		map[string][2]float64{"mu": {4.411, 0.033}, "tau": {3.602, 0.032}, "theta[1]": {6.151, 0.056}})
}

func TestKidIQ(t *testing.T) {
	expectPosterior(t, "../../bench/stan/kidiq.model", corpus(t, "data", "kidiq.csv"),
		map[string][2]float64{"a": {25.917, 0.061}, "b": {0.60863, 0.0006}, "sigma": {18.276, 0.006}})
}
