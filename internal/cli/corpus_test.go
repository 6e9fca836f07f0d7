package cli_test

// These tests compare mixwell's figures with those of other programs.

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// corpus returns a path in the folder of other people's files, which is not part of the project.
// It skips the test if there is no such folder.
func corpus(t *testing.T, parts ...string) string {
	t.Helper()
	root := os.Getenv("MIXWELL_CORPUS")
	if root == "" {
		t.Skip("MIXWELL_CORPUS is not set")
	}
	return filepath.Join(root, filepath.Join(parts...))
}

// summaryCells is the output of mixwell summary, by variable and then by column.
type summaryCells map[string]map[string]string

func summaryOf(t *testing.T, paths ...string) summaryCells {
	t.Helper()
	args := append([]string{"summary", "--format", "csv"}, paths...)
	cells := summaryCells{}
	for _, row := range records(t, succeed(t, "", args...).stdout) {
		cells[row["variable"]] = row
	}
	return cells
}

// figure returns a cell as a number, or NaN if it is missing.
func (s summaryCells) figure(variable, column string) float64 {
	x, err := strconv.ParseFloat(s[variable][column], 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// isWithin reports whether got is no further from want than the tolerance. It is false for NaN.
func isWithin(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }

// Each row of expected.csv has the figures that R's posterior gives for one variable of some files.
func TestSummaryMatchesPosterior(t *testing.T) {
	expected := records(t, readFile(t, corpus(t, "chains", "expected.csv")))
	summaries := map[string]summaryCells{}
	for _, row := range expected {
		files := row["files"]
		variable := row["variable"]
		if summaries[files] == nil {
			var paths []string
			for name := range strings.FieldsSeq(files) {
				paths = append(paths, corpus(t, "chains", name))
			}
			summaries[files] = summaryOf(t, paths...)
		}
		for column, cell := range row {
			want, err := strconv.ParseFloat(cell, 64)
			if err != nil {
				continue // it is a name, or a figure that posterior does not give
			}
			got := summaries[files].figure(variable, column)
			if !isWithin(got, want, 1e-6*math.Abs(want)) {
				t.Errorf("%s: %s of %s is %v, want %v", files, column, variable, got, want)
			}
		}
	}
}

func TestSummaryCountsStansDivergences(t *testing.T) {
	path := corpus(t, "chains", "cmdstan", "eight_schools_divergent.csv")
	mixwell("", "summary", "--check", path).
		expect(t, statusNotConverged, "7 of 1,000 draws divergent; E-BFMI 0.26")
}

// referenceMean is a posterior mean from posteriordb, with its Monte Carlo standard error.
type referenceMean struct{ mean, mcse float64 }

// expectPosterior samples a model, and checks each mean to within four standard errors.
func expectPosterior(t *testing.T, model, data string, want map[string]referenceMean) {
	t.Helper()
	out := filepath.Join(t.TempDir(), "draws.csv")
	mixwell("", "sample", "--model", model, "--data", data, "--seed", "1", "--out", out).
		expect(t, statusOK, "Converged")
	summary := summaryOf(t, out)
	for name, reference := range want {
		mean := summary.figure(name, "mean")
		standardError := math.Hypot(summary.figure(name, "mcse_mean"), reference.mcse)
		agrees := math.Abs(mean-reference.mean) < 4*standardError // false for NaN
		if !agrees {
			t.Errorf("%s: mean %v, want %v", name, mean, reference.mean)
		}
	}
}

func TestEightSchools(t *testing.T) {
	want := map[string]referenceMean{
		"mu":       {mean: 4.411, mcse: 0.033},
		"tau":      {mean: 3.602, mcse: 0.032},
		"theta[1]": {mean: 6.151, mcse: 0.056},
	}
	expectPosterior(t, "../../examples/schools.model", "../../examples/schools.csv", want)
}

func TestKidIQ(t *testing.T) {
	want := map[string]referenceMean{
		"a":     {mean: 25.917, mcse: 0.061},
		"b":     {mean: 0.60863, mcse: 0.0006},
		"sigma": {mean: 18.276, mcse: 0.006},
	}
	expectPosterior(t, "testdata/kidiq.model", corpus(t, "data", "kidiq.csv"), want)
}
