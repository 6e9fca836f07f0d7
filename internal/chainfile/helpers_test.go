package chainfile_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mixwell/internal/chainfile"
	"mixwell/internal/draws"
)

// loadFiles reads finished files, with nothing on standard input.
func loadFiles(options chainfile.Options, paths ...string) (*chainfile.FileSet, error) {
	return chainfile.Load(context.Background(), paths, strings.NewReader(""), options)
}

// loadText reads text from standard input.
func loadText(text string, options chainfile.Options) (*chainfile.FileSet, error) {
	return chainfile.Load(context.Background(), []string{"-"}, strings.NewReader(text), options)
}

// drawsOf lists every draw after burn-in, by variable and then by chain: "a[[1 2] [3 4]]; b[...]".
func drawsOf(set *chainfile.FileSet) string {
	if set.Record == nil {
		return ""
	}
	var variables []string
	for v, name := range set.Record.Names {
		values := set.Record.Select(draws.AfterWarmup).Values(v, nil)
		variables = append(variables, fmt.Sprint(name, values))
	}
	return strings.Join(variables, "; ")
}

// shapeOf gives the writer, the number of chains, the first chain's length, the variables and the
// notes: "table 4x100 [mu] Chains: g."
func shapeOf(set *chainfile.FileSet) string {
	chains := set.Record.Chains
	notes := strings.Join(set.Notes(), " ")
	return fmt.Sprintf("%s %dx%d %v %s",
		set.Writer, len(chains), chains[0].Len, set.Record.Names, notes)
}

// shapeOrError reads a table, and returns its shapeOf or else the error message.
func shapeOrError(table string, options chainfile.Options) string {
	set, err := loadText(table, options)
	if err != nil {
		return err.Error()
	}
	return shapeOf(set)
}

// readTestdata returns a file in testdata. The Stan, BEAST, MrBayes and CODA files there are short
// runs of the real programs. The rest are made up.
func readTestdata(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// enterFolderWith changes to a temporary folder that holds the given text under each file name.
func enterFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		writeFile(t, name, text)
	}
}
