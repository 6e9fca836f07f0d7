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

// shell runs a script in a folder, and returns all that it printed. The script must succeed.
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

// findInFiles returns the first group of each match of a regular expression, in the files that
// the globs name. There must be at least one match.
func findInFiles(t *testing.T, pattern string, globs ...string) []string {
	t.Helper()
	wanted := regexp.MustCompile(pattern)
	var found []string
	for _, glob := range globs {
		paths, _ := filepath.Glob(glob)
		for _, path := range paths {
			text, _ := os.ReadFile(path)
			for _, match := range wanted.FindAllStringSubmatch(string(text), -1) {
				found = append(found, match[1])
			}
		}
	}
	if len(found) == 0 {
		t.Fatalf("nothing in %v matches %s", globs, pattern)
	}
	return found
}

// documentedCommands returns the lines that run mixwell in the shell blocks of the docs.
func documentedCommands(t *testing.T) []string {
	t.Helper()
	var commands []string
	for _, block := range findInFiles(t, "(?s)```sh\n(.*?)```", "README.md", "docs/*.md") {
		for line := range strings.SplitSeq(block, "\n") {
			if strings.HasPrefix(line, "mixwell") {
				commands = append(commands, line)
			}
		}
	}
	return commands
}

func TestCommandsInTheDocs(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("examples")); err != nil {
		t.Fatal(err)
	}
	// These files stand in for Stan's output. They are compressed, so that watch knows that they
	// will not grow, and ends.
	shell(t, dir, `for i in 1 2; do
		mixwell sample --model examples/schools.model --data examples/schools.csv \
			--chains 1 --draws 2000 --seed $i | gzip > output_$i.csv
	done`)

	const commandInLastColumn = "(?m)\\| `(mixwell[^`]*)` \\|$"
	commands := findInFiles(t, commandInLastColumn, "docs/teaching.md")
	commands = append(commands, documentedCommands(t)...)
	for _, command := range slices.DeleteFunc(commands, lacksInterpreter) {
		shell(t, dir, command)
	}
}

// A run in the docs must converge, unless a comment on its line says that it is "there to fail".
func TestRunsInTheDocsConvergeOrSaySo(t *testing.T) {
	t.Parallel()
	runCommand := regexp.MustCompile(`^mixwell (sample |plot )?` +
		`(--(?:target|density|log-density|model|draws|out) [^|#]*)` + // the flags
		`(.*)$`) // any pipe or comment
	outOrSeed := regexp.MustCompile(`--(out|seed) \S+`)
	for _, command := range documentedCommands(t) {
		match := runCommand.FindStringSubmatch(command)
		if match == nil {
			continue
		}
		subcommand, flags, rest := match[1], match[2], match[3]

		// With no pipe and no --out, a run prints its verdict in its last few lines.
		flags = outOrSeed.ReplaceAllString(flags, "")
		out := shell(t, ".", "mixwell "+subcommand+flags+" --seed 1 2>&1 | tail -n 8")
		converged := strings.Contains(out, "Converged")
		shouldConverge := !strings.Contains(rest, "there to fail")
		if converged != shouldConverge {
			t.Errorf("%s:\n%s", command, out)
		}
	}
}

// Each example model has a comment with the command that runs it.
func TestExamples(t *testing.T) {
	t.Parallel()
	for _, flags := range findInFiles(t, `(?m)^#   mixwell (.*)$`, "examples/*.model") {
		want := "Converged"
		if strings.Contains(flags, "schools-centred") {
			want = "so part of the density may be missed"
		}
		out := shell(t, ".", "mixwell sample --seed 1 "+flags+" > /dev/null")
		if !strings.Contains(out, want) {
			t.Errorf("%s:\n%s", flags, out)
		}
	}
}

func TestAnotherModuleCanUseTheLibraries(t *testing.T) {
	t.Parallel()
	const page = "docs/library.md"
	dir := t.TempDir()
	program := findInFiles(t, "(?s)```go\n(package main.*?)```", page)[0]
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	checkout, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	steps := findInFiles(t, "(?s)```sh\n(go mod init.*?)```", page)[0]
	steps = strings.ReplaceAll(steps, "../mixwell", "'"+checkout+"'")
	if out := shell(t, dir, steps); !strings.Contains(out, "density at 2: 0.1") {
		t.Errorf("the program printed:\n%s", out)
	}
}
