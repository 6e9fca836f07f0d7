package view

import (
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"
	"gonum.org/v1/gonum/floats"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/fit"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/target"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

var bayesKind = kind{
	name:  "bayes",
	suits: ofOneRun,
	lacks: func(s *source.Snapshot) string {
		if s.Problem == nil || s.Problem.Rows == 0 {
			return "a --model with data"
		}
		return ""
	},
	open: func() view {
		lines := method{compare: fit.Lines, trace: (*fit.Check).SpacedTraces}
		return &bayesView{fit: fitView{method: lines}}
	},
	aboutData: true,
	showsMany: true,
	stageName: "lines",
}

// bayesView is a variable's prior, likelihood and posterior together, beside the lines that the
// model fits. As rows of data come and go, it holds still until it has the next picture whole.
type bayesView struct {
	shown  *update
	before *update // of the run before the last rows came or went; nil if there was none
	fit    fitView
}

// update is what some rows of data have made of one variable.
type update struct {
	problem    *target.Problem
	rows       int
	prior      *estimate.Backdrop // nil if there are no rows, for then it is the posterior
	posterior  *estimate.Marginal
	likelihood plot.Layer // a Series, with no points if it is unknown
	isCutOff   bool       // much of the likelihood is beyond what is drawn, so its area is unknown
	axis       sampler.Interval
}

// truth returns the exact posterior, or nil.
func (u *update) truth() *target.Marginal {
	if v := u.posterior.Variable; v < len(u.problem.Truth) {
		return u.problem.Truth[v]
	}
	return nil
}

type updateJob struct {
	record   *draws.Record
	problem  *target.Problem
	rows     int
	variable int
	options  kde.Options
	last     update // of the same variable, or else zero
}

func (b *bayesView) estimate(s *shared) job.Job {
	if s.Record.IsStatistic(s.variable) {
		return nil
	}
	next := updateJob{
		record:   s.Record.Clone(),
		problem:  s.Problem,
		rows:     s.Live.Plan.Rows(),
		variable: s.variable,
		options:  s.KDEOptions(s.variable),
	}
	if b.shown != nil && b.shown.posterior.Variable == s.variable {
		next.last = *b.shown
	}
	return next
}

func (j updateJob) Run() tea.Msg {
	u := &update{problem: j.problem, rows: j.rows}
	u.posterior = estimate.MarginalOf(j.record, j.variable, j.options)
	body := u.posterior.Window
	if truth := u.truth(); truth != nil {
		body = truth.Window
	} else if !worthDrawing(u.posterior) {
		return nil
	}
	u.axis = holdingStill(j.last.axis, body)
	if j.problem.Prior == nil {
		return u
	}

	u.prior = j.last.prior
	if u.prior == nil || j.last.problem != j.problem {
		u.prior = estimate.PriorBackdrop(j.problem.Prior(j.variable), j.options.Discrete)
	}
	density := j.problem.New()
	likelihood := estimate.LikelihoodOf(j.problem, density, u.posterior, u.prior)
	u.axis = holdingStill(j.last.axis, coveringAllThree(body, u.prior, likelihood))
	if likelihood != nil {
		const points = 400
		axis := plot.Round(u.axis.Lo, u.axis.Hi)
		xs := axis.EvenlySpaced(points)
		heights := withoutFlatTails(likelihood.On(xs))
		u.isCutOff = u.endsHigh(xs, heights)
		if u.isCutOff { // it is kept from dwarfing the posterior
			floats.Scale(min(u.peakOn(xs)/floats.Max(heights), 1), heights)
		}
		u.likelihood = plot.Layer{Kind: plot.Series, X: xs, Y: heights}
	}
	return event.All{u, event.ForError(sampler.Close(density))}
}

// endsHigh reports whether a curve stops while it is still high, other than at a bound.
func (u *update) endsHigh(xs, heights []float64) bool {
	support := sampler.RealLine()
	if v := u.posterior.Variable; v < len(u.problem.Support) {
		support = u.problem.Support[v]
	}
	high := floats.Max(heights) / 4
	margin := 2 * (xs[1] - xs[0])
	for i, height := range heights {
		isFirst := i == 0 || math.IsNaN(heights[i-1])
		isLast := i == len(xs)-1 || math.IsNaN(heights[i+1])
		isAtBound := !support.Surrounds(xs[i]-margin) || !support.Surrounds(xs[i]+margin)
		if height > high && (isFirst || isLast) && !isAtBound {
			return true
		}
	}
	return false
}

// peakOn returns the greatest height of the posterior at some increasing points.
func (u *update) peakOn(xs []float64) float64 {
	if truth := u.truth(); truth != nil {
		return floats.Max(plot.Each(truth.Density)(xs))
	}
	return floats.Max(u.posterior.Density.On(xs))
}

// withoutFlatTails leaves gaps where a curve would only lie along the axis.
func withoutFlatTails(heights []float64) []float64 {
	const least = 0.01 // of its peak
	floor := least * heights[floats.MaxIdx(heights)]
	for i, height := range heights {
		if height < floor {
			heights[i] = math.NaN()
		}
	}
	return heights
}

// mostWidening is how many times as wide as the posterior its axis may be.
const mostWidening = 10

// coveringAllThree widens the body of a posterior to hold the prior and the likelihood,
// as far as that leaves it wide enough to see.
func coveringAllThree(
	body sampler.Interval, prior *estimate.Backdrop, likelihood *estimate.Likelihood,
) sampler.Interval {
	widest := 0.6 * mostWidening * body.Width()
	wanted := body
	cover := func(more sampler.Interval) {
		if both := wanted.Hull(more); both.Width() <= widest {
			wanted = both
		}
	}
	if likelihood != nil {
		near := sampler.Interval{Lo: body.Hi - widest, Hi: body.Lo + widest}
		if its, found := likelihood.Body(near); found {
			cover(its)
		}
	}
	if prior.IsKnown() {
		cover(prior.Window)
	}
	return wanted
}

// holdingStill keeps a range for as long as it shows what is wanted,
// so that a posterior is seen to tighten within it.
func holdingStill(old, wanted sampler.Interval) sampler.Interval {
	if both := old.Hull(wanted); old.Width() > 0 && both.Width() <= mostWidening*wanted.Width() {
		const slack = 1.03 // an estimate's tails stir
		if both.Width() <= slack*old.Width() {
			return old
		}
		return both
	}
	return wanted
}

// survey keeps the fitted lines moving.
func (b *bayesView) survey(s *shared) job.Job {
	if s.Problem.Outcomes == nil {
		return nil
	}
	return b.fit.estimate(s)
}

func (b *bayesView) update(s *shared, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		b.before = nil
		// With other rows a model may have other variables, if it has one for each row.
		isFed := s.Live != nil && s.Live.WasFed && b.shown != nil
		if isFed && slices.Equal(b.shown.problem.Names, s.Problem.Names) {
			b.before = b.shown
		}
		b.shown = b.before
	case *update:
		b.shown = msg
	}
	return b.fit.update(s, msg)
}

func (b *bayesView) keys(s *shared) []keys.Binding {
	bindings := b.fit.keys(s)
	for i := range bindings {
		bindings[i].Hint = "" // the keys that feed in the data need the room
	}
	return bindings
}

// hasStage reports whether there are lines to show.
func (b *bayesView) hasStage() bool {
	check := b.fit.onShow().check
	return check != nil && len(check.Charts) > 0
}

func (b *bayesView) panes(s *shared, r plot.Rect) []pane {
	checked := b.fit.onShow().check
	hasLines := b.hasStage()
	switch {
	case s.isStage && hasLines:
		return []pane{{place: r, panel: b.linesPanel}}
	case s.isStage && checked == nil && s.Problem.Outcomes != nil:
		return []pane{messagePane(r, "Lines", "Working…")}
	case s.isStage:
		return []pane{messagePane(r, "Lines", "The model has no predictor to draw lines against.")}
	case !hasLines:
		return []pane{{place: r, panel: b.curvesPanel}}
	}
	const widthForLegend = 47
	first, second := halves(r, max(0.5, min(widthForLegend/float64(r.W), 0.6)))
	return []pane{{place: first, panel: b.curvesPanel}, {place: second, panel: b.linesPanel}}
}
