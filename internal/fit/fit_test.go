package fit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/internal/dataset"
	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/sampler/model"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func dataOf(t testing.TB, text string) *dataset.Set {
	path := filepath.Join(t.TempDir(), "data")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return must(dataset.Read(path))
}

// csvOf writes columns under a heading.
func csvOf(heading string, columns ...[]float64) string {
	lines := []string{heading}
	for row := range columns[0] {
		var cells []string
		for _, column := range columns {
			cells = append(cells, fmt.Sprint(column[row]))
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, "\n") + "\n"
}

func outcomesOf(t testing.TB, text, data string) []Outcome {
	options := model.Options{Data: dataOf(t, data), SkipProof: true}
	return OfModel(must(model.Compile(&syntax.Source{Text: text}, options)))
}

// recordOf returns one chain of so many draws.
func recordOf(names []string, count int, draw func() []float64) *draws.Record {
	record := draws.New(names, len(names), 1, draws.Capacity{})
	for range count {
		record.Add(0, draws.Block{Values: draw()})
	}
	return record
}

func fixedAt(values ...float64) *draws.Record {
	return recordOf(target.Indexed("v", len(values)), 20, func() []float64 { return values })
}

func generate(n int, next func(i int) float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = next(i)
	}
	return values
}

func compare(outcomes []Outcome, x string, record *draws.Record) *Check {
	menu := must(Choice{X: x}.Find(outcomes))
	return Compare(menu.Outcome, menu.X, record, estimate.DefaultCredible)
}

// quantileError is the standard error of a quantile of n independent draws.
func quantileError(share, density float64, n int) float64 {
	return math.Sqrt(share*(1-share)/float64(n)) / density
}

const line = "param a, b; param s > 0; y ~ normal(a + b*x, s)"

// With a flat prior on a, b and log(s), a new y has Student's t distribution.
func TestBandIsStudentsT(t *testing.T) {
	xs := []float64{0, 1, 2, 3, 4, 9}
	ys := []float64{0.3, 2.9, 2.2, 5.1, 4.4, 10.8}
	n := float64(len(xs))
	a, b := stat.LinearRegression(xs, ys, nil, false)
	meanX, varianceX := stat.MeanVariance(xs, nil)
	squaresX := (n - 1) * varianceX
	squares := 0.0
	for i, x := range xs {
		residual := ys[i] - a - b*x
		squares += residual * residual
	}
	random := rand.New(rand.NewPCG(1, 2))
	record := recordOf([]string{"a", "b", "s"}, mostReplicates, func() []float64 {
		s := math.Sqrt(squares / distuv.ChiSquared{K: n - 2, Src: random}.Rand())
		slope := b + s*random.NormFloat64()/math.Sqrt(squaresX)
		centre := a + b*meanX + s*random.NormFloat64()/math.Sqrt(n)
		return []float64{centre - slope*meanX, slope, s}
	})

	check := compare(outcomesOf(t, line, csvOf("x,y", xs, ys)), "", record)
	band := check.Charts[0].Groups[0].Band
	if len(band.X) != gridPoints {
		t.Fatalf("the band has %d points", len(band.X))
	}
	for i, x := range band.X {
		leverage := 1/n + (x-meanX)*(x-meanX)/squaresX
		scale := math.Sqrt(squares / (n - 2) * (1 + leverage))
		truth := distuv.StudentsT{Mu: a + b*x, Sigma: scale, Nu: n - 2}
		for share, got := range map[float64]float64{0.05: band.Lo[i], 0.95: band.Hi[i]} {
			want := truth.Quantile(share)
			if math.Abs(got-want) > 3.5*quantileError(share, truth.Prob(want), mostReplicates) {
				t.Fatalf("at x = %g the %g quantile is %g, want %g", x, share, got, want)
			}
		}
	}

	traces := check.Traces(record)[0]
	last, newest := record.Chains[0].Row(mostReplicates-1), traces[len(traces)-1]
	want := generate(gridPoints, func(i int) float64 { return last[0] + last[1]*newest.X[i] })
	if !floats.EqualApprox(newest.Y, want, 1e-12) {
		t.Errorf("the newest curve is %v, want %v", newest.Y, want)
	}
}

func TestCoverageTellsAGoodFitFromABadOne(t *testing.T) {
	const rows = 1000
	random := rand.New(rand.NewPCG(3, 4))
	xs := generate(rows, func(int) float64 { return random.NormFloat64() })
	zs := generate(rows, func(int) float64 { return random.NormFloat64() })
	ys := generate(rows, func(i int) float64 { return xs[i] + 3*zs[i] + random.NormFloat64() })
	const text = "param b; param s > 0; y ~ normal(x + b*z, s)"
	outcomes := outcomesOf(t, text, csvOf("x,z,y", xs, zs, ys))
	for _, s := range []float64{1, 0.4} {
		chart := compare(outcomes, "x", fixedAt(3, s)).Charts[0]
		want := 2*distuv.UnitNormal.CDF(s*distuv.UnitNormal.Quantile(0.95)) - 1
		if got := chart.Coverage.Share(); math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/rows) {
			t.Errorf("with s = %g, %g are inside, want %g", s, got, want)
		}
		if len(chart.Held) != 1 || !strings.HasPrefix(chart.Held[0], "z = ") {
			t.Errorf("held: %v", chart.Held)
		}
	}
}

// The rows all lie in their intervals about as often as they should, so only the curve can tell.
func TestCoverageOfADensityTellsTwoModesFromOne(t *testing.T) {
	const rows = 400
	random := rand.New(rand.NewPCG(9, 10))
	coverageOf := func(next func(i int) float64) float64 {
		outcomes := outcomesOf(t, "param m; y ~ normal(m, 1)", csvOf("y", generate(rows, next)))
		return compare(outcomes, "", fixedAt(0)).Charts[0].Coverage.Share()
	}
	normal := coverageOf(func(i int) float64 {
		return distuv.UnitNormal.Quantile((float64(i) + 0.5) / rows)
	})
	twoModes := coverageOf(func(i int) float64 {
		return 1.9*float64(i%2) - 0.95 + 0.3*random.NormFloat64()
	})
	if normal < 0.95 || twoModes > 0.4 {
		t.Errorf("inside: %g of a normal curve, and %g of one with two modes", normal, twoModes)
	}
}

func TestColumnsMadeFromXMoveWithIt(t *testing.T) {
	for _, c := range []struct {
		name       string
		rows, ties int
		made       func(x, flag, w float64) float64
		held       int
	}{
		{"a square of three values", 30, 10, func(x, _, _ float64) float64 { return x * x }, 1},
		{"a logarithm", 40, 1, func(x, _, _ float64) float64 { return math.Log(x) }, 1},
		{"a season", 200, 1, func(x, _, _ float64) float64 { return math.Sin(x / 9) }, 1},
		{"in one group", 60, 1, func(x, flag, _ float64) float64 { return flag * (x - 5) }, 1},
		{"an interaction", 60, 1, func(x, _, w float64) float64 { return x * w }, 1},
		{"a noisy copy", 60, 1, func(x, _, w float64) float64 { return x + 2*w }, 1},
		{"unrelated", 60, 1, func(_, _, w float64) float64 { return w * w }, 2},
	} {
		random := rand.New(rand.NewPCG(11, 12))
		xs := generate(c.rows, func(i int) float64 { return float64(10 + i/c.ties) })
		flags := generate(c.rows, func(i int) float64 { return float64(i % 2) })
		ws := generate(c.rows, func(int) float64 { return 1 + random.Float64() })
		made := generate(c.rows, func(i int) float64 { return c.made(xs[i], flags[i], ws[i]) })
		data := csvOf("x,flag,w,made,y", xs, flags, ws, made, made)
		const text = "param a, b; y ~ normal(a*x + b*made + a*flag + a*w, 1)"
		record := fixedAt(0, 1)
		check := compare(outcomesOf(t, text, data), "x", record)
		if held := check.Charts[0].Held; len(held) != c.held {
			t.Errorf("%s: held %v", c.name, held)
		}
		tolerance := 0.01 * target.SpanOf(made).Width()
		for _, trace := range check.Traces(record)[0][:2] {
			want := generate(gridPoints, func(i int) float64 {
				return c.made(trace.X[i], float64(trace.Group), median(ws))
			})
			if floats.Distance(trace.Y, want, math.Inf(1)) > tolerance {
				t.Errorf("%s: the curve is %v, want %v", c.name, trace.Y, want)
			}
		}
	}
}

func TestBinnedSharesHaveBinomialIntervals(t *testing.T) {
	const rows = 200
	xs := generate(rows, func(i int) float64 { return float64(i % 2) })
	ys := generate(rows, func(i int) float64 { return float64(min(i%4, 1)) })
	const text = "param p[2] in (0, 1); y ~ bernoulli(if(x, p[2], p[1]))"
	outcomes := outcomesOf(t, text, csvOf("x,y", xs, ys))
	chart := compare(outcomes, "", fixedAt(0.5, 0.2)).Charts[0]
	group := chart.Groups[0]
	if !slices.Equal(group.Observed.Y, []float64{0.5, 1}) || chart.Coverage.Inside != 1 {
		t.Errorf("the shares are %v, and %d inside", group.Observed.Y, chart.Coverage.Inside)
	}
	// The 5% and 95% quantiles of 100 trials, give or take one success.
	got := []float64{group.Boxes[0].Lo, group.Boxes[0].Hi, group.Boxes[1].Lo, group.Boxes[1].Hi}
	if want := []float64{0.42, 0.58, 0.14, 0.27}; !floats.EqualApprox(got, want, 0.0101) {
		t.Errorf("the intervals are %v, want %v", got, want)
	}
}

// The data are those of the 6-MP arm of Freireich's leukaemia trial.
func TestKaplanMeier(t *testing.T) {
	times := []float64{6, 6, 6, 7, 10, 13, 16, 22, 23, 6, 9, 10, 11, 17, 19, 20, 25, 32, 32, 34, 35}
	curve := kaplanMeier(times, func(i int) bool { return i < 9 }, numeric.Indices(len(times)))
	got := curve.on([]float64{5, 6, 7, 10, 13, 16, 22, 40}).Y
	want := []float64{1, 0.857, 0.807, 0.753, 0.690, 0.627, 0.538, 0.448}
	if !floats.EqualApprox(got, want, 0.0006) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Censoring makes the band wider, as Greenwood's formula says.
func TestSurvivalBandAllowsForCensoring(t *testing.T) {
	const rows = 300
	random := rand.New(rand.NewPCG(5, 6))
	died := make([]float64, rows)
	times := generate(rows, func(i int) float64 {
		death, end := random.ExpFloat64(), random.ExpFloat64()/2
		if death < end {
			died[i] = 1
		}
		return min(death, end)
	})
	const text = "param r > 0\n" +
		"logp += if(died, exponential_lpdf(t, rate=r), exponential_lccdf(t, rate=r))"
	outcomes := outcomesOf(t, text, csvOf("t,died", times, died))
	band := compare(outcomes, "", fixedAt(1)).Charts[0].Groups[0].Band
	i := floats.NearestIdx(band.X, 0.8)
	survival := math.Exp(-band.X[i])
	sd := survival * math.Sqrt(math.Expm1(3*band.X[i])/3/rows) // without censoring, 40% less
	halfWidth, centre := (band.Hi[i]-band.Lo[i])/2, (band.Hi[i]+band.Lo[i])/2
	const tolerance = 0.2 // four times the error from 400 replicates
	if math.Abs(halfWidth/(1.645*sd)-1) > tolerance || math.Abs(centre-survival) > 0.4*sd {
		t.Errorf("the band is %g ± %g, want %g ± %g", centre, halfWidth, survival, 1.645*sd)
	}
}

func TestTheSameDrawsGiveTheSameCheck(t *testing.T) {
	outcomes := outcomesOf(t, line, "x,y\n1,2\n2,2\n3,5\n4,4\n5,7\n")
	record := fixedAt(0, 1, 1)
	first, second := compare(outcomes, "", record), compare(outcomes, "", record)
	for i, chart := range first.Charts {
		if !reflect.DeepEqual(chart.Groups, second.Charts[i].Groups) {
			t.Errorf("chart %d differs", i)
		}
	}
	before := first.Traces(record)[1]
	record.Add(0, draws.Block{Values: []float64{0, 1, 1}})
	after := second.Traces(record)[1]
	if !reflect.DeepEqual(before, after[:len(before)]) || first.IsStale(record) {
		t.Error("one more draw changed the earlier traces, or the band")
	}
}

func TestNaturalX(t *testing.T) {
	const data = "g,flag,x,n,y\na,0,0.5,9,1\nb,1,1.5,8,2\nc,0,2.5,7,3\n"
	for text, want := range map[string]string{
		"param m; y ~ normal(m, 1)":                                "none row",
		"param m; y ~ normal(m*flag + x, 1)":                       "x flag predicted row none",
		"param m[levels(g)]; y ~ normal(m[g] + flag, 1)":           "g flag predicted row none",
		"param m; y ~ binomial_logit(n, m*x)":                      "x n predicted row none",
		"param m[3]; y ~ binomial_logit(n, m)":                     "row none n predicted",
		"param m[levels(g)]; y ~ binomial_logit(n, m[g]*flag)":     "g flag n predicted row none",
		"param m[3]; y ~ normal(m, x)":                             "row none x predicted",
		"param p[3] simplex; y ~ categorical(p)":                   "none",
		"param m; y[2:3] ~ normal(m*y[1:2], 1)":                    "y[1:2] predicted row none",
		"param b[2]; X = columns(1, x); log(y) ~ normal(X * b, 1)": "x predicted row none",
	} {
		o := outcomesOf(t, text, data)[0]
		o.Unused = nil
		if got := strings.Join(o.xs(), " "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestASplineCanBePlottedAgainstAColumnThatTheModelLacks(t *testing.T) {
	const rows = 60
	years := generate(rows, func(i int) float64 { return float64(1900 + i) })
	early := generate(rows, func(i int) float64 { return max(20-float64(i), 0) })
	late := generate(rows, func(i int) float64 { return max(float64(i)-40, 0) })
	data := csvOf("Year,Early,late,y", years, early, late, late)
	outcomes := outcomesOf(t, "param a, b; y ~ normal(a*early + b*late, 1)", data)
	const xs = "predicted row none Year early late"
	if got := strings.Join(outcomes[0].xs(), " "); got != xs {
		t.Fatalf("the xs are %q, want %q", got, xs)
	}
	record := fixedAt(2, 3)
	curve := compare(outcomes, "Year", record).Traces(record)[0][0]
	want := generate(rows, func(i int) float64 { return 2*early[i] + 3*late[i] })
	if !slices.Equal(curve.X, years) || !floats.EqualApprox(curve.Y, want, 1e-9) {
		t.Errorf("the curve is %v", curve.Points)
	}
}

// Whatever the draws, each x gives charts, and the intervals come only with enough draws.
func TestAwkwardDraws(t *testing.T) {
	const data = "g,x,y,k\na,1,0,3\nb,2,1,3\na,3,1,3\nb,4,0,3\na,5,1,3\n"
	const text = "param a, b; m = a + b*x + (g == \"a\")\n" +
		"k ~ poisson_log(m); y ~ bernoulli_logit(m); 1 ~ lognormal(a, 1); k ~ lognormal(m, 1)"
	for _, o := range outcomesOf(t, text, data) {
		for _, x := range o.xs() {
			for _, value := range []float64{math.NaN(), 1e300} {
				for _, count := range []int{0, 1, 20} {
					record := recordOf([]string{"a", "b"}, count, func() []float64 {
						return []float64{value, value}
					})
					check := Compare(o, x, record, estimate.DefaultCredible)
					hasIntervals := check.Charts[0].Coverage.Total > 0
					traces := check.Traces(record)
					if len(traces) != len(check.Charts) || hasIntervals != (count == 20) {
						t.Errorf("%s against %s, with %d draws of %g", o.Name, x, count, value)
					}
				}
			}
		}
	}
}

func TestMatchingReplicates(t *testing.T) {
	const data = `{"N": 2, "y": [1, 2], "x": [3, 5]}`
	for _, c := range []struct{ data, names, lacking string }{
		{data, "a y_rep[1] y_rep[2]", ""},
		{data, "y_rep.1 y_rep.2", ""},
		{data, "y_rep[0] y_rep[1]", ""},
		{data, "Yrep[2] Yrep[1]", ""},
		{data, "y_new[1] pred_y[1] pred_y[2]", ""},
		{`{"y": [[1, 2]]}`, "y_sim[1,1] y_sim[1,2]", ""},
		{`{"y": 3}`, "y_tilde", ""},
		{data, "y_hat[1] y_hat[2]", "the draws have none of N, y and x"},
		{data, "y_rep[1] y_rep[2] y_rep[3]", "it has 3, and the data have 2"},
		{`{"y": [1, 2], "x": [3, 5], "x_new": [7, 8]}`, "y_new[1] y_new[2]", "those of x_new"},
	} {
		record := recordOf(strings.Fields(c.names), 0, nil)
		matches, lacking := NewData(dataOf(t, c.data)).Match(record)
		if !strings.Contains(lacking, c.lacking) || (len(matches) == 1) != (c.lacking == "") {
			t.Errorf("%s: %d matches, lacking %q", c.names, len(matches), lacking)
		}
	}
}

func TestFilesHaveCurvesOnlyIfTheyHoldTheMeans(t *testing.T) {
	const rows, count = 20, 2000
	xs := generate(rows, func(i int) float64 { return float64(i) })
	data := csvOf("y,x", xs, xs)
	for offset, hasCurves := range map[float64]bool{0: true, 0.3: false} {
		random := rand.New(rand.NewPCG(7, 8))
		names := slices.Concat(target.Indexed("mu", rows), target.Indexed("y_rep", rows))
		record := recordOf(names, count, func() []float64 {
			mu := generate(rows, func(i int) float64 { return xs[i] + offset })
			replicate := generate(rows, func(i int) float64 { return xs[i] + random.NormFloat64() })
			return append(mu, replicate...)
		})
		matches, _ := NewData(dataOf(t, data)).Match(record)
		check := compare(matches.Outcomes(record), "", record)
		if got := len(check.Traces(record)[0]) > 0; got != hasCurves {
			t.Errorf("with mu off by %g, curves: %v", offset, got)
		}
		band := check.Charts[0].Groups[0].Band
		tolerance := 4 * quantileError(0.95, distuv.UnitNormal.Prob(1.645), count)
		for i, x := range band.X {
			if math.Abs(band.Hi[i]-x-1.645) > tolerance {
				t.Errorf("at %g the band ends at %g", x, band.Hi[i])
			}
		}
	}
}

func BenchmarkCompare(b *testing.B) {
	for _, rows := range []int{40, 1000, 100_000} {
		random := rand.New(rand.NewPCG(1, 1))
		xs := generate(rows, func(int) float64 { return random.NormFloat64() })
		outcomes := outcomesOf(b, line, csvOf("x,y", xs, xs))
		record := recordOf([]string{"a", "b", "s"}, 4000, func() []float64 {
			return []float64{random.Float64(), random.Float64(), 1}
		})
		var check *Check
		b.Run(fmt.Sprint("check/rows=", rows), func(b *testing.B) {
			for b.Loop() {
				check = compare(outcomes, "", record)
			}
		})
		b.Run(fmt.Sprint("traces/rows=", rows), func(b *testing.B) {
			for b.Loop() {
				check.Traces(record)
			}
		})
	}
}
