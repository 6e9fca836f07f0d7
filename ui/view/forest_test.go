package view

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/kde"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

// column is a variable whose draws are independent and normal.
type column struct {
	name     string
	mean, sd float64
}

func vectorOf(name string, length int) []column {
	var columns []column
	for i := range length {
		element := fmt.Sprintf("%s[%d]", name, i+1)
		columns = append(columns, column{name: element, mean: float64(i % 7), sd: 1})
	}
	return columns
}

func recordOf(chains, length int, columns ...column) *draws.Record {
	var names []string
	for _, c := range columns {
		names = append(names, c.name)
	}
	r := draws.New(names, len(names), chains, draws.Capacity{})
	r.LogDensities = []bool{names[0] == "lp__"}
	for chain := range chains {
		addDraws(r, chain, length, columns...)
	}
	return r
}

func addDraws(r *draws.Record, chain, length int, columns ...column) {
	random := rand.New(rand.NewPCG(uint64(chain), uint64(r.Chains[chain].Len)))
	var block draws.Block
	for range length {
		for _, c := range columns {
			block.Values = append(block.Values, c.mean+c.sd*random.NormFloat64())
		}
	}
	r.Add(chain, block)
}

// forestBench is a forest view whose jobs run, and whose timers end, only when a test says so.
type forestBench struct {
	*Set
	t      *testing.T
	forest *forestView
	timers []job.Timer
}

func openForest(t *testing.T, snapshot source.Snapshot, options Options) *forestBench {
	t.Helper()
	snapshot.KDEOptions = func(int) kde.Options { return kde.Options{} }
	options.View = ForestName
	set, err := NewSet(snapshot, options)
	if err != nil {
		t.Fatal(err)
	}
	forest, _ := set.onShow().view.(*forestView)
	return &forestBench{Set: set, t: t, forest: forest}
}

// surveyedForest is a forest of a record that has been diagnosed and surveyed.
func surveyedForest(t *testing.T, r *draws.Record, options Options) *forestBench {
	t.Helper()
	b := openForest(t, source.Snapshot{Record: r, Report: estimate.Diagnose(r)}, options)
	b.survey()
	return b
}

func (b *forestBench) route(msg tea.Msg) {
	switch msg := msg.(type) {
	case nil:
	case event.All:
		for _, each := range msg {
			b.route(each)
		}
	case job.Job:
		b.route(msg.Run())
	case job.Timer:
		b.timers = append(b.timers, msg)
	default:
		b.route(b.Update(msg))
	}
}

func (b *forestBench) survey() { b.route(b.forest.survey(&b.shared)) }

func (b *forestBench) press(key rune) {
	b.route(keys.Press(b.Keys(10), tea.KeyPressMsg{Code: key, Text: string(key)}))
}

func (b *forestBench) panel(width, height int) plot.Panel {
	canvas := plot.NewCanvas(width, height, new(plot.Theme), plot.Lines)
	return b.Panels(plot.Rect{W: width, H: height}, canvas.Resolution())[0]
}

func (b *forestBench) text(width, height int) string {
	canvas := plot.NewCanvas(width, height, new(plot.Theme), plot.Lines)
	canvas.Draw(b.panel(width, height))
	return canvas.String()
}

func (b *forestBench) expect(patterns ...string) {
	b.t.Helper()
	text := b.text(100, 30)
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			b.t.Errorf("nothing matches %s in\n%s", pattern, text)
		}
	}
}

// outline lists the names on screen, with a bar between those that have different axes.
func outline(p plot.Panel) string {
	var sections []string
	for _, figure := range p.Figures {
		var names []string
		for _, item := range figure.List.Items {
			names = append(names, item.Name[1].Text)
		}
		sections = append(sections, strings.Join(names, " "))
	}
	return strings.Join(sections, " | ")
}

func (b *forestBench) expectOutline(want string) {
	b.t.Helper()
	if got := outline(b.panel(100, 30)); got != want {
		b.t.Errorf("got %s\nwant %s", got, want)
	}
}

var mixedScales = []column{
	{"lp__", 25, 6}, {"intercept", 26, 6}, {"slope", 0.6, 0.06}, {"sigma", 0.7, 0.06},
	{"a[1]", 0, 1}, {"beta[1]", 26, 6}, {"beta[2]", 0.6, 0.06}, {"a[2]", 40, 2},
}

func TestOnlyLikeThingsShareAnAxis(t *testing.T) {
	b := surveyedForest(t, recordOf(2, 500, mixedScales...), Options{})
	b.expectOutline("lp__ | intercept | slope sigma | a[1] a[2] | beta[1] | beta[2]")
}

func TestTheForestsNumbersAreTheSummarys(t *testing.T) {
	b := surveyedForest(t, recordOf(2, 501, mixedScales...), Options{})
	for v := range mixedScales {
		cells := b.shared.Report.Cells(v, nil)
		name, low, median, high := regexp.QuoteMeta(cells[0]), cells[3], cells[4], cells[5]
		b.expect(fmt.Sprintf(`%s .*●.* %s +%s +%s │`, name, median, low, high))
	}
}

func TestTheLegendNamesTheIntervalsThatAreDrawn(t *testing.T) {
	b := surveyedForest(t, recordOf(1, 500, mixedScales...), Options{})
	b.shared.interval = estimate.Credible{Mass: 0.94, Highest: true}
	b.expect("─ 90% interval  ━ 50%", "median +5% +95%")
	b.survey()
	b.expect("─ 94% HDI  ━ 50%", "median +low +high")

	b.shared.interval = estimate.Credible{Mass: 0.2}
	b.survey()
	b.expect("─ 50% interval  ━ 20%", "median +40% +60%", "intercept +╶?─+╼?━+●━+╾?─+")
}

func TestOrders(t *testing.T) {
	columns := []column{{"a[1]", 1, 3}, {"a[2]", 3, 1}, {"a[3]", 2, 2}}
	r := recordOf(2, 500, columns...)
	columns[2].sd = 0.5 // in a third chain, which then differs from the others
	r.Grow(3)
	addDraws(r, 2, 500, columns...)
	b := surveyedForest(t, r, Options{})
	b.expectOutline("a[1] a[2] a[3]")
	b.expect(`a\[3\] !`, `a\[2\]  `, "! not converged")
	b.press('S')
	b.expectOutline("a[2] a[3] a[1]")
	b.expect(`› a\[2\]`, "highest first")
	b.press('S')
	b.expectOutline("a[1] a[3] a[2]")
	b.press('S')
	b.expect(`95% │\n│ › a\[3\]`, "worst mixing first")
	b.press('S')
	b.expectOutline("a[1] a[2] a[3]")
}

func TestASortedListHoldsStillAndThenCatchesUp(t *testing.T) {
	r := recordOf(1, 100, column{"a[1]", 0, 1}, column{"a[2]", 1, 1})
	b := surveyedForest(t, r, Options{Forest: ForestOptions{Order: ByMedian}})
	b.expectOutline("a[2] a[1]")
	addDraws(r, 0, 900, column{"a[1]", 1, 1}, column{"a[2]", 0, 1})
	b.shared.Revision++
	b.survey()
	b.expectOutline("a[2] a[1]")
	b.route(b.timers[0].Then)
	b.expectOutline("a[1] a[2]")
}

func TestAListThatIsBeingReadWaitsForTheDrawsToStop(t *testing.T) {
	r := recordOf(1, 100, column{"a[1]", 0, 1}, column{"a[2]", 1, 1})
	b := surveyedForest(t, r, Options{Forest: ForestOptions{Order: ByMedian}})
	b.press('j')
	addDraws(r, 0, 90, column{"a[1]", 9, 1}, column{"a[2]", -9, 1})
	b.shared.Revision++
	b.survey()
	b.route(b.timers[0].Then)
	b.expectOutline("a[2] a[1]")
	b.expect("highest first, as at 100 draws")
	b.route(b.timers[1].Then)
	b.expectOutline("a[1] a[2]")
	b.expect(`› a\[1\]`, "highest first;")
}

func TestTheAxisHoldsStill(t *testing.T) {
	columns := append(vectorOf("a", 60), column{"a[61]", 30, 1})
	r := recordOf(1, 500, columns...)
	b := surveyedForest(t, r, Options{})
	first := b.panel(80, 20).Figures[0].X
	if first.Hi < 31 {
		t.Errorf("the axis %v leaves out a row that is off screen", first)
	}
	columns[60].mean = 32.5 // it drifts towards the end of the axis
	for range len(columns) {
		addDraws(r, 0, 5, columns...)
		b.shared.Revision++
		b.survey()
		b.route(b.timers[len(b.timers)-1].Then)
		b.press('j')
		if axis := b.panel(80, 20).Figures[0].X; axis != first {
			t.Fatalf("the axis moved from %v to %v", first, axis)
		}
	}
	b.expect(`› a\[61\]`, "35 to 61 of 61")
}

func TestRowsOnScreenComeFirstAndAnOlderSurveyKeepsThem(t *testing.T) {
	columns := vectorOf("a", 1000)
	r := recordOf(1, 20, columns...)
	b := openForest(t, source.Snapshot{Record: r}, Options{})
	survey := b.forest.survey(&b.shared)
	columns[0] = column{"a[1]", 1234, 0}
	addDraws(r, 0, 30, columns...)
	b.shared.Revision++

	b.route(b.forest.estimate(&b.shared))
	b.expect(`a\[1\] .* 1234 `, `a\[27\] .*●`, "1 to 27 of 1,000", "convergence not judged")
	if b.forest.estimates.row(999) != nil {
		t.Error("the first job worked out the last row")
	}
	b.route(survey)
	b.expect(`a\[1\] .* 1234 `)
	b.press('V')
	b.expect(`› a\[1000\] .*●`)
}

func TestAStrayChainStandsOut(t *testing.T) {
	for _, chains := range []int{4, 64} {
		r := recordOf(chains-1, 200, column{"x", 0, 1})
		r.Grow(chains)
		addDraws(r, chains-1, 200, column{"x", 10, 1})
		b := surveyedForest(t, r, Options{})
		b.press('B')
		b.survey()
		b.expect(fmt.Sprintf(`│ +%d [^●]{45,}●`, chains))
	}
}

func TestASecondRunIsMatchedByName(t *testing.T) {
	first := recordOf(1, 50, column{"a", 1, 0}, column{"b", 2, 0}, column{"c", 3, 0})
	second := recordOf(2, 30, column{"c", 30, 0}, column{"other", 0, 1}, column{"a", 10, 0})
	against := &source.Against{Name: "old", Record: second}
	b := openForest(t, source.Snapshot{Record: first, Against: against}, Options{})
	b.survey()
	b.expect("━ vs old", `a .* 1 │\n│ +vs .*●.* 10 │`, `b .* 2 │\n│ +vs [^●]* - │`,
		`c .* 3 │\n│ +vs .*●.* 30 │`)
	intervals := b.panel(100, 30).Figures[0].List.Items[0].Intervals
	if intervals[0].Ink == intervals[1].Ink {
		t.Error("the two runs have the same ink")
	}
}

func TestOnlyNamedVariablesAreListed(t *testing.T) {
	options := Options{Variables: []string{"sigma,a"}}
	b := surveyedForest(t, recordOf(1, 500, mixedScales...), options)
	b.route(event.ShowVariable{Variable: 0})
	b.expectOutline("sigma | a[1] a[2]")
}

func TestAwkwardVariablesFitEveryScreen(t *testing.T) {
	columns := []column{
		{"県[" + strings.Repeat("とても長い", 20) + "県]", 0, 1}, {"[", 1e9, 1}, {"θ̂", 0, 1e300},
		{"constant", 3, 0}, {"missing", math.NaN(), 1}, {"tiny", 0, 1e-300}, {"", 0, 1},
	}
	for _, length := range []int{0, 1, 10, 30} {
		options := Options{Forest: ForestOptions{ByChain: length == 30, Order: ByWidth}}
		b := surveyedForest(t, recordOf(3, length, columns...), options)
		for _, size := range [][2]int{{40, 2}, {40, 3}, {40, 4}, {40, 7}, {41, 12}, {200, 60}} {
			for range columns {
				b.press('v')
				for line := range strings.SplitSeq(b.text(size[0], size[1]), "\n") {
					if line != "" && plot.Width(line) != size[0] {
						t.Fatalf("at %v a line is not as wide as the screen:\n%s", size, line)
					}
				}
			}
		}
		if err := svgOf(b.Set).Write(io.Discard); err != nil {
			t.Error(err)
		}
	}
	b := surveyedForest(t, recordOf(1, 30, columns...), Options{})
	b.expect(`県\[とても.*….*長い県\] `, "missing ! +30 non-finite values", "constant .*● .* 3 │")
}

func TestAPictureHoldsManyRowsAndNoCursor(t *testing.T) {
	counties := slices.Concat(mixedScales, vectorOf("county", 85))
	picture := svgOf(surveyedForest(t, recordOf(1, 50, counties...), Options{}).Set)
	var svg strings.Builder
	if err := picture.Write(&svg); err != nil {
		t.Fatal(err)
	}
	for _, c := range counties {
		if !strings.Contains(svg.String(), ">"+c.name+"<") {
			t.Errorf("the picture lacks %s", c.name)
		}
	}
	if strings.Contains(svg.String(), "›") {
		t.Error("the picture has a cursor")
	}

	p := svgOf(surveyedForest(t, recordOf(1, 50, vectorOf("a", 200)...), Options{}).Set).Panels[0]
	if p.Title != "Intervals: 1 to 118 of 200" || !strings.Contains(p.Note, "82 are left out") {
		t.Errorf("the title is %q, and the note %q", p.Title, p.Note)
	}
}

func svgOf(set *Set) *plot.Picture {
	page := set.PicturePage()
	return &plot.Picture{Format: "svg", Cells: page, Panels: set.PicturePanels(page)}
}
