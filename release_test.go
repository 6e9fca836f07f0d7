//go:build unix

package main

import (
	"encoding/csv"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// These tests keep two promises to users of the first release: what its docs told them to do still
// works, and what they stored with it still opens whole. Its lessons are tested in package ui.

// releaseDir holds the first release's files. Its remake.sh says how they were made.
const releaseDir = "testdata/release-1"

func TestReleasedCommandsStillWork(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	examples := os.DirFS(filepath.Join(releaseDir, "examples"))
	if err := os.CopyFS(filepath.Join(dir, "examples"), examples); err != nil {
		t.Fatal(err)
	}
	// These files stand in for Stan's output. They are compressed, so that watch ends.
	shell(t, dir, `for i in 1 2; do
		mixwell sample --model examples/schools.model --data examples/schools.csv \
			--chains 1 --draws 4000 --seed $i | gzip > output_$i.csv
	done`)

	list := filepath.Join(releaseDir, "commands.txt")
	for _, command := range findInFiles(t, `(?m)^([^#\n].*)$`, list) {
		shell(t, dir, command)
	}
}

func TestReleasedGoProgramStillWorks(t *testing.T) {
	t.Parallel()
	// Building it inside this module saves a go.mod. TestAnotherModuleCanUseTheLibraries covers
	// the steps that a module of its own needs.
	out := shell(t, releaseDir, "go run ./library")

	// The true density is 0.184. The program sets no seed, so its last digit may vary.
	var density float64
	_, err := fmt.Sscanf(out, "density at 2: %f\n", &density)
	if err != nil || density < 0.18 || density > 0.19 {
		t.Errorf("the program printed:\n%s", out)
	}
}

func TestReleasedDrawsOpenWhole(t *testing.T) {
	t.Parallel()
	for _, name := range releasedFiles(t, "draws/*.csv") {
		t.Run(name, func(t *testing.T) {
			then := storedSummary(t, strings.TrimSuffix(name, ".csv")+".summary")
			now := summaryOf(t, name)
			expectSameVariables(t, then, now)
			for i := range then {
				expectSameFigures(t, then[i], now[i])
			}
		})
	}
}

// A summary's rows say nothing of divergences, so the test above would not miss them.
func TestReleasedDrawsKeepTheirDivergences(t *testing.T) {
	t.Parallel()
	const name = "draws/divergences.csv"
	stored := parseCSV(t, releasedText(t, name))
	chains := parseCSV(t, printedBy(t, "mixwell summary --by-chain --format csv "+name))

	want, got := columnTotal(t, stored, "divergent__"), columnTotal(t, chains, "divergences")
	if want == 0 || got != want {
		t.Errorf("the summary has %v divergences, and the file %v", got, want)
	}
}

func TestReleasedModelsKeepTheirPosteriors(t *testing.T) {
	t.Parallel()
	for _, path := range releasedFiles(t, "*/*.model") {
		name := strings.TrimSuffix(filepath.Base(path), ".model")
		t.Run(name, func(t *testing.T) {
			draws := "'" + filepath.Join(t.TempDir(), "draws.csv") + "'"
			shell(t, releaseDir, fmt.Sprintf(
				"mixwell sample --seed 1 --draws 5000 --model %s %s --out %s",
				path, dataFlagFor(path), draws,
			))
			then := storedSummary(t, "posteriors/"+name+".summary")
			now := summaryOf(t, draws)
			expectSameVariables(t, then, now)
			for i := range then {
				expectSameMean(t, then[i], now[i])
			}
		})
	}
}

// dataFlagFor returns the --data flag for a released model, or "" if it takes no data.
// The data have the model's name. Both forms of the schools model share one file.
func dataFlagFor(model string) string {
	name := strings.TrimSuffix(model, ".model")
	data := strings.TrimSuffix(name, "-centred") + ".csv"
	if _, err := os.Stat(filepath.Join(releaseDir, data)); err != nil {
		return ""
	}
	return "--data " + data
}

// expectSameFigures checks that two summaries of the same draws of a variable agree.
func expectSameFigures(t *testing.T, then, now csvRow) {
	t.Helper()
	const rounding = 1e-9 // a sum may be taken in another order
	figures := []string{
		"draws", "mean", "sd", "q5", "median", "q95", "mcse_mean", "ess_bulk", "ess_tail", "rhat",
	}
	for _, figure := range figures {
		want, got := then.number(t, figure), now.number(t, figure)
		if !isWithin(got, want, rounding*math.Abs(want)) {
			t.Errorf("%s of %s is %v, and was %v", figure, then["variable"], got, want)
		}
	}
}

// expectSameMean checks that two runs' means of a variable differ by no more than chance allows.
func expectSameMean(t *testing.T, then, now csvRow) {
	t.Helper()
	// The limit is wide because about a hundred means are compared, and because the centred schools
	// model diverges, so that its stated errors are a little too small.
	const standardErrors = 4.5
	errorOfGap := math.Hypot(then.number(t, "mcse_mean"), now.number(t, "mcse_mean"))
	tolerance := standardErrors * errorOfGap

	want, got := then.number(t, "mean"), now.number(t, "mean")
	if !isWithin(got, want, tolerance) {
		t.Errorf("the mean of %s is %v, and was %v ± %.2g", then["variable"], got, want, tolerance)
	}
}

// expectSameVariables stops the test unless two summaries have the same variables in one order.
func expectSameVariables(t *testing.T, then, now []csvRow) {
	t.Helper()
	want, got := variablesOf(then), variablesOf(now)
	if !slices.Equal(got, want) {
		t.Fatalf("the variables are %v, and were %v", got, want)
	}
}

func variablesOf(summary []csvRow) []string {
	var names []string
	for _, row := range summary {
		names = append(names, row["variable"])
	}
	return names
}

// isWithin reports whether got is within tolerance of want. NaN is within nothing.
func isWithin(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }

// releasedFiles returns the paths, within releaseDir, that match a pattern. There must be some.
func releasedFiles(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := fs.Glob(os.DirFS(releaseDir), pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing in %s matches %s: %v", releaseDir, pattern, err)
	}
	return paths
}

// releasedText returns the contents of a file in releaseDir.
func releasedText(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(releaseDir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// storedSummary returns a summary that the first release wrote.
func storedSummary(t *testing.T, name string) []csvRow {
	t.Helper()
	return parseCSV(t, releasedText(t, name))
}

// summaryOf returns today's summary of a file of draws.
func summaryOf(t *testing.T, draws string) []csvRow {
	t.Helper()
	return parseCSV(t, printedBy(t, "mixwell summary --format csv "+draws))
}

// printedBy runs a command in releaseDir, and returns its standard output alone. It must succeed.
func printedBy(t *testing.T, command string) string {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir = releaseDir
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &complaints)
	}
	return string(out)
}

// A csvRow holds the cells of one row, by heading.
type csvRow map[string]string

// parseCSV returns the rows under a header. There must be at least one.
func parseCSV(t *testing.T, text string) []csvRow {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || len(records) < 2 {
		t.Fatalf("not a CSV with rows: %v\n%.1000s", err, text)
	}
	header := records[0]
	var rows []csvRow
	for _, record := range records[1:] {
		row := csvRow{}
		for i, heading := range header {
			row[heading] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// number returns the cell under a heading, which must hold a number.
func (r csvRow) number(t *testing.T, heading string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(r[heading], 64)
	if err != nil {
		t.Fatalf("no number under %s in %v", heading, r)
	}
	return value
}

func columnTotal(t *testing.T, rows []csvRow, heading string) float64 {
	t.Helper()
	total := 0.0
	for _, row := range rows {
		total += row.number(t, heading)
	}
	return total
}
