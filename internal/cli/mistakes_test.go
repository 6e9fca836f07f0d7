package cli_test

import (
	"os"
	"strings"
	"testing"
)

func TestAWrongCommandLineGetsTheRightOne(t *testing.T) {
	for line, want := range map[string]string{
		"gamma":                  "mixwell --target gamma",
		"'beta(2, 3)'":           "mixwell --target 'beta(2, 3)'",
		"nuts":                   "mixwell --sampler nuts",
		"'exp(-x^2/2)'":          "mixwell --density 'exp(-x^2/2)'",
		"coin.model":             "mixwell --model coin.model",
		"week1.yaml":             "mixwell learn week1.yaml",
		"stepsize":               "mixwell learn stepsize",
		"mistakes.go":            "mixwell watch mistakes.go",
		"sumary":                 "did you mean summary?",
		"--steps 1000":           "did you mean --draws?",
		"-n 1000":                "did you mean --draws?",
		"--burnin 100":           "did you mean --warmup?",
		"summary a --warmup 100": "did you mean --burnin?",
		"compare --out a.gif":    "it goes with mixwell sample, mixwell plot",
		"--step-size 0.1,2":      "mixwell compare races several",
		"--sampler hmc,nuts":     "mixwell compare races several",
	} {
		t.Run(line, func(t *testing.T) { mixwell("", split(line)...).expect(t, statusUsage, want) })
	}
}

func TestASamplerIsFoundByItsTitle(t *testing.T) {
	out := succeed(t, "", split("--sampler metropolis-hastings --draws 10")...).stdout
	if !strings.Contains(out, "Metropolis-Hastings") {
		t.Errorf("the screen is:\n%s", out)
	}
}

func TestDrawsNeverReplaceTheScriptThatMakesThem(t *testing.T) {
	t.Chdir(t.TempDir())
	const script = "while read x; do echo 0; done\n"
	for path, command := range map[string]string{"a.sh": "sh ./a.sh", "my b.sh": `sh "my b.sh"`} {
		if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
			t.Fatal(err)
		}
		args := split("sample --start x=0.5 --bounds 0:1 --draws 5 --exec", command, "--out", path)
		mixwell("", args...).expect(t, statusUsage, "its draws cannot go there")
	}
}
