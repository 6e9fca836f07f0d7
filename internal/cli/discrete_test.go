package cli_test

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// These tests are of whole numbers, walls and other places where values tie.

func TestAPlaceIsNotTakenForANumberedGroup(t *testing.T) {
	t.Chdir(t.TempDir())
	sampleWith := func(groups [3]int, expression string) result {
		table := fmt.Sprintf("g,y\n%d,10\n%d,20\n%d,30\n", groups[0], groups[1], groups[2])
		if err := os.WriteFile("a.csv", []byte(table), 0o600); err != nil {
			t.Fatal(err)
		}
		model := "param a[levels(g)]; y ~ normal(a[g], 1e-6); q = sum(" + expression + "); report q"
		return mixwell("", split("sample --data a.csv --draws 200 --model-text", model)...)
	}
	for _, expression := range []string{"a[2:3]", "a[length(a)]"} {
		sampleWith([3]int{2, 3, 5}, expression).expect(t, statusUsage, "could be the group")
	}
	for _, c := range []struct {
		groups     [3]int
		expression string
		want       float64
	}{
		{groups: [3]int{2, 3, 5}, expression: "a[[2, 3]]", want: 30},
		{groups: [3]int{2, 3, 5}, expression: "a[3]", want: 20},
		{groups: [3]int{1, 2, 3}, expression: "a[2:3]", want: 50},
		{groups: [3]int{2001, 2002, 2003}, expression: "a[2:length(a)]", want: 50},
	} {
		summary := sampleWith(c.groups, c.expression).expect(t, statusOK).stderr
		_, row, _ := strings.Cut(summary, "\nq ")
		mean, _ := strconv.ParseFloat(strings.Fields(row)[0], 64)
		if math.Abs(mean-c.want) > 0.001 {
			t.Errorf("%+v:\n%s", c, summary)
		}
	}
}

// On islands the weight of x is x, so of the shortest intervals the last is the fullest.
func TestTheTrueHDIAgreesWithExactDraws(t *testing.T) {
	for flags, want := range map[string]string{
		"--target islands --hdi 0.52":       `7 to 10 \(true 7 to 10\)`,
		"--target islands --hdi 0.3":        `9 to 10 \(true 9 to 10\)`,
		"--target exponential --hdi 0.9":    `\(true 0 to 2\.3\)`,
		"--target 'beta(3, 1)' --hdi 0.875": `\(true 0\.5 to 1\)`,
		"--target bimodal --hdi 0.4":        ` 4\.\d+ \(true 3\.| -3\.\d+ \(true -4\.`,
	} {
		for _, seed := range []string{"1", "2", "3"} {
			const exact = "plot --sampler exact --view trace --size 160x30 "
			screen := succeed(t, "", split(exact+flags+" --seed "+seed)...).stdout
			if !regexp.MustCompile(want).MatchString(screen) {
				t.Errorf("%s, with the seed %s:\n%s", flags, seed, screen)
			}
		}
	}
}

func TestChainsThatMissARareEventHaveConverged(t *testing.T) {
	const model = "param p; p ~ beta(2, 2); 14 ~ binomial(20, p); low = p < 0.36; report low"
	draws := succeed(t, "", split("sample --chains 8 --draws 1000 --seed 1 --model-text", model)...)
	mixwell(draws.stdout, split("summary - --var low --check")...).expect(t, statusOK, "Converged")
}
