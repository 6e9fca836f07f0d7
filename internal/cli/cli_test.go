package cli_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

func TestWrongUsage(t *testing.T) {
	cases := []struct{ line, want string }{
		{line: "--step-size 0", want: "--step-size"},
		{line: "--step-size -1", want: "--step-size"},
		{line: "--step-size NaN", want: "--step-size"},
		{line: "sample --draws -5", want: "--draws"},
		{line: "--warmup 1.5", want: "--warmup"},
		{line: "--chains 65", want: "--chains: must be at most 64"},
		{line: "--seed x", want: "--seed"},
		{line: "--sort medain", want: `--sort: unknown order "medain": did you mean median?`},
		{line: "--start -1", want: "--start: x = -1 is outside"},
		{line: "--start y=1", want: "--start: unknown variable"},
		{line: "--target gama", want: `--target: unknown target "gama": did you mean gamma?`},
		{line: "--target 'gamma(shap=1)'", want: "did you mean shape"},
		{line: "--stepsize 2", want: "did you mean --step-size"},
		{line: "smaple", want: "did you mean sample"},
		{line: "--view jiont", want: "did you mean joint"},
		{
			line: "--target normal --sampler mh --proposal lognormal",
			want: "--proposal: a lognormal proposal never changes sign",
		},
		{line: "--sampler nuts --target exponential --start 0", want: "--start"},
		{line: "--changes 10:step=2", want: "--changes"},
		{line: "--bandwidth wide", want: "--bandwidth"},
		{line: "--speed 0", want: "--speed"},
		{line: "--glyphs fancy", want: "--glyphs"},
		{line: "--interval 90", want: "--interval: must be between 0 and 1"},
		{line: "plot --hdi 0", want: "--hdi: must be between 0 and 1"},
		{line: "--interval 0.5 --hdi 0.5", want: "only one of --interval and --hdi"},
		{line: "--threshold inf", want: "--threshold: must be a number"},
		{line: "plot --step-size 1,2 --hdi 0.9", want: "not a race"},
		{line: "--leapfrog 5", want: "goes with --sampler hmc"},
		{line: "--target beta --density x", want: "only one of"},
		{line: "--density x --bounds 1:0", want: "--bounds"},
		{line: "--density x --bounds y=0:1", want: "--bounds"},
		{line: "sample --density 1", want: "improper"},
		{line: "summary", want: "at least one file"},
		{line: "summary --burnin 120% -", want: "--burnin"},
		{line: "plot --out a.jpg", want: ".png, .svg, .pdf or .gif"},
		{line: "compare", want: "list what to compare"},
		{line: "learn warmpu", want: "did you mean warmup"},
		{line: "kde --grid 0:1 -", want: "--grid"},
	}
	for _, c := range cases {
		t.Run(c.line, func(t *testing.T) {
			r := mixwell("", split(c.line)...).expect(t, statusUsage, c.want)
			if r.stdout != "" || strings.Count(r.stderr, "\n") != 1 {
				t.Errorf("want one line on standard error, got %+v", r)
			}
		})
	}
}

func TestASyntaxErrorIsPointedAt(t *testing.T) {
	mixwell("", "--density", "exp(-2x)").
		expect(t, statusUsage, "line 1, column 7", "  exp(-2x)\n        ^\n")
}

func TestFaultyDensities(t *testing.T) {
	mixwell("", "sample", "--density", "x * exp(-x/2)").
		expect(t, statusFailed, "negative at x = -", "--bounds")
	mixwell("", "--density", "0 * x").
		expect(t, statusFailed, "zero")
	mixwell("", "sample", "--density", "0 * x", "--start", "1", "--draws", "5").
		expect(t, statusFailed, "zero everywhere")
	mixwell("", "--density", "1").
		expect(t, statusOK, "improper")
	mixwell("", "sample", "--log-density", "-x^2 - y^2 + 0*z", "--seed", "1").
		expect(t, statusOK, "z is still drifting")
}

func TestSampleIsAPureFunction(t *testing.T) {
	const chains = 4
	args := split("sample --target banana --sampler nuts --draws 300 --seed 5 " +
		"--changes 100:step-size=0.2")
	onAllCores := succeed(t, "", args...).stdout
	cores := runtime.GOMAXPROCS(1)
	defer runtime.GOMAXPROCS(cores)
	onOneCore := succeed(t, "", args...).stdout
	if onOneCore != onAllCores {
		t.Error("the draws depend on the number of cores")
	}

	const header = ".chain,.iteration,x,y,lp__,accept_stat__,stepsize__,"
	rows := records(t, onAllCores)
	if !strings.HasPrefix(onAllCores, header) || len(rows) != 300*chains {
		t.Fatalf("unexpected layout, with %d rows:\n%.400s", len(rows), onAllCores)
	}
	if row := rows[chains+1]; row[".chain"] != "2" || row[".iteration"] != "2" {
		t.Errorf("the chains do not take turns row by row:\n%.400s", onAllCores)
	}
	before := rows[100*chains-1]
	after := rows[100*chains]
	if before["stepsize__"] == "0.2" || after["stepsize__"] != "0.2" {
		t.Errorf("the change came at the wrong draw: %v, %v", before, after)
	}
}

func TestHardTargetsAreRightOrFlagged(t *testing.T) {
	t.Parallel()
	// The true standard deviation of each target's last variable.
	trueSDs := map[string]float64{"bimodal": math.Hypot(4, 0.5), "funnel": 3}
	// Four relative standard errors of a standard deviation, at the least ESS that passes.
	const leastESS = 400
	tolerance := 4 / math.Sqrt(2*leastESS)
	for seed := range 10 {
		for name, trueSD := range trueSDs {
			r := succeed(t, "", "sample", "--target", name, "--seed", strconv.Itoa(seed))
			if !strings.Contains(r.stderr, "Converged") {
				continue
			}
			rows := records(t, succeed(t, r.stdout, "summary", "--format", "csv", "-").stdout)
			lastVariable := rows[len(rows)-2] // the log density comes after it
			sd := parseNumber(t, lastVariable["sd"])
			if math.Abs(sd/trueSD-1) > tolerance {
				t.Errorf("%s, seed %d, is passed as converged with sd %v:\n%s",
					name, seed, sd, r.stderr)
			}
		}
	}
}

func TestCompareRulesOutAWrongAnswer(t *testing.T) {
	const line = "compare --target bimodal --sampler metropolis,nuts,tempering --seed"
	for seed := range 3 {
		mixwell("", split(line, strconv.Itoa(seed))...).
			expect(t, statusOK, "tempering ★", "Ruled out: metropolis")
	}
}

func TestCompareHasNoWinnerOnAFewDraws(t *testing.T) {
	mixwell("", split("compare --step-size 0.1,2,6,50 --draws 40 --seed 2")...).
		expect(t, statusOK, "Too few draws")
}

func TestChainsFromOneSeedDoNotPass(t *testing.T) {
	var paths []string
	for i, seed := range []string{"1", "2", "1"} {
		path := filepath.Join(t.TempDir(), strconv.Itoa(i)+".csv")
		succeed(t, "", "sample", "--chains", "1", "--seed", seed, "--out", path)
		paths = append(paths, path)
	}
	succeed(t, "", "summary", "--check", paths[0], paths[1])
	mixwell("", split("summary --check", paths...)...).
		expect(t, statusNotConverged, "Chains 1 and 3 have the same draws")
}

func TestKDESaysWhenItsGridIsTooCoarse(t *testing.T) {
	// The draws make two narrow clusters that are far apart.
	table := "x\n"
	for i := range 1000 {
		cluster := float64(i%2) * 1e4
		table += fmt.Sprintln(cluster + math.Sin(float64(i)))
	}
	mixwell(table, "kde", "-").expect(t, statusOK, "too coarse")
}

func TestDivergencesMayBeLetters(t *testing.T) {
	mixwell("x,divergent__\n1.5,F\n2.5,T\n", "summary", "-").
		expect(t, statusOK, "1 of 2 draws divergent")
}

func TestBoundsMayBeFormulas(t *testing.T) {
	mixwell("", split("--density sin(x) --bounds 0:pi --seed 1")...).
		expect(t, statusOK, "(true 1.57")
}

func TestAPictureCarriesAFailingVerdict(t *testing.T) {
	path := filepath.Join(t.TempDir(), "figure.svg")
	args := split("plot --target funnel --sampler hmc --step-size 3 --seed 1 --out", path)
	succeed(t, "", args...)
	if !strings.Contains(readFile(t, path), "divergences, ") {
		t.Error("the verdict is missing")
	}
}

func TestFailedOutKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "draws.csv")
	succeed(t, "", "sample", "--draws", "5", "--out", path)
	before := readFile(t, path)

	const failsPartWay = "sample --density 'x * exp(-x/2)' --start 20 --step-size 0.5 --out"
	mixwell("", split(failsPartWay, path)...).expect(t, statusFailed, "negative")

	inMissingFolder := filepath.Join(dir, "no", "such.csv")
	mixwell("", "sample", "--out", inMissingFolder).expect(t, statusFailed, "cannot write")

	samePath := dir + "/./draws.csv"
	mixwell("", "sample", "--log-density", "-(m - x)^2", "--data", path, "--out", samePath).
		expect(t, statusUsage, "--out: the run reads")

	if after := readFile(t, path); before == "" || after != before {
		t.Errorf("the file held %q, and now holds %q", before, after)
	}
	if files, err := os.ReadDir(dir); err != nil || len(files) != 1 {
		t.Errorf("the folder holds %v, with error %v", files, err)
	}
}

// A name from a file must not act as a spreadsheet formula, an escape code or markup.
func TestNamesStayText(t *testing.T) {
	const table = "=1+1,\x1b[31m<b>&\n1,2\n3,5\n2,7\n4,1\n"
	lines := []string{"summary -", "summary --format json -", "plot -", "plot --view table -"}
	for _, line := range lines {
		r := succeed(t, table, split(line)...)
		if strings.Contains(r.stdout+r.stderr, "\x1b") {
			t.Errorf("%s passes an escape code on", line)
		}
	}

	mixwell(table, "summary", "--format", "csv", "-").expect(t, statusOK, "\n'=1+1,4,2.5,")

	path := filepath.Join(t.TempDir(), "a.svg")
	succeed(t, table, "plot", "--view", "joint", "--out", path, "-")
	svg := readFile(t, path)
	if err := checkXML(svg); err != nil {
		t.Errorf("the SVG is malformed: %v", err)
	}
	if !strings.Contains(svg, "&lt;b&gt;&amp;") {
		t.Error("the SVG lacks the name")
	}
}

// checkXML returns an error unless the text is well-formed XML.
func checkXML(text string) error {
	decoder := xml.NewDecoder(strings.NewReader(text))
	for {
		_, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func TestSummaryJSON(t *testing.T) {
	r := succeed(t, "a,b\n1,1\n2,2\nNaN,3\n4,4\n5,10\n", "summary", "--format", "json", "-")
	var rows []struct {
		Variable, Note string
		Mean, Median   *float64
	}
	if err := json.Unmarshal([]byte(r.stdout), &rows); err != nil {
		t.Fatalf("%v:\n%s", err, r.stdout)
	}
	if a := rows[0]; a.Mean != nil || a.Note != "1 non-finite value" {
		t.Errorf("want no mean for a, and a note on its NaN:\n%s", r.stdout)
	}
	if b := rows[1]; *b.Mean != 4 || *b.Median != 3 {
		t.Errorf("want mean 4 and median 3 for b:\n%s", r.stdout)
	}
}

func TestKDECommand(t *testing.T) {
	r := succeed(t, "x\n0\n2\n", "kde", "--bandwidth", "1", "--grid", "0:1:11", "-")
	rows := records(t, r.stdout)
	if len(rows) != 11 || rows[3]["x"] != "0.3" {
		t.Fatalf("the grid is wrong: %v", rows)
	}
	// Both draws are one bandwidth from x = 1.
	want := math.Exp(-0.5) / math.Sqrt(2*math.Pi)
	if got := parseNumber(t, rows[10]["density"]); math.Abs(got-want) > 1e-9 {
		t.Errorf("the density at 1 is %v, want %v", got, want)
	}

	mixwell("x\n0\n1\n1\n1\n", "kde", "-").
		expect(t, statusOK, "0,0.25\n1,0.75\n", "discrete")
	mixwell("a,b\n1,2\n3,4\n", "kde", "-").
		expect(t, statusUsage, "--var: choose one of a and b")
	mixwell("a\n-1\n3\n", "kde", "--bounds", "0:inf", "-").
		expect(t, statusUsage, "1 draw outside")
}

func TestPicturesOfEveryView(t *testing.T) {
	t.Parallel()
	const (
		line       = "plot --target funnel --sampler hmc --chains 2 --seed 1 --draws 300 "
		leastWidth = 1000
		leastBytes = 20_000 // a blank picture would be smaller
	)
	path := filepath.Join(t.TempDir(), "figure.png")
	for _, flags := range []string{
		"--view trace",
		"--view joint",
		"--view mixing",
		"--view table",
		"--view tuning",
		"--step-size 0.1,1",
	} {
		succeed(t, "", split(line+flags, "--out", path)...)
		file := readFile(t, path)
		picture, err := png.DecodeConfig(strings.NewReader(file))
		if err != nil || picture.Width < leastWidth || len(file) < leastBytes {
			t.Errorf("%s: %d pixels wide, %d bytes, error %v", flags, picture.Width, len(file), err)
		}
	}
}

func TestWatchWithoutAScreen(t *testing.T) {
	all := succeed(t, "", "sample", "--seed", "1").stdout
	mixwell(all, "watch", "--until-converged", "-").expect(t, statusOK, "Converged")

	firstFifty := all[:strings.Index(all, "\n1,51,")+1] // of each of the four chains
	mixwell(firstFifty, "watch", "--until-converged", "-").
		expect(t, statusNotConverged, "draws 200", "Not converged")
}

func TestCompletionAndManual(t *testing.T) {
	mixwell("", "__complete", "--target", "").expect(t, statusOK, "banana")
	mixwell("", "__complete", "sample", "--sampler", "").expect(t, statusOK, "tempering")
	mixwell("", "__complete", "learn", "").expect(t, statusOK, "hastings")
	mixwell("", "man").expect(t, statusOK, ".TH", "until-converged")
	mixwell("", "--version").expect(t, statusOK, "mixwell ")
}

func TestAnAccentedNameKeepsItsAccent(t *testing.T) {
	const thetaHat = "θ\u0302"
	const table = "θ," + thetaHat + "\n1.5,2.5\n3.5,0.5\n2.5,7.5\n"
	mixwell(table, "plot", "--view", "joint", "-").expect(t, statusOK, thetaHat+" against θ ")

	const density = "exp(-θ^2 - " + thetaHat + "^2)"
	mixwell("", "plot", "--draws", "10", "--density", density, "--var", thetaHat).
		expect(t, statusOK, "Trace of "+thetaHat+" ")
}

func TestAFarStartGetsItsBurnin(t *testing.T) {
	args := split("sample --target normal --chains 1 --start 200 --step-size 2 " +
		"--warmup 0 --draws 3000 --seed 1")
	table := succeed(t, "", args...).stdout
	mixwell(table, "summary", "--check", "-").expect(t, statusNotConverged, "try --burnin 10%")
	mixwell(table, "summary", "--check", "--burnin", "10%", "-").expect(t, statusOK, "Converged")
}
