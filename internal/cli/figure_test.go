package cli_test

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"image/png"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// saved runs plot, and returns the content of the picture.
func saved(t *testing.T, extension, flags string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "figure."+extension)
	succeed(t, "", split("plot --seed 1 "+flags+" --out", path)...)
	return readFile(t, path)
}

var svgText = regexp.MustCompile(`>([^<]+)</text>`)

func textsOf(svg string) (texts []string) {
	for _, match := range svgText.FindAllStringSubmatch(svg, -1) {
		texts = append(texts, match[1])
	}
	return texts
}

func TestAFigureForAPaperHasOnlyWhatWasAskedFor(t *testing.T) {
	const flags = "--sampler exact --pane density --title 'a < b' --xlim 1:9 --ylim 0:0.4"
	got := textsOf(saved(t, "svg", flags))
	got = slices.DeleteFunc(got, func(s string) bool { return strings.HasSuffix(s, "off screen") })
	want := strings.Split("a &lt; b|true|estimate|draws|0|0.1|0.2|0.3|0.4|density|2|4|6|8|x", "|")
	if !slices.Equal(got, want) {
		t.Errorf("its texts are %q", got)
	}
}

func TestAFigureSaysSoIfTheVerdictFails(t *testing.T) {
	for flags, want := range map[string]string{
		"--draws 200": "Not converged",
		"--target funnel --sampler nuts --chains 4 --draws 1000": "divergences",
	} {
		text := strings.Join(textsOf(saved(t, "svg", "--pane 1 "+flags)), "")
		if !strings.Contains(text, want) || strings.Contains(text, "seed") {
			t.Errorf("%s: its text is %q", flags, text)
		}
	}
}

func TestAPictureHasTheSizeAskedFor(t *testing.T) {
	picture, err := png.DecodeConfig(strings.NewReader(saved(t, "png", "--pane 2 --size 4x3in")))
	if err != nil || picture.Width != 1200 || picture.Height != 900 {
		t.Errorf("%+v, %v", picture, err)
	}
	if pdf := saved(t, "pdf", "--size 254x127mm"); !strings.Contains(pdf, "[0 0 720.00 360.00]") {
		t.Error("the page is not 10 inches by 5")
	}
}

func TestAPDFKeepsItsTextAndIsRepeatable(t *testing.T) {
	const flags = "--target banana --view pairs --title 'σ² é 😀'"
	pdf := saved(t, "pdf", flags)
	if pdf != saved(t, "pdf", flags) {
		t.Error("the same command gave another file")
	}
	_, firstStream, _ := strings.Cut(pdf, "stream\n")
	inflated, err := zlib.NewReader(strings.NewReader(firstStream))
	if err != nil {
		t.Fatal(err)
	}
	page, _ := io.ReadAll(inflated)
	title, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String("σ² é □")
	if !bytes.Contains(page, []byte("("+title+")")) || strings.Contains(pdf, "/Subtype /Image") {
		t.Error("the title is not there as text, or the contours are not lines")
	}
}

func TestLimitsByNameReachEveryAxisOfAVariable(t *testing.T) {
	texts := textsOf(saved(t, "svg", "--target banana --view pairs --xlim y=100:140"))
	isTick := func(text string) bool { return text == "120" }
	if ticks := len(texts) - len(slices.DeleteFunc(slices.Clone(texts), isTick)); ticks != 2 {
		t.Errorf("want the tick once across and once up, in %q", texts)
	}
}

func TestWrongFigures(t *testing.T) {
	for flags, want := range map[string]string{
		"--pane energy":                           "It has 1 (Trace), 2 (Density)",
		"--xlim 0:1":                              "--xlim: choose a pane with --pane",
		"--ylim q=0:1":                            `--ylim: unknown axis "q"`,
		"--pane 2 --xlim 5:1":                     "the lower end must be below the upper",
		"--pane 2 --xlim 99:":                     "beyond the other end",
		"--view table --pane 1 --xlim 0:1":        "has no axes",
		"--target banana --view pairs --xlim 0:1": "name the variable",
		"--view forest --pane 1 --ylim 0:1":       "a list of variables",
		"--size 9x6cm":                            "needs --out",
		"--size 1x1in --out a.pdf":                "from 2 to 20 inches",
		"--view pairs":                            "the pairs view needs two variables",
	} {
		mixwell("", split("plot --draws 100 "+flags)...).expect(t, statusUsage, want)
	}
}

func TestATraceBetweenLimitsHasTheDrawsThemselves(t *testing.T) {
	var squareWave strings.Builder // far finer than a trace of the whole run shows
	for i := 1; i <= 20_000; i++ {
		squareWave.WriteString([]string{"0.5\n", "1.5\n"}[i/10%2])
	}
	flags := split("plot - --chain-column none --pane trace --xlim 995:1025 --size 70x16")
	text := succeed(t, squareWave.String(), flags...).stdout
	tenDrawsHigh := "╭" + strings.Repeat("─", 18) + "╮"
	if !strings.Contains(text, "1,020") || !strings.Contains(text, tenDrawsHigh) {
		t.Errorf("want one whole step, in:\n%s", text)
	}
}

// stanTable has a log density first, as Stan's files do, and then the variables that are named.
// Each of those takes the values from 0.1 to 100.1 once.
func stanTable(t *testing.T, names ...string) (path string) {
	t.Helper()
	text := "lp__,accept_stat__," + strings.Join(names, ",") + "\n"
	random := rand.New(rand.NewPCG(1, 0))
	var orders [][]int
	for range names {
		orders = append(orders, random.Perm(1001))
	}
	for i := range 1001 {
		text += fmt.Sprint(random.NormFloat64(), ",", random.Float64())
		for _, order := range orders {
			text += fmt.Sprint(",", float64(order[i]+1)/10)
		}
		text += "\n"
	}
	path = filepath.Join(t.TempDir(), "draws.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheLogDensityIsNotPlottedUnasked(t *testing.T) {
	for _, names := range [][]string{{"a"}, {"a", "b"}} {
		for _, view := range []string{"pairs", "joint"} {
			last := names[len(names)-1]
			for _, more := range []string{"", " --var lp__," + last} {
				flags := split("plot --view "+view+more, stanTable(t, names...))
				text := succeed(t, "", flags...).stdout
				if isAsked := more != ""; strings.Contains(text, "lp__") != isAsked {
					t.Errorf("%v:\n%s", flags, text)
				}
			}
		}
	}
}

const centredSchools = "--model ../../examples/schools-centred.model " +
	"--data ../../examples/schools.csv"

func TestTheVerdictOfASampleNamesAParameter(t *testing.T) {
	result := mixwell("", split("sample --seed 1 --chains 4 --draws 1000 "+centredSchools)...)
	if text := result.stdout + result.stderr; !strings.Contains(text, "where tau <") {
		t.Error(text)
	}
}

func TestTheDiagonalGivesTheIntervalAskedFor(t *testing.T) {
	flags := split("plot --view pairs --interval 0.8", stanTable(t, "a", "b"))
	text := succeed(t, "", flags...).stdout
	if !strings.Contains(text, "a  80% interval 10 to 90") {
		t.Error(text)
	}
}

func TestLimitsThatReachZeroMakeAnAxisLinear(t *testing.T) {
	const centred = centredSchools + " --draws 1000 --target-accept 0.7 --view pairs --var tau,mu"
	for limits, wantsLog := range map[string]bool{"0.1:10": true, "0:10": false} {
		svg := saved(t, "svg", centred+" --xlim tau="+limits)
		if strings.Contains(svg, "log scale") != wantsLog {
			t.Errorf("%s: %q", limits, textsOf(svg))
		}
	}
}

func TestLimitsFindTheAxesOfAForest(t *testing.T) {
	for _, name := range []string{"x", "x[2]"} {
		const flags = "--target gaussian(dim=3) --draws 100 --view forest --xlim "
		texts := textsOf(saved(t, "svg", flags+name+"=100:140"))
		if !slices.Contains(texts, "120") {
			t.Errorf("%s: %q", name, texts)
		}
	}
}

func TestLettersThatTheFontLacksAreOwnedUpTo(t *testing.T) {
	for extension, wantsNote := range map[string]bool{"png": true, "pdf": true, "svg": false} {
		path := filepath.Join(t.TempDir(), "figure."+extension)
		flags := split("plot --draws 50 --pane 2 --size 2x2in --title σ平均 --out", path)
		notes := succeed(t, "", flags...).stderr
		if strings.Contains(notes, "lacks '平均'") != wantsNote {
			t.Errorf("%s: %q", extension, notes)
		}
	}
}

func TestATableAloneHasAllItsRows(t *testing.T) {
	svg := saved(t, "svg", "--sampler exact --chains 40 --draws 50 --view chains --pane 1")
	if strings.Count(svg, "●") != 40 {
		t.Errorf("%q", textsOf(svg))
	}
}

func TestJointAndPairsCoverASecondRun(t *testing.T) {
	folder := t.TempDir()
	first, second := filepath.Join(folder, "near.csv"), filepath.Join(folder, "far.csv")
	for path, centre := range map[string]string{first: "0", second: "20"} {
		density := "-(x-" + centre + ")^2/2 - y^2/2"
		succeed(t, "", "sample", "--draws=500", "--seed=1", "--log-density", density, "--out", path)
	}
	for _, view := range []string{"joint", "pairs"} {
		path := filepath.Join(folder, view+".svg")
		succeed(t, "", "plot", first, "--against", second, "--view", view, "--pane=1", "-o", path)
		texts := textsOf(readFile(t, path))
		isLegend := func(text string) bool { return strings.HasSuffix(text, "far.csv") }
		if !slices.ContainsFunc(texts, isLegend) || !slices.Contains(texts, "20") {
			t.Errorf("%s has no legend or no room for it: %q", view, texts)
		}
	}
}
