package cli_test

// These tests are of --derive, --against, --hdi, and --var that leaves out.

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

// writeRun writes two chains, as PREFIX_1.csv and PREFIX_2.csv. Each has 500 independent draws
// from normal distributions with an sd of 1 and the given means.
func writeRun(t *testing.T, prefix, header string, means ...float64) {
	t.Helper()
	for chain := 1; chain <= 2; chain++ {
		random := rand.New(rand.NewPCG(uint64(prefix[0]), uint64(chain)))
		lines := []string{header}
		for range 500 {
			var cells []string
			for _, mean := range means {
				cells = append(cells, fmt.Sprint(mean+random.NormFloat64()))
			}
			lines = append(lines, strings.Join(cells, ","))
		}
		writeText(t, fmt.Sprintf("%s_%d.csv", prefix, chain), strings.Join(lines, "\n")+"\n")
	}
}

func writeText(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// enterFolderOfRuns makes the runs a, b and c. In b, tau is higher and there is no y_rep.
func enterFolderOfRuns(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	writeRun(t, "a", "lp__,mu,tau,y_rep.1,y_rep.2", -10, 1, 20, 0, 0)
	writeRun(t, "b", "lp__,tau,extra,mu", -50, 20.5, 0, 1)
	writeRun(t, "c", "other", 0)
}

func command(line string) result { return mixwell("", split(line)...) }

// listed returns the variables in the CSV of a summary.
func listed(t *testing.T, flags string) string {
	t.Helper()
	var names []string
	out := command("summary --format csv "+flags).expect(t, statusOK).stdout
	for _, row := range records(t, out) {
		names = append(names, row["variable"])
	}
	return strings.Join(names, " ")
}

func TestAComparisonsMeanIsAProbability(t *testing.T) {
	enterFolderOfRuns(t)
	cells := summaryOf(t, split("a_*.csv --derive 'gap = mu - y_rep[2]' --derive 'p = gap > 0'")...)
	want := distuv.UnitNormal.CDF(1 / math.Sqrt2)
	standardError := math.Sqrt(want * (1 - want) / 1000)
	if got := cells.figure("p", "mean"); !isWithin(got, want, 4*standardError) {
		t.Errorf("the probability is %v, want %v", got, want)
	}
	if got := cells.figure("p", "mcse_mean"); !isWithin(got, standardError, standardError/4) {
		t.Errorf("its MCSE is %v, want %v", got, standardError)
	}
}

func TestComparisonsDoNotFailTheVerdict(t *testing.T) {
	enterFolderOfRuns(t)
	for _, comparison := range []string{"tau > 0", "tau < 0", "mu > 1", "mu > 3.8", "mu > -1.8"} {
		for _, picked := range []string{"", "--var p", "--var '!mu,!tau'"} {
			command("summary --check a_*.csv --derive 'p = "+comparison+"' "+picked).
				expect(t, statusOK, "Converged")
		}
	}
	if got := listed(t, "a_*.csv --derive 'p = tau > 0' --var p"); got != "p" {
		t.Errorf("it lists %s", got)
	}

	// The only event is in the part of a longer chain that R-hat leaves out.
	writeText(t, "a_3.csv", strings.Replace(readFile(t, "b_1.csv"), "\n", "\n-50,99,0,1\n", 1))
	command("summary --check a_3.csv b_2.csv --derive 'p = tau > 50'").expect(t, statusOK)

	// A comparison that always holds must not hide chains that disagree.
	command("summary --check a_1.csv b_1.csv --derive 'p = lp__ < 0' --var p").
		expect(t, statusNotConverged, "also covers lp__")
}

func TestDerivedVariablesInEveryCommand(t *testing.T) {
	enterFolderOfRuns(t)
	command("kde a_*.csv --derive 'p = tau > 0'").expect(t, statusOK, "x,density\n1,1\n")
	command("plot a_*.csv --derive 'gap = mu - tau'").expect(t, statusOK, "Trace of gap")
	command("summary a_*.csv --derive 'l = log(-tau)'").expect(t, statusOK, "1000 non-finite")
	command("plot --derive 'y = x'").expect(t, statusUsage, "--derive: it is for files")
	command("watch a_*.csv --derive 'x = 2*tua'").expect(t, statusUsage, "x = 2*tua\n        ^")

	const weighted = "# weight minuslogpost x\n3 1.5 0.5\n1 2.5 4.5\n"
	mixwell(weighted, split("kde - --derive 'p = x > 1'")...).
		expect(t, statusOK, "0,0.75\n1,0.25\n")
}

func TestStatisticsBesideDerivedVariablesAndASecondRun(t *testing.T) {
	t.Chdir(t.TempDir())
	writeRun(t, "a", "lp__,energy__,mu,tau", -10, 30, 1, 20)
	writeRun(t, "b", "lp__,energy__,tau,mu", -10, 40, 20, 3)
	const flags = " --against 'b_*.csv' --derive 'd = tau - mu' --var energy__,d --hdi 0.5"
	cells := summaryOf(t, split("a_*.csv"+flags)...)
	tests := []struct {
		variable, column string
		want             float64
	}{
		{"energy__", "mean", 30}, {"energy__", "against_hdi_low", 40 - 0.674},
		{"d", "mean", 19}, {"d", "against_mean", 17},
	}
	for _, test := range tests {
		if got := cells.figure(test.variable, test.column); !isWithin(got, test.want, 0.4) {
			t.Errorf("%s of %s is %v, want %v", test.column, test.variable, got, test.want)
		}
	}
	command("summary a_*.csv"+flags).expect(t, statusOK, "not tested", "for 1 of 1: d.")
	command("plot a_*.csv --derive 'd = tau - mu' --var energy__,d").
		expect(t, statusOK, "Trace of energy__")
	command("summary --by-chain a_*.csv --derive 'd = tau - mu'").expect(t, statusOK, "are of d.")
}

func TestOnlyAVeryLongTableIsFoldedInAPipe(t *testing.T) {
	t.Chdir(t.TempDir())
	const variables = 121
	var names []string
	for v := range variables {
		names = append(names, fmt.Sprintf("z.%d", v+1))
	}
	writeRun(t, "a", "lp__,"+strings.Join(names, ","), make([]float64, 1+variables)...)
	rowsOfZ := map[string]int{
		"--var z":           5,
		"--var 'z,!z[121]'": 120,
		"--all":             variables,
		"--format csv":      variables,
		"--format json":     variables,
	}
	for flags, want := range rowsOfZ {
		out := command("summary a_1.csv "+flags).expect(t, statusOK).stdout
		if got := strings.Count(out, "z["); got != want {
			t.Errorf("%s lists %d, want %d", flags, got, want)
		}
	}
}

func TestVarLeavesOut(t *testing.T) {
	enterFolderOfRuns(t)
	tests := map[string]string{
		"a_*.csv --var '!y_rep'":                            "lp__ mu tau",
		"a_*.csv --var 'y_rep,mu' --var '!y_rep[1]'":        "y_rep[2] mu",
		"a_*.csv --var '!y_rep' --derive 'm = mean(y_rep)'": "lp__ mu tau m",
		"a_1.csv b_1.csv --var '!y_rep,!extra'":             "lp__ mu tau",
	}
	for flags, want := range tests {
		if got := listed(t, flags); got != want {
			t.Errorf("%s lists %s, want %s", flags, got, want)
		}
	}
	command("summary a_*.csv --var '!y_rap'").expect(t, statusUsage, `unknown variable "y_rap"`)
	command("summary a_*.csv --var ,").expect(t, statusUsage, "unknown variable")
	command("kde a_*.csv --var '!y_rep,!tau'").expect(t, statusOK, "Bandwidth")
	command("plot a_*.csv --var '!y_rep,!tau'").expect(t, statusOK, "Trace of mu")

	// Only naming the variables says that a column of weights is not one of weights.
	const weighted = "weights,x,y\n0.5,1.5,0.1\n0.2,2.5,0.7\n0.3,0.5,0.2\n"
	for _, flags := range []string{"--var '!y'", "--derive 'z = x'"} {
		mixwell(weighted, split("summary - "+flags)...).expect(t, statusFailed, "weighted rows")
	}
	succeed(t, weighted, split("summary - --var x,weights")...)
}

func TestSummaryAgainstASecondRun(t *testing.T) {
	enterFolderOfRuns(t)
	const line = "a_1.csv a_2.csv --against 'b_*.csv' --derive 'd = mu - tau' --hdi 0.9"
	command("summary --check "+line).expect(t, statusOK,
		"for 2 of 3: tau and d.", "Only in run 2: extra.", "absent in 2", "Run 2: Converged")

	both := summaryOf(t, split(line)...)
	second := summaryOf(t, split("b_*.csv --derive 'd = mu - tau' --hdi 0.9")...)
	for _, variable := range []string{"mu", "tau", "d"} {
		for column, want := range second[variable] {
			if got := both[variable]["against_"+column]; column != "variable" && got != want {
				t.Errorf("against_%s of %s is %s, want %s", column, variable, got, want)
			}
		}
	}
	// The means are 0.5 apart, and each has an MCSE of 1/√1000.
	want := -0.5 / math.Sqrt(2.0/1000)
	if got := both.figure("tau", "diff_in_mcse"); !isWithin(got, want, 4) {
		t.Errorf("tau differs by %v MCSEs, want %v", got, want)
	}

	var rows []map[string]json.RawMessage
	out := command("summary --format json "+line).expect(t, statusOK).stdout
	if err := json.Unmarshal([]byte(out), &rows); err != nil {
		t.Fatal(err)
	}
	if len(rows[3]) != len(both["mu"]) || string(rows[3]["against_mean"]) != "null" {
		t.Errorf("the row of y_rep[1] is %s", rows[3])
	}
}

func TestWhatASecondRunMayLack(t *testing.T) {
	enterFolderOfRuns(t)
	const against = " a_1.csv a_2.csv --against 'b_*.csv' "
	command("summary"+against+"--var mu,y_rep").expect(t, statusOK, "agree, to within 3.1")
	command("summary"+against+"--derive 'm = mean(y_rep)'").expect(t, statusOK, "cannot add m")
	command("summary"+against+"--var y_rep").expect(t, statusFailed, "nothing that --var names")
	command("kde"+against+"--var mu").expect(t, statusOK, "x,density,against_density\n")
	command("kde"+against+"--derive 'p = lp__ > -30'").expect(t, statusOK, "0,0,1\n1,1,0\n")
	command("plot"+against).expect(t, statusOK, "against b_*.csv")
	for _, name := range []string{"summary", "plot", "watch"} {
		command(name+" a_1.csv --against c_1.csv").expect(t, statusFailed, "no variable in common")
	}
	command("summary a_1.csv --against none.csv").expect(t, statusFailed, "--against: none.csv")
	command("summary --check b_*.csv --var lp__ --against a_1.csv --against b_1.csv").
		expect(t, statusNotConverged, "Run 1: Converged", "b_1.csv is in both runs")
}

func TestNamesAreForWhicheverRunHasNone(t *testing.T) {
	enterFolderOfRuns(t)
	_, rows, _ := strings.Cut(readFile(t, "b_1.csv"), "\n")
	writeText(t, "bare.csv", rows)
	for _, runs := range []string{"a_1.csv --against bare.csv", "bare.csv --against a_1.csv"} {
		command("summary --names lp,tau,extra,mu "+runs).expect(t, statusOK, "for 1 of 2: tau.")
		command("summary --names tau,mu "+runs).expect(t, statusUsage, "bare.csv has 4 columns")
	}
	command("summary --names x,y a_1.csv --against b_1.csv").
		expect(t, statusUsage, "neither run has 2 columns to name")
}

func TestAnUnquotedPatternIsNotPooledIntoTheFirstRun(t *testing.T) {
	enterFolderOfRuns(t)
	for _, files := range []string{
		"a_1.csv a_2.csv --against b_1.csv b_2.csv",
		"--against b_1.csv b_2.csv a_1.csv a_2.csv",
		"--against run1_1.csv run1_2.csv run2_1.csv run2_2.csv",
	} {
		command("summary "+files).expect(t, statusUsage, "_2.csv belongs to")
	}
	for _, files := range []string{
		"--against b_1.csv --against b_2.csv a_1.csv a_2.csv",
		"a_1.csv --against 'b_*.csv' a_2.csv",
	} {
		command("summary "+files).
			expect(t, statusOK, "Run 1 is a_1.csv and 1 more", "Run 2 is b_1.csv and 1 more")
	}
	command("summary - --against -").expect(t, statusUsage, "standard input")
}

// The intervals are those of ArviZ 0.23's hdi. In floating point, 0.29, 0.57 and 0.58 of 100 are
// each just under a whole number.
func TestHDIMatchesArviZ(t *testing.T) {
	t.Chdir(t.TempDir())
	const header = "skewed,tied\n"
	var rows []string
	weighted := "# weight minuslogpost skewed\n"
	state := int64(1)
	for i := range 100 {
		state = state * 48271 % math.MaxInt32
		x := state % 1000
		skewed := float64(x*x) / 1000
		rows = append(rows, fmt.Sprintf("%v,%d\n", skewed, x/100))
		weighted += fmt.Sprintf("%d 0.5 %v\n", i%3+1, skewed)
	}
	writeText(t, "all.csv", header+strings.Join(rows, ""))
	writeText(t, "part_1.csv", header+strings.Join(rows[:39], ""))
	writeText(t, "part_2.csv", header+strings.Join(rows[39:], ""))
	writeText(t, "weighted.txt", weighted)

	tests := []struct{ flags, variable, want string }{
		{"all.csv --hdi 0.29", "skewed", "7.569 120.409"},
		{"all.csv --hdi 0.57", "skewed", "0.729 394.384"},
		{"all.csv --hdi 58%", "skewed", "0.729 405.769"},
		{"all.csv --hdi 0.94", "skewed", "0.729 913.936"},
		{"all.csv --hdi 0.29", "tied", "1 3"},
		{"all.csv --hdi 0.5", "tied", "3 7"},
		{"all.csv --hdi 0.58", "tied", "2 7"},
		{"part_*.csv --hdi 0.29", "skewed", "7.569 120.409"},
		{"weighted.txt --hdi 0.8", "skewed", "0.729 677.329"},
		{"all.csv --hdi 0.5 --derive 'l = log(tied - 1)'", "l", " "},
	}
	for _, test := range tests {
		row := summaryOf(t, split(test.flags)...)[test.variable]
		if got := row["hdi_low"] + " " + row["hdi_high"]; got != test.want {
			t.Errorf("%s: %s has %s, want %s", test.flags, test.variable, got, test.want)
		}
	}
	command("summary all.csv --hdi 0.94").expect(t, statusOK, "hdi_high", "94% HDI", " 914 ")
	command("summary all.csv --hdi 94").expect(t, statusUsage, "--hdi: must be between 0 and 1")
}
