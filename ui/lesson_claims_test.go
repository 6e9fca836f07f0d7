package ui

import (
	"context"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mixwell/internal/estimate"
	"mixwell/internal/race"
	"mixwell/sampler/diag"
	"mixwell/ui/plot"
)

// pageCheck is what TestLessons needs to know of one page.
type pageCheck struct {
	keys    string                // that type the right number, or meet the goal
	measure func(*driver) float64 // the number that is asked for, in the scene that is explained
	claims  []claim
}

// claim is a phrase of a page's explanation, and what makes it true of the screen above it.
type claim struct {
	phrase string
	holds  func(d *driver) bool
}

// shows is for words that must be on the screen.
func shows(texts ...string) func(*driver) bool {
	return func(d *driver) bool {
		isMissing := func(text string) bool { return !strings.Contains(d.scene(), text) }
		return !slices.ContainsFunc(texts, isMissing)
	}
}

// figure reads the number that follows some words on the screen.
func figure(before string) func(*driver) float64 {
	pattern := regexp.MustCompile(regexp.QuoteMeta(before) + ` ?(-?[\d.,]*\d)`)
	return func(d *driver) float64 {
		match := pattern.FindStringSubmatch(d.scene())
		if match == nil {
			return math.NaN()
		}
		return must(strconv.ParseFloat(strings.ReplaceAll(match[1], ",", ""), 64))
	}
}

// reads is for a figure on the screen that must be near a value.
func reads(before string, want, within float64) func(*driver) bool {
	return func(d *driver) bool { return near(figure(before)(d), want, within) }
}

// theory marks figures that are from the literature, not from the scene.
func theory(*driver) bool { return true }

// curve returns a layer's heights across the first axis that has it.
func (d *driver) curve(name string) (xs, heights []float64) {
	for _, panel := range d.views.Panels(d.screen.frame.Panes, plot.PageResolution) {
		for _, f := range panel.Figures {
			for _, l := range f.Layers {
				if l.Name == name && l.Func != nil {
					xs = f.X.EvenlySpaced(202)[1:201]
					return xs, l.Func(xs)
				}
			}
		}
	}
	d.t.Fatalf("no curve is called %s:\n%s", name, d.text())
	return nil, nil
}

func peakOf(name string) func(*driver) float64 {
	return func(d *driver) float64 {
		xs, heights := d.curve(name)
		return xs[floats.MaxIdx(heights)]
	}
}

// gap returns the greatest distance between two curves, as a share of the second one's height.
func (d *driver) gap(first, second string) (worst float64) {
	_, heights := d.curve(first)
	_, others := d.curve(second)
	for i, height := range heights {
		if !math.IsNaN(height + others[i]) {
			worst = max(worst, math.Abs(height-others[i]))
		}
	}
	return worst / others[floats.MaxIdx(others)]
}

func liesOn(first, second string) func(*driver) bool {
	return func(d *driver) bool { return d.gap(first, second) < 0.15 }
}

func (d *driver) heightAt(name string, x float64) float64 {
	return d.layer(name).Func([]float64{x})[0]
}

// linesSpread returns the sd of the fitted lines' heights, a share of the way across.
func (d *driver) linesSpread(share float64) float64 {
	var heights []float64
	for _, l := range d.layers() {
		if l.Kind == plot.Thread {
			heights = append(heights, l.Y[int(share*float64(len(l.Y)-1))])
		}
	}
	return stat.StdDev(heights, nil)
}

// dots returns the draws that are drawn in a joint plot.
func (d *driver) dots() (xs, ys []float64) {
	for _, l := range d.layers() {
		if l.Kind == plot.Dots {
			xs, ys = append(xs, l.X...), append(ys, l.Y...)
		}
	}
	return xs, ys
}

// twelfthsOfRing counts those that have a dot in them.
func (d *driver) twelfthsOfRing() int {
	xs, ys := d.dots()
	seen := map[float64]bool{}
	for i, x := range xs {
		seen[math.Floor(6*math.Atan2(ys[i], x)/math.Pi)] = true
	}
	return len(seen)
}

func (d *driver) laneESS(lane int) float64 {
	return d.source.Snapshot().Standings[lane].Score.Report.LeastBulkESS()
}

// efficiencyAt measures a step size as the sweep does.
func (d *driver) efficiencyAt(step float64) float64 {
	plan := d.source.Snapshot().Live.Plan
	record := must(race.RunAtStepSize(context.Background(), plan, step, 400_000))
	trial, _ := estimate.Diagnose(record).Trial(step, record.Tally())
	return trial.Efficiency
}

func (d *driver) shareOver(threshold float64) float64 {
	values := d.values(0)
	isAbove := func(x float64) bool { return x > threshold }
	return float64(floats.Count(isAbove, values)) / float64(len(values))
}

// mcseShrinkage is how many times smaller the MCSE is than it was after 1,000 draws.
func mcseShrinkage(d *driver) float64 {
	early := new(diag.Workspace).Summarise("", [][]float64{d.values(0)[:1000]})
	return early.MCSE / figure("MCSE")(d)
}

func intervalWidth(d *driver) float64 { return figure(" to")(d) - figure("95% interval")(d) }

// sideOfSix is that of a grid in six variables.
func sideOfSix(d *driver) float64 { return math.Round(math.Pow(figure("Grid:")(d), 1.0/6)) }

func visitsRatio(d *driver) float64 { return d.row("visits")[9] / d.row("visits")[1] }

func visitsAreDue(d *driver) bool {
	return floats.EqualFunc(d.row("visits"), d.row("due"), func(visits, due float64) bool {
		return near(visits/due, 1, 0.1)
	})
}

var (
	mean          = figure("mean")
	ess           = figure("ESS")
	estimateIsOn  = liesOn("estimate", "true")
	ratioIsStated = shows("= 0.648")
)

var pageChecks = map[string][]pageCheck{
	"updating": {
		{claims: []claim{
			{"that grows with p: a ramp", func(d *driver) bool {
				return near(d.heightAt("likelihood", 0.8), 4*d.heightAt("likelihood", 0.2), 1e-6)
			}},
			{"it is the same ramp", liesOn("posterior", "likelihood")},
		}},
		{keys: "0.67 enter >", measure: peakOf("posterior"), claims: []claim{
			{"The peak is at two thirds", func(d *driver) bool {
				return near(peakOf("posterior")(d), 2.0/3, 0.01)
			}},
		}},
		{claims: []claim{
			{"After 12 tosses", shows("12 of 12 rows")},
			{"down to 0.12", reads("sd", 0.12, 0.005)},
		}},
		{claims: []claim{
			{"a compromise", func(d *driver) bool {
				peak := peakOf("posterior")(d)
				return peakOf("prior")(d)+0.1 < peak && peak < peakOf("likelihood")(d)-0.1
			}},
			{"a mean of 0.43", reads("mean", 0.43, 0.005)},
			{"narrower than either", func(d *driver) bool {
				top := func(name string) float64 { return d.heightAt(name, peakOf(name)(d)) }
				return top("posterior") > max(top("prior"), top("likelihood"))
			}},
		}},
	},
	"posterior": {
		{claims: []claim{
			{"It is 0.67", reads("mean", 0.67, 0.005)},
			{"The prior is wide", shows("prior", "likelihood")},
			{"a little to its left", func(d *driver) bool {
				return near(peakOf("likelihood")(d)-peakOf("posterior")(d), 0.02, 0.015)
			}},
		}},
		{keys: "95% enter", measure: func(d *driver) float64 { return 100 * figure("0.5) =")(d) },
			claims: []claim{{"P(p > 0.5) = 0.95", shows("P(p > 0.5) = 0.95")}}},
		{claims: []claim{
			{
				"The 95% interval still runs from 0.47 to 0.83",
				shows("95% interval 0.47", "to 0.83"),
			},
		}},
		{keys: ".12 enter", measure: intervalWidth, claims: []claim{
			{"from 0.63", reads("95% interval", 0.63, 0.005)},
			{"to 0.76", reads(" to", 0.76, 0.005)},
			{
				"a third of the width",
				func(d *driver) bool { return near(intervalWidth(d), 0.12, 0.01) },
			},
			{"lies on the likelihood", liesOn("posterior", "likelihood")},
		}},
	},
	"lines": {
		{claims: []claim{{"They still disagree about the slope", func(d *driver) bool {
			return d.linesSpread(1) > 2*d.linesSpread(0.3)
		}}}},
		{claims: []claim{{"pivot about the middle", func(d *driver) bool {
			return 1.5*d.linesSpread(0.5) < min(d.linesSpread(0), d.linesSpread(1))
		}}}},
		{claims: []claim{
			{"mean is 0.62", reads("mean", 0.62, 0.005)},
			{"sd 0.11", reads("sd", 0.11, 0.005)},
			{"lies on the likelihood", liesOn("posterior", "likelihood")},
		}},
	},
	"why": {
		{claims: []claim{
			{"30 points a side", shows("30 a side")},
			{"lies on the shape", func(d *driver) bool {
				return d.gap("grid", "true") < 0.1 && !estimateIsOn(d)
			}},
		}},
		{keys: "4 enter", measure: sideOfSix, claims: []claim{
			{"Only 4 a side, which makes 4,096", shows("4 a side", "Grid: 4,096 points")},
			{"still trace the shape", estimateIsOn},
		}},
		{claims: []claim{
			{"Even 2 a side take 8,192", shows("2 a side", "Grid: 8,192 points")},
			{"a flat slab", func(d *driver) bool {
				return near(d.heightAt("grid", 0.1), d.heightAt("grid", -2.5), 1e-9)
			}},
		}},
	},
	"islands": {
		{claims: []claim{
			{"4 / 5 = 0.8", shows("4 / 5 = 0.8")},
			{"fell below that, so she hopped", shows(" < 0.8", "to island 4")},
		}},
		{keys: "5 enter", measure: visitsRatio, claims: []claim{
			{"About 5", func(d *driver) bool { return near(visitsRatio(d), 5, 0.5) }},
			{"After 20,000 days", shows("draws 20,000")},
			{"close to those that are due", visitsAreDue},
		}},
		{claims: []claim{{"Here are the islands again", visitsAreDue}}},
	},
	"step": {
		{keys: "right right right right right", claims: []claim{
			{"The ratio was 0.648", ratioIsStated},
			{"fell below it", shows("uniform  0.271 < 0.648", "accepted move")},
		}},
		{claims: []claim{
			{"The axis has grown with p", shows("p = 736", " 500 ┤")},
			{"0.648 as before", ratioIsStated},
		}},
		{claims: []claim{
			{"After 10,000 draws", shows("draws 10,000")},
			{"lies on the shape", estimateIsOn},
			{"close to the true mean", reads("mean", 4, 0.2)},
		}},
	},
	"rejections": {
		{claims: []claim{{"Only 15%", shows("accepted 15%")}, {"lies on the shape", estimateIsOn}}},
		{claims: []claim{
			{"The peak is too low, the tail is too heavy", func(d *driver) bool {
				ratio := func(x float64) float64 {
					return d.heightAt("estimate", x) / d.heightAt("true", x)
				}
				return ratio(2) < 0.9 && ratio(10) > 1.3
			}},
			{"4.7 when it should be 4", shows("mean 4.7", "(true 4)")},
			{"every draw is now", shows("accepted 100%")},
		}},
	},
	"stepsize": {
		{keys: "3 enter", measure: ess, claims: []claim{
			{"99%", reads("accepted", 99, 0.5)},
			{
				"nothing like the shape",
				func(d *driver) bool { return d.gap("estimate", "true") > 0.5 },
			},
			{"an ESS of 1", reads("ESS", 1, 0)},
		}},
		{claims: []claim{
			{"Step 50 is far ahead of step 0.1", func(d *driver) bool {
				return d.laneESS(2) > 10*d.laneESS(0)
			}},
			{
				"step 6 gets over four times",
				func(d *driver) bool { return d.laneESS(1) > 4*d.laneESS(2) },
			},
		}},
		{keys: "up up up up up up up r", claims: []claim{
			{"step size 6", shows("step size 6")},
			{"well over the goal", func(d *driver) bool { return ess(d) > 700 }},
			{"41%", shows("accepted 41%")},
			{"near 44%; in many, near 23%", theory},
		}},
		{claims: []claim{
			{"The best is 6", shows("best so far: 6,")},
			{"well over half as much", func(d *driver) bool {
				return min(d.efficiencyAt(3), d.efficiencyAt(12)) > 0.6*d.efficiencyAt(6)
			}},
		}},
	},
	"warmup": {
		{keys: "15 enter", measure: mean, claims: []claim{
			{"about a third of the run to come down", func(d *driver) bool {
				arrival := slices.IndexFunc(d.values(0), func(x float64) bool { return x < 12 })
				trace := d.areas("Trace")[0]
				rowsOfDescent := cellAt(trace, 0, 12).Y - cellAt(trace, 0, 60).Y
				return near(float64(arrival), 100, 15) && rowsOfDescent >= 7
			}},
			{"up to 15", reads("mean", 15, 0.5)},
		}},
		{claims: []claim{
			{
				"all in the dimmed part",
				func(d *driver) bool { return floats.Max(d.values(0)) < 20 },
			},
			{"close to the true mean", reads("mean", 4, 0.4)},
		}},
		{claims: []claim{{"still 6.52", shows("step size 6.52")}}},
	},
	"ess": {
		{keys: "20 enter", measure: ess, claims: []claim{
			{"The ESS is 18", reads("ESS", 18, 0)},
			{"dozens of steps", func(d *driver) bool {
				return estimate.MixingOf(d.record(), 0).Autocorrelation[24] > 0.3
			}},
		}},
		{keys: "4 enter", measure: mcseShrinkage, claims: []claim{
			{"the sd over the square root of an ESS", func(d *driver) bool {
				return near(
					figure(" sd")(d)/math.Sqrt(figure("sd/√")(d)),
					figure("MCSE")(d),
					0.0006,
				)
			}},
			{"about four times", func(d *driver) bool { return near(mcseShrinkage(d), 4, 0.7) }},
		}},
	},
	"modes": {
		{claims: []claim{
			{"There are two modes", func(d *driver) bool { return d.heightAt("true", -4) > 0.3 }},
			{"never crosses", func(d *driver) bool { return d.shareOver(0) == 1 }},
			{"nothing in its draws could warn you", func(d *driver) bool {
				return figure("R-hat")(d) < 1.01 && ess(d) > 200 && ess(d) < 1000
			}},
		}},
		{claims: []claim{
			{"R-hat is 1.7", reads("R-hat", 1.7, 0.05)},
			{
				"two chains having fallen in each",
				func(d *driver) bool { return d.shareOver(0) == 0.5 },
			},
		}},
		{claims: []claim{
			{"R-hat is under 1.01", reads("R-hat", 1, 0.009)},
			{"wrong in the same way", func(d *driver) bool { return d.shareOver(0) == 1 }},
		}},
		{claims: []claim{{"draws in all three", func(d *driver) bool {
			xs, ys := d.dots()
			return floats.Min(xs) < -3 && floats.Max(xs) > 3 && floats.Max(ys) > 3
		}}}},
	},
	"hastings": {
		{claims: []claim{
			{"too far left", func(d *driver) bool { return peakOf("estimate")(d) < 1.3 }},
			{"near 2", reads("mean", 2, 0.1)},
		}},
		{claims: []claim{{"over one for a move up, as here", func(d *driver) bool {
			from, to := figure("at       x =")(d), figure("proposal x =")(d)
			return to > from && near(figure("q(forth) =")(d), to/from, 0.01)
		}}}},
		{keys: "3 enter", measure: mean, claims: []claim{
			{"lies on the shape", estimateIsOn},
			{"near 3", reads("mean", 3, 0.1)},
		}},
	},
	"gibbs": {
		{keys: "1,000 enter", measure: ess, claims: []claim{
			{"About as many", reads("ESS", 1000, 100)},
		}},
		{keys: "10 enter", measure: ess, claims: []claim{
			{"only a handful", reads("ESS", 2, 0)},
			{"only 0.14", shows("sd 0.14")},
		}},
		{keys: "s nuts enter", claims: []claim{
			{"This one is NUTS", shows("NUTS")},
			{"learns the correlation", func(d *driver) bool { // the lesson hides that figure
				return strings.Contains(d.source.Describe(d.focus()).FiguresText(), "metric dense")
			}},
			{"many times that of Gibbs", func(d *driver) bool { return ess(d) > 500 }},
		}},
	},
	"typical": {
		{claims: []claim{{"peak near 1", func(d *driver) bool {
			return near(peakOf("estimate")(d), 1, 0.2)
		}}}},
		{keys: "10 enter", measure: mean, claims: []claim{
			{"settles near 10, and never goes back", func(d *driver) bool {
				return near(mean(d), 10, 0.5) && floats.Min(d.values(100)[1000:]) > 7
			}},
		}},
		{keys: "down down down down down r", claims: []claim{
			{"0.2 accepts 32%", shows("step size 0.2 ", "accepted 32%")},
		}},
	},
	"gradients": {
		{claims: []claim{{"Much of the ring has no draw", func(d *driver) bool {
			return d.twelfthsOfRing() <= 8
		}}}},
		{keys: "95 enter", measure: figure("accepted"), claims: []claim{
			{"97%", shows("accepted 97%")},
			{"all round the ring", func(d *driver) bool { return d.twelfthsOfRing() == 12 }},
		}},
		{claims: []claim{{"stopped at a U-turn", shows("at a U-turn", "doublings")}}},
		{claims: []claim{{"fewer and worth more", func(d *driver) bool {
			return shows("12,000 draws, ESS", " 600 draws, ESS")(d) && d.laneESS(1) > 2*d.laneESS(0)
		}}}},
	},
	"funnel": {
		{claims: []claim{
			{"They gather where the neck begins", func(d *driver) bool {
				marks := d.layer("divergent")
				return floats.Max(marks.Y) < 1 && max(floats.Max(marks.X), -floats.Min(marks.X)) < 2
			}},
			{"no further down", func(d *driver) bool { return floats.Min(d.values(1)) > -4 }},
			{"under its true value", shows("y: sd 2.6", "(true 3)")},
		}},
		{keys: "0 enter", measure: figure("divergences"), claims: []claim{
			{"as far down as they go up", func(d *driver) bool {
				_, ys := d.dots()
				return near(floats.Min(ys), -floats.Max(ys), 1.5)
			}},
			{"close to its true value", reads("y: sd", 3, 0.2)},
		}},
		{claims: []claim{
			{"with no divergence", shows("divergences 0")},
			{"twice as far down", func(d *driver) bool {
				_, ys := d.dots()
				return floats.Min(ys) < -7.8
			}},
		}},
	},
}
