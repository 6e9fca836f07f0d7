package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/config"
	"mixwell/internal/export"
	"mixwell/internal/run"
	"mixwell/sampler/target"
)

var awkwardNames = []string{
	"a[x;1;2;3;4;5;6;7;8;9]", "b[1,2]", "a[Cook, IL]", `a[5" nail, "big"]`, "a[O'Brien]",
	"a[=1+1]", "a[k=1,j=2]", "a[12:30]", "a[12.30]", "a[St. Louis.1.2]", "a[(0,5]]", "a[[5,9)]",
	"a[x],y]", "a[why?]", "a[why!]", "a[x|y]", "a[Zürich]",
}

// planWithAwkwardNames plans a short run on a normal target whose variables have those names.
func planWithAwkwardNames(t *testing.T, input config.Input) *run.Plan {
	t.Helper()
	problem, _, err := target.Parse(fmt.Sprintf("gaussian(dim=%d)", len(awkwardNames)))
	if err != nil {
		t.Fatal(err)
	}
	problem.Names = awkwardNames
	input.Set("sampler", "nuts")
	input.Set("warmup", "100")
	input.Set("draws", "100")
	input.Set("seed", "1")
	spec, err := input.Parse()
	if err != nil {
		t.Fatal(err)
	}
	plan, err := run.NewPlanFor(problem, spec, config.ToKeep)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestAwkwardNamesInStartAndChanges(t *testing.T) {
	var starts, changes []string
	for i, name := range awkwardNames {
		starts = append(starts, fmt.Sprintf("%s=%d", name, i-3))
		changes = append(changes, fmt.Sprintf("5:%s=0.5", name))
	}
	input := config.Input{}
	input.Set("start", strings.Join(starts, ","))
	input.Set("changes", strings.Join(changes, ",")+",9:step-size=1")
	plan := planWithAwkwardNames(t, input)
	for i, x := range plan.Starts[0] {
		change := plan.Spec.Changes[i]
		if x != float64(i-3) || change.Name != awkwardNames[i] {
			t.Errorf("%s starts at %v, with the change %v", awkwardNames[i], x, change)
		}
	}
	for _, flag := range []string{"start", "changes"} {
		quoted := "'" + strings.ReplaceAll(input[flag][0], "'", `'\''`) + "'"
		if !strings.Contains(plan.Given.Arguments(), "--"+flag+" "+quoted) {
			t.Errorf("want --%s %s in %s", flag, quoted, plan.Given.Arguments())
		}
	}
}

func TestAwkwardNamesAreReadBack(t *testing.T) {
	var text strings.Builder
	plan := planWithAwkwardNames(t, config.Input{})
	if _, err := export.Write(t.Context(), &text, plan, func(float64) {}); err != nil {
		t.Fatal(err)
	}
	draws := text.String()
	if !strings.Contains(draws, `9],"b[1,2]","a[Cook, IL]","a[5"" nail, ""big""]",a[O'Brien],`) {
		t.Errorf("the header is %.300s", draws)
	}

	listed := func(patterns string) []string {
		var names []string
		summary := succeed(t, draws, "summary", "--format", "csv", "--var", patterns, "-")
		for _, row := range records(t, summary.stdout) {
			names = append(names, row["variable"])
		}
		return names
	}
	for _, name := range awkwardNames {
		got := listed(name + ",lp__")
		if !slices.Equal(got, []string{name, "lp__"}) {
			t.Errorf("--var %s chose %q", name, got)
		}
		succeed(t, draws, "kde", "--var", name, "-")
	}
	if len(listed("a,b[1,*]")) != len(awkwardNames) {
		t.Errorf("the two vectors have %q", listed("a,b[1,*]"))
	}
	succeed(t, draws, "watch", "--var", strings.Join(awkwardNames, ","), "-")
}

func TestEveryDataFileIsUsedAndKept(t *testing.T) {
	folder := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	table, object := write("a.csv", "u\n1\n2\n"), write("b.json", `{"v": [6]}`)
	args := split("sample --seed 1 --draws 100 --log-density '-sum((m-u)^2) - sum((m-v)^2)'",
		"--data", table, "--data", object)
	succeed(t, "", args...).expect(t, statusOK, ".iteration,m,lp__")
	mixwell("", append(args, "--out", object)...).expect(t, statusUsage, "the run reads")
}
