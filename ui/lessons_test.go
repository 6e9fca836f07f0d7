package ui

import (
	"context"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mixwell/internal/config"
	"mixwell/internal/config/configtest"
	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/race"
	"mixwell/internal/run"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
	"mixwell/ui/lesson"
)

// claim is a phrase of a page's explanation, and what makes it true. Claims are
// tested in order, on the scene as it stands once the explanation is up.
type claim struct {
	phrase string
	holds  func(d *driver) bool
}

func (d *driver) values(v int) []float64 {
	return slices.Concat(d.record().Select(draws.AfterWarmup).Values(v, nil)...)
}

func (d *driver) summary() *diag.Summary {
	return &d.source.Snapshot().Report.Variables[d.focus().Variable]
}

func (d *driver) share(holds func(float64) bool) float64 {
	values := d.values(0)
	return float64(floats.Count(holds, values)) / float64(len(values))
}

func (d *driver) acceptance() float64 { return d.record().Tally().Acceptance() }

// everyStep tests each of the next transitions.
func (d *driver) everyStep(holds func() bool) bool {
	for range 40 {
		d.press("right")
		if !holds() {
			return false
		}
	}
	return true
}

// efficiencyAt measures a step size as the sweep does.
func (d *driver) efficiencyAt(step float64) float64 {
	plan := d.source.Snapshot().Live.Plan
	record := must(race.RunAtStepSize(context.Background(), plan, step, 400_000))
	trial, _ := estimate.Diagnose(record).Trial(step, record.Tally())
	return trial.Efficiency
}

func (d *driver) marginal() *estimate.Marginal {
	snapshot := d.source.Snapshot()
	return estimate.MarginalOf(snapshot.Record, 0, snapshot.KDEOptions(0))
}

func (d *driver) truth(v int) *target.Marginal { return d.source.Snapshot().Problem.Truth[v] }

func (d *driver) stepSize() float64 { return d.source.Snapshot().Live.StepSize }

func (d *driver) lane(i int) race.Standing { return d.source.Snapshot().Standings[i] }

func near(x, want, within float64) bool { return math.Abs(x-want) <= within }

func meanNear(want, within float64) func(*driver) bool {
	return func(d *driver) bool { return near(d.summary().Mean, want, within) }
}

func essBetween(lo, hi float64) func(*driver) bool {
	return func(d *driver) bool { return d.summary().ESSBulk > lo && d.summary().ESSBulk < hi }
}

func rhatFine(d *driver) bool { return d.summary().Rhat < 1.01 }

func positive(x float64) bool { return x > 0 }

func overHalf(x float64) bool { return x > 0.5 }

// theory marks figures that are from the literature, not from the scene.
func theory(*driver) bool { return true }

var claims = map[string][][]claim{
	"step": {{
		{"0.648 times the density", func(d *driver) bool {
			return near(math.Exp(d.detail().LogAccept), 0.648, 0.0005)
		}},
		{"fell below that ratio, so the chain moved", func(d *driver) bool {
			return d.detail().Uniform < 0.648 && d.detail().Accepted
		}},
		{"An uphill move is always accepted", func(d *driver) bool {
			return d.everyStep(func() bool {
				step := d.detail()
				ratio := math.Exp(step.LogProposal - step.LogDensityFrom)
				return step.Accepted == (step.Uniform < ratio)
			})
		}},
	}, {
		{"exactly the same draws", func(d *driver) bool {
			plan := must(run.NewPlan(configtest.Spec(d.t, "--seed 117"), config.ToWatch))
			gamma := must(run.NewSession(plan))
			sameDraw := func() bool {
				err := gamma.RunTo(d.record().Len())
				return err == nil && gamma.Details[0].To[0] == d.detail().To[0]
			}
			if !sameDraw() {
				return false
			}
			constant := math.Exp(d.detail().LogProposal - gamma.Details[0].LogProposal)
			return near(constant, 4000, 1e-6) && d.everyStep(sameDraw)
		}},
	}, {
		{"After 10,000 draws the line lies on the shape", func(d *driver) bool {
			estimated := d.marginal().Density
			isOff := func(x float64) bool {
				return !near(estimated.At(x), d.truth(0).Density(x), 0.015)
			}
			places := []float64{1, 2, 4, 8, 12}
			return d.record().Draws() == 10000 && !slices.ContainsFunc(places, isOff)
		}},
		{"within 0.2 of the true mean", meanNear(4, 0.2)},
	}},
	"rejections": {{
		{"waits longest near the peak", func(d *driver) bool {
			xs := d.values(0)
			wait := func(in func(float64) bool) float64 {
				visits := floats.Count(in, slices.Compact(slices.Clone(xs)))
				return float64(floats.Count(in, xs)) / float64(visits)
			}
			atPeak := wait(func(x float64) bool { return x > 1 && x < 3 })
			inTail := wait(func(x float64) bool { return x > 8 })
			return atPeak > 1.5*inTail
		}},
		{"about 15%", func(d *driver) bool {
			return near(d.acceptance(), 0.15, 0.01)
		}},
		{"the estimate is right", func(d *driver) bool {
			return near(d.summary().Mean, 4, 3*d.summary().MCSE)
		}},
	}, {
		{"the peak is too low", func(d *driver) bool {
			return d.marginal().Density.At(2) < 0.9*d.truth(0).Density(2)
		}},
		{"the tail is too heavy", func(d *driver) bool {
			return d.marginal().Density.At(10) > 1.3*d.truth(0).Density(10)
		}},
		{"about 4.7 when it should be 4", meanNear(4.7, 0.05)},
	}},
	"stepsize": {{
		{"About 99% are accepted", func(d *driver) bool {
			return near(d.acceptance(), 0.99, 0.005)
		}},
		{"After 2,000 draws the chain has seen only part", func(d *driver) bool {
			xs := d.values(0)
			massSeen := d.truth(0).CDF(floats.Max(xs)) - d.truth(0).CDF(floats.Min(xs))
			return d.record().Draws() == 2000 && massSeen < 0.9
		}},
		{"fewer than 10 independent", essBetween(0, 10)},
	}, {
		{"At step 50, over 90%", func(d *driver) bool {
			return d.stepSize() == 50 && d.acceptance() < 0.1
		}},
	}, {
		{"Step 6 wins, by over 4 times", func(d *driver) bool {
			runnerUp := max(d.lane(0).Score.Efficiency(), d.lane(2).Score.Efficiency())
			return d.lane(1).Score.Efficiency() > 4*runnerUp
		}},
		{"rejects more than half", func(d *driver) bool {
			return d.lane(1).Score.Tally.Acceptance() < 0.5
		}},
		{"near 44%; in many, near 23%", theory},
	}, {
		{"Its top is near 6", func(d *driver) bool {
			return strings.Contains(d.text(), "best so far: 6,")
		}},
		{"from 4 to 10 gets at least 70%", func(d *driver) bool {
			return min(d.efficiencyAt(4), d.efficiencyAt(10)) > 0.7*d.efficiencyAt(6)
		}},
	}},
	"warmup": {{
		{"about 100 draws to come down", func(d *driver) bool {
			arrival := slices.IndexFunc(d.values(0), func(x float64) bool { return x < 12 })
			return near(float64(arrival), 100, 15)
		}},
		{"drag the mean above 10", func(d *driver) bool {
			return d.summary().Mean > 10
		}},
		{"the mean of the rest is within 1", func(d *driver) bool {
			return near(stat.Mean(d.values(0)[120:], nil), 4, 1)
		}},
	}, {
		{"between 5 and 8, and then froze it", func(d *driver) bool {
			step := d.stepSize()
			isFrozen := func() bool { return d.detail().StepSize == step }
			return step > 5 && step < 8 && d.everyStep(isFrozen)
		}},
		{"none of its draws is in any estimate", func(d *driver) bool {
			return int(d.marginal().Moments.Count) == d.record().Len()-1000
		}},
	}},
	"ess": {{
		{"Fewer than 30", essBetween(0, 30)},
		{"10 steps apart still have a correlation above 0.6", func(d *driver) bool {
			return estimate.MixingOf(d.record(), 0).Autocorrelation[10] > 0.6
		}},
	}, {
		{"About 4 times", func(d *driver) bool {
			early := new(diag.Workspace).Summarise("", [][]float64{d.values(0)[:1000]})
			return near(early.MCSE/d.summary().MCSE, 4, 0.7)
		}},
		{"The true mean lies inside the final band", func(d *driver) bool {
			return near(d.summary().Mean, 4, 2*d.summary().MCSE)
		}},
	}},
	"modes": {{
		{"R-hat is under 1.01", rhatFine},
		{"the ESS is in the hundreds", essBetween(200, 1000)},
		{"never crosses", func(d *driver) bool {
			return d.share(positive) == 1
		}},
	}, {
		{"settle in different modes", func(d *driver) bool {
			return near(d.share(positive), 0.5, 0.25)
		}},
		{"two chains having fallen in each mode", func(d *driver) bool {
			return d.share(positive) == 0.5
		}},
		{"above 1.5. Anything over 1.01", func(d *driver) bool {
			return d.summary().Rhat > 1.5
		}},
	}, {
		{"R-hat is under 1.01", rhatFine},
		{"all are wrong in the same way", func(d *driver) bool {
			return d.share(positive) == 1
		}},
	}, {
		{"About half in each", func(d *driver) bool {
			return near(d.share(positive), 0.5, 0.05)
		}},
		{"6 evaluations", func(d *driver) bool {
			return d.record().Tally().Evaluations == 6*d.record().Draws()
		}},
	}},
	"hastings": {{
		{"near 2, not 3", meanNear(2, 0.1)},
	}, {
		{"settles near 3", meanNear(3, 0.1)},
		{"the new x over the old x", func(d *driver) bool {
			return d.everyStep(func() bool {
				step := d.detail()
				return near(math.Exp(step.Hastings), step.Proposal[0]/step.From[0], 1e-9)
			})
		}},
	}},
	"gibbs": {{
		{"the ESS is over 800", essBetween(800, 1300)},
	}, {
		{"Fewer than 30", essBetween(0, 30)},
		{"only 0.14", func(d *driver) bool {
			return near(d.detail().Updates[0].SD, 0.14, 0.005)
		}},
		{"choose nuts, whose warm-up learns the correlation", func(d *driver) bool {
			d.press("s nuts enter")
			d.wait(time.Second)
			d.send(tea.WindowSizeMsg{Width: 120, Height: 36})
			return strings.Contains(d.text(), "metric dense")
		}},
	}},
	"gradients": {{
		{"Fewer than 20", essBetween(0, 20)},
	}, {
		{"over 90% are accepted", func(d *driver) bool {
			return d.acceptance() > 0.9
		}},
		{"The 500 draws are worth over 150", essBetween(150, 1000)},
		{"each costs 20 gradients", func(d *driver) bool {
			return d.record().Tally().Evaluations == 20*500
		}},
	}, {
		{"far fewer draws", func(d *driver) bool {
			return 5*d.lane(1).Record.Draws() < d.lane(0).Record.Draws()
		}},
		{"above its number of draws", func(d *driver) bool {
			return d.lane(1).Score.Report.LeastBulkESS() > float64(d.lane(1).Record.Draws())
		}},
		{"over 20 times the effective draws", func(d *driver) bool {
			return d.lane(1).Score.Efficiency() > 20*d.lane(0).Score.Efficiency()
		}},
	}, {
		{"Most are in the lower half", func(d *driver) bool {
			ys := d.record().Chains[0].Diverged(1)
			return 2*floats.Count(positive, ys) < len(ys)
		}},
		{"1% of the draws should have y below -7, and none does", func(d *driver) bool {
			return near(d.truth(1).CDF(-7), 0.01, 0.001) && floats.Min(d.values(1)) > -7
		}},
	}},
	"posterior": {{
		{"About half", func(d *driver) bool {
			return near(d.share(overHalf), 0.5, 0.04)
		}},
		{"its sd is 0.22", func(d *driver) bool {
			return near(d.summary().SD, 0.22, 0.01)
		}},
	}, {
		{"It is 0.67", meanNear(0.67, 0.007)},
		{"About 95% of them", func(d *driver) bool {
			return near(d.share(overHalf), 0.95, 0.015)
		}},
	}, {
		{"sd down to 0.03, and the mean to 0.70", func(d *driver) bool {
			return near(d.summary().SD, 0.03, 0.005) && meanNear(0.7, 0.006)(d)
		}},
		{"leave the sd where it is", func(d *driver) bool {
			return near(stat.StdDev(d.values(0)[:500], nil), d.summary().SD, 0.004)
		}},
	}},
}

// TestLessons goes through each lesson at 80×24 with the keys that a learner would press.
func TestLessons(t *testing.T) {
	lessons := must(lesson.Builtin())
	for i, l := range lessons {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			if len(claims[l.Name]) != len(l.Pages) {
				t.Fatalf("%d pages, but claims for %d", len(l.Pages), len(claims[l.Name]))
			}
			synctest.Test(t, func(t *testing.T) {
				d := drive(t, must(NewCourse(lesson.NewCourse(lessons, lesson.OpenProgress("")), i, Options{})), 80, 24)
				defer d.stop()
				for p, page := range l.Pages {
					checkPage(t, d, page, claims[l.Name][p])
					d.press("n")
				}
				d.expect("Lessons", l.Title)
			})
		})
	}
}

var anyFigure = regexp.MustCompile(`\d[\d.,]*`)

// checkPage asks for a page's explanation, and tests that it is true in every figure.
func checkPage(t *testing.T, d *driver, page lesson.Page, claims []claim) {
	t.Helper()
	asking := d.text()
	d.press("n")
	explaining := d.text()
	if strings.Contains(asking+explaining, "scroll") {
		t.Errorf("the page does not fit the screen:\n%s", explaining)
	}
	unchecked := page.Explain
	for _, c := range claims {
		if !strings.Contains(unchecked, c.phrase) || !c.holds(d) {
			t.Errorf("%q is not said, or is not so:\n%s", c.phrase, d.text())
		}
		unchecked = strings.Replace(unchecked, c.phrase, "", 1)
	}
	if figure := anyFigure.FindString(unchecked); figure != "" {
		t.Errorf("nothing checks the figure %s:\n%s", figure, explaining)
	}
}
