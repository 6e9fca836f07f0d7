//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func shell(t *testing.T, dir, script string) string {
	t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Errorf("%s: %v\n%.1000s", script, err, out)
	}
	return string(out)
}

// found returns the first group of each match of a pattern in the files.
func found(t *testing.T, pattern string, globs ...string) (matches []string) {
	t.Helper()
	for _, glob := range globs {
		paths, _ := filepath.Glob(glob)
		for _, path := range paths {
			text, _ := os.ReadFile(path)
			for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1) {
				matches = append(matches, match[1])
			}
		}
	}
	if len(matches) == 0 {
		t.Fatalf("nothing in %v matches %s", globs, pattern)
	}
	return matches
}

func TestCommandsInTheDocs(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("examples")); err != nil {
		t.Fatal(err)
	}
	// These stand in for Stan's output. They are compressed, so that watch knows they will not grow.
	shell(t, dir, `for i in 1 2; do
		mixwell sample --model examples/schools.model --data examples/schools.csv --chains 1 --draws 2000 --seed $i | gzip > output_$i.csv
	done`)
	commands := found(t, "(?m)\\| `(mixwell[^`]*)` \\|$", "docs/teaching.md")
	for _, block := range found(t, "(?s)```sh\n(.*?)```", "README.md", "docs/*.md") {
		commands = append(commands, slices.DeleteFunc(strings.Split(block, "\n"), func(line string) bool { return !strings.HasPrefix(line, "mixwell") })...)
	}
	for _, command := range commands {
		shell(t, dir, command)
	}
}

func TestRunsInTheDocsConvergeOrSaySo(t *testing.T) {
	t.Parallel()
	// Only a run's own flags are kept, so that each prints its verdict.
	run := regexp.MustCompile(`(?m)^mixwell (sample |plot )?(--(?:target|density|log-density|model|draws|out) [^|#\n]*)(.*)$`)
	unwanted := regexp.MustCompile(`--(out|seed) \S+`)
	for _, block := range found(t, "(?s)```sh\n(.*?)```", "README.md", "docs/*.md") {
		for _, match := range run.FindAllStringSubmatch(block, -1) {
			command := "mixwell " + match[1] + unwanted.ReplaceAllString(match[2], "") + " --seed 1 2>&1 | tail -n 8"
			out := shell(t, ".", command)
			if strings.Contains(out, "Converged") == strings.Contains(match[3], "there to fail") {
				t.Errorf("%s:\n%s", match[0], out)
			}
		}
	}
}

func TestExamples(t *testing.T) {
	t.Parallel()
	for _, command := range found(t, `(?m)^#   mixwell (.*)$`, "examples/*.model") {
		want := "Converged"
		if strings.Contains(command, "schools-centred") {
			want = "divergences, so"
		}
		if out := shell(t, ".", "mixwell sample --seed 1 "+command+" > /dev/null"); !strings.Contains(out, want) {
			t.Errorf("%s:\n%s", command, out)
		}
	}
}

func TestAnotherModuleCanUseTheLibraries(t *testing.T) {
	t.Parallel()
	dir, program := t.TempDir(), found(t, "(?s)```go\n(package main.*?)```", "docs/library.md")[0]
	checkout, _ := os.Getwd()
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	steps := strings.ReplaceAll(found(t, "(?s)```sh\n(go mod init.*?)```", "docs/library.md")[0], "../mixwell", "'"+checkout+"'")
	if out := shell(t, dir, steps); !strings.Contains(out, "density at 2: 0.1") {
		t.Errorf("the program printed:\n%s", out)
	}
}
