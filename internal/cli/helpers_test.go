package cli_test

import (
	"context"
	"encoding/csv"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"mixwell/internal/cli"
)

// The exit statuses that the manual promises.
const (
	statusOK           = 0
	statusFailed       = 1
	statusUsage        = 2
	statusNotConverged = 3
)

// result is the outcome of one command line.
type result struct {
	status         int
	stdout, stderr string
}

// mixwell runs one command line, with the given text as its standard input.
func mixwell(stdin string, args ...string) result {
	var stdout, stderr strings.Builder
	status := cli.Execute(context.Background(), args, strings.NewReader(stdin), &stdout, &stderr)
	return result{status: status, stdout: stdout.String(), stderr: stderr.String()}
}

// expect ends the test unless the command had this status, and wrote each phrase to either stream.
func (r result) expect(t *testing.T, status int, phrases ...string) result {
	t.Helper()
	if r.status != status {
		t.Fatalf("want status %d, got %d:\n%.3000s\n%s", status, r.status, r.stdout, r.stderr)
	}
	for _, phrase := range phrases {
		if !strings.Contains(r.stdout+r.stderr, phrase) {
			t.Fatalf("want %q in:\n%.3000s\n%s", phrase, r.stdout, r.stderr)
		}
	}
	return r
}

// succeed runs one command line, and ends the test if it fails.
func succeed(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	return mixwell(stdin, args...).expect(t, statusOK)
}

var shellWord = regexp.MustCompile(`('[^']*'|\S)+`)

// split splits a command line in which only single quotes are special.
// Any more arguments, such as paths, are added as they are.
func split(line string, more ...string) []string {
	var args []string
	for _, word := range shellWord.FindAllString(line, -1) {
		args = append(args, strings.ReplaceAll(word, "'", ""))
	}
	return append(args, more...)
}

// records reads CSV as one map for each row, from heading to cell.
func records(t *testing.T, text string) []map[string]string {
	t.Helper()
	table, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	headings := table[0]
	var rows []map[string]string
	for _, cells := range table[1:] {
		row := map[string]string{}
		for i, heading := range headings {
			row[heading] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func parseNumber(t *testing.T, cell string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
