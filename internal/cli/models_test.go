package cli_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"
)

// Each group's share has a Beta(1, 1) prior, so its posterior is Beta(1 + wins, 1 + losses).
func TestPriorRowsAndLabelsFromFileToSummary(t *testing.T) {
	folder := t.TempDir()
	files := map[string]string{
		"m.model": "param p[levels(team)]\np ~ beta(1, 1)\n" +
			"won ~ bernoulli(p[team])\nreport won_rep",
		"d.csv": "team,won\n\"Cook, IL\",yes\nLake,no\n\"Cook, IL\",yes\n\"Cook, IL\",yes\n",
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(folder)
	means := map[string]float64{
		"":                          4.0 / 5,
		"--start 'p[Cook, IL]=0.1'": 4.0 / 5,
		"--rows 2":                  2.0 / 3,
		"--prior":                   1.0 / 2,
		"--prior --sampler slice":   1.0 / 2,
	}
	for flags, want := range means {
		command := split("sample --model m.model --data d.csv --seed 1 --draws 1000 " + flags)
		draws := succeed(t, "", command...).stdout
		command = split("summary --format csv --var 'p[Cook, IL],won_rep[1]' -")
		rows := records(t, succeed(t, draws, command...).stdout)
		if len(rows) != 2 {
			t.Fatalf("%s: got %v", flags, rows)
		}
		for _, row := range rows {
			mean, mcse := parseNumber(t, row["mean"]), parseNumber(t, row["mcse_mean"])
			if math.Abs(mean-want) > 4*mcse {
				t.Errorf("%s: %s has mean %v ± %v, want %v",
					flags, row["variable"], mean, mcse, want)
			}
		}
	}
	mixwell("", split("sample --prior")...).expect(t, statusUsage, "only a --model has one")
}

// No rule keeps the complement of these spellings, so a chain meets a wall. It must be told so.
func TestAWallOfRoundingErrorIsNamed(t *testing.T) {
	verdicts := map[string]string{
		"0.5 + atan(exp(a))/pi":     "lost in rounding",
		"exp(a)/sum(exp([0, a]))":   "lost in rounding",
		"exp(a)/sqrt(1 + exp(2*a))": "lost in rounding",
		"mean(inv_logit([a, a]))":   "lost in rounding",
		"inv_logit(a)":              "Converged",
	}
	for p, want := range verdicts {
		model := "param a; a ~ normal(50, 1); 0 ~ bernoulli(" + p + ")"
		command := split("sample --seed 1 --draws 500 --sampler slice --model", modelFile(t, model))
		mixwell("", command...).expect(t, statusOK, want)
	}
}

func TestReplicatedCountsAreNotSmoothed(t *testing.T) {
	model := "param p in (0, 1); k = 2; k ~ binomial(5, p); report k_rep"
	command := split("plot --seed 1 --draws 200 --var k_rep --model", modelFile(t, model))
	mixwell("", command...).expect(t, statusOK, "discrete: share of draws")
}

func modelFile(t *testing.T, text string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "m.model")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
