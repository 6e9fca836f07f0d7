package view

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/kde"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

// recordOfColumns returns one chain of n draws, whose variables all come from one function.
func recordOfColumns(n int, draw func() float64, names ...string) *draws.Record {
	record := draws.New(names, len(names), 1, draws.Capacity{})
	values := make([]float64, n*len(names))
	for i := range values {
		values[i] = draw()
	}
	record.Add(0, draws.Block{Values: values})
	return record
}

func normalDraws(mean, sd float64) func() float64 {
	random := rand.New(rand.NewPCG(1, 2))
	return func() float64 { return mean + sd*random.NormFloat64() }
}

// estimatedSet opens the views of a record, perhaps against another, and makes their estimates.
func estimatedSet(t *testing.T, record, against *draws.Record, options Options) *Set {
	t.Helper()
	snapshot := source.Snapshot{Record: record}
	snapshot.KDEOptions = func(int) kde.Options { return kde.Options{Discrete: true} }
	if against != nil {
		snapshot.Against = &source.Against{Name: "old", Record: against}
	}
	set, err := NewSet(snapshot, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, repeater := range set.Repeaters() {
		if next := repeater.Next(); next != nil {
			set.Update(next.Run())
		}
	}
	return set
}

func densityOf(set *Set) plot.Panel { return set.Panels(plot.Page, plot.PageResolution)[1] }

func TestASecondRunIsMatchedByNameAndCovered(t *testing.T) {
	const mean, sd = 50, 0.2
	first := recordOfColumns(2000, normalDraws(0, 1), "a", "b")
	narrow, other := normalDraws(mean, sd), normalDraws(-50, 1)
	turn := 0
	second := recordOfColumns(2000, func() float64 {
		turn++
		return []func() float64{narrow, other}[turn%2]()
	}, "c", "a")

	f := densityOf(estimatedSet(t, first, second, Options{})).Figures[0]
	old := f.Layers[slices.IndexFunc(f.Layers, func(l plot.Layer) bool { return l.Name == "old" })]
	// Though the curve is narrower than the steps between these points, its peak is among them.
	tallest := slices.Max(old.Func(f.X.EvenlySpaced(30)))
	if want := 1 / (sd * math.Sqrt(2*math.Pi)); math.Abs(tallest/want-1) > 0.15 {
		t.Errorf("the second run's peak is %v, not %v", tallest, want)
	}
	if f.X.Lo > -2 || f.X.Hi < mean+2*sd || f.Y.Hi < tallest {
		t.Errorf("the axes do not cover both: %v, %v", f.X, f.Y)
	}

	note := densityOf(estimatedSet(t, first, second, Options{Variables: []string{"b"}})).Note
	if note != "no b in old" {
		t.Errorf("the note is %q", note)
	}
}

func TestBarsAreShadedByTheirValues(t *testing.T) {
	next := 0.0
	counts := recordOfColumns(1000, func() float64 {
		next = math.Mod(next+1, 10)
		return next
	}, "k")
	options := Options{Interval: estimate.Credible{Mass: 0.5}, Threshold: new(7.0)}
	values := map[plot.Ink][]float64{}
	for _, l := range densityOf(estimatedSet(t, counts, nil, options)).Figures[0].Layers {
		if l.Kind == plot.Bars {
			values[l.Ink] = l.X
		}
	}
	if !slices.Equal(values[plot.Within], []float64{2, 3, 4, 5, 6, 7}) ||
		!slices.Equal(values[plot.Beyond], []float64{8, 9}) {
		t.Errorf("the bars by their inks: %v", values)
	}
}

func TestAwkwardDrawsGiveNoFalseFigures(t *testing.T) {
	normal := normalDraws(0, 1)
	kinds := map[string]func() float64{
		"normal":   normal,
		"constant": func() float64 { return 2.5 },
		"NaN":      math.NaN,
		"some NaN": func() float64 { return math.Log(normal()) },
		"huge":     func() float64 { return 1e300 * normal() },
		"0 or 1":   func() float64 { return float64(min(int(math.Abs(normal())), 1)) },
	}
	options := Options{Interval: estimate.Credible{Mass: 0.9, Highest: true}, Threshold: new(0.5)}
	for name, draw := range kinds {
		for _, n := range []int{0, 1, 10, 19, 200} {
			against := recordOfColumns(200, kinds["0 or 1"], "x")
			set := estimatedSet(t, recordOfColumns(n, draw, "x"), against, options)
			canvas := plot.NewCanvas(80, 20, new(plot.Theme), plot.Lines)
			canvas.Draw(set.Panels(plot.Rect{W: 80, H: 20}, canvas.Resolution())...)
			screen := canvas.String()
			lacksDraws := n < 20 || name == "NaN"
			isFalse := strings.Contains(screen, "NaN") || strings.Contains(screen, "± 0.000 ")
			if isFalse || lacksDraws != strings.Contains(screen, "HDI too few draws") {
				t.Errorf("%d draws, %s:\n%s", n, name, screen)
			}
			canvas.Pixels = &plot.Pixels{Cell: image.Pt(9, 19)}
			canvas.Pixels.NextFrame()
			canvas.Draw(set.Panels(plot.Rect{W: 80, H: 20}, canvas.Resolution())...)
			if len(canvas.Tiles) == 0 {
				t.Errorf("%d draws, %s: nothing is painted", n, name)
			}
		}
	}
}

func FuzzParseThreshold(f *testing.F) {
	for _, text := range []string{"0", "-2.5", "1e999", "nan", "\x1b[2J"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		value, err := ParseThreshold(text)
		if err == nil && (math.IsNaN(value) || math.IsInf(value, 0)) {
			t.Errorf("%q is read as %v", text, value)
		}
	})
}
