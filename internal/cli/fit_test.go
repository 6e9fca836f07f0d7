package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFitOfFiles(t *testing.T) {
	// Each row's replicates run evenly from 0.5 to 199.5, so its interval is from about 10 to 190.
	draws := []string{"a,y_rep.1,y_rep.2,y_rep.3"}
	for i := range 200 {
		draws = append(draws, fmt.Sprintf("0.1,%[1]g,%[1]g,%[1]g", float64(i*77%200)+0.5))
	}
	table := strings.Join(draws, "\n") + "\n"
	plot := func(data string, more ...string) result {
		path := filepath.Join(t.TempDir(), "data")
		if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
			t.Fatal(err)
		}
		return mixwell(table, split("plot - --data", append([]string{path}, more...)...)...)
	}
	const data = `{"y": [5, 15, 185], "x": [1, 2, 4]}`
	plot(data).expect(t, 0, "y against row", "2 of 3 rows in 90% intervals")
	plot(data, "--fit", "y~x").expect(t, 0, "y against x")
	plot(data, "--fit", "~z").expect(t, 2, "--fit", `"z"`)
	plot("y\n1\n2\n").expect(t, 2, "it has 3, and the data have 2")
	mixwell(table, split("plot - --view fit")...).expect(t, 2, "needs --data")
	mixwell("", split("plot --view fit")...).expect(t, 2, "needs a --model")
}

// modelFlags writes a model and its data, and returns the flags of a short run of them.
func modelFlags(t *testing.T, model, data string) string {
	t.Helper()
	flags := "--chains 1 --warmup 100 --draws 100"
	for flag, text := range map[string]string{"model": model, "data": data} {
		path := filepath.Join(t.TempDir(), flag)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		flags += fmt.Sprintf(" --%s '%s'", flag, path)
	}
	return flags
}

const twoPredictors = "x,w,y\n1,5,2\n2,1,1\n3,9,5\n4,2,3\n5,7,6\n6,3,5\n"

func TestATitleOfOnesOwnKeepsTheCaveats(t *testing.T) {
	const model = "param b[3]; b ~ normal(0, 1); y ~ normal(b[1] + b[2]*x + b[3]*w, 1)\n"
	plain := modelFlags(t, model, twoPredictors)
	truncated := modelFlags(t, model+"logp += -normal_lccdf(0, b[1]*x, 1)", twoPredictors)
	for flags, want := range map[string]string{
		plain + " --view fit --pane 1":     "expected at w = 5",
		plain + " --view fit --prior":      "Draws from the prior",
		plain + " --pane density --rows 3": "the first 3 rows",
		truncated + " --view fit --pane 2": "ignores other logp terms",
	} {
		text := strings.Join(textsOf(saved(t, "svg", flags+" --title Mine")), "|")
		if !strings.Contains(strings.ReplaceAll(text, "\u00a0", " "), want) {
			t.Errorf("%s: its text is %q", flags, text)
		}
	}
}

func TestWithoutColourTheBandOfADensityIsFilled(t *testing.T) {
	flags := modelFlags(t, "param m; y ~ normal(m, 2)", twoPredictors)
	mixwell("", split("plot --seed 1 --view fit "+flags)...).
		expect(t, 0, "░░░░░░", "┄ replicates", "of the curve in the 90% band")
}
