package cli_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
)

const stanHeader = "lp__,accept_stat__,stepsize__,treedepth__,n_leapfrog__,divergent__,energy__," +
	"theta,tau"

// stanChain returns the text of a Stan file of 400 draws, and its columns by name.
// Its theta is centred on the shift. 1 path in 50 hits the depth limit, and 1 in 100 diverges.
func stanChain(seed uint64, shift float64) (string, map[string][]float64) {
	random := rand.New(rand.NewPCG(seed, 1))
	text := "# stan_version_major = 2\n# max_depth = 6\n" + stanHeader + "\n"
	columns := map[string][]float64{}
	for i := range 400 {
		depth, divergent := 2+random.IntN(3), 0
		if i%50 == 0 {
			depth = 6
		}
		if i%100 == 1 {
			divergent = 1
		}
		row := []float64{
			-random.ExpFloat64(), random.Float64(), 0.1 * float64(seed), float64(depth),
			float64(int(1)<<depth - 1), float64(divergent), 5 + random.NormFloat64(),
			shift + random.NormFloat64(), random.ExpFloat64(),
		}
		for k, name := range strings.Split(stanHeader, ",") {
			columns[name] = append(columns[name], row[k])
		}
		text += strings.ReplaceAll(strings.Trim(fmt.Sprint(row), "[]"), " ", ",") + "\n"
	}
	return text, columns
}

// chainsOf returns the rows that --by-chain gives for some files' texts.
func chainsOf(t *testing.T, texts ...string) []map[string]string {
	t.Chdir(t.TempDir())
	var paths []string
	for i, text := range texts {
		paths = append(paths, fmt.Sprintf("out%d.csv", i+1))
		if err := os.WriteFile(paths[i], []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return records(t, succeed(t, "", split("summary --by-chain --format csv", paths...)...).stdout)
}

func TestWhatIsDerivedFromAStatisticIsShownButNotJudged(t *testing.T) {
	t.Chdir(t.TempDir())
	first, columns := stanChain(1, 0)
	writeText(t, "first.csv", first)
	// In a plain table, the statistics are not known to be such until the rows have been read.
	const pymcHeader = "lp,acceptance_rate,step_size,tree_depth,n_steps,diverging,energy,theta,tau"
	_, rows, _ := strings.Cut(first, stanHeader)
	writeText(t, "pymc.csv", pymcHeader+rows)

	want := stat.Mean(columns["energy__"], nil) + stat.Mean(columns["theta"], nil)
	for _, line := range []string{
		"first.csv --derive 'k = energy__ + theta'",
		"first.csv --derive 'e = energy__' --derive 'k = e + theta' --var treedepth__,k",
		"pymc.csv --derive 'k = energy + theta + 0*step_size' --var k",
	} {
		if got := summaryOf(t, split(line)...).figure("k", "mean"); !isWithin(got, want, 1e-9) {
			t.Errorf("%s: the mean is %v, want %v", line, got, want)
		}
	}

	// Beside this lp, the energy is too low to be the sampler's, and so is a variable.
	writeText(t, "odd.csv", "lp,step_size,diverging,energy\n-9.5,0.25,0,1.5\n-8.5,0.75,0,2.5\n")
	command("summary odd.csv --derive 'k = 9*step_size' --var k").expect(t, statusOK, " 4.5")

	const derived = " --derive 's = log(stepsize__)'"
	got := listed(t, "first.csv"+derived+" --derive 'u = 2*s' --var '!s,!tau'")
	if got != "lp__ theta u" {
		t.Errorf("it lists %s", got)
	}
	writeRun(t, "a", "lp__,stepsize__,mu", 0, 10, 0)
	writeRun(t, "b", "lp__,stepsize__,mu", 0, 50, 0)
	writeRun(t, "c", "lp__,stepsize__,mu", 0, 10, 3)
	command("summary --check a_*.csv b_*.csv"+derived).expect(t, statusOK)
	command("summary a_*.csv c_*.csv --var s"+derived).expect(t, statusOK, "disagree on mu")
	command("plot first.csv"+derived).expect(t, statusOK, "Trace of s")
	command("kde first.csv --derive 'deep = treedepth__ == 6'").expect(t, statusOK, "1,0.02\n")
}

func TestNumPyrosExtraFieldsAreNotParameters(t *testing.T) {
	const header = "potential_energy,accept_prob,adapt_state.step_size,tree_depth,num_steps," +
		"diverging,energy,theta,tau"
	text, _ := stanChain(2, 0)
	_, rows, _ := strings.Cut(text, stanHeader)
	if got := chainsOf(t, header+rows)[0]["step_size"]; !strings.HasPrefix(got, "0.2") {
		t.Errorf("the step size is %q", got)
	}
	command("kde out1.csv --var '!tau'").expect(t, statusOK, "Bandwidth") // only theta is left
}

func TestByChainGivesEachChainsFiguresAfterTheBurnin(t *testing.T) {
	const burnin = 120
	text, columns := stanChain(1, 0)
	meanOf := func(name string) float64 { return stat.Mean(columns[name][burnin:], nil) }
	energies := columns["energy__"][burnin:]
	jumps := 0.0
	for i := 1; i < len(energies); i++ {
		jump := energies[i] - energies[i-1]
		jumps += jump * jump
	}
	want := map[string]float64{
		"draws": 280, "step_size": 0.1, "at_depth_limit": 5, "divergences": 2,
		"acceptance": meanOf("accept_stat__"), "tree_depth": meanOf("treedepth__"),
		"leapfrog_steps": meanOf("n_leapfrog__"), "log_density": meanOf("lp__"),
		"mean": meanOf("tau"), "sd": stat.StdDev(columns["tau"][burnin:], nil),
		"ebfmi": jumps / 280 / stat.Variance(energies, nil),
	}

	const command = "summary - --by-chain --burnin 120 --var tau --format"
	row := records(t, succeed(t, text, split(command, "csv")...).stdout)[0]
	var objects []map[string]json.RawMessage
	asJSON := succeed(t, text, split(command, "json")...).stdout
	if err := json.Unmarshal([]byte(asJSON), &objects); err != nil {
		t.Fatal(err)
	}
	for name, x := range want {
		for _, cell := range []string{row[name], string(objects[0][name])} {
			if math.Abs(parseNumber(t, cell)-x) > 1e-12 {
				t.Errorf("%s is %s, want %v", name, cell, x)
			}
		}
	}
}

func TestByChainMarksTheOddChainAndLeavesOutWhatIsUnknown(t *testing.T) {
	var texts []string
	for seed, shift := range []float64{0, 0, 4, 0} {
		text, _ := stanChain(uint64(seed+1), shift)
		texts = append(texts, text)
	}
	for i, row := range chainsOf(t, texts...) {
		if isMarked := strings.Contains(row["note"], "stands apart"); isMarked != (i == 2) {
			t.Errorf("chain %d, on %s: %q", i+1, row["variable"], row["note"])
		}
	}

	plain := succeed(t, "a,b\n0.5,1.5\n0.7,1.1\n0.3,1.2\n", "summary", "--by-chain", "-").stdout
	if !strings.Contains(strings.Join(strings.Fields(plain), " "), " chain draws mean sd note ") {
		t.Errorf("a plain table gives:\n%s", plain)
	}
}

func TestVarPicksStatisticsOnlyWhenItMeansTo(t *testing.T) {
	stan, _ := stanChain(1, 0)
	const pymc = "mu,diverging,step_size,energy\n" +
		"0.1,False,0.5,3.5\n0.4,True,0.5,2.5\n0.2,False,0.5,4\n"
	const cobaya = "# weight minuslogpost a chi2\n2 1.5 0.3 3\n1 2.5 0.7 5\n"
	for _, c := range []struct{ file, patterns, want string }{
		{stan, "*", "lp__ theta tau"},
		{stan, "t*", "theta tau"},
		{stan, "!theta", "lp__ tau"},
		{stan, "energy__,tau", "energy__ tau"},
		{stan, "energy__,!theta", "energy__"},
		{stan, "tree*", "treedepth__"},
		{stan, "*__,!*e*", "lp__"},
		{stan, "*p*__,!a*", "lp__ stepsize__ treedepth__ n_leapfrog__"},
		{pymc, "step_size", "step_size"},
		{pymc, "energy,mu,diverging", "energy mu diverging"},
		{cobaya, "chi2", "chi2"},
	} {
		var names []string
		output := succeed(t, c.file, "summary", "-", "--format", "csv", "--var", c.patterns)
		for _, row := range records(t, output.stdout) {
			names = append(names, row["variable"])
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("--var %s gives %s, want %s", c.patterns, got, c.want)
		}
	}
	succeed(t, stan, "kde", "-", "--var", "divergent__").expect(t, statusOK, "0,0.99\n1,0.01\n")
	succeed(t, stan, "plot", "-", "--var", "energy__,tau").expect(t, statusOK, "Trace of energy__")
}

func TestStatisticsNeverEnterTheVerdict(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := "x,drift__,remark__,patchy__\n"
	for i := range 1000 {
		patchy := map[bool]string{true: "oops", false: "1.5"}[i == 900]
		text += fmt.Sprintf("%g,%d,fine,%s\n", random.NormFloat64(), i, patchy)
	}
	output := succeed(t, text, split("summary - --check --format csv --var drift__")...)
	row := records(t, output.stdout)[0]
	if row["mean"] != "499.5" || parseNumber(t, row["rhat"]) < 2 {
		t.Errorf("the statistic is %v", row)
	}
	// A bad cell in a statistic matters only to whoever asks for it.
	succeed(t, text, "plot", "-").expect(t, statusOK, "Converged")
	mixwell(text, split("summary - --var patchy__")...).expect(t, statusFailed, "oops")
}

func TestFilesMayDifferInTheirStatistics(t *testing.T) {
	second := chainsOf(t,
		"x,stepsize__,accept_stat__\n0.1,0.25,0.5\n0.3,0.25,1\n",
		"accept_stat__,other__,x\n0.25,7,0.5\n0.75,7,0.75\n")[1]
	if second["acceptance"] != "0.5" || second["step_size"] != "" || second["mean"] != "0.625" {
		t.Errorf("the second chain is %v", second)
	}
}
