package fit

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// mostCurves is how many replicates go into the band of a density or a survival curve.
const mostCurves = 400

// summary turns the values of all the rows into a height at each of some fixed places.
type summary func(values []float64) []float64

// distribution compares the distribution of the data with those of the replicates.
func (s *study) distribution() *Chart {
	const leastRows = 5
	var chart *Chart
	switch {
	case s.Censored != nil:
		chart = s.survival()
	case len(s.rows) < leastRows:
		chart = s.pooled()
	case s.Scale == target.Continuous:
		chart = s.densities()
	default:
		chart = s.shares()
	}
	chart.showAll()
	return chart
}

// window returns a range that holds the data, and the body of the replicates.
func (s *study) window() sampler.Interval {
	body, _ := intervalOf(s.pool(numeric.Indices(len(s.rows))), estimate.Credible{Mass: 0.99})
	return target.SpanOf(append([]float64{body.Lo, body.Hi}, s.observed...))
}

// bandwidthFor returns the median of those that Silverman's rule gives to some samples, or zero.
func bandwidthFor(samples ...[]float64) float64 {
	var widths []float64
	for _, sample := range samples {
		fitted, err := kde.Fit(sample, kde.Options{Bandwidth: kde.Silverman})
		if err == nil {
			widths = append(widths, fitted.Bandwidth)
		}
	}
	if widths == nil {
		return 0
	}
	return median(widths)
}

// smoother returns the summary that is a density along a window, and its places.
func smoother(window sampler.Interval, bandwidth float64) (summary, []float64) {
	const points = 2 * gridPoints
	if window.Width() <= 0 {
		window = sampler.Interval{Lo: window.Lo - 1, Hi: window.Hi + 1}
	}
	xs := evenlySpaced(window, points)
	bandwidth = max(bandwidth, 1.5*window.Width()/points) // or it could fall between the points
	return func(values []float64) []float64 {
		fitted, err := kde.Fit(values, kde.Options{Bandwidth: kde.Fixed(bandwidth)})
		if err != nil || fitted.Atoms != nil {
			return slices.Repeat([]float64{math.NaN()}, points)
		}
		return fitted.On(xs)
	}, xs
}

func (s *study) densities() *Chart {
	window := s.window()
	// The data and the replicates share one bandwidth, so that each is blurred alike.
	const enough = 15
	ofReplicates := bandwidthFor(numeric.Thinned(s.replicates, enough)...)
	densityOf, xs := smoother(window, max(bandwidthFor(s.observed), ofReplicates))
	group := Group{Observed: Points{X: xs, Y: densityOf(s.observed)}}
	group.Band = s.bandOf(densityOf, group.Observed)
	chart := &Chart{
		Kind:   Density,
		X:      Axis{Name: s.Name, Interval: window},
		Y:      Axis{Name: "density"},
		Groups: []Group{group},
	}
	chart.Coverage.addCurve(group)
	chart.newTracer = s.replicateTracer(func(replicate []float64, _ *rand.Rand) []Trace {
		return []Trace{{Points: Points{X: xs, Y: densityOf(replicate)}, IsLine: true}}
	})
	return chart
}

// bandOf returns the interval of a summary of the replicates, at each place of the observed one.
func (s *study) bandOf(summarise summary, observed Points) Band {
	var band Band
	replicated := s.summaries(summarise, mostCurves)
	for i, interval := range s.intervalsOf(replicated, observed.Y, new(Coverage)) {
		band.add(observed.X[i], interval)
	}
	return band
}

// replicateTracer makes a replicate from each draw, and traces that.
func (s *study) replicateTracer(trace func([]float64, *rand.Rand) []Trace) func() tracer {
	newPredictive, rows := s.NewPredictive, s.rows // the chart must not keep the whole study
	return func() tracer {
		predictive := newPredictive()
		return func(inputs []float64, random *rand.Rand) []Trace {
			predictive.Set(inputs)
			return trace(drawRows(predictive, random, rows), random)
		}
	}
}

// tally divides a window of whole numbers into bins: one for each, unless those are too many.
type tally struct {
	first, width float64
	bins         int
}

func newTally(window sampler.Interval) tally {
	const mostBins = 24
	first := math.Floor(window.Lo)
	values := math.Ceil(window.Hi) - first + 1
	width := math.Ceil(values / mostBins)
	return tally{first: first, width: width, bins: int(math.Ceil(values / width))}
}

// shares is a summary.
func (t tally) shares(values []float64) []float64 {
	shares := make([]float64, t.bins)
	for _, x := range values {
		bin := math.Floor((x - t.first) / t.width)
		if bin >= 0 && bin < float64(t.bins) {
			shares[int(bin)]++
		}
	}
	floats.Scale(1/float64(len(values)), shares)
	return shares
}

func (t tally) centres() []float64 {
	centres := make([]float64, t.bins)
	for bin := range centres {
		centres[bin] = t.first + float64(bin)*t.width + (t.width-1)/2
	}
	return centres
}

func (t tally) box(x float64, interval sampler.Interval) Box {
	const share = 0.7
	return Box{X: x, Width: share * t.width, Interval: interval}
}

func (t tally) axis(name string, labels []string) Axis {
	end := t.first + float64(t.bins)*t.width
	span := sampler.Interval{Lo: t.first - 0.5, Hi: end - 0.5}
	return Axis{Name: name, Interval: span, IsWhole: true, Labels: labels}
}

func (s *study) shares() *Chart {
	t := newTally(s.window())
	chart := &Chart{Kind: Shares, X: t.axis(s.Name, s.Labels), Y: Axis{Name: "share of rows"}}
	chart.Coverage.Of = SharesInIntervals
	group := Group{Observed: Points{X: t.centres(), Y: t.shares(s.observed)}}
	replicated := s.summaries(t.shares, mostReplicates)
	for i, interval := range s.intervalsOf(replicated, group.Observed.Y, &chart.Coverage) {
		group.Boxes = append(group.Boxes, t.box(group.Observed.X[i], interval))
	}
	chart.Groups = []Group{group}
	chart.newTracer = s.replicateTracer(func(replicate []float64, random *rand.Rand) []Trace {
		return []Trace{{Points: scattered(group.Boxes, t.shares(replicate), random)}}
	})
	return chart
}

// pooled shows where a few data fall in the distribution of a new value.
// The latest replicates are dots under that.
func (s *study) pooled() *Chart {
	name := "new " + s.Name
	window := s.window()
	chart := &Chart{Kind: Pooled, X: Axis{Name: name, Interval: window}, Y: Axis{Name: "density"}}
	chart.Groups = []Group{{Data: Points{X: s.observed, Y: make([]float64, len(s.rows))}}}
	if s.replicates == nil {
		return chart
	}
	group := &chart.Groups[0]
	pooled := s.pool(numeric.Indices(len(s.rows)))
	var shape Points
	if s.Scale == target.Continuous {
		densityOf, xs := smoother(window, bandwidthFor(pooled))
		shape = Points{X: xs, Y: densityOf(pooled)}
		group.Band = Band{X: xs, Lo: make([]float64, len(xs)), Hi: shape.Y}
	} else {
		t := newTally(window)
		chart.X = t.axis(name, s.Labels)
		chart.Y.Name = "chance"
		shape = Points{X: t.centres(), Y: t.shares(pooled)}
		for i, x := range shape.X {
			group.Boxes = append(group.Boxes, t.box(x, sampler.Interval{Hi: shape.Y[i]}))
		}
	}
	chart.newTracer = s.replicateTracer(func(replicate []float64, random *rand.Rand) []Trace {
		var dots Points
		for _, x := range replicate {
			dots.add(x, random.Float64()*shape.Y[floats.NearestIdx(shape.X, x)])
		}
		return []Trace{{Points: dots}}
	})
	chart.Coverage = s.rowCoverage
	return chart
}
