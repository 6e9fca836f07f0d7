package cli_test

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"mixwell/internal/cli"
)

type result struct {
	status         int
	stdout, stderr string
}

func mixwell(stdin string, args ...string) result {
	var stdout, stderr strings.Builder
	status := cli.Execute(context.Background(), args, strings.NewReader(stdin), &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
}

func (r result) expect(t *testing.T, status int, phrases ...string) result {
	t.Helper()
	for _, phrase := range append(phrases, "") {
		if r.status != status || !strings.Contains(r.stdout+r.stderr, phrase) {
			t.Fatalf("want status %d and %q, got %d:\n%.3000s\n%s", status, phrase, r.status, r.stdout, r.stderr)
		}
	}
	return r
}

func succeed(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	return mixwell(stdin, args...).expect(t, 0)
}

// split splits a command line in which only single quotes are special.
func split(line string) (args []string) {
	for _, word := range regexp.MustCompile(`('[^']*'|\S)+`).FindAllString(line, -1) {
		args = append(args, strings.ReplaceAll(word, "'", ""))
	}
	return args
}

func TestWrongUsage(t *testing.T) {
	for line, want := range map[string]string{
		"--step-size 0": "--step-size", "--step-size -1": "--step-size", "--step-size NaN": "--step-size",
		"sample --draws -5": "--draws", "--warmup 1.5": "--warmup", "--chains 65": "--chains: must be at most 64", "--seed x": "--seed",
		"--start -1": "--start: x = -1 is outside", "--start y=1": "--start: unknown variable",
		"--target gama": "--target: unknown target \"gama\": did you mean gamma?", "--target 'gamma(shap=1)'": "did you mean shape",
		"--stepsize 2": "did you mean --step-size", "smaple": "did you mean sample", "--view jiont": "did you mean joint",
		"--target normal --sampler mh --proposal lognormal": "--proposal: a lognormal proposal never changes sign",
		"--sampler nuts --target exponential --start 0":     "--start",
		"--changes 10:step=2":                               "--changes", "--bandwidth wide": "--bandwidth", "--speed 0": "--speed", "--glyphs fancy": "--glyphs",
		"--leapfrog 5": "goes with --sampler hmc", "--target beta --density x": "only one of", "--density x --bounds 1:0": "--bounds",
		"--density x --bounds y=0:1": "--bounds", "sample --density 1": "improper", "summary": "at least one file",
		"summary --burnin 120% -": "--burnin", "plot --out a.gif": ".png or .svg", "compare": "list what to compare",
		"learn warmpu": "did you mean warmup", "kde --grid 0:1 -": "--grid",
	} {
		if r := mixwell("", split(line)...).expect(t, 2, want); r.stdout != "" || strings.Count(r.stderr, "\n") != 1 {
			t.Errorf("%s: want one line on standard error, got %+v", line, r)
		}
	}
	mixwell("", "--density", "exp(-2x)").expect(t, 2, "line 1, column 7", "  exp(-2x)\n        ^\n")
}

func TestFaultyDensities(t *testing.T) {
	mixwell("", "sample", "--density", "x * exp(-x/2)").expect(t, 1, "negative at x = -", "--bounds")
	mixwell("", "--density", "0 * x").expect(t, 1, "zero")
	mixwell("", "sample", "--density", "0 * x", "--start", "1", "--draws", "5").expect(t, 1, "zero everywhere")
	mixwell("", "--density", "1").expect(t, 0, "improper")
	mixwell("", "sample", "--log-density", "-x^2 - y^2 + 0*z", "--seed", "1").expect(t, 0, "z is still drifting")
}

func TestSampleIsAPureFunction(t *testing.T) {
	args := split("sample --target banana --sampler nuts --draws 300 --seed 5 --changes 100:step-size=0.2")
	many := succeed(t, "", args...).stdout
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if one := succeed(t, "", args...).stdout; one != many {
		t.Error("the draws depend on the number of cores")
	}
	rows := records(t, many)
	if !strings.HasPrefix(many, ".chain,.iteration,x,y,lp__,accept_stat__,stepsize__,") || len(rows) != 1200 || rows[5][".chain"] != "2" || rows[5][".iteration"] != "2" {
		t.Errorf("unexpected layout:\n%.400s", many)
	}
	if rows[399]["stepsize__"] == "0.2" || rows[400]["stepsize__"] != "0.2" {
		t.Errorf("the change came at the wrong draw: %v, %v", rows[399], rows[400])
	}
}

func TestHardTargetsAreRightOrFlagged(t *testing.T) {
	t.Parallel()
	for seed := range 10 {
		for name, sd := range map[string]float64{"bimodal": math.Hypot(4, 0.5), "funnel": 3} {
			r := succeed(t, "", "sample", "--target", name, "--seed", strconv.Itoa(seed))
			if !strings.Contains(r.stderr, "Converged") {
				continue
			}
			rows := records(t, succeed(t, r.stdout, "summary", "--format", "csv", "-").stdout)
			if got, _ := strconv.ParseFloat(rows[len(rows)-2]["sd"], 64); math.Abs(got/sd-1) > 4/math.Sqrt(2*400) {
				t.Errorf("%s, seed %d, is passed as converged with sd %v:\n%s", name, seed, got, r.stderr)
			}
		}
	}
}

func TestAWrongLaneCannotWin(t *testing.T) {
	for seed := range 3 {
		mixwell("", split("compare --target bimodal --sampler metropolis,nuts,tempering --seed "+strconv.Itoa(seed))...).
			expect(t, 0, "tempering ★", "Ruled out: metropolis")
	}
}

func TestNoLaneWinsOnAFewDraws(t *testing.T) {
	mixwell("", split("compare --step-size 0.1,2,6,50 --draws 40 --seed 2")...).expect(t, 0, "Too few draws")
}

func TestChainsFromOneSeedDoNotPass(t *testing.T) {
	var paths []string
	for i, seed := range []string{"1", "2", "1"} {
		paths = append(paths, filepath.Join(t.TempDir(), strconv.Itoa(i)+".csv"))
		succeed(t, "", "sample", "--chains", "1", "--seed", seed, "--out", paths[i])
	}
	succeed(t, "", "summary", "--check", paths[0], paths[1])
	mixwell("", append(split("summary --check"), paths...)...).expect(t, 3, "Chains 1 and 3 have the same draws")
}

func TestKDESaysWhenItsGridIsTooCoarse(t *testing.T) {
	draws := "x\n"
	for i := range 1000 {
		draws += strconv.FormatFloat(math.Sin(float64(i))+float64(i%2)*1e4, 'g', -1, 64) + "\n"
	}
	mixwell(draws, "kde", "-").expect(t, 0, "too coarse")
}

func TestDivergencesMayBeLetters(t *testing.T) {
	mixwell("x,divergent__\n1.5,F\n2.5,T\n", "summary", "-").expect(t, 0, "1 of 2 draws divergent")
}

func TestBoundsMayBeFormulas(t *testing.T) {
	mixwell("", split("--density sin(x) --bounds 0:pi --seed 1")...).expect(t, 0, "(true 1.57")
}

func TestAPictureCarriesAFailingVerdict(t *testing.T) {
	path := filepath.Join(t.TempDir(), "figure.svg")
	succeed(t, "", split("plot --target funnel --sampler hmc --step-size 3 --seed 1 --out "+path)...)
	if file, _ := os.ReadFile(path); !strings.Contains(string(file), "divergences, ") {
		t.Error("the verdict is missing")
	}
}

func TestFailedOutKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "draws.csv")
	succeed(t, "", "sample", "--draws", "5", "--out", path)
	before, _ := os.ReadFile(path)
	mixwell("", "sample", "--density", "x * exp(-x/2)", "--start", "20", "--step-size", "0.5", "--out", path).expect(t, 1, "negative")
	mixwell("", "sample", "--out", filepath.Join(dir, "no", "such.csv")).expect(t, 1, "cannot write")
	mixwell("", "sample", "--log-density", "-(m - x)^2", "--data", path, "--out", dir+"/./draws.csv").expect(t, 2, "--out: the run reads")
	after, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(dir); len(files) != 1 || len(before) == 0 || string(after) != string(before) {
		t.Errorf("the folder holds %v, and the file %q", files, after)
	}
}

func TestNamesStayText(t *testing.T) {
	const table = "=1+1,\x1b[31m<b>&\n1,2\n3,5\n2,7\n4,1\n"
	for _, command := range []string{"summary -", "summary --format json -", "plot -", "plot --view table -"} {
		if r := succeed(t, table, split(command)...); strings.Contains(r.stdout+r.stderr, "\x1b") {
			t.Errorf("%s passes an escape code on", command)
		}
	}
	succeed(t, table, "summary", "--format", "csv", "-").expect(t, 0, "\n'=1+1,4,2.5,")
	path := filepath.Join(t.TempDir(), "a.svg")
	succeed(t, table, "plot", "--view", "joint", "--out", path, "-")
	svg, _ := os.ReadFile(path)
	decoder, err := xml.NewDecoder(strings.NewReader(string(svg))), error(nil)
	for err == nil {
		_, err = decoder.Token()
	}
	if !errors.Is(err, io.EOF) || !strings.Contains(string(svg), "&lt;b&gt;&amp;") {
		t.Errorf("the SVG is malformed or lacks the name: %v", err)
	}
}

func TestSummaryJSON(t *testing.T) {
	var rows []struct {
		Variable, Note string
		Mean, Median   *float64
	}
	r := succeed(t, "a,b\n1,1\n2,2\nNaN,3\n4,4\n5,10\n", "summary", "--format", "json", "-")
	if err := json.Unmarshal([]byte(r.stdout), &rows); err != nil || rows[0].Mean != nil || rows[0].Note != "1 non-finite value" || *rows[1].Mean != 4 || *rows[1].Median != 3 {
		t.Errorf("%v:\n%s", err, r.stdout)
	}
}

func TestKDECommand(t *testing.T) {
	rows := records(t, succeed(t, "x\n0\n2\n", "kde", "--bandwidth", "1", "--grid", "0:1:11", "-").stdout)
	if got, _ := strconv.ParseFloat(rows[10]["density"], 64); len(rows) != 11 || rows[3]["x"] != "0.3" || math.Abs(got-math.Exp(-0.5)/math.Sqrt(2*math.Pi)) > 1e-9 {
		t.Errorf("got %v", rows)
	}
	succeed(t, "x\n0\n1\n1\n1\n", "kde", "-").expect(t, 0, "0,0.25\n1,0.75\n", "discrete")
	mixwell("a,b\n1,2\n3,4\n", "kde", "-").expect(t, 2, "--var: choose one of a and b")
	mixwell("a\n-1\n3\n", "kde", "--bounds", "0:inf", "-").expect(t, 2, "1 draw outside")
}

func TestPicturesOfEveryView(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "figure.png")
	for _, flags := range []string{"--view trace", "--view joint", "--view mixing", "--view table", "--view tuning", "--step-size 0.1,1"} {
		succeed(t, "", split("plot --target funnel --sampler hmc --chains 2 --seed 1 --draws 300 "+flags+" --out "+path)...)
		file, _ := os.ReadFile(path)
		if picture, err := png.DecodeConfig(strings.NewReader(string(file))); err != nil || picture.Width < 1000 || len(file) < 20_000 {
			t.Errorf("%s: %d bytes, %v", flags, len(file), err)
		}
	}
}

func TestWatchWithoutAScreen(t *testing.T) {
	draws := succeed(t, "", "sample", "--seed", "1").stdout
	mixwell(draws, "watch", "--until-converged", "-").expect(t, 0, "Converged")
	mixwell(draws[:strings.Index(draws, "\n1,51,")+1], "watch", "--until-converged", "-").expect(t, 3, "draws 200", "Not converged")
}

func TestCompletionAndManual(t *testing.T) {
	succeed(t, "", "__complete", "--target", "").expect(t, 0, "banana")
	succeed(t, "", "__complete", "sample", "--sampler", "").expect(t, 0, "tempering")
	succeed(t, "", "__complete", "learn", "").expect(t, 0, "hastings")
	succeed(t, "", "man").expect(t, 0, ".TH", "until-converged")
	succeed(t, "", "--version").expect(t, 0, "mixwell ")
}

func TestAnAccentedNameKeepsItsAccent(t *testing.T) {
	const table = "θ,θ\u0302\n1.5,2.5\n3.5,0.5\n2.5,7.5\n"
	succeed(t, table, "plot", "--view", "joint", "-").expect(t, 0, "θ\u0302 against θ ")
	succeed(t, "", "plot", "--draws", "10", "--density", "exp(-θ^2 - θ\u0302^2)", "--var", "θ\u0302").
		expect(t, 0, "Trace of θ\u0302 ")
}

func TestAFarStartGetsItsBurnin(t *testing.T) {
	draws := succeed(t, "", split("sample --target normal --chains 1 --start 200 --step-size 2 --warmup 0 --draws 3000 --seed 1")...).stdout
	mixwell(draws, "summary", "--check", "-").expect(t, 3, "try --burnin 10%")
	mixwell(draws, "summary", "--check", "--burnin", "10%", "-").expect(t, 0, "Converged")
}
